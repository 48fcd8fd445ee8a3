#include "topic/search/title_match_stream.h"

#include <math.h>

#include "input/topic_words.h"
#include "io/output.h"
#include "run/map.h"
#include "topic/search/hits.h"
#include "topic/search/title_match.h"
#include "topic/search/titles.h"
#include "topic/words/scorer.h"
#include "topic/words/unscored.h"

// What a worker makes of a run of one topic's hits, followed by the topic's fields. A batch may end
// inside a topic, so runs are added up in order.
struct hit_run {
    struct place at;
    uint64_t first_rank, last_rank;
    size_t matches, words;
    bool has_title; // and not just ids
    size_t labels_len, topic_len;
};

struct title_tally {
    const struct title_match_job *job;
    struct hit_run current; // of the topic being added up
    struct buf topic;
    bool unanswered;
    struct unscored unscored;
};

static void *start(void *context)
{
    const struct title_match_job *job = ((struct title_tally *)context)->job;
    return title_matcher_new(&job->rules, job->top_words, NULL);
}

static void finish(void *context, void *matcher)
{
    (void)context;
    title_matcher_free(matcher);
}

// Hits from elsewhere have the words as they were typed.
static size_t start_topic(struct title_matcher *matcher, struct span typed, struct place at)
{
    struct buf words = {0};
    topic_add_words(&words, typed, false, at);
    size_t count = title_matcher_start(matcher, buf_span(&words));
    buf_release(&words);
    return count;
}

static void match_batch(void *context, void *matcher, struct batch *batch)
{
    const struct title_match_job *job = ((struct title_tally *)context)->job;
    struct hit_run run = {0};
    struct span run_topic = {0};
    size_t run_start = 0;
    for (struct record record; chunk_next(&batch->chunk, &record);) {
        struct hit_row hit = hit_row_parse(&record);
        struct span topic = span_between(hit.labels.data, span_end(hit.words));
        bool goes_on = run.last_rank && hit.rank == run.last_rank + 1;
        if (!goes_on || !span_equal(topic, run_topic)) {
            run = (struct hit_run){.at = record.at,
                                   .first_rank = hit.rank,
                                   .words = start_topic(matcher, hit.words, record.at),
                                   .labels_len = hit.labels.len,
                                   .topic_len = topic.len};
            run_topic = topic;
            batch_answered(batch);
            run_start = batch->out.len;
            buf_add_bytes(&batch->out, &run, sizeof run);
            buf_add(&batch->out, topic);
        }
        run.last_rank = hit.rank;
        if (hit.rank && hit.rank <= job->top_hits) {
            run.matches += title_matcher_count(matcher, hit.title);
            run.has_title = run.has_title || !is_id(hit.title);
        }
        memcpy(batch->out.data + run_start, &run, sizeof run);
    }
}

static void answer(struct title_tally *matching)
{
    const struct hit_run *run = &matching->current;
    if (!matching->unanswered)
        return;
    matching->unanswered = false;
    struct span topic = buf_span(&matching->topic);
    bool has_score = run->matches || run->has_title || !run->last_rank;
    if (has_score)
        note_short_topic(run->at, run->words, matching->job->top_words);
    else
        unscored_add(&matching->unscored, run->at, SPAN(""), NO_TITLES);
    scored_row_add(output_buf(), (struct span){topic.data, run->labels_len},
                   has_score ? (double)run->matches : NAN, span_skip(topic, run->labels_len),
                   matching->job->format);
}

static void add_run(struct title_tally *matching, const struct hit_run *run, struct span topic)
{
    struct hit_run *current = &matching->current;
    if (run->first_rank <= 1) {
        answer(matching);
        *current = *run;
        matching->topic.len = 0;
        buf_add(&matching->topic, topic);
        matching->unanswered = true;
    } else if (run->first_rank != current->last_rank + 1) {
        fail_at(run->at,
                "rank %ju is out of order: a topic's hits stand together, ranked 1, 2, 3 "
                "with no gap",
                (uintmax_t)run->first_rank);
    } else if (!span_equal(topic, buf_span(&matching->topic))) {
        fail_at(run->at, "the rank goes on, but the topic's fields differ from the row before");
    } else {
        current->last_rank = run->last_rank;
        current->matches += run->matches;
        current->has_title |= run->has_title;
    }
    if (!current->last_rank || current->last_rank >= matching->job->top_hits)
        answer(matching);
}

static void add_runs(void *context, struct span runs)
{
    while (runs.len) {
        struct hit_run run;
        memcpy(&run, runs.data, sizeof run);
        add_run(context, &run, (struct span){runs.data + sizeof run, run.topic_len});
        runs = span_skip(runs, sizeof run + run.topic_len);
    }
    output_flush();
}

void title_match_stream(struct title_match_job *job, struct stream hits, size_t threads)
{
    token_rules_load(&job->rules);
    struct reader *reader = reader_open(hits);
    if (reader_header(reader)) {
        struct hit_row header = hit_header_parse(reader_header(reader));
        scored_header_add(output_buf(), header.labels, TITLE_MATCH_COLUMN, header.words);
    }
    struct title_tally matching = {.job = job};
    map_run(&(struct map_job){.context = &matching,
                              .start = start,
                              .each_batch = match_batch,
                              .consume = add_runs,
                              .finish = finish},
            reader, threads);
    answer(&matching);
    unscored_tell(&matching.unscored, "");
    buf_release(&matching.topic);
    reader_close(reader);
    token_rules_release(&job->rules);
}
