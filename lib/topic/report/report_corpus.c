// The report's passes over a corpus: each document is tokenised, counted and perhaps indexed.
#include "topic/report/report.h"

#include "run/map.h"
#include "run/threads.h"
#include "topic/count/cooc.h"
#include "topic/search/bm25.h"
#include "topic/search/doc_search.h"
#include "topic/search/hits.h"
#include "topic/search/title_match.h"

struct pass {
    const struct report *report;
    struct cooc *cooc;
    struct bm25 *index; // or NULL
    size_t title_field;
    uint64_t documents;
};

struct worker {
    struct tokenizer *tokenizer;
    struct buf tokens;
    struct cooc_counter *counter;
    struct bm25_scanner *scanner;
    uint64_t documents;
};

static void *start(void *context)
{
    const struct pass *pass = context;
    struct worker *worker = alloc_aligned(1, sizeof *worker);
    worker->tokenizer = tokenizer_new(&pass->report->job->rules);
    worker->counter = cooc_counter_new(pass->cooc);
    worker->scanner = pass->index ? bm25_scanner_new(pass->index) : NULL;
    return worker;
}

static void count_document(void *context, void *scratch, const struct record *document,
                           struct buf *found)
{
    const struct pass *pass = context;
    struct worker *worker = scratch;
    struct span tokens = span_trim(document->text);
    if (!pass->report->job->as_is) {
        worker->tokens.len = 0;
        tokenize_text(worker->tokenizer, document->text, &worker->tokens);
        tokens = buf_span(&worker->tokens);
    }
    if (!tokens.len)
        return;
    worker->documents++;
    cooc_count(worker->counter, tokens);
    if (pass->index)
        bm25_scan(worker->scanner, record_field(document, pass->title_field), tokens, found);
}

static void add_found(void *context, struct span found)
{
    const struct pass *pass = context;
    if (pass->index)
        bm25_add(pass->index, found);
}

static void finish(void *context, void *scratch)
{
    struct pass *pass = context;
    struct worker *worker = scratch;
    pass->documents += worker->documents;
    cooc_merge(pass->cooc, worker->counter);
    if (pass->index)
        bm25_merge(pass->index, worker->scanner);
    tokenizer_free(worker->tokenizer);
    buf_release(&worker->tokens);
    free(worker);
}

static void run_pass(struct pass *pass, struct reader *reader, const struct window_list *windows)
{
    pass->cooc = cooc_new(&pass->report->topics, windows);
    map_run(&(struct map_job){.context = pass,
                              .start = start,
                              .each_record = count_document,
                              .consume = add_found,
                              .finish = finish},
            reader, pass->report->cli->threads);
    if (!pass->documents)
        fail_at((struct place){reader_name(reader), 0}, "no document has a token");
}

static void score_topics(const struct report *report, const struct coherence *coherence,
                         struct column *column)
{
    const struct topic_set *set = &report->topics;
    struct strtab words = {0};
    for (const struct topic_entry *topic = set->topics.items;
         topic < set->topics.items + set->topics.len; topic++) {
        topic_words(topic_line(set, topic), report->job->top_words, &words);
        ARRAY_PUSH(column->values, coherence_score(coherence, &words, topic->at));
    }
    strtab_release(&words);
}

// Words that the corpus lacks are often a sign that the topics hold stems.
static void suggest_remedies(const struct report_job *job, const struct counts *counts,
                             const struct reader *corpus)
{
    size_t words = counts->keys->words.count, missing = 0;
    for (size_t word = 0; word < words; word++)
        missing += !counts->of_word[word];
    if (missing > words / 2 && reader_first(corpus)->fields > 1)
        note("most topic words are not in the corpus; if its text is not the last field, give "
             "--text");
    if (job->as_is || job->stemmed || !missing)
        return;
    if (job->rules.stem)
        note("if the topics hold stems already, give --stemmed, as a stem may be stemmed again");
    else if (missing > MAX(words / 10, 1))
        note("%zu of %zu topic words are not in the corpus; if they are stems, give --stem LANG "
             "--stemmed",
             missing, words);
}

// The window's position in the list, to which it is added if it is new.
static size_t place_window(struct window_list *windows, struct window window)
{
    size_t at = 0;
    while (at < windows->len && windows->items[at].tokens != window.tokens)
        at++;
    windows->items[at] = window;
    windows->len += at == windows->len;
    return at;
}

void report_coherence(struct report *report, struct reader *corpus,
                      const enum coherence_measure *measures, struct column *const *columns,
                      size_t count)
{
    struct window_list windows = {0};
    for (size_t i = 0; i < count; i++)
        place_window(&windows, coherence_window(measures[i]));
    struct pass pass = {.report = report};
    run_pass(&pass, corpus, &windows);

    struct buf *remarks = &report->table.remarks;
    buf_printf(remarks, "Corpus: %s%s, %ju documents. Windows:", reader_name(corpus),
               report->cli->operand_count > 1 ? " and others" : "", (uintmax_t)pass.documents);
    for (size_t i = 0; i < count; i++) {
        struct window window = coherence_window(measures[i]);
        struct coherence coherence = {
            .measure = measures[i],
            .counts = &cooc_counts(pass.cooc)[place_window(&windows, window)],
            .missing = report->job->missing,
            .quiet = i > 0,
        };
        score_topics(report, &coherence, columns[i]);
        if (window.tokens)
            buf_printf(remarks, " %u tokens", (unsigned)window.tokens);
        buf_printf(remarks, "%s for %s%s", window.tokens ? "" : " documents", columns[i]->name,
                   i + 1 < count ? "," : ".\n");
    }
    if (report->job->missing == MISSING_SKIP)
        buf_add(remarks, SPAN("A word that a corpus lacks is left out of its topic.\n"));
    suggest_remedies(report->job, cooc_counts(pass.cooc), corpus);
    cooc_free(pass.cooc);
}

struct title_scoring {
    const struct report *report;
    const struct bm25 *index;
    struct title_matcher **matchers; // by thread, each made when first needed
    size_t first_topic;
    double *scores;
};

static void score_titles(void *context, size_t task, size_t thread)
{
    const struct title_scoring *scoring = context;
    const struct report *report = scoring->report;
    size_t number = scoring->first_topic + task, matches = 0;
    struct title_matcher **matcher = &scoring->matchers[thread];
    if (!*matcher)
        *matcher = title_matcher_new(&report->job->rules, report->job->top_words);
    title_matcher_start(*matcher,
                        topic_line(&report->topics, &report->topics.topics.items[number]));
    const struct topk *best = bm25_hits(scoring->index, number);
    struct buf title = {0};
    for (size_t i = 0; i < best->hits.len; i++)
        matches +=
            title_matcher_count(*matcher, bm25_title(scoring->index, best->hits.items[i], &title));
    buf_release(&title);
    scoring->scores[number] = (double)matches;
}

static void score_searches(const struct report *report, struct bm25 *index, struct column *column)
{
    size_t threads = report->cli->threads, topics = report->topics.topics.len;
    ARRAY_RESERVE(column->values, topics);
    column->values.len = topics;
    struct title_scoring scoring = {report, index, NEW_ARRAY(struct title_matcher *, threads), 0,
                                    column->values.items};
    for (size_t end; scoring.first_topic < topics; scoring.first_topic = end) {
        end = bm25_search(index, scoring.first_topic, HITS_DEFAULT, threads);
        parallel_for(threads, end - scoring.first_topic, score_titles, &scoring);
    }
    for (size_t i = 0; i < threads; i++)
        if (scoring.matchers[i])
            title_matcher_free(scoring.matchers[i]);
    free(scoring.matchers);
}

// In place of the measure's own notes, which would not say which corpus they mean.
static void note_missing_words(const struct report *report, const struct bm25 *index)
{
    const struct topic_set *set = &report->topics;
    const char *effect = report->job->missing == MISSING_SKIP
                             ? "ref_pmi leaves it out"
                             : "the topic has no ref_pmi without --missing skip";
    for (size_t number = 0; number < set->topics.len; number++) {
        const struct topic_entry *topic = &set->topics.items[number];
        const uint32_t *words = topic_word_ids(set, topic);
        for (size_t i = 0; i < topic->word_count; i++)
            if (!bm25_documents_with(index, words[i]))
                note_at(topic->at, "%s is not in the reference corpus, so %s",
                        quoted(strtab_key(&set->words, words[i])).text, effect);
    }
}

void report_reference(struct report *report, struct reader *reference, struct column *pmi,
                      struct column *title_match)
{
    const struct report_job *job = report->job;
    struct window_list windows = {0};
    place_window(&windows, coherence_window(MEASURE_PMI));
    struct pass pass = {.report = report,
                        .index = bm25_new(&report->topics),
                        .title_field = title_field_of(reference, NULL)};
    run_pass(&pass, reference, &windows);
    bm25_close(pass.index);

    struct coherence coherence = {.measure = MEASURE_PMI,
                                  .counts = cooc_counts(pass.cooc),
                                  .missing = job->missing,
                                  .quiet = true};
    score_topics(report, &coherence, pmi);
    note_missing_words(report, pass.index);
    score_searches(report, pass.index, title_match);
    buf_printf(&report->table.remarks, "Reference for %s and %s: %s, %ju documents.\n", pmi->name,
               title_match->name, reader_name(reference), (uintmax_t)pass.documents);
    bm25_free(pass.index);
    cooc_free(pass.cooc);
}
