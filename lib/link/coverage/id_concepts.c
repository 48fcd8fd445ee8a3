#include "link/coverage/id_concepts.h"

uint32_t id_concepts_add(struct id_concepts *concepts, struct span id)
{
    uint32_t number = id_set_add(&concepts->set, id);
    if (number == concepts->of_id.len)
        ARRAY_PUSH(concepts->of_id, (struct id_concept){.concept = number});
    return number;
}

static void add_set(struct id_concepts *concepts, struct span ids, uint32_t name, bool preferred)
{
    uint32_t first = STRTAB_NONE;
    for (struct span id; span_split(&ids, '|', &id);) {
        uint32_t number = id_concepts_add(concepts, id);
        if (first == STRTAB_NONE)
            first = number;
        // The strongest claim to an id wins: as a first id, and then with a preferred name.
        int claim = 1 + 2 * (number == first) + preferred;
        if (claim > concepts->of_id.items[number].claim)
            concepts->of_id.items[number] = (struct id_concept){first, name, claim};
    }
}

void id_concepts_build(struct id_concepts *concepts, const struct terminology *terms)
{
    for (uint32_t name = 0; name < terms->name_count; name++) {
        size_t set = 0;
        for (struct span sets = name_id_sets(terms, name), ids; span_split(&sets, '\t', &ids);)
            add_set(concepts, ids, name, name_is_preferred(terms, name, set++));
    }
}

void id_concepts_release(struct id_concepts *concepts)
{
    id_set_release(&concepts->set);
    free(concepts->of_id.items);
}
