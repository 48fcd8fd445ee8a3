#include "topic/align/stability.h"

#include "run/map.h"
#include "topic/align/rbo.h"

struct comparison {
    const struct topic_set *set;
    const struct groups *topics_of_run;
    struct group runs;
    size_t runs_done;
    double *sum_of_topic;
    double sum; // of the mean matched RBO of each pair of runs
};

static struct group run_at(const struct comparison *job, size_t number)
{
    return group_at(job->topics_of_run, job->runs.values[number]);
}

// Aligns one run with each of those after it, and writes each matching: a match for each topic.
static void align_with_later(void *context, size_t number, size_t thread, struct buf *out)
{
    (void)thread;
    const struct comparison *job = context;
    struct rbo_index *index = rbo_index_new(job->set, run_at(job, number));
    for (size_t later = number + 1; later < job->runs.len; later++) {
        struct group run = run_at(job, later);
        struct topic_match *matches = NEW_ARRAY(struct topic_match, run.len);
        rbo_align(index, run, matches);
        buf_add_bytes(out, matches, run.len * sizeof *matches);
        free(matches);
    }
    rbo_index_free(index);
}

// Takes all that one task wrote. Tasks come in order, so the sums don't depend on the threads.
static void add_matchings(void *context, struct span matches)
{
    struct comparison *job = context;
    size_t indexed = run_at(job, job->runs_done++).len;
    for (size_t later = job->runs_done; later < job->runs.len; later++) {
        struct group run = run_at(job, later);
        double total = 0;
        for (size_t i = 0; i < run.len; i++) {
            struct topic_match match;
            memcpy(&match, matches.data, sizeof match);
            matches = span_skip(matches, sizeof match);
            if (match.partner == UNMATCHED)
                continue;
            job->sum_of_topic[run.values[i]] += match.rbo;
            job->sum_of_topic[match.partner] += match.rbo;
            total += match.rbo;
        }
        job->sum += total / (double)MIN(run.len, indexed);
    }
}

double stability_of(const struct topic_set *set, const struct groups *topics_of_run,
                    struct group runs, size_t threads, double *of_topic)
{
    struct comparison job = {set, topics_of_run, runs, .sum_of_topic = of_topic};
    map_numbered(&(struct numbered_job){.context = &job,
                                        .count = runs.len - 1,
                                        .task = align_with_later,
                                        .consume = add_matchings},
                 threads);
    double others = (double)runs.len - 1;
    for (size_t number = 0; number < runs.len; number++) {
        struct group run = run_at(&job, number);
        for (size_t i = 0; i < run.len; i++)
            of_topic[run.values[i]] /= others;
    }
    return job.sum / ((double)runs.len * others / 2);
}
