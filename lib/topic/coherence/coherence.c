#include "topic/coherence/coherence.h"

#include <math.h>

#include "base/portable_math.h"
#include "topic/words/word_hint.h"

#define EPSILON 1e-12
#define OTHER_TOPICS \
    "they were made for other topics or a smaller -n; run cooc-count -t on these topics"

static const struct {
    const char *name;
    struct window window;
} measures[] = {
    [MEASURE_UMASS] = {"umass", {0}},
    [MEASURE_U_MASS] = {"u_mass", {0}},
    [MEASURE_PMI] = {"pmi", {0}},
    [MEASURE_C_UCI] = {"c_uci", {.tokens = 10}},
    [MEASURE_C_NPMI] = {"c_npmi", {.tokens = 10}},
    [MEASURE_C_V] = {"c_v", {.tokens = 110}},
    [MEASURE_C_P] = {"c_p", {.tokens = 70}},
    [MEASURE_UNMET] = {"unmet", {.tokens = 10}},
};

struct counted_word {
    struct span text;
    uint32_t id; // in the counts
    uint64_t count;
};

struct counted_topic {
    const struct coherence *coherence;
    struct place at;
    struct counted_word *words;
    size_t len;
    size_t missing; // words that are not in the corpus, whether or not they were left out
};

const char *coherence_name(enum coherence_measure measure)
{
    return measures[measure].name;
}

struct window coherence_window(enum coherence_measure measure)
{
    return measures[measure].window;
}

static double pmi(double first, double second, double both, double windows)
{
    return portable_log((both / windows + EPSILON) / (first / windows * (second / windows)));
}

static double npmi(double first, double second, double both, double windows)
{
    // The formula is 0 / 0 there, which the epsilon would turn into -1.
    if (both >= windows)
        return 1;
    return pmi(first, second, both, windows) / -portable_log(both / windows + EPSILON);
}

// Fitelson's confirmation: how much likelier the second word is with the first than without it.
static double confirmation(double first, double second, double both, double windows)
{
    double with = both / first;
    double without = first < windows ? (second - both) / (windows - first) : 0;
    return with + without > 0 ? (with - without) / (with + without) : 0;
}

double coherence_of_pair(const struct coherence *coherence, uint64_t first, uint64_t second,
                         uint64_t both)
{
    double a = (double)first, b = (double)second, joint = (double)both + coherence->smooth;
    double windows = (double)coherence->counts->windows;
    switch (coherence->measure) {
    case MEASURE_UMASS:
        return portable_log((joint + 1) / a);
    case MEASURE_U_MASS:
        return portable_log((joint / windows + EPSILON) / (a / windows));
    case MEASURE_PMI:
        return portable_log(joint * windows / (a * b));
    case MEASURE_C_UCI:
        return pmi(a, b, joint, windows);
    case MEASURE_C_P:
        return confirmation(a, b, joint, windows);
    case MEASURE_UNMET:
        return both == 0;
    default:
        return npmi(a, b, joint, windows);
    }
}

static struct counted_word count_word(const struct counted_topic *topic, struct span text)
{
    const struct counts *counts = topic->coherence->counts;
    uint32_t id = strtab_find(&counts->keys->words, text);
    if (id == STRTAB_NONE && !counts->all_pairs)
        fail_at(topic->at, "the counts have no row for %s: " OTHER_TOPICS "%s", quoted(text).text,
                tokenize_hint(text));
    return (struct counted_word){text, id, id == STRTAB_NONE ? 0 : counts->of_word[id]};
}

static uint64_t count_pair(const struct counted_topic *topic, size_t first, size_t second)
{
    const struct counts *counts = topic->coherence->counts;
    const struct counted_word *a = &topic->words[first], *b = &topic->words[second];
    if (!a->count || !b->count)
        return 0;
    size_t pair = count_keys_pair(counts->keys, a->id, b->id);
    if (pair == PAIR_NONE && !counts->all_pairs)
        fail_at(topic->at, "the counts have no row for the pair %s and %s: " OTHER_TOPICS,
                quoted(a->text).text, quoted(b->text).text);
    return pair == PAIR_NONE ? 0 : counts->of_pair[pair];
}

static void add_cause(const struct counted_topic *topic, struct span word, const char *cause)
{
    if (topic->coherence->unscored)
        unscored_add(topic->coherence->unscored, topic->at, word, cause);
}

static void add_missing(const struct counted_topic *topic, struct span word)
{
    if (topic->coherence->counts->all_pairs && span_find(word, '_'))
        add_cause(topic, word, "not one token of the corpus (cooc-count -t finds phrases)");
    else if (topic->coherence->unscored)
        add_cause(topic, word, missing_cause(word));
}

// Looks the words up, and tells whatever keeps the topic from a score. Free `words`.
static struct counted_topic count_topic(const struct coherence *coherence,
                                        const struct strtab *words, struct place at)
{
    check_paired_words(words->count, at);
    struct counted_topic topic = {coherence, at,
                                  .words = NEW_ARRAY(struct counted_word, words->count)};
    for (uint32_t i = 0; words->count > 1 && i < words->count; i++) {
        struct counted_word word = count_word(&topic, strtab_key(words, i));
        topic.missing += !word.count;
        if (!word.count)
            add_missing(&topic, word.text);
        if (word.count || coherence->missing != MISSING_SKIP)
            topic.words[topic.len++] = word;
    }
    if (topic.len < 2)
        add_cause(&topic, SPAN(""),
                  topic.missing ? "has fewer than two words in the corpus"
                                : "has fewer than two words");
    return topic;
}

// Moves the value of this rank to its place, with none greater before it.
static double select_rank(double *values, size_t count, size_t rank)
{
    for (size_t low = 0, high = count; high - low > 1;) {
        // Split the range into values below, equal to and above the pivot, and keep the rank's
        // part.
        double pivot = values[rank];
        size_t below = low, above = high;
        for (size_t at = low; at < above;) {
            double value = values[at];
            size_t to = value < pivot ? below++ : value > pivot ? --above : at;
            values[at] = values[to];
            values[to] = value;
            at += value <= pivot;
        }
        if (rank >= below && rank < above)
            break;
        *(rank < below ? &high : &low) = rank < below ? below : above;
    }
    return values[rank];
}

static double median(double *values, size_t count)
{
    double upper = select_rank(values, count, count / 2), lower = -INFINITY;
    if (count % 2)
        return upper;
    for (size_t i = 0; i < count / 2; i++)
        lower = MAX(lower, values[i]);
    return (lower + upper) / 2;
}

// C_V. `terms` is the lower triangle of the NPMI matrix, whose rows are the words' vectors.
static double mean_cosine(const struct counted_topic *topic, const double *terms)
{
    struct vector {
        double own, sum, square, dot; // `sum` is also the word's coordinate in the sum of all
    } *rows = NEW_ARRAY(struct vector, topic->len);
    double windows = (double)topic->coherence->counts->windows, sum_square = 0, cosines = 0;
    // Each vector's sum and squared length. A pair's term is a coordinate of both its words'.
    const double *term = terms;
    for (size_t m = 0; m < topic->len; m++) {
        double count = (double)topic->words[m].count, own = npmi(count, count, count, windows);
        rows[m] = (struct vector){own, own, own * own, 0};
        for (size_t l = 0; l < m; l++, term++) {
            rows[m].sum += *term, rows[m].square += *term * *term;
            rows[l].sum += *term, rows[l].square += *term * *term;
        }
    }
    // Each vector's product with the sum of all, and that sum's squared length.
    term = terms;
    for (size_t m = 0; m < topic->len; m++) {
        sum_square += rows[m].sum * rows[m].sum;
        rows[m].dot = rows[m].own * rows[m].sum;
        for (size_t l = 0; l < m; l++, term++) {
            rows[m].dot += *term * rows[l].sum;
            rows[l].dot += *term * rows[m].sum;
        }
    }
    for (size_t m = 0; m < topic->len; m++)
        cosines += rows[m].dot / sqrt(rows[m].square * sum_square);
    free(rows);
    if (isnan(cosines))
        add_cause(topic, SPAN(""), "has words whose vectors sum to zero");
    return cosines / (double)topic->len;
}

static double score_topic(const struct counted_topic *topic)
{
    const struct coherence *coherence = topic->coherence;
    double *terms = NEW_ARRAY(double, topic->len *(topic->len - 1) / 2), score = 0;
    // The lower triangle, row by row: word m with each better-ranked word l.
    size_t pairs = 0;
    for (size_t m = 1; m < topic->len; m++)
        for (size_t l = 0; l < m; l++)
            score += terms[pairs++] = coherence_of_pair(
                coherence, topic->words[l].count, topic->words[m].count, count_pair(topic, l, m));
    if (coherence->measure == MEASURE_PMI)
        score = median(terms, pairs);
    else if (coherence->measure == MEASURE_C_V)
        score = mean_cosine(topic, terms);
    else if (coherence->measure != MEASURE_UMASS)
        score /= (double)pairs;
    free(terms);
    return score;
}

double coherence_score(const struct coherence *coherence, const struct strtab *words,
                       struct place at)
{
    struct counted_topic topic = count_topic(coherence, words, at);
    bool has_score = topic.len > 1 && (!topic.missing || coherence->missing == MISSING_SKIP);
    double score = has_score ? score_topic(&topic) : NAN;
    free(topic.words);
    return score;
}

void coherence_each_pair(const struct coherence *coherence, const struct strtab *words,
                         struct place at,
                         void (*take)(void *context, const struct scored_pair *pair), void *context)
{
    struct counted_topic topic = count_topic(coherence, words, at);
    for (size_t l = 0; l < topic.len; l++)
        for (size_t m = l + 1; m < topic.len; m++) {
            const struct counted_word *a = &topic.words[l], *b = &topic.words[m];
            struct scored_pair pair = {a->text, b->text, count_pair(&topic, l, m), NAN};
            if (a->count && b->count)
                pair.score = coherence_of_pair(coherence, a->count, b->count, pair.count);
            take(context, &pair);
        }
    free(topic.words);
}
