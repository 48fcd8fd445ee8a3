#include "topic/coherence/pair_listing.h"

#include "io/output.h"
#include "run/map.h"
#include "topic/words/scorer.h"

enum {
    TOPIC_BATCH_BYTES = 4 << 10,
    PAIRS_PER_TASK = 8 << 10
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
    const struct pair_listing *listing = context;
    struct strtab words = {0};
    topic_words(topic->text, listing->top_words, &words);
    coherence_each_pair(listing->coherence, &words, topic->at, add_pair_row,
                        &(struct pair_sink){out, topic->labels, listing->format});
    strtab_release(&words);
}

void list_topic_pairs(const struct pair_listing *listing, struct stream topics, size_t threads)
{
    struct reader *reader = reader_open(topics);
    if (reader_header(reader))
        add_pair_header(reader_header(reader)->labels, listing->coherence->measure);
    map_run(&(struct map_job){.context = (void *)listing,
                              .batch_bytes = TOPIC_BATCH_BYTES,
                              .each_record = list_topic},
            reader, threads);
    reader_close(reader);
}

static void list_some_pairs(void *context, size_t number, size_t thread, struct buf *out)
{
    (void)thread;
    const struct pair_listing *listing = context;
    const struct coherence *coherence = listing->coherence;
    const struct counts *counts = coherence->counts;
    const struct count_keys *keys = counts->keys;
    struct pair_sink sink = {out, SPAN(""), listing->format};
    size_t pair = number * PAIRS_PER_TASK, end = MIN(pair + PAIRS_PER_TASK, count_keys_pairs(keys));
    for (uint32_t a = count_keys_earlier_word(keys, pair); pair < end; pair++) {
        while (keys->first_pair[a + 1] <= pair)
            a++;
        uint32_t b = keys->partner[pair];
        uint64_t both = counts->of_pair[pair];
        if (both < listing->min_count)
            continue;
        double score = coherence_of_pair(coherence, counts->of_word[a], counts->of_word[b], both);
        add_pair_row(&sink, &(struct scored_pair){strtab_key(&keys->words, a),
                                                  strtab_key(&keys->words, b), both, score});
    }
}

void list_all_pairs(const struct pair_listing *listing, bool header, size_t threads)
{
    size_t pairs = count_keys_pairs(listing->coherence->counts->keys);
    if (header)
        add_pair_header(SPAN(""), listing->coherence->measure);
    map_numbered(&(struct numbered_job){(void *)listing,
                                        (pairs + PAIRS_PER_TASK - 1) / PAIRS_PER_TASK,
                                        .task = list_some_pairs},
                 threads);
}
