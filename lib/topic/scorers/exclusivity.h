// Exclusivity as R's stm defines it: for each of a topic's words, the weighted harmonic mean of its
// rank by probability in the topic and its rank by the topic's share of the word, summed.
#pragma once

#include "topic/model/model.h"

// It borrows the model. Threads share it.
struct exclusivity *exclusivity_new(const struct model *model, size_t threads);
void exclusivity_free(struct exclusivity *exclusivity);

// `topic` is a number in model->topics. NaN if there is no word, or the model lacks one.
double exclusivity_score(const struct exclusivity *exclusivity, uint32_t topic,
                         const struct strtab *words);
