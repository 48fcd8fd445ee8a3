// What the tagger sees of a token: the words around it, and the names and short forms it is in.
#pragma once

#include "link/find/finder_model.h"
#include "link/find/name_search.h"
#include "link/find/word_roles.h"

enum {
    FEATURES_MOST = 64, // in one list
    WORD_REACH = 2,     // a word's own features speak for the tokens this far to each side
    WORD_PLACES = 2 * WORD_REACH + 1
};

struct features {
    size_t count;
    feature_key items[FEATURES_MOST];
};

static inline void add_feature(struct features *features, uint64_t kind, uint64_t value)
{
    features->items[features->count++] = feature_of(kind, value);
}

// Hashes of what a spelling is like.
struct word_traits {
    uint64_t form;  // the linker's: one for a word's spellings and numbers
    uint64_t shape; // its runs of capitals, small letters and digits
    uint64_t ending;
    struct word_role role;
};

// What the searches for names and short forms found at a token.
struct token_notes {
    uint8_t in_name, in_mention, in_long_form, in_short_form; // a tag
    uint8_t name_length;                                      // in tokens, up to a limit
    uint32_t abbreviation; // of the short or long form that it is in
};

// A text, read for the tagger. One for each thread; ready when zeroed.
struct feature_reader {
    struct name_search search;
    ARRAY(struct word_traits) traits; // by spelling
    uint32_t era;
    ARRAY(struct token_notes) notes;
    ARRAY(struct token_range) long_forms; // by abbreviation
    struct buf form;
};

void feature_reader_read(struct feature_reader *reader, const struct word_roles *roles,
                         struct span text);
void feature_reader_release(struct feature_reader *reader);

// The features that a spelling gives the token `place - WORD_REACH` places before it.
void word_features(struct feature_reader *reader, uint32_t spelling, size_t place,
                   struct features *features);
// The feature of a token that names alone give this tag.
feature_key by_names_feature(enum tag tag);
// The token's other features, of which that one is the last.
void context_features(const struct feature_reader *reader, uint32_t token,
                      struct features *features);

static inline const struct raw_tokens *tokens_of(const struct feature_reader *reader)
{
    return &reader->search.reader.tokens;
}

// The token may be one that pads the text.
static inline const struct word_traits *traits_at(const struct feature_reader *reader,
                                                  ptrdiff_t token)
{
    return &reader->traits.items[tokens_of(reader)->items[token].spelling];
}
