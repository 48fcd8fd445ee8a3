#include "topic/report/report.h"

#include "topic/report/corpus_scores.h"
#include "topic/report/model_readers.h"
#include "topic/report/perplexity_figures.h"
#include "topic/report/stray_runs.h"
#include "topic/report/topic_rows.h"
#include "topic/report/word_scores.h"
#include "topic/scorers/emb_coherence.h"
#include "topic/search/title_match.h"
#include "topic/table/score_table.h"

// What --measures takes, after the measures of coherence.
enum {
    MEASURE_EXCLUSIVITY = MEASURE_COUNT,
    MEASURE_EMBEDDING,
    MEASURE_IRBO,
    REPORT_MEASURES
};

struct measure_list {
    unsigned items[REPORT_MEASURES];
    size_t len;
};

struct score_columns {
    struct coherence_columns corpus, reference;
    struct column *title_match, *loglik, *exclusivity, *embedding; // NULL if not wanted
};

static const char *measure_name(unsigned measure)
{
    static const char *const others[] = {"exclusivity", EMB_COHERENCE_COLUMN, "irbo"};
    return measure < MEASURE_COUNT ? coherence_name(measure) : others[measure - MEASURE_COUNT];
}

static bool has_measure(const struct measure_list *list, unsigned measure)
{
    for (size_t i = 0; i < list->len; i++)
        if (list->items[i] == measure)
            return true;
    return false;
}

static struct measure_list parse_measures(const struct report_job *job)
{
    struct measure_list list = {0};
    const char *names = job->measures ? job->measures : REPORT_MEASURES_DEFAULT;
    for (struct span rest = span_of(names), name; span_split(&rest, ',', &name);) {
        name = span_trim(name);
        if (span_equal_nocase(name, SPAN("emb-coherence"))) // as the tool is called
            name = SPAN(EMB_COHERENCE_COLUMN);
        unsigned measure = 0;
        while (!span_equal_nocase(name, span_of(measure_name(measure))))
            if (++measure == REPORT_MEASURES)
                fail_usage("--measures takes c_npmi, c_v, c_uci, c_p, pmi, umass, u_mass, unmet, "
                           "exclusivity, emb-coherence and irbo, not %s",
                           quoted(name).text);
        if (!has_measure(&list, measure))
            list.items[list.len++] = measure;
    }
    if (job->vectors && !has_measure(&list, MEASURE_EMBEDDING))
        list.items[list.len++] = MEASURE_EMBEDDING;
    return list;
}

static void check_job(const struct report_job *job, const struct measure_list *measures)
{
    const struct token_rules *rules = &job->rules;
    bool has_models = count_arguments(job, ARGUMENT_MODEL);
    if (job->heldout.path && !has_models)
        fail_usage("--heldout needs a model (-m), as topics alone predict nothing");
    if (job->labels && !has_models)
        fail_usage("--labels needs a model (-m), as topics alone give no document a topic");
    if (has_measure(measures, MEASURE_EXCLUSIVITY) && !has_models)
        fail_usage("exclusivity needs a model (-m), as topics alone have no weights");
    if (has_measure(measures, MEASURE_EMBEDDING) && !job->vectors)
        fail_usage("emb-coherence needs word vectors (-v)");
    if (job->stemmed && !rules->stem)
        fail_usage("--stemmed needs --stem, to stem the corpus as the topics were");
    if (job->as_is && (rules->stop || rules->stem || rules->min_length || rules->keep_case ||
                       rules->segmented || rules->unsegmented))
        fail_usage("--as-is leaves the text alone, so it takes none of tokenize's options");
    heldout_check_settings(&job->perplexity);
}

static void add_coherence(struct report_state *report, struct coherence_columns *columns,
                          enum coherence_measure measure, const char *name)
{
    columns->items[columns->len++] =
        (struct coherence_column){measure, add_score_column(report, name)};
}

// All are there before the corpus is read, so that a wrong --sort or --by is refused at once.
static struct score_columns add_columns(struct report_state *report,
                                        const struct measure_list *measures)
{
    const struct report_job *job = report->job;
    struct score_columns columns = {0};
    struct column words = {0};
    add_topic_rows(report, &words);
    for (const unsigned *at = measures->items; at < measures->items + measures->len; at++)
        if (*at < MEASURE_COUNT)
            add_coherence(report, &columns.corpus, *at, measure_name(*at));
        else if (*at == MEASURE_EXCLUSIVITY)
            columns.exclusivity = add_score_column(report, measure_name(*at));
        else if (*at == MEASURE_EMBEDDING)
            columns.embedding = add_score_column(report, measure_name(*at));
    if (job->reference.path) {
        add_coherence(report, &columns.reference, MEASURE_PMI, "ref_pmi");
        columns.title_match = add_score_column(report, TITLE_MATCH_COLUMN);
    }
    if (count_arguments(job, ARGUMENT_MODEL))
        columns.loglik = add_score_column(report, "loglik");
    if (job->reference.path) {
        add_coherence(report, &columns.reference, MEASURE_C_NPMI, "ref_c_npmi");
        add_coherence(report, &columns.reference, MEASURE_C_V, "ref_c_v");
    }
    struct column *last = sheet_add_column(&report->table.topics, SPAN("words"), COLUMN_WORDS);
    for (size_t row = 0; row < words.ends.len; row++)
        column_add_text(last, column_text(&words, row));
    column_release(&words);
    score_table_group(&report->table, job->style.by);
    if (job->style.sort)
        score_table_sort_column(&report->table, job->style.sort);
    return columns;
}

static void remark_on_tokens(struct buf *remarks, const struct report_job *job)
{
    const struct token_rules *rules = &job->rules;
    buf_printf(remarks, "Scores are of each topic's first %zu words.\n", job->top_words);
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

static struct reader *open_documents(struct stream stream, const struct topic_sources *sources)
{
    stream.whole = true;
    struct reader *reader = reader_open(stream);
    if (!reader_first(reader))
        fail_at((struct place){reader_name(reader), 0}, "there are no documents");
    if (!stream.as_text)
        refuse_stray_model(reader, sources);
    return reader;
}

static void score_documents(struct report_state *report, const struct score_columns *columns)
{
    // A mistake in any input shows before the long work starts.
    const struct report_job *job = report->job;
    struct reader *corpus = open_documents(job->corpus, &report->sources);
    struct reader *reference =
        job->reference.path ? open_documents(job->reference, &report->sources) : NULL;
    struct reader *heldout =
        job->heldout.path ? open_documents(job->heldout, &report->sources) : NULL;
    if (columns->embedding)
        score_by_vectors(report, columns->embedding);
    if (heldout || job->labels)
        settle_priors(report);
    score_in_corpus(report, corpus, &columns->corpus);
    reader_close(corpus);
    if (reference) {
        score_in_reference(report, reference, &columns->reference, columns->title_match);
        reader_close(reference);
    }
    if (heldout) {
        add_perplexity_figures(report, heldout);
        reader_close(heldout);
    }
}

void topic_report(struct report_job *job)
{
    struct measure_list measures = parse_measures(job);
    check_job(job, &measures);
    token_rules_load(&job->rules);
    job->heldout.numbered = true;
    job->corpus.text_only = !job->labels;
    struct report_state report = {.job = job,
                                  .table = {.files_are_runs = true,
                                            .top_words = job->top_words,
                                            .irbo = has_measure(&measures, MEASURE_IRBO),
                                            .threads = job->threads}};
    topic_sources_read(&report.sources, job);
    struct score_columns columns = add_columns(&report, &measures);
    remark_on_tokens(&report.table.remarks, job);
    score_documents(&report, &columns);
    if (columns.loglik)
        score_by_models(&report, columns.loglik, columns.exclusivity);
    score_table_write(&report.table, &job->style);

    score_table_release(&report.table);
    topic_set_release(&report.topics);
    free(report.kinds.items);
    column_release(&report.given);
    topic_sources_release(&report.sources);
    token_rules_release(&job->rules);
}
