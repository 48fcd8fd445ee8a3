#include "link/coverage/outcomes.h"

#include "link/candidates/candidates.h"
#include "run/map.h"

// A list may run over several batches, so workers sum up pieces of lists, and these are joined in
// order. In the workers' output a piece is followed by its tallies, its mention and its first ids.
struct piece {
    struct place at;
    uint64_t first_rank, last_rank;
    double first_score, last_score;
    size_t tally_count, mention_len, first_ids_len;
};

// A piece being summed up, or a list being joined.
struct list {
    struct piece piece;
    struct buf mention, first_ids;
    struct span gold_field;
    struct strtab gold;
    struct strtab composites; // the alternatives that have a '+'
    ARRAY(uint64_t) tallies;  // the candidates that reach each threshold; then found_at
    size_t gold_unfound;
};

struct reading {
    const struct outcome_job *job;
    struct list joined;
};

static void list_start(struct list *list, const struct outcome_job *job, struct piece piece,
                       struct span mention, struct span first_ids)
{
    list->mention.len = list->first_ids.len = 0;
    buf_add(&list->mention, mention);
    buf_add(&list->first_ids, first_ids);
    list->gold_field =
        record_field(&(struct record){.line = buf_span(&list->mention)}, job->gold_field);
    gold_ids(list->gold_field, &list->gold);
    list->gold_unfound = list->gold.count;
    strtab_clear(&list->composites);
    for (struct span rest = list->gold_field, alternative; span_split(&rest, '|', &alternative);)
        if (span_find(alternative, '+'))
            strtab_add(&list->composites, span_trim(alternative));
    list->piece = piece;
    list->piece.mention_len = mention.len;
    list->piece.first_ids_len = first_ids.len;
    list->piece.tally_count = job->threshold_count + list->gold.count;
    ARRAY_RESERVE(list->tallies, list->piece.tally_count);
    for (size_t i = 0; i < list->piece.tally_count; i++)
        list->tallies.items[i] = i < job->threshold_count ? 0 : RANK_NEVER;
}

static void list_release(struct list *list)
{
    buf_release(&list->mention);
    buf_release(&list->first_ids);
    strtab_release(&list->gold);
    strtab_release(&list->composites);
    free(list->tallies.items);
}

static void check_falling(struct place at, double score, double previous)
{
    if (score > previous)
        fail_at(at, "the score is above the one before, so --min can't cut this list; use -k");
}

static void add_score(struct list *list, const struct outcome_job *job, const struct candidate *row,
                      struct place at)
{
    double score;
    if (!parse_real(row->score, &score))
        fail_at(at, "the score %s is not a number", quoted(row->score).text);
    if (row->rank == list->piece.first_rank)
        list->piece.first_score = score;
    else
        check_falling(at, score, list->piece.last_score);
    list->piece.last_score = score;
    for (size_t i = 0; i < job->threshold_count; i++)
        list->tallies.items[i] += score >= job->thresholds[i];
}

static void add_row(struct list *list, const struct outcome_job *job, const struct candidate *row,
                    struct place at)
{
    list->piece.last_rank = row->rank;
    if (job->threshold_count && row->rank)
        add_score(list, job, row, at);
    uint64_t *found_at = list->tallies.items + job->threshold_count;
    for (struct span ids = row->ids, id; list->gold_unfound && span_split(&ids, '|', &id);) {
        id = span_trim(id);
        if (strtab_find(&list->gold, id) != STRTAB_NONE ||
            (list->composites.count && strtab_find(&list->composites, id) != STRTAB_NONE))
            list->gold_unfound -= gold_find_whole(id, &list->gold, row->rank, found_at);
    }
}

static void emit_piece(struct list *list, struct batch *batch)
{
    if (!list->mention.len)
        return;
    buf_add_bytes(&batch->out, &list->piece, sizeof list->piece);
    buf_add_bytes(&batch->out, list->tallies.items, list->piece.tally_count * sizeof(uint64_t));
    buf_add(&batch->out, buf_span(&list->mention));
    buf_add(&batch->out, buf_span(&list->first_ids));
    batch_answered(batch);
    list->mention.len = 0;
}

static void *start(void *context)
{
    (void)context;
    return NEW(struct list);
}

static void sum_up_batch(void *context, void *scratch, struct batch *batch)
{
    const struct outcome_job *job = ((const struct reading *)context)->job;
    struct list *list = scratch;
    for (struct record record; chunk_next(&batch->chunk, &record);) {
        struct candidate row;
        bool same = candidate_parse(&record, buf_span(&list->mention), &row);
        if (!same || row.rank <= 1 || row.rank != list->piece.last_rank + 1) {
            emit_piece(list, batch);
            list_start(list, job, (struct piece){.at = record.at, .first_rank = row.rank},
                       row.mention, row.ids);
        }
        add_row(list, job, &row, record.at);
    }
    emit_piece(list, batch);
}

static void hand_over(const struct reading *reading)
{
    const struct list *list = &reading->joined;
    if (!list->mention.len)
        return;
    struct outcome outcome = {
        .mention = buf_span(&list->mention),
        .gold_field = list->gold_field,
        .gold = &list->gold,
        .found_at = list->tallies.items + reading->job->threshold_count,
        .length = list->piece.last_rank,
        .first_ids = buf_span(&list->first_ids),
        .reaching = list->tallies.items,
        .first_score = list->piece.first_score,
        .last_score = list->piece.last_score,
    };
    reading->job->take(reading->job->context, &outcome);
}

static void join_pieces(void *context, struct span pieces)
{
    struct reading *reading = context;
    struct list *list = &reading->joined;
    while (pieces.len) {
        struct piece piece;
        memcpy(&piece, pieces.data, sizeof piece);
        const char *tallies = pieces.data + sizeof piece;
        struct span mention = {tallies + piece.tally_count * sizeof(uint64_t), piece.mention_len};
        struct span first_ids = {span_end(mention), piece.first_ids_len};
        pieces = span_between(span_end(first_ids), span_end(pieces));

        candidate_check_order(piece.at, piece.first_rank, list->piece.last_rank,
                              span_equal(mention, buf_span(&list->mention)));
        if (piece.first_rank <= 1) {
            hand_over(reading);
            list_start(list, reading->job, piece, mention, first_ids);
        } else {
            check_falling(piece.at, piece.first_score, list->piece.last_score);
        }
        list->piece.last_rank = piece.last_rank;
        list->piece.last_score = piece.last_score;
        for (size_t i = 0; i < piece.tally_count; i++) {
            uint64_t tally, *total = &list->tallies.items[i];
            memcpy(&tally, tallies + i * sizeof tally, sizeof tally);
            *total = i < reading->job->threshold_count ? *total + tally : MIN(*total, tally);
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
    struct reading reading = {.job = job};
    struct map_job map = {
        .context = &reading,
        .start = start,
        .each_batch = sum_up_batch,
        .consume = join_pieces,
        .finish = finish,
    };
    map_run(&map, candidates, threads);
    hand_over(&reading);
    list_release(&reading.joined);
}
