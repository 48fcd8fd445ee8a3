#include "text/tokenizer.h"

#include "simd/text_kernels.h"
#include "text/stem.h"
#include "text/stop_words.h"

enum {
    RECENT_BITS = 16,
    RECENT_BYTES = 32,
    STRETCH_BYTES = 4096 // of tokens whose ends are found at once
};

// What became of a recent token: a cache line, found by the token's hash alone.
struct recent_token {
    uint64_t token[RECENT_BYTES / 8]; // padded with zeros
    char result[RECENT_BYTES - 1];    // with a space after it, unless it was dropped
    uint8_t result_len;
};

struct tokenizer {
    const struct token_rules *rules;
    struct splitter splitter;
    struct folder lower_case;
    struct stemmer *stemmer;
    struct form_counts forms;
    struct recent_token *recent;
    struct buf tokens, word, entries;
    uint32_t ends[STRETCH_BYTES + 64];
};

void token_rules_load(struct token_rules *rules)
{
    if (rules->stem)
        stemmer_free(stemmer_new(rules->stem));
    if (rules->stop)
        stop_words_load(&rules->stop_words, rules->stop, rules->segmented);
    if (rules->unstem)
        stem_map_read(&rules->stem_map, rules->unstem);
}

void token_rules_release(struct token_rules *rules)
{
    strtab_release(&rules->stop_words);
    stem_map_release(&rules->stem_map);
}

struct tokenizer *tokenizer_new(const struct token_rules *rules)
{
    struct tokenizer *tokenizer = NEW(struct tokenizer);
    tokenizer->rules = rules;
    tokenizer->splitter.folder.keep_case = rules->keep_case;
    tokenizer->splitter.segmented = rules->segmented;
    if (rules->stem)
        tokenizer->stemmer = stemmer_new(rules->stem);
    if (rules->stop || rules->stem || rules->unstem || rules->min_length > 1)
        tokenizer->recent = alloc_aligned(1 << RECENT_BITS, sizeof *tokenizer->recent);
    return tokenizer;
}

void tokenizer_free(struct tokenizer *tokenizer)
{
    splitter_release(&tokenizer->splitter);
    folder_release(&tokenizer->lower_case);
    stemmer_free(tokenizer->stemmer);
    form_counts_release(&tokenizer->forms);
    free(tokenizer->recent);
    buf_release(&tokenizer->tokens);
    buf_release(&tokenizer->word);
    buf_release(&tokenizer->entries);
    free(tokenizer);
}

const struct form_counts *tokenizer_forms(const struct tokenizer *tokenizer)
{
    return &tokenizer->forms;
}

static bool is_stop_word(struct tokenizer *tokenizer, struct span word)
{
    if (tokenizer->rules->keep_case) {
        tokenizer->word.len = 0;
        fold_text(&tokenizer->lower_case, word, &tokenizer->word);
        word = buf_span(&tokenizer->word);
    }
    return strtab_find(&tokenizer->rules->stop_words, word) != STRTAB_NONE;
}

// A phrase is treated part by part, so that it still matches its words side by side.
static void add_token(struct tokenizer *tokenizer, struct span token, struct buf *out)
{
    const struct token_rules *rules = tokenizer->rules;
    if (span_find(token, '_') && is_stop_word(tokenizer, token))
        return;
    size_t start = out->len;
    for (struct span word; span_split(&token, '_', &word);) {
        if (span_code_points(word) < rules->min_length || is_stop_word(tokenizer, word))
            continue;
        if (rules->count_forms)
            form_counts_add(&tokenizer->forms, word, 1);
        if (tokenizer->stemmer)
            word = stemmer_stem(tokenizer->stemmer, word);
        buf_add_field(out, stem_map_form(&rules->stem_map, word), '_');
    }
    if (out->len > start)
        out->data[out->len - 1] = ' ';
}

static inline struct recent_token *find_recent(const struct tokenizer *tokenizer, struct span token,
                                               uint64_t key[RECENT_BYTES / 8])
{
    // Read from the right place, this masks any length.
    static const uint64_t window[2 * RECENT_BYTES / 8] = {UINT64_MAX, UINT64_MAX, UINT64_MAX,
                                                          UINT64_MAX};
    uint64_t mask[RECENT_BYTES / 8];
    memcpy(mask, (const char *)window + RECENT_BYTES - MIN(token.len, RECENT_BYTES), RECENT_BYTES);
    memcpy(key, token.data, RECENT_BYTES);
    for (size_t i = 0; i < RECENT_BYTES / 8; i++)
        key[i] &= mask[i];
    uint64_t hash =
        (key[0] + key[2] * 3) * 0x9e3779b97f4a7c15 + (key[1] + key[3] * 3) * 0xc2b2ae3d27d4eb4f;
    return &tokenizer->recent[hash >> (64 - RECENT_BITS)];
}

static inline void add_token_cached(struct tokenizer *tokenizer, struct span token, struct buf *out)
{
    uint64_t key[RECENT_BYTES / 8];
    struct recent_token *recent = find_recent(tokenizer, token, key);
    bool cacheable = token.len <= RECENT_BYTES && !tokenizer->rules->count_forms;
    if (cacheable && memcmp(recent->token, key, RECENT_BYTES) == 0) {
        memcpy(buf_reserve(out, RECENT_BYTES), (const char *)recent + RECENT_BYTES, RECENT_BYTES);
        out->len += recent->result_len;
        return;
    }
    size_t start = out->len;
    add_token(tokenizer, token, out);
    if (cacheable && out->len - start <= sizeof recent->result) {
        memcpy(recent->token, key, RECENT_BYTES);
        memcpy(recent->result, out->data + start, sizeof recent->result);
        recent->result_len = (uint8_t)(out->len - start);
    }
}

void tokenize_text(struct tokenizer *tokenizer, struct span text, struct buf *out)
{
    if (!tokenizer->recent) {
        split_tokens(&tokenizer->splitter, text, out);
        return;
    }
    struct buf *tokens = &tokenizer->tokens;
    tokens->len = 0;
    split_tokens(&tokenizer->splitter, text, tokens);
    if (!tokens->len)
        return;
    buf_add_char(tokens, ' ');
    buf_reserve(out, RECENT_BYTES);
    size_t out_start = out->len;
    const char *token = tokens->data;
    for (size_t at = 0; at < tokens->len; at += STRETCH_BYTES) {
        const char *stretch = tokens->data + at;
        size_t count = text_kernels()->find_all(stretch, MIN(tokens->len - at, STRETCH_BYTES), ' ',
                                                tokenizer->ends);
        for (size_t i = 0; i < count; token = stretch + tokenizer->ends[i++] + 1)
            add_token_cached(tokenizer, span_between(token, stretch + tokenizer->ends[i]), out);
    }
    out->len -= out->len > out_start;
}

void tokenize_topic(struct tokenizer *tokenizer, struct span words, struct place at,
                    struct buf *out)
{
    // Folding comes first, as it turns wide commas and spaces into plain ones.
    struct buf *entries = &tokenizer->entries;
    entries->len = 0;
    fold_name(&tokenizer->splitter.folder, words, entries);
    size_t out_start = out->len;
    for (struct span rest = buf_span(entries), spaced; span_next_word(&rest, ' ', &spaced);) {
        for (struct span entry; span_next_word(&spaced, ',', &entry);) {
            size_t start = out->len;
            tokenize_text(tokenizer, entry, out);
            for (size_t i = start; i < out->len; i++)
                if (out->data[i] == ' ')
                    out->data[i] = '_';
            if (out->len > start)
                buf_add_char(out, ' ');
            else
                note_at(at, "dropped %s from the topic", quoted(entry).text);
        }
    }
    out->len -= out->len > out_start;
}
