#include "link/find/finder_model.h"

// The weights mean nothing without the code that names their features, so a change to those needs
// a new section.
static const char SECTION[] = "find-weights-1";

void finder_model_start(struct finder_model *model, size_t count)
{
    model->slot_count = 2 * count + 1;
    model->slots = model->owned = NEW_ARRAY(struct feature_weights, model->slot_count);
}

void finder_model_add(struct finder_model *model, feature_key key, tag_scores weights)
{
    model->owned[feature_slot(model, key)] = (struct feature_weights){key, weights};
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
    size_t free_slots = 0;
    for (size_t i = 0; i < model->slot_count; i++)
        free_slots += !model->slots[i].key;
    if (2 * free_slots <= model->slot_count || model->slot_count > UINT32_MAX)
        packed_fail(file, "the finder's table is too full");
}

void finder_model_release(struct finder_model *model)
{
    free(model->owned);
}
