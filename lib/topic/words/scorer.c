#include "topic/words/scorer.h"

#include <math.h>

#include "base/repeated_note.h"
#include "io/output.h"
#include "run/map.h"

#define SHORT_TOPIC \
    "the topic has %zu word%s, not %zu, so its sum is not comparable with a longer one's"

enum {
    BATCH_BYTES = 16 << 10
};

struct stream_scoring {
    const struct scorer *scorer;
    struct score_format format;
    struct repeated_note short_topics;
};

void scored_row_add(struct buf *out, struct span labels, double score, struct span words,
                    struct score_format format)
{
    buf_add(out, labels);
    buf_add_score(out, score, format);
    buf_add_char(out, '\t');
    buf_add_field(out, words, '\n');
}

void scored_header_add(struct buf *out, struct span labels, const char *column, struct span words)
{
    buf_add(out, labels);
    buf_add_field(out, span_of(column), '\t');
    buf_add_field(out, words, '\n');
}

void note_short_topic(struct place at, size_t words, size_t top_words)
{
    if (words < top_words)
        note_at(at, SHORT_TOPIC, words, words == 1 ? "" : "s", top_words);
}

static void *start(void *context)
{
    (void)context;
    return NEW(struct strtab);
}

static void score_topic(void *context, void *scratch, const struct record *topic, struct buf *out)
{
    struct stream_scoring *scoring = context;
    const struct scorer *scorer = scoring->scorer;
    struct strtab *words = scratch;
    topic_words(topic->text, scorer->top_words, words);
    double score = scorer->score(scorer->context, topic, words);
    if (scorer->is_sum && !isnan(score) && words->count < scorer->top_words)
        repeated_note_add(&scoring->short_topics, topic->at, SHORT_TOPIC, (size_t)words->count,
                          words->count == 1 ? "" : "s", scorer->top_words);
    scored_row_add(out, topic->labels, score, topic->text, scoring->format);
}

static void finish(void *context, void *scratch)
{
    (void)context;
    strtab_release(scratch);
    free(scratch);
}

void score_topic_stream(const struct scorer *scorer, struct stream topics,
                        struct score_format format, size_t threads)
{
    struct reader *reader = reader_open(topics);
    const struct record *header = reader_header(reader);
    if (header)
        scored_header_add(output_buf(), header->labels, scorer->column, header->text);
    struct stream_scoring scoring = {scorer, .format = format};
    struct map_job job = {
        .context = &scoring,
        .batch_bytes = scorer->batch_bytes ? scorer->batch_bytes : BATCH_BYTES,
        .start = start,
        .each_record = score_topic,
        .finish = finish,
    };
    map_run(&job, reader, threads);
    repeated_note_tell(&scoring.short_topics);
    reader_close(reader);
}
