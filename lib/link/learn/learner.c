#include "link/learn/learner.h"

#include "link/learn/descent.h"
#include "link/learn/learnt_build.h"

// Practice goes over its examples several times: more often if they are few, since that is cheap.
enum {
    PASSES_LEAST = 3,
    PASSES_MOST = 12,
    PAIRS_CHEAP = 300000,
    NAME_STEPS_LEAST = 100,
    KNOWN_STEPS_LEAST = 40
};

struct concept_text {
    uint32_t text, concept;
};

// Examples are dealt in turn, and shuffled as they go.
struct deck {
    ARRAY(struct concept_text) examples;
    size_t next;
};

struct learner {
    struct learner_input input;
    struct text_bags bags;            // the names, and then every use of a known mention
    struct feature_table table, copy; // from the names; and then from known mentions too
    struct lists distinct_names;      // of each concept: the first of each bag of words
    struct deck names, known;
    const struct learnt_source *source; // during learner_finish
};

static struct concept_text deal(struct deck *deck, struct random *random)
{
    if (deck->next == deck->examples.len)
        deck->next = 0;
    struct concept_text *rest = deck->examples.items + deck->next;
    size_t at = random_bits(random) % (deck->examples.len - deck->next++);
    struct concept_text example = rest[at];
    rest[at] = rest[0];
    return rest[0] = example;
}

static size_t pairs_for(const struct deck *deck)
{
    size_t count = deck->examples.len;
    return MAX(PASSES_LEAST * count, MIN(PASSES_MOST * count, PAIRS_CHEAP));
}

// The partner is another name of the concept. If there is none it is the text itself, which then
// learns only to differ from its rivals.
static struct text_pair with_partner(const struct learner *learner, struct concept_text example,
                                     struct random *random)
{
    struct group names = list_at(&learner->distinct_names, example.concept);
    if (!names.len)
        return (struct text_pair){example.text, example.text, example.concept};
    size_t at = random_bits(random) % names.len;
    if (names.values[at] == example.text && names.len > 1)
        at = (at + 1 + random_bits(random) % (names.len - 1)) % names.len;
    return (struct text_pair){example.text, names.values[at], example.concept};
}

static struct text_pair draw_name(void *context, struct random *random)
{
    struct learner *learner = context;
    return with_partner(learner, deal(&learner->names, random), random);
}

// Half of the pairs are of names still, as rivals and so that what they taught is not lost. Half of
// the mentions get a partner from all that makes up the concept's centre, other mentions too.
static struct text_pair draw_known(void *context, struct random *random)
{
    struct learner *learner = context;
    size_t names = learner->names.examples.len;
    if (names && random_bits(random) % 2)
        return with_partner(learner, learner->names.examples.items[random_bits(random) % names],
                            random);
    struct text_pair pair = with_partner(learner, deal(&learner->known, random), random);
    if (random_bits(random) % 2) {
        struct group texts = list_at(&learner->source->centre_texts, pair.concept);
        uint32_t other =
            text_in_bags(learner->source, texts.values[random_bits(random) % texts.len]);
        if (text_bag_hash(&learner->bags, other) != text_bag_hash(&learner->bags, pair.first))
            pair.second = other;
    }
    return pair;
}

// Numbers the bags of words from 0, in the order met.
static uint32_t bag_number(struct strtab *seen, const struct text_bags *bags, uint32_t text)
{
    uint64_t hash = text_bag_hash(bags, text);
    return strtab_add(seen, (struct span){(const char *)&hash, sizeof hash});
}

static void list_names(struct learner *learner)
{
    struct strtab seen = {0};
    for (uint32_t concept = 0; concept < learner->input.names_of_concept->count; ++concept) {
        struct group names = group_at(learner->input.names_of_concept, concept);
        strtab_clear(&seen);
        for (size_t i = 0, before = 0; i < names.len; i++, before = seen.count) {
            if (bag_number(&seen, &learner->bags, names.values[i]) < before)
                continue;
            ARRAY_PUSH(learner->names.examples, (struct concept_text){names.values[i], concept});
            ARRAY_PUSH(learner->distinct_names.values, names.values[i]);
        }
        lists_end(&learner->distinct_names);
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
    descend(&learner->table, &(struct practice){pairs_for(&learner->names), NAME_STEPS_LEAST,
                                                draw_name, learner, "pairs of names"});
    return learner;
}

// Takes one concept's uses of known mentions. The first of each bag of words joins the members. It
// is an example and adds to the centre at its 1st, 4th, 9th use and so on, since frequent ones
// should not drown the rest.
static void add_known(struct learner *learner, uint32_t concept, struct group uses,
                      struct learnt_source *source)
{
    struct strtab seen = {0};
    uint32_t first = (uint32_t)(learner->bags.name_count + source->known_texts.len);
    uint32_t *counts = NEW_ARRAY(uint32_t, uses.len);
    for (size_t i = 0; i < uses.len; i++) {
        uint32_t bag = bag_number(&seen, &learner->bags, uses.values[i]);
        uint32_t count = ++counts[bag], root = (uint32_t)sqrt(count);
        if (count == 1) {
            ARRAY_PUSH(source->members.values, first + bag);
            ARRAY_PUSH(source->known_texts, uses.values[i]);
        }
        if (root * root == count) {
            ARRAY_PUSH(learner->known.examples, (struct concept_text){uses.values[i], concept});
            ARRAY_PUSH(source->centre_texts.values, first + bag);
        }
    }
    free(counts);
    strtab_release(&seen);
}

static void list_members(struct learner *learner, uint32_t held_out, struct learnt_source *source)
{
    const struct learner_input *input = &learner->input;
    struct groups uses = {0};
    for (size_t i = 0; i < input->known_count; i++)
        if (input->known[i].fold != held_out)
            groups_add(&uses, input->known[i].concept, (uint32_t)(input->names->count + i));
    groups_close(&uses);
    learner->known.examples.len = learner->known.next = 0;
    for (uint32_t concept = 0; concept < input->names_of_concept->count; ++concept) {
        lists_add(&source->members, group_at(input->names_of_concept, concept));
        lists_add(&source->centre_texts, list_at(&learner->distinct_names, concept));
        if (group_at(&uses, concept).len)
            add_known(learner, concept, group_at(&uses, concept), source);
        lists_end(&source->members);
        lists_end(&source->centre_texts);
    }
    groups_release(&uses);
}

void learner_finish(struct learner *learner, uint32_t held_out, struct learnt *learnt)
{
    struct learnt_source source = {.table = &learner->table, .language = learner->input.language};
    list_members(learner, held_out, &source);
    learner->source = &source;
    if (learner->known.examples.len) {
        feature_table_copy(&learner->copy, &learner->table);
        descend(&learner->copy,
                &(struct practice){2 * pairs_for(&learner->known), KNOWN_STEPS_LEAST, draw_known,
                                   learner, "pairs with known mentions"});
        source.table = &learner->copy;
    }
    learnt_build(learnt, &source);
    learner->source = NULL;
    lists_release(&source.members);
    lists_release(&source.centre_texts);
    free(source.known_texts.items);
}

void learner_free(struct learner *learner)
{
    free(learner->names.examples.items);
    free(learner->known.examples.items);
    lists_release(&learner->distinct_names);
    feature_table_release(&learner->table);
    if (learner->copy.rows)
        feature_table_release(&learner->copy);
    text_bags_release(&learner->bags);
    free(learner);
}
