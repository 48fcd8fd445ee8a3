#include "topic/search/title_match.h"

#include "text/topic_word.h"

// A way to spell a word of the topic.
struct title_word {
    uint32_t word;   // its number in the topic
    bool is_respelt; // it is looked for in the title's respellings too
};

struct title_matcher {
    size_t top_words;
    const struct strtab *respelt;
    struct token_rules folding_only;
    struct respeller respeller, folder;

    // Of the topic:
    struct strtab spellings; // each word as written, and its stem
    ARRAY(struct title_word) of_spelling;
    struct strtab phrases; // those of several parts, as " new york "
    ARRAY(struct title_word) of_phrase;
    bool has_signed, has_respelt;
    ARRAY(uint64_t) last_title; // for each word, the latest that held it

    uint64_t titles;
    struct buf stem, written, tokens;
};

struct title_matcher *title_matcher_new(const struct token_rules *rules, size_t top_words,
                                        const struct strtab *respelt)
{
    struct title_matcher *matcher = NEW(struct title_matcher);
    matcher->top_words = top_words;
    matcher->respelt = respelt;
    matcher->folding_only.keep_case = rules->keep_case;
    matcher->folding_only.segmented = rules->segmented;
    respeller_init(&matcher->respeller, rules);
    respeller_init(&matcher->folder, &matcher->folding_only);
    return matcher;
}

void title_matcher_free(struct title_matcher *matcher)
{
    respeller_release(&matcher->respeller);
    respeller_release(&matcher->folder);
    strtab_release(&matcher->spellings);
    strtab_release(&matcher->phrases);
    free(matcher->of_spelling.items);
    free(matcher->of_phrase.items);
    free(matcher->last_title.items);
    buf_release(&matcher->stem);
    buf_release(&matcher->written);
    buf_release(&matcher->tokens);
    free(matcher);
}

static void add_spelling(struct title_matcher *matcher, struct span spelling,
                         struct title_word word)
{
    if (!strtab_add_new(&matcher->spellings, spelling))
        return;
    ARRAY_PUSH(matcher->of_spelling, word);
    if (!span_find(spelling, '_'))
        return;
    struct buf *phrase = &matcher->tokens;
    phrase->len = 0;
    buf_add_char(phrase, ' ');
    for (struct span part; span_split(&spelling, '_', &part);)
        buf_add_field(phrase, part, ' ');
    if (strtab_add_new(&matcher->phrases, buf_span(phrase)))
        ARRAY_PUSH(matcher->of_phrase, word);
}

// A stemmer may change a stem again, so the word as written is looked for too.
static void add_word(struct title_matcher *matcher, struct span text)
{
    matcher->stem.len = matcher->written.len = 0;
    tokenize_topic_word(&matcher->respeller, text, &matcher->stem);
    bool is_signed =
        tokenize_topic_word(&matcher->folder, text, &matcher->written) == TOPIC_WORD_SIGNED;
    if (!matcher->stem.len)
        return;
    bool is_respelt = matcher->respelt && strtab_find(matcher->respelt, text) != STRTAB_NONE;
    matcher->has_signed |= is_signed;
    matcher->has_respelt |= is_respelt;
    uint32_t known = strtab_find(&matcher->spellings, buf_span(&matcher->stem));
    struct title_word word = {known == STRTAB_NONE ? (uint32_t)ARRAY_PUSH(matcher->last_title, 0)
                                                   : matcher->of_spelling.items[known].word,
                              is_respelt};
    add_spelling(matcher, buf_span(&matcher->stem), word);
    add_spelling(matcher, buf_span(&matcher->written), word);
}

size_t title_matcher_start(struct title_matcher *matcher, struct span words)
{
    strtab_clear(&matcher->spellings);
    strtab_clear(&matcher->phrases);
    matcher->of_spelling.len = matcher->of_phrase.len = matcher->last_title.len = 0;
    matcher->has_signed = matcher->has_respelt = false;
    const size_t *count = &matcher->last_title.len;
    for (struct span entry; *count < matcher->top_words && span_next_word(&words, ' ', &entry);)
        add_word(matcher, entry);
    return *count;
}

static bool is_new_match(struct title_matcher *matcher, struct title_word found,
                         enum respelling how)
{
    uint64_t *last = &matcher->last_title.items[found.word];
    if (*last == matcher->titles || (how & (RESPELL_JOINED | RESPELL_BARE) && !found.is_respelt))
        return false;
    *last = matcher->titles;
    return true;
}

// Counts the words that this spelling of the title adds to those found in it.
static size_t count_matches(struct title_matcher *matcher, struct span title, enum respelling how)
{
    struct buf *tokens = &matcher->tokens;
    tokens->len = 0;
    buf_add_char(tokens, ' ');
    if (how == RESPELL_NOT)
        tokenize_text(matcher->respeller.tokenizer, title, tokens);
    else
        buf_add(tokens, respeller_tokens(&matcher->respeller, how));
    buf_add_char(tokens, ' ');
    size_t count = 0;
    for (struct span rest = buf_span(tokens), token; span_next_word(&rest, ' ', &token);) {
        uint32_t spelling = strtab_find(&matcher->spellings, token);
        if (spelling != STRTAB_NONE)
            count += is_new_match(matcher, matcher->of_spelling.items[spelling], how);
    }
    for (uint32_t i = 0; i < matcher->phrases.count; i++) {
        struct span phrase = strtab_key(&matcher->phrases, i);
        if (memmem(tokens->data, tokens->len, phrase.data, phrase.len))
            count += is_new_match(matcher, matcher->of_phrase.items[i], how);
    }
    return count;
}

size_t title_matcher_count(struct title_matcher *matcher, struct span title)
{
    matcher->titles++;
    size_t count = count_matches(matcher, title, RESPELL_NOT);
    if (matcher->has_signed || matcher->has_respelt)
        respeller_read(&matcher->respeller, title);
    if (matcher->has_signed)
        count += count_matches(matcher, title, RESPELL_SIGNED);
    for (unsigned how = RESPELL_JOINED; matcher->has_respelt && how < RESPELL_SIGNED; how++)
        count += count_matches(matcher, title, how);
    return count;
}
