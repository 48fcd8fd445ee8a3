#include "link/gram/gram_index.h"

#include <math.h>

#include "base/pages.h"
#include "base/portable_math.h"

enum {
    // A feature that one slot in so many has is a bitmap: four times the bytes of its list at
    // worst, and much faster to add. Bundles have the room for more of them.
    BITMAP_RARITY_MOST = 128,
    BUNDLED_BITMAP_RARITY_MOST = 320,
    LINE_WORDS = LINE_BYTES / sizeof(uint32_t)
};

void gram_index_start(struct gram_index *index, const struct gram_spec *spec,
                      const struct string_list *names, bool bundled)
{
    *index = (struct gram_index){.spec = *spec,
                                 .name_count = (uint32_t)names->count,
                                 .slot_shift = bundled ? BUNDLE_SHIFT : 0};
    gram_table_init(&index->grams, spec->key_words);
    ARRAY(struct size_run) runs = {0};
    size_t last_length = SIZE_MAX;
    for (uint32_t name = 0; name < index->name_count; name++) {
        size_t length = span_code_points(string_at(names, name));
        if (length != last_length)
            ARRAY_PUSH(runs, (struct size_run){name, (uint32_t)gram_count(spec, length)});
        last_length = length;
    }
    ARRAY_PUSH(runs, (struct size_run){index->name_count, UINT32_MAX});
    gram_index_set_runs(index, runs.items, runs.len - 1);
}

void gram_index_set_runs(struct gram_index *index, const struct size_run *runs, size_t count)
{
    index->runs = runs;
    index->run_count = count;
    index->line_runs = NEW_ARRAY(uint32_t, gram_index_lines(index));
    for (uint32_t line = 0, run = 0; line < gram_index_lines(index); line++) {
        while (runs[run + 1].first <= line * gram_index_line_names(index))
            run++;
        index->line_runs[line] = run;
    }
}

uint32_t *gram_index_lay_out(struct gram_index *index, const uint32_t *first_features,
                             struct gram_feature *features)
{
    index->first_features = first_features;
    index->features = features;
    size_t count = gram_index_feature_count(index), lines = gram_index_lines(index), words = 0;
    size_t rarity_most = index->slot_shift ? BUNDLED_BITMAP_RARITY_MOST : BITMAP_RARITY_MOST;
    for (struct gram_feature *feature = features; feature < features + count; feature++) {
        feature->is_bitmap = gram_feature_slots(feature) * rarity_most >= lines * LINE_NAMES;
        if (feature->is_bitmap) {
            feature->offset = words;
            words += lines * LINE_WORDS;
        }
    }
    for (struct gram_feature *feature = features; feature < features + count; feature++) {
        if (!feature->is_bitmap) {
            feature->offset = words;
            words += gram_feature_slots(feature) + LIST_ENDS;
        }
    }
    uint32_t *postings = pages_new(words * sizeof *postings);
    index->postings = (struct section){(const char *)postings, words * sizeof *postings, NULL};
    return postings;
}

void gram_index_end_lists(const struct gram_index *index)
{
    uint32_t *postings = (uint32_t *)index->postings.data;
    const struct gram_feature *end = index->features + gram_index_feature_count(index);
    for (const struct gram_feature *feature = index->features; feature < end; feature++)
        for (size_t i = 0; i < LIST_ENDS && !feature->is_bitmap; i++)
            postings[feature->offset + gram_feature_slots(feature) + i] = LIST_END;
}

void gram_index_check(const struct gram_index *index, const struct gram_feature *feature)
{
    size_t words = feature->is_bitmap ? gram_index_lines(index) * LINE_WORDS
                                      : (size_t)gram_feature_slots(feature) + LIST_ENDS;
    const uint32_t *postings = SECTION_ITEMS(&index->postings, uint32_t, feature->offset, words);
    for (size_t i = gram_feature_slots(feature); i < words && !feature->is_bitmap; i++)
        if (postings[i] != LIST_END)
            packed_fail(index->postings.file, "a list of names has no end");
}

double gram_index_weight(const struct gram_index *index, uint32_t name_count)
{
    double idf = portable_log((1.0 + index->name_count) / (1.0 + name_count)) + 1;
    return (double)(int64_t)(idf * idf * 0x1p36 + 0.5) * 0x1p-36;
}

double *gram_index_norm_terms(const struct gram_index *index)
{
    double *terms = NEW_ARRAY(double, gram_index_feature_count(index));
    for (uint32_t gram = 0; gram < index->grams.count; gram++) {
        uint32_t first = index->first_features[gram];
        double weight = gram_index_weight(index, index->features[first].name_count);
        // The first n odd numbers add up to n squared.
        for (uint32_t i = 0; first + i < index->first_features[gram + 1]; i++)
            terms[first + i] = (2.0 * i + 1) * weight;
    }
    return terms;
}

void gram_index_set_norms(struct gram_index *index, const double *norms)
{
    index->norms = norms;
    index->least_norms = NEW_ARRAY(double, gram_index_lines(index));
    size_t line_names = gram_index_line_names(index);
    for (size_t line = 0, first = 0; first < index->name_count; line++, first += line_names) {
        double least = INFINITY;
        for (size_t name = first; name < MIN(first + line_names, index->name_count); name++)
            least = MIN(norms[name], least);
        index->least_norms[line] = least;
    }
}

void gram_index_release(struct gram_index *index)
{
    gram_table_release(&index->grams);
    free(index->line_runs);
    free(index->least_norms);
    if (index->postings.file)
        return;
    free((void *)index->first_features);
    free((void *)index->features);
    pages_free((void *)index->postings.data, index->postings.size);
    if (index->rows.data)
        pages_free((void *)index->rows.data, index->rows.size);
    free((void *)index->row_starts.data);
    free((void *)index->runs);
    free((void *)index->norms);
}
