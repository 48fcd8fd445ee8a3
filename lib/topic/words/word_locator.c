#include "topic/words/word_locator.h"

#include <stdatomic.h>

enum {
    DULL_PIECES_MOST = 1 << 15,
    DULL_PIECE_BYTES_MOST = 64
};

// A word is "sought" while tokens alone may not be enough to find it: one with signs always, and
// a plain one until it has been seen.
struct word_locator {
    const struct token_rules *rules;
    const enum topic_word_kind *kinds;
    uint32_t word_count;
    struct word_finder *finder;
    bool has_signed;
    atomic_bool *seen;     // by word
    atomic_bool *sought;   // by word
    atomic_uint *needed;   // by token of the finder: the sought words that it is, or is part of
    atomic_uint unsettled; // words that are sought or have not been seen
    atomic_uint sought_count;
    atomic_uint needed_initials[256]; // the same by a token's first byte, in lower case
};

struct word_search {
    struct word_locator *locator;
    struct word_scan scan;
    struct respeller respeller;
    ARRAY(struct word_hit) hits;
    struct strtab dull; // pieces of text that no respelling turns into a needed token
};

static void change_need(struct word_locator *locator, uint32_t word, unsigned change)
{
    const struct strtab *tokens = word_finder_tokens(locator->finder);
    locator->needed[word] += change;
    for (struct span rest = strtab_key(tokens, word), part; span_split(&rest, '_', &part);) {
        uint32_t token = strtab_find(tokens, part);
        if (token != STRTAB_NONE)
            locator->needed[token] += change;
        if (part.len)
            locator->needed_initials[(uint8_t)part.data[0] | 0x20] += change;
    }
    locator->sought_count += change;
}

struct word_locator *word_locator_new(const struct strtab *words, const enum topic_word_kind *kinds,
                                      const struct token_rules *rules)
{
    struct word_locator *locator = NEW(struct word_locator);
    locator->rules = rules;
    locator->kinds = kinds;
    locator->word_count = words->count;
    locator->finder = word_finder_new(words);
    locator->seen = NEW_ARRAY(atomic_bool, words->count);
    locator->sought = NEW_ARRAY(atomic_bool, words->count);
    locator->needed = NEW_ARRAY(atomic_uint, word_finder_tokens(locator->finder)->count);
    for (uint32_t word = 0; word < words->count; word++) {
        bool is_signed = kinds[word] == TOPIC_WORD_SIGNED,
             is_plain = kinds[word] == TOPIC_WORD_PLAIN;
        locator->has_signed |= is_signed;
        locator->unsettled += is_signed || is_plain;
        if (!rules)
            continue;
        // Scripts without spaces have nothing to respell.
        struct splitter splitter = {.segmented = rules->segmented};
        if (is_signed || (is_plain && !is_lone_letter(&splitter, strtab_key(words, word)))) {
            locator->sought[word] = true;
            change_need(locator, word, 1);
        }
    }
    return locator;
}

void word_locator_free(struct word_locator *locator)
{
    word_finder_free(locator->finder);
    free(locator->seen);
    free(locator->sought);
    free(locator->needed);
    free(locator);
}

bool word_locator_saw(const struct word_locator *locator, uint32_t word)
{
    return atomic_load_explicit(&locator->seen[word], memory_order_relaxed);
}

struct word_search *word_search_new(struct word_locator *locator)
{
    struct word_search *search = alloc_aligned(1, sizeof *search);
    search->locator = locator;
    if (locator->rules)
        respeller_init(&search->respeller, locator->rules);
    return search;
}

void word_search_free(struct word_search *search)
{
    if (search->locator->rules)
        respeller_release(&search->respeller);
    word_scan_release(&search->scan);
    strtab_release(&search->dull);
    free(search->hits.items);
    free(search);
}

static void mark_seen(struct word_locator *locator, uint32_t word)
{
    if (word_locator_saw(locator, word) || atomic_exchange(&locator->seen[word], true) ||
        locator->kinds[word] != TOPIC_WORD_PLAIN)
        return;
    locator->unsettled--;
    if (atomic_exchange(&locator->sought[word], false))
        change_need(locator, word, -1U);
}

static const enum respelling respellings[] = {RESPELL_JOINED, RESPELL_BARE,
                                              RESPELL_JOINED | RESPELL_BARE, RESPELL_SIGNED};

static bool is_worth_trying(const struct word_search *search, enum respelling how)
{
    return how == RESPELL_SIGNED ? search->locator->has_signed
                                 : respeller_may_differ(&search->respeller, how);
}

static bool gives_needed_token(struct word_search *search, struct span piece)
{
    const struct word_locator *locator = search->locator;
    struct respeller *respeller = &search->respeller;
    respeller_read(respeller, piece);
    for (size_t i = 0; i < COUNT_OF(respellings); i++) {
        if (!is_worth_trying(search, respellings[i]))
            continue;
        struct span rest = respeller_tokens(respeller, respellings[i]), text;
        for (size_t at = 0; span_next_word(&rest, ' ', &text); at++) {
            uint32_t token = respeller->tokens.items[at].changed
                                 ? strtab_find(word_finder_tokens(locator->finder), text)
                                 : STRTAB_NONE;
            if (token != STRTAB_NONE && locator->needed[token])
                return true;
        }
    }
    return false;
}

// In ASCII the only respelling is the whole piece joined up, so its first letter may rule it out.
static bool has_unneeded_initial(const struct word_locator *locator, struct span piece)
{
    if (locator->has_signed || locator->rules->stem)
        return false;
    uint8_t initial = 0;
    for (size_t i = piece.len; i-- > 0;) {
        uint8_t byte = (uint8_t)piece.data[i];
        if (byte < ' ' || byte >= 0x80)
            return false;
        initial =
            is_ascii_digit((char)byte) || (uint8_t)((byte | 0x20) - 'a') < 26 ? byte : initial;
    }
    return !locator->needed_initials[initial | 0x20];
}

// Respelling a whole document is slow, so first the few pieces between spaces that have more than
// letters and digits are tried alone. Needs only shrink, so a dull piece stays dull.
static bool may_hold_sought_word(struct word_search *search, struct span text)
{
    for (struct span piece; (piece = find_odd_piece(text)).len;) {
        text = span_between(span_end(piece), span_end(text));
        if (has_unneeded_initial(search->locator, piece) ||
            strtab_find(&search->dull, piece) != STRTAB_NONE)
            continue;
        if (gives_needed_token(search, piece))
            return true;
        if (search->dull.count == DULL_PIECES_MOST)
            strtab_clear(&search->dull);
        if (piece.len <= DULL_PIECE_BYTES_MOST)
            strtab_add(&search->dull, piece);
    }
    return false;
}

static void add_respelt_hits(struct word_search *search, enum respelling how, bool *has_respelt)
{
    struct word_locator *locator = search->locator;
    struct word_scan *scan = &search->scan;
    struct span text = respeller_tokens(&search->respeller, how);
    const struct respelt_token *tokens = search->respeller.tokens.items;
    for (word_scan_start(scan, locator->finder, text); word_scan_next(scan);)
        for (size_t i = 0; i < scan->hit_count; i++) {
            struct word_hit hit = scan->hits[i];
            bool is_signed = locator->kinds[hit.word] == TOPIC_WORD_SIGNED;
            if (is_signed != (how == RESPELL_SIGNED) || !locator->sought[hit.word])
                continue;
            if (is_signed)
                mark_seen(locator, hit.word);
            *has_respelt |= !is_signed;
            ARRAY_PUSH(search->hits,
                       (struct word_hit){hit.word + (is_signed ? 0 : locator->word_count),
                                         tokens[hit.first].first, tokens[hit.last].last});
        }
}

static int compare_hits(const void *left, const void *right)
{
    const struct word_hit *a = left, *b = right;
    if (a->last != b->last)
        return a->last < b->last ? -1 : 1;
    if (a->word != b->word)
        return a->word < b->word ? -1 : 1;
    return (a->first < b->first) - (a->first > b->first);
}

static void add_sought_words(struct word_search *search, struct span text, bool *has_respelt)
{
    size_t plain = search->hits.len, kept = 0;
    respeller_read(&search->respeller, text);
    for (size_t i = 0; i < COUNT_OF(respellings); i++)
        if (is_worth_trying(search, respellings[i]))
            add_respelt_hits(search, respellings[i], has_respelt);
    if (search->hits.len == plain)
        return;
    // Back into order, less those that two respellings both found.
    struct word_hit *hits = search->hits.items;
    qsort(hits, search->hits.len, sizeof *hits, compare_hits);
    for (size_t i = 0; i < search->hits.len; i++)
        if (!kept || hits[i].word != hits[kept - 1].word || hits[i].last != hits[kept - 1].last)
            hits[kept++] = hits[i];
    search->hits.len = kept;
}

static void keep_hits(struct word_search *search, const struct word_hit *hits, size_t count)
{
    ARRAY_RESERVE(search->hits, search->hits.len + count);
    memcpy(search->hits.items + search->hits.len, hits, count * sizeof *hits);
    search->hits.len += count;
}

struct document_hits locate_words(struct word_search *search, struct span text, struct span tokens,
                                  bool *has_respelt)
{
    struct word_locator *locator = search->locator;
    struct word_scan *scan = &search->scan;
    // Most documents are one piece, whose hits need no copy.
    word_scan_start(scan, locator->finder, tokens);
    word_scan_next(scan);
    struct document_hits found = {scan->hits, scan->hit_count, scan->tokens};
    search->hits.len = 0;
    if (scan->rest.len) {
        do
            keep_hits(search, scan->hits, scan->hit_count);
        while (word_scan_next(scan));
        found = (struct document_hits){search->hits.items, search->hits.len, scan->tokens};
    }
    if (locator->unsettled)
        for (size_t i = 0; i < found.count; i++)
            mark_seen(locator, found.hits[i].word);
    *has_respelt = false;
    if (!locator->sought_count || !may_hold_sought_word(search, text))
        return found;
    if (found.hits != search->hits.items)
        keep_hits(search, found.hits, found.count);
    add_sought_words(search, text, has_respelt);
    return (struct document_hits){search->hits.items, search->hits.len, found.tokens};
}
