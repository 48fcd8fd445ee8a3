// The tagger is the mean of several, each fitted without one fold of the documents. So each
// training document has a tagger that never saw it, whose mistakes the second stage learns from.
#include "link/find/finder_train.h"

#include "base/portable_math.h"
#include "base/random.h"
#include "link/find/name_build.h"
#include "link/find/proposals.h"
#include "link/find/tagger_train.h"
#include "run/threads.h"

enum {
    FOLDS = 4,
    DOCUMENTS_TO_FOLD = 12, // with fewer there is one tagger, and no second stage
    JUDGE_EPOCHS = 8,
    NESTED_ONE_IN = 20 // with so many known spans inside others, found ones may overlap too
};

static const double LEAST_LOWEST = 0.25; // users want precision too, however hard the task
static const double LEAST_WITHOUT_FOLDS = 0.4;
static const float JUDGE_RATE = 0.15F;
static const float WEIGHT_SQUARED_LEAST = 2e-3F; // a feature with less is not stored

// A document's known spans.
struct finder_lesson {
    const struct known_span *spans;
    size_t count;
    size_t first_token; // in the tagged text
};

struct judged_span {
    size_t first, last; // of its features
    float base;
    bool is_known;
};

struct span_feature {
    uint32_t number;
    float value;
};

struct training {
    const struct documents *documents;
    ARRAY(struct finder_lesson) lessons;
    const struct finder *finder;
    struct feature_reader reader;
    struct token_ranges known; // in the document in hand
    struct tagged_text text;
    size_t taggers;
    tag_scores *weights[FOLDS];

    struct strtab span_features;
    ARRAY(struct span_feature) span_values;
    ARRAY(struct judged_span) spans;
    size_t known_count;
    bool nests;
};

// By document and start, and the longer first.
static int compare_spans(const void *first, const void *second)
{
    const struct known_span *a = first, *b = second;
    if (a->document != b->document)
        return a->document < b->document ? -1 : 1;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->end < b->end) - (a->end > b->end);
}

static bool holds_span(const struct known_span *outer, const struct known_span *inner)
{
    return outer->document == inner->document && inner->end <= outer->end;
}

// A span that is given twice, as for each of its concepts, counts once.
static void list_lessons(struct training *training, struct known_spans *spans)
{
    struct known_span *list = spans->list.items;
    qsort(list, spans->list.len, sizeof *list, compare_spans);
    size_t count = 0, nested = 0;
    for (size_t i = 0; i < spans->list.len; i++) {
        if (count && !compare_spans(&list[count - 1], &list[i]))
            continue;
        if (!count || list[i].document != list[count - 1].document)
            ARRAY_PUSH(training->lessons, (struct finder_lesson){.spans = &list[count]});
        nested += count && holds_span(&list[count - 1], &list[i]);
        training->lessons.items[training->lessons.len - 1].count++;
        list[count++] = list[i];
    }
    training->known_count = count;
    training->nests = nested * NESTED_ONE_IN >= count;
}

static void read_lesson(struct training *training, struct finder_lesson lesson)
{
    struct span body = document_body(&training->documents->list.items[lesson.spans->document]);
    feature_reader_read(&training->reader, &training->finder->roles, body);
    training->known.len = 0;
    for (size_t i = 0; i < lesson.count; i++) {
        struct span text =
            span_between(body.data + lesson.spans[i].start, body.data + lesson.spans[i].end);
        ARRAY_PUSH(training->known, raw_tokens_within(tokens_of(&training->reader), text));
    }
}

// Of known spans that overlap, the leftmost is tagged: the longest, or else the innermost.
static void tag_spans(const struct training *training, struct finder_lesson lesson, bool innermost,
                      uint8_t *tags)
{
    memset(tags, TAG_OUTSIDE, tokens_of(&training->reader)->count);
    for (uint32_t i = 0, taken = 0; i < lesson.count; i++) {
        struct token_range span = training->known.items[i];
        bool is_outer = i + 1 < lesson.count && holds_span(&lesson.spans[i], &lesson.spans[i + 1]);
        if (span.first < taken || (innermost && is_outer))
            continue;
        for (taken = span.first; taken < span.last; taken++)
            tags[taken] = (uint8_t)tag_in(taken, span.first, span.last);
    }
}

// Tags can't nest. Where spans do, the tagger is shown each document both ways, and so proposes
// the inner spans as well as the outer ones.
static void tag_lessons(struct training *training)
{
    ARRAY(uint8_t) tags = {0};
    for (size_t number = 0; number < training->lessons.len; number++) {
        struct finder_lesson *lesson = &training->lessons.items[number];
        lesson->first_token = training->text.tokens.len;
        read_lesson(training, *lesson);
        ARRAY_RESERVE(tags, tokens_of(&training->reader)->count + 1);
        uint32_t fold = training->taggers > 1 ? (uint32_t)(number % FOLDS) : 1;
        for (int innermost = 0; innermost <= training->nests; innermost++) {
            tag_spans(training, *lesson, innermost, tags.items);
            tagged_text_add(&training->text, &training->reader, tags.items, fold);
        }
    }
    free(tags.items);
}

static void fit_tagger(void *context, size_t fold, size_t thread)
{
    (void)thread;
    struct training *training = context;
    training->weights[fold] = tagger_fit(&training->text, (uint32_t)fold);
}

// Both lists are in order of their first tokens.
static void add_proposals(struct training *training, const struct proposals *proposals)
{
    const struct token_ranges *known = &training->known;
    for (size_t i = 0, next = 0; i < proposals->list.len; i++) {
        struct token_range range = proposals->list.items[i].tokens;
        struct span_features features;
        proposal_features(proposals, &training->reader, i, &features);
        struct judged_span span = {training->span_values.len,
                                   training->span_values.len + features.count, features.base,
                                   false};
        for (size_t k = 0; k < features.count; k++)
            ARRAY_PUSH(
                training->span_values,
                (struct span_feature){feature_number(&training->span_features, features.items[k]),
                                      features.values[k]});
        while (next < known->len && known->items[next].first < range.first)
            next++;
        for (size_t k = next; k < known->len && known->items[k].first == range.first; k++)
            span.is_known |= known->items[k].last == range.last;
        ARRAY_PUSH(training->spans, span);
    }
}

static void propose_in_lessons(struct training *training)
{
    struct proposals proposals = {0};
    ARRAY(tag_scores) scores = {0};
    for (size_t number = 0; number < training->lessons.len; number++) {
        size_t token = training->lessons.items[number].first_token;
        read_lesson(training, training->lessons.items[number]);
        size_t count = tokens_of(&training->reader)->count;
        ARRAY_RESERVE(scores, count);
        for (size_t i = 0; i < count; i++)
            scores.items[i] =
                tagged_token_scores(&training->text, training->weights[number % FOLDS], token + i);
        proposals_make(&proposals, &training->reader, scores.items);
        add_proposals(training, &proposals);
    }
    free(scores.items);
    proposals_release(&proposals);
}

// Logistic regression, by AdaGrad.
static float *fit_judge(struct training *training)
{
    float *weights = NEW_ARRAY(float, training->span_features.count);
    float *squares = NEW_ARRAY(float, training->span_features.count);
    struct random random = {0};
    size_t count = training->spans.len;
    for (size_t step = 0; step < JUDGE_EPOCHS * count; step++) {
        size_t i = step % count, other = i + random_bits(&random) % (count - i);
        struct judged_span span = training->spans.items[other];
        training->spans.items[other] = training->spans.items[i];
        training->spans.items[i] = span;
        const struct span_feature *values = training->span_values.items;
        float log_odds = span.base;
        for (size_t k = span.first; k < span.last; k++)
            log_odds += weights[values[k].number] * values[k].value;
        float error = (float)(span.is_known - logistic(log_odds));
        for (size_t k = span.first; k < span.last; k++) {
            float gradient = error * values[k].value;
            squares[values[k].number] += gradient * gradient;
            weights[values[k].number] +=
                JUDGE_RATE * gradient / sqrtf(squares[values[k].number] + 1);
        }
    }
    free(squares);
    return weights;
}

// A span raises the F1 if its probability is over half of it. The F1 is
// estimated from the taggers' probabilities on documents that they never saw.
static double least_worth_finding(const struct training *training)
{
    double right = 0, found = 0;
    for (size_t i = 0; i < training->spans.len; i++) {
        double probability = logistic(training->spans.items[i].base);
        found += probability;
        right += training->spans.items[i].is_known * probability;
    }
    return found ? MAX(right / (found + (double)training->known_count), LEAST_LOWEST)
                 : LEAST_WITHOUT_FOLDS;
}

static bool is_worth_keeping(tag_scores weights)
{
    tag_scores squares = weights * weights;
    return squares[0] + squares[1] + squares[2] + squares[3] > WEIGHT_SQUARED_LEAST;
}

static void fill_model(struct finder_model *model, struct training *training, const float *judge)
{
    tag_scores *mean = training->weights[0];
    size_t kept = 0;
    for (uint32_t i = 0; i < training->text.features.count; i++) {
        for (size_t fold = 1; fold < training->taggers; fold++)
            mean[i] += training->weights[fold][i];
        mean[i] /= (float)training->taggers;
        kept += is_worth_keeping(mean[i]);
    }
    finder_model_start(model, kept + training->span_features.count + 1);
    finder_model_add(model, RULE_FEATURE,
                     (tag_scores){(float)least_worth_finding(training), training->nests});
    for (uint32_t i = 0; i < training->text.features.count; i++)
        if (is_worth_keeping(mean[i]))
            finder_model_add(model, numbered_feature(&training->text.features, i), mean[i]);
    for (uint32_t i = 0; i < training->span_features.count; i++)
        finder_model_add(model, numbered_feature(&training->span_features, i),
                         (tag_scores){judge[i]});
}

static void training_release(struct training *training)
{
    free(training->lessons.items);
    feature_reader_release(&training->reader);
    free(training->known.items);
    tagged_text_release(&training->text);
    for (size_t fold = 0; fold < training->taggers; fold++)
        free(training->weights[fold]);
    strtab_release(&training->span_features);
    free(training->span_values.items);
    free(training->spans.items);
}

void finder_train(struct finder *finder, struct known_spans *spans, const struct terminology *terms,
                  size_t threads)
{
    *finder = (struct finder){0};
    if (!spans->list.len)
        return;
    struct training training = {.documents = spans->documents, .finder = finder};
    list_lessons(&training, spans);
    training.taggers = training.lessons.len >= DOCUMENTS_TO_FOLD ? FOLDS : 1;
    name_trie_build(&finder->trie, terms);
    word_roles_build(&finder->roles, &finder->trie);
    tag_lessons(&training);
    parallel_for(threads, training.taggers, fit_tagger, &training);
    if (training.taggers > 1)
        propose_in_lessons(&training);
    float *judge = fit_judge(&training);
    fill_model(&finder->model, &training, judge);
    free(judge);
    training_release(&training);
}
