#include "link/rank/lexicon.h"

#include <math.h>

enum {
    PROFILE_WORDS_MOST = 24
};

// What is needed only while names are read.
struct reading {
    struct normaliser normaliser;
    struct buf key;
    struct strtab concepts;
    struct strtab id_sets; // those whose ids have been listed
    struct strtab listed;  // pairs of a concept and an id
};

static uint32_t add_concept(struct lexicon *lexicon, struct reading *reading, struct span ids)
{
    uint32_t concept = strtab_add(&reading->concepts, concept_of(ids));
    bool is_new = concept == lexicon->concepts.len;
    if (is_new)
        ARRAY_PUSH(lexicon->concepts,
                   (struct concept_entry){(uint32_t)lexicon->names.uses.len, 0, 0});
    bool adds_ids = is_new || (span_find(ids, '|') && strtab_add_new(&reading->id_sets, ids));
    for (struct span id; adds_ids && span_split(&ids, '|', &id);) {
        uint32_t number = strtab_add(&lexicon->ids, id);
        if (strtab_add_new(&reading->listed, PAIR_KEY(concept, number)))
            groups_add(&lexicon->ids_of_concept, concept, number);
    }
    return concept;
}

static void add_name(struct lexicon *lexicon, struct reading *reading, uint32_t name)
{
    struct word_bag bag;
    bag_fill(&bag, normal_words(&reading->normaliser, name_spelling(lexicon->terms, name)));
    struct span key = bag_key(&bag, &reading->key);
    size_t set = 0;
    for (struct span sets = name_id_sets(lexicon->terms, name), ids; span_split(&sets, '\t', &ids);
         set++) {
        struct phrase_use use = {
            .concept = add_concept(lexicon, reading, ids),
            .name = name,
            .preferred = name_is_preferred(lexicon->terms, name, set),
        };
        uint32_t number = phrasebook_add(&lexicon->names, &lexicon->words, key, use);
        lexicon->phrase_of_name[name] = lexicon->names.uses.items[number].phrase;
        if (use.preferred)
            lexicon->concepts.items[use.concept].preferred_use = number;
    }
}

static void read_names(struct lexicon *lexicon)
{
    struct reading reading = {0};
    lexicon->phrase_of_name = NEW_ARRAY(uint32_t, lexicon->terms->name_count);
    for (uint32_t name = 0; name < lexicon->terms->name_count; name++)
        add_name(lexicon, &reading, name);
    groups_close(&lexicon->ids_of_concept);
    lexicon->name_word_count = lexicon->words.count;
    normaliser_release(&reading.normaliser);
    buf_release(&reading.key);
    strtab_release(&reading.concepts);
    strtab_release(&reading.id_sets);
    strtab_release(&reading.listed);
}

static void group_phrases(struct lexicon *lexicon)
{
    const struct phrasebook *names = &lexicon->names;
    uint32_t *last_seen = NEW_ARRAY(uint32_t, lexicon->concepts.len); // its phrase, plus 1
    for (uint32_t phrase = 0; phrase < names->keys.count; phrase++) {
        struct group uses = group_at(&names->uses_of_phrase, phrase);
        for (size_t i = 0; i < uses.len; i++) {
            uint32_t concept = names->uses.items[uses.values[i]].concept;
            if (last_seen[concept] != phrase + 1)
                groups_add(&lexicon->phrases_of_concept, concept, phrase);
            last_seen[concept] = phrase + 1;
        }
    }
    groups_close(&lexicon->phrases_of_concept);
    free(last_seen);
}

// How many of one concept's phrases hold each word.
struct word_tally {
    uint32_t *counts;
    ARRAY(uint32_t) words;
};

static void tally_words(struct word_tally *tally, const struct lexicon *lexicon, size_t concept)
{
    while (tally->words.len)
        tally->counts[tally->words.items[--tally->words.len]] = 0;
    struct group phrases = group_at(&lexicon->phrases_of_concept, concept);
    for (size_t i = 0; i < phrases.len; i++) {
        struct group words = group_at(&lexicon->names.words_of_phrase, phrases.values[i]);
        for (size_t j = 0; j < words.len; j++)
            if (!tally->counts[words.values[j]]++)
                ARRAY_PUSH(tally->words, words.values[j]);
    }
}

// Concepts stand in for documents, so that a long list of synonyms doesn't cheapen their words.
static void weigh_words(struct lexicon *lexicon, struct word_tally *tally)
{
    uint32_t *holders = NEW_ARRAY(uint32_t, lexicon->words.count + 1);
    for (size_t concept = 0; concept < lexicon->concepts.len; ++concept) {
        tally_words(tally, lexicon, concept);
        for (size_t i = 0; i < tally->words.len; i++)
            holders[tally->words.items[i]]++;
    }
    lexicon->weights = NEW_ARRAY(float, lexicon->words.count + 1);
    for (size_t word = 0; word <= lexicon->words.count; word++)
        lexicon->weights[word] =
            (float)(log(((double)lexicon->concepts.len + 1) / (holders[word] + 1)) + 1);
    free(holders);
}

static void make_profiles(struct lexicon *lexicon, struct word_tally *tally)
{
    struct topk heaviest = {0};
    for (size_t number = 0; number < lexicon->concepts.len; number++) {
        tally_words(tally, lexicon, number);
        topk_start(&heaviest, PROFILE_WORDS_MOST, 0);
        double total = 0;
        for (size_t i = 0; i < tally->words.len; i++) {
            uint32_t word = tally->words.items[i];
            double weight = (double)lexicon->weights[word] * tally->counts[word];
            topk_offer(&heaviest, weight, word);
            total += weight;
        }
        topk_sort(&heaviest);
        struct concept_entry *concept = &lexicon->concepts.items[number];
        concept->profile_start = lexicon->profiles.len;
        concept->profile_len = (uint32_t)heaviest.hits.len;
        for (size_t i = 0; i < heaviest.hits.len; i++) {
            struct hit hit = heaviest.hits.items[i];
            ARRAY_PUSH(lexicon->profiles,
                       (struct word_share){(uint32_t)hit.id, (float)(hit.score / total)});
        }
    }
    topk_release(&heaviest);
}

static uint32_t first_concept(const struct phrasebook *names, uint32_t phrase)
{
    return names->uses.items[group_at(&names->uses_of_phrase, phrase).values[0]].concept;
}

// A word counts for less if dropping it from a name tends to give a name of the same concept, as
// with "syndrome", and not of another, as with "skin".
static void discount_optional_words(struct lexicon *lexicon)
{
    const struct phrasebook *names = &lexicon->names;
    uint32_t *drops = NEW_ARRAY(uint32_t, lexicon->words.count + 1);
    uint32_t *changes = NEW_ARRAY(uint32_t, lexicon->words.count + 1);
    struct buf shorter = {0};
    for (uint32_t phrase = 0; phrase < names->keys.count; phrase++) {
        struct span key = strtab_key(&names->keys, phrase), rest = key, word;
        struct group words = group_at(&names->words_of_phrase, phrase);
        for (size_t i = 0; span_next_word(&rest, ' ', &word); i++) {
            uint32_t other = strtab_find(&names->keys, key_without(key, word, &shorter));
            if (other != STRTAB_NONE) {
                drops[words.values[i]]++;
                changes[words.values[i]] +=
                    first_concept(names, other) != first_concept(names, phrase);
            }
        }
    }
    for (size_t word = 0; word <= lexicon->words.count; word++)
        lexicon->weights[word] *= (float)(changes[word] + 2) / (float)(drops[word] + 3);
    buf_release(&shorter);
    free(drops);
    free(changes);
}

void lexicon_build(struct lexicon *lexicon, struct terminology *terms, size_t threads)
{
    *lexicon = (struct lexicon){.terms = terms, .folded_names = terminology_folded(terms)};
    read_names(lexicon);
    phrasebook_close(&lexicon->names, threads);
    group_phrases(lexicon);
    struct word_tally tally = {.counts = NEW_ARRAY(uint32_t, lexicon->words.count)};
    weigh_words(lexicon, &tally);
    make_profiles(lexicon, &tally);
    discount_optional_words(lexicon);
    free(tally.counts);
    free(tally.words.items);
    synonyms_learn(&lexicon->synonyms, &lexicon->names, &lexicon->phrases_of_concept,
                   &lexicon->words);
}

void lexicon_release(struct lexicon *lexicon)
{
    strtab_release(&lexicon->words);
    free(lexicon->weights);
    strtab_release(&lexicon->ids);
    groups_release(&lexicon->ids_of_concept);
    free(lexicon->concepts.items);
    free(lexicon->profiles.items);
    phrasebook_release(&lexicon->names);
    free(lexicon->phrase_of_name);
    groups_release(&lexicon->phrases_of_concept);
    synonyms_release(&lexicon->synonyms);
}
