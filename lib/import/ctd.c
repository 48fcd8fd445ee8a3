// The disease (MEDIC) and chemical vocabularies of the Comparative Toxicogenomics Database, as TSV
// or CSV. A comment names the columns.
#include "io/csv_row.h"
#include "import/job.h"
#include "import/rows.h"
#include "import/text_file.h"
#include "io/output.h"

enum role {
    NAME,
    ID,
    ALT_IDS,
    SYNONYMS,
    MORE_SYNONYMS,
    ROLES
};

enum {
    CELLS_MOST = 32,
    ABSENT = CELLS_MOST // the position of a cell that is always empty
};

struct ctd {
    size_t positions[ROLES];
    size_t width;       // 0 until the header or the first concept
    struct place title; // a line before those that has one cell
    bool has_tabs;
    bool in_row; // of CSV, whose quoted cells may span lines
    struct csv_row comma_row, tab_row;
    struct span cells[CELLS_MOST + 1];
    struct buf ids;
};

static size_t take_cells(struct ctd *ctd, const struct csv_row *row)
{
    for (size_t i = 0; i < CELLS_MOST; i++)
        ctd->cells[i] = i < row->ends.len ? csv_row_cell(row, i) : SPAN("");
    return row->ends.len;
}

// CTD's TSV quotes nothing, but a spreadsheet that saves it again does.
static bool has_quoted_cell(const struct ctd *ctd)
{
    for (const struct span *cell = ctd->cells; cell < ctd->cells + CELLS_MOST; cell++)
        if (cell->len > 1 && cell->data[0] == '"' && cell->data[cell->len - 1] == '"')
            return true;
    return false;
}

// Takes a line's cells as `row` has them, and returns 0 if its quotes don't pair up.
static size_t try_cells(struct ctd *ctd, struct csv_row *row, const struct record *record)
{
    if (csv_row_try_line(row, record->line, record->at) == CSV_ROW_DONE)
        return take_cells(ctd, row);
    csv_row_drop(row);
    return 0;
}

static size_t split_at_tabs(struct ctd *ctd, const struct record *record)
{
    size_t count = split_fields(record->line, '\t', ctd->cells, CELLS_MOST);
    size_t unquoted = has_quoted_cell(ctd) ? try_cells(ctd, &ctd->tab_row, record) : 0;
    return unquoted ? unquoted : count;
}

static bool read_header(struct ctd *ctd, size_t count, struct place at)
{
    static const char *const names[ROLES] = {
        "DiseaseName|ChemicalName", "DiseaseID|ChemicalID", "AltDiseaseIDs",
        "Synonyms|MESHSynonyms",    "CTDCuratedSynonyms",
    };
    size_t found[ROLES] = {ABSENT, ABSENT, ABSENT, ABSENT, ABSENT};
    for (size_t cell = 0; cell < MIN(count, CELLS_MOST); cell++) {
        struct span name = ctd->cells[cell];
        name = span_trim(span_skip(name, span_starts_with(name, SPAN("#"))));
        for (size_t role = 0; role < ROLES; role++)
            if (span_choice(name, names[role]) >= 0)
                found[role] = cell;
    }
    if (found[NAME] == ABSENT || found[ID] == ABSENT)
        return false;
    if (found[SYNONYMS] == ABSENT)
        fail_at(at, "no column holds Synonyms: this is not a vocabulary such as CTD_diseases.tsv");
    memcpy(ctd->positions, found, sizeof found);
    ctd->width = count;
    return true;
}

static void write_concept(struct ctd *ctd, struct place at)
{
    struct span values[ROLES];
    for (size_t role = 0; role < ROLES; role++) {
        values[role] = span_trim(ctd->cells[ctd->positions[role]]);
        if (role >= ALT_IDS && span_is(values[role], "NA")) // R's empty cell
            values[role] = SPAN("");
    }
    ctd->ids.len = 0;
    ids_add(&ctd->ids, values[ID]);
    if (!span_find(buf_span(&ctd->ids), ':') || span_find(values[ID], ' '))
        fail_at(at, "%s is not an id such as MESH:D001260", quoted(values[ID]).text);
    ids_add(&ctd->ids, values[ALT_IDS]);
    if (span_find(buf_span(&ctd->ids), ' '))
        fail_at(at, "%s is not ids split by '|'; are these CTD's diseases or chemicals?",
                quoted(values[ALT_IDS]).text);
    row_add_name(output_buf(), buf_span(&ctd->ids), values[NAME]);
    for (size_t role = SYNONYMS; role < ROLES; role++)
        for (struct span name; span_split(&values[role], '|', &name);)
            row_add_name(output_buf(), buf_span(&ctd->ids), name);
}

static void read_row(struct ctd *ctd, size_t count, struct place at)
{
    size_t filled = 0;
    for (size_t i = 0; i < MIN(count, CELLS_MOST); i++)
        filled += ctd->cells[i].len > 0;
    bool has_id = span_find(ctd->cells[ctd->positions[ID]], ':');
    if (!filled || (!has_id && read_header(ctd, count, at)))
        return;
    if (!ctd->width && !has_id && (filled == 1 || count < 3)) {
        ctd->title = ctd->title.line ? ctd->title : at;
        return;
    }
    if (!ctd->width && count != 8 && count != 9)
        fail_at(at, "%zu columns, where CTD's vocabulary has 8 or 9", count);
    ctd->width = ctd->width ? ctd->width : count;
    if (count != ctd->width)
        fail_at(at, "%zu column%s, where the table has %zu", count, count == 1 ? "" : "s",
                ctd->width);
    write_concept(ctd, at);
}

static void read_line(struct ctd *ctd, const struct record *record)
{
    struct span line = record->line;
    if (!record->fields && !ctd->in_row)
        return;
    if (!ctd->width)
        ctd->has_tabs = record->fields > 1;
    if (!ctd->in_row &&
        (span_starts_with(line, SPAN("#")) || span_starts_with(line, SPAN("\"#")))) {
        bool has_tabs = record->fields > 1;
        size_t count =
            has_tabs ? split_at_tabs(ctd, record) : try_cells(ctd, &ctd->comma_row, record);
        if (read_header(ctd, count, record->at))
            ctd->has_tabs = has_tabs;
    } else if (ctd->has_tabs && !ctd->in_row) {
        read_row(ctd, split_at_tabs(ctd, record), record->at);
    } else {
        ctd->in_row = !csv_row_add_line(&ctd->comma_row, line, record->at);
        if (!ctd->in_row)
            read_row(ctd, take_cells(ctd, &ctd->comma_row), ctd->comma_row.at);
    }
}

static void convert_file(const char *path, const char *encoding)
{
    struct ctd ctd = {.positions = {0, 1, 2, 7, ABSENT}, .cells[ABSENT] = SPAN("")};
    csv_row_init(&ctd.comma_row, ',', true);
    csv_row_init(&ctd.tab_row, '\t', true);
    struct text_file *file = text_file_open(path, encoding);
    for (struct record record; text_file_next(file, &record); output_rows_done())
        read_line(&ctd, &record);
    csv_row_check_end(&ctd.comma_row);
    if (!ctd.width && ctd.title.line)
        fail_at(ctd.title, "this is not CTD's vocabulary: 8 or 9 columns split by tabs or commas");
    text_file_close(file);
    csv_row_release(&ctd.comma_row);
    csv_row_release(&ctd.tab_row);
    buf_release(&ctd.ids);
}

void import_ctd(const struct import_job *job)
{
    for (size_t i = 0; import_input(job, i); i++)
        convert_file(import_input(job, i), job->encoding);
}
