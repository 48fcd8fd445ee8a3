// The candidate row: mention's fields⇥rank⇥score⇥ids⇥name.
#pragma once

#include "input/ranked.h"
#include "input/reader.h"

enum {
    CANDIDATE_FIELDS = 4
};

// A candidate after the first is an answer too from this score on, as a composite's parts are.
#define ANSWER_SCORE_LEAST 0.5

// For the writers of input/ranked.h.
#define CANDIDATE_COLUMNS "ids\tname"

struct candidate {
    struct span mention; // a tab after each field
    uint64_t rank;
    struct span score, ids, name;
};

// Fails if the record is not a candidate row. `likely_mention`, that of the row before, only saves
// time. Returns true if the row has that mention.
bool candidate_parse(const struct record *record, struct span likely_mention,
                     struct candidate *candidate);
double candidate_score(const struct candidate *candidate, struct place at);
// Fails unless a row of this rank may follow one of `previous_rank`, which is 0 before any row.
void candidate_check_order(struct place at, uint64_t rank, uint64_t previous_rank,
                           bool same_mention);
