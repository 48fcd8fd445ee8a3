// Mentions in, candidate rows out, on all threads. A mention whose key was seen is not searched
// again. What a key and a hit stand for is the answerer's own affair.
#pragma once

#include "base/number.h"
#include "base/topk.h"
#include "input/reader.h"

struct mention_job {
    struct stream mentions;
    struct stream documents; // for the answerer to load; its path is NULL without --docs
    size_t k;                // or TOPK_ALL
    double min;              // or -inf
    bool per_concept;        // for an answerer whose hits are names
    struct score_format format;
    bool end_mark;
    size_t threads;
};

struct question {
    struct span key;   // as add_key wrote it, and followed by BUF_SLACK readable bytes
    struct topk *best; // started with the job's k and min
};

// All but `start` and `finish` are called from any thread, with that thread's scratch.
struct answerer {
    void *context;
    const char *columns;      // the names of the fields after the score; NULL for a candidate's
    size_t questions_at_once; // the most that `search` is given; 0 is 1
    size_t batch_bytes;       // of mentions, for a thread at a time; 0 gives a default
    bool numbered;            // keys hold the mention's `index`, so none comes twice
    void *(*start)(void *context);
    // Adds all that the mention's answer depends on.
    void (*add_key)(void *context, void *scratch, const struct record *mention, struct buf *key);
    // Offers each question its hits, and leaves them best first (topk_sort).
    void (*search)(void *context, void *scratch, const struct question *questions, size_t count);
    // Adds the rows of one or more hits. `mention` has a tab after each field, and lies in a buf.
    void (*add_rows)(void *context, void *scratch, struct span mention, const struct hit *hits,
                     size_t count, struct buf *out);
    void (*finish)(void *context, void *scratch);
};

// Writes the header, the rows, those of rank 0, and end marks. Returns the number of mentions.
uint64_t answer_mentions(const struct answerer *answerer, const struct mention_job *job);
