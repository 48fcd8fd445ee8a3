#include "link/coverage/outcomes.h"

#include "link/candidates/candidates.h"
#include "run/map.h"

// A list may run over several batches, so workers sum up pieces of lists, and these are joined in
// order. In the workers' output a piece is followed by its parts.
enum {
    PART_REACHING, // a uint64_t for each threshold
    PART_MENTION,
    PART_GOLD, // that field of the mention
    PART_FIRST,
    PART_SUSPECTS, // lines of rank⇥id, for the ids that may be gold ones
    PARTS
};

struct piece {
    struct place at;
    uint64_t first_rank, last_rank;
    double first_score, last_score;
    size_t sizes[PARTS];
};

// A piece being summed up, or a list being joined.
struct list {
    struct piece piece;
    struct buf parts[PARTS];
    uint64_t gold_endings; // the bits of its words; see ending_bit
};

struct joiner {
    const struct outcome_job *job;
    struct list list;
    struct gold gold;
    struct id_set suspects;
    ARRAY(uint64_t) suspect_ranks, found_at;
};

static uint64_t *reaching_of(const struct list *list)
{
    return (uint64_t *)list->parts[PART_REACHING].data;
}

static void list_start(struct list *list, const struct outcome_job *job, struct piece piece,
                       struct span mention, struct span first)
{
    list->piece = piece;
    for (size_t part = 0; part < PARTS; part++)
        list->parts[part].len = 0;
    for (size_t i = 0; i < job->threshold_count; i++)
        buf_add_bytes(&list->parts[PART_REACHING], &(uint64_t){0}, sizeof(uint64_t));
    buf_add(&list->parts[PART_MENTION], mention);
    buf_add(&list->parts[PART_FIRST], first);
}

static void list_release(struct list *list)
{
    for (size_t part = 0; part < PARTS; part++)
        buf_release(&list->parts[part]);
}

static void check_falling(struct place at, double score, double previous)
{
    if (score > previous)
        fail_at(at, "the score is above the one before, so --min can't cut this list; use -k");
}

static void add_score(struct list *list, const struct outcome_job *job, const struct candidate *row,
                      struct place at)
{
    double score = candidate_score(row, at);
    if (row->rank == list->piece.first_rank)
        list->piece.first_score = score;
    else
        check_falling(at, score, list->piece.last_score);
    list->piece.last_score = score;
    for (size_t i = 0; i < job->threshold_count; i++)
        reaching_of(list)[i] += score >= job->thresholds[i];
}

static inline bool is_in_word(char byte)
{
    return byte != ':' && byte != '_' && byte != '|' && byte != '+' && byte != ',' && byte != ';' &&
           byte != ' ';
}

// However the gold field is split, and whatever prefix it lacks, a gold id ends as one of the
// field's words does. This hashes the end of the last word to one of 64 bits, so an id whose bit is
// not among the field's can be passed over.
static inline uint64_t ending_bit(struct span id)
{
    while (id.len && !is_in_word(id.data[id.len - 1]))
        id.len--;
    unsigned hash = 0;
    for (size_t back = 1; back <= MIN(id.len, 3) && is_in_word(id.data[id.len - back]); back++)
        hash = hash * 11 + (uint8_t)id.data[id.len - back];
    return (uint64_t)1 << hash % 64;
}

static uint64_t ending_bits(struct span field)
{
    uint64_t bits = ending_bit(field);
    for (size_t end = 1; end < field.len; end++)
        if (!is_in_word(field.data[end]) && is_in_word(field.data[end - 1]))
            bits |= ending_bit((struct span){field.data, end});
    return bits;
}

static void add_row(struct list *list, const struct outcome_job *job, const struct candidate *row,
                    struct place at)
{
    list->piece.last_rank = row->rank;
    if (job->threshold_count && row->rank)
        add_score(list, job, row, at);
    for (struct span ids = row->ids, id; span_split(&ids, '|', &id);) {
        id = span_trim(id);
        if (list->gold_endings & ending_bit(id)) {
            buf_add_count(&list->parts[PART_SUSPECTS], row->rank);
            buf_add_char(&list->parts[PART_SUSPECTS], '\t');
            buf_add_field(&list->parts[PART_SUSPECTS], id, '\n');
        }
    }
}

static void emit_piece(struct list *list, struct batch *batch)
{
    if (!list->parts[PART_MENTION].len)
        return;
    for (size_t part = 0; part < PARTS; part++)
        list->piece.sizes[part] = list->parts[part].len;
    buf_add_bytes(&batch->out, &list->piece, sizeof list->piece);
    for (size_t part = 0; part < PARTS; part++)
        buf_add(&batch->out, buf_span(&list->parts[part]));
    batch_answered(batch);
    list->parts[PART_MENTION].len = 0;
}

static void *start(void *context)
{
    (void)context;
    return NEW(struct list);
}

static void sum_up_batch(void *context, void *scratch, struct batch *batch)
{
    const struct outcome_job *job = ((const struct joiner *)context)->job;
    struct list *list = scratch;
    for (struct record record; chunk_next(&batch->chunk, &record);) {
        struct candidate row;
        bool same = candidate_parse(&record, buf_span(&list->parts[PART_MENTION]), &row);
        if (!same || row.rank <= 1 || row.rank != list->piece.last_rank + 1) {
            emit_piece(list, batch);
            list_start(list, job, (struct piece){.at = record.at, .first_rank = row.rank},
                       row.mention, span_between(row.score.data, span_end(row.name)));
            struct span gold = record_field(&record, job->gold_field);
            buf_add(&list->parts[PART_GOLD], gold);
            list->gold_endings = ending_bits(gold);
        }
        add_row(list, job, &row, record.at);
    }
    emit_piece(list, batch);
}

static void rank_suspects(struct joiner *joiner)
{
    id_set_clear(&joiner->suspects);
    joiner->suspect_ranks.len = 0;
    struct span lines = buf_span(&joiner->list.parts[PART_SUSPECTS]);
    for (struct span line; span_next_word(&lines, '\n', &line);) {
        uint64_t rank;
        struct span id = span_cut_last(&line, '\t');
        if (id_set_add(&joiner->suspects, id) == joiner->suspect_ranks.len &&
            parse_count(line, &rank))
            ARRAY_PUSH(joiner->suspect_ranks, rank);
    }
}

// The gold is read by the terminology's ids or, with none, by those in the list.
static void judge(struct joiner *joiner, struct outcome *outcome)
{
    const struct outcome_job *job = joiner->job;
    const struct id_set *known = job->terminology_ids;
    struct gold *gold = &joiner->gold;
    rank_suspects(joiner);
    gold_read(gold, buf_span(&joiner->list.parts[PART_GOLD]), known ? known : &joiner->suspects,
              joiner->list.piece.at);
    if (gold->kind != GOLD_IDS)
        return;
    ARRAY_RESERVE(joiner->found_at, gold->ids.count);
    uint64_t *found_at = joiner->found_at.items;
    for (uint32_t i = 0; i < gold->ids.count; i++) {
        uint32_t suspect = strtab_find(&joiner->suspects.ids, strtab_key(&gold->ids, i));
        found_at[i] = suspect == STRTAB_NONE ? RANK_NEVER : joiner->suspect_ranks.items[suspect];
    }
    outcome->covering_rank = gold_covering_rank(gold, found_at, job->match);
    for (uint32_t i = 0; i < gold->ids.count; i++) {
        bool lacking = known && strtab_find(&known->ids, strtab_key(&gold->ids, i)) == STRTAB_NONE;
        found_at[i] = lacking ? RANK_NEVER : 1;
    }
    outcome->coverable = gold_covering_rank(gold, found_at, job->match) != RANK_NEVER;
}

static void hand_over(struct joiner *joiner)
{
    const struct list *list = &joiner->list;
    if (!list->parts[PART_MENTION].len)
        return;
    struct outcome outcome = {
        .mention = buf_span(&list->parts[PART_MENTION]),
        .gold = &joiner->gold,
        .covering_rank = RANK_NEVER,
        .length = list->piece.last_rank,
        .first = buf_span(&list->parts[PART_FIRST]),
        .reaching = reaching_of(list),
        .last_score = list->piece.last_score,
    };
    judge(joiner, &outcome);
    joiner->job->take(joiner->job->context, &outcome);
}

static void join_pieces(void *context, struct span pieces)
{
    struct joiner *joiner = context;
    struct list *list = &joiner->list;
    while (pieces.len) {
        struct piece piece;
        struct span parts[PARTS];
        memcpy(&piece, pieces.data, sizeof piece);
        pieces = span_skip(pieces, sizeof piece);
        for (size_t part = 0; part < PARTS; part++) {
            parts[part] = (struct span){pieces.data, piece.sizes[part]};
            pieces = span_skip(pieces, piece.sizes[part]);
        }

        // A piece starts a list, or goes on with the one before.
        candidate_check_order(
            piece.at, piece.first_rank, list->piece.last_rank,
            span_equal(parts[PART_MENTION], buf_span(&list->parts[PART_MENTION])));
        if (piece.first_rank <= 1) {
            hand_over(joiner);
            list_start(list, joiner->job, piece, parts[PART_MENTION], parts[PART_FIRST]);
            buf_add(&list->parts[PART_GOLD], parts[PART_GOLD]);
        } else {
            check_falling(piece.at, piece.first_score, list->piece.last_score);
        }
        list->piece.last_rank = piece.last_rank;
        list->piece.last_score = piece.last_score;
        buf_add(&list->parts[PART_SUSPECTS], parts[PART_SUSPECTS]);
        for (size_t i = 0; i < joiner->job->threshold_count; i++) {
            uint64_t count;
            memcpy(&count, parts[PART_REACHING].data + i * sizeof count, sizeof count);
            reaching_of(list)[i] += count;
        }
    }
}

static void finish(void *context, void *scratch)
{
    (void)context;
    list_release(scratch);
    free(scratch);
}

void outcomes_read(const struct outcome_job *job, struct reader *candidates, size_t threads)
{
    struct joiner joiner = {.job = job};
    struct map_job map = {
        .context = &joiner,
        .start = start,
        .each_batch = sum_up_batch,
        .consume = join_pieces,
        .finish = finish,
    };
    map_run(&map, candidates, threads);
    hand_over(&joiner);
    list_release(&joiner.list);
    gold_release(&joiner.gold);
    id_set_release(&joiner.suspects);
    free(joiner.suspect_ranks.items);
    free(joiner.found_at.items);
}
