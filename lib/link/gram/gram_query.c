#include "link/gram/gram_query.h"

#include <math.h>

enum {
    // More units bound a dot product more tightly, but a bitmap is added once for each bit of them.
    MEAN_UNITS = 4,
    UNIT_BITS = 8,
    UNITS_MOST = 250,
    RARITY_CLASSES = 32
};

struct chosen_feature {
    uint32_t number;
    double weight;
};

struct gram_planner {
    const struct gram_index *index;
    bool weighted;
    struct gram_cutter cutter;
    ARRAY(uint32_t) grams;
    ARRAY(struct chosen_feature) chosen;
    ARRAY(const uint8_t *) rows;
    uint32_t *occurrences; // for each gram of the index; zero between queries
    double *gram_weights;  // likewise, but kept once a query has needed it
    bool *checked;         // for each feature
};

static unsigned bit_length(uint64_t number)
{
    return number ? 64 - (unsigned)__builtin_clzll(number) : 0;
}

struct gram_planner *gram_planner_new(const struct gram_index *index, bool weighted)
{
    struct gram_planner *planner = NEW(struct gram_planner);
    planner->index = index;
    planner->weighted = weighted;
    planner->occurrences = NEW_ARRAY(uint32_t, index->grams.count);
    planner->gram_weights = NEW_ARRAY(double, index->grams.count);
    planner->checked = NEW_ARRAY(bool, gram_index_feature_count(index));
    return planner;
}

void gram_planner_free(struct gram_planner *planner)
{
    gram_cutter_release(&planner->cutter);
    free(planner->grams.items);
    free(planner->chosen.items);
    free(planner->rows.items);
    free(planner->occurrences);
    free(planner->gram_weights);
    free(planner->checked);
    free(planner);
}

// Each step below runs over all grams with few branches, so that their cache misses overlap.
static void choose_counted(struct gram_planner *planner)
{
    const struct gram_index *index = planner->index;
    const uint32_t *grams = planner->grams.items;
    ARRAY_RESERVE(planner->chosen, planner->grams.len);
    size_t count = 0;
    for (size_t i = 0; i < planner->grams.len; i++) {
        uint32_t feature = index->first_features[grams[i]] + planner->occurrences[grams[i]]++;
        __builtin_prefetch(&index->features[feature]);
        planner->chosen.items[count] = (struct chosen_feature){feature, 0};
        count += feature < index->first_features[grams[i] + 1];
    }
    planner->chosen.len = count;
}

static double weight_of(struct gram_planner *planner, uint32_t gram)
{
    const struct gram_index *index = planner->index;
    if (planner->gram_weights[gram] == 0)
        planner->gram_weights[gram] =
            gram_index_weight(index, index->features[index->first_features[gram]].name_count);
    return planner->gram_weights[gram];
}

// Every occurrence of a gram in a name counts. Repeats come last, as a name is least likely to have
// them. Grams that the index lacks don't count towards the norm.
static void choose_weighted(struct gram_query *query, struct gram_planner *planner)
{
    const struct gram_index *index = planner->index;
    const uint32_t *firsts = index->first_features;
    uint32_t *grams = planner->grams.items;
    size_t distinct = 0, features = 0;
    for (size_t i = 0; i < planner->grams.len; i++) {
        uint32_t gram = grams[distinct] = grams[i], is_new = planner->occurrences[gram]++ == 0;
        __builtin_prefetch(&index->features[firsts[gram]]);
        distinct += is_new;
        features += is_new * (firsts[gram + 1] - firsts[gram]);
    }
    planner->grams.len = distinct;
    ARRAY_RESERVE(planner->chosen, features);
    planner->chosen.len = features;
    struct chosen_feature *chosen = planner->chosen.items, *repeats = chosen + distinct;
    double square = 0, sum = 0, heaviest = 0;
    for (size_t i = 0; i < distinct; i++) {
        uint32_t times = planner->occurrences[grams[i]];
        double weight = times * weight_of(planner, grams[i]);
        square += times * weight;
        sum += weight;
        heaviest = MAX(heaviest, weight);
        chosen[i] = (struct chosen_feature){firsts[grams[i]], weight};
        for (uint32_t repeat = firsts[grams[i]] + 1; repeat < firsts[grams[i] + 1]; repeat++)
            *repeats++ = (struct chosen_feature){repeat, weight};
    }
    query->norm = sqrt(square);
    query->unit_weight = MAX(sum / (double)MAX(distinct, 1) / MEAN_UNITS, heaviest / UNITS_MOST);
}

static void check_chosen(struct gram_planner *planner)
{
    const struct gram_index *index = planner->index;
    for (size_t i = 0; i < planner->chosen.len; i++) {
        uint32_t number = planner->chosen.items[i].number;
        if (!planner->checked[number])
            gram_index_check(index, &index->features[number]);
        planner->checked[number] = true;
    }
}

static inline void set_term(struct gram_term *term, const struct gram_index *index,
                            struct chosen_feature chosen)
{
    const struct gram_feature *feature = &index->features[chosen.number];
    term->postings = gram_index_postings(index, feature);
    term->feature = chosen.number;
    term->slot_count = gram_feature_slots(feature);
    term->units = 1;
    term->weight = chosen.weight;
}

static void make_terms(struct gram_query *query, struct gram_planner *planner)
{
    const struct gram_index *index = planner->index;
    size_t count = planner->chosen.len, lists = 0, bitmaps = 0;
    const struct chosen_feature *chosen = planner->chosen.items;
    ARRAY_RESERVE(query->lists, count);
    ARRAY_RESERVE(query->bitmaps, count);
    for (size_t i = 0; i < count; i++) {
        const struct gram_feature *feature = &index->features[chosen[i].number];
        // Written as both kinds, of which one is kept, since a branch here is a guess.
        set_term(&query->lists.items[lists], index, chosen[i]);
        set_term(&query->bitmaps.items[bitmaps], index, chosen[i]);
        lists += !feature->is_bitmap;
        bitmaps += feature->is_bitmap;
    }
    query->lists.len = lists;
    query->bitmaps.len = bitmaps;
    query->units = count;
}

// A name has few of the lists, so those are rounded up. It has many of the bitmaps, whose errors
// mostly cancel if they are rounded to the nearest.
static void set_units(struct gram_query *query)
{
    double units_by_weight = 1 / query->unit_weight, shortfall = 0;
    uint64_t total = 0;
    for (size_t i = 0; i < query->lists.len; i++) {
        struct gram_term *term = &query->lists.items[i];
        term->units = (uint32_t)(term->weight * units_by_weight) + 1;
        total += term->units;
    }
    for (size_t i = 0; i < query->bitmaps.len; i++) {
        struct gram_term *term = &query->bitmaps.items[i];
        uint32_t nearest = (uint32_t)(term->weight * units_by_weight + 0.5);
        term->units = MAX(nearest, 1);
        double error = term->weight - term->units * query->unit_weight;
        shortfall += (error + fabs(error)) / 2;
        total += term->units;
    }
    query->units = total;
    query->shortfall = shortfall;
}

// Groups the bitmaps that have this bit in their units. Rare ones rule out the most lines, so they
// go first; the order within a power of two hardly matters.
static void add_groups(struct gram_query *query, struct gram_planner *planner, uint32_t level)
{
    const struct gram_term *terms = query->bitmaps.items, *end = terms + query->bitmaps.len;
    uint32_t starts[RARITY_CLASSES + 2] = {0};
    for (const struct gram_term *term = terms; term < end; term++)
        starts[bit_length(term->slot_count) + 1] += term->units >> level & 1;
    for (size_t i = 1; i < COUNT_OF(starts); i++)
        starts[i] += starts[i - 1];
    size_t rows = starts[RARITY_CLASSES + 1];
    ARRAY_RESERVE(planner->rows, rows + TALLY_ROWS + 1);
    for (const struct gram_term *term = terms; term < end; term++) {
        uint32_t *start = &starts[bit_length(term->slot_count)], has_bit = term->units >> level & 1;
        planner->rows.items[has_bit ? *start : rows] = term->postings;
        *start += has_bit;
    }
    // Small groups let hopeless lines go early, and large ones are added faster.
    for (size_t row = 0, count; row < rows; row += count) {
        bool large =
            (planner->weighted || rows > 2 * TALLY_ROWS) && rows - row > TALLY_ROWS * 3 / 4;
        count = large ? TALLY_ROWS : TALLY_ROWS / 2;
        struct row_group group = {.row_count = (uint32_t)MIN(rows - row, count), .level = level};
        memcpy(group.rows, planner->rows.items + row, sizeof group.rows);
        ARRAY_PUSH(query->groups, group);
    }
}

static void plan(struct gram_query *query, struct gram_planner *planner)
{
    uint32_t levels = 0;
    for (size_t i = 0; i < query->bitmaps.len; i++)
        levels |= query->bitmaps.items[i].units;
    query->groups.len = 0;
    for (uint32_t level = UNIT_BITS; level-- > 0;)
        if (levels >> level & 1)
            add_groups(query, planner, level);
    // A need may be one more than any count. No name has the grams to overflow the greatest depth.
    size_t depth = MAX(bit_length(query->units + 1), bit_length(levels) + TALLY_ROW_PLANES - 1);
    query->depth = MIN(MAX(depth, TALLY_DEPTH_LEAST), TALLY_DEPTH_MOST);
}

void gram_query_set(struct gram_query *query, struct gram_planner *planner, struct span text)
{
    const struct gram_index *index = planner->index;
    query->size = grams_cut(&planner->cutter, &index->spec, text);
    ARRAY_RESERVE(planner->grams, query->size);
    uint32_t *grams = planner->grams.items;
    gram_table_find(&index->grams, planner->cutter.keys.items, query->size, grams);
    size_t known = 0;
    for (size_t i = 0; i < query->size; i++) {
        grams[known] = grams[i];
        known += grams[i] != GRAM_NONE;
    }
    planner->grams.len = known;
    if (planner->weighted)
        choose_weighted(query, planner);
    else
        choose_counted(planner);
    for (size_t i = 0; i < planner->grams.len; i++)
        planner->occurrences[grams[i]] = 0;
    if (index->postings.file)
        check_chosen(planner);
    make_terms(query, planner);
    if (planner->weighted)
        set_units(query);
    plan(query, planner);
}

void gram_query_release(struct gram_query *query)
{
    free(query->lists.items);
    free(query->bitmaps.items);
    free(query->groups.items);
}
