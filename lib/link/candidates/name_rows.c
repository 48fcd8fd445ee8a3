#include "link/candidates/name_rows.h"

#include "link/candidates/candidates.h"

enum {
    FETCHED_AT_ONCE = 64
};

// Names lie all over memory, so their cache misses are made to overlap.
static void fetch_names(const struct terminology *terms, const struct hit *hits, size_t count,
                        struct span *names)
{
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch((const uint64_t *)terms->starts.data + 2 * hits[i].id);
    for (size_t i = 0; i < count; i++) {
        names[i] = name_row(terms, (uint32_t)hits[i].id);
        __builtin_prefetch(names[i].data);
        __builtin_prefetch(span_end(names[i]));
    }
}

// Copies in whole blocks, which the slack after both buffers allows.
static inline char *copy_field(char *to, struct span text, char end)
{
    enum {
        BLOCK = 32
    };
    for (size_t at = 0; at < text.len; at += BLOCK)
        memcpy(to + at, text.data + at, BLOCK);
    to[text.len] = end;
    return to + text.len + 1;
}

// Adds 1 to a number in decimal digits.
static void count_up(struct buf *digits)
{
    size_t at = digits->len;
    while (at && digits->data[at - 1] == '9')
        digits->data[--at] = '0';
    if (at) {
        digits->data[at - 1]++;
    } else {
        buf_add_char(digits, '0');
        digits->data[0] = '1';
    }
}

void name_rows_write(struct name_rows *rows, const struct terminology *terms,
                     const struct hit *hits, size_t count, struct span mention,
                     struct score_format format, struct buf *out)
{
    struct span names[FETCHED_AT_ONCE];
    mention.len--;
    rows->rank.len = 0;
    for (size_t i = 0; i < count; i++) {
        if (i % FETCHED_AT_ONCE == 0)
            fetch_names(terms, hits + i, MIN(count - i, FETCHED_AT_ONCE), names);
        if (i == 0 || hits[i].score != hits[i - 1].score) {
            rows->score.len = 0;
            buf_add_score(&rows->score, hits[i].score, format);
        }
        count_up(&rows->rank);
        struct span name = names[i % FETCHED_AT_ONCE];
        char *to = buf_reserve(out, mention.len + rows->rank.len + rows->score.len + name.len +
                                        CANDIDATE_FIELDS);
        to = copy_field(to, mention, '\t');
        to = copy_field(to, buf_span(&rows->rank), '\t');
        to = copy_field(to, buf_span(&rows->score), '\t');
        out->len = (size_t)(copy_field(to, name, '\n') - out->data);
    }
}

void name_rows_release(struct name_rows *rows)
{
    buf_release(&rows->rank);
    buf_release(&rows->score);
}
