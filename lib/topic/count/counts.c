#include "topic/count/counts.h"

size_t count_keys_pair(const struct count_keys *keys, uint32_t a, uint32_t b)
{
    uint32_t early = MIN(a, b), late = MAX(a, b);
    size_t at = keys->first_pair[early], left = keys->first_pair[early + 1] - at;
    for (; left > 1; left -= left / 2)
        at += keys->partner[at + left / 2] <= late ? left / 2 : 0;
    return left && keys->partner[at] == late ? at : PAIR_NONE;
}

uint32_t count_keys_earlier_word(const struct count_keys *keys, size_t pair)
{
    uint32_t word = 0;
    for (uint32_t left = keys->words.count; left > 1; left -= left / 2)
        word += keys->first_pair[word + left / 2] <= pair ? left / 2 : 0;
    return word;
}

void count_keys_release(struct count_keys *keys)
{
    strtab_release(&keys->words);
    free(keys->first_pair);
    free(keys->partner);
}

void counts_release(struct counts *counts)
{
    free(counts->of_word);
    free(counts->of_pair);
}

void check_paired_words(size_t words, struct place topic)
{
    if (words > PAIRED_WORDS_MOST)
        fail_at(topic, "the topic has %zu words, past the limit of %d; give a smaller -n", words,
                PAIRED_WORDS_MOST);
}
