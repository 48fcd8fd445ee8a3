// Candidate streams for the same mentions, read side by side.
#pragma once

#include "input/reader.h"

// The lists of some mentions. Ready when zeroed.
struct mention_lists {
    struct buf text;
    ARRAY(size_t) ends; // of each part of the text
};

// A mention's parts are its fields, which are empty for the answer to a blank line, and then each
// stream's candidates, as lines of "ids⇥name".
static inline struct span mention_lists_part(const struct mention_lists *lists, size_t part)
{
    size_t start = part ? lists->ends.items[part - 1] : 0;
    return (struct span){lists->text.data + start, lists->ends.items[part] - start};
}

// Opens each of the stream's files by itself.
struct merge_input *merge_input_open(struct stream inputs);
void merge_input_close(struct merge_input *input);
size_t merge_input_streams(const struct merge_input *input);
const struct record *merge_input_header(const struct merge_input *input);

// Fills `lists` with the next mentions: fewer rather than wait for more. False at the end.
bool merge_input_take(struct merge_input *input, struct mention_lists *lists);
