// XML read as it streams: the project's whole use of expat. Every failure ends the tool.
#pragma once

#include "io/source.h"

struct xml_element {
    const char *name;
    const char **attributes; // name, value, ..., NULL; only at its start
    size_t depth;            // 1 for the root
    struct place at;
};

struct xml_job {
    void *context;
    // Returns where the element's text is to be added, or NULL.
    struct buf *(*start)(void *context, const struct xml_element *element);
    void (*end)(void *context, const struct xml_element *element);
};

void xml_read(const struct xml_job *job, struct source *source);
// Empty if the element has none of that name.
struct span xml_attribute(const struct xml_element *element, const char *name);
