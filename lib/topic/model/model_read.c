// Turns a model's rows into a normalised model, indexed by word.
#include "base/number.h"
#include "base/portable_math.h"
#include "base/weight.h"
#include "topic/model/model_rows.h"

enum {
    CUT_WORDS_LEAST = 100 // a smaller model may have been typed
};

// A topic's total weight, in two parts, as some terms may be too small for a double.
struct total {
    double plain;
    double logarithm; // of the small terms while adding; then of the whole
    size_t listed;
};

static void total_add(struct total *total, double weight, size_t times)
{
    if (weight > 0)
        total->plain += weight * (double)times;
    else if (weight != WEIGHT_ZERO)
        total->logarithm = portable_log_add(total->logarithm, weight + portable_log((double)times));
}

static struct total *sum_topics(const struct model_rows *rows, struct place file)
{
    struct total *totals = NEW_ARRAY(struct total, rows->topics.count);
    for (size_t k = 0; k < rows->topics.count; k++)
        totals[k].logarithm = -INFINITY;
    for (size_t i = 0; i < rows->weights.len; i++) {
        struct total *total = &totals[rows->weights.items[i].topic];
        total_add(total, rows->weights.items[i].weight, 1);
        total->listed++;
    }
    for (uint32_t k = 0; k < rows->topics.count; k++) {
        struct total *total = &totals[k];
        if (total->listed < rows->words.count)
            total_add(total, rows->parameters.items[k].default_weight,
                      rows->words.count - total->listed);
        double small = total->logarithm;
        total->logarithm = portable_log_add(small, portable_log(total->plain));
        total->plain += portable_exp(small);
        if (isinf(total->logarithm))
            fail_at(file, "topic %s gives no word any weight",
                    quoted(strtab_key(&rows->topics, k)).text);
    }
    return totals;
}

// Every topic lists all the words, but for the last, which stops partway through them.
static void refuse_cut_off(const struct model_rows *rows, const struct total *totals,
                           struct place file)
{
    size_t words = rows->words.count, count = rows->weights.len;
    struct model_row last = rows->weights.items[count - 1];
    size_t listed = totals[last.topic].listed;
    if (words >= CUT_WORDS_LEAST && listed < words && listed == last.word + 1 &&
        count - listed == (rows->topics.count - 1) * words &&
        !rows->parameters.items[last.topic].has_default)
        fail_at(file,
                "the model is cut off: topic %s stops after %zu of the %zu words; if not, "
                "give it the row 'default 0'",
                quoted(strtab_key(&rows->topics, last.topic)).text, listed, words);
}

static double normalised(double weight, const struct total *total)
{
    if (weight > 0 && weight / total->plain >= WEIGHT_PLAIN_LEAST)
        return weight / total->plain;
    return weight_from_log(weight_log(weight) - total->logarithm);
}

static void index_by_word(struct model *model, const struct model_rows *rows,
                          const struct total *totals)
{
    // Counted two places on, so that filling leaves each word's start in its own place.
    size_t *starts = NEW_ARRAY(size_t, (size_t)rows->words.count + 2);
    for (size_t i = 0; i < rows->weights.len; i++)
        starts[(size_t)rows->weights.items[i].word + 2]++;
    for (size_t word = 0; word < rows->words.count; word++)
        starts[word + 2] += starts[word + 1];
    model->entries = NEW_ARRAY(struct model_entry, rows->weights.len);
    for (uint32_t i = 0; i < rows->weights.len; i++) {
        struct model_row row = rows->weights.items[i];
        model->entries[starts[row.word + 1]++] =
            (struct model_entry){normalised(row.weight, &totals[row.topic]), row.topic, i};
    }
    model->word_starts = starts;
}

static int compare_topics(const void *a, const void *b)
{
    const struct model_entry *left = a, *right = b;
    return (left->topic > right->topic) - (left->topic < right->topic);
}

// The first entry whose topic is not above the one before it, or NULL.
static const struct model_entry *first_disorder(const struct model_entry *entries, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (entries[i].topic <= entries[i - 1].topic)
            return &entries[i];
    return NULL;
}

static void order_topics_of(struct model *model, uint32_t word)
{
    struct model_entry *entries = model->entries + model->word_starts[word];
    size_t count = model->word_starts[word + 1] - model->word_starts[word];
    if (!first_disorder(entries, count))
        return;
    qsort(entries, count, sizeof *entries, compare_topics);
    const struct model_entry *repeat = first_disorder(entries, count);
    if (repeat)
        fail_at((struct place){model->name, 0}, "topic %s lists %s twice; are two models joined?",
                quoted(strtab_key(&model->topics, repeat->topic)).text,
                quoted(strtab_key(&model->words, word)).text);
}

// Lists such as a row of the covariance go by the topics' numbers, so that sorting the file (0, 1,
// 10, 2) can't change their meaning. Topics that aren't numbered in a run go by first appearance.
static uint32_t *positions_of(const struct strtab *topics)
{
    uint32_t *positions = NEW_ARRAY(uint32_t, topics->count);
    uint32_t first = strtab_find(topics, SPAN("0")) == STRTAB_NONE;
    struct buf name = {0};
    uint32_t found = 0;
    for (; found < topics->count; found++) {
        name.len = 0;
        buf_add_count(&name, first + found);
        uint32_t topic = strtab_find(topics, buf_span(&name));
        if (topic == STRTAB_NONE)
            break;
        positions[topic] = found;
    }
    for (uint32_t k = 0; k < topics->count && found < topics->count; k++)
        positions[k] = k;
    buf_release(&name);
    return positions;
}

static void take_parameters(struct model *model, struct model_rows *rows,
                            const struct total *totals)
{
    size_t topics = model->topics.count;
    model->positions = positions_of(&model->topics);
    model->defaults = NEW_ARRAY(double, topics);
    struct prior_rows *priors = NEW_ARRAY(struct prior_rows, topics);
    for (size_t k = 0; k < topics; k++) {
        model->defaults[k] = normalised(rows->parameters.items[k].default_weight, &totals[k]);
        priors[model->positions[k]] = rows->parameters.items[k].prior;
    }
    prior_init(&model->prior, priors, topics, model->name);
    for (size_t k = 0; k < topics; k++)
        prior_rows_release(&priors[k]);
    free(priors);
    free(rows->parameters.items);
}

struct model *model_read(struct stream stream, size_t threads)
{
    struct reader *reader = reader_open(stream);
    struct model *model = NEW(struct model);
    model->name = alloc_string(span_of(reader_name(reader)));
    struct place file = {model->name, 0};
    struct model_rows rows = {0};
    model_rows_read(&rows, reader, threads);
    if (!rows.words.count)
        fail_at(file, "the model has no words");

    struct total *totals = sum_topics(&rows, file);
    refuse_cut_off(&rows, totals, file);
    index_by_word(model, &rows, totals);
    free(rows.weights.items);
    model->topics = rows.topics;
    model->words = rows.words;
    for (uint32_t word = 0; word < model->words.count; word++)
        order_topics_of(model, word);
    take_parameters(model, &rows, totals);
    free(totals);
    reader_close(reader);
    return model;
}
