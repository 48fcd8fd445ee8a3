// The one reader of topics: each form in which people keep them becomes labels⇥words.
// lexpipe-streams(5) lists the forms.
#pragma once

#include "input/column_plan.h"
#include "io/lines.h"

// If the plan has picked the words' column, the input gives its columns. `numbered_header` names
// topics or the places of their words, or is NULL. Both must outlive the result.
struct lines *topic_stage(struct lines *input, const struct column_plan *plan,
                          const struct record *numbered_header);
