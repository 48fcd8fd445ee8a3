#include "link/rank/lexicon_build.h"

#include "link/rank/opposites.h"
#include "link/rank/synonyms.h"
#include "link/rank/word_weights.h"

struct lexicon_draft {
    const struct lexicon_input *input;
    struct phraser phraser;
    struct strtab forms, stems, bags;
    ARRAY(struct form_facts) form_facts;
    ARRAY(uint32_t) tokens;
    ARRAY(struct entry) entries; // in the order of their coming
    ARRAY(uint32_t) bag_of_entry;
    struct groups entries_of_bag; // which gives their final order
    ARRAY(struct concept_facts) concepts;
    uint32_t *bag_of_name;
};

static const struct word_type *number_word(struct lexicon_draft *draft, size_t word)
{
    struct phraser *phraser = &draft->phraser;
    struct word_type *type = phrase_type(phraser, word);
    if (!type->is_noted) {
        type->noted_form = strtab_add(&draft->forms, type_form(phraser, type));
        type->noted_stem = strtab_add(&draft->stems, type_stem(phraser, type));
        type->is_noted = true;
        if (type->noted_form == draft->form_facts.len)
            ARRAY_PUSH(draft->form_facts, (struct form_facts){type->noted_stem, type->kind});
    }
    return type;
}

// Adds the text's tokens, sets the entry's place among them, and returns its bag.
static uint32_t add_phrase(struct lexicon_draft *draft, struct span text, struct entry *entry)
{
    phrase_read(&draft->phraser, text);
    if (draft->tokens.len > UINT32_MAX - PHRASE_WORDS_MOST)
        fail("the names have more than the limit of 4 Gi words");
    entry->first_token = (uint32_t)draft->tokens.len;
    entry->token_count = (uint16_t)MIN(draft->phraser.words.len, PHRASE_WORDS_MOST);
    struct bag bag;
    bag.count = 0;
    for (size_t i = 0; i < entry->token_count; i++) {
        const struct word_type *type = number_word(draft, i);
        ARRAY_PUSH(draft->tokens, token_of(type->noted_form, draft->phraser.words.items[i]));
        if (is_content(type->kind))
            bag_add(&bag, type->noted_stem);
    }
    return strtab_add(&draft->bags, bag_key(&bag));
}

static void add_entry(struct lexicon_draft *draft, uint32_t bag, struct entry entry)
{
    ARRAY_PUSH(draft->entries, entry);
    ARRAY_PUSH(draft->bag_of_entry, bag);
    while (draft->concepts.len <= entry.concept)
        ARRAY_PUSH(draft->concepts, (struct concept_facts){(uint32_t)draft->entries.len - 1, 0, 0});
    if (entry.is_preferred)
        draft->concepts.items[entry.concept].preferred_entry = (uint32_t)draft->entries.len - 1;
}

static bool has_small_letter(struct span text)
{
    for (size_t i = 0; i < text.len; i++)
        if (text.data[i] >= 'a' && text.data[i] <= 'z')
            return true;
    return false;
}

static void add_names(struct lexicon_draft *draft)
{
    const struct terminology *terms = draft->input->terms;
    const struct concepts *concepts = draft->input->concepts;
    uint32_t *bag_of_name = draft->bag_of_name = NEW_ARRAY(uint32_t, terms->name_count);
    size_t in_small_letters = 0;
    struct entry entry = {0};
    for (size_t i = 0; i < concepts->uses.len; i++) {
        struct name_use use = concepts->uses.items[i];
        struct span spelling = name_set_spelling(terms, use.name, use.set);
        if (use.set == 0)
            bag_of_name[use.name] = add_phrase(draft, spelling, &entry);
        entry = (struct entry){
            use.concept,       use.name,          use.set,       0,
            entry.first_token, entry.token_count, use.preferred, is_acronym(spelling)};
        add_entry(draft, bag_of_name[use.name], entry);
        in_small_letters += has_small_letter(spelling);
    }
    for (size_t i = 0; in_small_letters < concepts->uses.len / 4 && i < draft->entries.len; i++)
        draft->entries.items[i].is_acronym = false;
}

static void add_known(struct lexicon_draft *draft, uint32_t *entry_of_known)
{
    // An entry is told by its concept, its capitals and its tokens.
    struct strtab entries = {0}, entry_sources = {0}, concept_sources = {0};
    struct buf key = {0};
    uint32_t first_entry = (uint32_t)draft->entries.len;
    for (size_t i = 0; i < draft->input->known_count; i++) {
        struct known_phrase known = draft->input->known[i];
        struct entry entry = {.concept = known.concept, .is_acronym = is_acronym(known.text)};
        uint32_t bag = add_phrase(draft, known.text, &entry);
        key.len = 0;
        buf_add(&key, PAIR_KEY(known.concept, entry.is_acronym));
        buf_add_bytes(&key, draft->tokens.items + entry.first_token,
                      entry.token_count * sizeof(uint32_t));
        uint32_t number = entry_of_known[i] = first_entry + strtab_add(&entries, buf_span(&key));
        if (number == draft->entries.len)
            add_entry(draft, bag, entry);
        else
            draft->tokens.len = entry.first_token;
        draft->entries.items[number].sources +=
            strtab_add_new(&entry_sources, PAIR_KEY(number, known.source));
        draft->concepts.items[known.concept].sources +=
            strtab_add_new(&concept_sources, PAIR_KEY(known.concept, known.source));
    }
    strtab_release(&entries);
    strtab_release(&entry_sources);
    strtab_release(&concept_sources);
    buf_release(&key);
}

// Numbers the bags again, in order of the length of their text, as a stored gram index needs them.
static void sort_bags(struct lexicon_draft *draft)
{
    struct groups by_length = {0};
    for (uint32_t bag = 0; bag < draft->bags.count; bag++) {
        struct span key = strtab_key(&draft->bags, bag);
        size_t length = 0;
        for (const uint32_t *stem = (const void *)key.data; stem < (const uint32_t *)span_end(key);
             stem++)
            length += span_code_points(strtab_key(&draft->stems, *stem)) + 2;
        groups_add(&by_length, (uint32_t)length, bag);
    }
    groups_close(&by_length);
    struct strtab sorted = {0};
    uint32_t *new_number = NEW_ARRAY(uint32_t, draft->bags.count);
    for (const uint32_t *bag = by_length.values; bag < by_length.values + draft->bags.count; bag++)
        new_number[*bag] = strtab_add(&sorted, strtab_key(&draft->bags, *bag));
    for (size_t i = 0; i < draft->entries.len; i++)
        groups_add(&draft->entries_of_bag, new_number[draft->bag_of_entry.items[i]], (uint32_t)i);
    for (uint32_t name = 0; name < draft->input->terms->name_count; name++)
        draft->bag_of_name[name] = new_number[draft->bag_of_name[name]];
    strtab_release(&draft->bags);
    draft->bags = sorted;
    groups_release(&by_length);
    free(new_number);
    free(draft->bag_of_entry.items);
}

// Puts the entries and their tokens in the order of their bags, so that a search reads few places.
static void sort_entries(struct lexicon *lexicon, struct lexicon_draft *draft,
                         uint32_t *entry_of_known)
{
    size_t count = draft->entries.len, token_count = 0;
    struct flat_lists order = flat_lists_of(&draft->entries_of_bag, draft->bags.count);
    const uint32_t *old_number = SECTION_ITEMS(&order.values, uint32_t, 0, count);
    uint32_t *new_number = NEW_ARRAY(uint32_t, count);
    uint32_t *tokens = NEW_ARRAY(uint32_t, draft->tokens.len);
    struct entry *entries = NEW_ARRAY(struct entry, count);
    for (uint32_t i = 0, last_start = UINT32_MAX, new_start = 0; i < count; i++) {
        new_number[old_number[i]] = i;
        entries[i] = draft->entries.items[old_number[i]];
        if (entries[i].token_count && entries[i].first_token != last_start) {
            last_start = entries[i].first_token;
            new_start = (uint32_t)token_count;
            memcpy(tokens + new_start, draft->tokens.items + last_start,
                   entries[i].token_count * sizeof *tokens);
            token_count += entries[i].token_count;
        }
        entries[i].first_token = new_start;
    }
    for (struct concept_facts *facts = draft->concepts.items;
         facts < draft->concepts.items + draft->concepts.len; facts++)
        facts->preferred_entry = new_number[facts->preferred_entry];
    for (size_t i = 0; i < draft->input->known_count; i++)
        entry_of_known[i] = new_number[entry_of_known[i]];
    lexicon->bag_starts = order.starts;
    lexicon->entries = flat_array(entries, count, sizeof *entries);
    lexicon->tokens = flat_array(tokens, token_count, sizeof *tokens);
    flat_release(&order.values);
    free(new_number);
    free(draft->entries.items);
    free(draft->tokens.items);
}

static void group_bags(struct concept_bags *groups, const struct lexicon *lexicon,
                       struct lexicon_draft *draft)
{
    // Each holds the last bag that the concept got, plus 1.
    uint32_t *last_named = NEW_ARRAY(uint32_t, draft->concepts.len);
    uint32_t *last_known = NEW_ARRAY(uint32_t, draft->concepts.len);
    const uint32_t *starts = (const uint32_t *)lexicon->bag_starts.data;
    for (uint32_t bag = 0; bag < lexicon->settings.bag_count; bag++)
        for (uint32_t number = starts[bag]; number < starts[bag + 1]; number++) {
            const struct entry *entry = entry_at(lexicon, number);
            uint32_t *last = &(entry->sources ? last_known : last_named)[entry->concept];
            if (*last == bag + 1)
                continue;
            *last = bag + 1;
            groups_add(entry->sources ? &groups->known : &groups->named, entry->concept, bag);
            draft->concepts.items[entry->concept].name_bags += !entry->sources;
        }
    groups_close(&groups->named);
    groups_close(&groups->known);
    free(last_named);
    free(last_known);
}

static void index_trigrams(struct lexicon *lexicon, size_t threads)
{
    uint32_t count = lexicon->settings.bag_count;
    uint64_t *starts = NEW_ARRAY(uint64_t, count + 1);
    struct buf text = {0};
    for (uint32_t bag = 0; bag < count; bag++) {
        struct group stems = stems_of_bag(lexicon, bag);
        for (size_t i = 0; i < stems.len; i++) {
            buf_add_char(&text, ' ');
            buf_add_field(&text, flat_key(&lexicon->stems, stems.values[i]), ' ');
        }
        if (!stems.len)
            buf_add(&text, SPAN("   "));
        starts[bag + 1] = text.len;
    }
    struct gram_spec trigrams = gram_spec_plain(3, false);
    gram_index_build(&lexicon->trigrams, &trigrams, &(struct string_list){count, starts, text.data},
                     true, threads);
    free(starts);
    buf_release(&text);
}

static struct flat_table list_ids(const struct concepts *concepts)
{
    struct strtab lists = {0};
    struct buf list = {0};
    for (uint32_t concept = 0; concept < concepts->count; ++concept) {
        struct group ids = group_at(&concepts->ids_of_concept, concept);
        list.len = 0;
        for (size_t i = 0; i < ids.len; i++)
            buf_add_field(&list, strtab_key(&concepts->ids.ids, ids.values[i]), '|');
        strtab_add(&lists, (struct span){list.data, list.len - 1});
    }
    buf_release(&list);
    return flat_table_of(&lists);
}

void lexicon_build(struct lexicon *lexicon, const struct lexicon_input *input,
                   uint32_t *entry_of_known, size_t threads)
{
    *lexicon = (struct lexicon){.terms = input->terms, .language = input->language};
    memcpy(lexicon->settings.language, input->language.name, sizeof input->language.name);
    lexicon->settings.concept_count = input->concepts->count;

    // Read every phrase.
    struct lexicon_draft draft = {.input = input};
    phraser_init(&draft.phraser, &input->language);
    add_names(&draft);
    uint32_t stems_in_names = draft.stems.count;
    add_known(&draft, entry_of_known);
    phrase_read(&draft.phraser, stand_in_words(&input->language));
    for (size_t word = 0; word < draft.phraser.words.len; word++)
        number_word(&draft, word);
    phraser_release(&draft.phraser);

    // Lay them out.
    uint32_t stem_count = draft.stems.count;
    lexicon->settings.bag_count = draft.bags.count;
    sort_bags(&draft);
    lexicon->bag_of_name =
        flat_array(draft.bag_of_name, input->terms->name_count, sizeof(uint32_t));
    sort_entries(lexicon, &draft, entry_of_known);
    lexicon->forms = flat_table_of(&draft.forms);
    lexicon->form_facts = FLAT_ARRAY(draft.form_facts);
    lexicon->stems = flat_table_of(&draft.stems);
    lexicon->bags = flat_table_of(&draft.bags);
    lexicon->concept_ids = list_ids(input->concepts);
    index_trigrams(lexicon, threads);

    // Learn from them.
    struct concept_bags groups = {0};
    group_bags(&groups, lexicon, &draft);
    lexicon->concept_facts = FLAT_ARRAY(draft.concepts);
    weigh_words(lexicon, &groups, stem_count, stems_in_names);
    struct word_pairs pairs = {0};
    word_pairs_count(&pairs, lexicon, &groups.named);
    lexicon->synonyms = synonyms_of(&pairs, lexicon, stem_count);
    lexicon->opposed = opposed_prefixes(&pairs, lexicon, stems_in_names);
    word_pairs_release(&pairs);
    groups_release(&groups.named);
    groups_release(&groups.known);
}
