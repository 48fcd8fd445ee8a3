#include "link/learn/learnt_build.h"

#include <math.h>
#include <stdio.h>

#include "base/pages.h"
#include "link/learn/learnt_parts.h"
#include "link/vector/cells.h"

enum {
    TEXTS_AT_ONCE = 1 << 15,
    SEARCHED_WHOLE_MOST = 1 << 12, // so many concepts are one cell
    CELL_LEAST = 128
};

struct learnt_builder {
    const struct learnt_source *source;
    struct learnt_vector *features, *texts, *centres;
    float *scales;
    struct text_set set;
    size_t first_text; // of the set
};

static void *new_part(struct learnt *learnt, enum learnt_part part, size_t count, size_t size)
{
    void *data = pages_new(count * size);
    learnt->parts[part] = (struct section){data, count * size, NULL};
    return data;
}

#define NEW_PART(learnt, part, type, count) ((type *)new_part(learnt, part, count, sizeof(type)))

static void code_features(void *context, size_t first, size_t end)
{
    const struct learnt_builder *builder = context;
    for (size_t i = first; i < end; i++)
        builder->scales[i] =
            code_direction(&builder->features[i], &builder->source->table->rows[i], 0);
}

// A feature that only held-out mentions have must be as unknown as it would be without them.
static bool *find_used_features(const struct learnt_source *source)
{
    const struct text_bags *bags = source->table->bags;
    bool *is_used = NEW_ARRAY(bool, bags->features.len);
    for (size_t i = 0; i < bags->features.len; i++)
        is_used[i] = bags->features.items[i].names;
    for (size_t known = 0; known < source->known_texts.len; known++) {
        struct group words = list_at(&bags->words_of_text, source->known_texts.items[known]);
        for (size_t word = 0; word < words.len; word++) {
            struct group features = list_at(&bags->features_of_word, words.values[word]);
            for (size_t i = 0; i < features.len; i++)
                is_used[features.values[i]] = true;
        }
    }
    return is_used;
}

static void build_features(struct learnt *learnt, struct learnt_builder *builder)
{
    const struct feature_table *table = builder->source->table;
    size_t count = table->bags->features.len, slot_count = 2;
    builder->features = NEW_PART(learnt, PART_FEATURES, struct learnt_vector, count);
    builder->scales = NEW_ARRAY(float, count);
    for_row_ranges(table->threads, count, code_features, builder);
    while (slot_count < count + count / 2 + 1)
        slot_count *= 2;
    struct feature_slot *slots = NEW_PART(learnt, PART_KEYS, struct feature_slot, slot_count);
    bool *is_used = find_used_features(builder->source);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = table->bags->features.items[i].key, at = key >> 32;
        while (slots[at & (slot_count - 1)].key)
            at++;
        if (is_used[i])
            slots[at & (slot_count - 1)] = (struct feature_slot){key, i, builder->scales[i]};
    }
    free(is_used);
    free(builder->scales);
}

static void code_texts(void *context, size_t first, size_t end)
{
    const struct learnt_builder *builder = context;
    _Alignas(64) struct row sum;
    for (size_t i = first; i < end; i++) {
        text_set_sum(&builder->set, i, &sum);
        code_direction(&builder->texts[builder->first_text + i], &sum, 0);
    }
}

static void build_texts(struct learnt *learnt, struct learnt_builder *builder)
{
    const struct learnt_source *source = builder->source;
    const struct text_bags *bags = source->table->bags;
    size_t total = bags->name_count + source->known_texts.len;
    builder->texts = NEW_PART(learnt, PART_TEXTS, struct learnt_vector, total);
    uint32_t *texts = NEW_ARRAY(uint32_t, TEXTS_AT_ONCE);
    for (; builder->first_text < total; builder->first_text += TEXTS_AT_ONCE) {
        size_t count = MIN(total - builder->first_text, TEXTS_AT_ONCE);
        for (size_t i = 0; i < count; i++)
            texts[i] = text_in_bags(source, builder->first_text + i);
        text_set_fill(&builder->set, bags, texts, count, NULL);
        text_set_sum_words(&builder->set, source->table);
        for_row_ranges(source->table->threads, count, code_texts, builder);
    }
    text_set_release(&builder->set);
    free(texts);
}

static void code_centres(void *context, size_t first, size_t end)
{
    const struct learnt_builder *builder = context;
    for (size_t concept = first; concept < end; ++concept) {
        _Alignas(64) struct row sum = {0};
        struct group texts = list_at(&builder->source->centre_texts, concept);
        for (size_t i = 0; i < texts.len; i++)
            learn_kernels()->add_coded(&sum, &builder->texts[texts.values[i]], 1);
        code_direction(&builder->centres[concept], &sum, 0);
    }
}

static void build_concepts(struct learnt *learnt, struct learnt_builder *builder)
{
    const struct lists *members = &builder->source->members;
    size_t count = members->ends.len, threads = builder->source->table->threads;
    uint32_t *texts = NEW_PART(learnt, PART_MEMBERS, uint32_t, members->values.len);
    for (size_t i = 0; i < members->values.len; i++)
        texts[i] = members->values.items[i];
    builder->centres = NEW_PART(learnt, PART_CENTRES, struct learnt_vector, count);
    for_row_ranges(threads, count, code_centres, builder);

    uint32_t *places = NEW_PART(learnt, PART_PLACES, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        places[i] = i;
    struct cells cells = {0};
    ARRAY_PUSH(cells, (struct cell){0, (uint32_t)count});
    // Cells grow with the root of the count, as does a search's work on their means and in them.
    if (count > SEARCHED_WHOLE_MOST)
        cells_split(&cells, MAX((size_t)sqrt((double)count) / 2, CELL_LEAST), builder->centres,
                    places, threads);
    memcpy(NEW_PART(learnt, PART_CELLS, struct cell, cells.len), cells.items,
           cells.len * sizeof(struct cell));
    struct learnt_vector *means =
        NEW_PART(learnt, PART_CELL_MEANS, struct learnt_vector, cells.len);
    for (size_t i = 0; i < cells.len; i++)
        cell_mean(&means[i], builder->centres, cells.items[i]);
    free(cells.items);

    struct concept_place *concepts =
        NEW_PART(learnt, PART_CONCEPTS, struct concept_place, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        concepts[i + 1].first_member = (uint32_t)members->ends.items[i];
        concepts[places[i]].place = i;
    }
}

void learnt_build(struct learnt *learnt, const struct learnt_source *source)
{
    struct learnt_builder builder = {.source = source};
    struct learnt_settings *settings = NEW_PART(learnt, PART_SETTINGS, struct learnt_settings, 1);
    settings->name_count = (uint32_t)source->table->bags->name_count;
    snprintf(settings->language, sizeof settings->language, "%s",
             source->language ? source->language : "");
    build_features(learnt, &builder);
    build_texts(learnt, &builder);
    build_concepts(learnt, &builder);
}
