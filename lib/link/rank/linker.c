#include "link/rank/linker.h"

#include "link/rank/weights.h"
#include "link/vector/embedding.h"

enum {
    BATCH_BYTES = 2 << 10,
    DEEPENING = 4
};

struct linker {
    struct link_sources sources;
    double weights[RANKER_FEATURES];
};

struct ranked_concept {
    double score, best_row;
    uint32_t use;
};

struct link_worker {
    struct gatherer *gatherer;
    ARRAY(double) probabilities;
    ARRAY(struct ranked_concept) ranked;
    uint32_t *place_of_concept; // in `ranked`, plus 1
    struct topk phrases;
};

static void *start(void *context)
{
    const struct linker *linker = context;
    struct link_worker *worker = NEW(struct link_worker);
    worker->gatherer = gatherer_new(&linker->sources);
    worker->place_of_concept = NEW_ARRAY(uint32_t, linker->sources.lexicon->concepts.len);
    ARRAY_RESERVE(worker->ranked, 1);
    return worker;
}

// A concept's score is the sum over its readings, and its name that of the likeliest.
static void rank_shortlist(const struct linker *linker, struct link_worker *worker,
                           struct shortlist list)
{
    const struct phrase_use *uses = linker->sources.lexicon->names.uses.items;
    ARRAY_RESERVE(worker->probabilities, list.count);
    ranker_probabilities(linker->weights, list.rows, list.count, worker->probabilities.items);
    for (size_t row = 1; row < list.count; row++) {
        uint32_t use = list.rows[row].label;
        uint32_t *place = &worker->place_of_concept[uses[use].concept];
        if (!*place)
            *place = 1 + (uint32_t)ARRAY_PUSH(worker->ranked, (struct ranked_concept){.use = use});
        struct ranked_concept *ranked = &worker->ranked.items[*place - 1];
        double probability = worker->probabilities.items[row];
        ranked->score += probability;
        if (probability > ranked->best_row)
            *ranked = (struct ranked_concept){ranked->score, probability, use};
    }
}

static void add_unranked(struct link_worker *worker, const struct phrasebook *names,
                         uint32_t phrase, double score)
{
    struct group uses = group_at(&names->uses_of_phrase, phrase);
    for (size_t i = 0; i < uses.len; i++) {
        uint32_t *place = &worker->place_of_concept[names->uses.items[uses.values[i]].concept];
        if (!*place)
            *place = 1 + (uint32_t)ARRAY_PUSH(worker->ranked,
                                              (struct ranked_concept){score, 0, uses.values[i]});
    }
}

// Concepts past the shortlist follow it in order of cosine, so that k never changes the order.
static void extend(const struct linker *linker, struct link_worker *worker, const struct topk *best)
{
    double last = 1;
    for (size_t i = 0; i < worker->ranked.len; i++)
        last = MIN(last, worker->ranked.items[i].score);
    double scale = last / 2;
    struct topk *phrases = &worker->phrases;
    for (size_t depth = MIN(best->k, INT32_MAX);
         worker->ranked.len < best->k && scale >= best->floor;) {
        depth *= DEEPENING;
        topk_start(phrases, depth, 0);
        gather_more(worker->gatherer, phrases);
        topk_sort(phrases);
        for (size_t i = 0; i < phrases->hits.len; i++)
            add_unranked(worker, &linker->sources.lexicon->names,
                         (uint32_t)phrases->hits.items[i].id, scale * phrases->hits.items[i].score);
        if (phrases->hits.len < depth)
            return;
    }
}

static void search(void *context, void *scratch, const struct query *queries, size_t count)
{
    const struct linker *linker = context;
    const struct phrase_use *uses = linker->sources.lexicon->names.uses.items;
    struct link_worker *worker = scratch;
    for (const struct query *query = queries; query < queries + count; query++) {
        struct link_query asked = {query->written, query->document, STRTAB_NONE};
        worker->ranked.len = 0;
        rank_shortlist(linker, worker, gather_shortlist(worker->gatherer, asked));
        extend(linker, worker, query->best);
        for (size_t i = 0; i < worker->ranked.len; i++) {
            struct ranked_concept concept = worker->ranked.items[i];
            topk_offer(query->best, MIN(concept.score, 1), concept.use);
            worker->place_of_concept[uses[concept.use].concept] = 0;
        }
    }
}

static void add_ids_and_name(void *context, uint64_t hit, struct buf *out)
{
    const struct lexicon *lexicon = ((const struct linker *)context)->sources.lexicon;
    struct phrase_use use = lexicon->names.uses.items[hit];
    struct group ids = group_at(&lexicon->ids_of_concept, use.concept);
    for (size_t i = 0; i < ids.len; i++)
        buf_add_field(out, strtab_key(&lexicon->ids, ids.values[i]), i + 1 < ids.len ? '|' : '\t');
    buf_add(out, name_spelling(lexicon->terms, use.name));
}

static void finish(void *context, void *scratch)
{
    (void)context;
    struct link_worker *worker = scratch;
    gatherer_free(worker->gatherer);
    free(worker->probabilities.items);
    free(worker->ranked.items);
    free(worker->place_of_concept);
    topk_release(&worker->phrases);
    free(worker);
}

static void fit_and_link(struct link_sources sources, const struct linker_options *options,
                         const struct cli *cli)
{
    struct linker linker = {.sources = sources};
    weights_choose(linker.weights, &sources, cli->threads);
    if (options->weights_path)
        weights_write(linker.weights, options->weights_path, cli->format);
    struct linker_hooks hooks = {sources.documents, add_ids_and_name};
    struct generator generator = {
        .terms = sources.lexicon->terms,
        .context = &linker,
        .batch_bytes = BATCH_BYTES,
        .linker = &hooks,
        .start = start,
        .search = search,
        .finish = finish,
    };
    generate(&generator, &options->generate, cli);
}

void link_mentions(const struct linker_options *options, const struct cli *cli)
{
    struct terminology terms;
    terminology_open(&terms,
                     cli_stream(cli, STREAM_TERMINOLOGY, options->generate.terminology_path), NULL,
                     cli->threads);
    struct lexicon lexicon;
    lexicon_build(&lexicon, &terms, cli->threads);
    struct known known = {0};
    struct link_sources sources = {.lexicon = &lexicon, .known = &known};

    struct documents documents = {0};
    struct context *contexts = NULL;
    if (options->generate.documents_path) {
        documents_load(&documents,
                       cli_stream(cli, STREAM_DOCUMENTS, options->generate.documents_path), &terms,
                       cli->threads);
        sources.documents = &documents;
        sources.contexts = contexts = contexts_new(&documents, &lexicon, cli->threads);
    }
    if (options->known_path) {
        struct stream examples = cli_stream(cli, STREAM_MENTIONS, options->known_path);
        examples.text_field = options->known_text_field;
        known_load(&known, examples, options->gold_field, &lexicon, sources.documents,
                   cli->threads);
    }

    struct embedding embedding;
    struct generator vectors;
    if (options->vectors_path) {
        struct embedding_options pooled = {
            .vectors_path = options->vectors_path, .pool = POOL_IDF, .ignore_packed = true};
        embedding_open(&embedding, &terms, &pooled, cli->threads);
        vectors = embedding_generator(&embedding);
        sources.vectors = &vectors;
    }

    fit_and_link(sources, options, cli);

    if (options->vectors_path)
        embedding_release(&embedding);
    known_release(&known);
    contexts_free(contexts, documents.list.len);
    documents_release(&documents);
    lexicon_release(&lexicon);
    terminology_release(&terms);
}
