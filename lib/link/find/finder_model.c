#include "link/find/finder_model.h"

// The weights mean nothing without the code that names their features, so a change to those needs
// a new section.
static const char SECTION[] = "find-weights-1";

enum {
    EVICTIONS_MOST = 500
};

void finder_model_start(struct finder_model *model, size_t count)
{
    model->slot_count = count * 9 / 4 + 1; // cuckoo hashing fills up to half of its slots
    model->slots = model->owned = NEW_ARRAY(struct feature_weights, model->slot_count);
}

void finder_model_add(struct finder_model *model, feature_key key, tag_scores weights)
{
    struct feature_weights homeless = {key, weights};
    size_t at = feature_slot(model, key, 0);
    for (int i = 0; i < EVICTIONS_MOST; i++) {
        struct feature_weights evicted = model->owned[at];
        model->owned[at] = homeless;
        if (!evicted.key)
            return;
        homeless = evicted;
        at = feature_slot(model, evicted.key, at == feature_slot(model, evicted.key, 0));
    }
    struct finder_model full = *model;
    finder_model_start(model, full.slot_count / 2 + 1);
    for (size_t i = 0; i < full.slot_count; i++)
        if (full.slots[i].key)
            finder_model_add(model, full.slots[i].key, full.slots[i].weights);
    finder_model_add(model, homeless.key, homeless.weights);
    finder_model_release(&full);
}

struct packed_part finder_model_pack(const struct finder_model *model)
{
    return (struct packed_part){SECTION, model->slots, model->slot_count * sizeof *model->slots};
}

void finder_model_unpack(struct finder_model *model, const struct packed *file)
{
    *model = (struct finder_model){0};
    if (!file || !packed_has(file, SECTION))
        return;
    struct section section = packed_section(file, SECTION);
    model->slots = section_at(&section, 0, section.size);
    model->slot_count = section.size / sizeof *model->slots;
    if (!model->slot_count)
        packed_fail(file, "the finder's table is empty");
}

void finder_model_release(struct finder_model *model)
{
    free(model->owned);
}
