// One input of a tool: where it is, what it holds, and what the user has said about it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct record;

enum stream_kind {
    STREAM_LINES,       // an outside format: lines with any number of tabs, and no header
    STREAM_TABLE,       // counts, models, candidates, hits: the caller checks the fields
    STREAM_TERMINOLOGY, // this and the rest are users' own tables, which end in free text
    STREAM_DOCUMENTS,
    STREAM_TOPICS,
    STREAM_MENTIONS
};

struct stream {
    enum stream_kind kind;
    const char *path;         // one file; or NULL, and then:
    const char *const *paths; // several, read as one
    size_t path_count;        // with none, standard input

    bool header;            // -H: a first row of any names is a header, and is to be written
    bool as_text;           // --as-text: no first row is taken for another format
    const char *text_field; // --text: a number from 1, or a name in the header
    const char *gold_field; // --gold, likewise: it moves to just before the text

    // If set, a file for whose first row it is true is a table that a tool wrote.
    bool (*is_table)(const struct record *first);
    bool whole;              // no answer waits on the first line, so it may turn out to be a title
    bool text_only;          // the labels are not used, so the files may differ in them
    bool scored;             // topics with scores: whatever the last field holds, it has the words
    bool in_order;           // rows of labels with no text: no column moves, whatever its name
    bool keep_blank;         // blank lines are records with no fields
    bool numbered;           // chunks know the index of their first record
    bool repair;             // a NUL or a byte of invalid UTF-8 becomes '?'
    bool needs_last_newline; // a file without one is cut off
};

static inline const char *stream_first_path(const struct stream *stream)
{
    return stream->path ? stream->path : stream->path_count ? stream->paths[0] : "-";
}
