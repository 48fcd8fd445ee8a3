// Signs that a coverage figure is low for a reason other than the generator.
#pragma once

#include "link/coverage/outcomes.h"

// Empty when zeroed.
struct coverage_hints {
    uint64_t longest;              // list
    uint64_t candidates;           // in all lists
    double highest, lowest;        // scores
    double longest_last_scores[2]; // the two highest last scores among lists of that length
    struct buf sample_id;          // a candidate's
    struct buf joined_ids;         // a gold id that looks like several
    struct strtab prefixes;        // of gold ids: "MESH:", or "" for none
    ARRAY(struct prefix_tally) tallies;
};

struct prefix_tally {
    char *sample_id;
    uint64_t seen, found;
};

// A repeated mention tells nothing new about where lists were cut.
void coverage_hints_add(struct coverage_hints *hints, const struct outcome *outcome, bool repeated);
void coverage_hints_note_ids(const struct coverage_hints *hints);
void coverage_hints_note_cut(const struct coverage_hints *hints, double lowest_threshold);
void coverage_hints_release(struct coverage_hints *hints);
