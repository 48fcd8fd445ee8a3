#include "link/mention/long_form.h"

#include "base/unicode.h"

enum {
    SPARE_WORDS_MOST = 5,   // that a long form has beyond one for each letter
    NAME_WORDS_MOST = 8,    // of a long form that only its being a name shows
    NEAR_LETTERS_LEAST = 4, // of a short form that may have a letter which its long form lacks
};

// A short form's letters and digits, in lower case and without accents.
struct letters {
    size_t count;
    uint32_t each[SHORT_FORM_CHARACTERS_MOST];
    unsigned parts; // a bit for each that follows a hyphen or the like
    bool has_capital;
};

void clause_read(struct clause *clause, struct span before, size_t words_most)
{
    before = span_trim(before);
    const char *at = clause->end = span_end(before);
    clause->count = 0;
    while (clause->count < words_most && at > before.data && !strchr(".;:", at[-1])) {
        const char *word_end = at;
        size_t depth = 0;
        for (; at > before.data && (depth || !is_ascii_space(at[-1])); at--) {
            if (is_opening_bracket(at[-1]) && !depth--)
                break;
            depth += is_closing_bracket(at[-1]);
        }
        // The word is empty, or closes a bracket that was never opened.
        if (at == word_end || (depth && at == before.data))
            return;
        clause->starts[clause->count++] = at;
        while (at > before.data && is_ascii_space(at[-1]))
            at--;
    }
}

static uint32_t wide_letter(struct long_form_finder *finder, const char *at, bool *is_capital)
{
    const char *end = at;
    uint32_t written = utf8_next(&end);
    if (unicode_kind(written) != UNICODE_LETTER)
        return 0;
    finder->letter.len = 0;
    fold_text(&finder->folder, span_between(at, end), &finder->letter);
    const char *cursor = finder->letter.data;
    uint32_t folded = finder->letter.len ? utf8_next(&cursor) : written;
    *is_capital |= folded != written;
    return unicode_base_letter(folded);
}

// The letter or digit that starts at this byte, as `struct letters` holds it; else 0.
static inline uint32_t letter_at(struct long_form_finder *finder, const char *at, bool *is_capital)
{
    uint8_t byte = (uint8_t)*at, lower = byte | 0x20;
    if (byte >= 0x80)
        return is_utf8_tail(*at) ? 0 : wide_letter(finder, at, is_capital);
    if (lower < 'a' || lower > 'z')
        return is_ascii_digit(*at) ? byte : 0;
    *is_capital |= byte != lower;
    return lower;
}

static inline bool is_letter(struct long_form_finder *finder, const char *at, uint32_t letter)
{
    return letter_at(finder, at, &(bool){false}) == letter;
}

static struct letters letters_of(struct long_form_finder *finder, struct span short_form)
{
    struct letters letters = {0};
    for (const char *at = short_form.data; at < span_end(short_form); at++) {
        uint32_t letter = letter_at(finder, at, &letters.has_capital);
        if (letter && letters.count < SHORT_FORM_CHARACTERS_MOST)
            letters.each[letters.count++] = letter;
        else if ((uint8_t)*at < 0x80)
            letters.parts |= 1U << letters.count;
    }
    return letters;
}

static bool follows_a_letter(struct span text, const char *at)
{
    if (at == text.data)
        return false;
    do
        at--;
    while (is_utf8_tail(*at));
    return unicode_kind(utf8_next(&at)) != UNICODE_OTHER;
}

// The last words, or parts of hyphenated ones, may have just these initials, in any order, as when
// the short form is Latin. Returns where they start, or NULL.
static const char *match_initials(struct long_form_finder *finder, const struct letters *letters,
                                  struct span text)
{
    const char *at = span_end(text);
    unsigned taken = 0;
    for (size_t part = 0; part < letters->count; part++) {
        while (at > text.data && (at[-1] == ' ' || at[-1] == '-'))
            at--;
        const char *end = at;
        while (at > text.data && at[-1] != ' ' && at[-1] != '-')
            at--;
        if (end - at < INITIALLED_BYTES_LEAST)
            return NULL;
        size_t i = 0;
        while (i < letters->count && (taken >> i & 1 || !is_letter(finder, at, letters->each[i])))
            i++;
        if (i == letters->count)
            return NULL;
        taken |= 1U << i;
    }
    return at;
}

// Schwartz and Hearst (2003): from the end, the letters come in order, and the first starts a word.
// Letter `lacking`, unless that is 0, is passed over; to make up for that, no word may then serve
// two parts of the short form. Returns where the first letter is, or NULL.
static const char *match_letters(struct long_form_finder *finder, const struct letters *letters,
                                 struct span text, size_t lacking)
{
    const char *at = span_end(text);
    for (size_t i = letters->count; i-- > 0;) {
        if (!lacking || i != lacking) {
            do {
                if (at == text.data)
                    return NULL;
                at--;
            } while (!is_letter(finder, at, letters->each[i]) ||
                     (i == 0 && follows_a_letter(text, at)));
        }
        while (lacking && (letters->parts >> i & 1) && follows_a_letter(text, at))
            at--;
    }
    return at;
}

// The whole words from `first` on; nothing if that is NULL, or in a remark in brackets.
static struct span words_from(const struct clause *clause, const char *first)
{
    if (!first)
        return (struct span){0};
    size_t count = 1;
    while (clause->starts[count - 1] > first)
        count++;
    struct span words = clause_words(clause, count);
    struct span word =
        span_trim(span_between(words.data, count > 1 ? clause->starts[count - 2] : clause->end));
    bool is_remark = is_opening_bracket(word.data[0]) && is_closing_bracket(span_end(word)[-1]);
    return is_remark ? (struct span){0} : words;
}

// For a short form whose letters are not all there: the longer of the name that ends here, as in
// "mucoviscidosis (CF)", and the words that lack one inner letter: "anterior infarction (ANT-MI)".
static struct span loose_long_form(struct long_form_finder *finder, const struct letters *letters,
                                   const struct clause *clause, struct span name,
                                   bool needs_initial)
{
    // A name that lacks even the first letter is more likely followed by its gene or a source.
    struct span longest = {0};
    for (size_t i = 0; i < name.len && !longest.len; i++)
        if (is_letter(finder, name.data + i, letters->each[0]) &&
            !(needs_initial && follows_a_letter(name, name.data + i)))
            longest = name;
    for (size_t i = 1; letters->count >= NEAR_LETTERS_LEAST && i + 1 < letters->count; i++) {
        bool is_digit = letters->each[i] <= '9'; // a number is never left out
        struct span words =
            is_digit ? longest
                     : words_from(clause, match_letters(finder, letters,
                                                        clause_words(clause, clause->count), i));
        if (words.len > longest.len)
            return words;
    }
    return longest;
}

struct span find_long_form(struct long_form_finder *finder, struct span short_form,
                           struct span before, const struct name_lookup *names)
{
    struct letters letters = letters_of(finder, short_form);
    if (letters.count < 2)
        return (struct span){0};
    struct clause clause = {0}, wide_clause;
    clause_read(&clause, before, letters.count + MIN(letters.count, SPARE_WORDS_MOST));
    if (!clause.count)
        return (struct span){0};
    struct span window = clause_words(&clause, clause.count);
    struct span words = words_from(&clause, match_initials(finder, &letters, window));

    // Brackets hold ordinary words too, so a word in lower case must be just the initials.
    if (words.len || !letters.has_capital)
        return words;
    words = words_from(&clause, match_letters(finder, &letters, window, 0));

    // A numbered short form, as in "long QT syndrome (LQT3)", says more than the name before it.
    if (words.len || !names)
        return words;
    if (is_ascii_digit(short_form.data[short_form.len - 1])) {
        while (letters.count > 2 && letters.each[letters.count - 1] <= '9')
            letters.count--;
        return names->finds_mentions && !span_find(short_form, ' ') // as in "HR 1.2"

                   ? words_from(&clause, match_letters(finder, &letters, window, 0))
                   : words;
    }
    clause_read(&wide_clause, before, NAME_WORDS_MOST);
    return loose_long_form(finder, &letters, &clause, names->longest(names->context, &wide_clause),
                           names->finds_mentions);
}

void long_form_finder_release(struct long_form_finder *finder)
{
    folder_release(&finder->folder);
    buf_release(&finder->letter);
}
