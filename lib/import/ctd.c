// The disease (MEDIC) and chemical vocabularies of the Comparative Toxicogenomics Database, as TSV
// or CSV. A comment names the columns.
#include "import/hierarchy.h"
#include "import/job.h"
#include "import/rows.h"
#include "input/csv_row.h"
#include "io/output.h"

enum role {
    NAME,
    ID,
    ALT_IDS,
    PARENTS,
    TREE_NUMBERS,
    SYNONYMS,
    MORE_SYNONYMS,
    ROLES
};

enum {
    CELLS_MOST = 32,
    ABSENT = CELLS_MOST // the position of a cell that is always empty
};

// With --under, the rows wait until the whole tree is known.
struct held_rows {
    struct buf rows;
    struct hierarchy hierarchy;
    bool has_parents;
};

struct ctd {
    struct held_rows *held; // or NULL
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
        "DiseaseName|ChemicalName",
        "DiseaseID|ChemicalID",
        "AltDiseaseIDs",
        "ParentIDs",
        "TreeNumbers",
        "Synonyms|MESHSynonyms",
        "CTDCuratedSynonyms",
    };
    size_t found[ROLES] = {ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, ABSENT};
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

// A concept has a tree number for each place where it stands, such as C04.588 or C04.588/C535484,
// and may have other children in each. Parents' ids don't tell those apart, so they serve only a
// concept with no tree number.
static void add_to_tree(struct ctd *ctd, const struct span *values)
{
    struct hierarchy *hierarchy = &ctd->held->hierarchy;
    struct span id = first_id(buf_span(&ctd->ids));
    hierarchy_add_concept(hierarchy, buf_span(&ctd->ids));
    ctd->held->has_parents |= values[PARENTS].len || values[TREE_NUMBERS].len;
    for (struct span rest = values[TREE_NUMBERS], place; span_next_word(&rest, '|', &place);) {
        hierarchy_add_alias(hierarchy, id, place);
        hierarchy_add_child(hierarchy, place, id);
        // Up to the first place that is known, or to the letter at the top.
        for (bool is_known = false; !is_known && place.len > 1;) {
            struct span above = {place.data, place.len - 1};
            while (above.len > 1 && above.data[above.len] != '.' && above.data[above.len] != '/')
                above.len--;
            is_known = strtab_find(&hierarchy->nodes, above) != STRTAB_NONE;
            hierarchy_add_child(hierarchy, above, place);
            place = above;
        }
    }
    struct buf parents = {0};
    ids_add(&parents, values[TREE_NUMBERS].len ? SPAN("") : values[PARENTS]);
    for (struct span rest = buf_span(&parents), parent; span_next_word(&rest, '|', &parent);)
        hierarchy_add_child(hierarchy, parent, id);
    buf_release(&parents);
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
    if (ctd->held)
        add_to_tree(ctd, values);
    struct buf *out = ctd->held ? &ctd->held->rows : output_buf();
    row_add_name(out, buf_span(&ctd->ids), values[NAME]);
    for (size_t role = SYNONYMS; role < ROLES; role++)
        for (struct span name; span_split(&values[role], '|', &name);)
            row_add_name(out, buf_span(&ctd->ids), name);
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

static void convert_file(const char *path, const char *encoding, struct held_rows *held)
{
    struct ctd ctd = {
        .held = held, .positions = {0, 1, 2, 4, 5, 7, ABSENT}, .cells[ABSENT] = SPAN("")};
    csv_row_init(&ctd.comma_row, ',', true);
    csv_row_init(&ctd.tab_row, '\t', true);
    struct lines *file = lines_open_saved(source_open(path), encoding);
    for (struct record record; lines_next(file, &record); output_rows_done())
        read_line(&ctd, &record);
    csv_row_check_end(&ctd.comma_row);
    if (!ctd.width && ctd.title.line)
        fail_at(ctd.title, "this is not CTD's vocabulary: 8 or 9 columns split by tabs or commas");
    lines_close(file);
    csv_row_release(&ctd.comma_row);
    csv_row_release(&ctd.tab_row);
    buf_release(&ctd.ids);
}

void import_ctd(const struct import_job *job)
{
    struct held_rows held = {0};
    for (size_t i = 0; import_input(job, i); i++)
        convert_file(import_input(job, i), job->encoding, job->roots.len ? &held : NULL);
    if (!job->roots.len)
        return;
    if (!held.has_parents)
        fail("--under: no concept has ParentIDs or TreeNumbers; use the file as CTD publishes it");
    hierarchy_pick(&held.hierarchy, job->roots);
    for (struct span rest = buf_span(&held.rows), row; span_next_word(&rest, '\n', &row);
         output_rows_done())
        if (hierarchy_has_row(&held.hierarchy, row))
            buf_add_field(output_buf(), row, '\n');
    buf_release(&held.rows);
    hierarchy_release(&held.hierarchy);
}
