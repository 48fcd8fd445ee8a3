#include "link/phrase/letter_case.h"

#include "link/phrase/words.h"

enum {
    COMPARED_BYTES_MOST = 256 // of each text, since every pair of words is tried
};

static bool is_capital(char byte)
{
    return byte >= 'A' && byte <= 'Z';
}

static bool is_letter(char byte)
{
    return is_capital((char)(byte & ~0x20));
}

bool next_letters(struct span *rest, struct span *letters)
{
    const char *at = rest->data, *end = span_end(*rest);
    while (at < end && !is_letter(*at))
        at++;
    const char *first = at;
    while (at < end && is_letter(*at))
        at++;
    *letters = span_between(first, at);
    *rest = span_between(at, end);
    return letters->len > 0;
}

static enum case_clash compare_word(struct span mention, struct span word)
{
    enum case_clash least = CASE_UNSEEN;
    for (struct span other; next_letters(&mention, &other);) {
        struct span start = {other.data, MIN(other.len, word.len)};
        if (!span_equal_nocase(start, word))
            continue;
        enum case_clash clash = !span_equal(span_skip(start, 1), span_skip(word, 1)) ? CASE_DIFFERS
                                : start.data[0] != word.data[0] ? CASE_INITIAL_DIFFERS
                                                                : CASE_AGREES;
        least = least ? MIN(least, clash) : clash;
    }
    return least;
}

enum case_clash compare_case(struct span mention, struct span name)
{
    mention.len = MIN(mention.len, COMPARED_BYTES_MOST);
    name.len = MIN(name.len, COMPARED_BYTES_MOST);
    enum case_clash most = CASE_UNSEEN;
    for (struct span word; next_letters(&name, &word);) {
        enum case_clash clash = compare_word(mention, word);
        most = MAX(most, clash);
    }
    return most;
}

bool join_initials(struct span text, struct buf *out)
{
    for (size_t i = 0; i < text.len; i++)
        if (i % 2 ? text.data[i] != '.' && text.data[i] != '-' : !is_capital(text.data[i]))
            return false;
    for (size_t i = 0; text.len > 2 && i < text.len; i += 2)
        buf_add_char(out, text.data[i]);
    return text.len > 2;
}

size_t joined_letter_at(struct span letters)
{
    size_t at = 0;
    while (at < letters.len && is_capital(letters.data[at]) == is_capital(letters.data[0]))
        at++;
    struct span first = {letters.data, at}, second = span_skip(letters, at);
    if (!is_capital(letters.data[0]))
        return second.len && is_one_letter(first) ? at : 0;
    return at > 1 && second.len && is_one_letter(second) && !span_is(second, "s") ? at : 0;
}
