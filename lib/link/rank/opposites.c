#include "link/rank/opposites.h"

enum {
    PREFIX_BYTES_MOST = 7,
    PREFIX_BYTES_LEAST = 2, // to be learnt; a word with none is often just the wider term
    ROOT_BYTES_LEAST = 4,
    ENDING_BYTES_MOST = 3, // by which the roots may differ: "hypokalem", "hyperkalemia"
    NEIGHBOURS = 6,        // how far apart two words may be, when sorted by their ends
    PAIRS_LEAST = 3,
    KEY_BYTES = 2 * PREFIX_BYTES_MOST + 1
};

static const char *const GIVEN[][2] = {
    {"hypo", "hyper"},  {"micro", "macro"}, {"brady", "tachy"}, {"pre", "post"},
    {"intra", "extra"}, {"intra", "inter"}, {"endo", "exo"},    {"sub", "supra"},
    {"over", "under"},  {"uni", "bi"},      {"mono", "poly"},   {"homo", "hetero"},
    {"ab", "ad"},       {"in", "ex"},       {"in", "de"},       {"", "a"},
    {"", "an"},         {"", "anti"},       {"", "un"},         {"", "in"},
    {"", "im"},         {"", "ir"},         {"", "dis"},        {"", "non"},
    {"", "ant"},        {"", "de"},         {"up", "down"},     {"mono", "di"},
    {"di", "tri"},      {"af", "ef"},       {"ecto", "endo"},
};

// The prefixes in byte order, less any end that they share: "micro" and "macro" give "ma mi".
static struct span prefix_key(struct span a, struct span b, char key[KEY_BYTES])
{
    while (a.len && b.len && a.data[a.len - 1] == b.data[b.len - 1])
        a.len--, b.len--;
    bool in_order = span_compare(a, b) < 0;
    struct span first = in_order ? a : b, second = in_order ? b : a;
    memcpy(key, first.data, first.len);
    key[first.len] = ' ';
    memcpy(key + first.len + 1, second.data, second.len);
    return (struct span){key, first.len + 1 + second.len};
}

static size_t shared_end(struct span a, struct span b)
{
    size_t end = 0;
    while (end < MIN(a.len, b.len) && a.data[a.len - 1 - end] == b.data[b.len - 1 - end])
        end++;
    return end;
}

struct stem_by_end {
    struct span text;
    uint64_t last_bytes; // the last one highest
    uint32_t number;
};

static int compare_ends(const void *left, const void *right)
{
    const struct stem_by_end *a = left, *b = right;
    if (a->last_bytes != b->last_bytes)
        return a->last_bytes < b->last_bytes ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

// Words with one root become neighbours. Returns how many are long enough to have a prefix.
static size_t sort_by_ends(struct stem_by_end *stems, const struct lexicon *lexicon, uint32_t count)
{
    size_t kept = 0;
    for (uint32_t number = 0; number < count; number++) {
        struct stem_by_end stem = {flat_key(&lexicon->stems, number), 0, number};
        if (stem.text.len <= PREFIX_BYTES_LEAST + ROOT_BYTES_LEAST)
            continue;
        for (size_t i = 1; i <= sizeof stem.last_bytes; i++)
            stem.last_bytes = stem.last_bytes << 8 |
                              (i <= stem.text.len ? (uint8_t)stem.text.data[stem.text.len - i] : 0);
        stems[kept++] = stem;
    }
    qsort(stems, kept, sizeof *stems, compare_ends);
    return kept;
}

struct flat_table opposed_prefixes(const struct word_pairs *same_concept,
                                   const struct lexicon *lexicon, uint32_t stem_count)
{
    struct stem_by_end *stems = NEW_ARRAY(struct stem_by_end, stem_count);
    size_t count = sort_by_ends(stems, lexicon, stem_count);
    struct strtab keys = {0}, opposed = {0};
    ARRAY(int64_t) votes = {0}; // by key: a pair of words is for it, unless they share a concept
    ARRAY_RESERVE(votes, 1);
    char key[KEY_BYTES];
    for (size_t i = 0; i < count; i++)
        for (size_t j = i + 1; j < MIN(i + 1 + NEIGHBOURS, count); j++) {
            size_t root = shared_end(stems[i].text, stems[j].text);
            struct span a = {stems[i].text.data, stems[i].text.len - root};
            struct span b = {stems[j].text.data, stems[j].text.len - root};
            if (root <= ROOT_BYTES_LEAST || MIN(a.len, b.len) < PREFIX_BYTES_LEAST ||
                MAX(a.len, b.len) > PREFIX_BYTES_MOST)
                continue;
            uint32_t number = strtab_add(&keys, prefix_key(a, b, key));
            if (number == votes.len)
                ARRAY_PUSH(votes, 0);
            votes.items[number] +=
                word_pairs_have(same_concept, stems[i].number, stems[j].number) ? -PAIRS_LEAST : 1;
        }
    for (size_t i = 0; i < COUNT_OF(GIVEN); i++)
        strtab_add(&opposed, prefix_key(span_of(GIVEN[i][0]), span_of(GIVEN[i][1]), key));
    for (uint32_t number = 0; number < votes.len; number++)
        if (votes.items[number] >= PAIRS_LEAST)
            strtab_add(&opposed, strtab_key(&keys, number));
    free(stems);
    free(votes.items);
    strtab_release(&keys);
    return flat_table_of(&opposed);
}

static bool is_one_root(struct span a, struct span b)
{
    size_t shared = ROOT_BYTES_LEAST;
    while (shared < MIN(a.len, b.len) && a.data[shared] == b.data[shared])
        shared++;
    return MAX(a.len, b.len) - shared <= ENDING_BYTES_MOST;
}

bool are_opposites(const struct lexicon *lexicon, struct span a, struct span b)
{
    char key[KEY_BYTES];
    for (size_t i = 0; i <= PREFIX_BYTES_MOST && i + ROOT_BYTES_LEAST <= a.len; i++)
        for (size_t j = 0; j <= PREFIX_BYTES_MOST && j + ROOT_BYTES_LEAST <= b.len; j++)
            if (!memcmp(a.data + i, b.data + j, ROOT_BYTES_LEAST))
                return is_one_root(span_skip(a, i), span_skip(b, j)) &&
                       flat_find(&lexicon->opposed, prefix_key((struct span){a.data, i},
                                                               (struct span){b.data, j}, key)) !=
                           STRTAB_NONE;
    return false;
}
