#include "link/rank/shortlist.h"

#include <math.h>

#include "link/gram/gram_search.h"

enum {
    BAGS_SEARCHED = 40,
    CONCEPTS_SEARCHED = 20, // by learnt vectors
    NAMES_SEARCHED = 16     // by the user's
};

struct gatherer {
    struct link_sources sources;
    struct phraser phraser;
    struct abbreviator abbreviator;
    struct gram_searcher *searcher;
    struct learnt_encoder *encoder;
    void *word_vector_scratch;
    struct topk found;
    struct buf search_text, whole_search_text, part_text, respaced_text;

    struct reading reading;
    struct learnt_vector vector; // the reading's, made when it is first needed
    bool has_vector;
    struct evidence evidence;
    struct row_memo memo;
    struct shortlist shortlist;
    // A bag has been added to the reading in hand if its mark is this one.
    uint32_t mark, *mark_of_bag;
    float unsearched_cosine; // a guess, for a bag that the trigrams did not find
};

static void add_bag_once(struct gatherer *gatherer, uint32_t bag, float cosine)
{
    if (bag >= gatherer->sources.lexicon->settings.bag_count ||
        gatherer->mark_of_bag[bag] == gatherer->mark)
        return;
    gatherer->mark_of_bag[bag] = gatherer->mark;
    evidence_add_bag(&gatherer->evidence, bag, cosine);
}

static void add_bag(void *context, uint32_t bag)
{
    struct gatherer *gatherer = context;
    add_bag_once(gatherer, bag, gatherer->unsearched_cosine);
}

static uint32_t bag_of_name(const struct gatherer *gatherer, uint64_t name)
{
    return *FLAT_ITEM(&gatherer->sources.lexicon->bag_of_name, uint32_t, name);
}

static void search_trigrams(struct gatherer *gatherer)
{
    struct topk *found = &gatherer->found;
    topk_start(found, BAGS_SEARCHED, 0);
    gram_search(gatherer->searcher, buf_span(&gatherer->search_text), found);
    topk_sort(found);
    for (size_t i = 0; i < found->hits.len; i++)
        add_bag_once(gatherer, (uint32_t)found->hits.items[i].id,
                     (float)found->hits.items[i].score);
    bool is_full = found->hits.len == BAGS_SEARCHED;
    gatherer->unsearched_cosine =
        is_full ? 0.8F * (float)found->hits.items[BAGS_SEARCHED - 1].score : 0;
}

// Cosines run higher in some vector spaces than in others, so a name scores by its rank.
static void search_word_vectors(struct gatherer *gatherer)
{
    const struct generator *vectors = gatherer->sources.word_vectors;
    struct query query = {.folded = gatherer->reading.folded, .best = &gatherer->found};
    topk_start(query.best, NAMES_SEARCHED, 0);
    vectors->search(vectors->context, gatherer->word_vector_scratch, &query, 1);
    topk_sort(query.best);
    for (size_t i = 0; i < query.best->hits.len; i++) {
        uint32_t bag = bag_of_name(gatherer, query.best->hits.items[i].id);
        add_bag(gatherer, bag);
        evidence_raise(&gatherer->evidence, bag, FEATURE_VECTOR, 1 / sqrtf((float)i + 1));
    }
}

// The square of the Dice overlap between an acronym's letters and the initials of a bag's stems.
static float match_initials(const struct lexicon *lexicon, struct span acronym, struct group stems)
{
    size_t letters = 0, shared = 0;
    uint64_t taken = 0;
    for (size_t i = 0; i < acronym.len; i++) {
        letters += acronym.data[i] != '-' && acronym.data[i] != '.';
        for (size_t j = 0; j < stems.len; j++)
            if (!(taken >> j & 1) && span_starts_with(flat_key(&lexicon->stems, stems.values[j]),
                                                      (struct span){acronym.data + i, 1})) {
                taken |= (uint64_t)1 << j;
                shared++;
                break;
            }
    }
    float overlap = shared ? (float)(2 * shared) / (float)(letters + stems.len) : 0;
    return overlap * overlap;
}

// A name in the document is a candidate if it says more than the mention does, or may be what the
// mention is short for. One that lies within the mention may be the mention itself, and is no news.
static void add_named(struct gatherer *gatherer, struct named_bag named)
{
    const struct lexicon *lexicon = gatherer->sources.lexicon;
    const struct reading *reading = &gatherer->reading;
    struct group stems = stems_of_bag(lexicon, named.bag);
    size_t shared = 0;
    for (size_t i = 0; i < stems.len; i++)
        shared += bag_has(&reading->bag, stems.values[i]);
    if (shared == stems.len)
        return;
    float initials =
        is_acronym(reading->text) ? match_initials(lexicon, reading->folded, stems) : 0;
    if (initials > 0 || shared == reading->bag.count)
        add_bag(gatherer, named.bag);
    evidence_raise(&gatherer->evidence, named.bag, FEATURE_NAMED, (float)named.count);
    evidence_raise(&gatherer->evidence, named.bag, FEATURE_INITIALS, initials);
}

// A concept that the vectors find is compared by its nearest name too.
static void search_learnt(struct gatherer *gatherer, const struct learnt_vector *vector)
{
    const struct learnt *learnt = gatherer->sources.learnt;
    topk_start(&gatherer->found, CONCEPTS_SEARCHED, 0);
    learnt_nearest(learnt, vector, &gatherer->found);
    for (size_t i = 0; i < gatherer->found.hits.len; i++) {
        uint32_t concept = (uint32_t)gatherer->found.hits.items[i].id;
        if (!evidence_row(&gatherer->evidence, concept))
            add_bag(gatherer, bag_of_name(gatherer, learnt_match(learnt, vector, concept).name));
    }
}

// A ghost has no vectors, and they miss what the words see in a slip or in "CD4+" for
// "CD4-positive". So a whole match of the words is the least that the cosines can be.
static void add_cosines(const struct gatherer *gatherer, const struct learnt_vector *vector,
                        struct feature_row *row)
{
    float *features = row->features, words = features[FEATURE_WORDS];
    struct learnt_match match = is_ghost(gatherer->sources.lexicon, row->concept)
                                    ? (struct learnt_match){words, words, words, 0}
                                    : learnt_match(gatherer->sources.learnt, vector, row->concept);
    bool is_whole = features[FEATURE_WITHIN] > 0 && features[FEATURE_MENTION_MATCHED] >= WHOLLY;
    features[FEATURE_VECTOR_CENTRE] = match.centre;
    features[FEATURE_VECTOR_NAME] =
        is_whole ? MAX(match.best_name, features[FEATURE_NAME_WORDS]) : match.best_name;
    features[FEATURE_VECTOR_NEAREST] = is_whole ? MAX(match.nearest, words) : match.nearest;
}

static void next_mark(struct gatherer *gatherer)
{
    if (++gatherer->mark)
        return;
    memset(gatherer->mark_of_bag, 0,
           gatherer->sources.lexicon->settings.bag_count * sizeof(uint32_t));
    gatherer->mark = 1;
}

static const struct learnt_vector *vector_of_reading(struct gatherer *gatherer)
{
    if (!gatherer->has_vector)
        learnt_encode(gatherer->encoder, gatherer->reading.text, &gatherer->vector);
    gatherer->has_vector = true;
    return &gatherer->vector;
}

static void settle_rows(struct gatherer *gatherer)
{
    struct evidence *evidence = &gatherer->evidence;
    size_t first = evidence->open_row;
    evidence_settle(evidence);
    for (size_t row = first; gatherer->encoder && row < evidence->rows.len; row++)
        add_cosines(gatherer, vector_of_reading(gatherer), &evidence->rows.items[row]);
}

static void search_rows(struct gatherer *gatherer)
{
    add_bag_once(gatherer, gatherer->evidence.own_bag, 1);
    search_trigrams(gatherer);
    visit_near_bags(&gatherer->reading, gatherer->sources.lexicon, add_bag, gatherer);
    if (gatherer->encoder)
        search_learnt(gatherer, vector_of_reading(gatherer));
    if (gatherer->sources.word_vectors)
        search_word_vectors(gatherer);
    settle_rows(gatherer);
}

static void recall_or_search_rows(struct gatherer *gatherer, struct span text)
{
    const uint32_t *record = row_memo_find(&gatherer->memo, text);
    if (record) {
        row_memo_get(&record, &gatherer->unsearched_cosine, sizeof gatherer->unsearched_cosine);
        evidence_restore(&gatherer->evidence, record);
        return;
    }
    search_rows(gatherer);
    row_memo_start(&gatherer->memo, text);
    row_memo_put(&gatherer->memo, &gatherer->unsearched_cosine, sizeof gatherer->unsearched_cosine);
    evidence_save(&gatherer->evidence, &gatherer->memo);
}

// `short_form` is the bag of the mention as it is written, if its document expands it.
static struct rivals gather_rows(struct gatherer *gatherer, struct span text, uint32_t short_form,
                                 const struct link_context *context)
{
    struct evidence *evidence = &gatherer->evidence;
    reading_set(&gatherer->reading, gatherer->sources.lexicon, &gatherer->phraser, text);
    if (reading_respace(&gatherer->reading, gatherer->sources.lexicon, &gatherer->respaced_text))
        reading_set(&gatherer->reading, gatherer->sources.lexicon, &gatherer->phraser,
                    buf_span(&gatherer->respaced_text));
    gatherer->search_text.len = 0;
    if (!gatherer->reading.count)
        return (struct rivals){0};
    reading_search_text(&gatherer->reading, &gatherer->search_text);
    gatherer->has_vector = false;
    evidence_start(evidence, &gatherer->reading);
    next_mark(gatherer);

    // What the text finds alone. Without documents, whole answers are remembered instead.
    struct hold_out hidden = evidence->hold_out;
    if (context && !hidden.entries.len && !hidden.concepts.len && !hidden.absent.len)
        recall_or_search_rows(gatherer, text);
    else
        search_rows(gatherer);

    // What the document adds.
    if (short_form != STRTAB_NONE) {
        add_bag_once(gatherer, short_form, 0);
        evidence_raise(evidence, short_form, FEATURE_SHORT_FORM, 1);
    }
    for (size_t i = 0; context && i < context->named_count; i++)
        add_named(gatherer, context->named[i]);
    settle_rows(gatherer);
    evidence_end(evidence, context);
    return (struct rivals){.count = evidence->rows.len - evidence->first_row};
}

static uint32_t bag_of_text(struct gatherer *gatherer, struct span text)
{
    reading_set(&gatherer->reading, gatherer->sources.lexicon, &gatherer->phraser, text);
    return find_bag(gatherer->sources.lexicon, &gatherer->reading.bag);
}

static void add_part_reading(struct gatherer *gatherer, size_t part, struct completion completion,
                             const struct link_context *context)
{
    struct rivals rivals = gather_rows(gatherer, completion_text(completion, &gatherer->part_text),
                                       STRTAB_NONE, context);
    rivals.part = part + 1;
    gatherer->shortlist.readings[gatherer->shortlist.count++] = rivals;
}

// A part is read as its longest completion that the lexicon has. If that is none, or the bare part
// ("hepatic" in "hepatic and renal failure"), it is read as its likely completion too.
static void gather_part(struct gatherer *gatherer, const struct list_parts *parts, size_t part,
                        const struct link_context *context)
{
    struct completion completions[COMPLETIONS_MOST], likely = likely_completion(parts, part);
    size_t count = list_completions(parts, part, completions), listed = 0;
    while (listed < count &&
           !evidence_has_bag(
               &gatherer->evidence,
               bag_of_text(gatherer, completion_text(completions[listed], &gatherer->part_text))))
        listed++;
    if (listed < count)
        add_part_reading(gatherer, part, completions[listed], context);
    if (listed == count || (!borrows(completions[listed]) && borrows(likely)))
        add_part_reading(gatherer, part, likely, context);
}

// A name is no list, unless known mentions have used it for other concepts.
static bool is_just_a_name(const struct feature_row *rows, size_t count)
{
    bool is_name = false;
    for (const struct feature_row *row = rows; row < rows + count; row++) {
        is_name |= row->features[FEATURE_SAME_SPELLING] > 0;
        if (row->features[FEATURE_SAME_SPELLING] == 0 && row->features[FEATURE_PASSED_OVER] == 0)
            return false;
    }
    return is_name;
}

const struct shortlist *gather_shortlist(struct gatherer *gatherer, struct span mention,
                                         const struct link_context *context,
                                         struct hold_out hold_out)
{
    struct evidence *evidence = &gatherer->evidence;
    struct shortlist *list = &gatherer->shortlist;
    evidence->hold_out = hold_out;
    evidence->rows.len = 0;
    struct span meant = context ? abbreviations_expand(&context->document->abbreviations,
                                                       &gatherer->abbreviator, mention)
                                : mention;
    bool is_expanded = !span_equal(span_trim(meant), span_trim(mention));
    list->readings[0] = gather_rows(
        gatherer, meant, is_expanded ? bag_of_text(gatherer, mention) : STRTAB_NONE, context);
    list->count = 1;
    gatherer->whole_search_text.len = 0;
    buf_add(&gatherer->whole_search_text, buf_span(&gatherer->search_text));

    if (!is_just_a_name(evidence->rows.items, evidence->rows.len)) {
        struct list_parts parts = split_list(meant, &gatherer->sources.lexicon->language);
        for (size_t part = 0; part < parts.count; part++)
            gather_part(gatherer, &parts, part, context);
    }
    // The rows have stopped moving.
    for (size_t i = 0, first = 0; i < list->count; first += list->readings[i++].count)
        list->readings[i].rows = evidence->rows.items + first;
    return list;
}

void gather_more(struct gatherer *gatherer, struct topk *bags)
{
    gram_search(gatherer->searcher, buf_span(&gatherer->whole_search_text), bags);
}

void gatherer_read_context(struct gatherer *gatherer, const struct document *document,
                           struct link_context *context)
{
    context_read(context, document, gatherer->sources.lexicon, &gatherer->phraser);
}

struct gatherer *gatherer_new(struct link_sources sources)
{
    struct gatherer *gatherer = NEW(struct gatherer);
    gatherer->sources = sources;
    phraser_init(&gatherer->phraser, &sources.lexicon->language);
    evidence_init(&gatherer->evidence, sources.lexicon);
    gatherer->mark_of_bag = NEW_ARRAY(uint32_t, sources.lexicon->settings.bag_count);
    gatherer->searcher = gram_searcher_new(&sources.lexicon->trigrams, GRAM_TFIDF);
    if (sources.learnt)
        gatherer->encoder = learnt_encoder_new(sources.learnt);
    if (sources.word_vectors)
        gatherer->word_vector_scratch = sources.word_vectors->start(sources.word_vectors->context);
    return gatherer;
}

void gatherer_free(struct gatherer *gatherer)
{
    const struct generator *vectors = gatherer->sources.word_vectors;
    if (vectors)
        vectors->finish(vectors->context, gatherer->word_vector_scratch);
    if (gatherer->encoder)
        learnt_encoder_free(gatherer->encoder);
    gram_searcher_free(gatherer->searcher);
    phraser_release(&gatherer->phraser);
    abbreviator_release(&gatherer->abbreviator);
    evidence_release(&gatherer->evidence);
    row_memo_release(&gatherer->memo);
    topk_release(&gatherer->found);
    buf_release(&gatherer->search_text);
    buf_release(&gatherer->whole_search_text);
    buf_release(&gatherer->part_text);
    buf_release(&gatherer->respaced_text);
    free(gatherer->mark_of_bag);
    free(gatherer);
}
