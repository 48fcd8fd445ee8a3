#include "topic/count/counts_write.h"

#include "base/number.h"
#include "io/output.h"
#include "run/map.h"

enum {
    SHORT_COPY = 32,
    BLOCK_ROWS = 64,
    COUNT_FIELD_BYTES = 22, // with its tab and newline
    PAIRS_PER_TASK = 8 << 10
};

void word_rows_write(struct window window, const struct strtab *words, const uint64_t *counts)
{
    struct window_name name = window_name(window);
    struct buf *out = output_buf();
    for (uint32_t word = 0; word < words->count; word++) {
        buf_add_field(out, span_of(name.text), '\t');
        buf_add_field(out, strtab_key(words, word), '\t');
        buf_add_char(out, '\t');
        buf_add_count(out, counts[word]);
        buf_add_char(out, '\n');
        output_rows_done();
    }
}

void total_row_write(struct window window, uint64_t windows, bool all_pairs)
{
    buf_printf(output_buf(), "%s\t\t%s\t", window_name(window).text, all_pairs ? "all" : "");
    buf_add_count(output_buf(), windows);
    buf_add_char(output_buf(), '\n');
}

// Both sides have slack, and a copy of fixed size needs no call.
static inline char *copy(char *to, struct span text)
{
    if (text.len <= SHORT_COPY)
        memcpy(to, text.data, SHORT_COPY);
    else
        memcpy(to, text.data, text.len);
    return to + text.len;
}

// Looks all the partners up before it writes a row, so that the cache misses overlap.
static void add_block(struct buf *out, struct span lead, const struct strtab *words,
                      struct pair_rows rows)
{
    struct span partners[BLOCK_ROWS];
    size_t most = rows.len * (lead.len + COUNT_FIELD_BYTES);
    for (size_t i = 0; i < rows.len; i++) {
        partners[i] = strtab_key(words, rows.partners[i]);
        __builtin_prefetch(partners[i].data);
        most += partners[i].len;
    }
    char *end = buf_reserve(out, most);
    for (size_t i = 0; i < rows.len; i++) {
        end = copy(copy(end, lead), partners[i]);
        *end++ = '\t';
        if (rows.counts[i] <= 9) { // as most are
            *end++ = (char)('0' + rows.counts[i]);
        } else {
            out->len = (size_t)(end - out->data);
            buf_add_count(out, rows.counts[i]);
            end = out->data + out->len;
        }
        *end++ = '\n';
    }
    out->len = (size_t)(end - out->data);
}

void pair_rows_add(struct buf *out, const struct window_name *window, const struct strtab *words,
                   struct pair_rows rows)
{
    struct buf lead = {0};
    buf_add_field(&lead, span_of(window->text), '\t');
    buf_add_field(&lead, strtab_key(words, rows.word), '\t');
    for (size_t at = 0; at < rows.len; at += BLOCK_ROWS)
        add_block(out, buf_span(&lead), words,
                  (struct pair_rows){rows.word, rows.partners + at, rows.counts + at,
                                     MIN(rows.len - at, BLOCK_ROWS)});
    buf_release(&lead);
}

static void add_pairs(void *context, size_t number, size_t thread, struct buf *out)
{
    (void)thread;
    const struct counts *counts = context;
    const struct count_keys *keys = counts->keys;
    struct window_name name = window_name(counts->window);
    size_t pair = number * PAIRS_PER_TASK, end = MIN(pair + PAIRS_PER_TASK, count_keys_pairs(keys));
    for (uint32_t word = count_keys_earlier_word(keys, pair); pair < end; word++) {
        size_t len = MIN(keys->first_pair[word + 1], end) - pair;
        pair_rows_add(out, &name, &keys->words,
                      (struct pair_rows){word, keys->partner + pair, counts->of_pair + pair, len});
        pair += len;
    }
}

void counts_write(const struct counts *counts, size_t window_count, size_t threads)
{
    size_t tasks = (count_keys_pairs(counts->keys) + PAIRS_PER_TASK - 1) / PAIRS_PER_TASK;
    for (size_t i = 0; i < window_count; i++) {
        struct counts window = counts[i];
        word_rows_write(window.window, &window.keys->words, window.of_word);
        map_numbered(&(struct numbered_job){&window, tasks, .task = add_pairs}, threads);
    }
    for (size_t i = 0; i < window_count; i++)
        total_row_write(counts[i].window, counts[i].windows, counts[i].all_pairs);
}
