#include "link/learn/learnt_names.h"

enum {
    QUERIES_AT_ONCE = 64,
    NAMES_IN_CACHE = 128
};

struct learnt_names {
    struct learnt learnt;
    uint32_t count;
};

static void *start(void *context)
{
    return learnt_encoder_new(&((struct learnt_names *)context)->learnt);
}

static void search(void *context, void *scratch, const struct query *queries, size_t count)
{
    const struct learnt_names *names = context;
    struct learnt_vector vectors[QUERIES_AT_ONCE];
    bool has_vector[QUERIES_AT_ONCE];
    for (size_t i = 0; i < count; i++)
        has_vector[i] = learnt_encode(scratch, queries[i].folded, &vectors[i]);
    for (uint32_t first = 0; first < names->count; first += NAMES_IN_CACHE) {
        for (size_t i = 0; i < count; i++) {
            const struct query *query = &queries[i];
            if (has_vector[i])
                learnt_offer_names(&names->learnt, &vectors[i], first,
                                   MIN(names->count - first, NAMES_IN_CACHE), query->best);
            if (query->cut && query->best->hits.len >= concept_cut_pile(query->cut))
                concept_cut_hits(query->cut, query->best);
        }
    }
}

static void finish(void *context, void *scratch)
{
    (void)context;
    learnt_encoder_free(scratch);
}

void learnt_generate(const struct terminology *terms, const struct mention_job *job)
{
    struct learnt_names names = {.count = terms->name_count};
    learnt_unpack(&names.learnt, terms->packed);
    generator_run(&(struct generator){.terms = terms,
                                      .context = &names,
                                      .queries_at_once = QUERIES_AT_ONCE,
                                      .start = start,
                                      .search = search,
                                      .finish = finish},
                  job);
    learnt_release(&names.learnt);
}
