#include "text/tokenizer.h"

#include "simd/text_kernels.h"
#include "text/stem.h"
#include "text/stop_words.h"

enum {
    RECENT_BITS = 18,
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
    struct folder lower_case;
    struct stemmer *stemmer;
    struct form_counts forms;
    struct recent_token *recent;
    struct buf tokens, word, entries;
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
        bool is_short = span_code_points(word) < rules->min_length &&
                        !is_lone_letter(&tokenizer->splitter, word);
        if (is_short || is_stop_word(tokenizer, word))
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
    return &tokenizer->recent[hash >> (64 - RECENT_BITS)];
}

// A token as long as the key is never kept, so the key's last byte tells it from a longer one.
static inline bool holds(const struct recent_token *recent, struct span token)
{
    const uint64_t *key = recent->token;
    return !((key[0] ^ token_word(token, 0)) | (key[1] ^ token_word(token, 1)) |
             (key[2] ^ token_word(token, 2)) | (key[3] ^ token_word(token, 3)));
}

static void add_and_remember(struct tokenizer *tokenizer, struct span token,
                             struct recent_token *recent, struct buf *out)
{
    size_t start = out->len;
    add_token(tokenizer, token, out);
    if (token.len >= RECENT_BYTES || out->len - start > sizeof recent->result ||
        tokenizer->rules->count_forms)
        return;
    for (size_t word = 0; word < COUNT_OF(recent->token); word++)
        recent->token[word] = token_word(token, word);
    memcpy(recent->result, out->data + start, sizeof recent->result);
    recent->result_len = (uint8_t)(out->len - start);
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
    size_t out_start = out->len;
    const char *next = tokens->data;
    for (size_t at = 0; at < tokens->len; at += STRETCH_BYTES)
        next = add_stretch(tokenizer,
                           (struct span){tokens->data + at, MIN(tokens->len - at, STRETCH_BYTES)},
                           next, out);
    out->len -= out->len > out_start;
}

// The length of the space, comma or semicolon that the text starts with, or 0.
static size_t entry_separator(struct span text)
{
    static const char *const wide[] = {"\u3001", "\uff0c", "\uff1b", "\u060c", "\u061b"};
    if ((uint8_t)text.data[0] < 0x80)
        return text.data[0] == ' ' || text.data[0] == ',' || text.data[0] == ';';
    for (size_t i = 0; i < COUNT_OF(wide); i++)
        if (span_starts_with(text, span_of(wide[i])))
            return strlen(wide[i]);
    return 0;
}

bool topic_next_entry(struct span *rest, struct span *entry)
{
    while (rest->len && entry_separator(*rest))
        *rest = span_skip(*rest, entry_separator(*rest));
    *entry = (struct span){rest->data, 0};
    for (; rest->len && !entry_separator(*rest); entry->len++)
        *rest = span_skip(*rest, 1);
    return entry->len;
}

void note_split_phrase(struct span words, struct place at)
{
    size_t commas = 0;
    struct span phrase = {0};
    for (struct span entry; span_split(&words, ',', &entry); commas += words.data != NULL)
        if (!phrase.len && span_find(span_trim(entry), ' '))
            phrase = span_trim(entry);
    if (commas > 1 && phrase.len)
        note_at(at, "%s is split into words; for a phrase, join them with _", quoted(phrase).text);
}

// Joins the tokens with '_', and returns the number of parts.
static size_t join_parts(char *tokens, size_t len)
{
    size_t parts = len > 0;
    for (size_t i = 0; i < len; i++) {
        if (tokens[i] == ' ')
            tokens[i] = '_';
        parts += tokens[i] == '_';
    }
    return parts;
}

static void add_entry(struct tokenizer *tokenizer, struct span entry, struct place at,
                      struct buf *out)
{
    size_t start = out->len;
    tokenize_text(tokenizer, entry, out);
    if (out->len == start) {
        note_at(at, "dropped %s from the topic", quoted(entry).text);
        return;
    }
    // `tokens` has them before any was dropped, and a last space; it is empty if none can be.
    struct buf *all = &tokenizer->tokens;
    size_t parts = join_parts(out->data + start, out->len - start);
    if (all->len && parts < join_parts(all->data, all->len - 1))
        note_at(at, "dropped part of %s, which leaves %s", quoted(entry).text,
                quoted(span_skip(buf_span(out), start)).text);
    buf_add_char(out, ' ');
}

void tokenize_topic(struct tokenizer *tokenizer, struct span words, struct place at,
                    struct buf *out)
{
    // Folding comes first, as it turns all kinds of space into plain ones.
    struct buf *entries = &tokenizer->entries;
    entries->len = 0;
    fold_name(&tokenizer->splitter.folder, words, entries);
    size_t out_start = out->len;
    for (struct span rest = buf_span(entries), entry; topic_next_entry(&rest, &entry);)
        add_entry(tokenizer, entry, at, out);
    out->len -= out->len > out_start;
}
