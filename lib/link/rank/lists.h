// The parts of a list such as "breast and ovarian cancer", and the words that they may borrow from
// each other.
#pragma once

#include "base/buf.h"
#include "link/phrase/language.h"

enum {
    PARTS_MOST = 8,
    CUTS_MOST = 16, // places in the last part where the end of a compound may start
    COMPLETIONS_MOST = 10 + CUTS_MOST
};

struct list_parts {
    size_t count; // 0 if the text is no list: commas alone make none, as in "anaemia, sickle cell"
    struct span items[PARTS_MOST];
};

struct list_parts split_list(struct span text, const struct language *language);

// A part, after the start of the first part and before the end of the last. Either may be empty.
struct completion {
    struct span start, part, end;
    bool is_compound; // the end goes on the part's last word: "hypo- and hyperthyroidism"
};

// Every way to complete a part, from the longest to the bare part. Returns their number.
size_t list_completions(const struct list_parts *parts, size_t part,
                        struct completion completions[COMPLETIONS_MOST]);
// The one that makes a short part as long as the last, or else as the first.
struct completion likely_completion(const struct list_parts *parts, size_t part);
struct span completion_text(struct completion completion, struct buf *scratch);

static inline bool borrows(struct completion completion)
{
    return completion.start.len || completion.end.len;
}
