#include "topic/model/model_rows.h"

#include "base/number.h"
#include "base/weight.h"
#include "run/map.h"
#include "topic/model/vocabulary.h"

// What a worker makes of a row. The topic's bytes follow, then the word's or the parameter's.
struct parsed_row {
    double weight;
    struct place at;
    uint32_t topic_len, text_len;
    bool is_parameter;
};

static double parse_weight(struct span text, struct place at)
{
    double weight;
    if (weight_parse(span_trim(text), &weight))
        return weight;
    const char *remedy = "";
    if (parse_real(text, &weight))
        remedy = weight < 0 ? "; is it a logarithm?" : "";
    else if (span_find(text, '"'))
        remedy = "; a stream has no quoting, which to-tsv csv removes";
    else if (span_find(text, ','))
        remedy = "; write a decimal point, not a comma";
    else if (at.line == 1)
        remedy = "; a model has no header, and its rows are topic, word and weight";
    fail_at(at, "the weight %s is not a number from 0 to %g%s", quoted(text).text, WEIGHT_MOST,
            remedy);
}

static void parse_row(void *context, void *scratch, const struct record *record, struct buf *out)
{
    (void)context, (void)scratch;
    if (record->fields != 3)
        fail_at(record->at,
                "%zu field%s, but a model's rows are topic, word and weight, split by tabs; to-tsv "
                "converts a trainer's files",
                record->fields, record->fields == 1 ? "" : "s");
    const char *tab = span_find(record->labels, '\t');
    struct span topic = span_trim(span_between(record->labels.data, tab));
    struct span word = span_trim(span_between(tab, span_end(record->labels)));
    struct span text = word.len ? word : span_trim(record->text);
    if (!topic.len)
        fail_at(record->at, "the row names no topic");
    if (!text.len)
        fail_at(record->at, "the row has no word and no weight; a model has no title or header");
    struct parsed_row row = {word.len ? parse_weight(record->text, record->at) : 0, record->at,
                             (uint32_t)topic.len, (uint32_t)text.len, !word.len};
    buf_add_bytes(out, &row, sizeof row);
    buf_add(out, topic);
    if (row.is_parameter)
        buf_add(out, text);
    else
        buf_add_word(out, word);
}

static void add_parameter(struct topic_rows *topic, struct span text, struct place at)
{
    struct span value = text, name = SPAN("");
    span_next_word(&value, ' ', &name);
    if (!span_equal_nocase(name, SPAN("default"))) {
        prior_rows_add(&topic->prior, text, at);
        return;
    }
    if (topic->has_default)
        fail_at(at, "the topic has its default already; are two models joined?");
    topic->default_weight = parse_weight(value.data ? value : SPAN(""), at);
    topic->has_default = true;
}

// Trainers write topic after topic, each with the same words, so a guess saves most hashing.
static uint32_t number_of(struct strtab *table, struct span key, uint32_t guess)
{
    bool right = guess < table->count && span_equal(strtab_key(table, guess), key);
    return right ? guess : strtab_add(table, key);
}

static void add_rows(void *context, struct span parsed)
{
    struct model_rows *rows = context;
    uint32_t topic = 0, word = 0;
    while (parsed.len) {
        struct parsed_row row;
        memcpy(&row, parsed.data, sizeof row);
        struct span name = {parsed.data + sizeof row, row.topic_len};
        struct span text = {span_end(name), row.text_len};
        parsed = span_skip(parsed, sizeof row + name.len + text.len);

        topic = number_of(&rows->topics, name, topic);
        if (topic == rows->parameters.len)
            ARRAY_PUSH(rows->parameters, (struct topic_rows){.default_weight = WEIGHT_ZERO});
        if (row.is_parameter) {
            add_parameter(&rows->parameters.items[topic], text, row.at);
            continue;
        }
        if (rows->weights.len == UINT32_MAX - 1)
            fail_at(row.at, "a model may have at most %u rows", UINT32_MAX - 1);
        word = number_of(&rows->words, text, word + 1);
        ARRAY_PUSH(rows->weights, (struct model_row){row.weight, topic, word});
    }
}

void model_rows_read(struct model_rows *rows, struct reader *reader, size_t threads)
{
    struct map_job job = {
        .context = rows, .batch_bytes = 64 << 10, .each_record = parse_row, .consume = add_rows};
    map_run(&job, reader, threads);
}
