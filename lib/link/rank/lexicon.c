#include "link/rank/lexicon.h"

#include "base/unicode.h"
#include "link/mention/abbreviations.h"

enum {
    ACRONYM_BYTES_MOST = 7
};

#define TRIGRAM_PREFIX "link-"
#define AT(member) offsetof(struct lexicon, member)

static const struct {
    const char *name;
    size_t offset;
} SECTIONS[] = {
    {"form-starts", AT(forms.starts)},
    {"form-text", AT(forms.bytes)},
    {"form-slots", AT(forms.slots)},
    {"form-facts", AT(form_facts)},
    {"stem-starts", AT(stems.starts)},
    {"stem-text", AT(stems.bytes)},
    {"stem-slots", AT(stems.slots)},
    {"stem-facts", AT(stem_facts)},
    {"synonym-starts", AT(synonyms.starts)},
    {"synonym-values", AT(synonyms.values)},
    {"opposed-starts", AT(opposed.starts)},
    {"opposed-text", AT(opposed.bytes)},
    {"opposed-slots", AT(opposed.slots)},
    {"bag-starts", AT(bags.starts)},
    {"bag-text", AT(bags.bytes)},
    {"bag-slots", AT(bags.slots)},
    {"bag-entries", AT(bag_starts)},
    {"entries", AT(entries)},
    {"tokens", AT(tokens)},
    {"name-bags", AT(bag_of_name)},
    {"concept-facts", AT(concept_facts)},
    {"concept-starts", AT(concept_ids.starts)},
    {"concept-text", AT(concept_ids.bytes)},
    {"concept-slots", AT(concept_ids.slots)},
    {"profile-starts", AT(profiles.starts)},
    {"profile-values", AT(profiles.values)},
};

static struct section *section_in(const struct lexicon *lexicon, size_t number)
{
    return (struct section *)((char *)lexicon + SECTIONS[number].offset);
}

size_t lexicon_pack(const struct lexicon *lexicon, struct gram_labels *labels,
                    struct packed_part *parts)
{
    size_t count = 0;
    parts[count++] = (struct packed_part){"lexicon", &lexicon->settings, sizeof lexicon->settings};
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        const struct section *section = section_in(lexicon, i);
        parts[count++] = (struct packed_part){SECTIONS[i].name, section->data, section->size};
    }
    return count + gram_packed_parts(&lexicon->trigrams, TRIGRAM_PREFIX, labels, parts + count);
}

void lexicon_unpack(struct lexicon *lexicon, const struct terminology *terms)
{
    const struct packed *file = terms->packed;
    struct section settings = packed_section(file, "lexicon");
    *lexicon = (struct lexicon){.terms = terms,
                                .settings = *FLAT_ITEM(&settings, struct lexicon_settings, 0)};
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++)
        *section_in(lexicon, i) = packed_section(file, SECTIONS[i].name);
    const char *language = lexicon->settings.language;
    struct span name = {language, strnlen(language, sizeof lexicon->settings.language)};
    if (!language_find(&lexicon->language, name) || !lexicon->settings.bag_count ||
        lexicon->settings.bag_count >= lexicon->bag_starts.size / sizeof(uint32_t))
        packed_fail(file, "the linker's settings make no sense");
    gram_packed_open(&lexicon->trigrams, file, TRIGRAM_PREFIX, lexicon->settings.bag_count, true);
}

void lexicon_release(struct lexicon *lexicon)
{
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++)
        flat_release(section_in(lexicon, i));
    gram_index_release(&lexicon->trigrams);
}

void bag_add(struct bag *bag, uint32_t stem)
{
    size_t at = 0;
    while (at < bag->count && bag->stems[at] < stem)
        at++;
    if (at < bag->count && bag->stems[at] == stem)
        return;
    for (size_t i = bag->count++; i > at; i--)
        bag->stems[i] = bag->stems[i - 1];
    bag->stems[at] = stem;
}

uint32_t find_bag(const struct lexicon *lexicon, const struct bag *bag)
{
    uint32_t number = flat_find(&lexicon->bags, bag_key(bag));
    return number < lexicon->settings.bag_count ? number : STRTAB_NONE;
}

struct span entry_spelling(const struct lexicon *lexicon, const struct entry *entry)
{
    struct span spelling = name_set_spelling(lexicon->terms, entry->name, entry->set);
    if (!utf8_is_valid(spelling))
        packed_fail(lexicon->terms->packed, "a name is not UTF-8");
    return spelling;
}

struct stem_facts facts_of_stem(const struct lexicon *lexicon, uint32_t stem)
{
    struct stem_facts facts = {lexicon->settings.strange_weight, false};
    if (stem != STRTAB_NONE)
        facts = *FLAT_ITEM(&lexicon->stem_facts, struct stem_facts, stem);
    if (!(facts.weight > 0 && facts.weight < 100))
        packed_fail(lexicon->terms->packed, "a word's weight is out of range");
    return facts;
}

const struct word_type *look_up_word(const struct lexicon *lexicon, struct phraser *phraser,
                                     size_t word)
{
    struct word_type *type = phrase_type(phraser, word);
    if (!type->is_noted) {
        type->noted_form = flat_find(&lexicon->forms, type_form(phraser, type));
        type->noted_stem = flat_find(&lexicon->stems, type_stem(phraser, type));
        type->is_noted = true;
    }
    return type;
}

bool is_acronym(struct span text)
{
    return text.len <= ACRONYM_BYTES_MOST && !span_find(text, ' ') && count_capitals(text) > 1;
}
