#include "link/mention/id_set.h"

static struct span id_tail(struct span id)
{
    size_t start = id.len;
    while (start && id.data[start - 1] != ':')
        start--;
    return span_skip(id, start);
}

uint32_t id_set_add(struct id_set *set, struct span id)
{
    uint32_t number = strtab_add(&set->ids, id);
    if (number < set->previous.len)
        return number;
    uint32_t tail = strtab_add(&set->tails, id_tail(id));
    if (tail == set->last_with_tail.len)
        ARRAY_PUSH(set->last_with_tail, STRTAB_NONE);
    ARRAY_PUSH(set->previous, set->last_with_tail.items[tail]);
    set->last_with_tail.items[tail] = number;
    return number;
}

// Whether `shorter` is `longer`, less nothing or less a prefix that ends in a colon.
static bool ends_id(struct span shorter, struct span longer)
{
    if (shorter.len > longer.len)
        return false;
    size_t cut = longer.len - shorter.len;
    return (!cut || longer.data[cut - 1] == ':') &&
           span_equal_nocase(shorter, span_skip(longer, cut));
}

// In an ontology's addresses, HP:0001250 is HP_0001250.
static uint32_t find_with_colon(const struct id_set *set, struct span typed)
{
    struct span prefix = typed;
    span_cut_last(&prefix, '_');
    if (!prefix.len)
        return STRTAB_NONE;
    struct buf id = {0};
    buf_add(&id, typed);
    id.data[prefix.len] = ':';
    uint32_t found = strtab_find(&set->ids, buf_span(&id));
    buf_release(&id);
    return found;
}

uint32_t id_set_find(const struct id_set *set, struct span typed, struct place at)
{
    uint32_t found = strtab_find(&set->ids, typed);
    if (found != STRTAB_NONE)
        return found;
    if (span_starts_with(typed, SPAN("http")) && span_find(typed, '/'))
        typed = span_cut_last(&typed, '/'); // an address ends in the id
    uint32_t tail = strtab_find(&set->tails, id_tail(typed));
    if (tail == STRTAB_NONE)
        return find_with_colon(set, typed);
    for (uint32_t number = set->last_with_tail.items[tail]; number != STRTAB_NONE;
         number = set->previous.items[number]) {
        struct span id = strtab_key(&set->ids, number);
        if (!ends_id(typed, id) && !ends_id(id, typed))
            continue;
        if (found != STRTAB_NONE)
            fail_at(at, "the id %s may be %s or %s; write it in full", quoted(typed).text,
                    quoted(id).text, quoted(strtab_key(&set->ids, found)).text);
        found = number;
    }
    return found;
}

void id_set_clear(struct id_set *set)
{
    strtab_clear(&set->ids);
    strtab_clear(&set->tails);
    set->last_with_tail.len = set->previous.len = 0;
}

void id_set_release(struct id_set *set)
{
    strtab_release(&set->ids);
    strtab_release(&set->tails);
    free(set->last_with_tail.items);
    free(set->previous.items);
}
