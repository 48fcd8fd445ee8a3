// Gathers why topics have no score, so that standard error says it once and briefly.
#pragma once

#include <pthread.h>

#include "base/buf.h"

#define UNSCORED_INIT \
    {                 \
        0             \
    }

// Ready when zeroed. Threads share it, and what it says does not depend on their order.
struct unscored {
    pthread_mutex_t lock;
    ARRAY(struct unscored_cause) causes;
};

// A cause is a literal. With a word it follows "'word' is", as "not in the corpus" does; with an
// empty one it follows "the topic", as "has fewer than two words" does. A thread adds all the words
// of a topic in a row.
void unscored_add(struct unscored *unscored, struct place topic, struct span word,
                  const char *cause);
// Tells two topics apart that have one place, as those of a model do.
void unscored_next_topic(struct unscored *unscored);

// Writes a line for each cause, the commonest first, and empties the tally. Where words are to
// blame, `effect` follows "2 topics have such a word, and": "no score without --missing skip", say.
void unscored_tell(struct unscored *unscored, const char *effect);
// The same for a tool with --missing.
void unscored_explain(struct unscored *unscored, bool skipping);
