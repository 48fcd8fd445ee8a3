// A reading is one text that a mention may stand for, made ready to be compared with entries.
#pragma once

#include "link/rank/lexicon.h"

struct read_word {
    struct span form_text, stem_text;
    uint32_t form, stem; // in the lexicon, or STRTAB_NONE
    enum word_kind kind;
    bool negated;
    bool is_strange; // no name has it, so it may be misspelt
    float weight;    // 0 unless it is a content word
    struct group synonyms;
};

// It lasts until the phraser reads again.
struct reading {
    struct span text, folded;
    size_t count;
    struct read_word words[PHRASE_WORDS_MOST];
    uint32_t tokens[PHRASE_WORDS_MOST]; // as an entry with this text would have them
    size_t head;                        // see head_finder
    float weight;                       // of all the words
    struct bag bag;                     // with STRTAB_NONE for any stem that the lexicon lacks
};

void reading_set(struct reading *reading, const struct lexicon *lexicon, struct phraser *phraser,
                 struct span text);
// Whether the text has symbols that the lexicon lacks as they are spaced. `out` then has it spaced
// the other way: "TNF a" for "TNFa", "AT" for "A-T".
bool reading_respace(const struct reading *reading, const struct lexicon *lexicon, struct buf *out);
// Sets `out` to what the lexicon's trigrams are searched for.
void reading_search_text(const struct reading *reading, struct buf *out);

// Calls `found` for each of the lexicon's bags that is one step from the reading's: a run of its
// words, all but one of them, or all with one replaced by a synonym or by what it is a slip of.
void visit_near_bags(const struct reading *reading, const struct lexicon *lexicon,
                     void (*found)(void *context, uint32_t bag), void *context);

// A phrase's head says what kind of thing it is. It is the last plain word before any joining word
// or break: "lung CANCER 2", "CANCER of the lung", "CANCER, lung". Zero it, and show it each word.
struct head_finder {
    size_t head;
    bool has_head, is_done;
};

static inline void head_finder_see(struct head_finder *finder, size_t place, enum word_kind kind,
                                   bool after_break)
{
    finder->is_done |= finder->has_head && (after_break || kind == WORD_JOINING);
    if (!finder->is_done && kind == WORD_PLAIN)
        *finder = (struct head_finder){place, true, false};
}

enum slip {
    NO_SLIP,
    PLAIN_SLIP,   // one letter was left out, added, or moved by up to two places
    DOUBTFUL_SLIP // one was changed, or it is the first: so are "nitrite" and "methanol" made
};

enum slip slip_between(struct span a, struct span b);
