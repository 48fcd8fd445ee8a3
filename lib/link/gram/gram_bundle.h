// The rows of a bundled index: what each name of a bundle has in common with a query.
#pragma once

#include "link/gram/gram_query.h"

// False if names share so many grams, as they do short ones, that few bundles could be ruled out.
bool bundles_pay(const struct gram_spec *spec, const struct string_list *names);
// Makes room for the rows, once the index has its features and runs.
void bundle_lay_out(struct gram_index *index);
// The name's features are `numbers[features[i]]`.
void bundle_write_name(const struct gram_index *index, uint32_t name, const uint32_t *features,
                       size_t count, const uint32_t *numbers);

// One for each thread. Its table, by feature, is 1 for the query's and else 0.
struct bundle_counter {
    const struct gram_index *index;
    size_t row_bytes;
    uint32_t feature_mask; // keeps a damaged row inside the table
    uint8_t *in_query;
};

void bundle_counter_init(struct bundle_counter *counter, const struct gram_index *index);
void bundle_counter_release(struct bundle_counter *counter);
void bundle_counter_set(struct bundle_counter *counter, const struct gram_query *query);
void bundle_counter_clear(struct bundle_counter *counter, const struct gram_query *query);

// Counts the query's features in each name, and returns a bit for each that is at least `need`.
unsigned bundle_count(const struct bundle_counter *counter, uint32_t bundle, uint32_t need,
                      uint32_t counts[BUNDLE_NAMES]);
// Call it before counting bundle `at` of a list, so that the cache misses of later ones overlap.
void bundle_fetch_ahead(const struct bundle_counter *counter, const uint32_t *bundles, size_t at,
                        size_t count);
