// Forms of topics that only the whole file shows: a word in each cell, and a list of lists.
#pragma once

#include "io/lines.h"

struct held_row {
    size_t end; // in the grid's text, after the row's newline
    struct place at;
};

// A file's rows, held in memory. Empty when zeroed.
struct topic_grid {
    struct buf text;
    ARRAY(struct held_row) rows;
};

void topic_grid_add(struct topic_grid *grid, const struct record *row);
struct span topic_grid_line(const struct topic_grid *grid, size_t row);
void topic_grid_release(struct topic_grid *grid);

// These are for a stage. `header` names topics or the places of their words, or is NULL.
void topic_grid_write_cells(const struct topic_grid *grid, const struct record *header,
                            struct lines *out);
void topic_grid_write_lists(const struct topic_grid *grid, struct lines *out);

// A whole number, or BERTopic's -1.
bool is_topic_number(struct span cell);
// A cell that is no word: a number, a score or "Topic 1", or in the first column "t1".
bool is_topic_label(struct span cell, size_t column);
// Among rows whose words are in the last field, fails on one that has a word in each cell.
void refuse_word_cells(struct span line, struct place at);
