// What the linker knows of a terminology and its known mentions, as flat arrays that are built in
// memory or lie in a packed file. Threads share it. lexpipe-index(5) lists the sections.
//
// An entry is one phrase for one concept: a name, or the text of known mentions. Its tokens keep
// all that phrase_read found. Its bag is just the set of its stems, by which it is searched for.
#pragma once

#include "io/flat.h"
#include "link/gram/gram_packed.h"
#include "link/phrase/phrase.h"

enum {
    PHRASE_WORDS_MOST = 64, // a longer phrase is compared by its first so many
    LEXICON_PARTS_MOST = 40
};

// A token is the number of a word's form, shifted left past these flags.
enum {
    TOKEN_NEGATED = 1,
    TOKEN_AFTER_BREAK = 2,
    TOKEN_SHIFT = 2
};

static inline uint32_t token_of(uint32_t form, struct phrase_word word)
{
    return form << TOKEN_SHIFT | word.negated * TOKEN_NEGATED |
           word.after_break * TOKEN_AFTER_BREAK;
}

struct entry {
    uint32_t concept;
    uint32_t name, set; // as in a name_use; 0 for known mentions
    uint32_t sources;   // the documents that have it as a known mention; 0 for a name
    uint32_t first_token;
    uint16_t token_count;
    uint8_t is_preferred;
    uint8_t is_acronym; // and the terminology has small letters, so that its capitals tell
};

struct form_facts {
    uint32_t stem, kind;
};

struct stem_facts {
    float weight;      // how much it tells
    uint32_t in_names; // 0 if only known mentions have it
};

struct concept_facts {
    uint32_t preferred_entry;
    uint32_t name_bags; // how many different things it is called
    uint32_t sources;   // the documents that are known to mention it
};

struct lexicon_settings {
    char language[24];
    // Concepts from this number on are ghosts: known mentions that match nothing in the terminology
    // stand for them. They compete like the others, and are never written.
    uint32_t concept_count;
    uint32_t bag_count;
    float strange_weight; // of a word that the lexicon lacks
};

// A share of something, as a list holds it.
#define SHARE_UNIT 65536.0F

struct lexicon {
    const struct terminology *terms;
    struct lexicon_settings settings;
    struct language language;

    struct flat_table forms, stems;
    struct section form_facts, stem_facts;
    struct flat_lists synonyms; // by stem: pairs of a stem and a share, which is their strength
    struct flat_table opposed;  // pairs of prefixes: "hyper hypo"

    struct flat_table bags;     // the key is the stems' numbers, rising
    struct gram_index trigrams; // of the bags' stems, each between spaces
    struct section bag_starts;  // in `entries`, which are in the order of their bags
    struct section entries, tokens;
    struct section bag_of_name;

    struct section concept_facts;
    struct flat_table concept_ids; // split by '|'
    struct flat_lists profiles;    // by concept: pairs of a stem and its share of the names' weight
};

// The parts borrow from the lexicon and from `labels`. Returns their number.
size_t lexicon_pack(const struct lexicon *lexicon, struct gram_labels *labels,
                    struct packed_part *parts);
// From the file that the terminology came from.
void lexicon_unpack(struct lexicon *lexicon, const struct terminology *terms);
void lexicon_release(struct lexicon *lexicon);

// A set of stems.
struct bag {
    size_t count;
    uint32_t stems[PHRASE_WORDS_MOST]; // rising
};

void bag_add(struct bag *bag, uint32_t stem);

static inline bool bag_has(const struct bag *bag, uint32_t stem)
{
    for (size_t i = 0; i < bag->count; i++)
        if (bag->stems[i] == stem)
            return true;
    return false;
}

static inline struct span bag_key(const struct bag *bag)
{
    return (struct span){(const char *)bag->stems, bag->count * sizeof *bag->stems};
}

// The bag's number, or STRTAB_NONE.
uint32_t find_bag(const struct lexicon *lexicon, const struct bag *bag);

static inline struct group stems_of_bag(const struct lexicon *lexicon, uint32_t bag)
{
    const uint32_t *starts = SECTION_ITEMS(&lexicon->bags.starts, uint32_t, bag, 2);
    size_t count = MIN((starts[1] - starts[0]) / sizeof(uint32_t), PHRASE_WORDS_MOST);
    return (struct group){
        SECTION_ITEMS(&lexicon->bags.bytes, uint32_t, starts[0] / sizeof(uint32_t), count), count};
}

static inline const struct entry *entry_at(const struct lexicon *lexicon, uint32_t number)
{
    return FLAT_ITEM(&lexicon->entries, struct entry, number);
}

// The numbers of a bag's entries, from `first` up to `end`. Its names come before known mentions.
struct entry_range {
    uint32_t first, end;
};

static inline struct entry_range entries_of_bag(const struct lexicon *lexicon, uint32_t bag)
{
    const uint32_t *starts = SECTION_ITEMS(&lexicon->bag_starts, uint32_t, bag, 2);
    return (struct entry_range){starts[0], starts[1]};
}

static inline bool is_name_bag(const struct lexicon *lexicon, uint32_t bag)
{
    return !entry_at(lexicon, entries_of_bag(lexicon, bag).first)->sources;
}

static inline struct form_facts facts_of_form(const struct lexicon *lexicon, uint32_t form)
{
    return *FLAT_ITEM(&lexicon->form_facts, struct form_facts, form);
}

static inline struct group tokens_of(const struct lexicon *lexicon, const struct entry *entry)
{
    size_t count = MIN(entry->token_count, PHRASE_WORDS_MOST);
    return (struct group){SECTION_ITEMS(&lexicon->tokens, uint32_t, entry->first_token, count),
                          count};
}

static inline struct concept_facts facts_of_concept(const struct lexicon *lexicon, uint32_t concept)
{
    return *FLAT_ITEM(&lexicon->concept_facts, struct concept_facts, concept);
}

static inline size_t concepts_and_ghosts(const struct lexicon *lexicon)
{
    return lexicon->concept_facts.size / sizeof(struct concept_facts);
}

static inline bool is_ghost(const struct lexicon *lexicon, uint32_t concept)
{
    return concept >= lexicon->settings.concept_count;
}

// Of an entry that is a name: valid UTF-8, whatever a file holds.
struct span entry_spelling(const struct lexicon *lexicon, const struct entry *entry);
// For a stem that the lexicon lacks too, which is STRTAB_NONE.
struct stem_facts facts_of_stem(const struct lexicon *lexicon, uint32_t stem);
// Notes the numbers of the type's form and stem in it. Either may be STRTAB_NONE.
const struct word_type *look_up_word(const struct lexicon *lexicon, struct phraser *phraser,
                                     size_t word);

// Whether the text is short, has no space, and has two or more capitals.
bool is_acronym(struct span text);
