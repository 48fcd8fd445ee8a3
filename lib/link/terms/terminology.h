// A terminology: distinct folded names, each with the ids that it links to. Names are numbered in
// tie order (fewer code points, then byte order), so among equal scores the lower number wins.
#pragma once

#include "base/strtab.h"
#include "io/packed.h"

#define NAME_BYTES_MOST ((size_t)64 << 10)

// Strings end to end: string i runs from starts[i] to starts[i + 1].
struct string_list {
    size_t count;
    const uint64_t *starts;
    const char *bytes; // followed by BUF_SLACK readable ones
};

static inline struct span string_at(const struct string_list *list, size_t i)
{
    return span_between(list->bytes + list->starts[i], list->bytes + list->starts[i + 1]);
}

struct terminology {
    uint32_t name_count;
    const char *file_name;
    // Two strings a name: "ids⇥name" as in a candidate row; then, if its rows differed in their
    // ids, each distinct set of ids, split by tabs, and, if those came with different spellings, a
    // newline and each one's spelling.
    struct section starts, text;
    struct section preferred; // a byte a name, with a bit for each of its first sets of ids
    struct packed *packed;    // NULL unless it came from a packed file
    // When built from rows: the first row, counted from 0, that gave each name.
    uint32_t *first_rows;
    size_t row_count;
    struct string_list folded; // see terminology_folded
};

// A row, in any order and with repeats. One whose name folds to nothing is passed over.
struct terminology_row {
    struct span ids;
    struct span name; // as fold_text needs it
    uint64_t number;  // from 0, with no gap among all the builders' rows
    enum {
        PREFERRED_IF_FIRST, // if its concept is not that of the row before
        PREFERRED,
        NOT_PREFERRED
    } status;
    struct place at;
};

// Each thread collects rows, in rising order, in a builder of its own.
struct terminology_builder *terminology_builder_new(void);
void terminology_add(struct terminology_builder *builder, const struct terminology_row *row);
// Frees the builders.
void terminology_build(struct terminology *terms, struct terminology_builder **builders,
                       size_t builder_count, size_t threads);
// Frees all but what terminology_folded gave. It must still be released.
void terminology_keep_only_folded(struct terminology *terms);
void terminology_release(struct terminology *terms);

enum {
    TERMINOLOGY_PARTS = 3,
    PREFERRED_SETS_MOST = 8,
    SPELT_SETS_MOST = 256 // later ones have the first spelling, since each look-up scans the sets
};
// The sections that hold the whole terminology in a packed file, and the way back.
void terminology_pack(const struct terminology *terms, struct packed_part parts[TERMINOLOGY_PARTS]);
void terminology_unpack(struct terminology *terms, struct packed *file);

// Every folded name. The first call on a packed file reads all of its names; not thread-safe.
const struct string_list *terminology_folded(struct terminology *terms);

// "ids⇥name": all the name's ids, and its first spelling.
struct span name_row(const struct terminology *terms, uint32_t name);
struct span name_spelling(const struct terminology *terms, uint32_t name);
// The ids of each of the name's rows, split by tabs. The first id of each is a concept.
struct span name_id_sets(const struct terminology *terms, uint32_t name);
// How the first row with that set, counted from 0, spelt the name.
struct span name_set_spelling(const struct terminology *terms, uint32_t name, size_t set);
// Whether the name was listed first for the concept of that set, counted from 0.
bool name_is_preferred(const struct terminology *terms, uint32_t name, size_t set);

static inline struct span concept_of(struct span ids)
{
    const char *bar = span_find(ids, '|');
    return bar ? span_between(ids.data, bar) : ids;
}

// Adds those of `ids` that `seen` lacks, each with a '|' after it.
void add_new_ids(struct buf *out, struct span ids, struct strtab *seen);
