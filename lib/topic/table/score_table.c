#include "topic/table/score_table.h"

#include "topic/table/layouts.h"
#include "topic/table/ranks.h"
#include "topic/table/summary.h"

const struct column *score_table_sort_column(const struct score_table *table, const char *name)
{
    const struct column *column = sheet_find_column(&table->topics, span_of(name));
    if (!column || column->kind != COLUMN_SCORE)
        fail_usage("--sort: the topics have no score named %s", quoted(span_of(name)).text);
    return column;
}

static size_t *order_topics(const struct score_table *table, const char *sort)
{
    struct merit *merits = sort ? topic_merits(score_table_sort_column(table, sort))
                                : NEW_ARRAY(struct merit, table->topics.rows);
    size_t *order = order_of(merits, table->topics.rows);
    free(merits);
    return order;
}

// Only the page has each topic's stability: before the words.
static void add_topic_stability(struct score_table *table)
{
    struct column *column = sheet_add_column(&table->topics, SPAN("stability"), COLUMN_SCORE);
    for (size_t row = 0; row < table->topics.rows; row++)
        ARRAY_PUSH(column->values, table->stability[row]);
    rank_column(column);
    sheet_move_last(&table->topics, table->topics.columns.len - 2);
}

void score_table_write(struct score_table *table, const struct table_style *style)
{
    static table_layout *const layouts[] = {
        [TABLE_TEXT] = layout_text,         [TABLE_HTML] = layout_html,   [TABLE_TSV] = layout_tsv,
        [TABLE_MARKDOWN] = layout_markdown, [TABLE_LATEX] = layout_latex,
    };
    score_table_summarise(table);
    if (table->stability && style->format == TABLE_HTML)
        add_topic_stability(table);
    size_t *order = order_topics(table, style->sort);
    // These have no place where a reader would see a caveat.
    if (style->format == TABLE_TSV || style->format == TABLE_LATEX)
        for (struct span rest = buf_span(&table->caveats), line;
             span_next_word(&rest, '\n', &line);)
            note("%.*s", (int)line.len, line.data);
    layouts[style->format](table, style, order);
    free(order);
}

void score_table_release(struct score_table *table)
{
    sheet_release(&table->topics);
    free(table->file_of_topic.items);
    sheet_release(&table->files);
    column_release(&table->documents);
    buf_release(&table->remarks);
    buf_release(&table->caveats);
    free(table->model_labels.items);
    free(table->run_of_topic);
    free(table->model_of_run);
    groups_release(&table->topics_of_run);
    groups_release(&table->runs_of_model);
    sheet_release(&table->summary);
    free(table->stability);
}
