#include "topic/count/segment.h"

#include "base/strtab_sort.h"

enum {
    BYTES_PER_TOKEN = 20,
    BYTES_PER_DOCUMENT = 20,
    BYTES_PER_WORD = 120,
    BYTES_PER_WORD_AND_THREAD = 48
};

void segment_add(struct segment *segment, struct span tokens)
{
    size_t before = segment->tokens.len;
    for (struct span token; span_next_word(&tokens, ' ', &token);)
        ARRAY_PUSH(segment->tokens, strtab_add(&segment->words, token));
    ARRAY_PUSH(segment->lengths, (uint32_t)(segment->tokens.len - before));
}

void segment_join(struct segment *segment, const struct segment *more)
{
    uint32_t *numbers = strtab_add_all(&segment->words, &more->words);
    ARRAY_RESERVE(segment->tokens, segment->tokens.len + more->tokens.len);
    for (size_t i = 0; i < more->tokens.len; i++)
        segment->tokens.items[segment->tokens.len++] = numbers[more->tokens.items[i]];
    for (size_t i = 0; i < more->lengths.len; i++)
        ARRAY_PUSH(segment->lengths, more->lengths.items[i]);
    free(numbers);
}

size_t segment_bytes(const struct segment *segment, size_t threads)
{
    return segment->tokens.len * BYTES_PER_TOKEN + segment->lengths.len * BYTES_PER_DOCUMENT +
           segment->words.count * (BYTES_PER_WORD + threads * BYTES_PER_WORD_AND_THREAD) +
           segment->words.bytes.len * 2;
}

void segment_close(struct segment *segment)
{
    struct strtab sorted = {0};
    uint32_t *rank = strtab_sorted_copy(&segment->words, &sorted);
    for (size_t i = 0; i < segment->tokens.len; i++)
        segment->tokens.items[i] = rank[segment->tokens.items[i]];
    free(rank);
    strtab_release(&segment->words);
    segment->words = sorted;
}

void segment_release(struct segment *segment)
{
    strtab_release(&segment->words);
    free(segment->tokens.items);
    free(segment->lengths.items);
    *segment = (struct segment){0};
}
