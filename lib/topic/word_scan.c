#include "topic/word_scan.h"

#include "simd/text_kernels.h"
#include "topic/phrases.h"

enum {
    PIECE_BYTES = 8 << 10,
    // A sparse table turns most tokens away at once, as long as it stays in the cache.
    SLOTS_PER_WORD = 32,
    SLOTS_PER_WORD_LEAST = 4,
    CACHED_SLOTS = 1 << 17
};

struct word_finder {
    struct strtab tokens;
    struct phrases phrases;
    struct word_table table;
    const struct text_kernels *text_kernels;
    const struct word_kernels *word_kernels;
};

static struct word_table table_of(const struct strtab *words)
{
    size_t count = words->count, bits = 8;
    size_t wanted = MAX(MIN(count * SLOTS_PER_WORD, CACHED_SLOTS), count * SLOTS_PER_WORD_LEAST);
    while ((size_t)1 << bits < wanted)
        bits++;
    struct word_table table = {
        .words = words,
        .keys = NEW_ARRAY(struct word_key, count),
        .slots = NEW_ARRAY(uint32_t, (size_t)1 << bits),
        .shift = (unsigned)(64 - bits),
    };
    for (uint32_t id = 0; id < count; id++) {
        struct span word = strtab_key(words, id);
        bool fits = word.len < WORD_KEY_BYTES;
        // No token's key has bytes after zeros.
        table.keys[id] = fits ? word_key(word.data, word.len) : (struct word_key){0, 1};
        uint32_t *slot = &table.slots[word_slot(word.data, word.len, table.shift)];
        *slot |= *slot ? WORD_SLOT_CROWDED : (id + 1) << 1 | (fits ? 0 : WORD_SLOT_CROWDED);
    }
    return table;
}

struct word_finder *word_finder_new(const struct strtab *words)
{
    struct word_finder *finder = NEW(struct word_finder);
    for (uint32_t id = 0; id < words->count; id++)
        strtab_add(&finder->tokens, strtab_key(words, id));
    phrases_build(&finder->phrases, &finder->tokens);
    finder->table = table_of(&finder->tokens);
    finder->text_kernels = text_kernels();
    finder->word_kernels = word_kernels();
    return finder;
}

void word_finder_free(struct word_finder *finder)
{
    strtab_release(&finder->tokens);
    phrases_release(&finder->phrases);
    free(finder->table.keys);
    free(finder->table.slots);
    free(finder);
}

const struct strtab *word_finder_tokens(const struct word_finder *finder)
{
    return &finder->tokens;
}

// Takes a piece off the text, fills in where its tokens end, and returns their number.
static size_t split_piece(struct word_scan *scan)
{
    struct span rest = scan->rest;
    ARRAY_RESERVE(scan->ends, 1 + PIECE_BYTES + 64);
    uint32_t *ends = scan->ends.items + 1;
    ends[-1] = UINT32_MAX;
    size_t len = MIN(rest.len, PIECE_BYTES);
    size_t spaces = scan->finder->text_kernels->find_all(rest.data, len, ' ', ends);
    const char *space = span_find(span_skip(rest, len), ' ');
    len = space ? (size_t)(space - rest.data) : rest.len;
    ends[spaces] = (uint32_t)len;
    scan->rest = span_skip(rest, len + (space != NULL));
    return spaces + 1;
}

static void join_phrases(struct word_scan *scan, size_t from)
{
    size_t count = 0;
    for (size_t at = from; at < scan->found.len; at++) {
        ARRAY_RESERVE(scan->with_phrases, count + PHRASE_PARTS_MOST);
        count += phrases_ending_at(&scan->finder->phrases, scan->found.items, at,
                                   scan->with_phrases.items + count);
    }
    scan->hits = scan->with_phrases.items;
    scan->hit_count = count;
}

bool word_scan_next(struct word_scan *scan)
{
    if (!scan->rest.len)
        return false;
    const struct word_finder *finder = scan->finder;
    const char *piece = scan->rest.data;
    size_t tokens = split_piece(scan);
    // A phrase may have begun in the piece before.
    size_t kept = MIN(scan->found.len, PHRASE_PARTS_MOST);
    ARRAY_RESERVE(scan->found, kept + tokens);
    struct word_hit *found = scan->found.items;
    if (kept)
        memmove(found, found + scan->found.len - kept, kept * sizeof *found);
    scan->hits = found + kept;
    scan->hit_count = finder->word_kernels->find(&finder->table, piece, scan->ends.items + 1,
                                                 tokens, &scan->tokens, found + kept);
    scan->found.len = kept + scan->hit_count;
    if (phrases_exist(&finder->phrases))
        join_phrases(scan, kept);
    return true;
}

void word_scan_release(struct word_scan *scan)
{
    free(scan->ends.items);
    free(scan->found.items);
    free(scan->with_phrases.items);
}
