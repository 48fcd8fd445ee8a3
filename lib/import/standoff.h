// A document whose annotations stand apart from its text, as in brat and BioC. Tools disagree on
// what an offset counts, so the annotations' own text decides it, and code points are written.
#pragma once

#include "import/mention_rows.h"

// Bytes of the document's `strings`.
struct standoff_string {
    size_t start, len;
};

struct standoff_passage {
    uint64_t offset; // as the file gives it
    struct standoff_string text;
    uint64_t laid_at; // the same, once passages that overlap have been moved apart
};

struct standoff_mention {
    struct place at;
    uint64_t start, end; // as the file gives them; around all the parts of one that has gaps
    bool has_gaps;
    struct standoff_string type, ids, text;
    size_t first_passage, passage_count; // it starts in one of these; a count of 0 means in any
    size_t from, to;                     // where it was found, in bytes of the joined text
    uint64_t first_point, end_point;     // and in code points
};

// Empty when zeroed.
struct standoff {
    struct buf strings;
    struct standoff_string id;
    ARRAY(struct standoff_passage) passages;
    ARRAY(struct standoff_mention) mentions;
    struct buf joined; // the passages as one text
    ARRAY(struct standoff_anchor) anchors;
};

// What has been added to `strings` since it had the length `start`.
static inline struct standoff_string standoff_since(const struct standoff *document, size_t start)
{
    return (struct standoff_string){start, document->strings.len - start};
}

static inline struct span standoff_span(const struct standoff *document,
                                        struct standoff_string string)
{
    return (struct span){buf_span(&document->strings).data + string.start, string.len};
}

struct standoff_string standoff_keep(struct standoff *document, struct span text);
// Adds one part of a mention.
void standoff_locate(struct standoff_mention *mention, uint64_t start, uint64_t end);
// Writes the document or its mentions, and empties it. Fails if a mention is not at its offsets.
void standoff_write(struct standoff *document, struct mention_rows *rows);
void standoff_release(struct standoff *document);
