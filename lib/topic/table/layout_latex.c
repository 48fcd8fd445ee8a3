// The score table for LaTeX, with booktabs: a file to \input, which also compiles alone.
#include "topic/table/layouts.h"

#include "base/unicode.h"
#include "io/output.h"
#include "topic/table/notation.h"

enum {
    SHOWN_DIGITS = 3,
    LINES_ON_A_PAGE = 40, // a tabular can't break, so a long sheet becomes several
    FIGURES_IN_A_ROW = 7, // of the summary; more would be shrunk until they can't be read
    WRAPPED_WIDTH = 45    // in characters; a column with longer text wraps
};

// \@nodocument is \relax inside a document. pdfTeX stops at a character that it has no glyph for,
// so \lpchar shows the code point there. \lpwrap leaves a cell ragged.
// \lpfit shrinks a wide table if graphicx is loaded.
static const char prologue[] =
    "% For \\input, with the packages booktabs and (to fit the page) graphicx; or compile it "
    "alone.\n"
    "\\expandafter\\ifx\\csname @nodocument\\endcsname\\relax\\def\\lpend{}\\else\n"
    "  \\documentclass{article}\\usepackage{booktabs,graphicx}\\def\\lpend{\\end{document}}\n"
    "  \\begin{document}\\fi\n"
    "\\providecommand\\lpchar[2]{{\\def\\TextSymbolUnavailable##1{[U+#2]}\\ifdefined\\Umathchar#1"
    "\\else\n"
    "  \\ifcsname u8:\\detokenize{#1}\\endcsname#1\\else[U+#2]\\fi\\fi}}\n"
    "\\providecommand\\lpwrap{\\rightskip0pt plus8em\\relax}\n"
    "\\providecommand\\lpfit[1]{\\sbox0{#1}\\ifdim\\wd0>\\linewidth\\ifdefined\\resizebox\n"
    "  \\sbox0{\\resizebox{\\linewidth}{!}{\\usebox0}}\\fi\\fi\\usebox0}\n";

// NULL for a character that stands for itself. Braces stop ligatures, and keep [ and * from being
// read as options of the \\ before them.
static const char *command_for(uint32_t character)
{
    static const struct {
        uint32_t character;
        const char *command;
    } commands[] = {
        // clang-format off
        {'#', "\\#"}, {'$', "\\$"}, {'%', "\\%"}, {'&', "\\&"}, {'_', "\\_"}, {'{', "\\{"},
        {'}', "\\}"}, {'\\', "\\textbackslash{}"}, {'^', "\\textasciicircum{}"},
        {'~', "\\textasciitilde{}"}, {'<', "\\textless{}"}, {'>', "\\textgreater{}"},
        {'|', "\\textbar{}"}, {'"', "\\texttt{\\char34}"}, {'`', "{}`{}"}, {'[', "{[}"},
        {']', "{]}"}, {'*', "{*}"}, {0xb1, "$\\pm$"}, {0x2020, "$\\dagger$"}, {0x2212, "$-$"},
        {0x2193, "$\\downarrow$"},
        // clang-format on
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (commands[i].character == character)
            return commands[i].command;
    return character < ' ' || (character >= 0x7f && character < 0xa0) ? " " : NULL;
}

// ASCII and the letters of Latin-1, but for eth and thorn, are in LaTeX's default fonts.
static bool is_always_known(uint32_t character)
{
    uint32_t lower = character | 0x20;
    return character < 0x80 || (character >= 0xc0 && character <= 0xff && lower != 0xf0 &&
                                lower != 0xf7 && lower != 0xfe);
}

static void add_text(struct buf *out, struct span text)
{
    for (uint32_t previous = 0; text.len;) {
        const char *next = text.data;
        uint32_t character = utf8_valid_length(text) ? utf8_next(&next) : (next++, '?');
        if (character == previous && (character == '-' || character == '\'' || character == ','))
            buf_add(out, SPAN("{}"));
        if (command_for(character)) {
            buf_add(out, span_of(command_for(character)));
        } else if (is_always_known(character)) {
            utf8_add(out, character);
        } else {
            buf_add(out, SPAN("\\lpchar{"));
            utf8_add(out, character);
            buf_printf(out, "}{%04X}", character);
        }
        previous = character;
        text = span_between(next, span_end(text));
    }
}

static const struct notation latex = {add_text,    "$-$", "$\\infty$",  " $\\pm$ ",
                                      "\\textbf{", "}",   "$^\\dagger$"};

static size_t lines_of_cell(const struct column *column, size_t row)
{
    return column_is_text(column) ? span_code_points(column_text(column, row)) / WRAPPED_WIDTH + 1
                                  : 1;
}

// What starts each tabular of a sheet, down to the rule under the titles.
static void add_tabular_head(struct buf *out, const struct sheet *sheet)
{
    buf_add(out, SPAN("\\begin{center}\\small\\lpfit{%\n\\begin{tabular}{"));
    for (size_t i = 0; i < sheet->columns.len; i++) {
        const struct column *column = sheet->columns.items[i];
        bool wraps = false;
        for (size_t row = 0; row < sheet->rows; row++)
            wraps |= lines_of_cell(column, row) > 1;
        buf_add(out, span_of(wraps ? "p{24em}" : column_is_text(column) ? "l" : "r"));
    }
    buf_add(out, SPAN("}\n\\toprule\n"));
    for (size_t i = 0; i < sheet->columns.len; i++) {
        buf_add(out, span_of(i ? " & " : ""));
        add_typeset_title(out, sheet->columns.items[i], &latex);
    }
    buf_add(out, SPAN(" \\\\\n\\midrule\n"));
}

static void write_sheet(const struct sheet *sheet, const size_t *order,
                        const struct table_style *style)
{
    struct buf *out = output_buf(), head = {0};
    struct column *const *columns = sheet->columns.items;
    int *decimals = NEW_ARRAY(int, sheet->columns.len);
    for (size_t i = 0; i < sheet->columns.len; i++)
        decimals[i] = decimals_of(columns[i], SHOWN_DIGITS, style);
    add_tabular_head(&head, sheet);
    for (size_t place = 0; place < sheet->rows;) {
        buf_add(out, buf_span(&head));
        for (size_t lines = 0; lines < LINES_ON_A_PAGE && place < sheet->rows; place++) {
            size_t row = order ? order[place] : place, tallest = 1;
            for (size_t i = 0; i < sheet->columns.len; i++) {
                buf_add(out, span_of(i ? " & " : ""));
                buf_add(out, span_of(lines_of_cell(columns[i], row) > 1 ? "\\lpwrap " : ""));
                add_typeset_cell(out, columns[i], row, decimals[i], style, &latex);
                tallest = MAX(tallest, lines_of_cell(columns[i], row));
            }
            buf_add(out, SPAN(" \\\\\n"));
            lines += tallest;
        }
        buf_add(out, SPAN("\\bottomrule\n\\end{tabular}}\n\\end{center}\n"));
        output_rows_done();
    }
    buf_release(&head);
    free(decimals);
}

// A wide summary becomes several tables of like width, each with the models' names.
static void write_summary(const struct sheet *summary, const struct table_style *style)
{
    size_t labels = 0;
    while (column_is_text(summary->columns.items[labels]))
        labels++;
    size_t figures = summary->columns.len - labels;
    size_t parts = (figures + FIGURES_IN_A_ROW - 1) / FIGURES_IN_A_ROW;
    for (size_t part = 0; part < parts; part++) {
        struct sheet some = {.rows = summary->rows};
        for (size_t i = 0; i < summary->columns.len; i++)
            if (i < labels || (i - labels) * parts / figures == part)
                ARRAY_PUSH(some.columns, summary->columns.items[i]);
        write_sheet(&some, NULL, style);
        free(some.columns.items);
    }
}

static void write_notes(const struct buf *lines)
{
    struct buf *out = output_buf();
    for (struct span rest = buf_span(lines), line; span_next_word(&rest, '\n', &line);) {
        buf_add(out, SPAN("{\\footnotesize\\noindent "));
        add_text(out, line);
        buf_add(out, SPAN("\\par}\n"));
    }
}

void layout_latex(const struct score_table *table, const struct table_style *style,
                  const size_t *order)
{
    struct buf *out = output_buf(), key = {0};
    buf_add(out, span_of(prologue));
    if (style->heading) {
        buf_add(out, SPAN("\\begin{center}\\large "));
        add_text(out, span_of(style->heading));
        buf_add(out, SPAN("\\end{center}\n"));
    }
    write_summary(&table->summary, style);
    add_key_to_marks(&key, table);
    write_notes(&key);
    buf_release(&key);
    write_notes(&table->caveats);
    if (!style->summary_only)
        write_sheet(&table->topics, order, style);
    write_notes(&table->remarks);
    buf_add(out, SPAN("\\lpend\n"));
}
