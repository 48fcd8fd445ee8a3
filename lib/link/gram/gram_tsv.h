// Gram indexes as rows of a TSV index.
#pragma once

#include "link/gram/gram_index.h"
#include "link/terms/terminology_file.h"

void gram_tsv_write(const char *path, struct terminology *terms, const struct gram_index *indexes,
                    size_t count, size_t threads);

// The rows of one index, kept as text until the names are known.
struct gram_rows {
    bool found;
    struct gram_spec spec;
    struct place at;
    uint64_t names_checksum;
    ARRAY(uint64_t) keys;
    ARRAY(uint32_t) first_features;
    ARRAY(struct gram_feature) features;
    ARRAY(size_t) starts; // of each feature's steps in `text`
    struct buf text;
};

// The context of gram_tsv_visit. Zero it, and say which kinds to keep: of others, only the spec is.
struct gram_tsv {
    bool wanted[GRAM_KINDS];
    struct gram_rows kinds[GRAM_KINDS];
    struct gram_rows *current;
};

void gram_tsv_visit(void *context, struct span kind, struct span key, struct span value,
                    struct place at);
// Uses up the rows.
void gram_tsv_load(struct gram_index *index, struct gram_rows *rows,
                   const struct string_list *names, bool weighted, size_t threads);
