#include "link/rank/concepts.h"

// What has been met so far.
struct met {
    struct strtab concepts, id_sets;
    struct strtab listed; // pairs of a concept and an id
};

static uint32_t add_concept(struct concepts *concepts, struct met *met, struct span ids)
{
    uint32_t concept = strtab_add(&met->concepts, concept_of(ids));
    bool adds_ids =
        concept == concepts->count || (span_find(ids, '|') && strtab_add_new(&met->id_sets, ids));
    concepts->count = met->concepts.count;
    for (struct span id; adds_ids && span_split(&ids, '|', &id);) {
        uint32_t number = id_set_add(&concepts->ids, id);
        if (strtab_add_new(&met->listed, PAIR_KEY(concept, number)))
            groups_add(&concepts->ids_of_concept, concept, number);
    }
    return concept;
}

void concepts_read(struct concepts *concepts, const struct terminology *terms)
{
    *concepts = (struct concepts){0};
    struct met met = {0};
    for (uint32_t name = 0; name < terms->name_count; name++) {
        uint32_t set = 0;
        for (struct span sets = name_id_sets(terms, name), ids; span_split(&sets, '\t', &ids);
             set++)
            ARRAY_PUSH(concepts->uses, (struct name_use){name, add_concept(concepts, &met, ids),
                                                         set, name_is_preferred(terms, name, set)});
    }
    groups_close(&concepts->ids_of_concept);
    strtab_release(&met.concepts);
    strtab_release(&met.id_sets);
    strtab_release(&met.listed);
}

void concepts_release(struct concepts *concepts)
{
    free(concepts->uses.items);
    id_set_release(&concepts->ids);
    groups_release(&concepts->ids_of_concept);
}
