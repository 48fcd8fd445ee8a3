#include "topic/report/corpus_scores.h"

#include <math.h>

#include "run/threads.h"
#include "topic/report/missing_words.h"
#include "topic/report/search_scores.h"
#include "topic/report/stray_runs.h"
#include "topic/search/titles.h"

// Of a model's pairs. Each that never meets scores near the least possible, whatever its words.
#define UNMET_TOO_MANY (1.0 / 3)

enum {
    TASK_TOPICS = 16,
    FILES_NAMED_MOST = 3
};

struct corpus_scoring {
    const struct corpus_scan *scan;
    const struct coherence_columns *columns;
};

// The position of the measure's window in the list, to which it is added if it is new.
static size_t place_window(struct window_list *windows, const struct report_job *job,
                           enum coherence_measure measure)
{
    struct window window = coherence_window(measure);
    window.gensim = job->gensim;
    size_t at = 0;
    while (at < windows->len && !window_equal(windows->items[at], window))
        at++;
    windows->items[at] = window;
    windows->len += at == windows->len;
    return at;
}

static struct corpus_scan scan_for(const struct report_state *report,
                                   const struct coherence_columns *columns)
{
    struct corpus_scan scan = {.report = report};
    for (size_t i = 0; i < columns->len; i++)
        place_window(&scan.windows, report->job, columns->items[i].measure);
    scan.windows.len = MAX(scan.windows.len, 1);
    return scan;
}

static void score_some_topics(void *context, size_t task, size_t thread)
{
    (void)thread;
    const struct corpus_scoring *scoring = context;
    const struct report_state *report = scoring->scan->report;
    const struct topic_set *set = &report->topics;
    struct window_list windows = scoring->scan->windows;
    struct strtab words = {0};
    for (size_t row = task * TASK_TOPICS; row < MIN((task + 1) * TASK_TOPICS, set->topics.len);
         row++) {
        const struct topic_entry *topic = &set->topics.items[row];
        topic_words(topic_line(set, topic), report->job->top_words, &words);
        for (size_t i = 0; i < scoring->columns->len; i++) {
            struct coherence_column scored = scoring->columns->items[i];
            size_t window = place_window(&windows, report->job, scored.measure);
            struct coherence coherence = {.measure = scored.measure,
                                          .counts = &cooc_counts(scoring->scan->cooc)[window],
                                          .missing = report->job->missing};
            scored.column->values.items[row] = coherence_score(&coherence, &words, topic->at);
        }
    }
    strtab_release(&words);
}

static void score_topics(const struct corpus_scan *scan, const struct coherence_columns *columns)
{
    const struct topic_set *set = &scan->report->topics;
    parallel_for(scan->report->job->threads, (set->topics.len + TASK_TOPICS - 1) / TASK_TOPICS,
                 score_some_topics, &(struct corpus_scoring){scan, columns});
    // UMass is a sum, so the table must know how many words each one ran over.
    for (size_t i = 0; i < columns->len; i++)
        for (size_t row = 0; columns->items[i].measure == MEASURE_UMASS && row < set->topics.len;
             row++) {
            const struct topic_entry *topic = &set->topics.items[row];
            size_t found = 0;
            for (size_t word = 0; word < topic->word_count; word++)
                found += corpus_scan_count(scan, topic_word_ids(set, topic)[word]) > 0;
            ARRAY_PUSH(columns->items[i].column->word_counts, found);
        }
}

// Junk topics' words never meet in any corpus, so it is judged by the model that fares best.
static double least_unmet(const struct report_state *report, const struct counts *counts)
{
    const struct topic_set *set = &report->topics;
    const struct score_table *table = &report->table;
    struct share {
        double sum, topics;
    } *of_model = NEW_ARRAY(struct share, table->runs_of_model.count);
    struct coherence unmet = {.measure = MEASURE_UNMET, .counts = counts, .missing = MISSING_SKIP};
    struct strtab words = {0};
    for (size_t row = 0; row < set->topics.len; row++) {
        topic_words(topic_line(set, &set->topics.items[row]),
                    MIN(report->job->top_words, TOP_WORDS_DEFAULT), &words);
        double share = coherence_score(&unmet, &words, set->topics.items[row].at);
        of_model[model_of_topic(table, row)].sum += isnan(share) ? 0 : share;
        of_model[model_of_topic(table, row)].topics += !isnan(share);
    }
    double least = NAN;
    for (size_t model = 0; model < table->runs_of_model.count; model++)
        if (of_model[model].topics > 0 && !(least < of_model[model].sum / of_model[model].topics))
            least = of_model[model].sum / of_model[model].topics;
    strtab_release(&words);
    free(of_model);
    return least;
}

static void warn_if_too_small(struct report_state *report, const struct corpus_scan *scan,
                              const char *corpus)
{
    bool has_rivals = report->table.runs_of_model.count > 1;
    if (!has_rivals && report->job->style.format != TABLE_HTML)
        return;
    // In the narrowest window, where a whole document, of 0 tokens, is the widest.
    const struct counts *counts = cooc_counts(scan->cooc), *narrowest = counts;
    for (size_t i = 1; i < scan->windows.len; i++)
        if (counts[i].window.tokens - 1 < narrowest->window.tokens - 1)
            narrowest = &counts[i];
    double share = least_unmet(report, narrowest);
    if (share >= UNMET_TOO_MANY)
        buf_printf(&report->table.caveats,
                   "The %s is too small to rank the %s by coherence: %s%.0f%% of the pairs of top "
                   "words never meet in a window.\n",
                   corpus, has_rivals ? "models" : "topics", has_rivals ? "at least " : "",
                   floor(100 * share));
}

static void remark_on_corpus(struct buf *remarks, const struct corpus_scan *scan,
                             const struct coherence_columns *columns, const char *first_file)
{
    const struct report_job *job = scan->report->job;
    buf_printf(remarks, "Corpus: %s",
               job->corpus.path_count > 1 ? job->corpus.paths[0] : first_file);
    for (size_t i = 1; i < MIN(job->corpus.path_count, FILES_NAMED_MOST); i++)
        buf_printf(remarks, ", %s", job->corpus.paths[i]);
    buf_printf(remarks, "%s, %ju documents.",
               job->corpus.path_count > FILES_NAMED_MOST ? " and others" : "",
               (uintmax_t)scan->documents);
    if (columns->len)
        buf_printf(remarks, " Windows%s:", job->gensim ? ", as gensim counts them" : "");
    for (size_t i = 0; i < columns->len; i++) {
        unsigned tokens = coherence_window(columns->items[i].measure).tokens;
        if (tokens)
            buf_printf(remarks, " %u tokens", tokens);
        buf_printf(remarks, "%s for %s%s", tokens ? "" : " documents",
                   columns->items[i].column->name, i + 1 < columns->len ? "," : ".");
    }
    buf_add_char(remarks, '\n');
    if (job->missing == MISSING_SKIP)
        buf_add(remarks, SPAN("A word that a corpus lacks is left out of its topic.\n"));
}

void score_in_corpus(struct report_state *report, struct reader *corpus,
                     const struct coherence_columns *columns)
{
    const struct report_job *job = report->job;
    struct corpus_scan scan = scan_for(report, columns);
    if (job->style.format == TABLE_HTML && !job->style.summary_only) {
        scan.indexing = INDEX_EXCERPTS;
        scan.title_field = title_field_of(corpus, NULL);
    }
    if (job->labels)
        scan.labels = label_figures_new(report, reader_field(corpus, "--labels", job->labels));
    corpus_scan_run(&scan, corpus);
    refuse_stray_topics(&scan);
    score_topics(&scan, columns);
    remark_on_corpus(&report->table.remarks, &scan, columns, reader_name(corpus));
    if (columns->len) {
        explain_missing_words(report, &scan, false);
        warn_if_too_small(report, &scan, "corpus");
    }
    if (scan.index)
        add_best_documents(&scan, &report->table.documents);
    if (scan.labels)
        label_figures_finish(scan.labels, reader_name(corpus));
    corpus_scan_release(&scan);
}

void score_in_reference(struct report_state *report, struct reader *reference,
                        const struct coherence_columns *columns, struct column *title_match)
{
    struct corpus_scan scan = scan_for(report, columns);
    scan.title_field = title_field_of(reference, NULL);
    scan.indexing = scan.title_field == TITLE_NONE ? INDEX_NONE : INDEX_TITLES;
    corpus_scan_run(&scan, reference);
    score_topics(&scan, columns);
    buf_printf(&report->table.remarks, "Reference: %s, %ju documents.\n", reader_name(reference),
               (uintmax_t)scan.documents);
    explain_missing_words(report, &scan, true);
    warn_if_too_small(report, &scan, "reference");
    if (scan.has_titles) {
        score_searches(&scan, title_match);
    } else {
        for (size_t row = 0; row < title_match->values.len; row++)
            title_match->values.items[row] = NAN;
        note_at((struct place){reader_name(reference), 0},
                "no %s, as the documents have no titles; a title is the field before the text, or "
                "the one named title",
                title_match->name);
    }
    corpus_scan_release(&scan);
}
