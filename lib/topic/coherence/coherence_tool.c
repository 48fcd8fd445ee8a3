#include "topic/coherence/coherence_tool.h"

#include "topic/coherence/pair_listing.h"
#include "topic/count/counts_read.h"
#include "topic/words/scorer_tool.h"

static double score(void *coherence, const struct record *topic, const struct strtab *words)
{
    return coherence_score(coherence, words, topic->at);
}

static void check_usage(const struct coherence_job *job, const struct cli *cli)
{
    if ((job->pairs || job->all_pairs) && job->coherence.measure == MEASURE_C_V)
        fail_usage("c_v scores only whole topics; for its pairs give --measure c_npmi -w 110");
    if (job->coherence.smooth > 0 && job->coherence.measure >= MEASURE_C_P)
        fail_usage("%s is not defined with --smooth", coherence_name(job->coherence.measure));
    if (!job->all_pairs && cli_given(cli, "min-count"))
        fail_usage("--min-count needs --all-pairs");
    if (!job->all_pairs)
        cli_check_inputs(cli, "-t", job->topics, "-c", job->counts);
    else if (job->topics || job->pairs)
        fail_usage("--all-pairs takes counts alone; --pairs lists the pairs of topics");
    else if (job->counts && cli->operand_count)
        fail_usage("-c names the counts, so %s would not be read",
                   quoted(span_of(cli->operands[0])).text);
}

static struct window chosen_window(const struct coherence_job *job)
{
    if (!job->window)
        return coherence_window(job->coherence.measure);
    struct window_list windows = windows_from_option(job->window);
    if (windows.len > 1)
        fail_usage("a score has one window; run %s once for each", diag_tool());
    return windows.items[0];
}

void coherence_run(struct coherence_job job, const struct cli *cli)
{
    check_usage(&job, cli);
    struct count_keys keys;
    struct counts counts;
    if (!job.all_pairs)
        scorer_expect_topics(cli, job.topics);
    counts_read(cli_stream(cli, STREAM_TABLE, job.counts), chosen_window(&job), &counts, &keys,
                cli->threads);
    struct unscored unscored = UNSCORED_INIT;
    job.coherence.counts = &counts;
    job.coherence.unscored = &unscored;
    struct scorer scorer = {
        .column = coherence_name(job.coherence.measure),
        .top_words = job.top_words,
        .is_sum = job.coherence.measure == MEASURE_UMASS,
        .context = &job.coherence,
        .score = score,
    };
    struct pair_listing listing = {&job.coherence, cli->format, job.top_words, job.min_count};
    if (job.all_pairs)
        list_all_pairs(&listing, cli->header, cli->threads);
    else if (job.pairs)
        list_topic_pairs(&listing, cli_topics(cli, job.topics), cli->threads);
    else
        scorer_run(&scorer, cli, job.topics);
    bool skipping = job.coherence.missing == MISSING_SKIP;
    if (skipping && scorer.is_sum && !job.pairs)
        unscored_tell(&unscored,
                      "it is left out, so the sum is not comparable with a longer one's");
    unscored_explain(&unscored, skipping);
    counts_release(&counts);
    count_keys_release(&keys);
}
