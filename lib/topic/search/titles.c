#include "topic/search/titles.h"

#include "base/unicode.h"

size_t title_field_of(const struct reader *documents, const char *chosen)
{
    if (chosen)
        return reader_field(documents, "--title", chosen);
    const struct record *header = reader_names(documents);
    size_t labels = reader_first(documents)->fields - 1, field = 0;
    for (struct span rest = header ? header->labels : SPAN(""), name;
         span_split(&rest, '\t', &name); field++)
        if (span_equal_nocase(span_trim(name), SPAN("title")))
            return field;
    return labels ? labels - 1 : TITLE_NONE;
}

bool has_word_of_letters(struct span label)
{
    for (struct span word; span_next_word(&label, ' ', &word);) {
        bool has_letter = false, has_digit = false;
        for (const char *at = word.data; at < span_end(word);) {
            has_digit |= is_ascii_digit(*at);
            has_letter |= unicode_kind(utf8_next(&at)) == UNICODE_LETTER;
        }
        if (has_letter && !has_digit)
            return true;
    }
    return false;
}

bool is_id(struct span label)
{
    bool has_digit = false;
    for (size_t i = 0; i < label.len; i++)
        has_digit |= is_ascii_digit(label.data[i]);
    return has_digit && !has_word_of_letters(label);
}
