#include "link/gram/gram_packed.h"

#include <stdio.h>

enum gram_part {
    SETTINGS,
    KEYS,
    FIRSTS,
    FEATURES,
    SIZES,
    POSTINGS,
    NORMS,
    ROWS,
    ROW_STARTS
};

static const char *name_part(char name[PACKED_NAME_BYTES], const char *prefix, enum gram_part part)
{
    static const char *const names[GRAM_PARTS_MOST] = {
        "settings", "keys", "firsts", "features", "sizes", "postings", "norms", "rows", "starts"};
    snprintf(name, PACKED_NAME_BYTES, "%s%s", prefix, names[part]);
    return name;
}

size_t gram_packed_parts(const struct gram_index *index, const char *prefix,
                         struct gram_labels *labels, struct packed_part *parts)
{
    struct buf settings = {0};
    gram_spec_write(&index->spec, &settings);
    memcpy(labels->settings, settings.data, settings.len);
    const struct gram_table *grams = &index->grams;
    const struct packed_part all[GRAM_PARTS_MOST] = {
        {NULL, labels->settings, settings.len},
        {NULL, grams->keys.items, grams->keys.len * sizeof *grams->keys.items},
        {NULL, index->first_features, (grams->count + 1) * sizeof *index->first_features},
        {NULL, index->features, gram_index_feature_count(index) * sizeof *index->features},
        {NULL, index->runs, (index->run_count + 1) * sizeof *index->runs},
        {NULL, index->postings.data, index->postings.size},
        {NULL, index->norms, index->name_count * sizeof *index->norms},
        {NULL, index->rows.data, index->rows.size},
        {NULL, index->row_starts.data, index->row_starts.size},
    };
    buf_release(&settings);
    size_t count = 0;
    for (size_t part = 0; part < GRAM_PARTS_MOST; part++) {
        if (part >= NORMS && !all[part].data)
            continue;
        parts[count] = all[part];
        parts[count++].name = name_part(labels->names[part], prefix, part);
    }
    return count;
}

static struct section section_of(const struct packed *file, const char *prefix, enum gram_part part)
{
    char name[PACKED_NAME_BYTES];
    return packed_section(file, name_part(name, prefix, part));
}

static bool has_part(const struct packed *file, const char *prefix, enum gram_part part)
{
    char name[PACKED_NAME_BYTES];
    return packed_has(file, name_part(name, prefix, part));
}

static void open_spec(struct gram_spec *spec, const struct packed *file, const char *prefix)
{
    struct section settings = section_of(file, prefix, SETTINGS);
    struct span text = {section_at(&settings, 0, settings.size), settings.size};
    if (!gram_spec_read(spec, text) || spec->is_skip != !strcmp(prefix, GRAM_PREFIX(true)))
        packed_fail(file, "its settings make no sense");
}

bool gram_packed_spec(struct gram_spec *spec, const struct packed *file, const char *prefix)
{
    if (!has_part(file, prefix, SETTINGS))
        return false;
    open_spec(spec, file, prefix);
    return true;
}

static void open_grams(struct gram_index *index, const struct packed *file, const char *prefix)
{
    struct section keys = section_of(file, prefix, KEYS), firsts = section_of(file, prefix, FIRSTS);
    size_t key_words = index->spec.key_words, count = keys.size / sizeof(uint64_t) / key_words;
    uint32_t *numbers = NEW_ARRAY(uint32_t, count);
    gram_table_init(&index->grams, key_words);
    gram_table_add(&index->grams, section_at(&keys, 0, keys.size), count, numbers);
    index->first_features = SECTION_ITEMS(&firsts, uint32_t, 0, count + 1);
    for (size_t gram = 0; gram < count; gram++)
        if (numbers[gram] != gram || index->first_features[gram] >= index->first_features[gram + 1])
            packed_fail(file, "its grams are out of order");
    free(numbers);

    struct section features = section_of(file, prefix, FEATURES);
    size_t feature_count = gram_index_feature_count(index);
    index->features = SECTION_ITEMS(&features, struct gram_feature, 0, feature_count);
    for (size_t i = 0; i < feature_count; i++)
        if (index->features[i].name_count > index->name_count ||
            index->features[i].name_count <= index->features[i].repeats)
            packed_fail(file, "a gram's number of names is out of range");
}

static void open_sizes(struct gram_index *index, const struct packed *file, const char *prefix)
{
    struct section sizes = section_of(file, prefix, SIZES);
    size_t count = MAX(sizes.size / sizeof(struct size_run), 2) - 1;
    const struct size_run *runs = SECTION_ITEMS(&sizes, struct size_run, 0, count + 1);
    bool in_order = runs[0].first == 0 && runs[0].size && runs[count].first == index->name_count;
    for (size_t i = 0; i < count; i++)
        in_order &= runs[i].first < runs[i + 1].first && runs[i].size <= runs[i + 1].size;
    if (!in_order)
        packed_fail(file, "its names' sizes are out of order");
    gram_index_set_runs(index, runs, count);
}

void gram_packed_open(struct gram_index *index, const struct packed *file, const char *prefix,
                      uint32_t name_count, bool weighted)
{
    *index = (struct gram_index){.name_count = name_count};
    open_spec(&index->spec, file, prefix);
    if (has_part(file, prefix, ROWS)) {
        if (weighted)
            packed_fail(file, "bundles have no weights");
        index->slot_shift = BUNDLE_SHIFT;
        index->rows = section_of(file, prefix, ROWS);
        index->row_starts = section_of(file, prefix, ROW_STARTS);
    }
    index->postings = section_of(file, prefix, POSTINGS);
    open_grams(index, file, prefix);
    open_sizes(index, file, prefix);
    if (!weighted)
        return;
    struct section section = section_of(file, prefix, NORMS);
    const double *norms = SECTION_ITEMS(&section, double, 0, index->name_count);
    for (size_t name = 0; name < index->name_count; name++)
        if (!(norms[name] >= 1))
            packed_fail(file, "a norm is out of range");
    gram_index_set_norms(index, norms);
}
