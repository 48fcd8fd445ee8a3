// Builds an index in two passes over shares of the names, one share a thread. The first numbers a
// share's features by itself; the second writes them where the merged counts say that they go.
// Grams end up numbered as first met, so the result never depends on the number of shares.
#include <math.h>

#include "base/pages.h"
#include "base/progress.h"
#include "link/gram/gram_bundle.h"
#include "run/threads.h"

enum {
    SHARES_MOST = 16, // each repeats most of the vocabulary, and merging is serial
    // The second pass cuts a name anew unless its features were kept. All of them would take more
    // memory than the index.
    KEPT_FEATURES_MOST = 48 << 20,
    PROGRESS_NAMES = 1 << 16
};

// Features are numbered from 1 within a share, so that 0 is none.
struct share_feature {
    uint32_t name_count, slot_count;
    uint32_t slot_end; // 1 past the last slot in which it was met
    uint32_t next;     // the gram's next occurrence
};

struct share_gram {
    uint32_t first_feature;
    uint32_t last_name, last_feature; // where it was last met
};

struct destination {
    uint32_t *at;       // a bitmap, or a list's next free place
    uint32_t list_mask; // all ones for a list, 0 for a bitmap
    uint32_t slot_end;  // as above
};

struct share {
    uint32_t first_name, end_name;
    struct gram_table table;
    ARRAY(struct share_gram) grams;
    ARRAY(struct share_feature) features;
    struct gram_cutter cutter;
    ARRAY(uint32_t) of_name; // the features of the name last cut
    uint16_t *kept;          // those of each name before `kept_end`, in turn
    uint32_t kept_end;
    uint32_t *merged_grams, *merged_features;
};

struct gram_build {
    struct gram_index *index;
    const struct string_list *names;
    struct share shares[SHARES_MOST];
    size_t share_count; // and of threads
    size_t kept_most;   // for each share
    double *norm_terms, *norms;
};

static uint32_t new_feature(struct share *share)
{
    if (share->features.len == INT32_MAX / SHARES_MOST)
        fail("the names have too many distinct grams; use shorter grams");
    return (uint32_t)ARRAY_PUSH(share->features, (struct share_feature){0});
}

// Sets `of_name`, and numbers the grams and features that are new.
static void cut_name(struct share *share, const struct gram_build *build, uint32_t name)
{
    size_t count = grams_cut(&share->cutter, &build->index->spec, string_at(build->names, name));
    ARRAY_RESERVE(share->of_name, count);
    share->of_name.len = count;
    uint32_t *numbers = share->of_name.items;
    gram_table_add(&share->table, share->cutter.keys.items, count, numbers);
    while (share->grams.len < share->table.count) {
        struct share_gram gram = {new_feature(share), UINT32_MAX, 0};
        ARRAY_PUSH(share->grams, gram);
    }
    struct share_gram *grams = share->grams.items;
    for (size_t i = 0; i < count; i++) {
        struct share_gram *gram = &grams[numbers[i]];
        uint32_t feature = gram->first_feature;
        if (gram->last_name == name) {
            feature = share->features.items[gram->last_feature].next;
            if (!feature) {
                feature = new_feature(share);
                share->features.items[gram->last_feature].next = feature;
            }
        }
        gram->last_name = name;
        gram->last_feature = numbers[i] = feature;
    }
}

static void show_progress(const struct gram_build *build, size_t share, uint32_t name,
                          unsigned pass)
{
    uint64_t names = build->index->name_count;
    if (share == 0 && name % PROGRESS_NAMES == 0)
        progress_show((pass * names + name * names / build->shares->end_name) / 2, names,
                      "names indexed");
}

static void count_share(void *context, size_t number, size_t thread)
{
    (void)thread;
    struct gram_build *build = context;
    struct share own = build->shares[number]; // a copy, so that threads share no cache line
    gram_table_init(&own.table, build->index->spec.key_words);
    new_feature(&own);
    own.kept = pages_new(build->kept_most * sizeof *own.kept);
    own.kept_end = own.first_name;
    size_t kept = 0;
    for (uint32_t name = own.first_name; name < own.end_name; name++) {
        cut_name(&own, build, name);
        uint32_t slot_end = (name >> build->index->slot_shift) + 1;
        for (size_t i = 0; i < own.of_name.len; i++) {
            struct share_feature *feature = &own.features.items[own.of_name.items[i]];
            feature->name_count++;
            feature->slot_count += feature->slot_end != slot_end;
            feature->slot_end = slot_end;
        }
        if (own.kept_end == name && own.features.len <= UINT16_MAX &&
            kept + own.of_name.len <= build->kept_most) {
            for (size_t i = 0; i < own.of_name.len; i++)
                own.kept[kept++] = (uint16_t)own.of_name.items[i];
            own.kept_end++;
        }
        show_progress(build, number, name, 0);
    }
    build->shares[number] = own;
}

// Numbers all grams, and returns where each one's features start.
static uint32_t *merge_grams(struct gram_build *build)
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

// Adds the share's counts to the totals, and leaves it the earlier shares' count of slots.
static void merge_features(struct share *share, const uint32_t *firsts, struct gram_feature *merged)
{
    share->merged_features = NEW_ARRAY(uint32_t, share->features.len);
    for (size_t gram = 0; gram < share->grams.len; gram++) {
        uint32_t number = firsts[share->merged_grams[gram]];
        share->grams.items[gram].last_name = UINT32_MAX;
        for (uint32_t own = share->grams.items[gram].first_feature; own; number++) {
            struct share_feature *feature = &share->features.items[own];
            uint32_t earlier = gram_feature_slots(&merged[number]);
            merged[number].name_count += feature->name_count;
            merged[number].repeats += feature->name_count - feature->slot_count;
            feature->slot_count = earlier;
            share->merged_features[own] = number;
            own = feature->next;
        }
    }
}

static struct destination *find_destinations(const struct share *share,
                                             const struct gram_index *index)
{
    struct destination *destinations = NEW_ARRAY(struct destination, share->features.len);
    for (size_t own = 1; own < share->features.len; own++) {
        const struct gram_feature *feature = &index->features[share->merged_features[own]];
        uint32_t list_mask = feature->is_bitmap ? 0 : UINT32_MAX;
        uint32_t *start = (uint32_t *)index->postings.data + feature->offset;
        destinations[own] = (struct destination){
            start + (share->features.items[own].slot_count & list_mask), list_mask, 0};
    }
    return destinations;
}

// Lists and bitmaps are written by the same instructions, since a branch between them is a guess.
// A slot that a list has already is written over itself.
static void post_slot(struct destination *destinations, uint32_t slot, const uint32_t *features,
                      size_t count)
{
    size_t byte = bitmap_byte(slot);
    ptrdiff_t word = (ptrdiff_t)(byte / sizeof(uint32_t));
    uint32_t bit = 1U << (byte % sizeof(uint32_t) * 8 + bitmap_bit(slot));
    for (size_t i = 0; i < count; i++) {
        struct destination *to = &destinations[features[i]];
        uint32_t list_mask = to->list_mask, *at = to->at + (list_mask & (to->slot_end != slot + 1));
        to->at = at;
        to->slot_end = slot + 1;
        at[word | (int32_t)list_mask] |= bit ^ ((bit ^ slot) & list_mask);
    }
}

static void post_share(void *context, size_t number, size_t thread)
{
    (void)thread;
    const struct gram_build *build = context;
    const struct gram_index *index = build->index;
    struct share own = build->shares[number];
    struct destination *destinations = find_destinations(&own, index);
    const uint16_t *kept = own.kept;
    const struct size_run *run = index->runs;
    for (uint32_t name = own.first_name; name < own.end_name; name++) {
        while (name >= run[1].first)
            run++;
        uint32_t *features = own.of_name.items; // the first pass made room for any name
        size_t count = run->size;
        if (name < own.kept_end)
            for (size_t i = 0; i < count; i++)
                features[i] = *kept++;
        else
            cut_name(&own, build, name);
        post_slot(destinations, name >> index->slot_shift, features, count);
        if (index->slot_shift)
            bundle_write_name(index, name, features, count, own.merged_features);
        if (build->norms) {
            double square = 0;
            for (size_t i = 0; i < count; i++)
                square += build->norm_terms[own.merged_features[features[i]]];
            build->norms[name] = sqrt(square);
        }
        show_progress(build, number, name, 1);
    }
    free(destinations);
    pages_free(own.kept, build->kept_most * sizeof *own.kept);
    gram_table_release(&own.table);
    gram_cutter_release(&own.cutter);
    free(own.grams.items);
    free(own.features.items);
    free(own.of_name.items);
    free(own.merged_grams);
    free(own.merged_features);
}

// Whole lines, so that no two threads write to one word of a bitmap, and about equal bytes.
static void divide(struct gram_build *build)
{
    const struct string_list *names = build->names;
    uint64_t bytes = names->starts[names->count] - names->starts[0];
    size_t name = 0;
    for (size_t i = 0; i < build->share_count; i++) {
        build->shares[i].first_name = (uint32_t)name;
        uint64_t end = names->starts[0] + bytes * (i + 1) / build->share_count;
        while (name < names->count && names->starts[name] <= end)
            name = MIN(name + gram_index_line_names(build->index), names->count);
        build->shares[i].end_name = (uint32_t)name;
    }
}

struct gram_build *gram_build_start(struct gram_index *index, const struct gram_spec *spec,
                                    const struct string_list *names, unsigned traits,
                                    size_t threads)
{
    gram_index_start(index, spec, names, traits & GRAM_BUNDLED);
    struct gram_build *build = NEW(struct gram_build);
    build->index = index;
    build->names = names;
    build->share_count = MIN(threads, SHARES_MOST);
    size_t features_most = 0;
    for (const struct size_run *run = index->runs; run < index->runs + index->run_count; run++)
        features_most += (size_t)(run[1].first - run->first) * run->size;
    build->kept_most = MIN(features_most, KEPT_FEATURES_MOST / build->share_count);
    divide(build);
    parallel_for(threads, build->share_count, count_share, build);

    uint32_t *firsts = merge_grams(build);
    struct gram_feature *features = NEW_ARRAY(struct gram_feature, firsts[index->grams.count]);
    for (size_t i = 0; i < build->share_count; i++)
        merge_features(&build->shares[i], firsts, features);
    gram_index_lay_out(index, firsts, features);
    if (traits & GRAM_BUNDLED)
        bundle_lay_out(index);
    if (traits & GRAM_WEIGHTED) {
        build->norm_terms = gram_index_norm_terms(index);
        index->norms = build->norms = NEW_ARRAY(double, index->name_count);
    }
    return build;
}

void gram_build_finish(struct gram_build *build)
{
    parallel_for(build->share_count, build->share_count, post_share, build);
    gram_index_end_lists(build->index);
    if (build->norms)
        gram_index_set_norms(build->index, build->norms);
    free(build->norm_terms);
    free(build);
    progress_clear();
}

void gram_index_build(struct gram_index *index, const struct gram_spec *spec,
                      const struct string_list *names, bool weighted, size_t threads)
{
    gram_build_finish(gram_build_start(index, spec, names, weighted ? GRAM_WEIGHTED : 0, threads));
}
