#include "topic/words/word_hint.h"

#include "text/tokens.h"

static bool is_token(struct span word, bool segmented)
{
    struct splitter splitter = {.segmented = segmented};
    struct buf tokens = {0};
    split_tokens(&splitter, word, &tokens);
    bool unchanged = span_equal(buf_span(&tokens), word);
    splitter_release(&splitter);
    buf_release(&tokens);
    return unchanged;
}

const char *tokenize_hint(struct span word)
{
    if (!is_token(word, true))
        return "; pass the topics through tokenize --topics";
    return is_token(word, false)
               ? ""
               : "; unless the corpus is --segmented, pass the topics through tokenize --topics";
}
