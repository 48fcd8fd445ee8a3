// BioC, which has one structure and two spellings. Their readers report it here part by part: a
// collection has documents, those have passages, and a passage has text or sentences. Annotations
// may stand in any of the three, with their properties in "infons".
#pragma once

#include "import/standoff.h"
#include "io/source.h"

// A passage or a sentence, while it is read.
struct bioc_part {
    struct standoff_passage passage;
    size_t first_passage, first_mention; // of those that were added within it
};

struct bioc_annotation {
    struct standoff_mention mention;
    bool has_main_id; // under the usual key, which others don't replace
    bool is_part;     // of a composite mention, which is listed too
};

struct bioc {
    struct mention_rows rows;
    struct standoff document;
};

struct bioc_part bioc_start_part(const struct bioc *bioc);
void bioc_end_part(struct bioc *bioc, const struct bioc_part *part);
void bioc_add_infon(const struct bioc *bioc, struct bioc_annotation *annotation, struct span key,
                    struct standoff_string value);
void bioc_add_location(struct bioc_annotation *annotation, struct span offset, struct span length);
void bioc_end_annotation(struct bioc *bioc, const struct bioc_annotation *annotation);
void bioc_end_document(struct bioc *bioc, struct place at);
uint64_t bioc_number(struct span text, struct place at);

// Each takes the source over.
void bioc_read_xml(struct bioc *bioc, struct source *source);
void bioc_read_json(struct bioc *bioc, struct source *source);
