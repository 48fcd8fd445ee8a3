#include "topic/report/corpus_scan.h"

#include "topic/report/set_aside.h"
#include "topic/search/titles.h"
#include "topic/words/corpus_pass.h"

enum {
    EXCERPT_BYTES = 200
};

struct scanning {
    struct corpus_scan *scan;
    struct set_aside aside;
    const char *first_file;
    pthread_mutex_t sample_lock;
};

struct scan_worker {
    struct word_search *search;
    struct cooc_counter *counter;
    struct bm25_scanner *scanner;
    struct label_worker *labeller;
    struct buf excerpt;
    bool has_titles;
};

static void *start(void *context)
{
    const struct corpus_scan *scan = ((struct scanning *)context)->scan;
    struct scan_worker *worker = alloc_aligned(1, sizeof *worker);
    worker->search = word_search_new(scan->locator);
    worker->counter = cooc_counter_new(scan->cooc);
    worker->scanner = scan->index ? bm25_scanner_new(scan->index) : NULL;
    worker->labeller = scan->labels ? label_worker_new(scan->labels) : NULL;
    return worker;
}

static struct span excerpt_of(const struct record *document, struct span title, struct buf *out)
{
    out->len = 0;
    if (title.len)
        buf_add(out, title);
    else
        buf_printf(out, "line %ju", (uintmax_t)document->at.line);
    struct span text = document->text;
    text.len = MIN(text.len, EXCERPT_BYTES);
    while (text.len < document->text.len && is_utf8_tail(*span_end(text)))
        text.len--;
    buf_add_char(out, '\t');
    buf_add(out, text);
    buf_add(out, text.len < document->text.len ? SPAN("\u2026") : SPAN(""));
    return buf_span(out);
}

static void index_document(const struct corpus_scan *scan, struct scan_worker *worker,
                           const struct record *document, struct document_hits hits,
                           struct buf *found)
{
    struct span title = scan->title_field < document->fields - 1
                            ? record_field(document, scan->title_field)
                            : SPAN("");
    if (scan->indexing == INDEX_TITLES)
        worker->has_titles = worker->has_titles || has_word_of_letters(title);
    else if (hits.count)
        title = excerpt_of(document, title, &worker->excerpt);
    bm25_scan_hits(worker->scanner, title, hits, found);
}

// The order of the sample's lines is the threads', and does not matter.
static void add_to_sample(struct scanning *scanning, const struct record *document)
{
    pthread_mutex_lock(&scanning->sample_lock);
    buf_add(&scanning->scan->sample, sampled_text(document->labels));
    buf_add_char(&scanning->scan->sample, '\t');
    buf_add_field(&scanning->scan->sample, sampled_text(document->text), '\n');
    pthread_mutex_unlock(&scanning->sample_lock);
}

static void scan_document(void *context, void *scratch, const struct record *document,
                          struct span tokens, struct buf *found)
{
    struct scanning *scanning = context;
    struct scan_worker *worker = scratch;
    if (document->offset < SAMPLE_BYTES && document->at.file == scanning->first_file)
        add_to_sample(scanning, document);
    bool has_respelt;
    struct document_hits hits = locate_words(worker->search, document->text, tokens, &has_respelt);
    if (has_respelt)
        set_aside_add(&scanning->aside, hits);
    else
        cooc_count_hits(worker->counter, hits);
    if (worker->scanner)
        index_document(scanning->scan, worker, document, hits, found);
    if (worker->labeller)
        label_document(worker->labeller, document);
}

static void add_found(void *context, struct span found)
{
    const struct corpus_scan *scan = ((struct scanning *)context)->scan;
    if (scan->index)
        bm25_add(scan->index, found);
}

static void finish(void *context, void *scratch)
{
    struct corpus_scan *scan = ((struct scanning *)context)->scan;
    struct scan_worker *worker = scratch;
    word_search_free(worker->search);
    cooc_merge(scan->cooc, worker->counter);
    if (worker->scanner)
        bm25_merge(scan->index, worker->scanner);
    if (worker->labeller)
        label_worker_merge(worker->labeller);
    scan->has_titles |= worker->has_titles;
    buf_release(&worker->excerpt);
    free(worker);
}

void corpus_scan_run(struct corpus_scan *scan, struct reader *corpus)
{
    const struct report_state *report = scan->report;
    const struct token_rules *rules = corpus_rules(report->job);
    scan->cooc = cooc_new(&report->topics, &scan->windows, report->job->threads);
    scan->locator = word_locator_new(&report->topics.words, report->kinds.items, rules);
    scan->index = scan->indexing == INDEX_NONE ? NULL : bm25_new_with_respellings(&report->topics);
    struct scanning scanning = {.scan = scan, .first_file = reader_name(corpus)};
    scan->documents = corpus_pass_run(&(struct corpus_pass){.rules = rules,
                                                            .as_is = true,
                                                            .context = &scanning,
                                                            .start = start,
                                                            .each_document = scan_document,
                                                            .consume = add_found,
                                                            .finish = finish},
                                      corpus, report->job->threads);
    set_aside_count(&scanning.aside, scan->locator, scan->cooc, report->job->threads);
    cooc_close(scan->cooc);
    if (scan->index)
        bm25_close(scan->index);
    if (!scan->documents)
        fail_at((struct place){reader_name(corpus), 0}, "no document has a token");
}

void corpus_scan_release(struct corpus_scan *scan)
{
    cooc_free(scan->cooc);
    if (scan->index)
        bm25_free(scan->index);
    word_locator_free(scan->locator);
    buf_release(&scan->sample);
}

uint64_t corpus_scan_count(const struct corpus_scan *scan, uint32_t word)
{
    const struct counts *counts = cooc_counts(scan->cooc);
    struct span key = strtab_key(&scan->report->topics.words, word);
    return counts->of_word[strtab_find(&counts->keys->words, key)];
}
