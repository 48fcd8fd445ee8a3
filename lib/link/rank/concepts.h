// A terminology's concepts, numbered in the order of their first names. A concept is the first id
// of a row; the row's other ids are its alternatives.
#pragma once

#include "base/groups.h"
#include "link/mention/id_set.h"

// One name of one concept.
struct name_use {
    uint32_t name, concept;
    uint32_t set; // which of the name's sets of ids
    bool preferred;
};

struct concepts {
    uint32_t count;
    ARRAY(struct name_use) uses; // in the order of the names
    struct id_set ids;
    struct groups ids_of_concept; // its own first
};

void concepts_read(struct concepts *concepts, const struct terminology *terms);
void concepts_release(struct concepts *concepts);

// Two numbers as a key for a string table.
#define PAIR_KEY(a, b) ((struct span){(const char *)(uint32_t[]){a, b}, 2 * sizeof(uint32_t)})
