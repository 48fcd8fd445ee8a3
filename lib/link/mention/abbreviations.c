#include "link/mention/abbreviations.h"

#include "base/unicode.h"

enum {
    SHORT_FORM_CHARACTERS_MOST = 10,
    ACRONYM_LETTERS_MOST = 6,
    REACH_BYTES = 300 // how far from its bracket a definition, and how long a mention, may be
};

struct search {
    struct abbreviations *found;
    struct abbreviator *scratch;
    const struct terminology *terms;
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

static bool is_bracket(char byte)
{
    return byte == '(' || byte == ')' || byte == '[' || byte == ']';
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

static bool could_be_short_form(struct span text)
{
    if (text.len < 2 || skip_run(text.data, text.data + 1, true) == text.data ||
        span_code_points(text) > SHORT_FORM_CHARACTERS_MOST)
        return false;
    cut_last_word(&text);
    return !span_find(text, ' ');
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

static void define(const struct search *search, struct span short_form, struct span long_form)
{
    if (long_form.len > short_form.len && !holds_word(long_form, short_form) &&
        strtab_add_new(&search->found->folded, key_of(search->scratch, short_form)))
        ARRAY_PUSH(search->found->list, (struct abbreviation){short_form, long_form});
}

static void try_pair(const struct search *search, struct span short_form, struct span before,
                     bool by_name)
{
    if (could_be_short_form(short_form) &&
        !look_up(search->found, key_of(search->scratch, short_form)))
        define(search, short_form,
               find_long_form(&search->scratch->finder, short_form, before,
                              by_name ? search->terms : NULL));
}

// The words between `end` and the bracket or the end of a clause before it.
static struct span clause_before(struct span text, const char *end)
{
    const char *start = end;
    while (start > text.data && end - start < REACH_BYTES && !is_bracket(start[-1]) &&
           !(*start == ' ' && start + 1 < end && strchr(".;:", start[-1])))
        start--;
    while (is_utf8_tail(*start))
        start++;
    return span_trim(span_between(start, end));
}

// "long form (SF)", "long form (SF; remark)", "(long form, SF)" and "SF (long form)".
static void read_brackets(const struct search *search, struct span text, const char *opening)
{
    struct span before = clause_before(text, opening), previous = {0};
    const char *start = opening + 1;
    const char *limit = start + MIN((size_t)(span_end(text) - start), REACH_BYTES);
    for (const char *end = start; end < limit; end++) {
        if (!is_bracket(*end) && *end != ',' && *end != ';')
            continue;
        struct span item = without_quotes(span_trim(span_between(start, end)));
        if (previous.data)
            try_pair(search, item, previous, false);
        try_pair(search, item, before, !previous.data && count_capitals(item) > 1);
        if (!previous.data && span_find(item, ' ')) {
            struct span rest = before;
            try_pair(search, cut_last_word(&rest), item, false);
        }
        if (is_bracket(*end))
            return;
        previous = item;
        start = end + 1;
    }
}

static void collect_undefined_acronyms(const struct search *search, struct span text)
{
    strtab_clear(&search->scratch->acronyms);
    for (struct span word; next_word(&text, &word);)
        if (word.len > 1 && word.len <= ACRONYM_LETTERS_MOST && count_capitals(word) == word.len &&
            !look_up(search->found, key_of(search->scratch, word)) &&
            strtab_add_new(&search->scratch->acronyms, word))
            ARRAY_PUSH(search->scratch->spellings, word);
}

// An acronym that no bracket defines stands for a name in the text with just those initials.
static void spell_out_acronyms(const struct search *search, struct span text)
{
    struct abbreviator *scratch = search->scratch;
    for (struct span first; scratch->acronyms.count && next_word(&text, &first);) {
        char initials[ACRONYM_LETTERS_MOST];
        struct span rest = text, word = first;
        for (size_t count = 0; count < ACRONYM_LETTERS_MOST && word.len >= INITIALLED_BYTES_LEAST &&
                               span_end(word) - first.data < REACH_BYTES;) {
            initials[count++] = (char)(word.data[0] & ~0x20);
            uint32_t acronym = strtab_find(&scratch->acronyms, (struct span){initials, count});
            struct span phrase = span_between(first.data, span_end(word));
            if (acronym != STRTAB_NONE && is_listed_name(&scratch->finder, search->terms, phrase))
                define(search, scratch->spellings.items[acronym], phrase);
            next_word(&rest, &word);
        }
    }
}

void abbreviations_find(struct abbreviations *found, struct abbreviator *scratch, struct span text,
                        const struct terminology *terms)
{
    struct search search = {found, scratch, terms};
    for (const char *at = text.data; at < span_end(text); at++)
        if (*at == '(' || *at == '[')
            read_brackets(&search, text, at);
    scratch->spellings.len = 0;
    collect_undefined_acronyms(&search, text);
    spell_out_acronyms(&search, text);
}

// A whole mention may differ from its short form in letter case and in a plural s.
static struct span expand_whole(const struct abbreviations *known, struct abbreviator *scratch,
                                struct span mention)
{
    struct span key = key_of(scratch, mention);
    const struct abbreviation *found = look_up(known, key);
    if (!found && span_ends_with(mention, SPAN("s")))
        found = look_up(known, (struct span){key.data, key.len - 1});
    if (!found) {
        buf_add_char(&scratch->key, 's');
        found = look_up(known, buf_span(&scratch->key));
        if (found && !span_ends_with(found->short_form, SPAN("s")))
            found = NULL;
    }
    return found ? found->long_form : mention;
}

struct span abbreviations_expand(const struct abbreviations *known, struct abbreviator *scratch,
                                 struct span mention)
{
    if (!known->list.len || mention.len > REACH_BYTES)
        return mention;
    struct span text = expand_whole(known, scratch, span_trim(mention));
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
