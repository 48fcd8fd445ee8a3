#include "link/rank/known.h"

#include "link/mention/gold.h"

enum {
    HOLDERS_MOST = 16 // of the concepts that share an alternative id
};

struct loading {
    struct known *known;
    struct lexicon *lexicon;
    const struct documents *documents;
    size_t gold_field;
    struct groups holders; // of each id: the concept whose own it is, else those that list it
    struct strtab sources, examples, uses, gold;
    ARRAY(uint32_t) concepts; // of the mention in hand
    struct normaliser normaliser;
    struct abbreviator abbreviator;
    struct buf key;
    size_t stray_count; // mentions none of whose ids is in the terminology
    struct quoted first_stray;
};

static void find_holders(struct groups *holders, const struct lexicon *lexicon)
{
    bool *is_owned = NEW_ARRAY(bool, lexicon->ids.count);
    for (uint32_t concept = 0; concept < lexicon->concepts.len; ++concept)
        is_owned[group_at(&lexicon->ids_of_concept, concept).values[0]] = true;
    for (uint32_t concept = 0; concept < lexicon->concepts.len; ++concept) {
        struct group ids = group_at(&lexicon->ids_of_concept, concept);
        for (size_t i = 0; i < ids.len; i++)
            if (i == 0 || !is_owned[ids.values[i]])
                groups_add(holders, ids.values[i], concept);
    }
    groups_close(holders);
    free(is_owned);
}

static void find_concepts(struct loading *loading, struct span gold_field)
{
    gold_ids(gold_field, &loading->gold);
    loading->concepts.len = 0;
    for (uint32_t i = 0; i < loading->gold.count; i++) {
        uint32_t id = strtab_find(&loading->lexicon->ids, strtab_key(&loading->gold, i));
        struct group holders = group_at(&loading->holders, id);
        for (size_t j = 0; j < MIN(holders.len, HOLDERS_MOST); j++)
            ARRAY_PUSH(loading->concepts, holders.values[j]);
    }
    if (loading->gold.count && !loading->concepts.len && !loading->stray_count++)
        loading->first_stray = quoted(strtab_key(&loading->gold, 0));
}

static void add_phrase(struct loading *loading, struct span text, uint32_t source)
{
    struct known *known = loading->known;
    struct lexicon *lexicon = loading->lexicon;
    struct word_bag bag;
    bag_fill(&bag, normal_words(&loading->normaliser, text));
    struct span key = bag_key(&bag, &loading->key);
    for (size_t i = 0; key.len && i < loading->concepts.len; i++) {
        uint32_t concept = loading->concepts.items[i];
        uint32_t phrase = MIN(strtab_find(&known->phrases.keys, key), known->phrases.keys.count);
        uint32_t use = strtab_add(&loading->uses, PAIR_KEY(phrase, concept));
        if (use == known->use_counts.len) {
            phrasebook_add(&known->phrases, &lexicon->words, key,
                           (struct phrase_use){.concept = concept});
            ARRAY_PUSH(known->use_counts, 0);
        }
        known->use_counts.items[use] += strtab_add_new(&known->use_sources, PAIR_KEY(use, source));
        known->concept_counts[concept] +=
            strtab_add_new(&known->concept_sources, PAIR_KEY(concept, source));
    }
}

static void add_example(struct loading *loading, const struct record *mention)
{
    struct known *known = loading->known;
    bool names_document = mention->fields > 2 && loading->gold_field > 0;
    struct known_example example = {
        .text = strtab_add(&known->texts, mention->text),
        .source = names_document ? strtab_add(&loading->sources, document_id(mention))
                                 : (uint32_t)known->examples.len,
        .document = names_document && loading->documents
                        ? strtab_find(&loading->documents->ids, document_id(mention))
                        : STRTAB_NONE,
    };
    loading->key.len = 0;
    buf_add(&loading->key, PAIR_KEY(example.text, example.source));
    buf_add_bytes(&loading->key, loading->concepts.items, loading->concepts.len * sizeof(uint32_t));
    uint32_t number = strtab_add(&loading->examples, buf_span(&loading->key));
    if (number == known->examples.len) {
        ARRAY_PUSH(known->examples, example);
        for (size_t i = 0; i < loading->concepts.len; i++)
            groups_add(&known->concepts_of_example, number, loading->concepts.items[i]);
        add_phrase(loading, mention->text, example.source);
        add_phrase(loading,
                   mention_meaning(loading->documents, example.document, &loading->abbreviator,
                                   mention->text),
                   example.source);
    }
    known->examples.items[number].repeats++;
}

static void read_mentions(struct loading *loading, struct reader *reader, const char *gold_field)
{
    struct place file = {reader_name(reader), 0};
    const struct record *first = reader_first(reader);
    if (!first)
        fail_at(file, "there are no known mentions");
    if (first->fields < 2)
        fail_at(first->at, "a known mention needs its gold ids and a tab before its text");
    loading->gold_field =
        gold_field ? reader_field(reader, "--gold", gold_field) : first->fields - 2;
    if (loading->gold_field == first->fields - 1)
        fail_at(first->at, "--gold picks the field that is read as the text; give --known-text");
    for (struct record mention; reader_next(reader, &mention);) {
        check_mention_length(&mention);
        find_concepts(loading, record_field(&mention, loading->gold_field));
        if (loading->concepts.len)
            add_example(loading, &mention);
    }
    const struct lexicon *lexicon = loading->lexicon;
    if (!loading->known->phrases.keys.count)
        fail_at(file,
                "no gold id is in the terminology, whose ids look like %s; they are read from the "
                "field before the text, or the one that --gold picks",
                quoted(strtab_key(&lexicon->ids, 0)).text);
    if (loading->stray_count)
        note_at(file, "mentions left out because the terminology lacks their ids, such as %s: %zu",
                loading->first_stray.text, loading->stray_count);
}

void known_load(struct known *known, struct stream stream, const char *gold_field,
                struct lexicon *lexicon, const struct documents *documents, size_t threads)
{
    struct loading loading = {.known = known, .lexicon = lexicon, .documents = documents};
    known->concept_counts = NEW_ARRAY(uint32_t, lexicon->concepts.len);
    find_holders(&loading.holders, lexicon);
    struct reader *reader = reader_open(stream);
    read_mentions(&loading, reader, gold_field);
    reader_close(reader);
    groups_close(&known->concepts_of_example);
    phrasebook_close(&known->phrases, threads);

    groups_release(&loading.holders);
    strtab_release(&loading.sources);
    strtab_release(&loading.examples);
    strtab_release(&loading.uses);
    strtab_release(&loading.gold);
    free(loading.concepts.items);
    normaliser_release(&loading.normaliser);
    abbreviator_release(&loading.abbreviator);
    buf_release(&loading.key);
}

void known_release(struct known *known)
{
    free(known->examples.items);
    strtab_release(&known->texts);
    groups_release(&known->concepts_of_example);
    phrasebook_release(&known->phrases);
    free(known->use_counts.items);
    free(known->concept_counts);
    strtab_release(&known->use_sources);
    strtab_release(&known->concept_sources);
}

static bool has_source(const struct strtab *pairs, uint32_t number, uint32_t source)
{
    return source != STRTAB_NONE && strtab_find(pairs, PAIR_KEY(number, source)) != STRTAB_NONE;
}

uint32_t known_use_count(const struct known *known, uint32_t use, uint32_t without)
{
    return known->use_counts.items[use] - has_source(&known->use_sources, use, without);
}

uint32_t known_concept_count(const struct known *known, uint32_t concept, uint32_t without)
{
    uint32_t count = known->concept_counts ? known->concept_counts[concept] : 0;
    return count ? count - has_source(&known->concept_sources, concept, without) : 0;
}
