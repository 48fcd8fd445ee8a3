// Parsed JSON: the project's whole use of jansson. A NULL node stands for a missing value.
#pragma once

#include "base/buf.h"

struct node;

// `at` is the place of the text's first line. Also takes what Python writes: NaN and Infinity as
// null, integers of any length as strings, and half a surrogate pair as U+FFFD.
struct node *node_parse(struct span text, struct place at);
// The same for a line of JSON lines, which must be an object.
struct node *node_parse_line(struct span line, struct place at);
void node_free(struct node *root);

bool node_is_array(const struct node *node);
struct node *node_member(const struct node *object, struct span key);
// Steps through the members in the file's order. `*cursor` starts as NULL.
bool node_next_member(struct node *object, void **cursor, struct span *key, struct node **value);
// NULL past the end, or if it is no array.
struct node *node_item(const struct node *array, size_t position);
// Adds a string, a number, true or false as text, and null as nothing. False for anything else.
bool node_add_text(struct buf *out, const struct node *node);
