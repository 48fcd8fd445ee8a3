#include "link/find/tagger_train.h"

#include "base/random.h"

enum {
    STRETCH_TOKENS_LEAST = 40,
    EPOCHS_LEAST = 8,
    STEPS_LEAST = 4000, // so that a little text is learnt too
    EPOCHS_MOST = 100,
    TOKEN_FEATURES_MOST = 2 * FEATURES_MOST
};

static const float RATE = 0.15F, FIRST_SQUARES = 0.1F;
static const float NAMES_SCORE = 5, FEW_MENTIONS = 50;
static const double SURE = 0.997; // a token that is tagged right so surely teaches nothing

uint32_t feature_number(struct strtab *numbered, feature_key key)
{
    return strtab_add(numbered, (struct span){(const char *)&key, sizeof key});
}

feature_key numbered_feature(const struct strtab *numbered, uint32_t number)
{
    feature_key key;
    memcpy(&key, strtab_key(numbered, number).data, sizeof key);
    return key;
}

static void add_list(struct tagged_text *text, struct feature_lists *lists,
                     const struct features *features)
{
    for (size_t i = 0; i < features->count; i++)
        ARRAY_PUSH(lists->numbers, feature_number(&text->features, features->items[i]));
    ARRAY_PUSH(lists->ends, lists->numbers.len);
}

void tagged_text_add(struct tagged_text *text, struct feature_reader *reader, const uint8_t *tags,
                     uint32_t fold)
{
    const struct raw_tokens *tokens = tokens_of(reader);
    struct features features;
    for (size_t list; (list = text->of_words.ends.len) < reader->traits.len * WORD_PLACES;) {
        word_features(reader, (uint32_t)(list / WORD_PLACES), list % WORD_PLACES, &features);
        add_list(text, &text->of_words, &features);
    }
    size_t first = text->tokens.len;
    for (uint32_t i = 0; i < tokens->count; i++) {
        struct tagged_token token = {.tag = tags[i]};
        for (ptrdiff_t place = 0; place < WORD_PLACES; place++)
            token.spellings[place] = tokens->items[i + place - WORD_REACH].spelling;
        ARRAY_PUSH(text->tokens, token);
        text->mention_count += tags[i] == TAG_BEGIN || tags[i] == TAG_SINGLE;
        context_features(reader, i, &features);
        add_list(text, &text->of_tokens, &features);

        // Stretches end outside mentions, but not at full stops, which must be learnt too.
        bool may_end = text->tokens.len - first >= STRETCH_TOKENS_LEAST && tags[i] == TAG_OUTSIDE;
        if (i + 1 == tokens->count || (may_end && tags[i + 1] == TAG_OUTSIDE)) {
            ARRAY_PUSH(text->stretches, (struct stretch){first, text->tokens.len, fold});
            first = text->tokens.len;
        }
    }
}

void tagged_text_release(struct tagged_text *text)
{
    strtab_release(&text->features);
    free(text->of_words.numbers.items);
    free(text->of_words.ends.items);
    free(text->of_tokens.numbers.items);
    free(text->of_tokens.ends.items);
    free(text->tokens.items);
    free(text->stretches.items);
}

static inline uint32_t *copy_list(uint32_t *out, const struct feature_lists *lists, size_t list)
{
    size_t start = list ? lists->ends.items[list - 1] : 0;
    for (size_t end = lists->ends.items[list]; start < end; start++)
        *out++ = lists->numbers.items[start];
    return out;
}

// Writes the numbers of all the token's features, and returns their end.
static inline uint32_t *list_features(const struct tagged_text *text, size_t token, uint32_t *out)
{
    for (size_t place = 0; place < WORD_PLACES; place++)
        out = copy_list(out, &text->of_words,
                        (size_t)text->tokens.items[token].spellings[place] * WORD_PLACES + place);
    return copy_list(out, &text->of_tokens, token);
}

static inline tag_scores sum_weights(const tag_scores *weights, const uint32_t *first,
                                     const uint32_t *end)
{
    tag_scores sum = {0};
    for (; first < end; first++)
        sum += weights[*first];
    return sum;
}

tag_scores tagged_token_scores(const struct tagged_text *text, const tag_scores *weights,
                               size_t token)
{
    uint32_t numbers[TOKEN_FEATURES_MOST];
    return sum_weights(weights, numbers, list_features(text, token, numbers));
}

struct fitting {
    const struct tagged_text *text;
    tag_scores *weights, *squares; // AdaGrad: each weight's step shrinks with its gradients so far
    struct random random;
    struct lattice lattice;
    // Of the stretch in hand:
    ARRAY(uint32_t) kept; // the features that were not dropped
    ARRAY(size_t) ends;
    ARRAY(tag_scores) scores;
};

// Dropout: each step hides half of the features at random, so that the tagger learns to do without
// a word that it knows, as it must in new text. What names alone say is never hidden.
static void score_stretch(struct fitting *fitting, struct stretch stretch)
{
    size_t count = stretch.last - stretch.first;
    ARRAY_RESERVE(fitting->kept, count * TOKEN_FEATURES_MOST);
    ARRAY_RESERVE(fitting->ends, count);
    ARRAY_RESERVE(fitting->scores, count);
    uint32_t *out = fitting->kept.items;
    for (size_t i = 0; i < count; i++) {
        uint32_t *first = out, *end = list_features(fitting->text, stretch.first + i, first);
        uint64_t keep = random_bits(&fitting->random);
        for (const uint32_t *at = first; at < end - 1; at++, keep = keep >> 1 | keep << 63) {
            *out = *at;
            out += keep & 1;
        }
        fitting->scores.items[i] =
            sum_weights(fitting->weights, first, out) * 2 + fitting->weights[end[-1]];
        *out++ = end[-1];
        fitting->ends.items[i] = (size_t)(out - fitting->kept.items);
    }
}

static void learn_stretch(struct fitting *fitting, struct stretch stretch)
{
    size_t count = stretch.last - stretch.first;
    score_stretch(fitting, stretch);
    lattice_solve(&fitting->lattice, fitting->scores.items, count);
    for (size_t i = 0; i < count; i++) {
        uint8_t gold = fitting->text->tokens.items[stretch.first + i].tag;
        if (tag_probability(&fitting->lattice, i, gold) > SURE)
            continue;
        tag_scores gradient = {0};
        for (int tag = 0; tag < TAG_OUTSIDE; tag++)
            gradient[tag] = (float)((tag == gold) - tag_probability(&fitting->lattice, i, tag));
        for (size_t at = i ? fitting->ends.items[i - 1] : 0; at < fitting->ends.items[i]; at++) {
            uint32_t number = fitting->kept.items[at];
            tag_scores squares = fitting->squares[number] += gradient * gradient, root;
            for (int tag = 0; tag < TAG_OUTSIDE; tag++)
                root[tag] = sqrtf(squares[tag] + FIRST_SQUARES);
            fitting->weights[number] += RATE * gradient / root;
        }
    }
}

// With few known mentions, training starts from weights that find what names alone do, and so can
// only improve on that. With many, such a start would get in the way.
static void start_from_names(const struct tagged_text *text, tag_scores *weights)
{
    float trust = NAMES_SCORE * FEW_MENTIONS / (FEW_MENTIONS + (float)text->mention_count);
    for (enum tag by_names = 0; by_names < TAGS; by_names++) {
        feature_key key = by_names_feature(by_names);
        uint32_t number =
            strtab_find(&text->features, (struct span){(const char *)&key, sizeof key});
        for (enum tag tag = 0; number != STRTAB_NONE && tag < TAG_OUTSIDE; tag++)
            weights[number][tag] = tag == by_names ? trust : -trust;
    }
}

tag_scores *tagger_fit(const struct tagged_text *text, uint32_t left_out)
{
    struct fitting fitting = {.text = text,
                              .weights = NEW_ARRAY(tag_scores, text->features.count),
                              .squares = NEW_ARRAY(tag_scores, text->features.count),
                              .random = random_stream(0, left_out)};
    start_from_names(text, fitting.weights);
    struct stretch *order = NEW_ARRAY(struct stretch, text->stretches.len);
    size_t count = 0;
    for (size_t i = 0; i < text->stretches.len; i++)
        if (text->stretches.items[i].fold != left_out)
            order[count++] = text->stretches.items[i];
    size_t epochs = MAX(EPOCHS_LEAST, MIN(STEPS_LEAST / (count + 1), EPOCHS_MOST));
    for (size_t epoch = 0; epoch < epochs; epoch++)
        for (size_t i = 0; i < count; i++) {
            size_t other = i + random_bits(&fitting.random) % (count - i);
            struct stretch stretch = order[other];
            order[other] = order[i];
            learn_stretch(&fitting, order[i] = stretch);
        }
    free(order);
    free(fitting.squares);
    free(fitting.lattice.steps.items);
    free(fitting.kept.items);
    free(fitting.ends.items);
    free(fitting.scores.items);
    return fitting.weights;
}
