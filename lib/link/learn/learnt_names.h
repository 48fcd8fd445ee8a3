// The generator that ranks every name by the cosine of its learnt vector with a mention's.
#pragma once

#include "link/candidates/generator.h"
#include "link/learn/learnt.h"

// Answers the mentions from a terminology whose packed file has learnt vectors.
void learnt_generate(const struct terminology *terms, const struct mention_job *job);
