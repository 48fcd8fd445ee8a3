// The kinds of evidence. A row holds them all for one reading and one concept. Its closest entry is
// the name or known mention of that concept that matches the reading best.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum feature {
    // The closest entry, as struct word_match has it.
    FEATURE_WORDS,           // the F-measure of the two sides' matched weight
    FEATURE_ALL_WORDS,       // its fourth power, which tells a whole match from a near one
    FEATURE_MENTION_MATCHED, // the share of the mention's weight that is matched
    FEATURE_PHRASE_MATCHED,  // and of the entry's
    FEATURE_WITHIN,          // all of the entry is in the mention
    FEATURE_MENTION_HEAD,    // the mention's head is matched
    FEATURE_MISSPELLING,     // the entry is the mention, but for a slip in a strange word
    FEATURE_OTHER_LETTER,    // the slip is doubtful; the more so, the rarer the entry's word
    FEATURE_OTHER_WORD,      // `words`, if each side has a word that the other lacks
    FEATURE_ADDS_MARK,       // it has a number, letter or sign that the mention lacks
    FEATURE_LACKS_MARK,      // the other way round
    FEATURE_OTHER_MARK,      // both
    FEATURE_NEGATION,        // a word is negated on one side only
    FEATURE_OPPOSITE,        // a word has the opposed prefix
    FEATURE_SWAPPED,         // marks, or words around a joining one, have changed places
    FEATURE_DISORDER,        // the share of the shared words that are out of order
    FEATURE_REORDERED,       // another concept's name has the same words in a better order or case
    FEATURE_CASE,            // it is an acronym, and the mention is in small letters

    // All the concept's entries that were found.
    FEATURE_COSINE,          // the best tf-idf cosine of the stems' trigrams
    FEATURE_COVERED,         // the share of the mention's weight that they match between them
    FEATURE_NAME_WORDS,      // the best `words` of a name
    FEATURE_PREFERRED_WORDS, // `words` of the preferred name
    FEATURE_PREFERRED_HEAD,  // its head and the mention's are both matched
    FEATURE_SAME_WORDS,      // a name has just the mention's stems
    FEATURE_PREFERRED_SAME,  // the preferred name has
    FEATURE_SAME_TOKENS,     // a name has just its tokens, in order
    FEATURE_SAME_SPELLING,   // a name is the mention, once both are folded
    FEATURE_SAME_CASE,       // it is so letter for letter
    FEATURE_PASSED_OVER,     // another concept's name is nearer to that, and no known mention is
    FEATURE_NAMES_FOUND,     // the log of how many of its names are much like the mention
    FEATURE_NAMES,           // the log of how many it has: well-known concepts have many

    // Known mentions. Counts are of documents, and their logs are taken.
    FEATURE_KNOWN_SAME,    // how often just these stems meant the concept
    FEATURE_KNOWN_SHARE,   // what share of their uses that is
    FEATURE_KNOWN_EXACT,   // how often just these words in this order did
    FEATURE_KNOWN_WORDS,   // the best `words` of a known mention, times its share
    FEATURE_KNOWN_VOTES,   // its share of the votes of all similar known mentions
    FEATURE_KNOWN_CONCEPT, // how often the concept is mentioned
    FEATURE_KNOWN_AT_ALL,  // whether it is
    FEATURE_NO_MATCH,      // the row is a ghost's

    // Cosines of learnt vectors.
    FEATURE_VECTOR_CENTRE,  // with the concept's mean direction
    FEATURE_VECTOR_NAME,    // with its nearest name
    FEATURE_VECTOR_NEAREST, // with its nearest names and known mentions, as a soft maximum
    FEATURE_VECTOR,         // the rank of a name by the user's own word vectors

    // The document. It lifts a concept only as far as that has the mention's words or initials.
    FEATURE_PHRASE_IN_DOCUMENT,  // it has the words that the closest entry adds
    FEATURE_CONCEPT_IN_DOCUMENT, // it has the other words of the concept's names
    FEATURE_NAMED,               // how often it uses another name of the concept
    FEATURE_NAMED_AGAIN,         // it does, and the mention is a name too
    FEATURE_INITIALS,            // the mention is an acronym with that name's initials
    FEATURE_SHORT_FORM,          // the mention as written is an entry, and its long form agrees
    FEATURE_UNEXPANDED,          // it is an entry, and the long form matches nothing well

    // Only for the decisions about a whole reading, in a copy of its best row.
    FEATURE_BIAS,        // always 1
    FEATURE_LEAD,        // the best row's share of the probability
    FEATURE_ACRONYM,     // the mention is one, and so may stand for anything
    FEATURE_ONE_WORD,    // it is some other single word
    FEATURE_PARTS_LEAST, // in a list: the least probability of a part's best concept
    FEATURE_PARTS_AGREE, // they are all one concept
    FEATURE_COUNT
};

enum {
    FEATURE_LANES = 8, // sums are kept in so many parts, which is the same on any CPU and fast
    FEATURE_ROOM = (FEATURE_COUNT + FEATURE_LANES - 1) / FEATURE_LANES * FEATURE_LANES
};

struct feature_row {
    float features[FEATURE_ROOM];
    uint32_t concept;
    uint32_t entry; // the name to show
    bool is_right;  // in training
};
