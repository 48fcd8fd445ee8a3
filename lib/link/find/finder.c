#include "link/find/finder.h"

#include "base/portable_math.h"
#include "link/find/name_build.h"
#include "link/find/proposals.h"

// The sums of the weights that a spelling gives the tokens around it.
struct word_scores {
    tag_scores at[WORD_PLACES];
};

struct finder_worker {
    const struct finder *finder;
    struct feature_reader reader;
    ARRAY(struct word_scores) word_scores; // by spelling
    uint32_t era;
    ARRAY(tag_scores) scores; // by token
    struct proposals proposals;
    struct token_ranges chosen;
    ARRAY(struct found_mention) mentions;
};

void finder_open(struct finder *finder, const struct terminology *terms)
{
    *finder = (struct finder){0};
    finder_model_unpack(&finder->model, terms->packed);
    if (finder->model.slots) {
        name_trie_unpack(&finder->trie, terms->packed);
        word_roles_build(&finder->roles, &finder->trie);
    } else {
        name_trie_build(&finder->trie, terms);
    }
}

size_t finder_pack(const struct finder *finder, struct packed_part parts[FINDER_PARTS])
{
    if (!finder->model.slots)
        return 0;
    name_trie_pack(&finder->trie, parts);
    parts[NAME_TRIE_PARTS] = finder_model_pack(&finder->model);
    return FINDER_PARTS;
}

void finder_release(struct finder *finder)
{
    word_roles_release(&finder->roles);
    name_trie_release(&finder->trie);
    finder_model_release(&finder->model);
}

struct finder_worker *finder_worker_new(const struct finder *finder)
{
    struct finder_worker *worker = NEW(struct finder_worker);
    worker->finder = finder;
    return worker;
}

void finder_worker_free(struct finder_worker *worker)
{
    feature_reader_release(&worker->reader);
    free(worker->word_scores.items);
    free(worker->scores.items);
    proposals_release(&worker->proposals);
    free(worker->chosen.items);
    free(worker->mentions.items);
    free(worker);
}

static tag_scores sum_weights(const struct finder_model *model, const struct features *features)
{
    tag_scores sum = {0};
    for (size_t i = 0; i < features->count; i++)
        sum += weights_of(model, features->items[i]);
    return sum;
}

static void score_new_words(struct finder_worker *worker)
{
    if (worker->era != worker->reader.era)
        worker->word_scores.len = 0;
    worker->era = worker->reader.era;
    while (worker->word_scores.len < worker->reader.traits.len) {
        struct word_scores scores;
        for (size_t place = 0; place < WORD_PLACES; place++) {
            struct features features;
            word_features(&worker->reader, (uint32_t)worker->word_scores.len, place, &features);
            scores.at[place] = sum_weights(&worker->finder->model, &features);
        }
        ARRAY_PUSH(worker->word_scores, scores);
    }
}

static void score_tokens(struct finder_worker *worker)
{
    const struct raw_tokens *tokens = tokens_of(&worker->reader);
    ARRAY_RESERVE(worker->scores, tokens->count);
    for (uint32_t i = 0; i < tokens->count; i++) {
        struct features features;
        context_features(&worker->reader, i, &features);
        tag_scores sum = sum_weights(&worker->finder->model, &features);
        const struct raw_token *around = tokens->items + i - WORD_REACH;
        for (size_t place = 0; place < WORD_PLACES; place++)
            sum += worker->word_scores.items[around[place].spelling].at[place];
        worker->scores.items[i] = sum;
    }
}

static void judge_proposals(struct finder_worker *worker)
{
    for (size_t i = 0; i < worker->proposals.list.len; i++) {
        struct span_features features;
        proposal_features(&worker->proposals, &worker->reader, i, &features);
        float log_odds = features.base;
        for (size_t k = 0; k < features.count; k++)
            log_odds +=
                weights_of(&worker->finder->model, features.items[k])[0] * features.values[k];
        worker->proposals.list.items[i].judged = logistic(log_odds);
    }
}

static const struct token_ranges *find_ranges(struct finder_worker *worker, struct span text)
{
    raw_tokens_tidy(&worker->reader.search.reader.tokens);
    if (!worker->finder->model.slots) {
        name_search_run(&worker->reader.search, &worker->finder->trie, text);
        return &worker->reader.search.mentions;
    }
    feature_reader_read(&worker->reader, &worker->finder->roles, text);
    score_new_words(worker);
    score_tokens(worker);
    proposals_make(&worker->proposals, &worker->reader, worker->scores.items);
    judge_proposals(worker);
    tag_scores rule = weights_of(&worker->finder->model, RULE_FEATURE);
    proposals_choose(&worker->proposals, tokens_of(&worker->reader)->count,
                     (struct choice_rule){rule[0], rule[1] > 0}, &worker->chosen);
    return &worker->chosen;
}

size_t find_mentions(struct finder_worker *worker, struct span text,
                     const struct found_mention **mentions)
{
    const struct token_ranges *ranges = find_ranges(worker, text);
    const struct raw_tokens *tokens = tokens_of(&worker->reader);

    worker->mentions.len = 0;
    struct found_mention last = {{text.data, 0}, 0, 0};
    for (size_t i = 0; i < ranges->len; i++) {
        struct span found = token_text(tokens, ranges->items[i]);
        struct span gap = span_between(last.text.data, found.data);
        size_t start = last.start + (tokens->is_ascii ? gap.len : span_code_points(gap));
        size_t end = start + (tokens->is_ascii ? found.len : span_code_points(found));
        last = (struct found_mention){found, start, end};
        if (found.len <= NAME_BYTES_MOST) // as no tool reads a longer mention
            ARRAY_PUSH(worker->mentions, last);
    }
    *mentions = worker->mentions.items;
    return worker->mentions.len;
}
