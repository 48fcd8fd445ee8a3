#include "link/gram_query.h"

#include <math.h>

enum {
    // More units bound a dot product more tightly, but a bitmap is added once for each bit of them.
    MEAN_UNITS = 4,
    UNIT_BITS = 8,
    UNITS_MOST = 250,
    RARITY_CLASSES = 32
};

static unsigned bit_length(uint64_t number)
{
    return number ? 64 - (unsigned)__builtin_clzll(number) : 0;
}

static void add_term(struct gram_query *query, const struct gram_index *index, size_t number,
                     double weight)
{
    const struct gram_feature *feature = &index->features[number];
    struct gram_term term = {
        gram_index_postings(index, feature), feature->name_count, 1, weight, NULL, NULL};
    if (feature->is_bitmap)
        ARRAY_PUSH(query->bitmaps, term);
    else
        ARRAY_PUSH(query->lists, term);
}

static void add_counted_terms(struct gram_query *query, const struct gram_index *index)
{
    uint32_t *grams = query->grams.items;
    for (size_t i = 0; i < query->grams.len; i++) {
        size_t feature = (size_t)index->first_features[grams[i]] + query->occurrences[grams[i]]++;
        if (feature < index->first_features[grams[i] + 1])
            add_term(query, index, feature, 0);
    }
}

// Every occurrence of a gram in a name counts. Repeats come last, as a name is least likely to have
// them. Grams that the index lacks don't count towards the norm.
static void add_weighted_terms(struct gram_query *query, const struct gram_index *index)
{
    uint32_t *grams = query->grams.items;
    size_t distinct = 0;
    for (size_t i = 0; i < query->grams.len; i++) {
        grams[distinct] = grams[i];
        distinct += query->occurrences[grams[i]]++ == 0;
    }
    query->grams.len = distinct;
    ARRAY_RESERVE(query->weights, distinct);
    double *weights = query->weights.items, square = 0, sum = 0, heaviest = 0;
    for (size_t i = 0; i < distinct; i++) {
        uint32_t first = index->first_features[grams[i]], times = query->occurrences[grams[i]];
        weights[i] = times * gram_index_weight(index, index->features[first].name_count);
        square += times * weights[i];
        sum += weights[i];
        heaviest = MAX(heaviest, weights[i]);
        add_term(query, index, first, weights[i]);
    }
    for (size_t i = 0; i < distinct; i++)
        for (size_t repeat = index->first_features[grams[i]] + 1;
             repeat < index->first_features[grams[i] + 1]; repeat++)
            add_term(query, index, repeat, weights[i]);
    query->norm = sqrt(square);
    query->unit_weight = MAX(sum / (double)MAX(distinct, 1) / MEAN_UNITS, heaviest / UNITS_MOST);
}

static void set_units(struct gram_term *terms, size_t count, double unit_weight)
{
    for (size_t i = 0; i < count; i++)
        terms[i].units = (uint32_t)(terms[i].weight / unit_weight) + 1;
}

// Groups the bitmaps that have this bit in their units. Rare ones rule out the most lines, so they
// go first; the order within a power of two hardly matters.
static void add_groups(struct gram_query *query, uint32_t level)
{
    const struct gram_term *terms = query->bitmaps.items, *end = terms + query->bitmaps.len;
    uint32_t starts[RARITY_CLASSES + 2] = {0};
    for (const struct gram_term *term = terms; term < end; term++)
        starts[bit_length(term->name_count) + 1] += term->units >> level & 1;
    for (size_t i = 1; i < COUNT_OF(starts); i++)
        starts[i] += starts[i - 1];
    size_t rows = starts[RARITY_CLASSES + 1], first = query->groups.len;
    for (size_t row = 0; row < rows; row += TALLY_ROWS)
        ARRAY_PUSH(query->groups,
                   (struct row_group){{0}, (uint32_t)MIN(rows - row, TALLY_ROWS), level});
    for (const struct gram_term *term = terms; term < end; term++) {
        if (term->units >> level & 1) {
            size_t row = starts[bit_length(term->name_count)]++;
            query->groups.items[first + row / TALLY_ROWS].rows[row % TALLY_ROWS] = term->postings;
        }
    }
}

static void plan(struct gram_query *query)
{
    uint32_t levels = 0;
    query->units = 0;
    for (size_t i = 0; i < query->lists.len; i++)
        query->units += query->lists.items[i].units;
    for (size_t i = 0; i < query->bitmaps.len; i++) {
        query->units += query->bitmaps.items[i].units;
        levels |= query->bitmaps.items[i].units;
    }
    query->groups.len = 0;
    for (uint32_t level = UNIT_BITS; level-- > 0;)
        if (levels >> level & 1)
            add_groups(query, level);
    // A need may be one more than any count. No name has the grams to overflow the greatest depth.
    size_t depth = MAX(bit_length(query->units + 1), bit_length(levels) + TALLY_ROW_PLANES - 1);
    query->depth = MIN(MAX(depth, TALLY_DEPTH_LEAST), TALLY_DEPTH_MOST);
}

void gram_query_set(struct gram_query *query, const struct gram_index *index, struct span text,
                    bool weighted)
{
    if (!query->occurrences)
        query->occurrences = NEW_ARRAY(uint32_t, index->grams.count);
    query->size = grams_cut(&query->cutter, &index->spec, text);
    ARRAY_RESERVE(query->grams, query->size);
    uint32_t *grams = query->grams.items;
    gram_table_find(&index->grams, query->cutter.keys.items, query->size, grams);
    size_t known = 0;
    for (size_t i = 0; i < query->size; i++) {
        grams[known] = grams[i];
        known += grams[i] != GRAM_NONE;
    }
    query->grams.len = known;
    query->lists.len = query->bitmaps.len = 0;
    ARRAY_RESERVE(query->lists, known);
    ARRAY_RESERVE(query->bitmaps, known);
    if (weighted) {
        add_weighted_terms(query, index);
        set_units(query->lists.items, query->lists.len, query->unit_weight);
        set_units(query->bitmaps.items, query->bitmaps.len, query->unit_weight);
    } else {
        add_counted_terms(query, index);
    }
    for (size_t i = 0; i < query->grams.len; i++)
        query->occurrences[grams[i]] = 0;
    plan(query);
}

void gram_query_release(struct gram_query *query)
{
    free(query->lists.items);
    free(query->bitmaps.items);
    free(query->groups.items);
    gram_cutter_release(&query->cutter);
    free(query->grams.items);
    free(query->weights.items);
    free(query->occurrences);
}
