#include "topic/coherence/coherence_stream.h"

#include "io/output.h"
#include "run/map.h"
#include "topic/count/counts_read.h"
#include "topic/words/scorer.h"

enum {
    TOPIC_BATCH_BYTES = 4 << 10,
    PAIRS_PER_TASK = 8 << 10
};

struct listing {
    const struct coherence_job *job;
    struct score_format format;
};

// Where the rows of pairs go, and what they start with.
struct pair_sink {
    struct buf *out;
    struct span labels;
    struct score_format format;
};

static void add_pair_row(void *context, const struct scored_pair *pair)
{
    const struct pair_sink *sink = context;
    struct buf *out = sink->out;
    buf_add(out, sink->labels);
    buf_add_count(out, pair->count);
    buf_add_char(out, '\t');
    buf_add_score(out, pair->score, sink->format);
    buf_add_char(out, '\t');
    buf_add_field(out, pair->first, ' ');
    buf_add_field(out, pair->second, '\n');
}

static void add_pair_header(struct span labels, enum coherence_measure measure)
{
    buf_add(output_buf(), labels);
    scored_header_add(output_buf(), SPAN("count\t"), coherence_name(measure), SPAN("words"));
}

static void list_topic(void *context, void *scratch, const struct record *topic, struct buf *out)
{
    (void)scratch;
    const struct listing *listing = context;
    struct strtab words = {0};
    topic_words(topic->text, listing->job->top_words, &words);
    coherence_each_pair(&listing->job->coherence, &words, topic->at, add_pair_row,
                        &(struct pair_sink){out, topic->labels, listing->format});
    strtab_release(&words);
}

static void list_topic_pairs(const struct coherence_job *job, const struct cli *cli)
{
    struct stream topics = cli_stream(cli, STREAM_TOPICS, job->topics);
    topics.text_field = cli->text_field;
    struct reader *reader = reader_open(topics);
    if (reader_header(reader))
        add_pair_header(reader_header(reader)->labels, job->coherence.measure);
    map_run(&(struct map_job){.context = &(struct listing){job, cli->format},
                              .batch_bytes = TOPIC_BATCH_BYTES,
                              .each_record = list_topic},
            reader, cli->threads);
    reader_close(reader);
}

static void list_some_pairs(void *context, size_t number, size_t thread, struct buf *out)
{
    (void)thread;
    const struct listing *listing = context;
    const struct coherence *coherence = &listing->job->coherence;
    const struct counts *counts = coherence->counts;
    const struct count_keys *keys = counts->keys;
    struct pair_sink sink = {out, SPAN(""), listing->format};
    size_t pair = number * PAIRS_PER_TASK, end = MIN(pair + PAIRS_PER_TASK, count_keys_pairs(keys));
    for (uint32_t a = count_keys_earlier_word(keys, pair); pair < end; pair++) {
        while (keys->first_pair[a + 1] <= pair)
            a++;
        uint32_t b = keys->partner[pair];
        uint64_t both = counts->of_pair[pair];
        if (both < listing->job->min_count)
            continue;
        double score = coherence_of_pair(coherence, counts->of_word[a], counts->of_word[b], both);
        add_pair_row(&sink, &(struct scored_pair){strtab_key(&keys->words, a),
                                                  strtab_key(&keys->words, b), both, score});
    }
}

static void list_all_pairs(const struct coherence_job *job, const struct cli *cli)
{
    size_t pairs = count_keys_pairs(job->coherence.counts->keys);
    if (cli->header)
        add_pair_header(SPAN(""), job->coherence.measure);
    map_numbered(&(struct numbered_job){&(struct listing){job, cli->format},
                                        (pairs + PAIRS_PER_TASK - 1) / PAIRS_PER_TASK,
                                        .task = list_some_pairs},
                 cli->threads);
}

static double score(void *coherence, const struct record *topic, const struct strtab *words)
{
    return coherence_score(coherence, words, topic->at);
}

static void check_usage(const struct coherence_job *job, const struct cli *cli)
{
    if ((job->pairs || job->all_pairs) && job->coherence.measure == MEASURE_C_V)
        fail_usage("c_v scores only whole topics; for its pairs give --measure c_npmi -w 110");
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
    counts_read(cli_stream(cli, STREAM_TABLE, job.counts), chosen_window(&job), &counts, &keys);
    job.coherence.counts = &counts;
    struct scorer scorer = {
        .column = coherence_name(job.coherence.measure),
        .top_words = job.top_words,
        .is_sum = job.coherence.measure == MEASURE_UMASS,
        .context = &job.coherence,
        .score = score,
    };
    if (job.all_pairs)
        list_all_pairs(&job, cli);
    else if (job.pairs)
        list_topic_pairs(&job, cli);
    else
        scorer_run(&scorer, cli, job.topics);
    counts_release(&counts);
    count_keys_release(&keys);
}
