#include "link/mention/abbreviations.h"

#include "base/unicode.h"

enum {
    ACRONYM_LETTERS_MOST = 6,
    REACH_BYTES = 300 // how far from its bracket a definition, and how long a mention, may be
};

struct search {
    struct abbreviations *found;
    struct abbreviator *scratch;
    const struct name_lookup *names;
};

static bool is_ascii_capital(char byte)
{
    return byte >= 'A' && byte <= 'Z';
}

// Passes over the characters that belong in a word, or else over those that don't.
static inline const char *skip_run(const char *at, const char *limit, bool of_word)
{
    for (const char *next = at; at < limit; at = next) {
        uint32_t point = utf8_next(&next);
        bool in_word = point < 0x80 ? is_ascii_digit(*at) || is_ascii_capital((char)(*at & ~0x20))
                                    : unicode_kind(point) != UNICODE_OTHER;
        if (in_word != of_word)
            break;
    }
    return at;
}

static struct span without_quotes(struct span text)
{
    static const char *const pairs[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"},
                                           {"‘", "’"},   {"«", "»"}, {"„", "“"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        struct span opening = span_of(pairs[i][0]), closing = span_of(pairs[i][1]);
        if (span_starts_with(text, opening) &&
            span_ends_with(span_skip(text, opening.len), closing))
            return (struct span){text.data + opening.len, text.len - opening.len - closing.len};
    }
    return text;
}

// Takes the next run of letters and digits off `rest`, with what comes before it.
static bool next_word(struct span *rest, struct span *word)
{
    const char *limit = span_end(*rest), *start = skip_run(rest->data, limit, false);
    const char *end = skip_run(start, limit, true);
    *word = span_between(start, end);
    *rest = span_between(end, limit);
    return word->len > 0;
}

size_t count_capitals(struct span text)
{
    size_t capitals = 0;
    for (size_t i = 0; i < text.len; i++)
        capitals += is_ascii_capital(text.data[i]);
    return capitals;
}

static bool holds_word(struct span text, struct span wanted)
{
    for (struct span word; next_word(&text, &word);)
        if (span_equal_nocase(word, wanted))
            return true;
    return false;
}

// It starts with a letter or digit, and has at most two words.
static bool could_be_short_form(struct span text)
{
    if (text.len < 2 || text.len > 4 * SHORT_FORM_CHARACTERS_MOST ||
        span_code_points(text) > SHORT_FORM_CHARACTERS_MOST ||
        skip_run(text.data, text.data + 1, true) == text.data)
        return false;
    while (text.len && !is_ascii_space(span_end(text)[-1]))
        text.len--;
    return !span_find(span_trim(text), ' ');
}

static struct span key_of(struct abbreviator *scratch, struct span short_form)
{
    scratch->key.len = 0;
    fold_name(&scratch->finder.folder, short_form, &scratch->key);
    return buf_span(&scratch->key);
}

static const struct abbreviation *look_up(const struct abbreviations *known, struct span key)
{
    uint32_t number = strtab_find(&known->folded, key);
    return number == STRTAB_NONE ? NULL : &known->list.items[number];
}

static bool define(const struct search *search, struct span short_form, struct span long_form)
{
    if (long_form.len <= short_form.len || holds_word(long_form, short_form))
        return false;
    if (strtab_add_new(&search->found->folded, key_of(search->scratch, short_form)))
        ARRAY_PUSH(search->found->list,
                   (struct abbreviation){short_form, without_quotes(long_form)});
    return true;
}

static bool try_pair(const struct search *search, struct span short_form, struct span before,
                     bool by_name)
{
    if (!could_be_short_form(short_form))
        return false;
    const struct name_lookup *names =
        by_name && count_capitals(short_form) > 1 ? search->names : NULL;
    return define(search, short_form,
                  find_long_form(&search->scratch->finder, short_form, before, names));
}

// A comma among locants, as in "3,7-dimethyl" and "N,N-diethyl", is part of a word.
static bool is_among_locants(const char *comma, const char *limit)
{
    const char *at = skip_run(comma + 1, limit, true);
    return at > comma + 1 && at < limit && (is_ascii_digit(comma[1]) || *at == '-' || *at == '\'');
}

// Brackets hold items, split by commas and semicolons. Returns the end of the one at `start`: such
// a sign, the closing bracket, or one that opens a further remark. NULL if there is none.
static const char *item_end(const char *start, const char *limit)
{
    size_t depth = 0;
    for (const char *at = start; at < limit; at++) {
        if (is_opening_bracket(*at)) {
            if (!depth++ && at[-1] == ' ')
                return at;
        } else if (is_closing_bracket(*at)) {
            if (!depth--)
                return at;
        } else if (!depth && (*at == ';' || (*at == ',' && !is_among_locants(at, limit)))) {
            return at;
        }
    }
    return NULL;
}

// The word before a bracket, if it could be the short form of what the bracket holds.
static struct span short_form_before(struct span before)
{
    struct clause clause = {0};
    clause_read(&clause, before, 1);
    struct span word = clause.count ? clause_words(&clause, 1) : SPAN("");
    return could_be_short_form(word) ? word : SPAN("");
}

// "long form (SF)", "long form (SF; remark)", "(long form, SF)" and "SF (long form)".
static void read_brackets(const struct search *search, struct span text, const char *opening)
{
    const char *reach = opening - MIN((size_t)(opening - text.data), REACH_BYTES);
    while (is_utf8_tail(*reach))
        reach++;
    struct span before = span_between(reach, opening), previous = {0};
    const char *inside = opening + 1;
    const char *limit = inside + MIN((size_t)(span_end(text) - inside), REACH_BYTES);
    bool may_spell_out = true; // the items so far may be the long form of the word before
    for (const char *start = inside, *end; (end = item_end(start, limit)); start = end + 1) {
        struct span item = without_quotes(span_trim(span_between(start, end)));
        if ((previous.data && try_pair(search, item, previous, false)) ||
            try_pair(search, item, before, !previous.data))
            may_spell_out = false;
        struct span items = without_quotes(span_trim(span_between(inside, end)));
        if (may_spell_out && (span_find(items, ' ') || 2 * count_capitals(items) < items.len / 2))
            may_spell_out = !try_pair(search, short_form_before(before), items, false);
        if (*end != ',' && *end != ';')
            return;
        may_spell_out &= *end == ',';
        previous = item;
    }
}

void abbreviations_in_brackets(struct abbreviations *found, struct abbreviator *scratch,
                               struct span text, const struct name_lookup *names)
{
    struct search search = {found, scratch, names};
    strtab_clear(&found->folded);
    found->list.len = 0;
    const char *round = span_find(text, '('), *square = span_find(text, '[');
    while (round || square) {
        const char **next = !square || (round && round < square) ? &round : &square;
        read_brackets(&search, text, *next);
        *next = span_find(span_between(*next + 1, span_end(text)), **next);
    }
}

// A terminology's names are in order of length, and then of their folded bytes.
static bool is_listed_name(struct abbreviator *scratch, struct span text)
{
    scratch->expanded.len = 0;
    fold_name(&scratch->finder.folder, text, &scratch->expanded);
    struct span wanted = buf_span(&scratch->expanded);
    size_t wanted_length = span_code_points(wanted);
    for (uint32_t low = 0, high = scratch->terms->name_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        struct span name = key_of(scratch, name_spelling(scratch->terms, middle));
        size_t length = span_code_points(name);
        int order = length == wanted_length ? span_compare(name, wanted)
                                            : (length < wanted_length ? -1 : 1);
        if (order == 0)
            return true;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

static struct span longest_listed_name(void *scratch, const struct clause *clause)
{
    for (size_t count = clause->count; count; count--)
        if (is_listed_name(scratch, clause_words(clause, count)))
            return clause_words(clause, count);
    return (struct span){0};
}

// Returns a bit for each letter that one of them starts with.
static uint32_t collect_undefined_acronyms(const struct search *search, struct span text)
{
    uint32_t initials = 0;
    strtab_clear(&search->scratch->acronyms);
    search->scratch->spellings.len = 0;
    for (struct span word; next_word(&text, &word);)
        if (word.len > 1 && word.len <= ACRONYM_LETTERS_MOST && is_ascii_capital(word.data[1]) &&
            count_capitals(word) == word.len &&
            !look_up(search->found, key_of(search->scratch, word)) &&
            strtab_add_new(&search->scratch->acronyms, word)) {
            ARRAY_PUSH(search->scratch->spellings, word);
            initials |= 1U << (word.data[0] & 31);
        }
    return initials;
}

// An acronym that no bracket defines stands for a name in the text with just those initials.
static void spell_out_acronyms(const struct search *search, struct span text)
{
    struct abbreviator *scratch = search->scratch;
    uint32_t wanted = collect_undefined_acronyms(search, text);
    for (struct span first; wanted && next_word(&text, &first);) {
        if (!(wanted >> (first.data[0] & 31) & 1))
            continue;
        char initials[ACRONYM_LETTERS_MOST];
        struct span rest = text, word = first;
        for (size_t count = 0; count < ACRONYM_LETTERS_MOST && word.len >= INITIALLED_BYTES_LEAST &&
                               span_end(word) - first.data < REACH_BYTES;) {
            initials[count++] = (char)(word.data[0] & ~0x20);
            uint32_t acronym = strtab_find(&scratch->acronyms, (struct span){initials, count});
            struct span phrase = span_between(first.data, span_end(word));
            if (acronym != STRTAB_NONE && is_listed_name(scratch, phrase))
                define(search, scratch->spellings.items[acronym], phrase);
            next_word(&rest, &word);
        }
    }
}

void abbreviations_find(struct abbreviations *found, struct abbreviator *scratch, struct span text,
                        const struct terminology *terms)
{
    scratch->terms = terms;
    abbreviations_in_brackets(found, scratch, text,
                              &(struct name_lookup){longest_listed_name, scratch, false});
    spell_out_acronyms(&(struct search){found, scratch, NULL}, text);
}

const struct abbreviation *abbreviation_of(const struct abbreviations *known,
                                           struct abbreviator *scratch, struct span text)
{
    struct span key = key_of(scratch, text);
    const struct abbreviation *found = look_up(known, key);
    if (!found && span_ends_with(text, SPAN("s")))
        found = look_up(known, (struct span){key.data, key.len - 1});
    if (!found) {
        buf_add_char(&scratch->key, 's');
        found = look_up(known, buf_span(&scratch->key));
        if (found && !span_ends_with(found->short_form, SPAN("s")))
            found = NULL;
    }
    return found;
}

struct span abbreviations_expand(const struct abbreviations *known, struct abbreviator *scratch,
                                 struct span mention)
{
    if (!known->list.len || mention.len > REACH_BYTES)
        return mention;
    const struct abbreviation *whole = abbreviation_of(known, scratch, span_trim(mention));
    struct span text = whole ? whole->long_form : span_trim(mention);
    const char *copied = text.data;
    scratch->expanded.len = 0;
    // Among other words the case must match, or "AS" would be found in "as".
    for (struct span rest = text, word; next_word(&rest, &word);) {
        const struct abbreviation *found = look_up(known, key_of(scratch, word));
        if (!found || !span_equal(found->short_form, word))
            continue;
        struct span long_form = found->long_form, first;
        if (next_word(&long_form, &first) && holds_word(text, first))
            continue; // the mention spells it out already
        buf_add(&scratch->expanded, span_between(copied, word.data));
        buf_add(&scratch->expanded, found->long_form);
        copied = span_end(word);
    }
    buf_add(&scratch->expanded, span_between(copied, span_end(text)));
    return buf_span(&scratch->expanded);
}

void abbreviations_release(struct abbreviations *found)
{
    strtab_release(&found->folded);
    free(found->list.items);
}

void abbreviator_release(struct abbreviator *scratch)
{
    long_form_finder_release(&scratch->finder);
    buf_release(&scratch->key);
    buf_release(&scratch->expanded);
    strtab_release(&scratch->acronyms);
    free(scratch->spellings.items);
}
