// The report's topics: from files or from the models, with their labels and likelihoods.
#include "topic/report/report.h"

#include "topic/model/top_words.h"
#include "topic/table/file_names.h"

struct loader {
    struct report *report;
    struct tokenizer *tokenizer;
    struct column *model_names; // NULL for one model with no name
    size_t first_label;         // among the table's columns

    struct span name; // of the model being read
    const struct model *model;
    const struct record *header;

    struct buf entry, tokens, spelt;
    struct strtab given, scored;
};

// Files may differ in their number of labels, and the lacking ones are empty.
static void add_labels(struct loader *loader, struct span labels)
{
    struct sheet *sheet = &loader->report->table.topics;
    if (loader->model_names)
        column_add_text(loader->model_names, loader->name);
    size_t at = loader->first_label;
    for (struct span label; labels.len && span_split(&labels, '\t', &label); at++) {
        size_t field = at - loader->first_label;
        bool named = loader->header && field + 1 < loader->header->fields;
        if (at == sheet->columns.len)
            sheet_add_column(sheet, named ? record_field(loader->header, field) : SPAN(""),
                             COLUMN_LABEL);
        while (sheet->columns.items[at]->ends.len < sheet->rows)
            column_add_text(sheet->columns.items[at], SPAN(""));
        column_add_text(sheet->columns.items[at], label);
    }
    for (; at < sheet->columns.len; at++)
        column_add_text(sheet->columns.items[at], SPAN(""));
    sheet->rows++;
}

static bool model_knows(const struct model *model, const struct strtab *words)
{
    for (uint32_t i = 0; i < words->count; i++)
        if (strtab_find(&model->words, strtab_key(words, i)) == STRTAB_NONE)
            return false;
    return true;
}

// A model is asked about words as they were given, which is how it spells them; or, where they
// were typed with commas or capitals, about their tokens.
static double loglik_of(struct loader *loader, struct span labels, struct span words,
                        struct place at)
{
    struct span topic = span_between(labels.data, span_find(labels, '\t'));
    topic_words(words, loader->report->job->top_words, &loader->given);
    bool typed =
        !model_knows(loader->model, &loader->given) && model_knows(loader->model, &loader->scored);
    return model_topic_loglik(loader->model, topic, typed ? &loader->scored : &loader->given, at);
}

// Keeps what is new in an entry of the topic, which is one word unless it has a wide space in it.
static void add_entry(struct loader *loader, struct span entry, struct place at)
{
    const struct report_job *job = loader->report->job;
    struct span tokens = entry;
    if (!job->as_is) {
        loader->entry.len = 0;
        tokenize_topic(loader->tokenizer, entry, at, &loader->entry);
        tokens = buf_span(&loader->entry);
    }
    size_t before = loader->scored.count;
    for (struct span word;
         loader->scored.count < job->top_words && span_next_word(&tokens, ' ', &word);)
        if (strtab_add_new(&loader->scored, word))
            buf_add_field(&loader->tokens, word, ' ');
    if (loader->scored.count > before)
        buf_add_field(&loader->spelt, entry, ' ');
}

// `labels` has a tab after each.
static void add_topic(struct loader *loader, struct span labels, struct span words, struct place at)
{
    struct report *report = loader->report;
    size_t most = report->job->top_words;
    strtab_clear(&loader->scored);
    loader->tokens.len = loader->spelt.len = 0;
    for (struct span rest = words, entry;
         loader->scored.count < most && (report->job->as_is ? span_next_word(&rest, ' ', &entry)
                                                            : topic_next_entry(&rest, &entry));)
        add_entry(loader, entry, at);
    struct span tokens = span_trim(buf_span(&loader->tokens));
    topic_set_add(&report->topics, SPAN(""), tokens, at, most);
    column_add_text(&report->tokens, tokens);
    column_add_text(&report->spelt, span_trim(buf_span(&loader->spelt)));
    add_labels(loader, labels);
    if (loader->model)
        ARRAY_PUSH(report->logliks, loglik_of(loader, labels, words, at));
}

static void add_topics_of_file(struct loader *loader, const char *path)
{
    struct reader *reader = reader_open(cli_stream(loader->report->cli, STREAM_TOPICS, path));
    const struct record *first = reader_first(reader);
    if (!first)
        fail_at((struct place){reader_name(reader), 0}, "there are no topics");
    if (loader->model && first->fields < 2)
        fail_at(first->at, "the topic needs a label, its name in the model; or leave out -t");
    loader->header = reader_header(reader);
    struct buf number = {0};
    size_t position = 0;
    for (struct record topic; reader_next(reader, &topic); number.len = 0) {
        buf_printf(&number, "%zu\t", position++);
        note_split_phrase(topic.text, topic.at);
        add_topic(loader, topic.fields > 1 ? topic.labels : buf_span(&number), topic.text,
                  topic.at);
    }
    buf_release(&number);
    reader_close(reader);
}

static void add_topics_of_model(struct loader *loader)
{
    const struct model *model = loader->model;
    struct top_words top;
    top_words_init(&top, model, loader->report->job->top_words);
    struct buf label = {0};
    for (uint32_t topic = 0; topic < model->topics.count; topic++, label.len = 0) {
        buf_add_field(&label, strtab_key(&model->topics, topic), '\t');
        add_topic(loader, buf_span(&label), top_words_of(&top, topic),
                  (struct place){model->name, 0});
    }
    buf_release(&label);
    top_words_release(&top);
}

// One --alpha can't be right for all models, so it is only for those that lack a prior.
static void read_models(struct report *report)
{
    const struct report_job *job = report->job;
    bool prior_unused = job->heldout && (job->perplexity.alpha || job->perplexity.alpha_sum > 0);
    for (size_t i = 0; i < job->models.len; i++) {
        struct model *model = model_read(
            cli_stream(report->cli, STREAM_TABLE, job->models.items[i]), report->cli->threads);
        ARRAY_PUSH(report->models, model);
        if (job->heldout && model->prior.kind == PRIOR_NONE) {
            heldout_set_prior(model, &job->perplexity);
            prior_unused = false;
        }
    }
    if (prior_unused)
        note("each model has its own prior, so --alpha or --alpha-sum is not used");
}

static void name_models(const struct report_job *job, struct strtab *names)
{
    const struct text_list *files = job->models.len ? &job->models : &job->topics;
    if (!job->names.len)
        name_models_after_files(files->items, files->len, names);
    for (size_t i = 0; i < job->names.len; i++)
        if (strpbrk(job->names.items[i], "\t\r\n") ||
            !strtab_add_new(names, span_of(job->names.items[i])))
            fail_usage("each --name must differ from the others, and hold no tab or line end");
}

void report_read_topics(struct report *report)
{
    const struct report_job *job = report->job;
    struct token_rules rules = job->stemmed ? report_rules_unstemmed(report) : job->rules;
    struct loader loader = {.report = report, .tokenizer = tokenizer_new(&rules)};
    struct strtab names = {0};
    name_models(job, &names);
    read_models(report);
    if (names.count > 1 || job->names.len) {
        loader.model_names = sheet_add_column(&report->table.topics, SPAN("model"), COLUMN_LABEL);
        loader.first_label = 1;
    }
    for (uint32_t i = 0; i < names.count; i++) {
        loader.name = strtab_key(&names, i);
        loader.model = report->models.len ? report->models.items[i] : NULL;
        if (job->topics.len)
            add_topics_of_file(&loader, job->topics.items[i]);
        else if (loader.model)
            add_topics_of_model(&loader);
        while (report->table.file_of_topic.len < report->table.topics.rows)
            ARRAY_PUSH(report->table.file_of_topic, i);
    }
    strtab_release(&names);
    tokenizer_free(loader.tokenizer);
    buf_release(&loader.tokens);
    buf_release(&loader.entry);
    buf_release(&loader.spelt);
    strtab_release(&loader.given);
    strtab_release(&loader.scored);
}
