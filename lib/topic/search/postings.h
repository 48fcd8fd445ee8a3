// The documents that hold a word, in rising order, and how often. Most take two bytes: the gap from
// the document before, and the count. Where either is too large, a zero leads to both in full.
#pragma once

#include "base/alloc.h"

#define POSTING_END UINT32_MAX

enum {
    POSTING_TIMES_BITS = 4,
    POSTING_GAP_BITS = 16 - POSTING_TIMES_BITS,
    POSTING_FULL_CODES = 4 // two numbers of 32 bits
};

// Empty when zeroed. Free `codes.items`.
struct postings {
    ARRAY(uint16_t) codes;
    uint32_t count, last;
};

struct posting_cursor {
    const uint16_t *next, *end;
    uint32_t document, times; // the document is POSTING_END after the last
};

// `times` is at least 1. Returns the number of codes added.
static inline size_t postings_add(struct postings *list, uint32_t document, uint32_t times)
{
    uint32_t full[] = {document - list->last, times};
    bool fits = !(full[0] >> POSTING_GAP_BITS | times >> POSTING_TIMES_BITS);
    ARRAY_RESERVE(list->codes, list->codes.len + 1 + POSTING_FULL_CODES);
    list->codes.items[list->codes.len++] = fits ? full[0] << POSTING_TIMES_BITS | times : 0;
    if (!fits) {
        memcpy(list->codes.items + list->codes.len, full, sizeof full);
        list->codes.len += POSTING_FULL_CODES;
    }
    list->count++;
    list->last = document;
    return fits ? 1 : 1 + POSTING_FULL_CODES;
}

static inline void posting_advance(struct posting_cursor *cursor)
{
    if (cursor->next == cursor->end) {
        cursor->document = POSTING_END;
        return;
    }
    uint16_t code = *cursor->next++;
    uint32_t full[] = {code >> POSTING_TIMES_BITS, code & ((1U << POSTING_TIMES_BITS) - 1)};
    if (!code) {
        memcpy(full, cursor->next, sizeof full);
        cursor->next += POSTING_FULL_CODES;
    }
    cursor->document += full[0];
    cursor->times = full[1];
}

static inline struct posting_cursor postings_first(const uint16_t *codes, const uint16_t *end)
{
    struct posting_cursor cursor = {codes, end, 0, 0};
    posting_advance(&cursor);
    return cursor;
}
