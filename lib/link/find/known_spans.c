#include "link/find/known_spans.h"

#include "base/number.h"
#include "base/unicode.h"
#include "link/find/raw_tokens.h"

struct offsets {
    uint64_t start, end;
};

struct code_point_map {
    ARRAY(uint32_t) bytes;
};

static struct span without_outer_signs(struct span text)
{
    while (text.len && !is_run_byte(text.data[0]))
        text = span_skip(text, 1);
    while (text.len && !is_run_byte(text.data[text.len - 1]))
        text.len--;
    return text;
}

static bool opens_with(struct span text, struct span word)
{
    return text.len >= word.len && span_equal_nocase((struct span){text.data, word.len}, word);
}

// A mention with a gap lacks some of its span's words, but opens and closes as the span does.
static bool fits(struct span found, struct span text)
{
    if (!without_outer_signs(text).len)
        return found.len && span_equal(span_trim(found), span_trim(text));
    found = without_outer_signs(found);
    text = without_outer_signs(text);
    for (bool is_first = true; text.len; is_first = false) {
        struct span word = {text.data, 0};
        while (word.len < text.len && is_run_byte(text.data[word.len]))
            word.len++;
        text = without_outer_signs(span_skip(text, word.len));
        while (!is_first && found.len > word.len && (!text.len || !opens_with(found, word)))
            found = span_skip(found, 1);
        if (!opens_with(found, word))
            return false;
        found = span_skip(found, word.len);
    }
    return !found.len;
}

enum unit {
    UNIT_CODE_POINT,
    UNIT_BYTE,
    UNIT_UTF16
};

// Whether the text would fit if the offsets counted in this way. Slow: it is for messages.
static bool fits_if(struct span body, struct offsets offsets, enum unit unit, struct span text)
{
    const char *start = NULL, *at = body.data;
    uint64_t count = 0;
    while (count < offsets.end && at < span_end(body)) {
        const char *before = at;
        start = count == offsets.start ? at : start;
        uint32_t point = utf8_next(&at);
        count +=
            unit == UNIT_BYTE ? (size_t)(at - before) : 1U + (unit == UNIT_UTF16 && point >> 16);
    }
    return start && count == offsets.end && fits(span_between(start, at), text);
}

static const char *likely_cause(const struct document *document, struct offsets given,
                                struct span text)
{
    struct span body = document_body(document);
    if (fits_if(body, given, UNIT_BYTE, text))
        return "the offsets count bytes, and must count characters";
    if (fits_if(body, given, UNIT_UTF16, text))
        return "the offsets count UTF-16 units, and must count characters";
    if (fits_if(body, (struct offsets){given.start, given.end + 1}, UNIT_CODE_POINT, text))
        return "the end must be the offset after the last character";
    for (uint64_t less = 0; less < 2; less++)
        if (fits_if(body, (struct offsets){given.start - 1, given.end - less}, UNIT_CODE_POINT,
                    text))
            return "the offsets count from 1, and must count from 0";
    struct span all = buf_span(&document->text), word = span_trim(text);
    const char *space = span_find(word, ' ');
    word = space ? span_between(word.data, space) : word;
    if (!memmem(all.data, all.len, word.data, word.len))
        return "the document has no such text; are these the mentions of another document?";
    if (body.len < all.len)
        return "offsets count in the last field of a document's first line, so give it one field";
    return "are the offsets those of another document, or of another version of its text?";
}

// The text at the offsets, or nothing.
static struct span text_at(struct known_spans *spans, uint32_t document, struct offsets given)
{
    if (!spans->maps)
        spans->maps = NEW_ARRAY(struct code_point_map, spans->documents->list.len);
    struct span body = document_body(&spans->documents->list.items[document]);
    struct code_point_map *map = &spans->maps[document];
    for (size_t byte = 0, is_new = !map->bytes.len; is_new && byte <= body.len; byte++)
        if (byte == body.len || !is_utf8_tail(body.data[byte]))
            ARRAY_PUSH(map->bytes, (uint32_t)byte);
    if (given.start >= given.end || given.end >= map->bytes.len)
        return SPAN("");
    return span_between(body.data + map->bytes.items[given.start],
                        body.data + map->bytes.items[given.end]);
}

static bool read_offsets(const struct record *mention, size_t field, struct offsets *offsets)
{
    return field + 4 <= mention->fields &&
           parse_count(span_trim(record_field(mention, field)), &offsets->start) &&
           parse_count(span_trim(record_field(mention, field + 1)), &offsets->end);
}

// Offsets follow the document's id, unless a later pair of labels spans just the text: from
// find-mentions they follow all of a document's labels.
static size_t find_start_field(const struct record *first)
{
    struct offsets given;
    for (size_t field = 1; field + 4 <= first->fields; field++)
        if (read_offsets(first, field, &given) &&
            given.end - given.start == span_code_points(first->text))
            return field;
    return read_offsets(first, 1, &given);
}

void known_spans_add(struct known_spans *spans, const struct record *mention)
{
    if (!spans->has_started) {
        spans->has_started = true;
        spans->start_field = find_start_field(mention);
        if (spans->start_field && !spans->documents)
            note("the known mentions have offsets; with their --docs, a finder is trained too");
    }
    if (!spans->start_field || !spans->documents)
        return;
    struct offsets given;
    if (!read_offsets(mention, spans->start_field, &given))
        fail_at(mention->at, "fields %zu and %zu must be offsets, as in the first mention",
                spans->start_field + 1, spans->start_field + 2);

    uint32_t number = document_of(spans->documents, mention);
    const struct document *document = &spans->documents->list.items[number];
    struct span found = text_at(spans, number, given);
    if (!fits(found, mention->text))
        fail_at(mention->at, "document %s has %s at these offsets, not %s: %s",
                quoted(document_id(mention)).text, found.len ? quoted(found).text : "nothing",
                quoted(mention->text).text, likely_cause(document, given, mention->text));
    uint32_t start = (uint32_t)(found.data - document_body(document).data);
    ARRAY_PUSH(spans->list, (struct known_span){number, start, start + (uint32_t)found.len});
}

void known_spans_release(struct known_spans *spans)
{
    free(spans->list.items);
    for (size_t i = 0; spans->maps && i < spans->documents->list.len; i++)
        free(spans->maps[i].bytes.items);
    free(spans->maps);
}
