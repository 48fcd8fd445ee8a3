#include "topic/count/segment_count.h"

#include "run/map.h"
#include "topic/count/occurrences.h"

enum {
    WORK_PER_TASK = 24 << 10
};

struct segment_count {
    const struct segment_sink *sink;
    struct occurrences occurrences;
    size_t word_count;
    ARRAY(uint32_t) task_starts; // words, and one more
    struct row_sum **rows;       // by thread
};

static void count_words(void *context, size_t number, size_t thread, struct buf *out)
{
    const struct segment_count *counting = context;
    struct row_sum *row = counting->rows[thread];
    if (!row)
        row = counting->rows[thread] = row_sum_new(counting->word_count);
    const uint32_t *starts = counting->task_starts.items;
    for (uint32_t word = starts[number]; word < starts[number + 1]; word++) {
        occurrences_pair(&counting->occurrences, word, row);
        struct pair_rows rows = row_sum_take(row, word);
        if (rows.len)
            counting->sink->pairs(counting->sink->context, rows, out);
    }
}

static void consume(void *context, struct span out)
{
    const struct segment_sink *sink = ((struct segment_count *)context)->sink;
    sink->consume(sink->context, out);
}

void segment_count(const struct segment *segment, struct window window,
                   const struct segment_sink *sink, size_t threads)
{
    struct segment_count counting = {sink, .word_count = segment->words.count,
                                     .rows = NEW_ARRAY(struct row_sum *, threads)};
    struct occurrences *occurrences = &counting.occurrences;
    occurrences_find(occurrences, segment, window);
    sink->words(sink->context, occurrences->of_word, occurrences->windows);
    uint64_t work = WORK_PER_TASK;
    for (uint32_t word = 0; word < counting.word_count; work += occurrences->work[word++])
        if (work >= WORK_PER_TASK) {
            ARRAY_PUSH(counting.task_starts, word);
            work = 0;
        }
    ARRAY_PUSH(counting.task_starts, segment->words.count);
    map_numbered(&(struct numbered_job){&counting, counting.task_starts.len - 1, count_words,
                                        sink->consume ? consume : NULL},
                 threads);
    for (size_t thread = 0; thread < threads; thread++)
        row_sum_free(counting.rows[thread]);
    free(counting.rows);
    free(counting.task_starts.items);
    occurrences_release(occurrences);
}
