#include "link/rank/shortlist.h"

enum {
    NAMES_SEARCHED = 128,
    KNOWN_SEARCHED = 32,
    VECTORS_SEARCHED = 16
};

struct gatherer {
    const struct link_sources *sources;
    struct gram_searcher *name_searcher, *known_searcher;
    void *vector_scratch;
    struct abbreviator abbreviator;
    struct readings readings;
    struct evidence evidence;
    struct topk found;
    struct buf variant_key;
};

static void add_variant(void *context, struct span key, float strength)
{
    struct evidence *evidence = context;
    uint32_t phrase = strtab_find(&evidence->lexicon->names.keys, key);
    if (phrase != STRTAB_NONE)
        evidence_add_name(evidence, (struct finding){phrase, .variant = strength});
    phrase = strtab_find(&evidence->known->phrases.keys, key);
    if (phrase != STRTAB_NONE)
        evidence_add_known(evidence, (struct finding){phrase, .variant = strength});
}

static void search_trigrams(struct gatherer *gatherer, struct gram_searcher *searcher, size_t k,
                            void (*add)(struct evidence *, struct finding))
{
    topk_start(&gatherer->found, k, 0);
    gram_search(searcher, buf_span(&gatherer->evidence.key), &gatherer->found);
    topk_sort(&gatherer->found);
    for (size_t i = 0; i < gatherer->found.hits.len; i++) {
        struct hit hit = gatherer->found.hits.items[i];
        add(&gatherer->evidence, (struct finding){(uint32_t)hit.id, .cosine = (float)hit.score});
    }
}

// Cosines run higher in some vector spaces than in others, so a name scores by its rank.
static void search_vectors(struct gatherer *gatherer)
{
    const struct generator *vectors = gatherer->sources->vectors;
    struct query query = {.folded = buf_span(&gatherer->evidence.folded), .best = &gatherer->found};
    topk_start(query.best, VECTORS_SEARCHED, 0);
    vectors->search(vectors->context, gatherer->vector_scratch, &query, 1);
    topk_sort(query.best);
    for (size_t i = 0; i < query.best->hits.len; i++) {
        uint32_t phrase = gatherer->sources->lexicon->phrase_of_name[query.best->hits.items[i].id];
        evidence_add_name(&gatherer->evidence,
                          (struct finding){phrase, .vector = 1 / sqrtf((float)i + 1)});
    }
}

static void search_reading(struct gatherer *gatherer, enum reading_kind kind)
{
    struct evidence *evidence = &gatherer->evidence;
    search_trigrams(gatherer, gatherer->name_searcher, NAMES_SEARCHED, evidence_add_name);
    if (gatherer->known_searcher)
        search_trigrams(gatherer, gatherer->known_searcher, KNOWN_SEARCHED, evidence_add_known);
    visit_variants(evidence->lexicon, evidence->normal_words, &gatherer->variant_key, add_variant,
                   evidence);
    const struct context *context = evidence->context;
    for (size_t i = 0; context && kind == READING_MEANT && i < context->named_count; i++)
        evidence_add_name(evidence, (struct finding){context->named[i].phrase,
                                                     .named = (float)context->named[i].count});
    if (gatherer->sources->vectors)
        search_vectors(gatherer);
    evidence_end_reading(evidence, kind);
}

struct shortlist gather_shortlist(struct gatherer *gatherer, struct link_query query)
{
    const struct link_sources *sources = gatherer->sources;
    struct evidence *evidence = &gatherer->evidence;
    struct span meant =
        mention_meaning(sources->documents, query.document, &gatherer->abbreviator, query.mention);
    readings_find(&gatherer->readings, query.mention, meant);
    evidence_start_mention(
        evidence, query.document == STRTAB_NONE ? NULL : &sources->contexts[query.document],
        query.without);
    for (uint32_t reading = 0; reading < gatherer->readings.texts.count; reading++) {
        evidence_start_reading(evidence, strtab_key(&gatherer->readings.texts, reading));
        if (evidence->key.len)
            search_reading(gatherer, gatherer->readings.kinds[reading]);
    }
    return (struct shortlist){evidence->rows.items, evidence->rows.len};
}

void gather_more(struct gatherer *gatherer, struct topk *phrases)
{
    evidence_start_reading(&gatherer->evidence, strtab_key(&gatherer->readings.texts, 0));
    gram_search(gatherer->name_searcher, buf_span(&gatherer->evidence.key), phrases);
}

struct gatherer *gatherer_new(const struct link_sources *sources)
{
    struct gatherer *gatherer = NEW(struct gatherer);
    gatherer->sources = sources;
    evidence_init(&gatherer->evidence, sources->lexicon, sources->known);
    gatherer->name_searcher = gram_searcher_new(&sources->lexicon->names.trigrams, GRAM_TFIDF);
    if (sources->known->examples.len)
        gatherer->known_searcher = gram_searcher_new(&sources->known->phrases.trigrams, GRAM_TFIDF);
    if (sources->vectors)
        gatherer->vector_scratch = sources->vectors->start(sources->vectors->context);
    return gatherer;
}

void gatherer_free(struct gatherer *gatherer)
{
    const struct generator *vectors = gatherer->sources->vectors;
    gram_searcher_free(gatherer->name_searcher);
    if (gatherer->known_searcher)
        gram_searcher_free(gatherer->known_searcher);
    if (vectors)
        vectors->finish(vectors->context, gatherer->vector_scratch);
    abbreviator_release(&gatherer->abbreviator);
    readings_release(&gatherer->readings);
    evidence_release(&gatherer->evidence);
    topk_release(&gatherer->found);
    buf_release(&gatherer->variant_key);
    free(gatherer);
}
