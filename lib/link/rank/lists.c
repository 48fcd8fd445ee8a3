#include "link/rank/lists.h"

enum {
    END_WORDS_MOST = COMPLETIONS_MOST / 2 - 1
};

static void add_part(struct list_parts *parts, struct span text)
{
    if (span_trim(text).len && parts->count < PARTS_MOST)
        parts->items[parts->count++] = span_trim(text);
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

size_t list_completions(const struct list_parts *parts, size_t part,
                        struct completion completions[COMPLETIONS_MOST])
{
    struct span last = parts->items[parts->count - 1], own = parts->items[part];
    struct span start = part > 0 ? without_end(parts->items[0], 1) : SPAN("");
    size_t count = 0, longest = part + 1 < parts->count ? count_words(last) - 1 : 0;
    for (size_t words = MIN(longest, END_WORDS_MOST) + 1; words-- > 0;) {
        if (start.len)
            completions[count++] = (struct completion){start, own, end_of(last, words)};
        completions[count++] = (struct completion){SPAN(""), own, end_of(last, words)};
    }
    return count;
}

struct completion likely_completion(const struct list_parts *parts, size_t part)
{
    struct span first = parts->items[0], last = parts->items[parts->count - 1];
    struct completion completion = {SPAN(""), parts->items[part], SPAN("")};
    size_t words = count_words(completion.part);
    if (words < count_words(last))
        completion.end = end_of(last, count_words(last) - words);
    else if (words < count_words(first))
        completion.start = without_end(first, words);
    return completion;
}

struct span completion_text(struct completion completion, struct buf *scratch)
{
    scratch->len = 0;
    buf_add_field(scratch, completion.start, ' ');
    buf_add_field(scratch, completion.part, ' ');
    buf_add(scratch, completion.end);
    return span_trim(buf_span(scratch));
}
