#include "topic/model/top_words.h"

#include <float.h>

#include "base/topk.h"

// The top-k breaks ties by the lower id.
static uint64_t hit_id(uint32_t row, uint32_t word)
{
    return (uint64_t)row << 32 | word;
}

static void offer_unlisted(struct topk *best, const struct model *model, uint32_t topic)
{
    double probability = model->defaults[topic];
    size_t wanted = probability >= best->floor ? best->k : 0;
    for (uint32_t word = 0; word < model->words.count && wanted; word++)
        if (!model_find(model, topic, word)) {
            topk_offer(best, probability, hit_id(UINT32_MAX, word));
            wanted--;
        }
}

void top_words_init(struct top_words *top, const struct model *model, size_t count)
{
    uint32_t topics = model->topics.count;
    struct topk *best = NEW_ARRAY(struct topk, topics);
    for (uint32_t k = 0; k < topics; k++)
        topk_start(&best[k], count, -DBL_MAX);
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
