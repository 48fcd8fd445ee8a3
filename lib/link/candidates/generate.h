// What the candidate generators share: mentions in, candidate rows out. A generator only searches.
#pragma once

#include <math.h>

#include "base/topk.h"
#include "link/mention/documents.h"
#include "link/terms/terminology_file.h"
#include "run/cli.h"

enum {
    CANDIDATES_DEFAULT = 10
};

struct generate_options {
    const char *terminology_path;
    const char *documents_path;
    size_t k;
    double min;
    bool per_concept;
    bool scores_are_counts; // set by the tool; other scores are at most 1
};

// Rows for a generator's option table.
#define GENERATE_OPTIONS(options)                                                         \
    OPTION_TEXT('d', "terminology", "FILE", &(options)->terminology_path,                 \
                "the terminology, or an index of it"),                                    \
        OPTION_COUNT('k', "top", &(options)->k, 1, INT32_MAX,                             \
                     "the best N (10, or all with --min)"),                               \
        OPTION_REAL(0, "min", "SCORE", &(options)->min, -INFINITY, INFINITY,              \
                    "at least this score"),                                               \
        OPTION_FLAG(0, "per-concept", &(options)->per_concept, "a row for each concept"), \
        OPTION_TEXT(0, "docs", "FILE", &(options)->documents_path,                        \
                    "the mentions' documents, which define abbreviations")

#define GENERATE_TAKES (TAKES_HEADER | TAKES_TEXT | TAKES_SCORES | TAKES_END_MARK)

// After cli_parse: requires -d, and fills in the defaults (TOPK_ALL, and -inf for no --min).
void generate_options_settle(struct generate_options *options, const struct cli *cli);

struct query {
    struct span folded;     // may be empty; of no use to a generator that goes `by_position`
    uint64_t mention_index; // from 0, if the generator is `by_position`
    struct span written;    // in place of `folded`, if the generator is a `linker`
    uint32_t document;      // likewise; STRTAB_NONE without --docs
    struct topk *best;      // started with k and min: offer it names by number
};

// For a generator that weighs a mention's spelling and document itself, and numbers its own hits.
struct linker_hooks {
    const struct documents *documents; // NULL without --docs
    void (*add_ids_and_name)(void *context, uint64_t hit, struct buf *out);
};

struct generator {
    const struct terminology *terms;
    void *context;
    size_t queries_at_once; // the most that `search` is given; 0 is 1
    size_t batch_bytes;     // of mentions, for a thread at a time; 0 gives a default
    bool by_position;       // the answer depends on which mention it is, not on its text
    const struct linker_hooks *linker;
    void *(*start)(void *context);
    // Called from any thread, with that thread's scratch.
    void (*search)(void *context, void *scratch, const struct query *queries, size_t count);
    void (*finish)(void *context, void *scratch);
};

// Reads mentions from the main input, and returns how many there were.
uint64_t generate(const struct generator *generator, const struct generate_options *options,
                  const struct cli *cli);
