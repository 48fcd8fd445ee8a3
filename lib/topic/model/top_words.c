#include "topic/model/top_words.h"

#include <float.h>

#include "base/topk.h"

// The top-k breaks ties by the lower id: the lead comes first, then the entries, then the rest.
static uint64_t hit_id(uint32_t row, uint32_t word)
{
    return (uint64_t)row << 32 | word;
}

static void offer_lead(struct topk *best, const struct model_topic *topic)
{
    // A weight below one that was turned down needs no normalising.
    double refused = WEIGHT_ZERO;
    for (uint32_t word = 0; word < topic->lead.len; word++) {
        double weight = lead_weight(&topic->lead, word);
        if (weight <= refused)
            continue;
        double probability = model_normalised(topic, weight);
        refused = probability <= best->floor ? weight : refused;
        topk_offer(best, probability, hit_id(0, word));
    }
}

static void offer_unlisted(struct topk *best, const struct model *model, uint32_t topic)
{
    const struct model_topic *own = &model->of_topic[topic];
    size_t wanted = own->unlisted >= best->floor ? best->k : 0;
    for (uint32_t word = (uint32_t)own->lead.len; word < model->words.count && wanted; word++)
        if (!model_find(model, topic, word)) {
            topk_offer(best, own->unlisted, hit_id(UINT32_MAX, word));
            wanted--;
        }
}

void top_words_init(struct top_words *top, const struct model *model, size_t count)
{
    uint32_t topics = model->topics.count;
    struct topk *best = NEW_ARRAY(struct topk, topics);
    for (uint32_t k = 0; k < topics; k++) {
        topk_start(&best[k], count, -DBL_MAX);
        offer_lead(&best[k], &model->of_topic[k]);
    }
    for (uint32_t word = 0; word < model->words.count; word++)
        for (size_t i = model->word_starts[word]; i < model->word_starts[word + 1]; i++) {
            struct model_entry entry = model->entries[i];
            topk_offer(&best[entry.topic], entry.probability, hit_id(entry.row, word));
        }

    *top = (struct top_words){.starts = NEW_ARRAY(size_t, (size_t)topics + 1)};
    for (uint32_t k = 0; k < topics; k++) {
        offer_unlisted(&best[k], model, k);
        topk_sort(&best[k]);
        for (size_t i = 0; i < best[k].hits.len; i++) {
            if (i)
                buf_add_char(&top->text, ' ');
            buf_add(&top->text, strtab_key(&model->words, (uint32_t)best[k].hits.items[i].id));
        }
        top->starts[k + 1] = top->text.len;
        topk_release(&best[k]);
    }
    free(best);
}

void top_words_release(struct top_words *top)
{
    buf_release(&top->text);
    free(top->starts);
}
