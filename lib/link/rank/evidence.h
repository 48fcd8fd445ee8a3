// Turns the bags that were found for a reading into features: a row for each concept.
#pragma once

#include "link/rank/context.h"
#include "link/rank/features.h"
#include "link/rank/row_memo.h"
#include "link/rank/word_match.h"

// What training hides, so that a known mention is linked as an unknown one would be. Each list
// rises. Nothing is hidden when it is zeroed.
struct hold_out {
    struct group entries, concepts; // those that its own document counts for
    struct group absent;            // concepts to leave out altogether
};

// One for each thread.
struct evidence {
    const struct lexicon *lexicon;
    struct word_matcher *matcher;
    struct folder folder;
    struct buf folded;
    uint32_t *row_of_concept; // stale unless that row is of this reading and concept
    ARRAY(struct compared) compared;

    struct hold_out hold_out;
    ARRAY(struct feature_row) rows; // the caller may empty it between readings

    // The reading in hand, whose rows start at `first_row`.
    const struct reading *reading;
    uint32_t own_bag; // or STRTAB_NONE
    size_t first_row;
    size_t open_row; // those before it are settled: no bag adds to them any more
    ARRAY(struct row_notes) notes;
};

void evidence_init(struct evidence *evidence, const struct lexicon *lexicon);
void evidence_release(struct evidence *evidence);

// Whether the bag, which may be STRTAB_NONE, has an entry that is not hidden.
bool evidence_has_bag(const struct evidence *evidence, uint32_t bag);

// For each reading: start; add each bag once, and settle, as often as needed; and end.
void evidence_start(struct evidence *evidence, const struct reading *reading);
void evidence_add_bag(struct evidence *evidence, uint32_t bag, float cosine);
void evidence_settle(struct evidence *evidence);
// Adds the reading's rows, all settled, to the memo's last record; or takes them from a record.
void evidence_save(const struct evidence *evidence, struct row_memo *memo);
void evidence_restore(struct evidence *evidence, const uint32_t *record);
// Raises a feature in the rows that the concepts of the bag have already.
void evidence_raise(struct evidence *evidence, uint32_t bag, enum feature feature, float value);
// The concept's row in this reading, or NULL.
struct feature_row *evidence_row(const struct evidence *evidence, uint32_t concept);
// `context` may be NULL.
void evidence_end(struct evidence *evidence, const struct link_context *context);
