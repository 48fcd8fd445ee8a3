#include "topic/words/word_scan.h"

#include "base/hash.h"
#include "base/strtab_sort.h"
#include "topic/words/phrases.h"

enum {
    // So that few tokens pass the filter by chance, as long as it stays in the cache.
    HASHES_PER_WORD = 32,
    HASHES_PER_WORD_LEAST = 16,
    CACHED_HASHES = 1 << 18
};

struct word_finder {
    struct strtab tokens;
    struct phrases phrases;
    struct word_table table;
    const struct word_kernels *kernels;
};

static void add_constants(struct word_table *table)
{
    for (size_t len = 1; len + 1 < COUNT_OF(table->multipliers); len++)
        table->multipliers[len + 1] = (hash_bytes("", 0, len) | 1) << 8 * (8 - MIN(len, 8));
    for (size_t byte = 0; byte < COUNT_OF(table->set_bits); byte++)
        for (uint16_t bit = 0; bit < 8; bit++)
            if (byte >> bit & 1)
                table->set_bits[byte][table->bit_counts[byte]++] = bit;
}

static void build_table(struct word_table *table, const struct strtab *words)
{
    const struct word_key no_key = {0, 1}; // no token has bytes after zeros
    size_t count = words->count, bits = 12;
    size_t hashes = MAX(MIN(count * HASHES_PER_WORD, CACHED_HASHES), count * HASHES_PER_WORD_LEAST);
    while ((size_t)1 << bits < hashes)
        bits++;
    *table = (struct word_table){
        .words = words,
        .keys = NEW_ARRAY(struct word_key, count + 1),
        .filter = NEW_ARRAY(uint8_t, (size_t)1 << bits),
        .slots = NEW_ARRAY(uint32_t, ((size_t)1 << bits) / WORD_HASHES_PER_SLOT),
        .shift = (unsigned)(64 - bits),
    };
    add_constants(table);
    table->keys[0] = no_key;
    table->filter[0] = 1;
    for (uint32_t id = 0; id < count; id++) {
        struct span word = strtab_key(words, id);
        bool fits = word.len < WORD_KEY_BYTES;
        size_t hash = word_hash(table, word.data, word.len);
        uint32_t *slot = &table->slots[hash / WORD_HASHES_PER_SLOT];
        table->keys[id + 1] = fits ? word_key(word.data, word.len) : no_key;
        table->filter[hash] = 1;
        *slot |= *slot ? WORD_SLOT_CROWDED : (id + 1) << 1 | (fits ? 0 : WORD_SLOT_CROWDED);
    }
}

static struct word_finder *finder_of(const struct strtab *words, bool with_phrases)
{
    struct word_finder *finder = NEW(struct word_finder);
    free(strtab_add_all(&finder->tokens, words));
    if (with_phrases)
        phrases_build(&finder->phrases, &finder->tokens);
    build_table(&finder->table, &finder->tokens);
    finder->kernels = word_kernels();
    return finder;
}

struct word_finder *word_finder_new(const struct strtab *words)
{
    return finder_of(words, true);
}

struct word_finder *word_finder_new_literal(const struct strtab *words)
{
    return finder_of(words, false);
}

void word_finder_free(struct word_finder *finder)
{
    strtab_release(&finder->tokens);
    phrases_release(&finder->phrases);
    free(finder->table.keys);
    free(finder->table.filter);
    free(finder->table.slots);
    free(finder);
}

const struct strtab *word_finder_tokens(const struct word_finder *finder)
{
    return &finder->tokens;
}

// Takes whole tokens off the text: as many as the kernel takes, or one that is too long for it.
static struct span take_piece(struct span *rest)
{
    struct span piece = *rest;
    if (piece.len > WORD_PIECE_BYTES) {
        piece.len = WORD_PIECE_BYTES;
        while (piece.len && piece.data[piece.len] != ' ')
            piece.len--;
        const char *space = span_find(span_skip(*rest, piece.len), ' ');
        piece.len = space ? (size_t)(space - piece.data) : rest->len;
    }
    *rest = span_skip(*rest, MIN(piece.len + 1, rest->len));
    return piece;
}

static size_t find_hits(struct word_scan *scan, struct span piece, struct word_hit *hits)
{
    const struct word_finder *finder = scan->finder;
    if (piece.len <= WORD_PIECE_BYTES)
        return finder->kernels->find(&finder->table, piece, &scan->tokens, hits);
    *hits = (struct word_hit){strtab_find(&finder->tokens, piece), scan->tokens, scan->tokens};
    scan->tokens++;
    return hits->word != STRTAB_NONE;
}

static void join_phrases(struct word_scan *scan, size_t from)
{
    size_t count = 0;
    ARRAY_RESERVE(scan->with_phrases, PHRASE_PARTS_MOST);
    for (size_t at = from; at < scan->found.len; at++) {
        count += phrases_ending_at(&scan->finder->phrases, scan->found.items, at,
                                   scan->with_phrases.items + count);
        ARRAY_RESERVE(scan->with_phrases, count + PHRASE_PARTS_MOST);
    }
    scan->hits = scan->with_phrases.items;
    scan->hit_count = count;
}

bool word_scan_next(struct word_scan *scan)
{
    if (!scan->rest.len)
        return false;
    // A phrase may have begun in the piece before.
    size_t kept = MIN(scan->found.len, PHRASE_PARTS_MOST);
    ARRAY_RESERVE(scan->found, PHRASE_PARTS_MOST + WORD_PIECE_BYTES / 2 + 2);
    struct word_hit *found = scan->found.items;
    if (kept)
        memmove(found, found + scan->found.len - kept, kept * sizeof *found);
    scan->hits = found + kept;
    scan->hit_count = find_hits(scan, take_piece(&scan->rest), found + kept);
    scan->found.len = kept + scan->hit_count;
    if (phrases_exist(&scan->finder->phrases))
        join_phrases(scan, kept);
    return true;
}

void word_scan_release(struct word_scan *scan)
{
    free(scan->found.items);
    free(scan->with_phrases.items);
}
