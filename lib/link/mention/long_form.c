#include "link/mention/long_form.h"

#include "base/hash.h"
#include "base/unicode.h"

enum {
    NAME_WORDS_MOST = 8,
    SPARE_WORDS_MOST = 5
};

struct span cut_last_word(struct span *text)
{
    const char *end = span_end(*text), *start = end;
    while (start > text->data && !is_ascii_space(start[-1]))
        start--;
    *text = span_trim(span_between(text->data, start));
    return span_between(start, end);
}

static struct span last_words(struct span text, size_t count)
{
    const char *start = span_end(text);
    for (struct span rest = text; count && rest.len; count--)
        start = cut_last_word(&rest).data;
    return span_between(start, span_end(text));
}

// Returns 0 when there is none.
static uint32_t cut_last_character(struct span *text)
{
    if (!text->len)
        return 0;
    do
        text->len--;
    while (is_utf8_tail(text->data[text->len]));
    const char *cursor = span_end(*text);
    return utf8_next(&cursor);
}

static bool ends_in_a_word(struct span text)
{
    return unicode_kind(cut_last_character(&text)) != UNICODE_OTHER;
}

static struct span fold_into(struct long_form_finder *finder, struct span text, struct buf *out)
{
    out->len = 0;
    fold_name(&finder->folder, text, out);
    return buf_span(out);
}

// The short form's letters and digits, folded.
static struct span letters_of(struct long_form_finder *finder, struct span short_form)
{
    struct span folded = fold_into(finder, short_form, &finder->phrase);
    finder->letters.len = 0;
    for (const char *cursor = folded.data; cursor < span_end(folded);) {
        const char *start = cursor;
        if (unicode_kind(utf8_next(&cursor)) == UNICODE_LETTER)
            buf_add(&finder->letters, span_between(start, cursor));
    }
    return buf_span(&finder->letters);
}

// Schwartz and Hearst (2003): the letters come in order, and the first starts a word.
// Returns how many of the last words that takes, or 0.
static size_t words_with_letters(struct span letters, struct span phrase)
{
    size_t words = 1;
    for (uint32_t letter; (letter = cut_last_character(&letters));) {
        uint32_t seen;
        do {
            seen = cut_last_character(&phrase);
            if (!seen)
                return 0;
            words += seen == ' ';
        } while (seen != letter || (!letters.len && ends_in_a_word(phrase)));
    }
    return words;
}

// Whether the words have just these initials, in any order, as when the short form is Latin.
static bool has_initials(struct span letters, struct span phrase)
{
    uint64_t balance = 0;
    for (uint32_t letter; (letter = cut_last_character(&letters));)
        balance += hash_bytes(&letter, sizeof letter, 0);
    for (struct span word; span_next_word(&phrase, ' ', &word);) {
        uint32_t initial = utf8_next(&word.data);
        if (word.len < INITIALLED_BYTES_LEAST)
            return false;
        balance -= hash_bytes(&initial, sizeof initial, 0);
    }
    return balance == 0;
}

bool is_listed_name(struct long_form_finder *finder, const struct terminology *terms,
                    struct span text)
{
    struct span wanted = fold_into(finder, text, &finder->phrase);
    size_t wanted_length = span_code_points(wanted);
    for (uint32_t low = 0, high = terms->name_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        struct span name = fold_into(finder, name_spelling(terms, middle), &finder->name);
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

static struct span longest_name(struct long_form_finder *finder, const struct terminology *terms,
                                struct span before)
{
    for (struct span name = last_words(before, NAME_WORDS_MOST); name.len;) {
        if (is_listed_name(finder, terms, name))
            return name;
        while (name.len && !is_ascii_space(name.data[0]))
            name = span_skip(name, 1);
        name = span_trim(name);
    }
    return (struct span){0};
}

struct span find_long_form(struct long_form_finder *finder, struct span short_form,
                           struct span before, const struct terminology *terms)
{
    struct span letters = letters_of(finder, short_form);
    size_t count = span_code_points(letters);
    if (count < 2)
        return (struct span){0};
    bool has_capital = !span_equal(buf_span(&finder->phrase), short_form);
    struct span initialled = last_words(before, count);
    if (has_initials(letters, fold_into(finder, initialled, &finder->phrase)))
        return initialled;
    // Brackets hold ordinary words too, so a word in lower case must be just the initials.
    if (has_capital) {
        struct span window = last_words(before, count + MIN(count, SPARE_WORDS_MOST));
        size_t words = words_with_letters(letters, fold_into(finder, window, &finder->phrase));
        if (words)
            return last_words(before, words);
    }
    // A numbered short form, as in "long QT syndrome (LQT3)", says more than the name before it.
    if (!terms || is_ascii_digit(short_form.data[short_form.len - 1]))
        return (struct span){0};
    struct span name = longest_name(finder, terms, before);
    // A name that lacks even the first letter is more likely followed by its gene or a source.
    struct span first = {letters.data, utf8_valid_length(letters)};
    struct span folded = name.len ? fold_into(finder, name, &finder->phrase) : SPAN("");
    return memmem(folded.data, folded.len, first.data, first.len) ? name : (struct span){0};
}

void long_form_finder_release(struct long_form_finder *finder)
{
    folder_release(&finder->folder);
    buf_release(&finder->letters);
    buf_release(&finder->phrase);
    buf_release(&finder->name);
}
