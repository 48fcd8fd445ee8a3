#include "link/gram/gram_packed.h"

#include "link/terms/terminology_file.h"

enum part {
    SETTINGS,
    KEYS,
    FIRSTS,
    FEATURES,
    SIZES,
    POSTINGS,
    NORMS,
    PARTS_MOST
};

static const char *const part_names[GRAM_KINDS][PARTS_MOST] = {
    {"gram-settings", "gram-keys", "gram-firsts", "gram-features", "gram-sizes", "gram-postings",
     "gram-norms"},
    {"skip-settings", "skip-keys", "skip-firsts", "skip-features", "skip-sizes", "skip-postings"},
};

// Returns the number of parts. `settings` keeps the bytes of the first.
static size_t pack(const struct gram_index *index, struct buf *settings, struct packed_part *parts)
{
    const char *const *names = part_names[index->spec.is_skip];
    const struct gram_table *grams = &index->grams;
    gram_spec_write(&index->spec, settings);
    const struct packed_part all[PARTS_MOST] = {
        {names[SETTINGS], settings->data, settings->len},
        {names[KEYS], grams->keys.items, grams->keys.len * sizeof *grams->keys.items},
        {names[FIRSTS], index->first_features, (grams->count + 1) * sizeof *index->first_features},
        {names[FEATURES], index->features,
         gram_index_feature_count(index) * sizeof *index->features},
        {names[SIZES], index->runs, (index->run_count + 1) * sizeof *index->runs},
        {names[POSTINGS], index->postings.data, index->postings.size},
        {names[NORMS], index->norms, index->name_count * sizeof *index->norms},
    };
    size_t count = names[NORMS] ? PARTS_MOST : NORMS;
    memcpy(parts, all, count * sizeof *parts);
    return count;
}

void gram_packed_write(const char *path, const struct terminology *terms,
                       const struct gram_index *indexes, size_t count)
{
    struct packed_part parts[TERMINOLOGY_PARTS + GRAM_KINDS * PARTS_MOST];
    struct buf settings[GRAM_KINDS] = {0};
    size_t part_count = TERMINOLOGY_PARTS;
    terminology_pack(terms, parts);
    for (size_t i = 0; i < count; i++)
        part_count += pack(&indexes[i], &settings[i], parts + part_count);
    packed_write(path, INDEX_KIND, INDEX_VERSION, parts, part_count);
    for (size_t i = 0; i < count; i++)
        buf_release(&settings[i]);
}

bool gram_packed_spec(struct gram_spec *spec, const struct packed *file, bool is_skip)
{
    if (!packed_has(file, part_names[is_skip][SETTINGS]))
        return false;
    struct section settings = packed_section(file, part_names[is_skip][SETTINGS]);
    struct span text = {section_at(&settings, 0, settings.size), settings.size};
    if (!gram_spec_read(spec, text) || spec->is_skip != is_skip)
        packed_fail(file, "its settings make no sense");
    return true;
}

static struct section section_of(const struct gram_index *index, const struct packed *file,
                                 enum part part)
{
    return packed_section(file, part_names[index->spec.is_skip][part]);
}

static void open_grams(struct gram_index *index, const struct packed *file)
{
    struct section keys = section_of(index, file, KEYS), firsts = section_of(index, file, FIRSTS);
    size_t key_words = index->spec.key_words, count = keys.size / sizeof(uint64_t) / key_words;
    uint32_t *numbers = NEW_ARRAY(uint32_t, count);
    gram_table_init(&index->grams, key_words);
    gram_table_add(&index->grams, section_at(&keys, 0, keys.size), count, numbers);
    index->first_features = SECTION_ITEMS(&firsts, uint32_t, 0, count + 1);
    for (size_t gram = 0; gram < count; gram++)
        if (numbers[gram] != gram || index->first_features[gram] >= index->first_features[gram + 1])
            packed_fail(file, "its grams are out of order");
    free(numbers);

    struct section features = section_of(index, file, FEATURES);
    size_t feature_count = gram_index_feature_count(index);
    index->features = SECTION_ITEMS(&features, struct gram_feature, 0, feature_count);
    for (size_t i = 0; i < feature_count; i++)
        if (!index->features[i].name_count || index->features[i].name_count > index->name_count ||
            index->features[i].is_bitmap > 1)
            packed_fail(file, "a gram's number of names is out of range");
}

static void open_sizes(struct gram_index *index, const struct packed *file)
{
    struct section sizes = section_of(index, file, SIZES);
    size_t count = MAX(sizes.size / sizeof(struct size_run), 2) - 1;
    const struct size_run *runs = SECTION_ITEMS(&sizes, struct size_run, 0, count + 1);
    bool in_order = runs[0].first == 0 && runs[0].size && runs[count].first == index->name_count;
    for (size_t i = 0; i < count; i++)
        in_order &= runs[i].first < runs[i + 1].first && runs[i].size <= runs[i + 1].size;
    if (!in_order)
        packed_fail(file, "its names' sizes are out of order");
    gram_index_set_runs(index, runs, count);
}

void gram_packed_open(struct gram_index *index, const struct terminology *terms,
                      const struct gram_spec *spec, bool weighted)
{
    const struct packed *file = terms->packed;
    *index = (struct gram_index){.spec = *spec, .name_count = terms->name_count};
    index->postings = section_of(index, file, POSTINGS);
    open_grams(index, file);
    open_sizes(index, file);
    if (!weighted)
        return;
    struct section section = section_of(index, file, NORMS);
    const double *norms = SECTION_ITEMS(&section, double, 0, index->name_count);
    for (size_t name = 0; name < index->name_count; name++)
        if (!(norms[name] >= 1))
            packed_fail(file, "a norm is out of range");
    gram_index_set_norms(index, norms);
}
