// Turns a model's rows into a normalised model, indexed by word.
#include "base/number.h"
#include "base/portable_math.h"
#include "run/threads.h"
#include "topic/model/model_rows.h"
#include "topic/words/saved_object.h"

enum {
    CUT_WORDS_LEAST = 100 // a smaller model may have been typed
};

// While a topic is summed, `log_total` takes the weights that are too small for `total`.
static void add_to_total(struct model_topic *topic, double weight, size_t times)
{
    if (weight > 0)
        topic->total += weight * (double)times;
    else if (weight != WEIGHT_ZERO)
        topic->log_total = portable_log_add(topic->log_total, weight + portable_log((double)times));
}

static void sum_lead(void *topics, size_t number, size_t thread)
{
    (void)thread;
    struct model_topic *shared = (struct model_topic *)topics + number, topic = *shared;
    for (size_t word = 0; word < topic.lead.len; word++)
        add_to_total(&topic, lead_weight(&topic.lead, word), 1);
    *shared = topic;
}

// Takes over the leads, and sums each topic's lead, other rows and unlisted words, in that order.
static void sum_topics(struct model *model, const struct model_rows *rows, size_t threads)
{
    struct model_topic *topics = model->of_topic =
        NEW_ARRAY(struct model_topic, model->topics.count);
    for (size_t k = 0; k < model->topics.count; k++)
        topics[k] =
            (struct model_topic){.lead = rows->of_topic.items[k].lead, .log_total = -INFINITY};
    parallel_for(threads, model->topics.count, sum_lead, topics);
    for (size_t i = 0; i < rows->others.len; i++)
        add_to_total(&topics[rows->others.items[i].topic], rows->others.items[i].weight, 1);
    for (uint32_t k = 0; k < model->topics.count; k++) {
        const struct rows_of_topic *given = &rows->of_topic.items[k];
        struct model_topic *topic = &topics[k];
        if (given->listed < model->words.count)
            add_to_total(topic, given->default_weight, model->words.count - given->listed);
        double small = topic->log_total;
        topic->log_total = portable_log_add(small, portable_log(topic->total));
        topic->total += portable_exp(small);
        if (isinf(topic->log_total))
            fail_at((struct place){model->name, 0}, "topic %s gives no word any weight",
                    quoted(strtab_key(&model->topics, k)).text);
        topic->unlisted = model_normalised(topic, given->default_weight);
    }
}

// Every topic lists all the words, but for the last, which stops partway through them.
static void refuse_cut_off(const struct model_rows *rows, struct place file)
{
    const struct rows_of_topic *last = &rows->of_topic.items[rows->last_topic];
    size_t words = rows->words.count;
    if (words >= CUT_WORDS_LEAST && last->listed < words && last->listed == rows->last_word + 1 &&
        rows->count - last->listed == (rows->topics.count - 1) * words && !last->has_default)
        fail_at(file,
                "the model is cut off: topic %s stops after %zu of the %zu words; if not, "
                "give it the row 'default 0'",
                quoted(strtab_key(&rows->topics, rows->last_topic)).text, last->listed, words);
}

static _Noreturn void fail_twice(const struct model *model, uint32_t topic, uint32_t word)
{
    fail_at((struct place){model->name, 0}, "topic %s lists %s twice; are two models joined?",
            quoted(strtab_key(&model->topics, topic)).text,
            quoted(strtab_key(&model->words, word)).text);
}

static void index_by_word(struct model *model, const struct model_rows *rows)
{
    // Counted two places on, so that filling leaves each word's start in its own place.
    size_t *starts = NEW_ARRAY(size_t, (size_t)rows->words.count + 2);
    for (size_t i = 0; i < rows->others.len; i++)
        starts[(size_t)rows->others.items[i].word + 2]++;
    for (size_t word = 0; word < rows->words.count; word++)
        starts[word + 2] += starts[word + 1];
    model->entries = NEW_ARRAY(struct model_entry, rows->others.len);
    for (uint32_t i = 0; i < rows->others.len; i++) {
        struct model_row row = rows->others.items[i];
        const struct model_topic *topic = &model->of_topic[row.topic];
        if (row.word < topic->lead.len)
            fail_twice(model, row.topic, row.word);
        model->entries[starts[row.word + 1]++] =
            (struct model_entry){model_normalised(topic, row.weight), row.topic, i + 1};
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
        fail_twice(model, repeat->topic, word);
}

// Lists such as a row of the covariance go by the topics' numbers, so that sorting the file (0, 1,
// 10, 2) can't change their meaning. Topics that aren't numbered in a run go by first appearance.
static void set_positions(struct model *model)
{
    const struct strtab *topics = &model->topics;
    uint32_t first = strtab_find(topics, SPAN("0")) == STRTAB_NONE;
    struct buf name = {0};
    uint32_t found = 0;
    for (; found < topics->count; found++) {
        name.len = 0;
        buf_add_count(&name, first + found);
        uint32_t topic = strtab_find(topics, buf_span(&name));
        if (topic == STRTAB_NONE)
            break;
        model->of_topic[topic].position = found;
    }
    for (uint32_t k = 0; k < topics->count && found < topics->count; k++)
        model->of_topic[k].position = k;
    buf_release(&name);
    model->at_position = NEW_ARRAY(uint32_t, topics->count);
    for (uint32_t k = 0; k < topics->count; k++)
        model->at_position[model->of_topic[k].position] = k;
}

static void take_prior(struct model *model, const struct model_rows *rows)
{
    size_t topics = model->topics.count;
    struct prior_rows *priors = NEW_ARRAY(struct prior_rows, topics);
    for (size_t k = 0; k < topics; k++)
        priors[model->of_topic[k].position] = rows->of_topic.items[k].prior;
    prior_init(&model->prior, priors, topics, model->name);
    for (size_t k = 0; k < topics; k++)
        prior_rows_release(&priors[k]);
    free(priors);
}

struct model *model_read(struct stream stream, size_t threads)
{
    struct reader *reader =
        reader_adopt(open_unless_saved_object(stream_first_path(&stream)), stream);
    struct model *model = NEW(struct model);
    model->name = alloc_string(span_of(reader_name(reader)));
    struct place file = {model->name, 0};
    struct model_rows rows = {0};
    model_rows_read(&rows, reader, threads);
    if (!rows.words.count)
        fail_at(file, "the model has no words");
    model->topics = rows.topics;
    model->words = rows.words;
    model->rows = rows.count;

    sum_topics(model, &rows, threads);
    refuse_cut_off(&rows, file);
    index_by_word(model, &rows);
    free(rows.others.items);
    for (uint32_t word = 0; word < model->words.count; word++)
        order_topics_of(model, word);
    set_positions(model);
    take_prior(model, &rows);
    free(rows.of_topic.items);
    reader_close(reader);
    return model;
}
