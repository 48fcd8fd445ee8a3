#include "export/marked.h"

#include "base/words.h"
#include "import/rows.h"
#include "link/coverage/span_rows.h"

enum {
    STOP_POINTS = 64
};

static void add_stops(struct marked *marked, struct marked_document *document)
{
    document->first_stop = marked->stops.len;
    document->points = span_code_points(document->text);
    if (document->points == document->text.len)
        return;
    for (size_t byte = 0, point = 0; byte < document->text.len; byte++)
        if (!is_utf8_tail(document->text.data[byte]) && point++ % STOP_POINTS == 0)
            ARRAY_PUSH(marked->stops, (uint32_t)byte);
}

static size_t byte_of(const struct marked *marked, const struct marked_document *document,
                      size_t point)
{
    if (document->points == document->text.len || point == document->points)
        return point + document->text.len - document->points;
    size_t byte = marked->stops.items[document->first_stop + point / STOP_POINTS];
    for (size_t left = point % STOP_POINTS; left;)
        left -= !is_utf8_tail(document->text.data[++byte]);
    return byte;
}

static void add_document(struct marked *marked, const struct record *record, struct span id,
                         bool once)
{
    uint32_t number = (uint32_t)marked->documents.len, key = strtab_add(&marked->ids, id);
    struct marked_document document = {.at = record->at, .next_with_id = number};
    if (key < marked->current.len) {
        struct marked_document *last = &marked->documents.items[marked->current.items[key]];
        if (once && span_equal(last->text, record->text))
            return;
        if (once)
            fail_at(record->at, "document %s has another text on line %ju; give each its own id",
                    quoted(id).text, (uintmax_t)last->at.line);
        document.next_with_id = last->next_with_id;
        last->next_with_id = number;
        marked->current.items[key] = number;
    } else {
        ARRAY_PUSH(marked->current, number);
    }
    struct span labels = record->labels, first;
    span_split(&labels, '\t', &first);
    document.id = pool_keep(&marked->pool, id);
    document.labels = pool_keep(&marked->pool, labels);
    document.text = pool_keep(&marked->pool, record->text);
    add_stops(marked, &document);
    ARRAY_PUSH(marked->documents, document);
}

void marked_read_documents(struct marked *marked, struct stream stream, bool once)
{
    struct reader *reader = reader_open(stream);
    marked->documents_file = reader_name(reader);
    struct buf line_number = {0};
    for (struct record record; reader_next(reader, &record); line_number.len = 0) {
        if (record.fields == 1)
            buf_add_count(&line_number, record.at.line);
        struct span id = record.fields == 1 ? buf_span(&line_number) : record_field(&record, 0);
        add_document(marked, &record, span_trim(id), once);
    }
    buf_release(&line_number);
    reader_close(reader);
}

bool mention_next_part(struct span *words, struct span *found, struct span *part)
{
    struct span rest = *words, word;
    if (!take_word(&rest, &word))
        return false;
    // The last word stands at the end, if it does, though it may come sooner too.
    const char *start = !span_trim(rest).len && span_ends_with(*found, word)
                            ? span_end(*found) - word.len
                            : memmem(found->data, found->len, word.data, word.len);
    if (!start)
        return false;
    // Further words belong to the part while they follow in both.
    *part = (struct span){start, word.len};
    for (*words = rest; take_word(&rest, &word); *words = rest) {
        struct span more = span_between(words->data, rest.data);
        struct span after = span_between(span_end(*part), span_end(*found));
        if (!span_starts_with(after, more) || (!span_trim(rest).len && after.len > more.len))
            break;
        part->len += more.len;
    }
    *found = span_between(span_end(*part), span_end(*found));
    return true;
}

// Sets what is `found` at the mention's offsets, and tells whether its words are there.
static bool fits(const struct marked *marked, const struct marked_document *document,
                 struct marked_mention *mention)
{
    if (mention->end > document->points)
        return false;
    size_t from = byte_of(marked, document, mention->start);
    mention->found =
        (struct span){document->text.data + from, byte_of(marked, document, mention->end) - from};
    struct span words = mention->text, found = mention->found, part;
    if (span_equal(words, found))
        return true;
    while (mention_next_part(&words, &found, &part))
        continue;
    return !span_trim(words).len;
}

static _Noreturn void fail_misfit(const struct marked_document *document,
                                  const struct marked_mention *mention, struct place at)
{
    struct span before_end = {document->text.data, MIN(mention->end, document->text.len)};
    bool are_bytes = mention->start < before_end.len &&
                     !span_compare(span_skip(before_end, mention->start), mention->text);
    fail_at(at, "%s is not at characters %ju to %ju of document %s; %s", quoted(mention->text).text,
            (uintmax_t)mention->start, (uintmax_t)mention->end, quoted(document->id).text,
            are_bytes ? "its offsets count bytes, and must count characters"
                      : "is --docs the text that it was found in?");
}

static bool lies_further(const struct marked_mention *mention, const struct marked_mention *before)
{
    return mention->start != before->start ? mention->start > before->start
                                           : mention->end != before->end;
}

// Where an id is listed several times, mentions are taken to come in the documents' order: a
// mention goes with the one before it if it fits there and lies further on, and else to the next
// document in which it fits. `previous` is the document of the mention before.
static uint32_t find_document(struct marked *marked, const struct span_row *row,
                              struct marked_mention *mention, uint32_t previous)
{
    uint32_t key = strtab_find(&marked->ids, row->document);
    if (key == STRTAB_NONE)
        fail_at(row->at, "%s has no document %s", marked->documents_file,
                quoted(row->document).text);
    const struct marked_document *documents = marked->documents.items;
    uint32_t first = marked->current.items[key];
    if (first != previous ||
        !lies_further(mention, &marked->mentions.items[marked->mentions.len - 1]))
        first = documents[first].next_with_id;
    for (uint32_t number = first; true;) {
        if (fits(marked, &documents[number], mention))
            return marked->current.items[key] = number;
        if ((number = documents[number].next_with_id) == first)
            fail_misfit(&documents[first], mention, row->at);
    }
}

// Adds the candidate to the last mention, whose `answers` so far are these.
static void add_candidate(struct marked *marked, const struct span_row *row, struct buf *answers)
{
    struct marked_mention *mention = &marked->mentions.items[marked->mentions.len - 1];
    struct marked_candidate candidate = {
        .ids = pool_keep(&marked->pool, span_trim(row->candidate.ids)),
        .name = pool_keep(&marked->pool, row->candidate.name),
        .score = candidate_score(&row->candidate, row->at),
        .is_answer = row->ids.len,
    };
    ARRAY_PUSH(marked->candidates, candidate);
    mention->candidate_count++;
    if (candidate.is_answer)
        buf_add_field(answers, first_id(candidate.ids), '|');
}

static void end_answers(struct marked *marked, struct buf *answers)
{
    if (answers->len)
        marked->mentions.items[marked->mentions.len - 1].ids =
            pool_keep(&marked->pool, (struct span){answers->data, answers->len - 1});
    answers->len = 0;
}

void marked_read_mentions(struct marked *marked, struct stream stream, bool is_gold)
{
    struct span_rows rows;
    span_rows_open(&rows, stream, NULL);
    marked->has_ids |= rows.have_ids && !is_gold;
    // So that each ring starts with its first document, its last one is made current.
    for (uint32_t key = 0; key < marked->current.len; key++)
        for (uint32_t *current = &marked->current.items[key];
             marked->documents.items[*current].next_with_id > *current;)
            *current = marked->documents.items[*current].next_with_id;
    struct buf answers = {0};
    uint32_t document = STRTAB_NONE;
    for (struct span_row row; span_rows_next(&rows, &row);) {
        if (row.candidate.rank <= 1) {
            end_answers(marked, &answers);
            if (row.start == row.end || !span_trim(row.text).len)
                fail_at(row.at, "the mention is empty");
            struct marked_mention mention = {
                .start = row.start,
                .end = row.end,
                .text = pool_keep(&marked->pool, row.text),
                .type = pool_keep(&marked->pool, span_trim(row.type)),
                .ids =
                    pool_keep(&marked->pool, rows.are_candidates ? SPAN("") : span_trim(row.ids)),
                .first_candidate = marked->candidates.len,
                .is_gold = is_gold,
            };
            document = find_document(marked, &row, &mention, document);
            groups_add(&marked->of_document, document, (uint32_t)marked->mentions.len);
            ARRAY_PUSH(marked->mentions, mention);
        }
        if (row.candidate.rank)
            add_candidate(marked, &row, &answers);
    }
    end_answers(marked, &answers);
    buf_release(&answers);
    span_rows_close(&rows);
}

void marked_close(struct marked *marked)
{
    groups_close(&marked->of_document);
}

void marked_release(struct marked *marked)
{
    free(marked->documents.items);
    free(marked->mentions.items);
    free(marked->candidates.items);
    free(marked->current.items);
    free(marked->stops.items);
    groups_release(&marked->of_document);
    strtab_release(&marked->ids);
    pool_release(&marked->pool);
}
