#include "link/learn/learnt.h"

#include <math.h>

#include "base/pages.h"
#include "link/learn/features.h"
#include "link/learn/learnt_parts.h"
#include "link/vector/cells.h"

enum {
    CELLS_SEARCHED = 24
};

static const char *const PART_NAMES[LEARNT_PARTS] = {
    "vec-settings", "vec-keys",    "vec-features", "vec-texts", "vec-concepts",
    "vec-members",  "vec-centres", "vec-places",   "vec-cells", "vec-cell-means"};

#define PART_ITEMS(learnt, part, type, first, count) \
    SECTION_ITEMS(&(learnt)->parts[part], type, first, count)

void learnt_release(struct learnt *learnt)
{
    for (struct section *part = learnt->parts; part < learnt->parts + LEARNT_PARTS; part++)
        if (part->data && !part->file)
            pages_free((void *)part->data, part->size);
    *learnt = (struct learnt){0};
}

void learnt_pack(const struct learnt *learnt, struct packed_part parts[LEARNT_PARTS])
{
    for (size_t i = 0; i < LEARNT_PARTS; i++)
        parts[i] =
            (struct packed_part){PART_NAMES[i], learnt->parts[i].data, learnt->parts[i].size};
}

bool learnt_is_packed(const struct packed *file)
{
    return packed_has(file, PART_NAMES[PART_SETTINGS]);
}

static const struct learnt_settings *settings_of(const struct learnt *learnt)
{
    return PART_ITEMS(learnt, PART_SETTINGS, struct learnt_settings, 0, 1);
}

void learnt_unpack(struct learnt *learnt, const struct packed *file)
{
    for (size_t i = 0; i < LEARNT_PARTS; i++)
        learnt->parts[i] = packed_section(file, PART_NAMES[i]);
    const struct learnt_settings *settings = settings_of(learnt);
    if (!memchr(settings->language, 0, sizeof settings->language))
        packed_fail(file, "the vectors' language has no end");
}

struct learnt_encoder {
    const struct learnt *learnt;
    struct feature_cutter cutter;
};

struct learnt_encoder *learnt_encoder_new(const struct learnt *learnt)
{
    const struct learnt_settings *settings = settings_of(learnt);
    struct learnt_encoder *encoder = NEW(struct learnt_encoder);
    encoder->learnt = learnt;
    feature_cutter_start(&encoder->cutter, *settings->language ? settings->language : NULL);
    return encoder;
}

void learnt_encoder_free(struct learnt_encoder *encoder)
{
    feature_cutter_release(&encoder->cutter);
    free(encoder);
}

static const struct feature_slot *find_feature(const struct learnt *learnt, uint64_t key)
{
    size_t count = learnt->parts[PART_KEYS].size / sizeof(struct feature_slot);
    for (size_t tried = 0; tried < count; tried++) {
        const struct feature_slot *slot = PART_ITEMS(learnt, PART_KEYS, struct feature_slot,
                                                     ((key >> 32) + tried) & (count - 1), 1);
        if (slot->key == key && !(slot->scale >= 0 && slot->scale < 1e6F))
            packed_fail(learnt->parts[PART_KEYS].file, "a scale is out of range");
        if (slot->key == key || !slot->key)
            return slot->key ? slot : NULL;
    }
    return NULL;
}

bool learnt_encode(struct learnt_encoder *encoder, struct span text, struct learnt_vector *vector)
{
    const struct learnt *learnt = encoder->learnt;
    _Alignas(64) struct row sum = {0};
    // An unknown feature counts as a unit vector in a dimension of its own, so that the text is
    // less like every other.
    float unseen = 0, all = 0;
    struct span words[TEXT_WORDS_MOST];
    size_t word_count = cut_words(&encoder->cutter, text, words);
    for (size_t word = 0; word < word_count; word++) {
        uint64_t keys[WORD_FEATURES_MOST];
        size_t count = cut_features(&encoder->cutter, words[word], keys);
        all += (float)count;
        for (size_t i = 0; i < count; i++) {
            const struct feature_slot *slot = find_feature(learnt, keys[i]);
            if (slot)
                learn_kernels()->add_coded(
                    &sum, PART_ITEMS(learnt, PART_FEATURES, struct learnt_vector, slot->feature, 1),
                    slot->scale);
            else
                unseen++;
        }
    }
    code_direction(vector, &sum, unseen);
    return unseen < all;
}

void learnt_nearest(const struct learnt *learnt, const struct learnt_vector *vector,
                    struct topk *best)
{
    const struct section *parts = learnt->parts;
    struct cell all = {0, (uint32_t)(parts[PART_CELLS].size / sizeof(struct cell))};
    struct topk cells = {0};
    topk_start(&cells, CELLS_SEARCHED, -INFINITY);
    cells_offer(&parts[PART_CELL_MEANS], all, NULL, vector, &cells);
    topk_sort(&cells);
    for (size_t i = 0; i < cells.hits.len; i++)
        cells_offer(&parts[PART_CENTRES],
                    *PART_ITEMS(learnt, PART_CELLS, struct cell, cells.hits.items[i].id, 1),
                    &parts[PART_PLACES], vector, best);
    topk_sort(best);
    topk_release(&cells);
}

void learnt_offer_names(const struct learnt *learnt, const struct learnt_vector *vector,
                        uint32_t first, uint32_t count, struct topk *best)
{
    cells_offer(&learnt->parts[PART_TEXTS], (struct cell){first, count}, NULL, vector, best);
}

static float cosine_with(const struct learnt *learnt, enum learnt_part part, uint32_t number,
                         const struct learnt_vector *vector)
{
    float cosine;
    learn_kernels()->cosines(vector, PART_ITEMS(learnt, part, struct learnt_vector, number, 1), 1,
                             &cosine);
    return MIN(cosine, 1);
}

struct learnt_match learnt_match(const struct learnt *learnt, const struct learnt_vector *vector,
                                 uint32_t concept)
{
    const struct concept_place *at =
        PART_ITEMS(learnt, PART_CONCEPTS, struct concept_place, concept, 2);
    uint32_t count = at[1].first_member - at->first_member;
    uint32_t name_count = settings_of(learnt)->name_count;
    const uint32_t *texts = PART_ITEMS(learnt, PART_MEMBERS, uint32_t, at->first_member, count);
    struct learnt_match match = {cosine_with(learnt, PART_CENTRES, at->place, vector), -1, 0, 0};
    for (size_t i = 0; i < count; i++) {
        float cosine = cosine_with(learnt, PART_TEXTS, texts[i], vector);
        float square = cosine > 0 ? cosine * cosine : 0;
        match.nearest += square * square * square * square;
        if (texts[i] < name_count && (cosine > match.best_name || i == 0)) {
            match.best_name = cosine;
            match.name = texts[i];
        }
    }
    match.nearest = sqrtf(sqrtf(sqrtf(match.nearest)));
    return match;
}
