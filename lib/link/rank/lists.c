#include "link/rank/lists.h"

#include "base/unicode.h"

enum {
    END_BYTES_LEAST = 4, // of a compound
    END_WORDS_MOST = (COMPLETIONS_MOST - CUTS_MOST) / 2 - 1
};

static void add_part(struct list_parts *parts, struct span text)
{
    text = span_trim(text);
    if (parts->count && text.len > 1 && text.data[0] == '-') // no minus: "COX-1 and -2"
        text = span_skip(text, 1);
    if (text.len && parts->count < PARTS_MOST)
        parts->items[parts->count++] = text;
}

struct list_parts split_list(struct span text, const struct language *language)
{
    struct list_parts parts = {0};
    bool is_list = false;
    const char *part = text.data, *word = text.data;
    for (const char *at = text.data; at < span_end(text); at++) {
        if (*at != ' ' && *at != ',' && *at != '/')
            continue;
        struct span last_word = span_between(word, at);
        bool after_conjunction = span_choice(last_word, language->conjunctions) >= 0;
        bool is_slash = *at == '/' && !span_equal_nocase(last_word, SPAN("w")); // "w/o"
        if (after_conjunction || is_slash || *at == ',') {
            add_part(&parts, span_between(part, after_conjunction ? word : at));
            is_list |= after_conjunction || is_slash;
            part = at + 1;
        }
        word = at + 1;
    }
    add_part(&parts, span_between(part, span_end(text)));
    return is_list && parts.count > 1 ? parts : (struct list_parts){0};
}

static size_t count_words(struct span text)
{
    size_t count = 0;
    for (struct span word; span_next_word(&text, ' ', &word);)
        count++;
    return count;
}

// Where the last `count` words start.
static const char *last_words(struct span text, size_t count)
{
    for (; count; count--) {
        text = span_trim(text);
        span_cut_last(&text, ' ');
    }
    return span_end(text);
}

static struct span end_of(struct span text, size_t words)
{
    return span_trim(span_between(last_words(text, words), span_end(text)));
}

static struct span without_end(struct span text, size_t words)
{
    return span_between(text.data, last_words(text, words));
}

// What a number borrows from a first part that ends in one: "BRCA" for the "2" of "BRCA1/2".
static struct span before_number(const struct list_parts *parts, size_t part)
{
    struct span first = parts->items[0], start = first;
    while (start.len && (is_ascii_digit(span_end(start)[-1]) || span_end(start)[-1] == '.'))
        start.len--;
    bool is_number = part > 0 && is_ascii_digit(parts->items[part].data[0]);
    return is_number && start.len < first.len ? span_trim(start) : SPAN("");
}

size_t list_completions(const struct list_parts *parts, size_t part,
                        struct completion completions[COMPLETIONS_MOST])
{
    struct span last = parts->items[parts->count - 1], own = parts->items[part];
    struct span start = before_number(parts, part);
    if (part > 0 && !start.len)
        start = without_end(parts->items[0], 1);
    size_t count = 0, longest = part + 1 < parts->count ? count_words(last) - 1 : 0;
    bool is_suspended = part + 1 < parts->count && own.len > 2 && span_ends_with(own, SPAN("-"));
    size_t cuts = is_suspended && last.len > END_BYTES_LEAST ? last.len - END_BYTES_LEAST : 0;
    for (size_t cut = MIN(cuts, CUTS_MOST); cut > 0; cut--)
        if (!is_utf8_tail(last.data[cut]))
            completions[count++] =
                (struct completion){SPAN(""), {own.data, own.len - 1}, span_skip(last, cut), true};
    for (size_t words = MIN(longest, END_WORDS_MOST) + 1; words-- > 0;) {
        if (start.len)
            completions[count++] = (struct completion){start, own, end_of(last, words), false};
        completions[count++] = (struct completion){SPAN(""), own, end_of(last, words), false};
    }
    return count;
}

struct completion likely_completion(const struct list_parts *parts, size_t part)
{
    struct span first = parts->items[0], last = parts->items[parts->count - 1];
    struct completion completion = {before_number(parts, part), parts->items[part], SPAN(""),
                                    false};
    size_t words = count_words(completion.part);
    if (words < count_words(last))
        completion.end = end_of(last, count_words(last) - words);
    else if (words < count_words(first) && !completion.start.len)
        completion.start = without_end(first, words);
    return completion;
}

struct span completion_text(struct completion completion, struct buf *scratch)
{
    scratch->len = 0;
    buf_add_field(scratch, completion.start, ' ');
    buf_add_field(scratch, completion.part, ' ');
    scratch->len -= completion.is_compound;
    buf_add(scratch, completion.end);
    return span_trim(buf_span(scratch));
}
