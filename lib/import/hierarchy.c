#include "import/hierarchy.h"

#include "import/rows.h"

struct node_queue {
    uint32_t *items;
    size_t len, capacity;
};

static void add_edge(struct hierarchy *hierarchy, struct groups *edges, struct span from,
                     struct span to)
{
    uint32_t source = strtab_add(&hierarchy->nodes, from);
    groups_add(edges, source, strtab_add(&hierarchy->nodes, to));
}

void hierarchy_add_child(struct hierarchy *hierarchy, struct span parent, struct span child)
{
    add_edge(hierarchy, &hierarchy->children, parent, child);
}

void hierarchy_add_alias(struct hierarchy *hierarchy, struct span alias, struct span node)
{
    add_edge(hierarchy, &hierarchy->aliases, alias, node);
}

void hierarchy_add_concept(struct hierarchy *hierarchy, struct span ids)
{
    for (struct span rest = ids, id; span_split(&rest, '|', &id);)
        hierarchy_add_alias(hierarchy, id, first_id(ids));
}

static void pick(struct hierarchy *hierarchy, uint32_t node, struct node_queue *queue)
{
    if (!hierarchy->is_picked[node])
        ARRAY_PUSH(*queue, node);
    hierarchy->is_picked[node] = true;
}

// Breadth first, and each node once, so a circle does no harm.
static void follow(struct hierarchy *hierarchy, struct groups *edges, struct node_queue *queue)
{
    groups_close(edges);
    for (size_t i = 0; i < queue->len; i++) {
        struct group next = group_at(edges, queue->items[i]);
        for (size_t j = 0; j < next.len; j++)
            pick(hierarchy, next.values[j], queue);
    }
}

void hierarchy_pick(struct hierarchy *hierarchy, struct span roots)
{
    hierarchy->is_picked = NEW_ARRAY(bool, hierarchy->nodes.count);
    struct node_queue queue = {0};
    struct buf id = {0};
    for (struct span root; span_next_word(&roots, ',', &root); id.len = 0) {
        ids_add(&id, root);
        uint32_t node = strtab_find(&hierarchy->nodes, buf_span(&id));
        if (node == STRTAB_NONE && hierarchy->nodes.count)
            fail("--under: no concept in use has the id %s; one of them is %s", quoted(root).text,
                 quoted(strtab_key(&hierarchy->nodes, 0)).text);
        if (node == STRTAB_NONE)
            fail("--under: there is no concept in use");
        pick(hierarchy, node, &queue);
    }
    follow(hierarchy, &hierarchy->aliases, &queue);
    follow(hierarchy, &hierarchy->children, &queue);
    buf_release(&id);
    free(queue.items);
}

bool hierarchy_has_row(const struct hierarchy *hierarchy, struct span row)
{
    uint32_t node = strtab_find(&hierarchy->nodes, first_id(row));
    return node != STRTAB_NONE && hierarchy->is_picked[node];
}

void hierarchy_release(struct hierarchy *hierarchy)
{
    strtab_release(&hierarchy->nodes);
    groups_release(&hierarchy->children);
    groups_release(&hierarchy->aliases);
    free(hierarchy->is_picked);
}
