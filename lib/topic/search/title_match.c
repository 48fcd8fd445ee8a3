#include "topic/search/title_match.h"

struct title_matcher {
    size_t top_words;
    struct token_rules folding_only;
    struct tokenizer *tokenizer, *folder;
    struct strtab spellings; // each word as written, and its stem
    ARRAY(uint32_t) word_of_spelling;
    struct strtab phrases; // those of several parts, as " new york "
    ARRAY(uint32_t) word_of_phrase;
    ARRAY(uint64_t) last_title; // for each word, the latest that held it
    uint64_t titles;
    struct buf stem, written, tokens;
};

struct title_matcher *title_matcher_new(const struct token_rules *rules, size_t top_words)
{
    struct title_matcher *matcher = NEW(struct title_matcher);
    matcher->top_words = top_words;
    matcher->folding_only.keep_case = rules->keep_case;
    matcher->folding_only.segmented = rules->segmented;
    matcher->tokenizer = tokenizer_new(rules);
    matcher->folder = tokenizer_new(&matcher->folding_only);
    return matcher;
}

void title_matcher_free(struct title_matcher *matcher)
{
    tokenizer_free(matcher->tokenizer);
    tokenizer_free(matcher->folder);
    strtab_release(&matcher->spellings);
    strtab_release(&matcher->phrases);
    free(matcher->word_of_spelling.items);
    free(matcher->word_of_phrase.items);
    free(matcher->last_title.items);
    buf_release(&matcher->stem);
    buf_release(&matcher->written);
    buf_release(&matcher->tokens);
    free(matcher);
}

static void replace_bytes(struct buf *text, char old, char new)
{
    for (size_t i = 0; i < text->len; i++)
        if (text->data[i] == old)
            text->data[i] = new;
}

static struct span entry_of(struct tokenizer *tokenizer, struct span text, struct buf *entry)
{
    entry->len = 0;
    tokenize_text(tokenizer, text, entry);
    replace_bytes(entry, ' ', '_');
    return buf_span(entry);
}

static void add_spelling(struct title_matcher *matcher, struct span spelling, uint32_t word)
{
    if (!strtab_add_new(&matcher->spellings, spelling))
        return;
    ARRAY_PUSH(matcher->word_of_spelling, word);
    if (!span_find(spelling, '_'))
        return;
    struct buf *phrase = &matcher->tokens;
    phrase->len = 0;
    buf_add_char(phrase, ' ');
    buf_add_field(phrase, spelling, ' ');
    replace_bytes(phrase, '_', ' ');
    if (strtab_add_new(&matcher->phrases, buf_span(phrase)))
        ARRAY_PUSH(matcher->word_of_phrase, word);
}

// A stemmer may change a stem again, so the word as written is looked for too.
static void add_word(struct title_matcher *matcher, struct span text)
{
    struct span stem = entry_of(matcher->tokenizer, text, &matcher->stem);
    if (!stem.len)
        return;
    uint32_t known = strtab_find(&matcher->spellings, stem);
    uint32_t word = known == STRTAB_NONE ? (uint32_t)ARRAY_PUSH(matcher->last_title, 0)
                                         : matcher->word_of_spelling.items[known];
    add_spelling(matcher, stem, word);
    add_spelling(matcher, entry_of(matcher->folder, text, &matcher->written), word);
}

size_t title_matcher_start(struct title_matcher *matcher, struct span words)
{
    strtab_clear(&matcher->spellings);
    strtab_clear(&matcher->phrases);
    matcher->word_of_spelling.len = matcher->word_of_phrase.len = matcher->last_title.len = 0;
    const size_t *count = &matcher->last_title.len;
    for (struct span entry; *count < matcher->top_words && topic_next_entry(&words, &entry);)
        add_word(matcher, entry);
    return *count;
}

static bool first_in_title(struct title_matcher *matcher, uint32_t word)
{
    bool first = matcher->last_title.items[word] != matcher->titles;
    matcher->last_title.items[word] = matcher->titles;
    return first;
}

size_t title_matcher_count(struct title_matcher *matcher, struct span title)
{
    struct buf *tokens = &matcher->tokens;
    tokens->len = 0;
    buf_add_char(tokens, ' ');
    tokenize_text(matcher->tokenizer, title, tokens);
    buf_add_char(tokens, ' ');
    matcher->titles++;
    size_t count = 0;
    for (struct span rest = buf_span(tokens), token; span_next_word(&rest, ' ', &token);) {
        uint32_t spelling = strtab_find(&matcher->spellings, token);
        if (spelling != STRTAB_NONE)
            count += first_in_title(matcher, matcher->word_of_spelling.items[spelling]);
    }
    for (uint32_t i = 0; i < matcher->phrases.count; i++) {
        struct span phrase = strtab_key(&matcher->phrases, i);
        if (memmem(tokens->data, tokens->len, phrase.data, phrase.len))
            count += first_in_title(matcher, matcher->word_of_phrase.items[i]);
    }
    return count;
}
