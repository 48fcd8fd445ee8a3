// What training a finder gives: weights by feature, as a hash table that a linker's file holds.
#pragma once

#include "io/packed.h"
#include "link/find/lattice.h"

// A feature is known by a hash of what it says, which is never 0.
typedef uint64_t feature_key;

static inline feature_key feature_of(uint64_t kind, uint64_t value)
{
    uint64_t mixed = (kind * 0xc2b2ae3d27d4eb4f ^ value) * 0x9e3779b97f4a7c15;
    return (mixed ^ mixed >> 29) | 1;
}

// A feature of spans uses the first of the four weights.
struct feature_weights {
    feature_key key; // 0 in a free slot
    tag_scores weights;
};

// A feature is in one of two slots (cuckoo hashing), so looking it up takes no branch.
struct finder_model {
    const struct feature_weights *slots; // NULL if there is no model
    size_t slot_count;
    struct feature_weights *owned;
};

// Makes room for `count` features, which finder_model_add then takes.
void finder_model_start(struct finder_model *model, size_t count);
void finder_model_add(struct finder_model *model, feature_key key, tag_scores weights);
struct packed_part finder_model_pack(const struct finder_model *model);
// The file may be NULL, or have no finder.
void finder_model_unpack(struct finder_model *model, const struct packed *file);
void finder_model_release(struct finder_model *model);

// Each half of the key picks a slot.
static inline size_t feature_slot(const struct finder_model *model, feature_key key, int half)
{
    return (uint32_t)(key >> 32 * half) * (uint64_t)model->slot_count >> 32;
}

// Zeros for a feature that the model lacks.
static inline tag_scores weights_of(const struct finder_model *model, feature_key key)
{
    typedef int32_t bits __attribute__((vector_size(sizeof(tag_scores))));
    bits found = {0};
    for (int half = 0; half < 2; half++) {
        const struct feature_weights *slot = &model->slots[feature_slot(model, key, half)];
        found |= (bits)slot->weights & -(int32_t)(slot->key == key);
    }
    return (tag_scores)found;
}
