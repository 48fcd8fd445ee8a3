#include "topic/search/doc_search.h"

#include "input/ranked.h"
#include "io/output.h"
#include "run/map.h"
#include "topic/search/bm25.h"
#include "topic/search/hits.h"
#include "topic/search/titles.h"
#include "topic/words/corpus_pass.h"
#include "topic/words/unscored.h"
#include "topic/words/word_hint.h"

enum {
    TASK_TOPICS = 8
};

struct searching {
    const struct doc_search_job *job;
    struct topic_set topics;
    struct bm25 *index;
    size_t title_field;
    size_t first_topic, end_topic; // of those being written
};

struct worker {
    struct bm25_scanner *scanner;
    struct buf line_number;
};

static void *start(void *context)
{
    struct worker *worker = NEW(struct worker);
    worker->scanner = bm25_scanner_new(((struct searching *)context)->index);
    return worker;
}

static struct span title_of(const struct searching *searching, struct worker *worker,
                            const struct record *document)
{
    if (searching->title_field != TITLE_NONE)
        return record_field(document, searching->title_field);
    worker->line_number.len = 0;
    buf_add_count(&worker->line_number, document->at.line);
    return buf_span(&worker->line_number);
}

static void scan_document(void *context, void *scratch, const struct record *document,
                          struct span tokens, struct buf *found)
{
    const struct searching *searching = context;
    struct worker *worker = scratch;
    bm25_scan(worker->scanner, title_of(searching, worker, document), tokens, found);
}

static void add_found(void *context, struct span found)
{
    bm25_add(((struct searching *)context)->index, found);
}

static void finish(void *context, void *scratch)
{
    struct worker *worker = scratch;
    bm25_merge(((struct searching *)context)->index, worker->scanner);
    buf_release(&worker->line_number);
    free(worker);
}

static void read_corpus(struct searching *searching)
{
    struct reader *reader = reader_open(searching->job->corpus);
    if (reader_first(reader))
        searching->title_field = title_field_of(reader, searching->job->title_field);
    if (searching->title_field == TITLE_NONE)
        note_at((struct place){reader_name(reader), 0},
                "the documents have no title, so their line numbers stand in");
    corpus_pass_run(&(struct corpus_pass){.as_is = searching->job->as_is,
                                          .wanted = bm25_tokens(searching->index),
                                          .context = searching,
                                          .start = start,
                                          .each_document = scan_document,
                                          .consume = add_found,
                                          .finish = finish},
                    reader, searching->job->threads);
    bm25_close(searching->index);
    if (!bm25_documents(searching->index))
        fail_at((struct place){reader_name(reader), 0}, "there are no documents");
    reader_close(reader);
}

static void note_missing_words(const struct topic_set *set, const struct bm25 *index)
{
    struct unscored unscored = UNSCORED_INIT;
    for (size_t number = 0; number < set->topics.len; number++) {
        const struct topic_entry *topic = &set->topics.items[number];
        for (size_t i = 0; i < topic->word_count; i++) {
            uint32_t id = topic_word_ids(set, topic)[i];
            struct span word = strtab_key(&set->words, id);
            if (!bm25_documents_with(index, id))
                unscored_add(&unscored, topic->at, word, missing_cause(word));
        }
    }
    unscored_tell(&unscored, "it adds nothing to the search");
}

static void answer_topics(void *context, size_t task, size_t thread, struct buf *out)
{
    (void)thread;
    const struct searching *searching = context;
    const struct topic_set *set = &searching->topics;
    size_t first = searching->first_topic + task * TASK_TOPICS;
    struct buf title = {0}, topic = {0};
    for (size_t number = first; number < MIN(first + TASK_TOPICS, searching->end_topic); number++) {
        topic.len = 0;
        buf_add_field(&topic, topic_line(set, &set->topics.items[number]), '\t');
        const struct topk *best = bm25_hits(searching->index, number);
        if (!best->hits.len)
            ranked_add_none(out, buf_span(&topic), HIT_COLUMNS);
        for (size_t i = 0; i < best->hits.len; i++)
            ranked_add_row(out, buf_span(&topic), i + 1, best->hits.items[i].score,
                           bm25_title(searching->index, best->hits.items[i], &title),
                           searching->job->format);
    }
    buf_release(&title);
    buf_release(&topic);
}

static void write_hits(struct searching *searching, size_t threads)
{
    if (searching->topics.header.len) {
        buf_add_char(&searching->topics.header, '\t');
        ranked_add_header(output_buf(), buf_span(&searching->topics.header), HIT_COLUMNS);
    }
    while (searching->end_topic < searching->topics.topics.len) {
        size_t first = searching->first_topic = searching->end_topic;
        searching->end_topic =
            bm25_search(searching->index, first, searching->job->top_hits, threads);
        size_t tasks = (searching->end_topic - first + TASK_TOPICS - 1) / TASK_TOPICS;
        map_numbered(
            &(struct numbered_job){.context = searching, .count = tasks, .task = answer_topics},
            threads);
    }
}

void doc_search(const struct doc_search_job *job)
{
    struct searching searching = {.job = job};
    topic_set_read(&searching.topics, job->topics, job->top_words);
    searching.index = bm25_new(&searching.topics);
    read_corpus(&searching);
    note_missing_words(&searching.topics, searching.index);
    write_hits(&searching, job->threads);
    bm25_free(searching.index);
    topic_set_release(&searching.topics);
}
