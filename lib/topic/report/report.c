#include "topic/report/report.h"

#include "topic/search/title_match.h"

enum {
    MEASURES_MOST = MEASURE_C_V + 1
};

struct score_columns {
    enum coherence_measure measures[MEASURES_MOST];
    struct column *coherence[MEASURES_MOST], *pmi, *title_match;
    size_t count;
};

static void check_job(const struct report_job *job)
{
    size_t topics = job->topics.len, models = job->models.len, count = MAX(topics, models);
    const struct token_rules *rules = &job->rules;
    if (!count)
        fail_usage("give topics with -t, or a model with -m");
    if (topics && models && topics != models)
        fail_usage("%zu -t and %zu -m: give each model its topics, in the same order, or leave "
                   "out -t to score the models' own top words",
                   topics, models);
    if (job->names.len && job->names.len != count)
        fail_usage("%zu --name for %zu models: give one for each", job->names.len, count);
    if (job->heldout && !models)
        fail_usage("--heldout needs a model (-m), as topics alone predict nothing");
    if (job->stemmed && !rules->stem)
        fail_usage("--stemmed needs --stem, to stem the corpus as the topics were");
    if (job->as_is &&
        (rules->stop || rules->stem || rules->min_length || rules->keep_case || rules->segmented))
        fail_usage("--as-is leaves the text alone, so it takes none of tokenize's options");
    heldout_check_settings(&job->perplexity);
}

static void parse_measures(struct score_columns *columns, const char *list)
{
    unsigned chosen = 0;
    for (struct span rest = span_of(list), name; span_split(&rest, ',', &name);) {
        unsigned measure = 0;
        while (measure < MEASURES_MOST &&
               !span_equal_nocase(span_trim(name), span_of(coherence_name(measure))))
            measure++;
        if (measure == MEASURES_MOST)
            fail_usage("--measures takes c_npmi, c_v, c_uci, pmi, umass and u_mass, not %s",
                       quoted(name).text);
        if (!(chosen >> measure & 1))
            columns->measures[columns->count++] = measure;
        chosen |= 1U << measure;
    }
}

static void add_words(struct report *report)
{
    const struct topic_set *set = &report->topics;
    struct column *column = sheet_add_column(&report->table.topics, SPAN("words"), COLUMN_WORDS);
    size_t top_words = report->job->top_words, short_topics = 0;
    for (size_t row = 0; row < set->topics.len; row++) {
        column_add_text(column, column_text(&report->spelt, row));
        short_topics += set->topics.items[row].word_count < top_words;
    }
    buf_printf(&report->table.remarks, "Scores are of each topic's first %zu words", top_words);
    if (short_topics)
        buf_printf(&report->table.remarks,
                   "; %zu %s fewer, so sums such as umass are not comparable", short_topics,
                   short_topics == 1 ? "has" : "have");
    buf_add(&report->table.remarks, SPAN(".\n"));
    // A stream has no room for remarks.
    if (short_topics && report->job->style.format == TABLE_TSV)
        note("%.*s", (int)report->table.remarks.len - 2, report->table.remarks.data);
}

// All are there before the corpus is read, so that a wrong --sort is refused at once.
static void add_columns(struct report *report, struct score_columns *columns)
{
    struct sheet *sheet = &report->table.topics;
    for (size_t i = 0; i < columns->count; i++)
        columns->coherence[i] =
            sheet_add_column(sheet, span_of(coherence_name(columns->measures[i])), COLUMN_SCORE);
    if (report->job->reference) {
        columns->pmi = sheet_add_column(sheet, SPAN("ref_pmi"), COLUMN_SCORE);
        columns->title_match = sheet_add_column(sheet, SPAN(TITLE_MATCH_COLUMN), COLUMN_SCORE);
    }
    if (report->models.len) {
        struct column *loglik = sheet_add_column(sheet, SPAN("loglik"), COLUMN_SCORE);
        for (size_t row = 0; row < sheet->rows; row++)
            ARRAY_PUSH(loglik->values, report->logliks.items[row]);
    }
    add_words(report);
    score_table_group(&report->table, report->job->style.by);
    if (report->job->style.sort)
        score_table_sort_column(&report->table, report->job->style.sort);
}

static void remark_on_tokens(struct buf *remarks, const struct report_job *job)
{
    const struct token_rules *rules = &job->rules;
    if (job->as_is) {
        buf_add(remarks, SPAN("Tokens: as they were given.\n"));
        return;
    }
    buf_add(remarks, SPAN("Tokens: tokenize"));
    if (rules->stop)
        buf_printf(remarks, " --stop %s", rules->stop);
    if (rules->stem)
        buf_printf(remarks, " --stem %s", rules->stem);
    if (rules->min_length)
        buf_printf(remarks, " --min-length %zu", rules->min_length);
    buf_printf(remarks, "%s%s%s.\n", rules->keep_case ? " --keep-case" : "",
               rules->segmented ? " --segmented" : "",
               job->stemmed ? "; the topics were stems already" : "");
}

// With NULL, the main input.
static struct reader *open_documents(const struct cli *cli, const char *path, bool numbered)
{
    struct stream stream = cli_stream(cli, STREAM_DOCUMENTS, path);
    stream.numbered = numbered;
    struct reader *reader = reader_open(stream);
    if (!reader_first(reader))
        fail_at((struct place){reader_name(reader), 0}, "there are no documents");
    return reader;
}

static void release_report(struct report *report)
{
    for (size_t i = 0; i < report->models.len; i++)
        model_free(report->models.items[i]);
    free(report->models.items);
    topic_set_release(&report->topics);
    column_release(&report->spelt);
    column_release(&report->tokens);
    free(report->logliks.items);
    score_table_release(&report->table);
}

void topic_report(struct report_job *job, const struct cli *cli)
{
    struct report report = {.job = job, .cli = cli};
    struct score_columns columns = {0};
    report.table = (struct score_table){
        .files_are_runs = true, .top_words = job->top_words, .threads = cli->threads};
    check_job(job);
    parse_measures(&columns, job->measures ? job->measures : REPORT_MEASURES_DEFAULT);
    token_rules_load(&job->rules);
    report_read_topics(&report);
    add_columns(&report, &columns);
    remark_on_tokens(&report.table.remarks, job);

    // A mistake in any input shows before the long work starts.
    struct reader *corpus = open_documents(cli, NULL, false);
    struct reader *reference = job->reference ? open_documents(cli, job->reference, false) : NULL;
    struct reader *heldout = job->heldout ? open_documents(cli, job->heldout, true) : NULL;
    if (reference && reader_first(reference)->fields < 2)
        fail_at(reader_first(reference)->at,
                "--reference needs a title and a tab before each text");

    report_coherence(&report, corpus, columns.measures, columns.coherence, columns.count);
    reader_close(corpus);
    if (reference) {
        report_reference(&report, reference, columns.pmi, columns.title_match);
        reader_close(reference);
    }
    if (heldout) {
        report_perplexity(&report, heldout);
        reader_close(heldout);
    }
    score_table_write(&report.table, &job->style);
    release_report(&report);
    token_rules_release(&job->rules);
}
