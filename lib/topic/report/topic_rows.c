#include "topic/report/topic_rows.h"

// Ends the key of a word that the rules remove, which might otherwise match another word's stem.
#define NEVER_A_TOKEN '\x7f'

struct loader {
    struct report_state *report;
    struct column *words;
    struct respeller respeller;
    size_t first_label;              // among the table's columns: after the models' names
    ARRAY(struct column *) of_label; // of the source being read

    struct strtab given, keys; // of the topic being read
    struct buf key, line;
};

static bool groups_topics(struct span name)
{
    return span_choice(name, "model|k|run|seed|fold") >= 0;
}

static bool is_taken(const struct loader *loader, const struct column *column)
{
    for (size_t i = 0; i < loader->of_label.len; i++)
        if (loader->of_label.items[i] == column)
            return true;
    return false;
}

// Files differ in their labels. One goes to the column of its name; or else, unless it tells models
// or runs apart, to the first free column that does not.
static struct column *column_for(struct loader *loader, struct span name)
{
    struct sheet *sheet = &loader->report->table.topics;
    struct column *spare = NULL;
    for (size_t i = sheet->columns.len; i-- > loader->first_label;) {
        struct column *column = sheet->columns.items[i];
        if (is_taken(loader, column))
            continue;
        if (name.len && span_equal_nocase(span_of(column->name), name))
            return column;
        if (!groups_topics(name) && !groups_topics(span_of(column->name)))
            spare = column;
    }
    return spare ? spare : sheet_add_column(sheet, name, COLUMN_LABEL);
}

static struct span label_at(const struct topic_set *set, size_t topic, size_t at)
{
    struct span labels = topic_labels(set, &set->topics.items[topic]), label = SPAN("");
    for (size_t i = 0; i <= at; i++)
        span_split(&labels, '\t', &label);
    return span_trim(label);
}

// The place of the label `model`, if it tells the file's topics apart; else SIZE_MAX.
static size_t find_model_label(const struct topic_set *set)
{
    size_t at = 0;
    for (struct span names = buf_span(&set->label_names), name; span_split(&names, '\t', &name);
         at++)
        for (size_t i = 1; span_equal_nocase(span_trim(name), SPAN("model")) && i < set->topics.len;
             i++)
            if (!span_equal(label_at(set, i, at), label_at(set, 0, at)))
                return at;
    return SIZE_MAX;
}

// A file of several models is never one: each is named FILE/MODEL.
static void add_name(struct column *names, const struct topic_source *source, size_t topic,
                     size_t model_label)
{
    buf_add(&names->text, span_of(source->name));
    if (model_label != SIZE_MAX) {
        buf_add_char(&names->text, '/');
        buf_add(&names->text, label_at(&source->topics, topic, model_label));
    }
    column_add_text(names, SPAN(""));
}

static void add_labels(struct loader *loader, const struct topic_source *source, struct span labels)
{
    struct sheet *sheet = &loader->report->table.topics;
    struct span names = buf_span(&source->topics.label_names), label;
    for (size_t at = 0; labels.len && span_split(&labels, '\t', &label); at++) {
        struct span name = SPAN("");
        span_split(&names, '\t', &name);
        if (at == loader->of_label.len) {
            struct column *column = column_for(loader, span_trim(name));
            ARRAY_PUSH(loader->of_label, column);
            while (column->ends.len < sheet->rows)
                column_add_text(column, SPAN(""));
        }
        column_add_text(loader->of_label.items[at], label);
    }
    sheet->rows++;
    for (size_t i = 0; i < sheet->columns.len; i++)
        if (sheet->columns.items[i]->ends.len < sheet->rows)
            column_add_text(sheet->columns.items[i], SPAN(""));
}

// Adds the word's key, by which it is looked for, to the topic's. Two words may have one.
static void add_key(struct loader *loader, struct span word)
{
    struct report_state *report = loader->report;
    enum topic_word_kind kind = TOPIC_WORD_PLAIN;
    loader->key.len = 0;
    if (report->job->as_is)
        buf_add(&loader->key, word);
    else
        kind = tokenize_topic_word(&loader->respeller, word, &loader->key);
    if (kind == TOPIC_WORD_REMOVED)
        buf_add_char(&loader->key, NEVER_A_TOKEN);
    struct span key = buf_span(&loader->key);
    if (!key.len || !strtab_add_new(&loader->keys, key))
        return;
    buf_add_field(&loader->line, key, ' ');
    if (strtab_add_new(&report->topics.words, key)) {
        ARRAY_PUSH(report->kinds, kind);
        column_add_text(&report->given, word);
    }
}

static void add_words(struct loader *loader, struct span text, struct place at)
{
    size_t most = loader->report->job->top_words;
    strtab_clear(&loader->given);
    strtab_clear(&loader->keys);
    loader->line.len = 0;
    for (struct span word; loader->keys.count < most && span_next_word(&text, ' ', &word);) {
        if (!strtab_add_new(&loader->given, word))
            continue;
        if (loader->given.count > 1)
            buf_add_char(&loader->words->text, ' ');
        buf_add(&loader->words->text, word);
        add_key(loader, word);
    }
    column_add_text(loader->words, SPAN(""));
    topic_set_add(&loader->report->topics, SPAN(""), span_trim(buf_span(&loader->line)), at, most);
}

void add_topic_rows(struct report_state *report, struct column *words)
{
    // Stems have been through the rules already.
    const struct token_rules *rules = &report->job->rules;
    const struct token_rules folding = {.keep_case = rules->keep_case,
                                        .segmented = rules->segmented};
    bool needs_names = report->sources.len > 1 || count_arguments(report->job, ARGUMENT_NAME);
    struct loader loader = {.report = report, .words = words, .first_label = needs_names};
    respeller_init(&loader.respeller, report->job->stemmed ? &folding : rules);
    if (loader.first_label)
        sheet_add_column(&report->table.topics, SPAN("model"), COLUMN_LABEL);
    for (uint32_t file = 0; file < report->sources.len; file++, loader.of_label.len = 0) {
        const struct topic_source *source = &report->sources.items[file];
        size_t model_label = find_model_label(&source->topics);
        for (size_t i = 0; i < source->topics.topics.len; i++) {
            const struct topic_entry *topic = &source->topics.topics.items[i];
            if (loader.first_label)
                add_name(report->table.topics.columns.items[0], source, i, model_label);
            add_labels(&loader, source, topic_labels(&source->topics, topic));
            add_words(&loader, topic_text(&source->topics, topic), topic->at);
            ARRAY_PUSH(report->table.file_of_topic, file);
        }
    }
    respeller_release(&loader.respeller);
    free(loader.of_label.items);
    strtab_release(&loader.given);
    strtab_release(&loader.keys);
    buf_release(&loader.key);
    buf_release(&loader.line);
}
