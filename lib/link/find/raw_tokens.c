#include "link/find/raw_tokens.h"

#include "base/unicode.h"
#include "simd/cut_kernels.h"
#include "simd/word_kernels.h"

enum {
    RECENT_BITS = 17,
    KNOWN_CHARS = 0x10000,
    SPELLINGS_MOST = 1 << 17,
    SPELLING_BYTES_MOST = 4 << 20
};

enum char_class {
    UNSEEN,
    SPACE,
    SIGN,
    LETTER,
    LONE_LETTER, // of a script without spaces
    FOLLOWER     // a mark, or what folding drops: part of the token before it
};

uint32_t raw_tokens_number(struct raw_tokens *tokens, struct span spelling)
{
    uint32_t number = strtab_add(&tokens->spellings, spelling);
    if (number == tokens->keys.len)
        ARRAY_PUSH(tokens->keys,
                   word_key(strtab_key(&tokens->spellings, number).data, spelling.len));
    return number;
}

static enum char_class classify(struct raw_tokens *tokens, struct span character, uint32_t point)
{
    tokens->folded.len = 0;
    fold_text(&tokens->splitter.folder, character, &tokens->folded);
    struct span folded = buf_span(&tokens->folded);
    const char *cursor = folded.data;
    if (point == 0x200b) // the space of no width
        return SPACE;
    if (point == 0x2bc || point == 0xb4) // apostrophes, though Unicode has a letter and an accent
        return SIGN;
    if (!folded.len || unicode_kind(utf8_next(&cursor)) == UNICODE_MARK)
        return FOLLOWER;
    if (unicode_kind(point) != UNICODE_OTHER)
        return is_lone_letter(&tokens->splitter, folded) ? LONE_LETTER : LETTER;
    tokens->folded.len = 0;
    fold_name(&tokens->splitter.folder, character, &tokens->folded);
    return tokens->folded.len ? SIGN : SPACE;
}

static inline enum char_class next_class(struct raw_tokens *tokens, const char **cursor)
{
    const char *start = *cursor;
    uint32_t point = utf8_next(cursor);
    if (point >= KNOWN_CHARS)
        return classify(tokens, span_between(start, *cursor), point);
    if (tokens->classes[point] == UNSEEN)
        tokens->classes[point] = (uint8_t)classify(tokens, span_between(start, *cursor), point);
    return tokens->classes[point];
}

static inline uint32_t *recent_slot(const struct raw_tokens *tokens, struct word_key key)
{
    uint64_t hash = (key.head ^ key.tail * 0xc2b2ae3d27d4eb4f) * 0x9e3779b97f4a7c15;
    return &tokens->recent[hash >> (64 - RECENT_BITS)];
}

// Adds a token, and lets the next with its spelling take the short way.
static void add_token(struct raw_tokens *tokens, struct span token)
{
    uint32_t start = (uint32_t)(token.data - tokens->text.data);
    uint32_t spelling = raw_tokens_number(tokens, token);
    if (token.len < WORD_KEY_BYTES)
        *recent_slot(tokens, tokens->keys.items[spelling]) = spelling;
    ARRAY_PUSH(tokens->padded, (struct raw_token){start, start + (uint32_t)token.len, spelling});
}

// A run with characters outside ASCII may hold several tokens, or none.
static void add_run(struct raw_tokens *tokens, struct span run)
{
    if (span_code_points(run) == run.len) {
        add_token(tokens, run);
        return;
    }
    const char *start = NULL, *end = span_end(run);
    enum char_class open = SPACE;
    for (const char *at = run.data, *next = at; at < end; at = next) {
        enum char_class class = next_class(tokens, &next);
        if (class == FOLLOWER || (class == LETTER && open == LETTER))
            continue;
        if (open != SPACE)
            add_token(tokens, span_between(start, at));
        start = at;
        open = class;
    }
    if (open != SPACE)
        add_token(tokens, span_between(start, end));
}

// Adds the runs from `first` on while their spellings are recent, and returns where that stops.
// A recent spelling is shorter than its key, so the key tells it from all others.
static size_t add_recent(struct raw_tokens *tokens, uint32_t base, size_t first)
{
    const struct cut_runs *runs = tokens->runs;
    ARRAY_RESERVE(tokens->padded, tokens->padded.len + runs->count - first);
    struct raw_token *out = tokens->padded.items + tokens->padded.len;
    const char *text = tokens->text.data;
    const struct word_key *keys = tokens->keys.items;
    size_t i = first;
    for (size_t count = runs->count; i < count; i++) {
        uint32_t start = base + runs->starts[i], end = base + runs->ends[i];
        struct word_key key = word_key(text + start, end - start);
        uint32_t spelling = *recent_slot(tokens, key);
        if ((keys[spelling].head ^ key.head) | (keys[spelling].tail ^ key.tail))
            break;
        *out++ = (struct raw_token){start, end, spelling};
    }
    tokens->padded.len += i - first;
    return i;
}

// Reads about CUT_PIECE_BYTES from `base`, and returns where the next piece starts.
static size_t read_piece(struct raw_tokens *tokens, size_t base)
{
    struct cut_runs *runs = tokens->runs;
    struct span rest = span_skip(tokens->text, base);
    size_t len = MIN(rest.len, CUT_PIECE_BYTES);
    cut_kernels()->cut(rest.data, len, runs);
    tokens->is_ascii &= runs->is_ascii;
    if (is_run_byte(rest.data[len - 1])) {
        for (; len < rest.len && is_run_byte(rest.data[len]); len++)
            tokens->is_ascii &= (uint8_t)rest.data[len] < 0x80;
        runs->ends[runs->count - 1] = (uint32_t)len;
    }
    for (size_t i = 0; (i = add_recent(tokens, (uint32_t)base, i)) < runs->count; i++)
        add_run(tokens, span_between(rest.data + runs->starts[i], rest.data + runs->ends[i]));
    return base + len;
}

static void add_padding(struct raw_tokens *tokens)
{
    for (int i = 0; i < TOKEN_PADDING; i++)
        ARRAY_PUSH(tokens->padded, (struct raw_token){UINT32_MAX - 1, UINT32_MAX, SPELLING_NONE});
}

void raw_tokens_read(struct raw_tokens *tokens, struct span text)
{
    if (!tokens->runs) {
        tokens->runs = NEW(struct cut_runs);
        tokens->recent = NEW_ARRAY(uint32_t, 1 << RECENT_BITS);
        tokens->classes = NEW_ARRAY(uint8_t, KNOWN_CHARS);
    }
    if (!tokens->keys.len)
        raw_tokens_number(tokens, SPAN(""));
    tokens->text = text;
    tokens->is_ascii = true;
    tokens->padded.len = 0;
    add_padding(tokens);
    for (size_t base = 0; base < text.len;)
        base = read_piece(tokens, base);
    tokens->count = tokens->padded.len - TOKEN_PADDING;
    add_padding(tokens);
    tokens->items = tokens->padded.items + TOKEN_PADDING;
}

void raw_tokens_tidy(struct raw_tokens *tokens)
{
    if (tokens->keys.len < SPELLINGS_MOST && tokens->spellings.bytes.len < SPELLING_BYTES_MOST)
        return;
    strtab_clear(&tokens->spellings);
    memset(tokens->recent, 0, sizeof *tokens->recent << RECENT_BITS);
    tokens->keys.len = 0;
    tokens->era++;
}

struct span raw_tokens_fold(struct raw_tokens *tokens, uint32_t spelling)
{
    struct span written = strtab_key(&tokens->spellings, spelling);
    if (written.len <= 3 && span_choice(written, "’|′|ʼ|´|`") >= 0)
        return SPAN("'");
    if (span_is(written, "ß")) // by itself, it is a beta typed without Greek
        return SPAN("β");
    tokens->folded.len = 0;
    fold_text(&tokens->splitter.folder, written, &tokens->folded);
    struct span folded = buf_span(&tokens->folded);
    if (span_is(folded, "_") || (folded.len == 3 && span_choice(folded, "‐|‒|–|−") >= 0))
        return SPAN("-");
    return folded;
}

// The first token that ends after this byte.
static uint32_t token_after(const struct raw_tokens *tokens, size_t byte)
{
    size_t low = 0;
    for (size_t high = tokens->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (tokens->items[middle].end <= byte)
            low = middle + 1;
        else
            high = middle;
    }
    return (uint32_t)low;
}

struct token_range raw_tokens_within(const struct raw_tokens *tokens, struct span part)
{
    size_t start = (size_t)(part.data - tokens->text.data);
    struct token_range range = {token_after(tokens, start), 0};
    for (range.last = range.first; tokens->items[range.last].start < start + part.len;)
        range.last++;
    return range;
}

void raw_tokens_release(struct raw_tokens *tokens)
{
    strtab_release(&tokens->spellings);
    free(tokens->padded.items);
    free(tokens->keys.items);
    free(tokens->recent);
    free(tokens->runs);
    free(tokens->classes);
    splitter_release(&tokens->splitter);
    buf_release(&tokens->folded);
}
