#include "link/rank/readings.h"

#include "link/mention/long_form.h"

enum {
    PARTS_MOST = 8,
    SHARED_WORDS_MOST = 2
};

struct parts {
    size_t count;
    struct span items[PARTS_MOST];
    bool is_list; // commas alone make none: "anaemia, sickle cell"
};

static void add_reading(struct readings *readings, enum reading_kind kind, struct span first,
                        struct span second)
{
    readings->joined.len = 0;
    buf_add_field(&readings->joined, first, ' ');
    buf_add(&readings->joined, second);
    if (readings->texts.count < READINGS_MOST &&
        strtab_add_new(&readings->texts, span_trim(buf_span(&readings->joined))))
        readings->kinds[readings->texts.count - 1] = kind;
}

static void add_part(struct parts *parts, struct span text)
{
    if (span_trim(text).len && parts->count < PARTS_MOST)
        parts->items[parts->count++] = span_trim(text);
}

static bool is_break(char byte)
{
    return byte == ' ' || byte == ',' || byte == '/';
}

static struct parts split_parts(struct span text)
{
    struct parts parts = {0};
    const char *part = text.data, *word = text.data;
    for (const char *at = text.data; at < span_end(text); at++) {
        if (!is_break(*at))
            continue;
        bool after_conjunction = span_choice(span_between(word, at), "and|or|&") >= 0;
        if (after_conjunction || *at != ' ') {
            add_part(&parts, span_between(part, after_conjunction ? word : at));
            parts.is_list |= after_conjunction || *at == '/';
            part = at + 1;
        }
        word = at + 1;
    }
    add_part(&parts, span_between(part, span_end(text)));
    return parts;
}

// A part may borrow the end of the last part, or the start of the first: "cleft lip and palate".
static void add_parts(struct readings *readings, const struct parts *parts)
{
    struct span last = parts->items[parts->count - 1], start = parts->items[0];
    cut_last_word(&start);
    for (size_t i = 0; i < parts->count; i++) {
        add_reading(readings, READING_PART, parts->items[i], SPAN(""));
        if (i > 0)
            add_reading(readings, READING_PART, start, parts->items[i]);
        struct span rest = last;
        for (size_t words = 0; i + 1 < parts->count && words < SHARED_WORDS_MOST; words++) {
            struct span end = span_between(cut_last_word(&rest).data, span_end(last));
            if (rest.len)
                add_reading(readings, READING_PART, parts->items[i], end);
        }
    }
}

void readings_find(struct readings *readings, struct span written, struct span meant)
{
    strtab_clear(&readings->texts);
    add_reading(readings, READING_MEANT, meant, SPAN(""));
    add_reading(readings, READING_WRITTEN, written, SPAN(""));
    struct parts parts = split_parts(meant);
    if (parts.is_list && parts.count > 1)
        add_parts(readings, &parts);
}

void readings_release(struct readings *readings)
{
    strtab_release(&readings->texts);
    buf_release(&readings->joined);
}
