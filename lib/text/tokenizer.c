#include "text/tokenizer.h"

#include "simd/text_kernels.h"
#include "text/stem.h"

enum {
    RECENT_BITS_LEAST = 10,
    RECENT_BITS = 17,
    RECENT_GROWS_AT = 64 << 10, // bytes of tokens
    RECENT_BYTES = 32,
    STRETCH_BYTES = 1024 // of tokens whose ends are found at once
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
    struct stop_folder stop_folder;
    struct stemmer *stemmer;
    struct form_counts forms;
    struct recent_token *recent;
    unsigned recent_bits;
    uint64_t bytes_seen;
    struct buf tokens;
};

void token_rules_load(struct token_rules *rules)
{
    if (rules->segmented && rules->unsegmented)
        fail_usage("give --segmented or --unsegmented, not both");
    if (rules->stem)
        stemmer_free(stemmer_new(rules->stem));
    if (rules->stop)
        stop_list_load(&rules->stop_list, rules->stop, rules->segmented);
    if (rules->unstem)
        stem_map_read(&rules->stem_map, rules->unstem);
}

void token_rules_release(struct token_rules *rules)
{
    stop_list_release(&rules->stop_list);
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
    tokenizer->stop_folder.needed = rules->keep_case;
    return tokenizer;
}

void tokenizer_free(struct tokenizer *tokenizer)
{
    splitter_release(&tokenizer->splitter);
    stop_folder_release(&tokenizer->stop_folder);
    stemmer_free(tokenizer->stemmer);
    form_counts_release(&tokenizer->forms);
    free(tokenizer->recent);
    buf_release(&tokenizer->tokens);
    free(tokenizer);
}

const struct form_counts *tokenizer_forms(const struct tokenizer *tokenizer)
{
    return &tokenizer->forms;
}

static bool is_stop_word(struct tokenizer *tokenizer, struct span word)
{
    return stop_list_has(&tokenizer->rules->stop_list, &tokenizer->stop_folder, word);
}

void tokenizer_blank_stop_runs(struct tokenizer *tokenizer, struct buf *tokens)
{
    stop_list_blank_runs(&tokenizer->rules->stop_list, &tokenizer->stop_folder, tokens);
}

static bool changes_tokens(const struct token_rules *rules)
{
    return rules->stop || rules->stem || rules->unstem || rules->min_length > 1;
}

// A phrase is treated part by part, so that it still matches its words side by side.
static bool add_parts(struct tokenizer *tokenizer, struct span token, struct buf *out)
{
    const struct token_rules *rules = tokenizer->rules;
    if (span_find(token, '_') && is_stop_word(tokenizer, token))
        return false;
    size_t start = out->len;
    bool is_whole = true, has_letters = false;
    for (struct span word; span_split(&token, '_', &word);) {
        bool is_short = span_code_points(word) < rules->min_length &&
                        !is_lone_letter(&tokenizer->splitter, word);
        if (word.len && (is_short || is_stop_word(tokenizer, word))) {
            is_whole = false;
            continue;
        }
        if (word.len && rules->count_forms)
            form_counts_add(&tokenizer->forms, word, 1);
        if (word.len && tokenizer->stemmer)
            word = stemmer_stem(tokenizer->stemmer, word);
        has_letters |= word.len > 0;
        buf_add_field(out, stem_map_form(&rules->stem_map, word), '_');
    }
    if (has_letters)
        out->data[out->len - 1] = ' ';
    else
        out->len = start;
    return is_whole && has_letters;
}

// Eight of a token's bytes, with zeros past its end.
static inline uint64_t token_word(struct span token, size_t word)
{
    // Read from the right place, this masks any length.
    static const uint64_t window[2 * RECENT_BYTES / 8] = {UINT64_MAX, UINT64_MAX, UINT64_MAX,
                                                          UINT64_MAX};
    uint64_t bytes, mask;
    memcpy(&bytes, token.data + 8 * word, 8);
    memcpy(&mask, (const char *)(window + word) + RECENT_BYTES - MIN(token.len, RECENT_BYTES), 8);
    return bytes & mask;
}

static inline struct recent_token *place_of(const struct tokenizer *tokenizer, struct span token)
{
    uint64_t hash = token_word(token, 0) * 0x9e3779b97f4a7c15 +
                    (token_word(token, 1) + 3 * token_word(token, 2)) * 0xc2b2ae3d27d4eb4f;
    return &tokenizer->recent[hash >> (64 - tokenizer->recent_bits)];
}

// A token as long as the key is never kept, so the key's last byte tells it from a longer one.
static inline bool holds(const struct recent_token *recent, struct span token)
{
    const uint64_t *key = recent->token;
    return !((key[0] ^ token_word(token, 0)) | (key[1] ^ token_word(token, 1)) |
             (key[2] ^ token_word(token, 2)) | (key[3] ^ token_word(token, 3)));
}

static bool add_and_remember(struct tokenizer *tokenizer, struct span token,
                             struct recent_token *recent, struct buf *out)
{
    size_t start = out->len;
    bool is_whole = add_parts(tokenizer, token, out);
    // What is remembered was kept whole or dropped whole.
    if (token.len >= RECENT_BYTES || out->len - start > sizeof recent->result ||
        tokenizer->rules->count_forms || (!is_whole && out->len > start))
        return is_whole;
    for (size_t word = 0; word < COUNT_OF(recent->token); word++)
        recent->token[word] = token_word(token, word);
    memcpy(recent->result, out->data + start, sizeof recent->result);
    recent->result_len = (uint8_t)(out->len - start);
    return is_whole;
}

// The table of recent tokens is small until there has been enough text to repay a large one.
static void need_recent(struct tokenizer *tokenizer, size_t bytes)
{
    tokenizer->bytes_seen += bytes;
    unsigned bits = tokenizer->bytes_seen < RECENT_GROWS_AT ? RECENT_BITS_LEAST : RECENT_BITS;
    if (bits == tokenizer->recent_bits)
        return;
    free(tokenizer->recent);
    tokenizer->recent = alloc_aligned((size_t)1 << bits, sizeof *tokenizer->recent);
    tokenizer->recent_bits = bits;
}

bool tokenize_token(struct tokenizer *tokenizer, struct span token, struct buf *out)
{
    if (!changes_tokens(tokenizer->rules)) {
        buf_add_field(out, token, ' ');
        return true;
    }
    need_recent(tokenizer, token.len);
    buf_reserve(out, RECENT_BYTES);
    struct recent_token *recent = place_of(tokenizer, token);
    if (!holds(recent, token))
        return add_and_remember(tokenizer, token, recent, out);
    buf_add_bytes(out, recent->result, recent->result_len);
    return recent->result_len;
}

// Adds the tokens that end in the stretch, from the one at `next`, and returns where it got to.
// Their places are all fetched first, since waiting for each in turn is most of the work.
static const char *add_stretch(struct tokenizer *tokenizer, struct span stretch, const char *next,
                               struct buf *out)
{
    uint32_t ends[STRETCH_BYTES + 64];
    struct recent_token *places[STRETCH_BYTES];
    size_t count = text_kernels()->find_all(stretch.data, stretch.len, ' ', ends);
    const char *start = next;
    for (size_t i = 0; i < count; start = stretch.data + ends[i++] + 1) {
        places[i] = place_of(tokenizer, span_between(start, stretch.data + ends[i]));
        __builtin_prefetch(places[i]);
    }
    char *to = buf_reserve(out, count * RECENT_BYTES);
    for (size_t i = 0; i < count; next = stretch.data + ends[i++] + 1) {
        struct span token = span_between(next, stretch.data + ends[i]);
        if (holds(places[i], token)) {
            memcpy(to, (const char *)places[i] + RECENT_BYTES, RECENT_BYTES);
            to += places[i]->result_len;
            continue;
        }
        out->len = (size_t)(to - out->data);
        add_and_remember(tokenizer, token, places[i], out);
        to = buf_reserve(out, count * RECENT_BYTES);
    }
    out->len = (size_t)(to - out->data);
    return next;
}

void tokenize_text(struct tokenizer *tokenizer, struct span text, struct buf *out)
{
    if (!changes_tokens(tokenizer->rules)) {
        split_tokens(&tokenizer->splitter, text, out);
        return;
    }
    struct buf *tokens = &tokenizer->tokens;
    tokens->len = 0;
    split_tokens(&tokenizer->splitter, text, tokens);
    if (!tokens->len)
        return;
    tokenizer_blank_stop_runs(tokenizer, tokens);
    need_recent(tokenizer, tokens->len);
    buf_add_char(tokens, ' ');
    size_t out_start = out->len;
    const char *next = tokens->data;
    for (size_t at = 0; at < tokens->len; at += STRETCH_BYTES)
        next = add_stretch(tokenizer,
                           (struct span){tokens->data + at, MIN(tokens->len - at, STRETCH_BYTES)},
                           next, out);
    out->len -= out->len > out_start;
}
