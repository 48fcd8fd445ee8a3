#include "link/learn/feature_table.h"

#include "base/pages.h"
#include "run/threads.h"

// The shares of a text's words, and of a word's features, that a step of training leaves out.
static const float WORD_DROP = 0.05F;
static const float FEATURE_DROP = 0.35F;
// A new stage forgets most of the last one's gradients, or common features could hardly move.
static const float SQUARES_KEPT = 0.1F;

struct ranges {
    size_t count;
    void (*task)(void *context, size_t first, size_t end);
    void *context;
};

static void run_range(void *context, size_t number, size_t thread)
{
    (void)thread;
    const struct ranges *ranges = context;
    size_t first = number * ROWS_PER_TASK;
    ranges->task(ranges->context, first, MIN(first + ROWS_PER_TASK, ranges->count));
}

void for_row_ranges(size_t threads, size_t count,
                    void (*task)(void *context, size_t first, size_t end), void *context)
{
    parallel_for(threads, (count + ROWS_PER_TASK - 1) / ROWS_PER_TASK, run_range,
                 &(struct ranges){count, task, context});
}

static void start_rows(void *context, size_t first, size_t end)
{
    const struct feature_table *table = context;
    for (size_t i = first; i < end; i++) {
        struct feature feature = table->bags->features.items[i];
        float length = feature_length(feature.names, table->bags->name_count);
        float size = length / sqrtf(LEARNT_DIMS), values[] = {-size, size};
        struct random random = {feature.key};
        uint64_t signs = 0;
        for (size_t dim = 0; dim < LEARNT_DIMS; dim++, signs >>= 1) {
            if (dim % 64 == 0)
                signs = random_bits(&random);
            table->rows[i].values[dim] = values[signs & 1];
        }
    }
}

static struct feature_table new_table(const struct text_bags *bags, size_t threads)
{
    size_t count = bags->features.len;
    return (struct feature_table){bags, threads, pages_new(count * sizeof(struct row)),
                                  NEW_ARRAY(float, count)};
}

void feature_table_start(struct feature_table *table, const struct text_bags *bags, size_t threads)
{
    *table = new_table(bags, threads);
    for_row_ranges(threads, bags->features.len, start_rows, table);
}

static void copy_rows(void *context, size_t first, size_t end)
{
    const struct feature_table *to = context, *from = to + 1;
    memcpy(to->rows + first, from->rows + first, (end - first) * sizeof *to->rows);
    for (size_t i = first; i < end; i++)
        to->squares[i] = SQUARES_KEPT * from->squares[i];
}

void feature_table_copy(struct feature_table *copy, const struct feature_table *table)
{
    if (!copy->rows)
        *copy = new_table(table->bags, table->threads);
    for_row_ranges(table->threads, table->bags->features.len, copy_rows,
                   (struct feature_table[]){*copy, *table});
}

void feature_table_release(struct feature_table *table)
{
    pages_free(table->rows, table->bags->features.len * sizeof(struct row));
    free(table->squares);
}

// Ends a list of the values, less a share of them if there is a `random`, but never less all.
static void add_some(struct lists *lists, struct group values, float share, struct random *random)
{
    ARRAY_RESERVE(lists->values, lists->values.len + values.len);
    uint32_t *to = lists->values.items + lists->values.len;
    size_t kept = 0;
    for (size_t i = 0; i < values.len; i++) {
        to[kept] = values.values[i];
        kept += !random || (random_bits(random) >> 48) >= (uint32_t)(share * 65536);
    }
    lists->values.len += kept ? kept : MIN(values.len, 1);
    lists_end(lists);
}

void text_set_fill(struct text_set *set, const struct text_bags *bags, const uint32_t *texts,
                   size_t count, struct random *random)
{
    if (!set->slot_of_word)
        set->slot_of_word = NEW_ARRAY(uint32_t, bags->features_of_word.ends.len);
    set->slots_of_text.values.len = set->slots_of_text.ends.len = set->word_of_slot.len = 0;
    set->features_of_slot.values.len = set->features_of_slot.ends.len = 0;
    for (size_t i = 0; i < count; i++)
        add_some(&set->slots_of_text, list_at(&bags->words_of_text, texts[i]), WORD_DROP, random);
    for (size_t i = 0; i < set->slots_of_text.values.len; i++) {
        uint32_t word = set->slots_of_text.values.items[i], slot = set->slot_of_word[word];
        if (slot >= set->word_of_slot.len || set->word_of_slot.items[slot] != word) {
            slot = set->slot_of_word[word] = (uint32_t)set->word_of_slot.len;
            ARRAY_PUSH(set->word_of_slot, word);
            add_some(&set->features_of_slot, list_at(&bags->features_of_word, word), FEATURE_DROP,
                     random);
        }
        set->slots_of_text.values.items[i] = slot;
    }
}

struct word_sums {
    struct text_set *set;
    const struct feature_table *table;
};

static void sum_words(void *context, size_t first, size_t end)
{
    const struct word_sums *sums = context;
    const struct learn_kernels *kernels = learn_kernels();
    for (size_t slot = first; slot < end; slot++) {
        struct group features = list_at(&sums->set->features_of_slot, slot);
        kernels->sum(&sums->set->slot_rows[slot], sums->table->rows, features.values, NULL,
                     features.len);
    }
}

void text_set_sum_words(struct text_set *set, const struct feature_table *table)
{
    if (set->word_of_slot.len > set->slot_room) {
        if (set->slot_rows)
            pages_free(set->slot_rows, set->slot_room * sizeof(struct row));
        set->slot_room = 2 * set->word_of_slot.len;
        set->slot_rows = pages_new(set->slot_room * sizeof(struct row));
    }
    for_row_ranges(table->threads, set->word_of_slot.len, sum_words,
                   &(struct word_sums){set, table});
}

void text_set_sum(const struct text_set *set, size_t text, struct row *sum)
{
    struct group slots = list_at(&set->slots_of_text, text);
    learn_kernels()->sum(sum, set->slot_rows, slots.values, NULL, slots.len);
}

void text_set_release(struct text_set *set)
{
    lists_release(&set->slots_of_text);
    lists_release(&set->features_of_slot);
    free(set->word_of_slot.items);
    free(set->slot_of_word);
    if (set->slot_rows)
        pages_free(set->slot_rows, set->slot_room * sizeof(struct row));
}
