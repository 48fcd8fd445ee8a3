#include "link/coverage/span_rows.h"

enum {
    SPAN_FIELDS = 4 // document, start, end, text
};

bool candidate_is_answer(const struct candidate *candidate, struct place at)
{
    return candidate->rank == 1 ||
           (candidate->rank && candidate_score(candidate, at) >= ANSWER_SCORE_LEAST);
}

// The first row of candidates, or their header.
static bool starts_candidates(const struct record *record)
{
    if (record->fields < SPAN_FIELDS + CANDIDATE_FIELDS)
        return false;
    struct span field[CANDIDATE_FIELDS];
    record_tail(record, CANDIDATE_FIELDS, field);
    double score;
    if (span_is(field[0], "1"))
        return parse_real(field[1], &score);
    return span_is(field[0], "0") ? !field[1].len
                                  : span_is(field[0], "rank") && span_is(field[1], "score");
}

static bool read_offsets(const struct record *record, size_t start_field, struct span_row *row)
{
    return parse_count(span_trim(record_field(record, start_field)), &row->start) &&
           parse_count(span_trim(record_field(record, start_field + 1)), &row->end) &&
           row->start <= row->end;
}

static bool offsets_fit(const struct record *record, size_t start_field, size_t text_field)
{
    struct span_row row;
    return read_offsets(record, start_field, &row) &&
           row.end - row.start == span_code_points(record_field(record, text_field));
}

// The offsets follow the document's id, unless a header places them. find-mentions keeps all of a
// document's labels, and so puts them just before the text.
static size_t find_start_field(const struct reader *reader, size_t text)
{
    const struct record *names = reader_names(reader), *first = reader_first(reader);
    for (size_t field = 1; names && field + 1 < text; field++)
        if (span_equal_nocase(record_field(names, field), SPAN("start")) &&
            span_equal_nocase(record_field(names, field + 1), SPAN("end")))
            return field;
    return !offsets_fit(first, 1, text) && offsets_fit(first, text - 2, text) ? text - 2 : 1;
}

void span_rows_open(struct span_rows *rows, struct stream stream, const char *gold_field)
{
    stream.is_table = starts_candidates;
    *rows = (struct span_rows){.reader = reader_open(stream), .have_ids = true};
    const struct record *first = reader_first(rows->reader);
    if (!first)
        return;
    if (first->fields < SPAN_FIELDS)
        fail_at(first->at, "expected mentions with offsets: document, start, end and text");
    rows->are_candidates = starts_candidates(first);
    size_t text = first->fields - 1 - (rows->are_candidates ? CANDIDATE_FIELDS : 0);
    rows->start_field = find_start_field(rows->reader, text);
    rows->ids_field = gold_field ? reader_field(rows->reader, "--gold", gold_field) : text - 1;
    rows->have_ids = rows->are_candidates || rows->ids_field > rows->start_field + 1;
    if (gold_field && (!rows->have_ids || rows->ids_field >= text))
        fail_at(first->at, "--gold must be a field between the offsets and the text");
}

static struct candidate next_candidate(struct span_rows *rows, const struct record *record)
{
    struct candidate candidate;
    bool same = candidate_parse(record, buf_span(&rows->last_mention), &candidate);
    candidate_check_order(record->at, candidate.rank, rows->last_rank, same);
    rows->last_rank = candidate.rank;
    rows->last_mention.len = 0;
    buf_add(&rows->last_mention, candidate.mention);
    return candidate;
}

bool span_rows_next(struct span_rows *rows, struct span_row *row)
{
    struct record record;
    if (!reader_next(rows->reader, &record))
        return false;
    *row = (struct span_row){.at = record.at, .document = span_trim(record_field(&record, 0))};
    if (!read_offsets(&record, rows->start_field, row))
        fail_at(record.at, "expected a start and an end after the document, not %s and %s",
                quoted(record_field(&record, rows->start_field)).text,
                quoted(record_field(&record, rows->start_field + 1)).text);
    size_t type_field = rows->start_field + 2;
    row->type = type_field < rows->ids_field ? record_field(&record, type_field) : SPAN("");
    if (rows->are_candidates) {
        row->candidate = next_candidate(rows, &record);
        row->ids = candidate_is_answer(&row->candidate, record.at) ? row->candidate.ids : SPAN("");
        struct span fields = {row->candidate.mention.data, row->candidate.mention.len - 1};
        row->text = span_cut_last(&fields, '\t');
    } else {
        row->ids = rows->have_ids ? record_field(&record, rows->ids_field) : SPAN("");
        row->text = record.text;
    }
    return true;
}

void span_rows_close(struct span_rows *rows)
{
    reader_close(rows->reader);
    buf_release(&rows->last_mention);
}
