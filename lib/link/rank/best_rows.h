// cand-best's stream: mentions in, and a candidate row for each of their likeliest concepts out.
#pragma once

#include "link/candidates/answers.h"
#include "link/rank/linker.h"

// `documents` is NULL without --docs. With `explain`, each row has a further field.
void write_best_rows(const struct linker *linker, const struct documents *documents,
                     const struct mention_job *job, bool explain);
