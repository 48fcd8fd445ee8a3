#include "topic/count/cooc.h"

#include <pthread.h>

#include "topic/count/gensim_window.h"
#include "topic/count/pair_plan.h"

enum {
    // Past this, threads add to one set of pair counts, so that memory does not grow with them.
    OWN_PAIRS_MOST = 1 << 18
};

struct cooc {
    struct pair_plan plan;
    struct word_finder *finder;
    const struct window_kernels *kernels;
    pthread_mutex_t merging;
    struct counts totals[WINDOWS_MOST]; // until it is closed, pairs are in the order of the lists
    atomic_flag *row_locks;             // by word, if several threads share the totals' pairs
    bool shares_pairs;
    size_t window_count;
    uint32_t reach; // how many tokens back a hit can still matter
};

struct cooc_counter {
    const struct cooc *cooc;
    struct word_scan scan;
    ARRAY(struct word_hit) recent; // of a document that comes in several pieces
    struct gensim_window gensim;
    struct window_tally tallies[WINDOWS_MOST];
};

// A piece of a document.
struct piece {
    const struct word_hit *hits; // its own, after those before it that still matter
    size_t hit_count, own_count;
    uint32_t tokens_before, tokens_after;
    bool is_last;
};

struct cooc *cooc_new(const struct topic_set *topics, const struct window_list *windows,
                      size_t threads)
{
    struct cooc *cooc = NEW(struct cooc);
    const struct count_keys *keys = &cooc->plan.keys;
    pair_plan_build(&cooc->plan, topics);
    cooc->finder = word_finder_new(&topics->words);
    cooc->kernels = window_kernels();
    if (threads > 1 && count_keys_pairs(keys) > OWN_PAIRS_MOST)
        cooc->row_locks = NEW_ARRAY(atomic_flag, keys->words.count);
    cooc->shares_pairs = threads == 1 || cooc->row_locks;
    cooc->window_count = windows->len;
    for (size_t i = 0; i < windows->len; i++) {
        struct window window = windows->items[i];
        cooc->totals[i] = (struct counts){
            .keys = keys,
            .window = window,
            .of_word = NEW_ARRAY(uint64_t, keys->words.count),
            .of_pair = NEW_ARRAY(uint64_t, count_keys_pairs(keys)),
        };
        cooc->reach = MAX(cooc->reach, window.tokens * (window.gensim ? 2 : 1));
    }
    return cooc;
}

void cooc_free(struct cooc *cooc)
{
    for (size_t i = 0; i < cooc->window_count; i++)
        counts_release(&cooc->totals[i]);
    free(cooc->row_locks);
    word_finder_free(cooc->finder);
    pair_plan_release(&cooc->plan);
    free(cooc);
}

const struct strtab *cooc_tokens(const struct cooc *cooc)
{
    return word_finder_tokens(cooc->finder);
}

const struct counts *cooc_counts(const struct cooc *cooc)
{
    return cooc->totals;
}

struct cooc_counter *cooc_counter_new(const struct cooc *cooc)
{
    struct cooc_counter *counter = alloc_aligned(1, sizeof *counter);
    size_t words = cooc->plan.keys.words.count;
    counter->cooc = cooc;
    for (size_t i = 0; i < cooc->window_count; i++)
        counter->tallies[i] = (struct window_tally){
            .pairs = &cooc->plan.lists,
            .bits = NEW_ARRAY(uint64_t, words),
            .marked = NEW_ARRAY(uint32_t, words + 1),
            .of_word = NEW_ARRAY(uint64_t, words),
            .of_pair = cooc->shares_pairs ? cooc->totals[i].of_pair
                                          : NEW_ARRAY(uint64_t, count_keys_pairs(&cooc->plan.keys)),
            .row_locks = cooc->row_locks,
        };
    return counter;
}

// Counts the sliding windows that end in the piece.
static void slide_over(struct cooc_counter *counter, struct window window,
                       struct window_tally *tally, const struct piece *piece)
{
    const struct cooc *cooc = counter->cooc;
    const struct word_hit *hits = piece->hits;
    if (window.gensim)
        hits = gensim_hits(&counter->gensim, hits, piece->hit_count, window.tokens,
                           cooc->plan.keys.words.count);
    uint32_t done =
        piece->tokens_before > window.tokens ? windows_in(window, piece->tokens_before) : 0;
    cooc->kernels->slide(tally, hits, piece->hit_count, window.tokens, done,
                         windows_in(window, piece->tokens_after));
}

static void count_piece(struct cooc_counter *counter, const struct piece *piece)
{
    const struct cooc *cooc = counter->cooc;
    for (size_t i = 0; i < cooc->window_count; i++) {
        struct window window = cooc->totals[i].window;
        struct window_tally *tally = &counter->tallies[i];
        if (window.tokens && piece->tokens_after > window.tokens) {
            slide_over(counter, window, tally, piece);
            continue;
        }
        // What has come so far is all in the document's first window.
        if (piece->own_count)
            cooc->kernels->mark(tally, piece->hits + piece->hit_count - piece->own_count,
                                piece->own_count);
        if (piece->is_last && windows_in(window, piece->tokens_after) && ++tally->windows % 64 == 0)
            cooc->kernels->settle(tally);
    }
}

// Puts the hits that still matter before those of the piece.
static void join_recent(struct cooc_counter *counter, struct piece *piece)
{
    size_t stale = 0, len = piece->tokens_before ? counter->recent.len : 0;
    ARRAY_RESERVE(counter->recent, len + piece->hit_count);
    struct word_hit *recent = counter->recent.items;
    while (stale < len && recent[stale].last + counter->cooc->reach < piece->tokens_before)
        stale++;
    memmove(recent, recent + stale, (len - stale) * sizeof *recent);
    if (piece->hit_count)
        memcpy(recent + len - stale, piece->hits, piece->hit_count * sizeof *recent);
    piece->hits = recent;
    piece->hit_count = counter->recent.len = len - stale + piece->hit_count;
}

void cooc_count(struct cooc_counter *counter, struct span tokens)
{
    struct word_scan *scan = &counter->scan;
    struct piece piece = {0};
    word_scan_start(scan, counter->cooc->finder, tokens);
    while (!piece.is_last) {
        word_scan_next(scan);
        piece = (struct piece){scan->hits,         scan->hit_count, scan->hit_count,
                               piece.tokens_after, scan->tokens,    .is_last = !scan->rest.len};
        if (piece.tokens_before || !piece.is_last)
            join_recent(counter, &piece);
        count_piece(counter, &piece);
    }
}

void cooc_count_hits(struct cooc_counter *counter, struct document_hits document)
{
    count_piece(counter, &(struct piece){document.hits, document.count, document.count, 0,
                                         document.tokens, true});
}

void cooc_merge(struct cooc *cooc, struct cooc_counter *counter)
{
    const struct pair_plan *plan = &cooc->plan;
    pthread_mutex_lock(&cooc->merging);
    for (size_t i = 0; i < cooc->window_count; i++) {
        struct window_tally *tally = &counter->tallies[i];
        struct counts *total = &cooc->totals[i];
        cooc->kernels->settle(tally);
        total->windows += tally->windows;
        for (size_t word = 0; word < plan->keys.words.count; word++)
            total->of_word[plan->key_of_word[word]] += tally->of_word[word];
        if (!cooc->shares_pairs) {
            for (size_t pair = 0, pairs = count_keys_pairs(&plan->keys); pair < pairs; pair++)
                total->of_pair[pair] += tally->of_pair[pair];
            free(tally->of_pair);
        }
        free(tally->bits);
        free(tally->marked);
        free(tally->of_word);
    }
    pthread_mutex_unlock(&cooc->merging);
    word_scan_release(&counter->scan);
    gensim_window_release(&counter->gensim);
    free(counter->recent.items);
    free(counter);
}

void cooc_close(struct cooc *cooc)
{
    size_t pairs = count_keys_pairs(&cooc->plan.keys);
    uint64_t *spare = NEW_ARRAY(uint64_t, pairs);
    for (size_t i = 0; i < cooc->window_count; i++) {
        uint64_t *listed = cooc->totals[i].of_pair;
        for (size_t pair = 0; pair < pairs; pair++)
            spare[pair] = listed[cooc->plan.listed_at[pair]];
        cooc->totals[i].of_pair = spare;
        spare = listed;
    }
    free(spare);
}
