#include "input/topic_words.h"

#include "base/unicode.h"
#include "input/python_string.h"
#include "io/record.h"

// In "1,000 dollars" and "2,4-d" a comma is part of a word.
static bool is_separator(struct span text, size_t at)
{
    bool in_number = at && at + 1 < text.len && is_ascii_digit(text.data[at - 1]) &&
                     is_ascii_digit(text.data[at + 1]);
    return text.data[at] == ';' || (text.data[at] == ',' && !in_number);
}

void topic_add_word(struct buf *out, struct span phrase)
{
    char joint = out->len && !strchr("\t\n", out->data[out->len - 1]) ? ' ' : '\0';
    bool has_started = false;
    for (size_t i = 0; i < phrase.len; i++) {
        if ((uint8_t)phrase.data[i] <= ' ' || is_separator(phrase, i)) {
            joint = (char)(has_started ? '_' : joint);
            continue;
        }
        if (joint)
            buf_add_char(out, joint);
        buf_add_char(out, phrase.data[i]);
        joint = '\0';
        has_started = true;
    }
}

void topic_add_list(struct buf *out, struct span *text, struct place at)
{
    struct buf word = {0};
    size_t depth = 0;
    do {
        if (!text->len)
            fail_at(at, "the list of words is cut short");
        char byte = text->data[0];
        if (byte != '"' && byte != '\'') {
            depth += (size_t)((byte == '[' || byte == '(') - (byte == ']' || byte == ')'));
            *text = span_skip(*text, 1);
            continue;
        }
        word.len = 0;
        if (!python_string_read(text, &word))
            fail_at(at, "a word in the list has no closing quote, or a bad escape");
        topic_add_word(out, buf_span(&word));
    } while (depth);
    buf_release(&word);
}

// In "covid,19,2020" no comma has a space after it, so none can be told for part of a number.
static bool has_tight_commas(struct span text)
{
    for (size_t i = 0; i + 1 < text.len; i++)
        if (text.data[i] == ',' && is_separator(text, i))
            return text.data[i + 1] != ' ';
    return false;
}

// Takes the next entry off `text`. One that starts with a double quote runs to the closing one.
static struct span take_entry(struct span *text, bool spaces_split, bool all_commas_split)
{
    *text = span_trim(*text);
    size_t end = 0;
    for (bool is_open = span_starts_with(*text, SPAN("\"")); is_open;) {
        const char *quote = span_find(span_skip(*text, end + 1), '"');
        end = quote ? (size_t)(quote - text->data) + 1 : 0;
        is_open = quote && end < text->len && text->data[end] == '"';
    }
    while (end < text->len && !is_separator(*text, end) &&
           !(all_commas_split && text->data[end] == ',') &&
           !(spaces_split && is_ascii_space(text->data[end])))
        end++;
    struct span entry = span_trim((struct span){text->data, end});
    *text = span_skip(*text, MIN(end + 1, text->len));
    return entry;
}

// A lone comma with no space after it, or at the end, is more likely a slip than a list.
bool topic_has_entries(struct span text)
{
    size_t separators = 0;
    for (size_t i = 0; i < text.len; i++)
        if (is_separator(text, i) &&
            (separators++ || (i + 1 < text.len && text.data[i + 1] == ' ')))
            return true;
    return false;
}

static bool has_any(struct span text, const char *bytes)
{
    while (*bytes && !span_find(text, *bytes))
        bytes++;
    return *bytes;
}

// Python's list or tuple, or JSON's list.
static bool is_list(struct span text)
{
    if (span_starts_with(text, SPAN("('")) || span_starts_with(text, SPAN("(\"")))
        return span_ends_with(text, SPAN(")"));
    return span_starts_with(text, SPAN("[")) && span_ends_with(text, SPAN("]")) &&
           (text.len == 2 || has_any(text, "'\""));
}

static void add_words(struct buf *out, struct span text, bool in_entries, struct place at)
{
    struct span rest = span_trim(text);
    if (is_list(rest)) {
        topic_add_list(out, &rest, at);
        if (rest.len)
            fail_at(at, "text follows the list of words: %s", quoted(rest).text);
        return;
    }
    if (!has_any(text, ",;\"")) {
        buf_add(out, text);
        return;
    }
    struct buf word = {0};
    bool is_tight = has_tight_commas(rest);
    bool spaces_split = !(topic_has_entries(rest) || (in_entries && has_any(rest, ",;")));
    while (rest.len) {
        struct span entry = take_entry(&rest, spaces_split, is_tight);
        if (entry.len > 2 && entry.data[0] == '\'' && entry.data[entry.len - 1] == '\'')
            entry = (struct span){entry.data + 1, entry.len - 2};
        word.len = 0;
        field_add_unquoted(&word, entry);
        topic_add_word(out, buf_span(&word));
    }
    buf_release(&word);
}

// Other scripts' commas and semicolons, which need no space after them, and wide or no-break
// spaces.
static const char *narrow_form(uint32_t point)
{
    if (point == 0x3001 || point == 0xff0c || point == 0xff1b || point == 0x60c || point == 0x61b)
        return ", ";
    return point == 0x3000 || point == 0xa0 ? " " : NULL;
}

bool splits_words(uint32_t point)
{
    return point == ' ' || point == ',' || point == ';' || narrow_form(point);
}

void topic_add_words(struct buf *out, struct span text, bool in_entries, struct place at)
{
    if (!has_any(text, "\xe3\xef\xd8\xc2")) {
        add_words(out, text, in_entries, at);
        return;
    }
    struct buf narrow = {0};
    for (const char *next = text.data, *start = next; next < span_end(text); start = next) {
        const char *form = narrow_form(utf8_next(&next));
        buf_add(&narrow, form ? span_of(form) : span_between(start, next));
    }
    add_words(out, buf_span(&narrow), in_entries, at);
    buf_release(&narrow);
}
