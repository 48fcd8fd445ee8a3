#include "topic/word_hint.h"

#include "text/tokens.h"

const char *tokenize_hint(struct span word)
{
    struct splitter splitter = {.segmented = true};
    struct buf tokens = {0};
    split_tokens(&splitter, word, &tokens);
    bool is_token = span_equal(buf_span(&tokens), word);
    splitter_release(&splitter);
    buf_release(&tokens);
    return is_token ? "" : "; pass the topics through tokenize --topics";
}
