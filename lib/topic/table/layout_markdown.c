// The score table as GitHub-flavoured Markdown.
#include "topic/table/layouts.h"

#include "io/output.h"
#include "topic/table/notation.h"

enum {
    SHOWN_DIGITS = 3
};

static bool is_ascii_word(struct span text, size_t at)
{
    return at < text.len && (is_ascii_digit(text.data[at]) ||
                             ((text.data[at] | ' ') >= 'a' && (text.data[at] | ' ') <= 'z'));
}

// Whether the byte could start markup, a link or a formula. Inside a word, _ is plain.
static bool is_markup(struct span text, size_t at)
{
    char byte = text.data[at];
    if (byte == '_')
        return !(is_ascii_word(text, at - 1) && is_ascii_word(text, at + 1));
    if (byte == '.')
        return at >= 3 && span_equal_nocase((struct span){text.data + at - 3, 3}, SPAN("www"));
    if (byte == ':')
        return at + 1 < text.len && text.data[at + 1] != ' ';
    return strchr("\\`*[]<>&|~$#@", byte);
}

static void add_text(struct buf *out, struct span text)
{
    for (size_t i = 0; i < text.len; i++) {
        bool is_control = (uint8_t)text.data[i] < ' ' || text.data[i] == 0x7f;
        if (!is_control && is_markup(text, i))
            buf_add_char(out, '\\');
        buf_add_char(out, (char)(is_control ? ' ' : text.data[i]));
    }
}

static const struct notation markdown = {add_text, "-", "∞", " ± ", "**", "**", " †"};

static void write_sheet(const struct sheet *sheet, const size_t *order,
                        const struct table_style *style)
{
    struct buf *out = output_buf();
    struct column *const *columns = sheet->columns.items;
    int *decimals = NEW_ARRAY(int, sheet->columns.len);
    for (size_t i = 0; i < sheet->columns.len; i++) {
        decimals[i] = decimals_of(columns[i], SHOWN_DIGITS, style);
        buf_add(out, SPAN("| "));
        add_typeset_title(out, columns[i], &markdown);
        buf_add_char(out, ' ');
    }
    buf_add(out, SPAN("|\n"));
    for (size_t i = 0; i < sheet->columns.len; i++)
        buf_add(out, column_is_text(columns[i]) ? SPAN("| :--- ") : SPAN("| ---: "));
    buf_add(out, SPAN("|\n"));
    for (size_t place = 0; place < sheet->rows; place++) {
        for (size_t i = 0; i < sheet->columns.len; i++) {
            buf_add(out, SPAN("| "));
            add_typeset_cell(out, columns[i], order ? order[place] : place, decimals[i], style,
                             &markdown);
            buf_add_char(out, ' ');
        }
        buf_add(out, SPAN("|\n"));
        output_rows_done();
    }
    free(decimals);
}

static void write_paragraphs(const struct buf *lines)
{
    struct buf *out = output_buf();
    for (struct span rest = buf_span(lines), line; span_next_word(&rest, '\n', &line);) {
        buf_add_char(out, '\n');
        add_text(out, line);
        buf_add_char(out, '\n');
    }
}

void layout_markdown(const struct score_table *table, const struct table_style *style,
                     const size_t *order)
{
    struct buf *out = output_buf(), key = {0};
    if (style->heading) {
        buf_add(out, SPAN("## "));
        add_text(out, span_of(style->heading));
        buf_add(out, SPAN("\n\n"));
    }
    write_sheet(&table->summary, NULL, style);
    add_key_to_marks(&key, table);
    write_paragraphs(&key);
    buf_release(&key);
    write_paragraphs(&table->caveats);
    if (!style->summary_only) {
        buf_add_char(out, '\n');
        write_sheet(&table->topics, order, style);
    }
    write_paragraphs(&table->remarks);
}
