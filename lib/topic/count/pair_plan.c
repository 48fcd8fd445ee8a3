#include "topic/count/pair_plan.h"

#include "base/groups.h"
#include "base/strtab_sort.h"
#include "topic/count/row_sum.h"

enum {
    PAIRS_MOST = 500000000
};

// The topics that each word is in.
struct memberships {
    struct groups topics;
    uint64_t *prominence; // by word: grows with its topics, and with its ranks in them
};

static void check_size(const struct topic_set *set)
{
    size_t pairs = 0;
    for (size_t i = 0; i < set->topics.len; i++) {
        const struct topic_entry *topic = &set->topics.items[i];
        check_paired_words(topic->word_count, topic->at);
        pairs += topic->word_count * (topic->word_count - 1) / 2;
        if (pairs > PAIRS_MOST)
            fail_at(topic->at, "the topics have more than the limit of %d pairs; give a smaller -n",
                    PAIRS_MOST);
    }
}

// `words` is the set's word_ids, renumbered.
static struct memberships memberships_of(const struct topic_set *set, const uint32_t *words)
{
    struct memberships in = {.prominence = NEW_ARRAY(uint64_t, set->words.count)};
    for (size_t t = 0; t < set->topics.len; t++) {
        const struct topic_entry *topic = &set->topics.items[t];
        for (size_t rank = 0; rank < topic->word_count; rank++) {
            uint32_t word = words[topic->first_word + rank];
            groups_add(&in.topics, word, (uint32_t)t);
            in.prominence[word] += 2 * topic->word_count - rank;
        }
    }
    groups_close(&in.topics);
    return in;
}

static void find_pairs(struct count_keys *keys, const struct topic_set *set, const uint32_t *words,
                       const struct memberships *in)
{
    ARRAY(uint32_t) partners = {0};
    struct row_sum *row = row_sum_new(keys->words.count);
    keys->first_pair = NEW_ARRAY(size_t, keys->words.count + 1);
    for (uint32_t word = 0; word < keys->words.count; word++) {
        struct group topics = group_at(&in->topics, word);
        for (size_t i = 0; i < topics.len; i++) {
            const struct topic_entry *topic = &set->topics.items[topics.values[i]];
            const uint32_t *others = words + topic->first_word;
            for (size_t rank = 0; rank < topic->word_count; rank++)
                row_sum_add(row, others[rank], others[rank] > word);
        }
        struct pair_rows found = row_sum_take(row, word);
        ARRAY_RESERVE(partners, partners.len + found.len);
        memcpy(partners.items + partners.len, found.partners, found.len * sizeof *found.partners);
        keys->first_pair[word + 1] = partners.len += found.len;
    }
    keys->partner = partners.items;
    row_sum_free(row);
}

// A pair costs time wherever its owner occurs, so it goes to the word that is likely the rarer.
static void list_pairs(struct pair_plan *plan, const uint64_t *prominence)
{
    const struct count_keys *keys = &plan->keys;
    uint32_t *word_of_key = NEW_ARRAY(uint32_t, keys->words.count);
    for (uint32_t word = 0; word < keys->words.count; word++)
        word_of_key[plan->key_of_word[word]] = word;
    // A counting sort by owner: `first` gets each list's length, then its end, then its start.
    uint32_t *first = plan->lists.first = NEW_ARRAY(uint32_t, keys->words.count + 1);
    uint32_t *owners = plan->listed_at = NEW_ARRAY(uint32_t, count_keys_pairs(keys));
    plan->lists.other = NEW_ARRAY(uint32_t, count_keys_pairs(keys));
    for (uint32_t a = 0; a < keys->words.count; a++)
        for (size_t pair = keys->first_pair[a]; pair < keys->first_pair[a + 1]; pair++) {
            uint32_t b = keys->partner[pair];
            owners[pair] = word_of_key[prominence[a] < prominence[b] ? a : b];
            first[owners[pair]]++;
        }
    for (size_t word = 0; word < keys->words.count; word++)
        first[word + 1] += first[word];
    for (uint32_t a = 0; a < keys->words.count; a++)
        for (size_t pair = keys->first_pair[a]; pair < keys->first_pair[a + 1]; pair++) {
            uint32_t owner = owners[pair];
            plan->listed_at[pair] = --first[owner];
            plan->lists.other[first[owner]] =
                word_of_key[owner == word_of_key[a] ? keys->partner[pair] : a];
        }
    free(word_of_key);
}

void pair_plan_build(struct pair_plan *plan, const struct topic_set *topics)
{
    check_size(topics);
    const uint32_t *rank = plan->key_of_word =
        strtab_sorted_copy(&topics->words, &plan->keys.words);
    uint32_t *words = NEW_ARRAY(uint32_t, topics->word_ids.len);
    for (size_t i = 0; i < topics->word_ids.len; i++)
        words[i] = rank[topics->word_ids.items[i]];
    struct memberships in = memberships_of(topics, words);
    find_pairs(&plan->keys, topics, words, &in);
    list_pairs(plan, in.prominence);
    groups_release(&in.topics);
    free(in.prominence);
    free(words);
}

void pair_plan_release(struct pair_plan *plan)
{
    count_keys_release(&plan->keys);
    free(plan->lists.first);
    free(plan->lists.other);
    free(plan->listed_at);
    free(plan->key_of_word);
}
