#include "link/find/token_features.h"

#include "base/hash.h"
#include "base/unicode.h"
#include "link/phrase/words.h"

// The kinds of features. Their numbers are part of a stored model.
enum {
    // Of a word.
    BIAS = 1,
    FORM,
    SPELLING,
    SHAPE,
    LENGTH,
    ENDING,
    PREFIX,
    SUFFIX,
    GRAM,
    ROLE,
    START_ROLE,
    END_ROLE,
    // Of a word with a neighbour.
    PAIR_BEFORE,
    PAIR_AFTER,
    SHAPE_BEFORE,
    SHAPE_AFTER,
    SPACING,
    // Of a token in a name, or beside one.
    BY_NAMES,
    IN_NAME,
    NAME_SHAPE,
    NAME_FORM,
    NAME_BEFORE,
    NAME_AFTER,
    NAME_EDGES,
    // Of a token in a long form, or in a short form by its long form.
    IN_LONG_FORM,
    LONG_FORM_NAME,
    LONG_FORM_LAST,
    LONG_FORM_ROLE,
    LONG_FORM_WORD,
    SHORT_BEFORE,
    SHORT_AFTER,
    KINDS = 64 // a word's features have a set of kinds for each place
};

enum {
    AFFIX_LETTERS_MOST = 5,
    LENGTH_MOST = 12,
    NAME_LENGTH_MOST = 4,
    GRAM_BYTES = 4,
    GRAMS_MOST = 20,
    LONG_FORM_WORDS_MOST = 6
};

static uint64_t hash_of(struct span text)
{
    return hash_bytes(text.data, text.len, 0);
}

// A run of one class counts up to twice, so "Word" and "WORD" differ, but not "WORD" and "WORDY".
static uint64_t shape_of(struct span written, struct span folded)
{
    uint64_t shape = 0, last = 0, run = 0;
    for (const char *at = written.data, *plain = folded.data; at < span_end(written);) {
        uint32_t point = utf8_next(&at), small = plain < span_end(folded) ? utf8_next(&plain) : 0;
        uint64_t class = point - '0' < 10                       ? '0'
                         : unicode_kind(point) == UNICODE_OTHER ? small
                         : point != small                       ? 'A'
                         : point < 0x250                        ? 'a'
                                                                : 0x100 + point / 0x80;
        run = class == last ? run + 1 : 0;
        last = class;
        if (run < 2)
            shape = feature_of(shape, class);
    }
    return shape;
}

static struct word_traits traits_of(struct feature_reader *reader, const struct word_roles *roles,
                                    uint32_t spelling)
{
    struct name_reader *names = &reader->search.reader;
    struct span folded = raw_tokens_fold(&names->tokens, spelling);
    struct language english;
    language_find(&english, SPAN(LANGUAGE_DEFAULT));
    reader->form.len = 0;
    if (folded.len)
        add_word_form(&reader->form, folded, &english);
    return (struct word_traits){
        .form = hash_of(buf_span(&reader->form)),
        .shape = shape_of(strtab_key(&names->tokens.spellings, spelling), folded),
        .ending = hash_of(last_letters(folded, 3)),
        .role = role_of(roles, folded, names->words.items[spelling].word),
    };
}

void word_features(struct feature_reader *reader, uint32_t spelling, size_t place,
                   struct features *features)
{
    const struct word_traits *traits = &reader->traits.items[spelling];
    uint64_t kinds = (place + 1) * KINDS;
    features->count = 0;
    add_feature(features, kinds + FORM, traits->form);
    if (place + 1 < WORD_REACH || place > WORD_REACH + 1)
        return;
    add_feature(features, kinds + SHAPE, traits->shape);
    add_feature(features, kinds + ROLE, traits->role.own);
    add_feature(features, kinds + ENDING, traits->ending);
    if (place != WORD_REACH)
        return;

    struct raw_tokens *tokens = &reader->search.reader.tokens;
    struct span folded = raw_tokens_fold(tokens, spelling);
    size_t length = span_code_points(folded);
    add_feature(features, BIAS, 0);
    add_feature(features, START_ROLE, traits->role.by_start);
    add_feature(features, END_ROLE, traits->role.by_end);
    add_feature(features, SPELLING, hash_of(strtab_key(&tokens->spellings, spelling)));
    add_feature(features, LENGTH, feature_of(traits->shape, MIN(length, LENGTH_MOST)));
    for (size_t count = 2; count <= AFFIX_LETTERS_MOST && count < length; count++) {
        add_feature(features, PREFIX, hash_of(first_letters(folded, count)));
        add_feature(features, SUFFIX, hash_of(last_letters(folded, count)));
    }
    for (size_t at = 1; at + GRAM_BYTES < folded.len && at <= GRAMS_MOST; at++)
        add_feature(features, GRAM, hash_of((struct span){folded.data + at, GRAM_BYTES}));
}

static void take_notes(struct feature_reader *reader)
{
    struct name_search *search = &reader->search;
    size_t count = tokens_of(reader)->count;
    ARRAY_RESERVE(reader->notes, count);
    struct token_notes *notes = reader->notes.items;
    for (size_t i = 0; i < count; i++)
        notes[i] = (struct token_notes){TAG_OUTSIDE, TAG_OUTSIDE, TAG_OUTSIDE, TAG_OUTSIDE, 0, 0};
    for (size_t i = 0; i < search->names.len; i++) {
        struct token_range name = search->names.items[i];
        for (uint32_t at = name.first; at < name.last; at++) {
            notes[at].in_name = (uint8_t)tag_in(at, name.first, name.last);
            notes[at].name_length = (uint8_t)MIN(name.last - name.first, NAME_LENGTH_MOST);
        }
    }
    for (size_t i = 0; i < search->mentions.len; i++) {
        struct token_range mention = search->mentions.items[i];
        for (uint32_t at = mention.first; at < mention.last; at++)
            notes[at].in_mention = (uint8_t)tag_in(at, mention.first, mention.last);
    }
    reader->long_forms.len = 0;
    for (uint32_t i = 0; i < search->abbreviations.list.len; i++) {
        struct token_range form =
            raw_tokens_within(tokens_of(reader), search->abbreviations.list.items[i].long_form);
        ARRAY_PUSH(reader->long_forms, form);
        for (uint32_t at = form.first; at < form.last; at++) {
            notes[at].in_long_form = (uint8_t)tag_in(at, form.first, form.last);
            notes[at].abbreviation = i;
        }
    }
    for (size_t i = 0; i < search->short_forms.list.len; i++) {
        struct short_form_use use = search->short_forms.list.items[i];
        for (uint32_t at = use.tokens.first; at < use.tokens.last; at++) {
            notes[at].in_short_form = (uint8_t)tag_in(at, use.tokens.first, use.tokens.last);
            notes[at].abbreviation = use.abbreviation;
        }
    }
}

void feature_reader_read(struct feature_reader *reader, const struct word_roles *roles,
                         struct span text)
{
    name_search_run(&reader->search, roles->trie, text);
    take_notes(reader);
    if (reader->era != tokens_of(reader)->era)
        reader->traits.len = 0;
    reader->era = tokens_of(reader)->era;
    while (reader->traits.len < tokens_of(reader)->spellings.count) {
        struct word_traits traits = traits_of(reader, roles, (uint32_t)reader->traits.len);
        ARRAY_PUSH(reader->traits, traits);
    }
}

// A short form is tagged much as its long form would be.
static void add_short_form_features(const struct feature_reader *reader, uint32_t token,
                                    struct features *features)
{
    struct token_notes notes = reader->notes.items[token];
    struct token_range form = reader->long_forms.items[notes.abbreviation];
    uint64_t tag = notes.in_short_form;
    uint64_t as_name = feature_of(reader->notes.items[form.first].in_name,
                                  reader->notes.items[form.last - 1].in_name);
    uint64_t is_mention = notes.in_mention != TAG_OUTSIDE;
    add_feature(features, LONG_FORM_NAME, feature_of(tag, as_name));
    add_feature(features, LONG_FORM_LAST, feature_of(tag, traits_at(reader, form.last - 1)->form));
    add_feature(features, LONG_FORM_ROLE,
                feature_of(tag, traits_at(reader, form.last - 1)->role.own));
    add_feature(features, SHORT_AFTER, feature_of(is_mention, traits_at(reader, token + 1)->form));
    add_feature(features, SHORT_BEFORE,
                feature_of(is_mention, traits_at(reader, (ptrdiff_t)token - 1)->form));
    for (uint32_t at = form.first; at < form.last && at < form.first + LONG_FORM_WORDS_MOST; at++)
        add_feature(features, LONG_FORM_WORD, feature_of(tag, traits_at(reader, at)->form));
}

feature_key by_names_feature(enum tag tag)
{
    return feature_of(BY_NAMES, tag);
}

void context_features(const struct feature_reader *reader, uint32_t token,
                      struct features *features)
{
    const struct raw_token *item = &tokens_of(reader)->items[token];
    const struct word_traits *before = traits_at(reader, (ptrdiff_t)token - 1),
                             *own = traits_at(reader, token), *after = traits_at(reader, token + 1);
    struct token_notes notes = reader->notes.items[token];
    uint64_t spacing = token_touches(item) + 2U * token_touches(item + 1);
    features->count = 0;
    add_feature(features, PAIR_BEFORE, feature_of(before->form, own->form));
    add_feature(features, PAIR_AFTER, feature_of(own->form, after->form));
    add_feature(features, SHAPE_BEFORE, feature_of(own->shape, before->form));
    add_feature(features, SHAPE_AFTER, feature_of(own->shape, after->form));
    add_feature(features, SPACING, feature_of(spacing, own->shape));

    const struct token_notes *all = reader->notes.items;
    uint64_t mention_before = token ? all[token - 1].in_mention : TAG_OUTSIDE;
    uint64_t mention_after =
        token + 1 < tokens_of(reader)->count ? all[token + 1].in_mention : TAG_OUTSIDE;
    add_feature(features, NAME_EDGES,
                (mention_before * TAGS + mention_after) * TAGS + notes.in_mention);
    add_feature(features, IN_NAME,
                ((uint64_t)notes.name_length * TAGS + notes.in_name) * TAGS + notes.in_mention);

    if (notes.in_name != TAG_OUTSIDE) {
        add_feature(features, NAME_SHAPE, feature_of(notes.in_name, own->shape));
        add_feature(features, NAME_FORM, feature_of(notes.in_name, own->form));
        add_feature(features, NAME_BEFORE, feature_of(notes.in_name, before->form));
        add_feature(features, NAME_AFTER, feature_of(notes.in_name, after->form));
    }
    if (notes.in_short_form != TAG_OUTSIDE) {
        add_short_form_features(reader, token, features);
    } else if (notes.in_long_form != TAG_OUTSIDE) {
        struct token_range form = reader->long_forms.items[notes.abbreviation];
        add_feature(features, IN_LONG_FORM,
                    feature_of(notes.in_long_form, all[form.last - 1].in_name));
    }
    features->items[features->count++] = by_names_feature(notes.in_mention);
}

void feature_reader_release(struct feature_reader *reader)
{
    name_search_release(&reader->search);
    free(reader->traits.items);
    free(reader->notes.items);
    free(reader->long_forms.items);
    buf_release(&reader->form);
}
