#include "topic/count/all_pairs.h"

#include "base/number.h"
#include "topic/count/spill.h"
#include "topic/words/corpus_pass.h"

#define MEMORY_LEAST 0x1p16
#define MEMORY_MOST 0x1p50
// Keeps a segment's tokens and windows, with one more line's, within 32 bits.
#define SEGMENT_BYTES_MOST ((size_t)32 << 30)

enum {
    // The work for each token grows with the window.
    ALL_PAIRS_WINDOW_MOST = 1000,
    BATCH_BYTES_MOST = 256 << 10,
    MEMORY_PER_BATCH_BYTE = 256,
    BUFFER_BYTES_PER_THREAD = 4 << 20
};

struct corpus_count {
    const struct cooc_job *job;
    size_t memory;
    struct segment segment;
    struct spill *spill; // NULL while the corpus fits
};

// For a segment that is the whole corpus.
struct writing {
    const struct strtab *words;
    struct window window;
    struct window_name name;
    uint64_t windows;
};

size_t memory_from_option(const char *size)
{
    struct span text = span_trim(span_of(size)), number = {text.data, 0};
    while (number.len < text.len && strchr("0123456789.", text.data[number.len]))
        number.len++;
    int unit = span_choice(span_trim(span_skip(text, number.len)),
                           "|b|byte|k|kb|kib|m|mb|mib|g|gb|gib|t|tb|tib");
    double bytes = 0;
    if (unit >= 0 && parse_real(number, &bytes))
        bytes *= (double)((uint64_t)1 << unit / 3 * 10);
    if (bytes < MEMORY_LEAST || bytes > MEMORY_MOST)
        fail_usage("--memory takes a size of at least 64K, such as 500M or 2G, not %s",
                   quoted(text).text);
    return (size_t)bytes;
}

// What is left for a segment. It keeps a share even when the vocabulary takes all.
static size_t room(const struct corpus_count *counting)
{
    size_t taken = counting->job->threads * BUFFER_BYTES_PER_THREAD +
                   (counting->spill ? spill_bytes(counting->spill) : 0);
    size_t left = counting->memory - MIN(taken, counting->memory - counting->memory / 4);
    return MIN(left, SEGMENT_BYTES_MOST);
}

static void spill_segment(struct corpus_count *counting)
{
    if (!counting->spill)
        counting->spill = spill_new(&counting->job->windows);
    segment_close(&counting->segment);
    spill_add(counting->spill, &counting->segment, counting->job->threads);
    segment_release(&counting->segment);
}

// A batch becomes a small segment of its own, its part, which is all that it writes.
static void *start(void *context)
{
    (void)context;
    return NEW(struct segment);
}

static void add_document(void *context, void *part, const struct record *document,
                         struct span tokens, struct buf *out)
{
    (void)context, (void)document, (void)out;
    segment_add(part, tokens);
}

static void hand_over(void *context, void *part, struct buf *out)
{
    (void)context;
    buf_add_bytes(out, part, sizeof(struct segment));
    *(struct segment *)part = (struct segment){0};
}

static void finish(void *context, void *part)
{
    (void)context;
    free(part);
}

static void join_batch(void *context, struct span out)
{
    struct corpus_count *counting = context;
    struct segment part = {0};
    memcpy(&part, out.data, out.len); // a batch that failed has written nothing
    if (segment_bytes(&counting->segment, counting->job->threads) > room(counting))
        spill_segment(counting);
    segment_join(&counting->segment, &part);
    segment_release(&part);
}

static void read_corpus(struct corpus_count *counting)
{
    struct reader *reader = reader_open(counting->job->corpus);
    struct corpus_pass pass = {
        .as_is = counting->job->as_is,
        .context = counting,
        .batch_bytes = MIN(counting->memory / MEMORY_PER_BATCH_BYTE, BATCH_BYTES_MOST),
        .start = start,
        .each_document = add_document,
        .end_batch = hand_over,
        .consume = join_batch,
        .finish = finish,
    };
    corpus_pass_run(&pass, reader, counting->job->threads);
    reader_close(reader);
}

static void write_words(void *context, const uint64_t *counts, uint64_t windows)
{
    struct writing *writing = context;
    writing->windows = windows;
    word_rows_write(writing->window, writing->words, counts);
}

static void add_pairs(void *context, struct pair_rows rows, struct buf *out)
{
    const struct writing *writing = context;
    pair_rows_add(out, &writing->name, writing->words, rows);
}

static void write_segment(const struct cooc_job *job, const struct segment *segment)
{
    struct writing writings[WINDOWS_MOST];
    for (size_t i = 0; i < job->windows.len; i++) {
        struct window window = job->windows.items[i];
        writings[i] = (struct writing){&segment->words, window, window_name(window), 0};
        segment_count(segment, window,
                      &(struct segment_sink){&writings[i], write_words, add_pairs, NULL},
                      job->threads);
    }
    for (size_t i = 0; i < job->windows.len; i++)
        total_row_write(writings[i].window, writings[i].windows, true);
}

void count_all_pairs(const struct cooc_job *job, size_t memory)
{
    for (size_t i = 0; i < job->windows.len; i++)
        if (job->windows.items[i].tokens > ALL_PAIRS_WINDOW_MOST)
            fail_usage("without -t, a sliding window has at most %d tokens", ALL_PAIRS_WINDOW_MOST);
    struct corpus_count counting = {.job = job, .memory = memory};
    read_corpus(&counting);
    if (!counting.spill) {
        segment_close(&counting.segment);
        write_segment(job, &counting.segment);
        segment_release(&counting.segment);
        return;
    }
    spill_segment(&counting);
    if (spill_bytes(counting.spill) > memory)
        note("the vocabulary alone takes about %zuM, which is more than --memory",
             (spill_bytes(counting.spill) >> 20) + 1);
    spill_write(counting.spill, room(&counting));
    spill_free(counting.spill);
}
