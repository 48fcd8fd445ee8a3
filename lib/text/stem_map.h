// The map from each stem to its most frequent form, stored as rows of stem⇥form.
#pragma once

#include "base/strtab.h"

// How often each form was stemmed. Empty when zeroed.
struct form_counts {
    struct strtab forms;
    ARRAY(uint64_t) counts;
};

void form_counts_add(struct form_counts *counts, struct span form, uint64_t times);
void form_counts_merge(struct form_counts *into, const struct form_counts *from);
void form_counts_release(struct form_counts *counts);
// Stems in byte order. Of equally frequent forms, the first in byte order stands.
void stem_map_write(const struct form_counts *counts, const char *language, const char *path);

struct stem_map {
    struct strtab stems, forms;
    ARRAY(uint32_t) form_of_stem;
};

void stem_map_read(struct stem_map *map, const char *path);
// The stem itself if the map lacks it.
struct span stem_map_form(const struct stem_map *map, struct span stem);
void stem_map_release(struct stem_map *map);
// Fails if the file that a map would replace is plainly no map.
void stem_map_check_target(const char *path);
