// The report's models as readers of raw documents: those that have a prior, and so can infer a
// document's topics.
#pragma once

#include "text/vocab_spelling.h"
#include "topic/report/state.h"

struct model_reader {
    size_t source;
    struct heldout_model model;
    bool reads_as_last; // it is given the same tokens as the one before
    struct vocab_spelling spelling;
};

// Threads share it, and it must not move.
struct model_readers {
    struct model_reader *items;
    size_t len;
    bool as_is;
    struct token_rules rules;
    struct heldout_settings settings;
    struct strtab shared; // the words that they all know, if they are to read only those
};

// Gives --alpha to the models that lack a prior, and says which are left without.
void settle_priors(struct report_state *report);

void model_readers_init(struct model_readers *readers, const struct report_state *report,
                        bool shared_words);
void model_readers_release(struct model_readers *readers);

// One for each thread.
struct model_reading {
    const struct model_readers *readers;
    struct heldout *scorers; // by reader
    struct respeller respeller;
    struct buf tokens;
};

void model_reading_init(struct model_reading *reading, const struct model_readers *readers);
void model_reading_release(struct model_reading *reading);
// The text as that reader's tokens. For each text, ask for all the readers' in their order.
struct span model_reading_tokens(struct model_reading *reading, size_t reader, struct span text);
