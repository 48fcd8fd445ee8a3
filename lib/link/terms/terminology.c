#include "link/terms/terminology.h"

#include "base/unicode.h"
#include "text/fold.h"

void add_new_ids(struct buf *out, struct span ids, struct strtab *seen)
{
    for (struct span id; span_split(&ids, '|', &id);)
        if (strtab_add_new(seen, id))
            buf_add_field(out, id, '|');
}

void terminology_keep_only_folded(struct terminology *terms)
{
    if (!terms->packed) {
        free((void *)terms->starts.data);
        free((void *)terms->text.data);
        free((void *)terms->preferred.data);
    }
    packed_close(terms->packed);
    free(terms->first_rows);
    *terms = (struct terminology){.folded = terms->folded};
}

void terminology_release(struct terminology *terms)
{
    terminology_keep_only_folded(terms);
    free((void *)terms->folded.starts);
    free((void *)terms->folded.bytes);
}

static struct packed_part part_of(const char *name, const struct section *section)
{
    return (struct packed_part){name, section_at(section, 0, section->size), section->size};
}

void terminology_pack(const struct terminology *terms, struct packed_part parts[TERMINOLOGY_PARTS])
{
    parts[0] = part_of("name-starts", &terms->starts);
    parts[1] = part_of("name-text", &terms->text);
    parts[2] = part_of("name-preferred", &terms->preferred);
}

void terminology_unpack(struct terminology *terms, struct packed *file)
{
    *terms = (struct terminology){
        .file_name = file->name,
        .starts = packed_section(file, "name-starts"),
        .text = packed_section(file, "name-text"),
        .preferred = packed_section(file, "name-preferred"),
        .packed = file,
    };
    size_t names = terms->starts.size / (2 * sizeof(uint64_t));
    if (names == 0 || names > INT32_MAX)
        packed_fail(file, "the number of names is out of range");
    terms->name_count = (uint32_t)names;
}

const struct string_list *terminology_folded(struct terminology *terms)
{
    if (terms->folded.starts)
        return &terms->folded;
    uint64_t *starts = NEW_ARRAY(uint64_t, terms->name_count + 1);
    struct buf folded = {0};
    struct folder folder = {0};
    for (uint32_t name = 0; name < terms->name_count; name++) {
        struct span spelling = name_spelling(terms, name);
        if (!utf8_is_valid(spelling))
            packed_fail(terms->packed, "a name is not UTF-8");
        fold_name(&folder, spelling, &folded);
        starts[name + 1] = folded.len;
    }
    folder_release(&folder);
    terms->folded = (struct string_list){terms->name_count, starts, folded.data};
    return &terms->folded;
}

static inline __attribute__((always_inline)) struct span string_of(const struct terminology *terms,
                                                                   size_t number)
{
    const uint64_t *starts = SECTION_ITEMS(&terms->starts, uint64_t, number, 2);
    size_t length = starts[1] - starts[0];
    return (struct span){section_at(&terms->text, starts[0], length), length};
}

struct span name_row(const struct terminology *terms, uint32_t name)
{
    return string_of(terms, 2 * (size_t)name);
}

struct span name_spelling(const struct terminology *terms, uint32_t name)
{
    struct span row = name_row(terms, name);
    return span_cut_last(&row, '\t');
}

struct span name_id_sets(const struct terminology *terms, uint32_t name)
{
    struct span sets = string_of(terms, 2 * (size_t)name + 1);
    const char *spellings = span_find(sets, '\n');
    if (sets.len)
        return spellings ? span_between(sets.data, spellings) : sets;
    struct span row = name_row(terms, name);
    span_cut_last(&row, '\t');
    return row;
}

struct span name_set_spelling(const struct terminology *terms, uint32_t name, size_t set)
{
    if (set >= SPELT_SETS_MOST)
        return name_spelling(terms, name);
    struct span rest = string_of(terms, 2 * (size_t)name + 1), spelling;
    span_split(&rest, '\n', &spelling);
    for (size_t i = 0; span_split(&rest, '\t', &spelling); i++)
        if (i == set)
            return spelling;
    return name_spelling(terms, name);
}

bool name_is_preferred(const struct terminology *terms, uint32_t name, size_t set)
{
    return set < PREFERRED_SETS_MOST &&
           *SECTION_ITEMS(&terms->preferred, uint8_t, name, 1) >> set & 1;
}
