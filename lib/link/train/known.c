#include "link/train/known.h"

#include "link/mention/gold.h"

enum {
    HOLDERS_MOST = 16 // of the concepts that share an alternative id
};

struct known_loading {
    struct known *known;
    const struct known_input *input;
    const struct concepts *concepts;
    struct groups holders; // of each id: the concept whose own it is, else those that list it
    struct strtab sources, mentions, ghosts, golds;
    struct gold gold;
    ARRAY(uint32_t) right; // the concepts of the mention in hand
    struct abbreviator abbreviator;
    struct buf key;
    // Strays are mentions none of whose ids is in the terminology.
    size_t with_ids, strays, distinct_strays;
    struct quoted first_stray;
};

static void find_holders(struct groups *holders, const struct concepts *concepts)
{
    bool *is_owned = NEW_ARRAY(bool, concepts->ids.ids.count);
    for (uint32_t concept = 0; concept < concepts->count; ++concept)
        is_owned[group_at(&concepts->ids_of_concept, concept).values[0]] = true;
    for (uint32_t concept = 0; concept < concepts->count; ++concept) {
        struct group ids = group_at(&concepts->ids_of_concept, concept);
        for (size_t i = 0; i < ids.len; i++)
            if (i == 0 || !is_owned[ids.values[i]])
                groups_add(holders, ids.values[i], concept);
    }
    groups_close(holders);
    free(is_owned);
}

static void add_ghost(struct known_loading *loading, char kind, struct span key)
{
    loading->key.len = 0;
    buf_add_char(&loading->key, kind);
    buf_add(&loading->key, key);
    ARRAY_PUSH(loading->right,
               loading->concepts->count + strtab_add(&loading->ghosts, buf_span(&loading->key)));
}

static void find_concepts(struct known_loading *loading)
{
    const struct strtab *ids = &loading->gold.ids;
    for (uint32_t i = 0; i < ids->count; i++) {
        uint32_t id = strtab_find(&loading->concepts->ids.ids, strtab_key(ids, i));
        struct group holders = group_at(&loading->holders, id);
        for (size_t j = 0; j < MIN(holders.len, HOLDERS_MOST); j++)
            ARRAY_PUSH(loading->right, holders.values[j]);
    }
    loading->with_ids++;
    bool is_new = strtab_add_new(&loading->golds, strtab_key(ids, 0));
    if (loading->right.len)
        return;
    add_ghost(loading, 'i', strtab_key(ids, 0));
    loading->distinct_strays += is_new;
    if (!loading->strays++)
        loading->first_stray = quoted(strtab_key(ids, 0));
}

static void add_mention(struct known_loading *loading, const struct record *record)
{
    struct known *known = loading->known;
    const struct documents *documents = loading->input->documents;
    bool names_document = record->fields > 2;
    struct known_mention mention = {
        .written = strtab_add(&known->texts, span_trim(record->text)),
        .source = names_document ? strtab_add(&loading->sources, document_id(record))
                                 : (uint32_t)known->mentions.len,
        .document = names_document && documents ? strtab_find(&documents->ids, document_id(record))
                                                : STRTAB_NONE,
    };
    size_t count = sort_distinct(loading->right.items, loading->right.len);
    loading->key.len = 0;
    buf_add(&loading->key, PAIR_KEY(mention.written, mention.source));
    buf_add_bytes(&loading->key, loading->right.items, count * sizeof(uint32_t));
    uint32_t number = strtab_add(&loading->mentions, buf_span(&loading->key));
    if (number == known->mentions.len) {
        mention.meant = strtab_add(&known->texts,
                                   mention_meaning(documents, mention.document,
                                                   &loading->abbreviator, span_trim(record->text)));
        ARRAY_PUSH(known->mentions, mention);
        for (size_t i = 0; i < count; i++)
            groups_add(&known->concepts_of_mention, number, loading->right.items[i]);
    }
    known->mentions.items[number].repeats++;
}

static void read_record(struct known_loading *loading, const struct record *record)
{
    check_mention_length(record);
    if (loading->input->visit)
        loading->input->visit(loading->input->context, record);
    gold_read(&loading->gold, record_field(record, record->fields - 2), &loading->concepts->ids,
              record->at);
    if (loading->gold.kind == GOLD_UNANNOTATED || !span_trim(record->text).len)
        return;
    loading->right.len = 0;
    if (loading->gold.kind == GOLD_NO_MATCH)
        add_ghost(loading, 't', span_trim(record->text));
    else
        find_concepts(loading);
    add_mention(loading, record);
}

// A part of a terminology may lack the ids of most mentions, or most ids, but hardly both.
static void report_strays(const struct known_loading *loading, struct place file)
{
    if (2 * loading->strays > loading->with_ids &&
        2 * loading->distinct_strays > loading->golds.count)
        fail_at(file,
                "the terminology, whose ids look like %s, lacks the gold ids of %zu of %zu "
                "mentions, such as %s; they are read from the field before the text, or the one "
                "that --gold picks",
                quoted(strtab_key(&loading->concepts->ids.ids, 0)).text, loading->strays,
                loading->with_ids, loading->first_stray.text);
    if (loading->strays)
        note_at(
            file,
            "mentions taken to have no match, as the terminology lacks their ids, such as %s: %zu",
            loading->first_stray.text, loading->strays);
}

static void read_records(struct known_loading *loading, struct reader *reader)
{
    struct place file = {reader_name(reader), 0};
    const struct record *first = reader_first(reader);
    if (!first)
        fail_at(file, "there are no known mentions");
    if (first->fields < 2)
        fail_at(first->at, "a known mention needs its gold ids and a tab before its text");
    for (struct record record; reader_next(reader, &record);)
        read_record(loading, &record);
    report_strays(loading, file);
    if (!loading->known->mentions.len)
        note_at(file, "the known mentions teach no links, as none has both a gold and a text");
}

void known_read(struct known *known, const struct known_input *input,
                const struct concepts *concepts)
{
    struct known_loading loading = {.known = known, .input = input, .concepts = concepts};
    find_holders(&loading.holders, concepts);
    struct reader *reader = reader_open(input->stream);
    read_records(&loading, reader);
    reader_close(reader);
    groups_close(&known->concepts_of_mention);

    groups_release(&loading.holders);
    strtab_release(&loading.sources);
    strtab_release(&loading.mentions);
    strtab_release(&loading.ghosts);
    strtab_release(&loading.golds);
    gold_release(&loading.gold);
    free(loading.right.items);
    abbreviator_release(&loading.abbreviator);
    buf_release(&loading.key);
}

void known_release(struct known *known)
{
    free(known->mentions.items);
    strtab_release(&known->texts);
    groups_release(&known->concepts_of_mention);
}

static int compare_numbers(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

size_t sort_distinct(uint32_t *numbers, size_t count)
{
    if (count < 2)
        return count;
    qsort(numbers, count, sizeof *numbers, compare_numbers);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (numbers[i] != numbers[kept - 1])
            numbers[kept++] = numbers[i];
    return kept;
}
