// Stop lists: built in, or the user's. Empty when zeroed; threads share one.
#pragma once

#include "base/strtab.h"
#include "text/fold.h"

// An entry of several tokens, such as "won't", is a run: it stops them only side by side.
struct stop_list {
    struct strtab entries;     // folded tokens, and runs with spaces between theirs
    struct strtab run_starts;  // each run's first token, its first two, and so on
    uint64_t run_lengths[256]; // by a run's first byte, a bit for the length of its first token
};

// Loads a language's list, or else the file of that name.
void stop_list_load(struct stop_list *list, const char *language_or_path, bool segmented);
void stop_list_release(struct stop_list *list);

// One for each thread; ready when zeroed. It folds tokens that have kept their case.
struct stop_folder {
    bool needed;
    struct folder folder;
    struct buf folded;
};

bool stop_list_has(const struct stop_list *list, struct stop_folder *folder, struct span token);
// Overwrites each token of a run with '_', which leaves it no letter and keeps the others' places.
void stop_list_blank_runs(const struct stop_list *list, struct stop_folder *folder,
                          struct buf *tokens);
void stop_folder_release(struct stop_folder *folder);
