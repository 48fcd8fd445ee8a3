// Mentions whose concepts are known (--known): more names, and examples to fit the ranker to.
#pragma once

#include "link/mention/documents.h"
#include "link/rank/concepts.h"

// Repeats within a document are one.
struct known_mention {
    uint32_t written, meant; // among `texts`; as its document means it
    uint32_t source;         // its document's id, numbered; with no such label, its own number
    uint32_t document;       // among --docs, or STRTAB_NONE
    uint32_t repeats;
};

// Empty when zeroed.
struct known {
    ARRAY(struct known_mention) mentions;
    struct strtab texts;
    // Rising. A mention with no match has one ghost, which is numbered past the concepts. Those of
    // one id that the terminology lacks share a ghost; those marked as having no match, of one
    // text.
    struct groups concepts_of_mention;
};

struct known_input {
    struct stream stream;
    const struct documents *documents; // may be NULL
    // Optional. It sees every record, whatever its gold.
    void (*visit)(void *context, const struct record *record);
    void *context;
};

// Fails if there are none, or if the terminology lacks most of their ids.
void known_read(struct known *known, const struct known_input *input,
                const struct concepts *concepts);
void known_release(struct known *known);

// Sorts the numbers and drops repeats. Returns how many are left.
size_t sort_distinct(uint32_t *numbers, size_t count);
