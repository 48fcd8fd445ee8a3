#include "topic/count/occurrences.h"

#include "topic/count/gensim_window.h"

#define BOUNDARY UINT32_MAX

enum {
    PLACES_AHEAD = 4
};

struct finding {
    struct occurrences *found;
    size_t word_count;
    struct row_sum *distinct;
    ARRAY(struct word_hit) hits;
    struct gensim_window gensim;
    uint32_t *covered; // by word: the end of its last range
};

static void add_item(struct occurrences *found, uint32_t word, uint32_t windows, size_t work)
{
    found->items[found->len++] = word;
    found->first_place[word]++;
    found->of_word[word] += windows;
    found->work[word] += work;
}

static void add_whole(struct finding *finding, const uint32_t *tokens, uint32_t len)
{
    for (uint32_t i = 0; i < len; i++)
        row_sum_add(finding->distinct, tokens[i], 1);
    struct pair_rows words = row_sum_take(finding->distinct, 0);
    for (size_t i = 0; i < words.len; i++)
        add_item(finding->found, words.partners[i], 1, words.len - i);
}

static void add_sliding(struct finding *finding, const uint32_t *tokens, uint32_t len)
{
    struct occurrences *found = finding->found;
    uint32_t width = found->window.tokens, windows = windows_in(found->window, len);
    ARRAY_RESERVE(finding->hits, len);
    const struct word_hit *hits = finding->hits.items;
    for (uint32_t i = 0; i < len; i++)
        finding->hits.items[i] = (struct word_hit){tokens[i], i, i};
    if (found->window.gensim)
        hits = gensim_hits(&finding->gensim, hits, len, width, finding->word_count);
    for (const struct word_hit *hit = hits; hit < hits + len; hit++) {
        uint32_t from = found->windows + MAX(hit->last + 1, width) - width;
        uint32_t to = found->windows + MIN(hit->first + 1, windows);
        from = MAX(from, finding->covered[hit->word]);
        if (from >= to)
            continue;
        finding->covered[hit->word] = to;
        found->ranges[found->len] = (struct window_range){from, to};
        add_item(found, hit->word, to - from, MIN(len, width));
    }
}

static void list_places(struct occurrences *found, size_t word_count)
{
    for (size_t word = 0; word < word_count; word++)
        found->first_place[word + 1] += found->first_place[word];
    found->places = NEW_ARRAY(uint32_t, found->len + PLACES_AHEAD);
    for (uint32_t place = found->len; place-- > 0;)
        if (found->items[place] != BOUNDARY)
            found->places[--found->first_place[found->items[place]]] = place;
}

void occurrences_find(struct occurrences *found, const struct segment *segment,
                      struct window window)
{
    size_t words = segment->words.count, most = segment->tokens.len + segment->lengths.len + 1;
    *found = (struct occurrences){
        .window = window,
        .items = NEW_ARRAY(uint32_t, most),
        .ranges = NEW_ARRAY(struct window_range, window.tokens ? most : 0),
        .first_place = NEW_ARRAY(uint32_t, words + 1),
        .of_word = NEW_ARRAY(uint64_t, words),
        .work = NEW_ARRAY(uint64_t, words),
    };
    struct finding finding = {found, words, row_sum_new(words),
                              .covered = NEW_ARRAY(uint32_t, words)};
    found->items[found->len++] = BOUNDARY;
    for (size_t document = 0, start = 0; document < segment->lengths.len; document++) {
        uint32_t len = segment->lengths.items[document];
        if (len)
            (window.tokens ? add_sliding : add_whole)(&finding, segment->tokens.items + start, len);
        found->items[found->len++] = BOUNDARY;
        found->windows += windows_in(window, len);
        start += len;
    }
    row_sum_free(finding.distinct);
    gensim_window_release(&finding.gensim);
    free(finding.hits.items);
    free(finding.covered);
    list_places(found, words);
}

// Goes one way from a place, as far as a window reaches.
static inline void pair_nearby(const struct occurrences *found, uint32_t place, ptrdiff_t step,
                               struct row_sum *row)
{
    const uint32_t *item = found->items + place, word = *item;
    const struct window_range *range = found->ranges + place, own = *range;
    for (uint32_t left = found->window.tokens; --left && *(item += step) != BOUNDARY;) {
        range += step;
        uint32_t from = MAX(own.from, range->from), to = MIN(own.to, range->to);
        row_sum_add(row, *item, (to - from) & -(uint32_t)((from < to) & (*item > word)));
    }
}

void occurrences_pair(const struct occurrences *found, uint32_t word, struct row_sum *row)
{
    struct row_sum sum = *row; // a copy, which can stay in registers
    const uint32_t *place = found->places + found->first_place[word];
    for (const uint32_t *end = found->places + found->first_place[word + 1]; place < end; place++) {
        __builtin_prefetch(found->items + place[PLACES_AHEAD]);
        if (found->window.tokens) {
            __builtin_prefetch(found->ranges + place[PLACES_AHEAD]);
            pair_nearby(found, *place, -1, &sum);
            pair_nearby(found, *place, 1, &sum);
            continue;
        }
        for (const uint32_t *item = found->items + *place + 1; *item != BOUNDARY; item++)
            row_sum_add(&sum, *item, 1);
    }
    *row = sum;
}

void occurrences_release(struct occurrences *found)
{
    free(found->items);
    free(found->ranges);
    free(found->first_place);
    free(found->places);
    free(found->of_word);
    free(found->work);
}
