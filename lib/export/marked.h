// Documents with the mentions that are marked in them, all held in memory, in any order.
#pragma once

#include "base/groups.h"
#include "base/pool.h"
#include "base/strtab.h"
#include "input/reader.h"

struct marked_document {
    struct place at;
    struct span id, text;
    struct span labels;    // those after the id, each with its tab
    size_t points;         // code points of the text
    size_t first_stop;     // in `stops`, unless the text is ASCII
    uint32_t next_with_id; // an id may be listed several times; its documents form a ring
};

struct marked_candidate {
    struct span ids, name;
    double score;
    bool is_answer; // else a rival
};

struct marked_mention {
    uint64_t start, end; // in code points
    struct span found;   // the document's text there
    struct span text;    // its own, which is shorter if it has gaps
    struct span type;
    struct span ids; // of its answers, split by '|'; or as a plain mention has them
    size_t first_candidate, candidate_count;
    bool is_gold;
};

// Empty when zeroed.
struct marked {
    ARRAY(struct marked_document) documents;
    ARRAY(struct marked_mention) mentions;
    ARRAY(struct marked_candidate) candidates;
    struct groups of_document; // numbers of mentions, once closed
    bool has_ids;              // the mentions that are not gold have a field for them
    const char *documents_file;
    struct strtab ids;
    ARRAY(uint32_t) current; // for each id, the document that its last mention was in
    ARRAY(uint32_t) stops;   // the byte at which every 64th code point starts
    struct pool pool;
};

// With `once`, a document that is listed again is passed over, and fails if its text differs.
void marked_read_documents(struct marked *marked, struct stream stream, bool once);
// Mentions with offsets, or candidates for them. Fails if one is not at its offsets.
void marked_read_mentions(struct marked *marked, struct stream stream, bool is_gold);
// After the last reading.
void marked_close(struct marked *marked);
void marked_release(struct marked *marked);

// Steps through a mention with gaps: takes the next run of its `words` that stands in `found`, and
// gives its place there. False at the end, and also, with words left, if the next is not there.
bool mention_next_part(struct span *words, struct span *found, struct span *part);

// Its own type, unless one is `chosen`.
static inline struct span mention_type(const struct marked_mention *mention, const char *chosen)
{
    return chosen ? span_of(chosen) : mention->type.len ? mention->type : SPAN("Entity");
}
