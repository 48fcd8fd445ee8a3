// Embedding coherence: the mean cosine between the vectors of a topic's words.
#pragma once

#include "topic/coherence/coherence.h"
#include "topic/words/unscored.h"

#define EMB_COHERENCE_COLUMN "emb_coherence"

// Lists the file's words; a vector is read when a topic needs it. Threads share it.
struct emb_coherence *emb_coherence_open(const char *path, enum missing_words missing);
void emb_coherence_close(struct emb_coherence *coherence);

// A word's own case is preferred, and a vector of zeros counts as none. NaN with fewer than two
// words to score. `unscored` gets whatever keeps the topic from a whole score.
double emb_coherence_score(const struct emb_coherence *coherence, const struct strtab *words,
                           struct place at, struct unscored *unscored);
