// What the parts of learnt vectors hold, in memory and in a packed file alike.
#pragma once

#include <stdint.h>

// Texts are the names, by their numbers, and then the distinct known mentions of each concept.
// A cell is a cluster of concepts whose centres are stored together; a place is a position there.
enum learnt_part {
    PART_SETTINGS,  // struct learnt_settings
    PART_KEYS,      // struct feature_slot: a hash table, a power of two long and never full
    PART_FEATURES,  // struct learnt_vector for each feature, at the scale that its slot gives
    PART_TEXTS,     // struct learnt_vector for each text
    PART_CONCEPTS,  // struct concept_place for each concept, and one more to end the last
    PART_MEMBERS,   // uint32_t: the texts of each concept in turn
    PART_CENTRES,   // struct learnt_vector for each place
    PART_PLACES,    // uint32_t for each place: its concept
    PART_CELLS,     // struct cell
    PART_CELL_MEANS // struct learnt_vector for each cell
};

struct learnt_settings {
    uint32_t name_count;
    char language[28]; // empty for no stems
};

// A key is looked for from the slot of its high half on, up to an empty one, whose key is 0.
struct feature_slot {
    uint64_t key;
    uint32_t feature;
    float scale;
};

struct concept_place {
    uint32_t first_member, place;
};
