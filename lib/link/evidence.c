#include "link/evidence.h"

#include "link/readings.h"

_Static_assert((int)FEATURE_COUNT <= (int)RANKER_FEATURES, "a row holds every feature");

enum {
    NAMES_SEARCHED = 128,
    KNOWN_SEARCHED = 32,
    VECTORS_SEARCHED = 16,
    USES_MOST = 256, // of one phrase
    ACRONYM_BYTES_MOST = 7
};

// The best so far for a row, which decide its name and the features of its closest phrase.
struct closest {
    float phrase, name;
};

struct gatherer {
    const struct evidence_sources *sources;
    struct gram_searcher *name_searcher, *known_searcher;
    void *vector_scratch;
    struct abbreviator abbreviator;
    struct normaliser normaliser;
    struct readings readings;
    struct topk found;
    struct buf key, variant_key, folded, folded_name;
    ARRAY(struct ranker_row) rows;
    ARRAY(struct closest) closest;
    uint32_t *row_of_concept; // stale unless that row is of this reading and concept

    // The reading in hand.
    struct evidence_query query;
    struct span text;
    struct phrase_words words;
    bool is_acronym;
    size_t first_row;
};

// How a phrase came to be found.
struct finding {
    uint32_t phrase;
    float cosine, variant, vector;
};

static uint32_t concept_of_row(const struct gatherer *gatherer, size_t row)
{
    return gatherer->sources->lexicon->names.uses.items[gatherer->rows.items[row].label].concept;
}

static size_t row_for(struct gatherer *gatherer, uint32_t concept)
{
    size_t row = gatherer->row_of_concept[concept];
    if (row >= gatherer->first_row && row < gatherer->rows.len &&
        concept_of_row(gatherer, row) == concept)
        return row;
    uint32_t use = gatherer->sources->lexicon->concepts.items[concept].preferred_use;
    ARRAY_PUSH(gatherer->closest, (struct closest){-1, -1});
    gatherer->row_of_concept[concept] = (uint32_t)gatherer->rows.len;
    return ARRAY_PUSH(gatherer->rows, (struct ranker_row){.label = use});
}

static void raise_to(float *feature, float value)
{
    *feature = MAX(*feature, value);
}

// The features that names and known mentions share.
static float *note_phrase(struct gatherer *gatherer, size_t row, struct finding finding,
                          struct word_match match)
{
    float *features = gatherer->rows.items[row].features;
    float sum = match.of_mention + match.of_phrase;
    raise_to(&features[FEATURE_WORDS], sum > 0 ? 2 * match.of_mention * match.of_phrase / sum : 0);
    raise_to(&features[FEATURE_CONTAINED], match.of_phrase == 1 ? match.of_mention : 0);
    raise_to(&features[FEATURE_VARIANT], finding.variant);
    raise_to(&features[FEATURE_VECTOR], finding.vector);
    if (finding.cosine > gatherer->closest.items[row].phrase) {
        gatherer->closest.items[row].phrase = features[FEATURE_COSINE] = finding.cosine;
        features[FEATURE_PHRASE_MATCHED] = match.of_phrase;
        features[FEATURE_ADDS_MARK] = match.adds_mark;
        features[FEATURE_LACKS_MARK] = match.lacks_mark;
    }
    return features;
}

static bool is_spelt_alike(struct gatherer *gatherer, uint32_t name)
{
    struct span spelling = name_spelling(gatherer->sources->lexicon->terms, name);
    if (gatherer->is_acronym)
        return span_equal(spelling, gatherer->text);
    gatherer->folded_name.len = 0;
    fold_name(&gatherer->normaliser.splitter.folder, spelling, &gatherer->folded_name);
    return span_equal(buf_span(&gatherer->folded_name), buf_span(&gatherer->folded));
}

static void note_name(struct gatherer *gatherer, struct finding finding)
{
    const struct lexicon *lexicon = gatherer->sources->lexicon;
    const struct phrasebook *book = &lexicon->names;
    struct word_match match =
        match_words(lexicon, &gatherer->words, group_at(&book->words_of_phrase, finding.phrase));
    bool same = span_equal(strtab_key(&book->keys, finding.phrase), buf_span(&gatherer->key));
    struct group uses = group_at(&book->uses_of_phrase, finding.phrase);
    for (size_t i = 0; i < MIN(uses.len, USES_MOST); i++) {
        struct phrase_use use = book->uses.items[uses.values[i]];
        size_t row = row_for(gatherer, use.concept);
        float *features = note_phrase(gatherer, row, finding, match);
        bool spelt_alike = same && is_spelt_alike(gatherer, use.name);
        features[FEATURE_NAMES_FOUND]++;
        raise_to(&features[FEATURE_SAME_WORDS], same);
        raise_to(&features[FEATURE_SAME_SPELLING], spelt_alike);
        raise_to(&features[FEATURE_PREFERRED_COSINE], use.preferred ? finding.cosine : 0);
        raise_to(&features[FEATURE_PREFERRED_SAME], use.preferred && same);
        float fitness = MAX(finding.cosine, finding.variant) + (float)(2 * spelt_alike) +
                        (float)(same && use.preferred);
        if (fitness > gatherer->closest.items[row].name) {
            gatherer->closest.items[row].name = fitness;
            gatherer->rows.items[row].label = uses.values[i];
        }
    }
}

static void note_known(struct gatherer *gatherer, struct finding finding)
{
    const struct known *known = gatherer->sources->known;
    const struct phrasebook *book = &known->phrases;
    struct word_match match = match_words(gatherer->sources->lexicon, &gatherer->words,
                                          group_at(&book->words_of_phrase, finding.phrase));
    bool same = span_equal(strtab_key(&book->keys, finding.phrase), buf_span(&gatherer->key));
    struct group uses = group_at(&book->uses_of_phrase, finding.phrase);
    float counts[USES_MOST], total = 0;
    for (size_t i = 0; i < MIN(uses.len, USES_MOST); i++) {
        counts[i] = (float)known_use_count(known, uses.values[i], gatherer->query.without);
        total += counts[i];
    }
    for (size_t i = 0; i < MIN(uses.len, USES_MOST); i++) {
        if (counts[i] == 0)
            continue;
        size_t row = row_for(gatherer, book->uses.items[uses.values[i]].concept);
        float *features = note_phrase(gatherer, row, finding, match);
        raise_to(&features[FEATURE_KNOWN_COSINE], finding.cosine * counts[i] / total);
        raise_to(&features[FEATURE_KNOWN_SAME], same ? log1pf(counts[i]) : 0);
    }
}

static void note_variant(void *context, struct span key, float strength)
{
    struct gatherer *gatherer = context;
    const struct evidence_sources *sources = gatherer->sources;
    struct finding finding = {strtab_find(&sources->lexicon->names.keys, key), .variant = strength};
    if (finding.phrase != STRTAB_NONE)
        note_name(gatherer, finding);
    finding.phrase = strtab_find(&sources->known->phrases.keys, key);
    if (finding.phrase != STRTAB_NONE)
        note_known(gatherer, finding);
}

static void search_trigrams(struct gatherer *gatherer, struct gram_searcher *searcher, size_t k,
                            void (*note_found)(struct gatherer *, struct finding))
{
    topk_start(&gatherer->found, k, 0);
    gram_search(searcher, buf_span(&gatherer->key), &gatherer->found);
    topk_sort(&gatherer->found);
    for (size_t i = 0; i < gatherer->found.hits.len; i++) {
        struct hit hit = gatherer->found.hits.items[i];
        note_found(gatherer, (struct finding){(uint32_t)hit.id, .cosine = (float)hit.score});
    }
}

// Cosines run higher in some vector spaces than in others, so a name scores by its rank.
static void search_vectors(struct gatherer *gatherer)
{
    const struct generator *vectors = gatherer->sources->vectors;
    struct query query = {.folded = buf_span(&gatherer->folded), .best = &gatherer->found};
    topk_start(query.best, VECTORS_SEARCHED, 0);
    vectors->search(vectors->context, gatherer->vector_scratch, &query, 1);
    topk_sort(query.best);
    for (size_t i = 0; i < query.best->hits.len; i++) {
        uint32_t phrase = gatherer->sources->lexicon->phrase_of_name[query.best->hits.items[i].id];
        note_name(gatherer, (struct finding){phrase, .vector = 1 / sqrtf((float)i + 1)});
    }
}

static void finish_rows(struct gatherer *gatherer, enum reading_kind kind)
{
    const struct evidence_sources *sources = gatherer->sources;
    const struct lexicon *lexicon = sources->lexicon;
    struct evidence_query query = gatherer->query;
    uint32_t phrase = strtab_find(&lexicon->names.keys, buf_span(&gatherer->key));
    for (size_t row = gatherer->first_row; row < gatherer->rows.len; row++) {
        float *features = gatherer->rows.items[row].features;
        uint32_t concept = concept_of_row(gatherer, row);
        features[FEATURE_NAMES_FOUND] = log1pf(features[FEATURE_NAMES_FOUND]);
        features[FEATURE_KNOWN_CONCEPT] =
            log1pf((float)known_concept_count(sources->known, concept, query.without));
        features[FEATURE_ACRONYM_INEXACT] = gatherer->is_acronym && features[FEATURE_WORDS] < 1;
        features[FEATURE_UNEXPANDED] = kind == READING_WRITTEN;
        features[FEATURE_PART] = kind == READING_PART;
        if (query.document == STRTAB_NONE)
            continue;
        const struct context *context = &sources->contexts[query.document];
        features[FEATURE_CONTEXT] = context_support(context, lexicon, concept, &gatherer->words);
        features[FEATURE_ACRONYM_NAMED] =
            gatherer->is_acronym && context_names(context, lexicon, concept, phrase);
    }
}

// Returns its normal words.
static struct span take_reading(struct gatherer *gatherer, uint32_t number)
{
    struct span text = gatherer->text = strtab_key(&gatherer->readings.texts, number);
    gatherer->is_acronym =
        text.len <= ACRONYM_BYTES_MOST && !span_find(text, ' ') && count_capitals(text) > 1;
    gatherer->folded.len = 0;
    fold_name(&gatherer->normaliser.splitter.folder, text, &gatherer->folded);
    struct span words = normal_words(&gatherer->normaliser, text);
    phrase_words_fill(&gatherer->words, gatherer->sources->lexicon, words);
    bag_key(&gatherer->words.bag, &gatherer->key);
    gatherer->first_row = gatherer->rows.len;
    return words;
}

struct shortlist gather_evidence(struct gatherer *gatherer, struct evidence_query query)
{
    const struct evidence_sources *sources = gatherer->sources;
    gatherer->query = query;
    gatherer->rows.len = gatherer->closest.len = 0;
    ARRAY_PUSH(gatherer->rows, (struct ranker_row){.features[FEATURE_NONE] = 1});
    ARRAY_PUSH(gatherer->closest, (struct closest){0});
    readings_find(
        &gatherer->readings, query.mention,
        mention_meaning(sources->documents, query.document, &gatherer->abbreviator, query.mention));
    for (uint32_t reading = 0; reading < gatherer->readings.texts.count; reading++) {
        struct span words = take_reading(gatherer, reading);
        if (!words.len)
            continue;
        search_trigrams(gatherer, gatherer->name_searcher, NAMES_SEARCHED, note_name);
        if (gatherer->known_searcher)
            search_trigrams(gatherer, gatherer->known_searcher, KNOWN_SEARCHED, note_known);
        visit_variants(sources->lexicon, words, &gatherer->variant_key, note_variant, gatherer);
        if (sources->vectors)
            search_vectors(gatherer);
        finish_rows(gatherer, gatherer->readings.kinds[reading]);
    }
    return (struct shortlist){gatherer->rows.items, gatherer->rows.len};
}

void gather_more(struct gatherer *gatherer, struct topk *phrases)
{
    take_reading(gatherer, 0);
    gram_search(gatherer->name_searcher, buf_span(&gatherer->key), phrases);
}

struct gatherer *gatherer_new(const struct evidence_sources *sources)
{
    struct gatherer *gatherer = NEW(struct gatherer);
    gatherer->sources = sources;
    gatherer->row_of_concept = NEW_ARRAY(uint32_t, sources->lexicon->concepts.len);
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
    normaliser_release(&gatherer->normaliser);
    readings_release(&gatherer->readings);
    topk_release(&gatherer->found);
    buf_release(&gatherer->key);
    buf_release(&gatherer->variant_key);
    buf_release(&gatherer->folded);
    buf_release(&gatherer->folded_name);
    free(gatherer->rows.items);
    free(gatherer->closest.items);
    free(gatherer->row_of_concept);
    free(gatherer);
}
