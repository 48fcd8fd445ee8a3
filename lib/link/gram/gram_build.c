// Builds an index in two passes over shares of the names, one share a thread. The first numbers a
// share's features by itself; the second writes them where the merged counts say that they go.
// Grams end up numbered as first met, so the result never depends on the number of shares.
#include <math.h>

#include "base/pages.h"
#include "base/progress.h"
#include "link/gram/gram_index.h"
#include "run/threads.h"

enum {
    SHARES_MOST = 16, // each repeats most of the vocabulary, and merging is serial
    PROGRESS_NAMES = 1 << 16
};

// Features are numbered from 1 within a share, so that 0 is none.
struct share_feature {
    uint32_t name_count;
    uint32_t next; // the gram's next occurrence
};

struct share_gram {
    uint32_t first_feature;
    uint32_t last_name, last_feature; // where it was last met
};

// Where a feature's next name goes.
struct destination {
    uint32_t *at;
    uint32_t list_mask; // all ones for a list, 0 for a bitmap
    uint32_t feature;
};

struct share {
    uint32_t first_name, end_name;
    struct gram_table table;
    ARRAY(struct share_gram) grams;
    ARRAY(struct share_feature) features;
    uint32_t *tokens; // the features of each name in turn
    size_t token_bytes;
    uint32_t *merged_grams;
    struct destination *destinations;
};

struct build {
    struct gram_index *index;
    const struct string_list *names;
    struct share *shares;
    size_t share_count;
    double *norm_terms, *norms;
};

static uint32_t new_feature(struct share *share)
{
    if (share->features.len == INT32_MAX / SHARES_MOST)
        fail("the names have too many distinct grams; use shorter grams");
    return (uint32_t)ARRAY_PUSH(share->features, (struct share_feature){0});
}

// Turns one name's grams into its features, and counts them.
static void number_features(struct share *share, uint32_t name, uint32_t *tokens, size_t count)
{
    while (share->grams.len < share->table.count) {
        struct share_gram gram = {new_feature(share), UINT32_MAX, 0};
        ARRAY_PUSH(share->grams, gram);
    }
    for (size_t i = 0; i < count; i++) {
        struct share_gram *gram = &share->grams.items[tokens[i]];
        uint32_t feature = gram->first_feature;
        if (gram->last_name == name) {
            feature = share->features.items[gram->last_feature].next;
            if (!feature) {
                feature = new_feature(share);
                share->features.items[gram->last_feature].next = feature;
            }
        }
        gram->last_name = name;
        gram->last_feature = tokens[i] = feature;
        share->features.items[feature].name_count++;
    }
}

static void count_share(void *context, size_t number, size_t thread)
{
    (void)thread;
    const struct build *build = context;
    const struct gram_index *index = build->index;
    struct share *share = &build->shares[number];
    for (const struct size_run *run = index->runs; run->first < share->end_name; run++) {
        size_t first = MAX(run->first, share->first_name), end = MIN(run[1].first, share->end_name);
        share->token_bytes += first < end ? (end - first) * run->size * sizeof(uint32_t) : 0;
    }
    uint32_t *tokens = share->tokens = pages_new(share->token_bytes);
    gram_table_init(&share->table, index->spec.key_words);
    new_feature(share);
    struct gram_cutter cutter = {0};
    for (uint32_t name = share->first_name; name < share->end_name; name++) {
        size_t count = grams_cut(&cutter, &index->spec, string_at(build->names, name));
        gram_table_add(&share->table, cutter.keys.items, count, tokens);
        number_features(share, name, tokens, count);
        tokens += count;
        if (number == 0 && name % PROGRESS_NAMES == 0)
            progress_show((uint64_t)name * index->name_count / share->end_name, index->name_count,
                          "names indexed");
    }
    gram_cutter_release(&cutter);
}

// Numbers all grams, and returns where each one's features start.
static uint32_t *merge_grams(const struct build *build)
{
    struct gram_table *table = &build->index->grams;
    for (struct share *share = build->shares; share < build->shares + build->share_count; share++) {
        share->merged_grams = NEW_ARRAY(uint32_t, share->table.count);
        gram_table_add(table, share->table.keys.items, share->table.count, share->merged_grams);
    }
    uint32_t *firsts = NEW_ARRAY(uint32_t, table->count + 1);
    for (struct share *share = build->shares; share < build->shares + build->share_count; share++) {
        for (size_t gram = 0; gram < share->grams.len; gram++) {
            uint32_t occurrences = 0, *most = &firsts[share->merged_grams[gram] + 1];
            for (uint32_t feature = share->grams.items[gram].first_feature; feature; occurrences++)
                feature = share->features.items[feature].next;
            *most = MAX(*most, occurrences);
        }
    }
    for (size_t gram = 0; gram < table->count; gram++)
        firsts[gram + 1] += firsts[gram];
    return firsts;
}

// Adds the share's counts to the totals, and leaves in their place those of the earlier shares.
static void merge_features(struct share *share, const uint32_t *firsts, struct gram_feature *merged)
{
    share->destinations = NEW_ARRAY(struct destination, share->features.len);
    for (size_t gram = 0; gram < share->grams.len; gram++) {
        uint32_t number = firsts[share->merged_grams[gram]];
        for (uint32_t own = share->grams.items[gram].first_feature; own; number++) {
            struct share_feature *feature = &share->features.items[own];
            uint32_t earlier = merged[number].name_count;
            merged[number].name_count += feature->name_count;
            feature->name_count = earlier;
            share->destinations[own].feature = number;
            own = feature->next;
        }
    }
}

// Lists and bitmaps are written by the same instructions, since a branch between them is a guess.
static void post_name(struct destination *destinations, uint32_t name, const uint32_t *tokens,
                      size_t count)
{
    size_t byte = bitmap_byte(name);
    uint32_t word = (uint32_t)(byte / sizeof(uint32_t));
    uint32_t bit = 1U << (byte % sizeof(uint32_t) * 8 + bitmap_bit(name));
    for (size_t i = 0; i < count; i++) {
        struct destination *to = &destinations[tokens[i]];
        uint32_t list_mask = to->list_mask;
        to->at[word & ~list_mask] |= bit ^ ((bit ^ name) & list_mask);
        to->at += list_mask & 1;
    }
}

static void post_share(void *context, size_t number, size_t thread)
{
    (void)thread;
    const struct build *build = context;
    const struct gram_index *index = build->index;
    struct share *share = &build->shares[number];
    for (size_t own = 1; own < share->features.len; own++) {
        struct destination *to = &share->destinations[own];
        const struct gram_feature *feature = &index->features[to->feature];
        to->list_mask = feature->is_bitmap ? 0 : UINT32_MAX;
        to->at = (uint32_t *)index->postings.data + feature->offset +
                 (share->features.items[own].name_count & to->list_mask);
    }
    const uint32_t *tokens = share->tokens;
    const struct size_run *run = index->runs;
    for (uint32_t name = share->first_name; name < share->end_name; name++) {
        while (name >= run[1].first)
            run++;
        post_name(share->destinations, name, tokens, run->size);
        if (build->norms) {
            double square = 0;
            for (size_t i = 0; i < run->size; i++)
                square += build->norm_terms[share->destinations[tokens[i]].feature];
            build->norms[name] = sqrt(square);
        }
        tokens += run->size;
    }
    gram_table_release(&share->table);
    free(share->grams.items);
    free(share->features.items);
    pages_free(share->tokens, share->token_bytes);
    free(share->merged_grams);
    free(share->destinations);
}

// Whole lines, so that no two threads write to one word of a bitmap, and about equal bytes.
static void divide(struct build *build)
{
    const struct string_list *names = build->names;
    uint64_t bytes = names->starts[names->count] - names->starts[0];
    size_t name = 0;
    for (size_t i = 0; i < build->share_count; i++) {
        build->shares[i].first_name = (uint32_t)name;
        uint64_t end = names->starts[0] + bytes * (i + 1) / build->share_count;
        while (name < names->count && names->starts[name] <= end)
            name = MIN(name + LINE_NAMES, names->count);
        build->shares[i].end_name = (uint32_t)name;
    }
}

void gram_index_build(struct gram_index *index, const struct gram_spec *spec,
                      const struct string_list *names, bool weighted, size_t threads)
{
    gram_index_start(index, spec, names);
    struct share shares[SHARES_MOST] = {0};
    struct build build = {index, names, shares, MIN(threads, SHARES_MOST), NULL, NULL};
    divide(&build);
    parallel_for(threads, build.share_count, count_share, &build);

    uint32_t *firsts = merge_grams(&build);
    struct gram_feature *features = NEW_ARRAY(struct gram_feature, firsts[index->grams.count]);
    for (size_t i = 0; i < build.share_count; i++)
        merge_features(&shares[i], firsts, features);
    gram_index_lay_out(index, firsts, features);

    if (weighted) {
        build.norm_terms = gram_index_norm_terms(index);
        build.norms = NEW_ARRAY(double, index->name_count);
    }
    parallel_for(threads, build.share_count, post_share, &build);
    if (weighted)
        gram_index_set_norms(index, build.norms);
    free(build.norm_terms);
    progress_clear();
}
