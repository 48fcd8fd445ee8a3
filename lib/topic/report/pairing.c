#include "topic/report/pairing.h"

#include "text/topic_word.h"
#include "topic/model/top_words.h"

enum {
    LIKELIEST_WORDS = 50
};

struct span topic_name(const struct topic_set *set, const struct topic_entry *topic)
{
    struct span labels = topic_labels(set, topic), first = labels, label, name;
    span_split(&(struct span){labels.data, labels.len}, '\t', &first);
    for (struct span names = buf_span(&set->label_names);
         span_split(&names, '\t', &name) && span_split(&labels, '\t', &label);)
        if (span_equal_nocase(span_trim(name), SPAN("topic")))
            return span_trim(label);
    return span_trim(first);
}

// Adds a key for each word: the topic's name and the word, folded, as people retype capitals.
static void add_keys(struct strtab *keys, struct respeller *respeller, struct span topic,
                     struct span words, size_t most)
{
    struct buf key = {0};
    for (struct span word; most-- && span_next_word(&words, ' ', &word); key.len = 0) {
        buf_add_field(&key, topic, '\t');
        tokenize_topic_word(respeller, word, &key);
        strtab_add(keys, buf_span(&key));
    }
    buf_release(&key);
}

static void add_model_keys(struct strtab *keys, struct respeller *respeller,
                           const struct model *model)
{
    struct top_words top;
    top_words_init(&top, model, LIKELIEST_WORDS);
    for (uint32_t topic = 0; topic < model->topics.count; topic++)
        add_keys(keys, respeller, strtab_key(&model->topics, topic), top_words_of(&top, topic),
                 LIKELIEST_WORDS);
    top_words_release(&top);
}

// For each model and set, the share of the set's words that are likely there. Free it.
static double *shares_of(const struct topic_set *sets, size_t set_count,
                         struct model *const *models, size_t model_count)
{
    const struct token_rules folding = {0};
    struct respeller respeller;
    respeller_init(&respeller, &folding);
    struct strtab *keys = NEW_ARRAY(struct strtab, set_count), likely = {0};
    for (size_t set = 0; set < set_count; set++)
        for (size_t i = 0; i < sets[set].topics.len; i++) {
            const struct topic_entry *topic = &sets[set].topics.items[i];
            add_keys(&keys[set], &respeller, topic_name(&sets[set], topic),
                     topic_text(&sets[set], topic), MIN(topic->word_count, LIKELIEST_WORDS));
        }
    double *shares = NEW_ARRAY(double, model_count *set_count);
    for (size_t model = 0; set_count && model < model_count; model++) {
        strtab_clear(&likely);
        add_model_keys(&likely, &respeller, models[model]);
        for (size_t set = 0; set < set_count; set++) {
            size_t found = 0;
            for (uint32_t id = 0; id < keys[set].count; id++)
                found += strtab_find(&likely, strtab_key(&keys[set], id)) != STRTAB_NONE;
            shares[model * set_count + set] = (double)found / MAX(keys[set].count, 1);
        }
    }
    for (size_t set = 0; set < set_count; set++)
        strtab_release(&keys[set]);
    free(keys);
    strtab_release(&likely);
    respeller_release(&respeller);
    return shares;
}

size_t *pair_topics_with_models(const struct topic_set *sets, size_t set_count,
                                struct model *const *models, size_t model_count)
{
    size_t *set_of_model = NEW_ARRAY(size_t, model_count);
    double *shares = shares_of(sets, model_count ? set_count : 0, models, model_count);
    bool *taken = NEW_ARRAY(bool, set_count);
    // With as many of each, the first goes with the first, and so on, where they fit.
    for (size_t model = 0; model < model_count; model++) {
        bool fits = set_count == model_count && shares[model * set_count + model] > 0.5;
        set_of_model[model] = fits ? model : UNPAIRED;
        if (fits)
            taken[model] = true;
    }
    // Of the others, the best fit is paired first.
    for (;;) {
        size_t best = UNPAIRED;
        for (size_t at = 0; at < model_count * set_count; at++)
            if (set_of_model[at / set_count] == UNPAIRED && !taken[at % set_count] &&
                shares[at] > (best == UNPAIRED ? 0.5 : shares[best]))
                best = at;
        if (best == UNPAIRED)
            break;
        set_of_model[best / set_count] = best % set_count;
        taken[best % set_count] = true;
    }
    free(taken);
    free(shares);
    return set_of_model;
}
