// The usual names of columns, in any letter case. lexpipe-streams(5) lists them.
#pragma once

#include "base/span.h"

// A header's cell without the white space and the quotes around it.
struct span column_name(struct span cell);
// `names` are split by '|'. One that starts with '_' stands for that ending after a word, as in
// "doc_id" and "Doc ID".
bool name_is_among(struct span name, const char *names);
bool is_id_name(struct span name);
bool is_synonyms_name(struct span name);
bool is_label_name(struct span name);
bool is_text_name(struct span name);

// As "Topic 1", "topic_0" and "Topic #3".
bool is_topic_name(struct span name);
// As "Word 1" and "term_2", or a number alone.
bool is_word_name(struct span name);
// True for a row that names two or more topics, or two or more of a topic's words.
bool names_are_numbered(struct span row, char separator);
// True for such a row, split by tabs, if it is topics that it names.
bool names_topics(struct span row);
