#include "topic/model/model_line.h"

#include "base/number.h"
#include "base/weight.h"

#define TOPIC_NAMES "topic|topic_id|topic id|k"
#define WORD_NAMES "word|words|term|token|feature"

static bool has_quotes(struct span cell)
{
    return cell.len >= 2 && cell.data[0] == '"' && cell.data[cell.len - 1] == '"';
}

static struct span inside_quotes(struct span cell)
{
    return has_quotes(cell) ? span_trim((struct span){cell.data + 1, cell.len - 2}) : cell;
}

// R's write.table escapes an inner quote with a backslash, and others double it.
static struct span unquoted(struct span cell, struct buf *scratch)
{
    if (!has_quotes(cell))
        return cell;
    cell = inside_quotes(cell);
    const char *start = scratch->data + scratch->len;
    for (size_t i = 0; i < cell.len; i++) {
        i += (cell.data[i] == '"' || cell.data[i] == '\\') && i + 1 < cell.len &&
             cell.data[i + 1] == '"';
        buf_add_char(scratch, cell.data[i]);
    }
    return span_between(start, scratch->data + scratch->len);
}

static bool is_named(const struct record *record, size_t field, const char *names)
{
    return span_choice(inside_quotes(span_trim(record_field(record, field))), names) >= 0;
}

// For a line whose last field is no number.
static bool is_header(const struct record *record)
{
    if (record->at.line == 1 && is_named(record, 0, WORD_NAMES))
        fail_at(record->at, "a model's columns must be in the order topic, word, weight");
    return record->at.line == 1 && is_named(record, 0, TOPIC_NAMES) &&
           is_named(record, 1, WORD_NAMES);
}

static _Noreturn void fail_fields(const struct record *record)
{
    const char *remedy = "to-tsv converts a trainer's files";
    if (record->fields == 1 && span_find(record->text, ','))
        remedy = "to-tsv csv converts commas";
    else if (record->fields == 4)
        remedy = "if the first numbers the rows, cut -f 2- removes it";
    fail_at(record->at,
            "%zu field%s, but a model's rows are topic, word and weight, split by tabs; %s",
            record->fields, record->fields == 1 ? "" : "s", remedy);
}

double model_weight(struct span text, struct place at)
{
    double weight;
    if (weight_parse(inside_quotes(span_trim(text)), &weight))
        return weight;
    const char *remedy = "";
    if (parse_real(text, &weight))
        remedy = weight < 0 ? "; is it a logarithm?" : "";
    else if (span_find(text, ','))
        remedy = "; write a decimal point, not a comma";
    else if (at.line == 1)
        remedy = "; a model's header, if it has one, names topic, word and weight";
    fail_at(at, "the weight %s is not a number from 0 to %g%s", quoted(text).text, WEIGHT_MOST,
            remedy);
}

bool model_line_is_quoted(const struct record *first)
{
    return first && has_quotes(span_trim(record_field(first, 1)));
}

static __attribute__((noinline)) bool parse_unusual(const struct record *record, bool is_quoted,
                                                    struct buf *scratch, struct model_line *line)
{
    line->topic = span_trim(line->topic);
    line->word = span_trim(line->word);
    if (is_quoted) {
        scratch->len = 0;
        buf_reserve(scratch, record->labels.len);
        line->topic = unquoted(line->topic, scratch);
        line->word = unquoted(line->word, scratch);
    }
    if (!line->topic.len)
        fail_at(record->at, "the row names no topic");
    if (!line->word.len) {
        line->parameter = inside_quotes(span_trim(record->text));
        if (!line->parameter.len)
            fail_at(record->at, "the row has no word and no weight; a model has no title");
    } else if (!weight_parse(record->text, &line->weight)) {
        if (is_header(record))
            return false;
        line->weight = model_weight(record->text, record->at);
    }
    return true;
}

static inline bool is_bare(struct span name)
{
    return name.len && (uint8_t)name.data[0] > ' ' && (uint8_t)name.data[name.len - 1] > ' ';
}

bool model_line_parse(const struct record *record, bool is_quoted, struct buf *scratch,
                      struct model_line *line)
{
    if (record->fields != 3)
        fail_fields(record);
    const char *tab = record->labels.data;
    while (*tab != '\t')
        tab++;
    line->topic = span_between(record->labels.data, tab);
    line->word = span_between(tab + 1, record->text.data - 1);
    // The usual line has nothing to trim, and no name that is empty.
    if (!is_quoted && is_bare(line->topic) && is_bare(line->word) &&
        weight_parse(record->text, &line->weight))
        return true;
    return parse_unusual(record, is_quoted, scratch, line);
}
