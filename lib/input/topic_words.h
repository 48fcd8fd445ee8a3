// One topic's words as people write them become words split by spaces, with phrases joined by '_'.
#pragma once

#include "base/buf.h"

// These add to the last line of `out`, after its labels.

// One word or phrase; a blank one is dropped.
void topic_add_word(struct buf *out, struct span phrase);
// Words split by spaces, entries split by commas or semicolons, or a Python or JSON list.
// With `in_entries`, even a lone comma splits entries.
void topic_add_words(struct buf *out, struct span text, bool in_entries, struct place at);
// Each string within the bracket that starts `*text` is a word. Moves past the closing bracket.
void topic_add_list(struct buf *out, struct span *text, struct place at);

// Whether commas or semicolons split the text, so that its spaces are within phrases.
bool topic_has_entries(struct span text);
// A space, comma or semicolon, of any script.
bool splits_words(uint32_t point);
