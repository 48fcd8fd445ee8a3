// Links mentions, one at a time, with a linker.
#pragma once

#include "link/rank/linker.h"

// One for each thread.
struct link_worker *link_worker_new(const struct linker *linker);
void link_worker_free(struct link_worker *worker);
// `context` is zeroed or was read into before; link_context_release frees it.
void link_context_read(struct link_worker *worker, const struct document *document,
                       struct link_context *context);

// Offers `best`, which has been started, a hit for each concept, and sorts it. The mention is as
// fold_text needs it, and `context` may be NULL.
void link_mention(struct link_worker *worker, struct span mention,
                  const struct link_context *context, struct topk *best);
// "ids⇥name", for a candidate row.
void linker_add_ids_and_name(const struct linker *linker, uint64_t hit, struct buf *out);
// What each kind of evidence added, for a hit of the worker's last mention.
void link_add_explanation(struct link_worker *worker, uint64_t hit, struct buf *out);
