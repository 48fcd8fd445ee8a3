#include "topic/report/search_scores.h"

#include "run/threads.h"
#include "topic/search/hits.h"
#include "topic/search/title_match.h"
#include "topic/search/titles.h"
#include "topic/words/unscored.h"

enum {
    BEST_DOCUMENTS = 3
};

struct title_scoring {
    const struct corpus_scan *scan;
    struct strtab respelt;           // the words that the corpus has only so
    struct title_matcher **matchers; // by thread, each made when first needed
    size_t first_topic;
    struct column *column;
};

static void score_titles(void *context, size_t task, size_t thread)
{
    const struct title_scoring *scoring = context;
    const struct report_state *report = scoring->scan->report;
    const struct bm25 *index = scoring->scan->index;
    size_t row = scoring->first_topic + task, matches = 0;
    struct title_matcher **matcher = &scoring->matchers[thread];
    if (!*matcher)
        *matcher =
            title_matcher_new(&report->job->rules, report->job->top_words, &scoring->respelt);
    scoring->column->word_counts.items[row] = title_matcher_start(
        *matcher, topic_line(&report->topics, &report->topics.topics.items[row]));
    const struct topk *best = bm25_hits(index, row);
    struct buf title = {0};
    bool has_title = !best->hits.len;
    for (size_t i = 0; i < best->hits.len; i++) {
        matches += title_matcher_count(*matcher, bm25_title(index, best->hits.items[i], &title));
        has_title = has_title || !is_id(buf_span(&title));
    }
    buf_release(&title);
    scoring->column->values.items[row] = matches || has_title ? (double)matches : NAN;
}

void score_searches(const struct corpus_scan *scan, struct column *column)
{
    const struct topic_set *set = &scan->report->topics;
    size_t threads = scan->report->job->threads;
    struct title_scoring scoring = {
        .scan = scan, .matchers = NEW_ARRAY(struct title_matcher *, threads), .column = column};
    for (uint32_t word = 0; word < set->words.count; word++)
        if (corpus_scan_respelt(scan, word))
            strtab_add(&scoring.respelt, strtab_key(&set->words, word));
    ARRAY_RESERVE(column->word_counts, set->topics.len);
    column->word_counts.len = set->topics.len;
    for (size_t end; scoring.first_topic < set->topics.len; scoring.first_topic = end) {
        end = bm25_search(scan->index, scoring.first_topic, HITS_DEFAULT, threads);
        parallel_for(threads, end - scoring.first_topic, score_titles, &scoring);
    }
    struct unscored unscored = UNSCORED_INIT;
    for (size_t row = 0; row < set->topics.len; row++)
        if (isnan(column->values.items[row]))
            unscored_add(&unscored, set->topics.items[row].at, SPAN(""), NO_TITLES);
    unscored_tell(&unscored, "");
    for (size_t i = 0; i < threads; i++)
        if (scoring.matchers[i])
            title_matcher_free(scoring.matchers[i]);
    free(scoring.matchers);
    strtab_release(&scoring.respelt);
}

void add_best_documents(const struct corpus_scan *scan, struct column *documents)
{
    struct buf excerpt = {0};
    for (size_t row = 0, end = 0; row < scan->report->topics.topics.len; row++) {
        if (row == end)
            end = bm25_search(scan->index, row, BEST_DOCUMENTS, scan->report->job->threads);
        const struct topk *best = bm25_hits(scan->index, row);
        for (size_t i = 0; i < best->hits.len; i++)
            buf_add_field(&documents->text, bm25_title(scan->index, best->hits.items[i], &excerpt),
                          '\n');
        column_add_text(documents, SPAN(""));
    }
    buf_release(&excerpt);
}
