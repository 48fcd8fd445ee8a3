// Reads an input once from start to end, and later reads chosen parts of it again. If it is a pipe
// or gzipped, those parts wait in a nameless file in TMPDIR, so they take no memory.
#pragma once

#include "io/source.h"

// Takes over the source, from which nothing may have been read.
struct rereader *rereader_new(struct source *source);
void rereader_free(struct rereader *input);

// What has not been used up: at least `bytes` of it, or else all that is left. It lasts until the
// next call, and is followed by BUF_SLACK readable bytes.
struct span rereader_peek(struct rereader *input, size_t bytes);
void rereader_skip(struct rereader *input, size_t bytes);
// Keeps a part of what was last peeked at, and returns its place.
uint64_t rereader_keep(struct rereader *input, struct span part);
// Call after the last part is kept.
void rereader_flush(struct rereader *input);
// Replaces what `out` holds by a kept part. Thread-safe.
void rereader_fetch(const struct rereader *input, uint64_t place, size_t bytes, struct buf *out);
