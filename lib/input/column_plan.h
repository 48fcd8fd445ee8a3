// Which of a file's columns make a stream's record, and in what order: picked by the header's
// names, unless the user has picked them.
#pragma once

#include "input/stream.h"
#include "io/record.h"

// Empty when zeroed.
struct column_plan {
    ARRAY(size_t) order;                  // positions in the file, from 0; the text's is last
    size_t width;                         // the file's columns, up to the last that has a name
    bool text_is_picked;                  // by its name or by the user, not just by being last
    bool has_ids, has_name, has_synonyms; // of a terminology, in this order
    bool has_outliers;                    // BERTopic's table, whose topic -1 is no topic
};

// `row` is the header or, if there is none, the first record. Fails if the names leave a doubt.
void column_plan_make(struct column_plan *plan, const struct stream *stream,
                      const struct record *row, bool is_header);
// The position of the column that `option` gives, by its number from 1 or by its name.
size_t column_position(const struct record *row, bool is_header, const char *option,
                       const char *field);
// Fails with the cause and a list of the row's cells.
_Noreturn void fail_with_columns(const struct record *row, const char *cause);
