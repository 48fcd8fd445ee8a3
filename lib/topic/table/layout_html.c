// The score table as one web page that needs no other file.
#include "topic/table/layouts.h"

#include "io/output.h"
#include "topic/table/page_assets.h"
#include "topic/table/page_plots.h"
#include "topic/table/page_tables.h"
#include "topic/table/score_legend.h"

enum {
    UNSTACKED_COLUMNS_MOST = 11 // with more, a deviation stands under its mean
};

static void add_paragraphs(struct buf *out, const struct buf *lines)
{
    for (struct span rest = buf_span(lines), line; span_next_word(&rest, '\n', &line);)
        page_add_element(out, "p", line);
}

static void add_head(struct buf *out, struct span heading, const struct buf *caveats)
{
    buf_add(out, SPAN("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                      "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"));
    page_add_element(out, "title", heading);
    buf_printf(out, "<style>\n%s</style>\n</head>\n<body>\n", page_style);
    page_add_element(out, "h1", heading);
    if (caveats->len) {
        buf_add(out, SPAN("<aside class=\"caveats\">\n"));
        add_paragraphs(out, caveats);
        buf_add(out, SPAN("</aside>\n"));
    }
    buf_add(out, SPAN("<p>Cells are shaded by their rank in the column, from worst "
                      "<span class=\"key\"></span> to best. Click a column's name to sort by "
                      "it.</p>\n"));
}

static void add_legend(struct buf *out, const struct score_table *table)
{
    buf_add(out, SPAN("<h2>Measures</h2>\n<dl>\n"));
    for (size_t i = 0; i < table->summary.columns.len; i++) {
        const struct legend *legend = legend_of(table->summary.columns.items[i]->name);
        if (legend->meaning)
            buf_printf(out, "<dt>%s</dt><dd>%s</dd>\n", legend->name, legend->meaning);
    }
    buf_add(out, SPAN("</dl>\n"));
    add_paragraphs(out, &table->remarks);
}

void layout_html(const struct score_table *table, const struct table_style *style,
                 const size_t *order)
{
    struct buf *out = output_buf(), key = {0};
    add_head(out, span_of(style->heading ? style->heading : "Topic scores"), &table->caveats);
    page_add_element(out, "h2", table->summary.rows > 1 ? SPAN("Models") : SPAN("Summary"));
    buf_printf(out, "<div class=\"wide%s\">\n",
               has_several_runs(table) && table->summary.columns.len > UNSTACKED_COLUMNS_MOST
                   ? " stacked"
                   : "");
    page_write_summary(table, style);
    buf_add(out, SPAN("</div>\n"));
    add_key_to_marks(&key, table);
    add_paragraphs(out, &key);
    buf_release(&key);
    page_add_plots(out, table);
    if (!style->summary_only) {
        buf_add(out, SPAN("<h2>Topics <input type=\"search\" aria-label=\"Filter the topics\" "
                          "placeholder=\"Filter by word or label\"></h2>\n"));
        if (table->documents.text.len)
            buf_add(out, SPAN("<p>Under each topic are the documents that match it best. Click "
                              "them to read on.</p>\n"));
        page_write_topics(table, style, order);
    }
    add_legend(out, table);
    buf_printf(out, "<script>\n%s</script>\n</body>\n</html>\n", page_script);
}
