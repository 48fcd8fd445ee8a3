// The concept that each id of a terminology stands for, and that concept's name.
#pragma once

#include "link/mention/id_set.h"

struct id_concept {
    uint32_t concept; // the number of its first id
    uint32_t name;
    int claim; // see add_set
};

// Empty when zeroed.
struct id_concepts {
    struct id_set set;
    ARRAY(struct id_concept) of_id;
};

// A concept's first id stands for it, even if another concept lists that id too.
void id_concepts_build(struct id_concepts *concepts, const struct terminology *terms);
// The number of an id. A new one stands for itself, and has no name.
uint32_t id_concepts_add(struct id_concepts *concepts, struct span id);
void id_concepts_release(struct id_concepts *concepts);
