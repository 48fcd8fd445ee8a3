#include "topic/words/word_hint.h"

#include "text/topic_word.h"

// What tokenize --topics makes of the word, and whether that is the word itself.
static enum topic_word_kind kind_of(struct span word, bool segmented, bool *unchanged)
{
    const struct token_rules rules = {.segmented = segmented};
    struct respeller respeller;
    struct buf tokens = {0};
    respeller_init(&respeller, &rules);
    enum topic_word_kind kind = tokenize_topic_word(&respeller, word, &tokens);
    *unchanged = span_equal(buf_span(&tokens), word);
    respeller_release(&respeller);
    buf_release(&tokens);
    return kind;
}

const char *missing_cause(struct span word)
{
    bool unchanged;
    enum topic_word_kind kind = kind_of(word, true, &unchanged);
    if (kind == TOPIC_WORD_SIGNED)
        return "spelt with a sign, which tokens lack and only topic-report can match";
    if (kind == TOPIC_WORD_NO_TOKEN)
        return "not made of letters or digits";
    if (!unchanged)
        return "not in the corpus as spelt (pass the topics through tokenize --topics)";
    kind_of(word, false, &unchanged);
    return unchanged ? "not in the corpus"
                     : "not in the corpus (unless that is --segmented, pass the topics through "
                       "tokenize --topics)";
}

const char *tokenize_hint(struct span word)
{
    bool unchanged;
    bool is_plain = kind_of(word, false, &unchanged) == TOPIC_WORD_PLAIN;
    return is_plain && !unchanged ? "; pass the topics through tokenize --topics" : "";
}
