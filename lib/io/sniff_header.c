#include "io/sniff_header.h"

#include "base/number.h"

enum {
    FIELDS_SEEN_MOST = 100,
    NAME_WORDS_MOST = 4 // in the name of a topic's words, such as "top words by weight"
};

static const char label_names[] =
    "|id|ids|doc|docid|doc_id|doc id|document|document_id|pmid|index|no|label|title|topic|topic_id|"
    "topic id|model|gold|concept|concept_id|cui|code|key|diseaseid|"
    "year|date|author|url|file|filename";
static const char text_names[] =
    "text|words|top_words|top words|terms|keywords|tokens|mention|name|"
    "names|term|title|abstract|body|content|contents|representation|"
    "description|sentence|entity|surface|synonym|str|diseasename";

struct names {
    size_t fields, known;
    bool label_first, has_text;
};

// Also "review_id", "clean_text" and "concept_name".
static bool is_column_name(struct span field, const char *names)
{
    field = span_trim(field);
    if (field.len >= 2 && field.data[0] == '"' && field.data[field.len - 1] == '"')
        field = (struct span){field.data + 1, field.len - 2};
    if (span_choice(field, names) >= 0)
        return true;
    struct span last = span_cut_last(&field, '_');
    return !span_find(field, ' ') && span_choice(last, "id|text|name") >= 0 &&
           span_choice(last, names) >= 0;
}

static struct names find_names(struct span line, char separator)
{
    struct names names = {0};
    for (struct span field; names.fields < FIELDS_SEEN_MOST && span_split(&line, separator, &field);
         names.fields++) {
        bool label = is_column_name(field, label_names), text = is_column_name(field, text_names);
        names.known += span_trim(field).len && (label || text);
        names.label_first |= label && !names.fields;
        names.has_text |= text && (names.fields || !label);
    }
    return names;
}

static bool make_header(struct names names)
{
    return names.fields > 1 && names.has_text && (names.label_first || names.known == names.fields);
}

bool sniff_is_header(struct span line)
{
    return make_header(find_names(line, '\t'));
}

bool sniff_is_csv_header(const struct stream *stream, struct span line, char separator)
{
    struct names names = find_names(line, separator);
    bool may_be_text =
        stream->kind == STREAM_TOPICS || memmem(line.data, line.len, (char[]){separator, ' '}, 2);
    return make_header(names) && (!may_be_text || 2 * names.known >= names.fields);
}

// The lines start with labels such as C12 and C3, unlike the name ICD10 above A01.
static bool are_ids_alike(struct span line, struct span next)
{
    struct span label = {0}, next_label = {0};
    span_split(&line, '\t', &label);
    span_split(&next, '\t', &next_label);
    struct span stem = span_without_last_digits(label);
    return stem.len < label.len && stem.len < next_label.len &&
           span_equal(stem, span_without_last_digits(next_label));
}

static bool is_clearly_record(const struct stream *stream, const struct record *first,
                              struct span later)
{
    size_t words = 0;
    for (struct span rest = first->text, word; span_next_word(&rest, ' ', &word);)
        words++;
    double number;
    if (first->fields > 1 && parse_real(record_field(first, 0), &number))
        return words > 1;
    if (first->fields > 1 && are_ids_alike(first->line, later) &&
        span_without_last_digits(first->text).len == first->text.len &&
        !find_names(first->line, '\t').known)
        return true;
    return stream->kind == STREAM_TOPICS && !stream->text_field && words > NAME_WORDS_MOST;
}

void sniff_header(const struct stream *stream, const struct record *first, struct span early)
{
    if (!stream->header && sniff_is_header(first->line))
        fail_at(first->at, "this line looks like a header; %s",
                stream->header_allowed ? "give -H" : "remove it, as with tail -n +2");
    if (stream->header && is_clearly_record(stream, first, early))
        fail_at(first->at,
                "this line is a %s, not a header; add a header or leave out -H, which is "
                "for documents, topics and mentions alike",
                stream->kind == STREAM_TOPICS ? "topic" : "record");
}
