#include "link/candidates/concept_filter.h"

uint32_t concept_filter_meet(struct concept_filter *filter, uint32_t name)
{
    // A name with several sets of ids stands only for those with the very same sets.
    struct span sets = name_id_sets(filter->terms, name);
    uint32_t number =
        strtab_add(&filter->concepts, span_find(sets, '\t') ? sets : concept_of(sets));
    if (number == filter->best_names.len)
        ARRAY_PUSH(filter->best_names, 0);
    filter->numbers[name] = number + 1;
    return number;
}

void concept_filter_settle(struct concept_filter *filter, uint32_t name)
{
    if (!filter->numbers)
        filter->numbers = NEW_ARRAY(uint32_t, filter->terms->name_count);
    uint32_t number = concept_filter_meet(filter, name);
    if (!filter->best_names.items[number]) {
        filter->best_names.items[number] = name + 1;
        ARRAY_PUSH(filter->settled, number);
    }
}

void concept_filter_clear(struct concept_filter *filter)
{
    while (filter->settled.len)
        filter->best_names.items[filter->settled.items[--filter->settled.len]] = 0;
}

void concept_filter_release(struct concept_filter *filter)
{
    free(filter->numbers);
    strtab_release(&filter->concepts);
    free(filter->best_names.items);
    free(filter->settled.items);
}
