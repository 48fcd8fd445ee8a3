#include "link/coverage/span_rows.h"

#define NO_FIELD SIZE_MAX

enum {
    SPAN_FIELDS = 4 // document, start, end, text
};

bool candidate_is_answer(const struct candidate *candidate, struct place at)
{
    return candidate->rank == 1 ||
           (candidate->rank && candidate_score(candidate, at) >= ANSWER_SCORE_LEAST);
}

static bool read_offsets(const struct record *record, size_t start_field, size_t end_field,
                         struct span_row *row)
{
    return parse_count(span_trim(record_field(record, start_field)), &row->start) &&
           parse_count(span_trim(record_field(record, end_field)), &row->end) &&
           row->start <= row->end;
}

static bool offsets_fit(const struct record *record, size_t start_field, size_t text_field)
{
    struct span_row row;
    return read_offsets(record, start_field, start_field + 1, &row) &&
           row.end - row.start == span_code_points(record_field(record, text_field));
}

// Whether the row is a candidate, or their header, with no or one `spare` field after that.
static bool has_candidate(const struct record *record, size_t spare)
{
    if (record->fields < SPAN_FIELDS + CANDIDATE_FIELDS + spare)
        return false;
    struct span field[CANDIDATE_FIELDS + 1];
    record_tail(record, CANDIDATE_FIELDS + spare, field);
    uint64_t rank;
    if (!parse_count(field[0], &rank))
        return span_is(field[0], "rank") && span_is(field[1], "score");
    if (!rank)
        return !field[1].len;
    // Two of three signs do, so that rows that were sorted or respelt are not taken for mentions.
    size_t text = record->fields - CANDIDATE_FIELDS - spare - 1;
    bool text_fits = offsets_fit(record, 1, text) || offsets_fit(record, text - 2, text);
    return (rank == 1) + parse_real(field[1], &(double){0}) + text_fits >= 2;
}

static bool starts_candidates(const struct record *first)
{
    return has_candidate(first, 0);
}

// The last field before the text that has one of these names: a document may have its own "start".
static size_t find_named(const struct span_rows *rows, const char *choices, size_t text)
{
    const struct record *names = reader_names(rows->reader);
    for (size_t field = text; names && field--;)
        if (span_choice(record_field(names, field), choices) >= 0)
            return field;
    return NO_FIELD;
}

static bool is_offset(const struct span_rows *rows, size_t field)
{
    return field == rows->start_field || field == rows->end_field;
}

static void find_fields(struct span_rows *rows, const struct record *first, size_t text)
{
    rows->start_field = find_named(rows, "start|begin", text);
    rows->end_field = find_named(rows, "end", text);
    if (rows->start_field == NO_FIELD || rows->end_field == NO_FIELD) {
        // find-mentions keeps all of a document's labels, and so puts the offsets before the text.
        bool late = !offsets_fit(first, 1, text) && offsets_fit(first, text - 2, text);
        rows->start_field = late ? text - 2 : 1;
        rows->end_field = rows->start_field + 1;
    }
    rows->type_field = find_named(rows, "type", text);
    // The first of the other fields names the document, whatever it is called.
    while (is_offset(rows, rows->document_field) || rows->document_field == rows->type_field)
        rows->document_field++;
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
    if (!rows->are_candidates && has_candidate(first, 1))
        fail_at(first->at, "these candidates have a field after the name, as from --explain");
    size_t text = first->fields - 1 - (rows->are_candidates ? CANDIDATE_FIELDS : 0);
    find_fields(rows, first, text);
    size_t ids = gold_field ? reader_field(rows->reader, "--gold", gold_field) : text - 1;
    rows->ids_field = ids;
    bool is_other = ids == rows->document_field || is_offset(rows, ids) ||
                    (!gold_field && ids == rows->type_field);
    rows->have_ids = rows->are_candidates || !is_other;
    if (gold_field && (!rows->have_ids || ids >= text))
        fail_at(first->at, "--gold must be a field other than the document, offsets and text");
    if (rows->type_field == NO_FIELD && rows->end_field + 1 < ids)
        rows->type_field = rows->end_field + 1;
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
    *row = (struct span_row){.at = record.at,
                             .document = span_trim(record_field(&record, rows->document_field))};
    if (!read_offsets(&record, rows->start_field, rows->end_field, row))
        fail_at(record.at, "expected a start and an end after the document, not %s and %s",
                quoted(record_field(&record, rows->start_field)).text,
                quoted(record_field(&record, rows->end_field)).text);
    row->type = rows->type_field == NO_FIELD ? SPAN("") : record_field(&record, rows->type_field);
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
