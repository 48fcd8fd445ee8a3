#include "link/find/word_roles.h"

#include "base/hash.h"
#include "base/unicode.h"

enum {
    START_LETTERS = 7, // enough to join "galactosemic" to "galactosemia"
    END_LETTERS = 4,
    AFFIXES_PER_WORD = 16 // so that few share a count
};

struct span first_letters(struct span word, size_t count)
{
    const char *at = word.data;
    for (; count && at < span_end(word); count--)
        utf8_next(&at);
    return span_between(word.data, at);
}

struct span last_letters(struct span word, size_t count)
{
    const char *at = span_end(word);
    while (count && at > word.data)
        count -= !is_utf8_tail(*--at);
    return span_between(at, span_end(word));
}

static struct word_uses *affix_of(const struct word_roles *roles, struct span word, bool at_end)
{
    struct span affix =
        at_end ? last_letters(word, END_LETTERS) : first_letters(word, START_LETTERS);
    return &roles->affixes[hash_bytes(affix.data, affix.len, at_end) % roles->affix_count];
}

void word_roles_build(struct word_roles *roles, const struct name_trie *trie)
{
    size_t word_count = trie->uses.size / sizeof(struct word_uses);
    const struct word_uses *uses = SECTION_ITEMS(&trie->uses, struct word_uses, 0, word_count);
    roles->trie = trie;
    roles->affix_count = word_count * AFFIXES_PER_WORD + 1;
    roles->affixes = NEW_ARRAY(struct word_uses, roles->affix_count);
    for (uint32_t word = 0; word < word_count; word++)
        for (int at_end = 0; at_end < 2 && uses[word].all; at_end++) {
            struct word_uses *affix = affix_of(roles, flat_key(&trie->words, word), at_end);
            affix->all++;
            affix->alone += uses[word].alone > 0;
        }
}

// How common something is, how much of it is `part` (from 0 for none to 4 for all), and a flag.
static uint32_t class_of(uint32_t all, uint32_t part, bool flag)
{
    uint32_t share = part ? 1 + (uint32_t)(3.1 * MIN(part, all) / MAX(all, 1)) : 0;
    return (all ? 1 + magnitude(all) / 2 : 0) + 32 * share + 256U * flag;
}

struct word_role role_of(const struct word_roles *roles, struct span folded, uint32_t word)
{
    bool is_listed = word != STRTAB_NONE;
    struct span plain = is_listed ? flat_key(&roles->trie->words, word) : folded;
    struct word_uses own =
        is_listed ? *FLAT_ITEM(&roles->trie->uses, struct word_uses, word) : (struct word_uses){0};
    struct word_uses start = *affix_of(roles, plain, false), end = *affix_of(roles, plain, true);
    return (struct word_role){class_of(own.all, own.last, own.alone),
                              class_of(start.all, start.alone, is_listed),
                              class_of(end.all, end.alone, is_listed)};
}

void word_roles_release(struct word_roles *roles)
{
    free(roles->affixes);
}
