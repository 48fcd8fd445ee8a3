#include "link/find/plurals.h"

enum {
    PLURAL_BYTES_LEAST = 4, // or "was" would be a plural
    WORD_BYTES_MOST = 64
};

// No chain of these leads back to its start.
#define ENDING(plural, singular)           \
    {                                      \
        {plural, sizeof(plural) - 1},      \
        {                                  \
            singular, sizeof(singular) - 1 \
        }                                  \
    }
static const struct {
    struct span plural, singular;
} ENDINGS[] = {
    ENDING("s", ""),          ENDING("ies", "y"),          ENDING("sses", "ss"),
    ENDING("uses", "us"),     ENDING("nses", "ns"),        ENDING("xes", "x"),
    ENDING("hes", "h"),       ENDING("oes", "o"),          ENDING("ves", "f"),
    ENDING("ses", "sis"),     ENDING("ices", "ex"),        ENDING("ices", "ix"),
    ENDING("ae", "a"),        ENDING("i", "us"),           ENDING("ria", "rium"),
    ENDING("mata", "ma"),     ENDING("men", "man"),        ENDING("feet", "foot"),
    ENDING("teeth", "tooth"), ENDING("children", "child"), ENDING("mice", "mouse"),
};

// Looks up the word with its ending swapped, to the singular or to the plural.
static uint32_t find_swapped(const struct flat_table *vocabulary, struct span word,
                             bool to_singular)
{
    char swapped[WORD_BYTES_MOST + 8];
    for (size_t i = 0; i < COUNT_OF(ENDINGS) && word.len && word.len <= WORD_BYTES_MOST; i++) {
        struct span from = to_singular ? ENDINGS[i].plural : ENDINGS[i].singular;
        struct span to = to_singular ? ENDINGS[i].singular : ENDINGS[i].plural;
        if ((from.len && span_end(from)[-1] != span_end(word)[-1]) || !span_ends_with(word, from))
            continue;
        size_t kept = word.len - from.len;
        memcpy(swapped, word.data, kept);
        memcpy(swapped + kept, to.data, to.len);
        struct span other = {swapped, kept + to.len}, plural = to_singular ? word : other;
        if (plural.len < PLURAL_BYTES_LEAST || span_ends_with(plural, SPAN("ss")))
            continue;
        uint32_t number = flat_find(vocabulary, other);
        if (number != STRTAB_NONE)
            return number;
    }
    return STRTAB_NONE;
}

uint32_t find_in_either_number(const struct flat_table *vocabulary, struct span word)
{
    uint32_t number = find_swapped(vocabulary, word, true);
    if (number == STRTAB_NONE) {
        number = flat_find(vocabulary, word);
        if (number != STRTAB_NONE)
            return number;
        number = find_swapped(vocabulary, word, false);
    }
    // What was found may have a singular of its own.
    for (uint32_t next = number; next != STRTAB_NONE;)
        next = find_swapped(vocabulary, flat_key(vocabulary, number = next), true);
    return number;
}
