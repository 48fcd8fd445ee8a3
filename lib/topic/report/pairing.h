// Finds the file of topics that belongs to each model.
#pragma once

#include "topic/model/model.h"
#include "topic/words/topics.h"

#define UNPAIRED SIZE_MAX

// A set belongs to a model only if most of its topics' words are among the 50 likeliest of their
// namesakes there. Returns each model's set, or UNPAIRED. Free it.
size_t *pair_topics_with_models(const struct topic_set *sets, size_t set_count,
                                struct model *const *models, size_t model_count);

// The topic's name in a model: its label that a header calls `topic`, or else its first.
struct span topic_name(const struct topic_set *set, const struct topic_entry *topic);
