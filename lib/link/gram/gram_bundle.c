#include "link/gram/gram_bundle.h"

#include "base/pages.h"

enum {
    NARROW_ROW_BYTES = BUNDLE_NAMES * sizeof(uint16_t),
    SAMPLED_NAMES = 1024,
    SHARED_PERCENT_MOST = 8,
    FETCH_AHEAD = 4, // bundles
    FETCHED_BYTES = 512,
    CACHE_LINE_BYTES = 64
};

// In a sample, how many of a name's grams does another name have?
bool bundles_pay(const struct gram_spec *spec, const struct string_list *names)
{
    struct gram_table table;
    gram_table_init(&table, spec->key_words);
    struct gram_cutter cutter = {0};
    ARRAY(uint32_t) grams = {0};
    size_t sampled = MIN(names->count, SAMPLED_NAMES);
    for (size_t i = 0; i < sampled; i++) {
        size_t count = grams_cut(&cutter, spec, string_at(names, i * names->count / sampled));
        ARRAY_RESERVE(grams, grams.len + count);
        gram_table_add(&table, cutter.keys.items, count, grams.items + grams.len);
        grams.len += count;
    }
    uint64_t *counts = NEW_ARRAY(uint64_t, table.count), pairs = 0;
    for (size_t i = 0; i < grams.len; i++)
        pairs += 2 * counts[grams.items[i]]++;
    free(counts);
    free(grams.items);
    gram_cutter_release(&cutter);
    gram_table_release(&table);
    return 100 * pairs <= SHARED_PERCENT_MOST * grams.len * sampled;
}

void bundle_lay_out(struct gram_index *index)
{
    // A bundle has a row for each gram of its longest name.
    size_t bundles = gram_index_slots(index);
    uint64_t *starts = NEW_ARRAY(uint64_t, bundles + 1);
    for (const struct size_run *run = index->runs; run < index->runs + index->run_count; run++)
        for (size_t i = run->first / BUNDLE_NAMES; i <= (run[1].first - 1) / BUNDLE_NAMES; i++)
            starts[i + 1] = MAX(starts[i + 1], run->size);
    for (size_t i = 0; i < bundles; i++)
        starts[i + 1] += starts[i];
    size_t bytes = starts[bundles] * BUNDLE_NAMES * gram_index_cell_bytes(index);
    index->row_starts =
        (struct section){(const char *)starts, (bundles + 1) * sizeof *starts, NULL};
    index->rows = (struct section){pages_new(bytes), bytes, NULL};
}

void bundle_write_name(const struct gram_index *index, uint32_t name, const uint32_t *features,
                       size_t count, const uint32_t *numbers)
{
    uint64_t row = ((const uint64_t *)index->row_starts.data)[name / BUNDLE_NAMES];
    size_t cell = row * BUNDLE_NAMES + name % BUNDLE_NAMES;
    if (gram_index_cell_bytes(index) == sizeof(uint16_t))
        for (size_t i = 0; i < count; i++, cell += BUNDLE_NAMES)
            ((uint16_t *)index->rows.data)[cell] = (uint16_t)(numbers[features[i]] + 1);
    else
        for (size_t i = 0; i < count; i++, cell += BUNDLE_NAMES)
            ((uint32_t *)index->rows.data)[cell] = numbers[features[i]] + 1;
}

void bundle_counter_init(struct bundle_counter *counter, const struct gram_index *index)
{
    size_t cells = UINT16_MAX + 1;
    while (cells <= gram_index_feature_count(index))
        cells *= 2;
    *counter = (struct bundle_counter){
        .index = index,
        .row_bytes = BUNDLE_NAMES * gram_index_cell_bytes(index),
        .feature_mask = (uint32_t)(cells - 1),
        .in_query = NEW_ARRAY(uint8_t, cells),
    };
}

void bundle_counter_release(struct bundle_counter *counter)
{
    free(counter->in_query);
}

static void set_terms(struct bundle_counter *counter, const struct gram_term *terms, size_t count,
                      bool present)
{
    for (const struct gram_term *term = terms; term < terms + count; term++)
        counter->in_query[term->feature + 1] = present;
}

void bundle_counter_set(struct bundle_counter *counter, const struct gram_query *query)
{
    set_terms(counter, query->lists.items, query->lists.len, true);
    set_terms(counter, query->bitmaps.items, query->bitmaps.len, true);
}

void bundle_counter_clear(struct bundle_counter *counter, const struct gram_query *query)
{
    set_terms(counter, query->lists.items, query->lists.len, false);
    set_terms(counter, query->bitmaps.items, query->bitmaps.len, false);
}

static inline struct span rows_of(const struct bundle_counter *counter, uint32_t bundle)
{
    const uint64_t *starts = SECTION_ITEMS(&counter->index->row_starts, uint64_t, bundle, 2);
    size_t bytes = (starts[1] - starts[0]) * counter->row_bytes;
    return (struct span){section_at(&counter->index->rows, starts[0] * counter->row_bytes, bytes),
                         bytes};
}

// Inlined, so that `narrow` is a constant.
static inline __attribute__((always_inline)) uint32_t
cell_of(const struct bundle_counter *counter, const void *row, size_t place, bool narrow)
{
    return narrow ? ((const uint16_t *)row)[place]
                  : ((const uint32_t *)row)[place] & counter->feature_mask;
}

static inline __attribute__((always_inline)) unsigned
count_rows(const struct bundle_counter *counter, struct span rows, uint32_t need, uint32_t *counts,
           bool narrow)
{
    const uint8_t *in_query = counter->in_query;
    size_t sums[BUNDLE_NAMES] = {0};
    for (const char *row = rows.data; row < span_end(rows); row += NARROW_ROW_BYTES << !narrow)
#pragma GCC unroll 8
        for (size_t place = 0; place < BUNDLE_NAMES; place++)
            sums[place] += in_query[cell_of(counter, row, place, narrow)];
    unsigned met = 0;
#pragma GCC unroll 8
    for (size_t place = 0; place < BUNDLE_NAMES; place++) {
        counts[place] = (uint32_t)sums[place];
        met |= (unsigned)(sums[place] >= need) << place;
    }
    return met;
}

unsigned bundle_count(const struct bundle_counter *counter, uint32_t bundle, uint32_t need,
                      uint32_t counts[BUNDLE_NAMES])
{
    struct span rows = rows_of(counter, bundle);
    return counter->row_bytes == NARROW_ROW_BYTES ? count_rows(counter, rows, need, counts, true)
                                                  : count_rows(counter, rows, need, counts, false);
}

void bundle_fetch_ahead(const struct bundle_counter *counter, const uint32_t *bundles, size_t at,
                        size_t count)
{
    const struct gram_index *index = counter->index;
    for (size_t i = at ? at + 2 * FETCH_AHEAD : 0; i < MIN(count, at + 2 * FETCH_AHEAD + 1); i++)
        __builtin_prefetch((const uint64_t *)index->row_starts.data + bundles[i]);
    for (size_t i = at ? at + FETCH_AHEAD : 0; i < MIN(count, at + FETCH_AHEAD + 1); i++) {
        struct span rows = rows_of(counter, bundles[i]);
        for (size_t byte = 0; byte < MIN(rows.len, FETCHED_BYTES); byte += CACHE_LINE_BYTES)
            __builtin_prefetch(rows.data + byte);
    }
}
