// What -d names: a terminology or word list, a TSV index, or a packed file.
#pragma once

#include "input/reader.h"
#include "link/terms/terminology.h"

// Every packed file for -d is of this kind and holds the terminology, so any tool can use it.
// Its other sections are a tool's own.
#define INDEX_KIND "index"
enum {
    INDEX_VERSION = 2
};

// A TSV index has rows of kind⇥key⇥value. This gets those other than its names, first and last row.
struct index_visitor {
    void (*visit)(void *context, struct span kind, struct span key, struct span value,
                  struct place at);
    void *context;
};

// The visitor may be NULL. Fails if there is no name.
void terminology_open(struct terminology *terms, struct stream stream,
                      const struct index_visitor *visitor, size_t threads);

// Writes a TSV index: its first row and the names, then the caller's rows, then a checksum.
struct index_writer *index_writer_open(const char *path, const struct terminology *terms);
void index_writer_add(struct index_writer *writer, struct span kind, struct span key,
                      struct span value);
void index_writer_close(struct index_writer *writer);
