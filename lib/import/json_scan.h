// JSON read value by value, with no tree: files may be too large to hold, and of a line little is
// wanted. A string that is passed over is not decoded. It also takes what Python writes: NaN and
// Infinity as null, and half a surrogate pair as U+FFFD.
#pragma once

#include "io/source.h"

// To scan text that is at hand, set `rest` and `at` alone.
struct json_scan {
    struct span rest; // not yet scanned
    struct place at;
    struct source *source; // gives more, or NULL
    struct buf window;     // what `rest` lies in, with a source
    struct buf key;        // the last member's, if it has escapes or the window may move
    size_t depth;
    bool just_entered; // so no comma is due
};

// Takes the source over.
struct json_scan json_scan_adopt(struct source *source);
void json_scan_close(struct json_scan *scan);

// True if nothing but white space is left.
bool json_at_end(struct json_scan *scan);
// Steps into the next value if it opens with this bracket, '{' or '['.
bool json_enter(struct json_scan *scan, char bracket);
// Each stops before a value, which must then be taken, or steps out and returns false.
// The key lasts until the next member of any object.
bool json_next_item(struct json_scan *scan);
bool json_next_member(struct json_scan *scan, struct span *key);

// These take the next value.
void json_skip(struct json_scan *scan);
// Adds a string's text, a number or truth value as it is written, and for null nothing.
// False for an array or an object.
bool json_add_text(struct json_scan *scan, struct buf *out);
// The value as it is written, to scan later. Only for text that is at hand.
struct span json_take(struct json_scan *scan);
