#include "link/candidates/concept_cut.h"

enum {
    NAMES_PER_CONCEPT_GUESS = 8,
    PILE_LEAST = 24,
    REMEMBERED_MOST = 1 << 18 // names, and groups: so memory is flat
};

// A group is the names of one concept, or the names of several that have the very same sets of ids.
// Only the best hit of a group can be of use.
struct name_group {
    uint64_t round; // in which it was last met
    size_t place;   // of its best hit in that round
    bool is_mixed;  // it has several sets of ids
};

struct remembered_name {
    uint32_t name_end; // the name plus 1, or 0
    uint32_t group;
};

struct concept_cut {
    const struct terminology *terms;
    size_t k;
    uint64_t round;
    struct strtab keys; // of the groups
    ARRAY(struct name_group) groups;
    struct remembered_name names[REMEMBERED_MOST];
};

struct concept_cut *concept_cut_new(const struct terminology *terms, size_t k)
{
    struct concept_cut *cut = NEW(struct concept_cut);
    cut->terms = terms;
    cut->k = k;
    return cut;
}

void concept_cut_free(struct concept_cut *cut)
{
    strtab_release(&cut->keys);
    free(cut->groups.items);
    free(cut);
}

size_t concept_cut_depth(const struct concept_cut *cut)
{
    return MIN(cut->k, cut->terms->name_count) * NAMES_PER_CONCEPT_GUESS;
}

size_t concept_cut_pile(const struct concept_cut *cut)
{
    return 2 * MIN(cut->k, cut->terms->name_count) + PILE_LEAST;
}

static uint32_t group_number(struct concept_cut *cut, struct span key, bool is_mixed)
{
    uint32_t number = strtab_add(&cut->keys, key);
    if (number == cut->groups.len)
        ARRAY_PUSH(cut->groups, (struct name_group){.is_mixed = is_mixed});
    return number;
}

// Valid until the next group is added.
static inline struct name_group *group_of(struct concept_cut *cut, uint32_t name)
{
    struct remembered_name *known = &cut->names[name % REMEMBERED_MOST];
    if (known->name_end != name + 1) {
        struct span sets = name_id_sets(cut->terms, name);
        bool is_mixed = span_find(sets, '\t');
        *known = (struct remembered_name){
            name + 1, group_number(cut, is_mixed ? sets : concept_of(sets), is_mixed)};
    }
    return &cut->groups.items[known->group];
}

// True the first time in a round.
static inline bool meet(const struct concept_cut *cut, struct name_group *group)
{
    bool is_new = group->round != cut->round;
    group->round = cut->round;
    return is_new;
}

static void keep_best_of_groups(struct concept_cut *cut, struct topk *best)
{
    struct hit *hits = best->hits.items;
    size_t kept = 0;
    cut->round++;
    for (size_t i = 0; i < best->hits.len; i++) {
        struct hit hit = hits[i];
        struct name_group *group = group_of(cut, (uint32_t)hit.id);
        if (meet(cut, group))
            hits[group->place = kept++] = hit;
        struct hit *held = &hits[group->place];
        if (hit.score > held->score || (hit.score == held->score && hit.id < held->id))
            *held = hit;
    }
    best->hits.len = kept;
}

static size_t count_new_concepts(struct concept_cut *cut, uint32_t name)
{
    struct name_group *group = group_of(cut, name);
    if (!group->is_mixed)
        return meet(cut, group);
    size_t count = 0;
    for (struct span sets = name_id_sets(cut->terms, name), ids; span_split(&sets, '\t', &ids);) {
        uint32_t number = group_number(cut, concept_of(ids), false);
        count += meet(cut, &cut->groups.items[number]);
    }
    return count;
}

bool concept_cut_hits(struct concept_cut *cut, struct topk *best)
{
    if (cut->groups.len > REMEMBERED_MOST + 2 * best->hits.len) {
        strtab_clear(&cut->keys);
        cut->groups.len = 0;
        memset(cut->names, 0, sizeof cut->names);
    }
    keep_best_of_groups(cut, best);
    topk_sort(best);
    struct hit *hits = best->hits.items;
    size_t kept = 0, concepts = 0;
    cut->round++;
    for (size_t i = 0; i < best->hits.len && concepts < cut->k; i++) {
        size_t added = count_new_concepts(cut, (uint32_t)hits[i].id);
        hits[kept] = hits[i];
        kept += added > 0;
        concepts += added;
    }
    best->hits.len = kept;
    if (concepts >= cut->k)
        best->floor = MAX(best->floor, hits[kept - 1].score);
    return concepts >= cut->k;
}
