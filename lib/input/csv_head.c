#include "input/csv_head.h"

#include "base/unicode.h"
#include "input/column_names.h"
#include "input/column_plan.h"
#include "input/sniff.h"

#define DELIMITERS "\t,;|"

enum {
    HEAD_LINES_MOST = 100,
    HEAD_BYTES_MOST = 1 << 20,
    NAME_BYTES_MOST = 1024
};

// What a line may be the start of, from the least likely first row of the table to the surest.
enum standing {
    TITLE,        // one cell, or prose, whose commas have a space after them
    FULL_ROW,     // several cells
    LONE_NAME,    // one of the names, alone
    USUAL_HEADER, // several cells with usual names, but not those asked for
    NAMED_HEADER,
};

struct start {
    struct peek before; // stands before its line
    enum standing standing;
    char delimiter;
};

static bool is_same_name(struct span a, struct span b)
{
    if (a.len > NAME_BYTES_MOST || b.len > NAME_BYTES_MOST)
        return false;
    struct buf first = {0}, second = {0};
    unicode_normalise(a, true, &first);
    unicode_normalise(b, true, &second);
    bool same = span_equal(span_trim(buf_span(&first)), span_trim(buf_span(&second)));
    buf_release(&first);
    buf_release(&second);
    return same;
}

size_t csv_find_name(struct span row, struct span name, size_t *position)
{
    size_t exact = 0, alike = 0, at = 0;
    for (struct span cell; span_split(&row, '\t', &cell); at++) {
        bool is_exact = span_equal(span_trim(cell), name);
        bool is_alike = cell.len && is_same_name(cell, name);
        *position = is_exact || (is_alike && !exact) ? at : *position;
        exact += is_exact;
        alike += is_alike;
    }
    return exact ? exact : alike;
}

// Parses the row that starts after `before` into the head. False if it is no row.
static bool parse_row(struct csv_head *head, struct lines *lines, const struct peek *before,
                      const struct csv_rules *rules)
{
    struct csv_row row;
    struct peek peek = {.bytes = before->bytes, .lines = before->lines};
    csv_row_init(&row, head->delimiter, !rules->no_quotes);
    enum csv_step step = CSV_ROW_OPEN;
    while (step == CSV_ROW_OPEN && peek.bytes - before->bytes < HEAD_BYTES_MOST &&
           lines_peek(lines, &peek))
        step = csv_row_try_line(&row, peek.record.line, peek.record.at);
    head->row_bytes.len = 0;
    for (size_t i = 0; i < row.ends.len; i++)
        field_add_plain(&head->row_bytes, csv_row_cell(&row, i), '\t');
    head->row = (struct record){.line = buf_span(&head->row_bytes), .fields = row.ends.len};
    head->row.line.len -= row.ends.len > 0;
    head->row.at = row.at;
    peek_release(&peek);
    csv_row_release(&row);
    return step == CSV_ROW_DONE;
}

// Writes the delimiters that stand outside quotes. Returns true if one has no space after it.
static bool find_delimiters(struct span line, const struct csv_rules *rules, char *found)
{
    const char *tried = rules->delimiter ? (char[]){rules->delimiter, '\0'} : DELIMITERS;
    bool seen[256] = {0}, in_quotes = false, is_tight = false;
    for (size_t i = 0; i < line.len; i++) {
        bool starts_cell = !i || strchr(DELIMITERS " \"", line.data[i - 1]);
        if (line.data[i] == '"' && !rules->no_quotes)
            in_quotes = !in_quotes && starts_cell;
        else if (!in_quotes && strchr(tried, line.data[i])) {
            seen[(uint8_t)line.data[i]] = true;
            is_tight |= i + 1 < line.len && line.data[i + 1] != ' ';
        }
    }
    for (; *tried; tried++)
        if (seen[(uint8_t)*tried])
            *found++ = *tried;
    *found = '\0';
    return is_tight;
}

static size_t filled_cells(struct span row)
{
    size_t filled = 0;
    for (struct span cell; span_next_word(&row, '\t', &cell);)
        filled++;
    return filled;
}

static bool has_names(const struct csv_head *head, const struct csv_rules *rules)
{
    size_t position = 0;
    for (size_t i = 0; i < rules->name_count; i++)
        if (!csv_find_name(head->row.line, rules->names[i], &position))
            return false;
    return rules->name_count;
}

// `fullest` is the most cells that a row above has filled.
static struct start judge_line(struct csv_head *head, struct lines *lines, struct peek before,
                               struct span line, const struct csv_rules *rules, size_t *fullest)
{
    char found[sizeof DELIMITERS];
    bool is_tight = find_delimiters(line, rules, found);
    struct start start = {before, TITLE, '\0'};
    size_t filled_above = *fullest;
    for (size_t i = 0; i < MAX(strlen(found), 1); i++) {
        head->delimiter = found[i];
        if (!parse_row(head, lines, &before, rules) || !head->row.fields)
            continue;
        struct span row = head->row.line;
        size_t filled = filled_cells(row);
        bool is_title = filled < 2 && row.data[0] != '\t', is_named = has_names(head, rules);
        bool is_usual = sniff_is_header(rules->kind, row, '\t');
        if (!is_title && is_tight && filled) {
            start.standing = MAX(start.standing, FULL_ROW);
            *fullest = MAX(*fullest, filled);
        }
        if (rules->header == CSV_NO_HEADER)
            continue;
        // A value may happen to be a name, so below a row that is as full it takes two.
        if (!is_title && (is_named || is_usual) &&
            (filled > filled_above || (is_named && (is_usual || rules->name_count > 1))))
            return (struct start){
                before, is_named || !rules->name_count ? NAMED_HEADER : USUAL_HEADER, found[i]};
        if (is_title && !filled_above && (is_named || is_text_name(span_trim(row))))
            start = (struct start){before, LONE_NAME, found[i]};
    }
    return start;
}

// With no name to go by, the first row must have one delimiter. A tab is seldom text, and a bar
// often is.
static char only_delimiter(struct lines *lines, struct peek peek, const struct csv_rules *rules)
{
    char found[sizeof DELIMITERS];
    lines_peek(lines, &peek);
    find_delimiters(peek.record.line, rules, found);
    if (found[0] == ',' && found[1] == ';')
        fail_at(peek.record.at, "either ',' or ';' may split the cells; give to-tsv csv its "
                                "--delimiter, or add a header");
    peek_release(&peek);
    return found[0];
}

static bool starts_with_id(struct span row)
{
    struct span first = record_field(&(struct record){.line = row}, 0);
    struct span last = span_cut_last(&row, '\t');
    return row.len && span_without_last_digits(first).len < first.len &&
           span_without_last_digits(last).len == last.len;
}

// For a first row whose names say nothing.
static bool is_header(const struct csv_head *head, const struct csv_rules *rules)
{
    struct span row = head->row.line, labels = row;
    if (rules->header == CSV_NO_HEADER || sniff_is_record(row, span_cut_last(&labels, '\t')))
        return false;
    if (rules->header == CSV_HEADER_UNLESS_RECORD)
        return true;
    // One word alone is a likely name or mention, but hardly a document.
    if (!starts_with_id(row) && rules->kind != STREAM_TOPICS &&
        (head->row.fields > 1 || rules->kind == STREAM_DOCUMENTS))
        fail_with_columns(&head->row, "it is unclear whether the first row is a header; pick the "
                                      "columns with to-tsv csv --columns, with --no-header if it "
                                      "is none");
    return false;
}

static void settle_head(struct csv_head *head, struct lines *lines, const struct start *start,
                        const struct csv_rules *rules)
{
    head->delimiter = (char)(rules->delimiter ? rules->delimiter : start->delimiter);
    if (!rules->delimiter && start->standing < LONE_NAME)
        head->delimiter = only_delimiter(lines, start->before, rules);
    parse_row(head, lines, &start->before, rules);
    head->is_header = start->standing >= LONE_NAME || is_header(head, rules);
}

// A row of several cells displaces a title above it, but not a short row of a ragged table.
static bool is_surer(struct start start, struct start best, const struct csv_rules *rules)
{
    return start.standing > best.standing &&
           (start.standing >= USUAL_HEADER || (start.standing == FULL_ROW && !rules->is_ragged));
}

// Finds the first row, and the surest start among the first lines; of equals, the earliest.
// Excel's line "sep=;" sets the rules' delimiter. False if there is no row.
static bool find_starts(struct csv_head *head, struct lines *lines, struct csv_rules *rules,
                        struct start *first, struct start *best)
{
    struct peek peek = {0}, before = {0};
    size_t fullest = 0;
    bool has_row = false;
    for (; best->standing < NAMED_HEADER && !(has_row && rules->header == CSV_NO_HEADER) &&
           peek.lines < HEAD_LINES_MOST && peek.bytes < HEAD_BYTES_MOST && lines_peek(lines, &peek);
         before = (struct peek){.bytes = peek.bytes, .lines = peek.lines}) {
        struct span line = span_trim(peek.record.line);
        if (!has_row && line.len == strlen("sep=;") && span_starts_with(line, SPAN("sep="))) {
            rules->delimiter = line.data[line.len - 1];
        } else if (strspn(line.data, DELIMITERS) < line.len) {
            struct start start = judge_line(head, lines, before, peek.record.line, rules, &fullest);
            if (!has_row)
                *first = *best = start;
            else if (is_surer(start, *best, rules))
                *best = start;
            has_row = true;
        }
    }
    peek_release(&peek);
    if (!has_row)
        best->before = before;
    return has_row;
}

void csv_head_find(struct csv_head *head, struct lines *lines, const struct csv_rules *given)
{
    struct csv_rules rules = *given;
    struct start first = {0}, start = {0};
    bool has_row = find_starts(head, lines, &rules, &first, &start);
    settle_head(head, lines, &start, &rules);
    // Only a header shows that the rows above it were titles.
    if (!head->is_header && has_row) {
        start = first;
        settle_head(head, lines, &start, &rules);
    }
    lines_skip(lines, &start.before);
}
