#include "topic/words/raw_corpus.h"

#include <ctype.h>

static struct span tokens_of(struct raw_corpus_check *check, struct span text)
{
    // Words that the user's own segmenter found are not a sign of anything.
    check->splitter.segmented = true;
    check->tokens.len = 0;
    split_tokens(&check->splitter, text, &check->tokens);
    return buf_span(&check->tokens);
}

static struct span without_punctuation(struct span token)
{
    while (token.len && ispunct((uint8_t)token.data[0]))
        token = span_skip(token, 1);
    while (token.len && ispunct((uint8_t)token.data[token.len - 1]))
        token.len--;
    return token;
}

// The wanted word that the token holds but does not count as; empty if there is none.
static struct span hidden_word(struct raw_corpus_check *check, struct span token,
                               const struct strtab *words)
{
    if (words && strtab_find(words, token) != STRTAB_NONE)
        return SPAN("");
    for (struct span rest = tokens_of(check, token), word; span_next_word(&rest, ' ', &word);)
        if (words ? strtab_find(words, word) != STRTAB_NONE : !span_equal(word, token))
            return word;
    // The wanted words may be untokenised too: "Data" or "covid-19".
    struct span bare = without_punctuation(token);
    return words && strtab_find(words, bare) != STRTAB_NONE ? bare : SPAN("");
}

void raw_corpus_inspect(struct raw_corpus_check *check, const struct record *document,
                        const struct strtab *words)
{
    struct span text = sampled_text(document->text);
    if (span_equal(tokens_of(check, text), text))
        return;
    for (struct span token; span_next_word(&text, ' ', &token);) {
        struct span word = hidden_word(check, token, words);
        if (word.len)
            fail_at(document->at,
                    "%s would not count as the word %s; pass the corpus through tokenize, or give "
                    "--as-is",
                    quoted(token).text, quoted(word).text);
    }
}

void raw_corpus_check_release(struct raw_corpus_check *check)
{
    splitter_release(&check->splitter);
    buf_release(&check->tokens);
}
