// The part that a word plays in a terminology's names. It tells a tagger about words that no known
// mention has: one that often ends a name, or ends as many whole names do, may well be a mention.
#pragma once

#include "link/find/name_trie.h"

// Threads share it.
struct word_roles {
    const struct name_trie *trie;
    struct word_uses *affixes; // by a hash of a word's start or end: how many words have it
    size_t affix_count;
};

// Each is one of a few hundred classes.
struct word_role {
    uint32_t own, by_start, by_end;
};

void word_roles_build(struct word_roles *roles, const struct name_trie *trie);
// `word` is the folded word's number in the trie, or STRTAB_NONE.
struct word_role role_of(const struct word_roles *roles, struct span folded, uint32_t word);
void word_roles_release(struct word_roles *roles);

// Up to `count` code points of valid text.
struct span first_letters(struct span word, size_t count);
struct span last_letters(struct span word, size_t count);

// 0, 1, 2 for 2 and 3, 3 for 4 to 7, and so on.
static inline unsigned magnitude(uint64_t count)
{
    return count ? 64U - (unsigned)__builtin_clzll(count) : 0;
}
