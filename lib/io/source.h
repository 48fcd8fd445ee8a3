// The bytes of a file or pipe, gunzipped if need be. Every failure ends the tool.
#pragma once

#include "base/buf.h"

// "-" is standard input, which may be opened once. Other compressed formats are refused.
// The path must outlive every `place` that names it.
struct source *source_open(const char *path);
// Says that this input will be opened once another input has been read. If it names a
// pipe, that is emptied into memory whenever the other keeps us waiting: one writer, such as tee,
// may feed both.
void source_expect(const char *path);
// For inputs that are read side by side. It opens all before it waits for any, as the writer of
// several FIFOs may do. Free the array.
struct source **source_open_all(const char *const *paths, size_t count);
// From now on the bytes are converted from this encoding to UTF-8. Read 16 or more at a time.
void source_decode(struct source *source, const char *encoding);
void source_close(struct source *source);
// For messages.
const char *source_name(const struct source *source);

// Returns what is available without waiting for more; 0 at the end.
size_t source_read(struct source *source, void *out, size_t room);
// Adds `count` bytes, or all that are left, and returns how many. Memory grows only as they
// arrive, so a count from a file's header is safe.
size_t source_append(struct source *source, struct buf *buf, size_t count);
// Looks ahead, and waits only while the bytes so far match.
bool source_starts_with(struct source *source, struct span prefix);
// The descriptor, if this is an uncompressed regular file that may be mapped; else -1.
int source_plain_file(const struct source *source, uint64_t *size);
// True when a read would not have to wait for a writer.
bool source_is_ready(const struct source *source);
// Such a file can be looked at without waiting and read again, unlike a pipe or "-".
bool is_regular_file(const char *path);

// By its byte order mark.
static inline bool source_is_utf16(struct source *source)
{
    return source_starts_with(source, SPAN("\xff\xfe")) ||
           source_starts_with(source, SPAN("\xfe\xff"));
}
