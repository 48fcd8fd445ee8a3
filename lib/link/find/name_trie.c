#include "link/find/name_trie.h"

static const char *const SECTIONS[NAME_TRIE_PARTS] = {
    "find-word-ends",  "find-word-bytes", "find-word-slots", "find-acro-ends",
    "find-acro-bytes", "find-acro-slots", "find-word-uses",  "find-nodes"};

static struct section *section_of(struct name_trie *trie, size_t number)
{
    struct section *all[NAME_TRIE_PARTS] = {
        &trie->words.starts,   &trie->words.bytes,    &trie->words.slots, &trie->acronyms.starts,
        &trie->acronyms.bytes, &trie->acronyms.slots, &trie->uses,        &trie->table};
    return all[number];
}

void name_trie_pack(const struct name_trie *trie, struct packed_part parts[NAME_TRIE_PARTS])
{
    struct name_trie copy = *trie;
    for (size_t i = 0; i < NAME_TRIE_PARTS; i++)
        parts[i] = (struct packed_part){SECTIONS[i], section_of(&copy, i)->data,
                                        section_of(&copy, i)->size};
}

void name_trie_unpack(struct name_trie *trie, const struct packed *file)
{
    for (size_t i = 0; i < NAME_TRIE_PARTS; i++)
        *section_of(trie, i) = packed_section(file, SECTIONS[i]);
    trie->nodes = section_at(&trie->table, 0, trie->table.size);
    trie->slots = trie->table.size / sizeof *trie->nodes;
    size_t first_free = 0;
    while (first_free < trie->slots && !is_free_node(&trie->nodes[first_free]))
        first_free++;
    if (first_free == trie->slots || trie->slots >= NODE_NONE)
        packed_fail(file, "the table of names is too full");
}

void name_trie_release(struct name_trie *trie)
{
    for (size_t i = 0; i < NAME_TRIE_PARTS; i++)
        flat_release(section_of(trie, i));
}
