#include "topic/doc_search.h"

#include "io/output.h"
#include "run/map.h"
#include "topic/bm25.h"
#include "topic/hits.h"
#include "topic/raw_corpus.h"
#include "topic/word_hint.h"

struct searching {
    const struct doc_search_job *job;
    struct score_format format;
    struct topic_set topics;
    struct bm25 *index;
    size_t title_field;
};

struct worker {
    struct bm25_scanner *scanner;
    struct raw_corpus_check check;
    struct buf line_number;
};

size_t title_field_of(const struct reader *documents, const char *chosen)
{
    if (chosen)
        return reader_field(documents, "--title", chosen);
    const struct record *header = reader_header(documents);
    size_t labels = reader_first(documents)->fields - 1, field = 0;
    for (struct span rest = header ? header->labels : SPAN(""), name;
         span_split(&rest, '\t', &name); field++)
        if (span_equal_nocase(span_trim(name), SPAN("title")))
            return field;
    return labels ? labels - 1 : TITLE_NONE;
}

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
                          struct buf *found)
{
    const struct searching *searching = context;
    struct worker *worker = scratch;
    if (!searching->job->as_is)
        refuse_raw_corpus(&worker->check, document, bm25_tokens(searching->index));
    bm25_scan(worker->scanner, title_of(searching, worker, document), document->text, found);
}

static void add_found(void *context, struct span found)
{
    bm25_add(((struct searching *)context)->index, found);
}

static void finish(void *context, void *scratch)
{
    struct worker *worker = scratch;
    bm25_merge(((struct searching *)context)->index, worker->scanner);
    raw_corpus_check_release(&worker->check);
    buf_release(&worker->line_number);
    free(worker);
}

static void read_corpus(struct searching *searching, const struct cli *cli)
{
    struct reader *reader = reader_open(cli_stream(cli, STREAM_DOCUMENTS, NULL));
    if (reader_first(reader))
        searching->title_field = title_field_of(reader, searching->job->title_field);
    if (searching->title_field == TITLE_NONE)
        note_at((struct place){reader_name(reader), 0},
                "the documents have no title, so their line numbers stand in");
    map_run(&(struct map_job){.context = searching,
                              .start = start,
                              .each_record = scan_document,
                              .consume = add_found,
                              .finish = finish},
            reader, cli->threads);
    if (!bm25_documents(searching->index))
        fail_at((struct place){reader_name(reader), 0}, "there are no documents");
    reader_close(reader);
}

static void write_hits(void *context, const struct topic_entry *topic, const struct hit *hits,
                       size_t count)
{
    const struct searching *searching = context;
    const uint32_t *words = topic_word_ids(&searching->topics, topic);
    for (size_t i = 0; i < topic->word_count; i++) {
        struct span word = strtab_key(&searching->topics.words, words[i]);
        if (!bm25_documents_with(searching->index, words[i]))
            note_at(topic->at, "%s is not in the corpus%s", quoted(word).text, tokenize_hint(word));
    }
    struct span line = topic_line(&searching->topics, topic);
    if (!count)
        hit_row_add_none(output_buf(), line);
    for (size_t i = 0; i < count; i++) {
        hit_row_add(output_buf(), line, i + 1, hits[i].score, bm25_title(searching->index, hits[i]),
                    searching->format);
        output_rows_done();
    }
}

void doc_search(const struct doc_search_job *job, const struct cli *cli)
{
    struct searching searching = {.job = job, .format = cli->format};
    topic_set_read(&searching.topics, cli_stream(cli, STREAM_TOPICS, job->topics_path),
                   job->top_words);
    searching.index = bm25_new(&searching.topics);
    read_corpus(&searching, cli);
    if (searching.topics.header.len)
        hit_header_add(output_buf(), buf_span(&searching.topics.header));
    bm25_search(searching.index, job->top_hits, cli->threads, write_hits, &searching);
    bm25_free(searching.index);
    topic_set_release(&searching.topics);
}
