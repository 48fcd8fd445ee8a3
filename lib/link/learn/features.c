#include "link/learn/features.h"

#include "base/hash.h"
#include "base/portable_math.h"
#include "base/unicode.h"
#include "text/stem.h"

enum {
    GRAM_LEAST = 3,
    GRAM_MOST = 4
};

void feature_cutter_start(struct feature_cutter *cutter, const char *language)
{
    *cutter = (struct feature_cutter){.stemmer = language ? stemmer_new(language) : NULL};
}

void feature_cutter_release(struct feature_cutter *cutter)
{
    splitter_release(&cutter->splitter);
    buf_release(&cutter->tokens);
    if (cutter->stemmer)
        stemmer_free(cutter->stemmer);
}

size_t cut_words(struct feature_cutter *cutter, struct span text,
                 struct span words[TEXT_WORDS_MOST])
{
    struct buf *tokens = &cutter->tokens;
    tokens->len = 0;
    split_tokens(&cutter->splitter, text, tokens);
    // Such a name as "+" must have a vector too.
    if (!tokens->len)
        fold_name(&cutter->splitter.folder, text, tokens);
    size_t count = 0;
    for (struct span rest = buf_span(tokens), token; span_next_word(&rest, ' ', &token);)
        while (count < TEXT_WORDS_MOST && span_next_word(&token, '_', &words[count]))
            count++;
    return count;
}

size_t cut_features(struct feature_cutter *cutter, struct span word,
                    uint64_t keys[WORD_FEATURES_MOST])
{
    struct span stem = cutter->stemmer ? stemmer_stem(cutter->stemmer, word) : word;
    size_t count = 0;
    keys[count++] = hash_bytes(stem.data, stem.len, 0) | 1;
    // A zero stands before and after the letters, so that grams see the word's ends.
    uint32_t letters[WORD_LETTERS_MOST] = {0};
    size_t length = 1;
    for (const char *at = word.data; at < span_end(word) && length + 1 < WORD_LETTERS_MOST;)
        letters[length++] = utf8_next(&at);
    length++;
    for (size_t size = GRAM_LEAST; size <= GRAM_MOST; size++)
        for (size_t at = 0; at + size <= length; at++)
            keys[count++] = hash_bytes(letters + at, size * sizeof *letters, 1) | 1;
    return count;
}

float feature_length(size_t with, size_t names)
{
    double most = portable_log((double)names + 1) + 1;
    return (float)(1 - portable_log((double)MIN(with, names) + 1) / most);
}
