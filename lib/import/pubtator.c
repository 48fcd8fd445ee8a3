// PubTator: for each document "id|t|title", "id|a|abstract", then annotations and relations.
#include "base/strtab.h"
#include "import/job.h"
#include "import/rows.h"
#include "io/output.h"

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
    const struct import_job *job;
    struct strtab seen;
    struct buf doc, text, gold;
    bool has_abstract;
    uint64_t annotations, kept;
};

static void end_document(struct pubtator *state)
{
    if (state->job->documents && state->doc.len) {
        row_add_value(output_buf(), buf_span(&state->doc), '\t');
        row_add_value(output_buf(), buf_span(&state->text), '\n');
    }
    state->doc.len = state->text.len = 0;
    state->has_abstract = false;
}

static void read_title(struct pubtator *state, struct place at, struct span doc, struct span title)
{
    end_document(state);
    buf_add(&state->doc, doc);
    buf_add(&state->text, title);
    if (state->seen.count == REMEMBERED_MOST)
        strtab_clear(&state->seen);
    if (!strtab_add_new(&state->seen, doc))
        note_at(at, "document %s is listed twice; both are kept", quoted(doc).text);
}

static void read_abstract(struct pubtator *state, struct place at, struct span doc,
                          struct span abstract)
{
    if (!span_equal(doc, buf_span(&state->doc)) || state->has_abstract)
        fail_at(at, "the abstract of %s does not follow its title", quoted(doc).text);
    state->has_abstract = true;
    buf_add_char(&state->text, ' ');
    buf_add(&state->text, abstract);
}

static bool read_passage(struct pubtator *state, const struct record *record)
{
    struct span rest = record->line, doc = {0}, kind;
    span_split(&rest, '|', &doc);
    doc = span_trim(doc);
    if (!doc.len || span_find(doc, '\t') || !span_split(&rest, '|', &kind) || !rest.data)
        return false;
    if (span_is(kind, "t"))
        read_title(state, record->at, doc, rest);
    else if (span_is(kind, "a"))
        read_abstract(state, record->at, doc, rest);
    else
        return false;
    return true;
}

static void write_mention(struct pubtator *state, const struct span *fields)
{
    state->gold.len = 0;
    // PubTator 3 writes "-" for no id. BioRED joins ids by commas, and genes have semicolons.
    if (!span_is(fields[GOLD], "-"))
        for (struct span rest = fields[GOLD], part; span_split(&rest, ',', &part);)
            for (struct span ids; span_split(&part, ';', &ids);)
                ids_add(&state->gold, ids);
    struct buf *out = output_buf();
    for (size_t i = DOC; i <= END; i++)
        row_add_value(out, fields[i], '\t');
    row_add_value(out, fields[TYPE], '\t');
    row_add_value(out, buf_span(&state->gold), '\t');
    row_add_value(out, fields[TEXT], '\n');
}

// In MedMentions a mention may have several, split by commas.
static bool has_wanted_type(const struct pubtator *state, struct span types)
{
    for (struct span type; span_split(&types, ',', &type);)
        if (filter_passes(state->job->types, span_trim(type)))
            return true;
    return false;
}

static void read_annotation(struct pubtator *state, const struct record *record)
{
    struct span fields[FIELDS];
    size_t count = split_fields(span_trim(record->line), '\t', fields, FIELDS);
    for (size_t i = 0; i < FIELDS; i++)
        fields[i] = i == TEXT ? fields[i] : span_trim(fields[i]);
    bool is_relation = count >= 4 && count <= 5 && fields[1].len &&
                       !is_ascii_digit(fields[1].data[0]) &&
                       span_equal(fields[DOC], buf_span(&state->doc));
    if (is_relation)
        return;
    uint64_t start, end;
    if (count <= TYPE || !parse_count(fields[START], &start) || !parse_count(fields[END], &end))
        fail_at(record->at, "not PubTator's id|t|title, id|a|abstract, or id, start, end, text, "
                            "type and concept split by tabs");
    if (end < start || !span_trim(fields[TEXT]).len)
        fail_at(record->at, "the mention %s", end < start ? "ends before it starts" : "is empty");
    state->annotations++;
    if (state->job->documents || !has_wanted_type(state, fields[TYPE]))
        return;
    state->kept++;
    write_mention(state, fields);
}

void import_pubtator(const struct import_job *job)
{
    if (job->documents && job->types.len)
        fail_usage("--type picks mentions, so it does not go with --documents");
    struct pubtator state = {.job = job};
    row_write_header(job, job->documents ? "doc\ttext" : "doc\tstart\tend\ttype\tgold\ttext");
    struct reader *reader = reader_open(job->input);
    for (struct record record; reader_next(reader, &record); output_rows_done())
        if (!read_passage(&state, &record))
            read_annotation(&state, &record);
    end_document(&state);
    if (job->types.len && state.annotations && !state.kept)
        note("none of the %ju mentions has the type that --type names",
             (uintmax_t)state.annotations);
    reader_close(reader);
    strtab_release(&state.seen);
    buf_release(&state.doc);
    buf_release(&state.text);
    buf_release(&state.gold);
}
