#include "topic/table/score_table.h"

#include <math.h>

#include "base/groups.h"
#include "topic/table/score_legend.h"
#include "topic/words/topics.h"

void table_style_settle(struct table_style *style, const struct cli *cli)
{
    style->scores = cli->format;
    style->digits_given = cli_given(cli, "digits");
}

static void name_models(struct score_table *table)
{
    table->model_of_topic = NEW_ARRAY(uint32_t, table->topics.rows);
    table->summary.rows = 1;
    if (!table->models)
        return;
    struct column *names =
        sheet_add_column(&table->summary, span_of(table->models->name), COLUMN_LABEL);
    struct strtab seen = {0};
    for (size_t row = 0; row < table->topics.rows; row++) {
        struct span name = column_text(table->models, row);
        table->model_of_topic[row] = strtab_add(&seen, name);
        if (seen.count > names->ends.len)
            column_add_text(names, name);
    }
    table->summary.rows = seen.count;
    strtab_release(&seen);
}

static struct groups group_rows(const struct score_table *table)
{
    struct groups groups = {0};
    for (uint32_t row = 0; row < table->topics.rows; row++)
        groups_add(&groups, table->model_of_topic[row], row);
    groups_close(&groups);
    return groups;
}

static bool takes_median(const struct column *scores)
{
    for (size_t row = 0; row < scores->values.len; row++)
        if (isinf(scores->values.items[row]))
            return true;
    return legend_of(scores->name)->can_be_infinite;
}

static double median_of(struct topk *scores)
{
    topk_sort(scores);
    const struct hit *sorted = scores->hits.items;
    size_t count = scores->hits.len;
    return count ? sorted[(count - 1) / 2].score / 2 + sorted[count / 2].score / 2 : NAN;
}

static double mean_of(const struct topk *scores)
{
    double sum = 0;
    for (size_t i = 0; i < scores->hits.len; i++)
        sum += scores->hits.items[i].score;
    return scores->hits.len ? sum / (double)scores->hits.len : NAN;
}

static void summarise_scores(struct sheet *summary, const struct column *scores,
                             const struct groups *groups)
{
    struct column *column = sheet_add_column(summary, span_of(scores->name), COLUMN_SCORE);
    bool median = takes_median(scores);
    column->statistic = median ? "median" : "mean";
    struct topk known = {0};
    for (size_t model = 0; model < groups->count; model++) {
        topk_start(&known, TOPK_ALL, -INFINITY);
        for (size_t i = groups->starts[model]; i < groups->starts[model + 1]; i++)
            if (!isnan(scores->values.items[groups->values[i]]))
                topk_offer(&known, scores->values.items[groups->values[i]], i);
        ARRAY_PUSH(column->values, median ? median_of(&known) : mean_of(&known));
        ARRAY_PUSH(column->scored, known.hits.len);
    }
    topk_release(&known);
}

static void summarise_diversity(struct sheet *summary, const struct column *texts,
                                const struct groups *groups, size_t top_words)
{
    struct column *column = sheet_add_column(summary, SPAN("diversity"), COLUMN_SCORE);
    struct strtab words = {0}, distinct = {0};
    for (size_t model = 0; model < groups->count; model++) {
        size_t total = 0;
        strtab_clear(&distinct);
        for (size_t i = groups->starts[model]; i < groups->starts[model + 1]; i++) {
            topic_words(column_text(texts, groups->values[i]), top_words, &words);
            total += words.count;
            for (uint32_t word = 0; word < words.count; word++)
                strtab_add(&distinct, strtab_key(&words, word));
        }
        ARRAY_PUSH(column->values, total ? distinct.count / (double)total : NAN);
    }
    strtab_release(&words);
    strtab_release(&distinct);
}

void score_table_summarise(struct score_table *table, const struct column *words, size_t top_words)
{
    name_models(table);
    struct groups groups = group_rows(table);
    struct column *sizes = sheet_add_column(&table->summary, SPAN("topics"), COLUMN_COUNT);
    for (size_t model = 0; model < groups.count; model++)
        ARRAY_PUSH(sizes->values, (double)group_at(&groups, model).len);
    for (size_t i = 0; i < table->topics.columns.len; i++) {
        const struct column *column = table->topics.columns.items[i];
        if (column->kind == COLUMN_SCORE)
            summarise_scores(&table->summary, column, &groups);
    }
    summarise_diversity(&table->summary, words, &groups, top_words);
    groups_release(&groups);
}

const struct column *score_table_sort_column(const struct score_table *table, const char *name)
{
    const struct column *column = sheet_find_column(&table->topics, span_of(name));
    if (!column || column->kind != COLUMN_SCORE)
        fail_usage("--sort: the topics have no score named %s", quoted(span_of(name)).text);
    return column;
}

void column_rank(const struct column *column, struct topk *ranked)
{
    double sign = legend_of(column->name)->lower_is_better ? -1 : 1;
    topk_start(ranked, TOPK_ALL, -INFINITY);
    for (size_t row = 0; row < column->values.len; row++)
        if (!isnan(column->values.items[row]))
            topk_offer(ranked, sign * column->values.items[row], row);
    topk_sort(ranked);
}

static size_t *order_rows(const struct score_table *table, const char *sort)
{
    size_t *order = NEW_ARRAY(size_t, table->topics.rows), placed = 0;
    const struct column *column = sort ? score_table_sort_column(table, sort) : NULL;
    struct topk ranked = {0};
    if (column)
        column_rank(column, &ranked);
    for (; placed < ranked.hits.len; placed++)
        order[placed] = ranked.hits.items[placed].id;
    for (size_t row = 0; row < table->topics.rows; row++)
        if (!column || isnan(column->values.items[row]))
            order[placed++] = row;
    topk_release(&ranked);
    return order;
}

void score_table_write(const struct score_table *table, const struct table_style *style)
{
    size_t *order = order_rows(table, style->sort);
    if (style->format == TABLE_HTML)
        score_table_write_html(table, style, order);
    else if (style->format == TABLE_TSV)
        score_table_write_tsv(table, style, order);
    else
        score_table_write_text(table, style, order);
    free(order);
}

void score_table_release(struct score_table *table)
{
    sheet_release(&table->topics);
    sheet_release(&table->summary);
    free(table->model_of_topic);
    buf_release(&table->remarks);
}
