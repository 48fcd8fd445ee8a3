// Workers parse the lines and gather them into stretches. What is left to do in the file's order is
// then, for the usual model, one comparison and one copy for each stretch.
#include "topic/model/model_rows.h"

#include "run/map.h"
#include "topic/model/model_line.h"
#include "topic/model/vocabulary.h"

// Rows of one topic that follow one another. After it come the topic's name, `count` doubles, and
// the words, each with a newline. With a count of 0 the text is a parameter.
struct topic_stretch {
    struct place at;
    size_t count, topic_len, text_len;
};

// A worker's unfinished stretch.
struct open_stretch {
    struct buf topic, weights, text, scratch;
};

struct loading {
    struct model_rows *rows;
    bool is_quoted;
    struct buf spelling; // the model's words in order, each with a newline
    uint32_t topic;      // of the last stretch
};

static void *start(void *context)
{
    (void)context;
    return alloc_aligned(1, sizeof(struct open_stretch));
}

static void finish(void *context, void *scratch)
{
    (void)context;
    struct open_stretch *gatherer = scratch;
    buf_release(&gatherer->topic);
    buf_release(&gatherer->weights);
    buf_release(&gatherer->text);
    buf_release(&gatherer->scratch);
    free(gatherer);
}

static void end_stretch(struct open_stretch *gatherer, struct place at, struct batch *batch)
{
    if (!gatherer->text.len)
        return;
    struct topic_stretch stretch = {at, gatherer->weights.len / sizeof(double), gatherer->topic.len,
                                    gatherer->text.len};
    buf_add_bytes(&batch->out, &stretch, sizeof stretch);
    buf_add(&batch->out, buf_span(&gatherer->topic));
    buf_add(&batch->out, buf_span(&gatherer->weights));
    if (stretch.count && span_find(buf_span(&gatherer->text), ' '))
        buf_add_word(&batch->out, buf_span(&gatherer->text));
    else
        buf_add(&batch->out, buf_span(&gatherer->text));
    gatherer->weights.len = gatherer->text.len = 0;
    batch_answered(batch);
}

// Names are a few bytes long, for which this beats a call of memcmp.
static bool is_same_name(const struct buf *known, struct span name)
{
    size_t same = 0;
    while (same < name.len && known->len == name.len && known->data[same] == name.data[same])
        same++;
    return same == name.len;
}

static void gather_batch(void *context, void *scratch, struct batch *batch)
{
    const struct loading *loading = context;
    struct open_stretch *gatherer = scratch;
    struct model_line line;
    for (struct record record; chunk_next(&batch->chunk, &record);) {
        if (!model_line_parse(&record, loading->is_quoted, &gatherer->scratch, &line))
            continue;
        if (!line.word.len || !is_same_name(&gatherer->topic, line.topic)) {
            end_stretch(gatherer, record.at, batch);
            gatherer->topic.len = 0;
            buf_add(&gatherer->topic, line.topic);
        }
        if (line.word.len) {
            buf_add_bytes(&gatherer->weights, &line.weight, sizeof line.weight);
            put_short_field(buf_reserve(&gatherer->text, line.word.len + 1), line.word, '\n');
            gatherer->text.len += line.word.len + 1;
        } else {
            buf_add(&gatherer->text, line.parameter);
            end_stretch(gatherer, record.at, batch);
        }
    }
    end_stretch(gatherer, batch->chunk.at, batch);
}

static void add_parameter(struct rows_of_topic *topic, struct span text, struct place at)
{
    struct span value = text, name = SPAN("");
    span_next_word(&value, ' ', &name);
    if (!span_equal_nocase(name, SPAN("default"))) {
        prior_rows_add(&topic->prior, text, at);
        return;
    }
    if (topic->has_default)
        fail_at(at, "the topic has its default already; are two models joined?");
    topic->default_weight = model_weight(value.data ? value : SPAN(""), at);
    topic->has_default = true;
}

// Whether `words` are the model's from number `first` on.
static bool are_next_words(const struct loading *loading, size_t first, struct span words)
{
    size_t start = first ? loading->rows->words.ends.items[first - 1] + first : 0;
    return span_starts_with(span_skip(buf_span(&loading->spelling), start), words);
}

static void add_row(struct loading *loading, struct rows_of_topic *topic, struct span word,
                    const char *weight)
{
    struct model_rows *rows = loading->rows;
    uint32_t known = rows->words.count;
    struct model_row row = {.topic = loading->topic, .word = strtab_add(&rows->words, word)};
    if (row.word == known)
        buf_add_field(&loading->spelling, word, '\n');
    if (row.word == topic->lead.len && topic->listed == topic->lead.len) {
        lead_append(&topic->lead, weight, 1);
    } else {
        memcpy(&row.weight, weight, sizeof row.weight);
        ARRAY_PUSH(rows->others, row);
    }
    topic->listed++;
    rows->last_word = row.word;
}

static void add_rows(struct loading *loading, struct topic_stretch stretch, const char *weights,
                     struct span words)
{
    struct model_rows *rows = loading->rows;
    struct rows_of_topic *topic = &rows->of_topic.items[loading->topic];
    if ((rows->count += stretch.count) >= UINT32_MAX)
        fail_at(stretch.at, "a model may have at most %u rows", UINT32_MAX - 1);
    rows->last_topic = loading->topic;
    if (topic->listed == topic->lead.len && are_next_words(loading, topic->listed, words)) {
        lead_append(&topic->lead, weights, stretch.count);
        topic->listed += stretch.count;
        rows->last_word = (uint32_t)topic->listed - 1;
        return;
    }
    for (struct span word; span_next_word(&words, '\n', &word); weights += sizeof(double))
        add_row(loading, topic, word, weights);
}

static void add_stretches(void *context, struct span gathered)
{
    struct loading *loading = context;
    struct model_rows *rows = loading->rows;
    while (gathered.len) {
        struct topic_stretch stretch;
        memcpy(&stretch, gathered.data, sizeof stretch);
        struct span name = {gathered.data + sizeof stretch, stretch.topic_len};
        struct span text = {span_end(name) + stretch.count * sizeof(double), stretch.text_len};
        gathered = span_between(span_end(text), span_end(gathered));

        loading->topic = strtab_add(&rows->topics, name);
        if (loading->topic == rows->of_topic.len)
            ARRAY_PUSH(rows->of_topic, (struct rows_of_topic){.default_weight = WEIGHT_ZERO});
        if (stretch.count)
            add_rows(loading, stretch, span_end(name), text);
        else
            add_parameter(&rows->of_topic.items[loading->topic], text, stretch.at);
    }
}

void model_rows_read(struct model_rows *rows, struct reader *reader, size_t threads)
{
    struct loading loading = {rows, .is_quoted = model_line_is_quoted(reader_first(reader))};
    map_run(&(struct map_job){.context = &loading,
                              .start = start,
                              .each_batch = gather_batch,
                              .consume = add_stretches,
                              .finish = finish},
            reader, threads);
    buf_release(&loading.spelling);
}
