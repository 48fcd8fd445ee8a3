#include "link/rank/word_match.h"

enum {
    SHARED_BYTES_LEAST = 4,
    CHARACTER_BYTES_MOST = 4,
    VARIED_WORDS_MOST = 8,
    JOINED_BYTES_MOST = 64
};

void phrase_words_fill(struct phrase_words *reading, const struct lexicon *lexicon,
                       struct span words)
{
    bag_fill(&reading->bag, words);
    for (size_t i = 0; i < reading->bag.count; i++)
        reading->numbers[i] = strtab_find(&lexicon->words, reading->bag.words[i]);
}

// The bytes that two strings share at their start, and then at their end.
struct shared_ends {
    size_t start, end;
};

static inline struct shared_ends shared_ends(struct span a, struct span b)
{
    size_t start = 0, end = 0, shorter = MIN(a.len, b.len);
    while (start < shorter && a.data[start] == b.data[start])
        start++;
    while (start + end < shorter && a.data[a.len - 1 - end] == b.data[b.len - 1 - end])
        end++;
    return (struct shared_ends){start, end};
}

// Related words start alike ("dyston", "dystonia"), and compounds and misspellings end alike too.
static float likeness(struct span a, struct span b)
{
    struct shared_ends shared = shared_ends(a, b);
    size_t longer = MAX(a.len, b.len);
    if (shared.end && shared.start + shared.end > SHARED_BYTES_LEAST)
        return (float)(shared.start + shared.end) / (float)(longer + 1);
    return shared.start < SHARED_BYTES_LEAST ? 0 : (float)shared.start / (float)longer;
}

bool differ_by_a_slip(struct span a, struct span b)
{
    if (MAX(a.len, b.len) > MIN(a.len, b.len) + CHARACTER_BYTES_MOST)
        return false;
    struct shared_ends shared = shared_ends(a, b);
    while (shared.start && shared.start < a.len && is_utf8_tail(a.data[shared.start]))
        shared.start--;
    a = (struct span){a.data + shared.start, a.len - shared.start - shared.end};
    b = (struct span){b.data + shared.start, b.len - shared.start - shared.end};
    if (shared.start + shared.end < SHARED_BYTES_LEAST || (a.len && is_ascii_digit(a.data[0])) ||
        (b.len && is_ascii_digit(b.data[0])))
        return false;
    bool swapped = a.len == 2 && b.len == 2 && a.data[0] == b.data[1] && a.data[1] == b.data[0];
    return swapped || (a.len + b.len > 0 && span_code_points(a) <= 1 && span_code_points(b) <= 1);
}

static bool is_mark(struct span word)
{
    return word.len == 1 || is_ascii_digit(word.data[0]);
}

struct word_match match_words(const struct lexicon *lexicon, const struct phrase_words *reading,
                              struct group phrase)
{
    struct word_match match = {0};
    float matched[BAG_WORDS_MOST], total = 0;
    size_t count = reading->bag.count;
    memset(matched, 0, count * sizeof *matched);
    for (size_t j = 0; j < phrase.len; j++) {
        uint32_t word = phrase.values[j];
        struct span text = strtab_key(&lexicon->words, word);
        float best = 0;
        for (size_t i = 0; i < count; i++) {
            float alike = reading->numbers[i] == word ? 1 : likeness(reading->bag.words[i], text);
            if (alike == 0)
                alike = synonym_strength(&lexicon->synonyms, reading->numbers[i], word);
            matched[i] = MAX(matched[i], alike);
            best = MAX(best, alike);
        }
        match.of_phrase += best * word_weight(lexicon, word);
        total += word_weight(lexicon, word);
        match.unmatched |= (uint64_t)(best < 1) << j;
        match.adds_mark |= best < 1 && is_mark(text);
    }
    match.of_phrase /= total;
    total = 0;
    for (size_t i = 0; i < count; i++) {
        match.of_mention += matched[i] * word_weight(lexicon, reading->numbers[i]);
        total += word_weight(lexicon, reading->numbers[i]);
        match.lacks_mark |= matched[i] < 1 && is_mark(reading->bag.words[i]);
    }
    match.of_mention /= total;
    return match;
}

struct word_list {
    size_t count;
    struct span items[VARIED_WORDS_MOST];
};

// The key of the list with `replaced` words from `first` on giving way to `word`.
static struct span variant_key(const struct word_list *list, size_t first, size_t replaced,
                               struct span word, struct buf *scratch)
{
    struct word_bag bag;
    bag.count = 0;
    bag_add(&bag, word);
    for (size_t i = 0; i < list->count; i++)
        if (i < first || i >= first + replaced)
            bag_add(&bag, list->items[i]);
    return bag_key(&bag, scratch);
}

void visit_variants(const struct lexicon *lexicon, struct span words, struct buf *scratch,
                    void (*found)(void *context, struct span key, float strength), void *context)
{
    struct word_list list = {0};
    for (struct span word; span_next_word(&words, ' ', &word); list.items[list.count++] = word)
        if (list.count == VARIED_WORDS_MOST)
            return;
    for (size_t i = 0; i < list.count; i++) {
        struct span word = list.items[i];
        uint32_t number = strtab_find(&lexicon->words, word);
        struct group synonyms = group_at(&lexicon->synonyms.of_word, number);
        for (size_t j = 0; j < synonyms.len; j++) {
            struct span synonym = strtab_key(&lexicon->words, synonyms.values[j]);
            found(context, variant_key(&list, i, 1, synonym, scratch),
                  synonym_strength(&lexicon->synonyms, number, synonyms.values[j]));
        }
        char joined[JOINED_BYTES_MOST];
        if (i + 1 == list.count || word.len + list.items[i + 1].len > sizeof joined)
            continue;
        struct span next = list.items[i + 1];
        memcpy(joined, word.data, word.len);
        memcpy(joined + word.len, next.data, next.len);
        found(context,
              variant_key(&list, i, 2, (struct span){joined, word.len + next.len}, scratch),
              VARIANT_JOINED);
    }
}
