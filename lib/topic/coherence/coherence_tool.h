// What umass and pmi share: counts and topics in; scored topics or scored pairs out.
#pragma once

#include "run/cli.h"
#include "topic/coherence/coherence.h"
#include "topic/words/topics.h"

struct coherence_job {
    struct coherence coherence;
    const char *topics, *counts; // NULL for the main input
    const char *window;          // NULL for the measure's own
    size_t top_words;
    bool pairs, all_pairs;
    size_t min_count; // with `all_pairs`
};

// clang-format off
#define COHERENCE_OPTIONS(job)                                                                    \
    OPTION_TOPICS(&(job).topics),                                                                 \
    OPTION_TEXT('c', "counts", "FILE", &(job).counts, "the counts, from cooc-count"),             \
    OPTION_TOP_WORDS(&(job).top_words),                                                           \
    OPTION_TEXT('w', "window", "WINDOW", &(job).window, "doc, N or gensim:N (the measure's own)"), \
    OPTION_CHOICE(0, "missing", "na|skip", &(job).coherence.missing,                              \
                  "what to do about a word that is not in the corpus (na)"),                      \
    OPTION_FLAG(0, "pairs", &(job).pairs, "write a row for each pair of a topic")
// clang-format on

void coherence_run(struct coherence_job job, const struct cli *cli);
