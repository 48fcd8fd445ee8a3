#include "topic/count/pair_list.h"

enum {
    UNTIDY_PAIRS_LEAST = 1 << 18
};

static uint64_t key_of(const struct listed_pair *pair)
{
    return (uint64_t)pair->words[0] << 32 | pair->words[1];
}

static bool add_to(struct listed_pair *sum, const struct listed_pair *more)
{
    sum->rows += more->rows;
    return !__builtin_add_overflow(sum->count, more->count, &sum->count);
}

static void sort_by_word(const struct listed_pair *from, size_t len, size_t side, size_t word_count,
                         struct listed_pair *to)
{
    size_t *end = NEW_ARRAY(size_t, word_count + 1);
    for (size_t i = 0; i < len; i++)
        end[from[i].words[side]]++;
    for (size_t word = 0; word < word_count; word++)
        end[word + 1] += end[word];
    for (size_t i = len; i-- > 0;)
        to[--end[from[i].words[side]]] = from[i];
    free(end);
}

static bool tidy(struct pair_list *list, size_t word_count)
{
    struct listed_pair *pairs = list->pairs.items;
    struct listed_pair *spare = NEW_ARRAY(struct listed_pair, list->pairs.len);
    sort_by_word(pairs, list->pairs.len, 1, word_count, spare);
    sort_by_word(spare, list->pairs.len, 0, word_count, pairs);
    free(spare);
    size_t kept = 0;
    for (size_t i = 0; i < list->pairs.len; i++) {
        if (!kept || key_of(&pairs[kept - 1]) != key_of(&pairs[i]))
            pairs[kept++] = pairs[i];
        else if (!add_to(&pairs[kept - 1], &pairs[i]))
            return false;
    }
    list->pairs.len = list->tidy_len = kept;
    list->out_of_order = false;
    list->next = 0;
    return true;
}

bool pair_list_add(struct pair_list *list, uint32_t a, uint32_t b, uint64_t count,
                   size_t word_count)
{
    struct listed_pair pair = {{MIN(a, b), MAX(a, b)}, count, 1};
    size_t len = list->pairs.len;
    if (len && key_of(&list->pairs.items[list->next]) == key_of(&pair)) {
        struct listed_pair *sum = &list->pairs.items[list->next];
        list->next = list->next + 1 < len ? list->next + 1 : 0;
        return add_to(sum, &pair);
    }
    list->out_of_order |= len && key_of(&list->pairs.items[len - 1]) >= key_of(&pair);
    ARRAY_PUSH(list->pairs, pair);
    // Memory follows the distinct pairs, however many shards there are.
    bool is_due = list->out_of_order && len > 2 * list->tidy_len + word_count + UNTIDY_PAIRS_LEAST;
    return !is_due || tidy(list, word_count);
}

bool pair_list_finish(struct pair_list *list, const uint32_t *new_number, size_t word_count)
{
    struct listed_pair *pairs = list->pairs.items;
    for (size_t i = 0; i < list->pairs.len; i++) {
        uint32_t a = new_number[pairs[i].words[0]], b = new_number[pairs[i].words[1]];
        pairs[i].words[0] = MIN(a, b);
        pairs[i].words[1] = MAX(a, b);
        list->out_of_order |= i && key_of(&pairs[i - 1]) >= key_of(&pairs[i]);
    }
    return !list->out_of_order || tidy(list, word_count);
}
