#include "link/learn/learnt_names.h"

enum {
    QUERIES_AT_ONCE = 64
};

static void *start(void *context)
{
    return learnt_encoder_new(context);
}

static void search(void *context, void *scratch, const struct query *queries, size_t count)
{
    struct learnt_vector vectors[QUERIES_AT_ONCE];
    struct topk *bests[QUERIES_AT_ONCE];
    size_t asked = 0;
    for (size_t i = 0; i < count; i++) {
        bests[asked] = queries[i].best;
        asked += learnt_encode(scratch, queries[i].folded, &vectors[asked]);
    }
    learnt_offer_names(context, vectors, asked, bests);
}

static void finish(void *context, void *scratch)
{
    (void)context;
    learnt_encoder_free(scratch);
}

void learnt_generate(const struct terminology *terms, const struct mention_job *job)
{
    struct learnt learnt;
    learnt_unpack(&learnt, terms->packed);
    generator_run(&(struct generator){.terms = terms,
                                      .context = &learnt,
                                      .queries_at_once = QUERIES_AT_ONCE,
                                      .start = start,
                                      .search = search,
                                      .finish = finish},
                  job);
    learnt_release(&learnt);
}
