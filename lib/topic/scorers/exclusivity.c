#include "topic/scorers/exclusivity.h"

#include "base/groups.h"
#include "base/number.h"
#include "base/portable_math.h"
#include "run/threads.h"

#define SHARE_WEIGHT 0.7
#define PROBABILITY_WEIGHT 0.3

enum {
    BLOCK_WORDS = 2048 // the words whose probabilities are at hand at once
};

struct exclusivity {
    const struct model *model;
    struct groups listed; // by topic: the words for which it has entries, in order
    double *totals;       // [word]: the sum of its probabilities in all topics, as a weight
};

static size_t first_not_below(struct group sorted, size_t word)
{
    size_t low = 0;
    for (size_t high = sorted.len; low < high;) {
        size_t middle = low + (high - low) / 2;
        *(sorted.values[middle] < word ? &low : &high) = middle + (sorted.values[middle] < word);
    }
    return low;
}

// Writes the topic's probabilities for the block of words from `first` on, and returns how many.
static size_t fill_block(const struct exclusivity *exclusivity, uint32_t topic, size_t first,
                         double *block)
{
    const struct model *model = exclusivity->model;
    const struct model_topic own = model->of_topic[topic];
    size_t end = MIN(first + BLOCK_WORDS, model->words.count), word = first;
    for (; word < MIN(end, own.lead.len); word++)
        block[word - first] = model_normalised(&own, lead_weight(&own.lead, word));
    for (; word < end; word++)
        block[word - first] = own.unlisted;
    struct group listed = group_at(&exclusivity->listed, topic);
    for (size_t i = first_not_below(listed, first); i < listed.len && listed.values[i] < end; i++)
        block[listed.values[i] - first] = model_probability(model, topic, listed.values[i]);
    return end - first;
}

// For a word that is so unlikely everywhere that plain doubles can't sum it.
static double tiny_total(const struct model *model, uint32_t word)
{
    double logarithm = -INFINITY;
    for (uint32_t topic = 0; topic < model->topics.count; topic++)
        logarithm = portable_log_add(logarithm, weight_log(model_probability(model, topic, word)));
    return weight_from_log(logarithm);
}

static void sum_block(void *context, size_t number, size_t thread)
{
    (void)thread;
    const struct exclusivity *exclusivity = context;
    size_t first = number * BLOCK_WORDS, count = 0;
    double block[BLOCK_WORDS], *totals = exclusivity->totals + first;
    for (uint32_t topic = 0; topic < exclusivity->model->topics.count; topic++) {
        count = fill_block(exclusivity, topic, first, block);
        for (size_t i = 0; i < count; i++)
            totals[i] += MAX(block[i], 0);
    }
    for (size_t i = 0; i < count; i++)
        if (totals[i] < WEIGHT_PLAIN_LEAST * 1e30)
            totals[i] = tiny_total(exclusivity->model, (uint32_t)(first + i));
}

struct exclusivity *exclusivity_new(const struct model *model, size_t threads)
{
    struct exclusivity *exclusivity = NEW(struct exclusivity);
    exclusivity->model = model;
    exclusivity->totals = NEW_ARRAY(double, model->words.count);
    for (uint32_t word = 0; word < model->words.count; word++)
        for (size_t i = model->word_starts[word]; i < model->word_starts[word + 1]; i++)
            groups_add(&exclusivity->listed, model->entries[i].topic, word);
    groups_close(&exclusivity->listed);
    parallel_for(threads, ((size_t)model->words.count + BLOCK_WORDS - 1) / BLOCK_WORDS, sum_block,
                 exclusivity);
    return exclusivity;
}

void exclusivity_free(struct exclusivity *exclusivity)
{
    groups_release(&exclusivity->listed);
    free(exclusivity->totals);
    free(exclusivity);
}

// A topic has no share of a word that it never gives, even if no topic does.
static inline double share_of(double probability, double total)
{
    if (probability > 0 && total > 0)
        return probability / total;
    return probability == WEIGHT_ZERO
               ? WEIGHT_ZERO
               : weight_from_log(weight_log(probability) - weight_log(total));
}

// Ranks a few values, the "marks", among many, without sorting the many.
struct ranking {
    double *marks; // rising
    size_t count;
    // [mark]: the values that lie below it but not below the one before, and those equal to it.
    // Of equal marks, the first has them.
    size_t *below, *equal;
};

static struct ranking ranking_of(const double *values, size_t count)
{
    struct ranking ranking = {NEW_ARRAY(double, count + 1), count, NEW_ARRAY(size_t, count + 1),
                              NEW_ARRAY(size_t, count + 1)};
    memcpy(ranking.marks, values, count * sizeof *values);
    qsort(ranking.marks, count, sizeof *values, compare_doubles);
    ranking.marks[count] = INFINITY;
    return ranking;
}

// The first mark that is not below the value.
static inline size_t mark_for(const struct ranking *ranking, double value)
{
    size_t at = 0;
    for (size_t left = ranking->count + 1; left > 1; left -= left / 2)
        at += ranking->marks[at + left / 2 - 1] < value ? left / 2 : 0;
    return at;
}

static void ranking_count(struct ranking *ranking, const double *values, size_t count)
{
    // A topic's best words outrank nearly all others.
    size_t lowest = 0;
    for (size_t i = 0; i < count; i++) {
        if (values[i] < ranking->marks[0]) {
            lowest++;
            continue;
        }
        size_t mark = mark_for(ranking, values[i]);
        (values[i] == ranking->marks[mark] ? ranking->equal : ranking->below)[mark]++;
    }
    ranking->below[0] += lowest;
}

// Replaces each mark among `values` with its rank from 1, ties averaged, and frees the ranking.
static void ranking_finish(struct ranking *ranking, double *values)
{
    for (size_t mark = 1; mark < ranking->count; mark++)
        ranking->below[mark] += ranking->below[mark - 1] + ranking->equal[mark - 1];
    for (size_t i = 0; i < ranking->count; i++) {
        size_t mark = mark_for(ranking, values[i]);
        values[i] = (double)ranking->below[mark] + ((double)ranking->equal[mark] + 1) / 2;
    }
    free(ranking->marks);
    free(ranking->below);
    free(ranking->equal);
}

// Turns some words' probabilities and shares into their ranks in the whole vocabulary.
static void rank_words(const struct exclusivity *exclusivity, uint32_t topic, double *probabilities,
                       double *shares, size_t words)
{
    struct ranking by_probability = ranking_of(probabilities, words);
    struct ranking by_share = ranking_of(shares, words);
    double block[BLOCK_WORDS];
    for (size_t first = 0; first < exclusivity->model->words.count; first += BLOCK_WORDS) {
        size_t count = fill_block(exclusivity, topic, first, block);
        ranking_count(&by_probability, block, count);
        for (size_t i = 0; i < count; i++)
            block[i] = share_of(block[i], exclusivity->totals[first + i]);
        ranking_count(&by_share, block, count);
    }
    ranking_finish(&by_probability, probabilities);
    ranking_finish(&by_share, shares);
}

double exclusivity_score(const struct exclusivity *exclusivity, uint32_t topic,
                         const struct strtab *words)
{
    const struct model *model = exclusivity->model;
    if (!words->count || model_first_unknown(model, words) < words->count)
        return NAN;
    double *probabilities = NEW_ARRAY(double, 2 * (size_t)words->count), sum = 0;
    double *shares = probabilities + words->count;
    for (uint32_t i = 0; i < words->count; i++) {
        uint32_t word = strtab_find(&model->words, strtab_key(words, i));
        probabilities[i] = model_probability(model, topic, word);
        shares[i] = share_of(probabilities[i], exclusivity->totals[word]);
    }
    rank_words(exclusivity, topic, probabilities, shares, words->count);
    for (uint32_t i = 0; i < words->count; i++)
        sum += 1 / (SHARE_WEIGHT / shares[i] + PROBABILITY_WEIGHT / probabilities[i]);
    free(probabilities);
    return sum / model->words.count;
}
