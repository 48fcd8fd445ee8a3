#include "topic/raw_corpus.h"

static struct span tokens_of(struct raw_corpus_check *check, struct span text)
{
    // Words that the user's own segmenter found are not a sign of anything.
    check->splitter.segmented = true;
    check->tokens.len = 0;
    split_tokens(&check->splitter, text, &check->tokens);
    return buf_span(&check->tokens);
}

void raw_corpus_inspect(struct raw_corpus_check *check, const struct record *document,
                        const struct strtab *words)
{
    struct span text = document->text;
    if (text.len > RAW_CORPUS_BYTES) {
        text.len = RAW_CORPUS_BYTES;
        span_cut_last(&text, ' ');
    }
    if (span_equal(tokens_of(check, text), text))
        return;
    for (struct span token; span_next_word(&text, ' ', &token);) {
        if (strtab_find(words, token) != STRTAB_NONE)
            continue;
        for (struct span rest = tokens_of(check, token), word; span_next_word(&rest, ' ', &word);)
            if (strtab_find(words, word) != STRTAB_NONE)
                fail_at(document->at,
                        "%s would not count as the word %s; pass the corpus through tokenize, or "
                        "give --as-is",
                        quoted(token).text, quoted(word).text);
    }
}

void raw_corpus_check_release(struct raw_corpus_check *check)
{
    splitter_release(&check->splitter);
    buf_release(&check->tokens);
}
