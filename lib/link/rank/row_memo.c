// Each group of words is stored as a mask of those that are not 0, and then those.
#include "link/rank/row_memo.h"

enum {
    BYTES_MOST = 24 << 20,
    WORD = sizeof(uint32_t),
    GROUP_WORDS = 32
};

void row_memo_start(struct row_memo *memo, struct span text)
{
    if (memo->words.len * WORD + memo->texts.bytes.len > BYTES_MOST) {
        strtab_clear(&memo->texts);
        memo->starts.len = memo->words.len = 0;
    }
    strtab_add(&memo->texts, text);
    ARRAY_PUSH(memo->starts, memo->words.len);
}

void row_memo_put(struct row_memo *memo, const void *data, size_t size)
{
    for (size_t first = 0; first < size / WORD; first += GROUP_WORDS) {
        ARRAY_RESERVE(memo->words, memo->words.len + 1 + GROUP_WORDS);
        uint32_t *start = memo->words.items + memo->words.len, *out = start + 1, mask = 0;
        for (size_t i = 0; i < MIN(size / WORD - first, GROUP_WORDS); i++) {
            memcpy(out, (const char *)data + (first + i) * WORD, WORD);
            mask |= (uint32_t)(*out != 0) << i;
            out += *out != 0;
        }
        *start = mask;
        memo->words.len += (size_t)(out - start);
    }
}

const uint32_t *row_memo_find(const struct row_memo *memo, struct span text)
{
    uint32_t number = strtab_find(&memo->texts, text);
    return number == STRTAB_NONE ? NULL : memo->words.items + memo->starts.items[number];
}

void row_memo_get(const uint32_t **record, void *data, size_t size)
{
    const uint32_t *in = *record;
    memset(data, 0, size);
    for (size_t first = 0; first < size / WORD; first += GROUP_WORDS)
        for (uint32_t mask = *in++; mask; mask &= mask - 1)
            memcpy((char *)data + (first + (size_t)__builtin_ctz(mask)) * WORD, in++, WORD);
    *record = in;
}

void row_memo_release(struct row_memo *memo)
{
    strtab_release(&memo->texts);
    free(memo->starts.items);
    free(memo->words.items);
}
