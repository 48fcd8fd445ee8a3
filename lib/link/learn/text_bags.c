#include "link/learn/text_bags.h"

#include "base/random.h"

enum {
    // Of the names' features, which bounds the memory. The rarest go first.
    FEATURES_MOST = 1 << 19,
    COUNTS_TOLD_APART = 1 << 12
};

void lists_release(struct lists *lists)
{
    free(lists->values.items);
    free(lists->ends.items);
}

void text_bags_start(struct text_bags *bags, const char *language)
{
    *bags = (struct text_bags){0};
    feature_cutter_start(&bags->cutter, language);
}

void text_bags_add(struct text_bags *bags, struct span text, bool is_name)
{
    struct span words[TEXT_WORDS_MOST];
    size_t count = cut_words(&bags->cutter, text, words);
    for (size_t i = 0; i < count; i++) {
        uint32_t word = strtab_add(&bags->words, words[i]);
        if (word == bags->names_with_word.len)
            ARRAY_PUSH(bags->names_with_word, 0);
        bags->names_with_word.items[word] += is_name;
        ARRAY_PUSH(bags->words_of_text.values, word);
    }
    lists_end(&bags->words_of_text);
    bags->name_count += is_name;
}

static void list_features(struct text_bags *bags)
{
    struct strtab numbers = {0};
    for (uint32_t word = 0; word < bags->words.count; word++) {
        uint64_t keys[WORD_FEATURES_MOST];
        size_t count = cut_features(&bags->cutter, strtab_key(&bags->words, word), keys);
        for (size_t i = 0; i < count; i++) {
            uint32_t feature = strtab_add(&numbers, (struct span){(char *)&keys[i], sizeof *keys});
            if (feature == bags->features.len)
                ARRAY_PUSH(bags->features, (struct feature){keys[i], 0});
            bags->features.items[feature].names += bags->names_with_word.items[word];
            ARRAY_PUSH(bags->features_of_word.values, feature);
        }
        lists_end(&bags->features_of_word);
    }
    strtab_release(&numbers);
}

// The number of names that a feature must be in, for no more than FEATURES_MOST to be left.
static uint32_t least_names(const struct text_bags *bags)
{
    size_t with_count[COUNTS_TOLD_APART + 1] = {0};
    for (size_t i = 0; i < bags->features.len; i++)
        with_count[MIN(bags->features.items[i].names, COUNTS_TOLD_APART)]++;
    uint32_t count = COUNTS_TOLD_APART;
    for (size_t kept = with_count[count];
         count > 1 && kept + with_count[count - 1] <= FEATURES_MOST;)
        kept += with_count[--count];
    return count;
}

// Those that only known mentions have all stay.
static void drop_rare_features(struct text_bags *bags, uint32_t least)
{
    uint32_t *new_numbers = NEW_ARRAY(uint32_t, bags->features.len);
    size_t kept = 0;
    for (size_t i = 0; i < bags->features.len; i++) {
        struct feature feature = bags->features.items[i];
        bool stays = !feature.names || feature.names >= least;
        new_numbers[i] = stays ? (uint32_t)kept : STRTAB_NONE;
        if (stays)
            bags->features.items[kept++] = feature;
    }
    bags->features.len = kept;
    struct lists *lists = &bags->features_of_word;
    size_t at = 0;
    lists->values.len = 0;
    for (size_t word = 0; word < lists->ends.len; word++) {
        for (; at < lists->ends.items[word]; at++)
            if (new_numbers[lists->values.items[at]] != STRTAB_NONE)
                lists->values.items[lists->values.len++] = new_numbers[lists->values.items[at]];
        lists->ends.items[word] = lists->values.len;
    }
    free(new_numbers);
}

void text_bags_close(struct text_bags *bags)
{
    list_features(bags);
    feature_cutter_release(&bags->cutter);
    strtab_release(&bags->words);
    free(bags->names_with_word.items);
    if (bags->features.len > FEATURES_MOST)
        drop_rare_features(bags, least_names(bags));
}

void text_bags_release(struct text_bags *bags)
{
    lists_release(&bags->words_of_text);
    lists_release(&bags->features_of_word);
    free(bags->features.items);
}

uint64_t text_bag_hash(const struct text_bags *bags, uint32_t text)
{
    struct group words = list_at(&bags->words_of_text, text);
    uint64_t hash = 0;
    for (size_t i = 0; i < words.len; i++)
        hash += random_bits(&(struct random){words.values[i]});
    return hash;
}
