// Finds the mentions in a text: by a linker's trained finder if there is one, else by names alone.
#pragma once

#include "link/find/finder_model.h"
#include "link/find/word_roles.h"
#include "link/terms/terminology.h"

// Threads share it. It points into itself, so it can't be copied.
struct finder {
    struct name_trie trie;
    struct finder_model model;
    struct word_roles roles; // if there is a model
};

struct found_mention {
    struct span text;
    size_t start, end; // in code points
};

enum {
    FINDER_PARTS = NAME_TRIE_PARTS + 1
};

// The trained finder in the terminology's file, if it has one; else one that goes by its names.
void finder_open(struct finder *finder, const struct terminology *terms);
// Returns the number of parts, which is 0 unless it is trained.
size_t finder_pack(const struct finder *finder, struct packed_part parts[FINDER_PARTS]);
void finder_release(struct finder *finder);

// One for each thread.
struct finder_worker *finder_worker_new(const struct finder *finder);
void finder_worker_free(struct finder_worker *worker);

// Returns their number. They are in order of start and then end, and last until the next call.
// The text is as fold_text needs it.
size_t find_mentions(struct finder_worker *worker, struct span text,
                     const struct found_mention **mentions);
