// Snowball stemmers. One for each thread.
#pragma once

#include "base/span.h"

// The language is a name or an ISO 639 code, or "porter". An unknown one is bad usage.
struct stemmer *stemmer_new(const char *language);
// The word must be in lower case. The stem is never empty, and lasts until the next call.
struct span stemmer_stem(struct stemmer *stemmer, struct span word);
void stemmer_free(struct stemmer *stemmer);
