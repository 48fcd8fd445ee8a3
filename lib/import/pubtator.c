// PubTator: for each document "id|t|title", "id|a|abstract" and any further passages, then
// annotations and relations.
#include "base/strtab.h"
#include "import/mention_rows.h"
#include "import/rows.h"

enum {
    DOC,
    START,
    END,
    TEXT,
    TYPE,
    GOLD,
    FIELDS
};

enum {
    REMEMBERED_MOST = 1 << 20 // ids, so that memory stays flat on all of PubMed
};

struct pubtator {
    struct mention_rows rows;
    struct strtab seen;
    struct buf doc, text;
    size_t spaces_due; // one for each passage, written only if more text follows
};

static void end_document(struct pubtator *state)
{
    if (state->doc.len)
        mention_rows_add_document(&state->rows, buf_span(&state->doc), buf_span(&state->text));
    state->doc.len = state->text.len = state->spaces_due = 0;
}

static void start_document(struct pubtator *state, struct place at, struct span doc)
{
    end_document(state);
    buf_add(&state->doc, doc);
    if (state->seen.count == REMEMBERED_MOST)
        strtab_clear(&state->seen);
    if (!strtab_add_new(&state->seen, doc))
        note_at(at, "document %s is listed twice; both are kept", quoted(doc).text);
}

// Offsets count one character between passages. In a full text, headings may be of kind "title".
static bool read_passage(struct pubtator *state, const struct record *record)
{
    struct span rest = record->line, doc = {0}, kind;
    span_split(&rest, '|', &doc);
    doc = span_trim(doc);
    if (!doc.len || span_find(doc, '\t') || !span_split(&rest, '|', &kind) || !rest.data ||
        span_find(kind, '\t'))
        return false;
    bool is_same = span_equal(doc, buf_span(&state->doc));
    if (span_is(kind, "t") || (!is_same && span_choice(kind, "title|front") >= 0))
        start_document(state, record->at, doc);
    else if (!is_same)
        fail_at(record->at, "the passage %s of %s does not follow its title, id|t|title",
                quoted(kind).text, quoted(doc).text);
    if (state->text.len + rest.len > LINE_BYTES_MOST)
        fail_at(record->at, "the document is longer than the limit of 1 GiB");
    for (; rest.len && state->spaces_due; state->spaces_due--)
        buf_add_char(&state->text, ' ');
    buf_add(&state->text, rest);
    state->spaces_due++;
    return true;
}

static bool is_name(struct span field)
{
    return field.len > 1 && !is_ascii_digit(field.data[0]) && field.data[0] != '-';
}

// A relation has its kind and two concepts in some order, and maybe more. Genes are numbers, so a
// short line whose numbers are no mention's offsets is a relation too.
static bool is_relation(const struct pubtator *state, const struct span *fields, size_t count)
{
    if (count <= TEXT || !span_equal(fields[DOC], buf_span(&state->doc)))
        return false;
    if (count > GOLD)
        return is_name(fields[START]) || is_name(fields[END]);
    uint64_t start, end;
    if (!parse_count(fields[START], &start) || !parse_count(fields[END], &end) || end <= start)
        return true;
    return end - start != span_code_points(fields[TEXT]) &&
           (count == TYPE || end > state->text.len);
}

static void read_annotation(struct pubtator *state, const struct record *record)
{
    struct span fields[FIELDS];
    size_t count = split_fields(record->line, '\t', fields, FIELDS);
    for (size_t i = 0; i < FIELDS; i++)
        fields[i] = i == TEXT ? fields[i] : span_trim(fields[i]);
    // A spreadsheet fills short lines up with tabs.
    while (count > TYPE && !fields[MIN(count, FIELDS) - 1].len)
        count = MIN(count, FIELDS) - 1;
    if (is_relation(state, fields, count))
        return;
    struct mention_row row = {fields[DOC], 0, 0, fields[TYPE], fields[GOLD], fields[TEXT]};
    if ((count <= TYPE && record->fields <= TYPE) || !parse_count(fields[START], &row.start) ||
        !parse_count(fields[END], &row.end))
        fail_at(record->at, "not PubTator's id|t|title, id|a|abstract, or id, start, end, text, "
                            "type and concept split by tabs");
    if (row.end < row.start || !span_trim(row.text).len)
        fail_at(record->at, "the mention %s",
                row.end < row.start ? "ends before it starts" : "is empty");
    mention_rows_add(&state->rows, &row);
}

void import_pubtator(const struct import_job *job)
{
    struct pubtator state = {.rows = mention_rows_start(job)};
    struct reader *reader = reader_open(job->input);
    for (struct record record; reader_next(reader, &record);)
        if (!read_passage(&state, &record))
            read_annotation(&state, &record);
    end_document(&state);
    mention_rows_finish(&state.rows);
    reader_close(reader);
    strtab_release(&state.seen);
    buf_release(&state.doc);
    buf_release(&state.text);
}
