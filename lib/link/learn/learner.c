#include "link/learn/learner.h"

#include "base/pages.h"
#include "link/learn/descent.h"
#include "link/learn/learnt_build.h"

static const float NAME_PASSES = 6;
static const float KNOWN_PASSES = 10;
static const float KNOWN_PACE = 1;
static const float REPLAY = 0.5F;
static const float NAME_PARTNER = 0.5F;
static const float USE_POWER = 0.5F;
static const float KNOWN_WEIGHT = 1;
static const float CENTRE_POWER = 0.5F;
static const size_t NAME_STEPS = 100;
static const size_t KNOWN_STEPS = 40;
static const float SQUARES_KEPT = 1;

// A text of a concept. Of a concept's texts with the same words, only the first is one.
struct example {
    uint32_t text, concept;
};

// Examples are drawn in turn, and shuffled as they go.
struct deck {
    ARRAY(struct example) examples;
    size_t next;
    struct lists texts_of_concept;
};

struct learner {
    struct learner_input input;
    struct text_bags bags;
    struct feature_table table;
    struct deck names, known;
};

static struct example deal(struct deck *deck, struct random *random)
{
    if (deck->next == deck->examples.len)
        deck->next = 0;
    struct example *rest = deck->examples.items + deck->next;
    size_t at = random_bits(random) % (deck->examples.len - deck->next++);
    struct example example = rest[at];
    rest[at] = rest[0];
    return rest[0] = example;
}

static void deck_release(struct deck *deck)
{
    free(deck->examples.items);
    lists_release(&deck->texts_of_concept);
    *deck = (struct deck){0};
}

// One of the texts, and not `text` unless there is no other.
static uint32_t other_text(struct group texts, uint32_t text, struct random *random)
{
    if (texts.len < 2)
        return texts.len ? texts.values[0] : text;
    size_t at = random_bits(random) % texts.len;
    if (texts.values[at] == text)
        at = (at + 1 + random_bits(random) % (texts.len - 1)) % texts.len;
    return texts.values[at];
}

static struct text_pair draw_names(void *context, size_t number, struct random *random)
{
    (void)number;
    struct learner *learner = context;
    struct example name = deal(&learner->names, random);
    struct group names = list_at(&learner->names.texts_of_concept, name.concept);
    return (struct text_pair){name.text, other_text(names, name.text, random), name.concept};
}

// Pairs of names go on among the mentions', as rivals and so that they are not forgotten.
static struct text_pair draw_known(void *context, size_t number, struct random *random)
{
    struct learner *learner = context;
    if (random_uniform(random) < REPLAY && learner->names.examples.len) {
        struct example name =
            learner->names.examples.items[random_bits(random) % learner->names.examples.len];
        struct group names = list_at(&learner->names.texts_of_concept, name.concept);
        return (struct text_pair){name.text, other_text(names, name.text, random), name.concept};
    }
    (void)number;
    struct example mention = deal(&learner->known, random);
    struct group partners = list_at(&learner->known.texts_of_concept, mention.concept);
    if (partners.len < 2 || random_uniform(random) < NAME_PARTNER)
        partners = list_at(&learner->names.texts_of_concept, mention.concept);
    return (struct text_pair){mention.text, other_text(partners, mention.text, random),
                              mention.concept};
}

static uint32_t bag_number(struct strtab *seen, const struct text_bags *bags, uint32_t text)
{
    uint64_t hash = text_bag_hash(bags, text);
    return strtab_add(seen, (struct span){(const char *)&hash, sizeof hash});
}

static void list_names(struct learner *learner)
{
    struct deck *deck = &learner->names;
    struct strtab seen = {0};
    ARRAY_RESERVE(deck->texts_of_concept.values, 1);
    for (uint32_t concept = 0; concept < learner->input.names_of_concept->count; concept ++) {
        struct group names = group_at(learner->input.names_of_concept, concept);
        strtab_clear(&seen);
        for (size_t i = 0, before = 0; i < names.len; i++, before = seen.count) {
            if (bag_number(&seen, &learner->bags, names.values[i]) < before)
                continue;
            ARRAY_PUSH(deck->examples, (struct example){names.values[i], concept});
            ARRAY_PUSH(deck->texts_of_concept.values, names.values[i]);
        }
        lists_end(&deck->texts_of_concept);
    }
    strtab_release(&seen);
}

struct learner *learner_new(const struct learner_input *input, size_t threads)
{
    struct learner *learner = NEW(struct learner);
    learner->input = *input;
    text_bags_start(&learner->bags, input->language);
    for (size_t name = 0; name < input->names->count; name++)
        text_bags_add(&learner->bags, string_at(input->names, name), true);
    for (size_t i = 0; i < input->known_count; i++)
        text_bags_add(&learner->bags, input->known[i].text, false);
    text_bags_close(&learner->bags);
    feature_table_start(&learner->table, &learner->bags, threads);
    list_names(learner);
    struct lesson lesson = {(size_t)(NAME_PASSES * (float)learner->names.examples.len),
                            NAME_STEPS,
                            1,
                            draw_names,
                            learner,
                            "pairs of names"};
    if (lesson.pairs)
        descend(&learner->table, &lesson);
    return learner;
}

// The texts of each concept in the result, as learnt_source has them.
struct membership {
    struct lists members;
    ARRAY(float) weights;
};

static void list_known(struct learner *learner, uint32_t held_out, struct membership *all)
{
    const struct learner_input *input = &learner->input;
    struct deck *deck = &learner->known;
    struct groups uses = {0};
    for (size_t i = 0; i < input->known_count; i++)
        if (input->known[i].fold != held_out)
            groups_add(&uses, input->known[i].concept, (uint32_t)(input->names->count + i));
    groups_close(&uses);
    struct strtab seen = {0};
    ARRAY_RESERVE(deck->texts_of_concept.values, 1);
    ARRAY_RESERVE(all->members.values, 1);
    for (uint32_t concept = 0; concept < input->names_of_concept->count; concept ++) {
        struct group names = group_at(input->names_of_concept, concept);
        struct group distinct = list_at(&learner->names.texts_of_concept, concept);
        for (size_t i = 0, next = 0; i < names.len; i++) {
            bool is_first = next < distinct.len && distinct.values[next] == names.values[i];
            next += is_first;
            ARRAY_PUSH(all->members.values, names.values[i]);
            ARRAY_PUSH(all->weights, is_first);
        }
        struct group texts = group_at(&uses, concept);
        size_t first = all->weights.len, first_text = deck->texts_of_concept.values.len;
        strtab_clear(&seen);
        for (size_t i = 0; i < texts.len; i++) {
            size_t at = first + bag_number(&seen, &learner->bags, texts.values[i]);
            if (at == all->weights.len) {
                ARRAY_PUSH(all->members.values,
                           (uint32_t)(input->names->count + deck->texts_of_concept.values.len));
                ARRAY_PUSH(all->weights, 0);
                ARRAY_PUSH(deck->texts_of_concept.values, texts.values[i]);
            }
            all->weights.items[at]++;
        }
        for (size_t at = first; at < all->weights.len; at++) {
            float count = all->weights.items[at];
            for (int i = (int)(portable_pow(count, USE_POWER) + 0.5); i > 0; i--)
                ARRAY_PUSH(
                    deck->examples,
                    (struct example){deck->texts_of_concept.values.items[first_text + at - first],
                                     concept});
            all->weights.items[at] = KNOWN_WEIGHT * (float)portable_pow(count, CENTRE_POWER);
        }
        lists_end(&all->members);
        lists_end(&deck->texts_of_concept);
    }
    strtab_release(&seen);
    groups_release(&uses);
}

void learner_finish(struct learner *learner, uint32_t held_out, struct learnt *learnt)
{
    struct membership all = {0};
    list_known(learner, held_out, &all);
    size_t count = learner->bags.features.len;
    struct feature_table table = learner->table;
    struct lesson lesson = {
        (size_t)(KNOWN_PASSES * (float)learner->known.examples.len / (1 - REPLAY)),
        KNOWN_STEPS,
        KNOWN_PACE,
        draw_known,
        learner,
        "pairs with known mentions"};
    if (lesson.pairs) {
        table.rows =
            memcpy(pages_new(count * sizeof(struct row)), table.rows, count * sizeof(struct row));
        table.squares = memcpy(NEW_ARRAY(float, count), table.squares, count * sizeof(float));
        for (size_t i = 0; i < count; i++)
            table.squares[i] = table.squares[i] * SQUARES_KEPT + 1e-6F;
        descend(&table, &lesson);
    }
    const struct lists *known = &learner->known.texts_of_concept;
    learnt_build(learnt,
                 &(struct learnt_source){&table, learner->input.language, known->values.items,
                                         known->values.len, &all.members, all.weights.items});
    if (lesson.pairs) {
        pages_free(table.rows, count * sizeof(struct row));
        free(table.squares);
    }
    deck_release(&learner->known);
    lists_release(&all.members);
    free(all.weights.items);
}

void learner_free(struct learner *learner)
{
    deck_release(&learner->names);
    feature_table_release(&learner->table);
    text_bags_release(&learner->bags);
    free(learner);
}
