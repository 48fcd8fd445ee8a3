#include "link/coverage/coverage.h"

#include <math.h>

#include "io/output.h"
#include "link/candidates/candidates.h"
#include "link/coverage/answer_table.h"
#include "link/coverage/coverage_table.h"
#include "link/coverage/id_concepts.h"
#include "link/terms/terminology_file.h"

struct coverage_run {
    const struct coverage_options *options;
    struct score_format format;
    struct terminology terms;
    struct id_concepts concepts;
    struct coverage_table table;
    struct answer_table answers;
    uint64_t counted, left_out, covered;
    struct buf first_gold; // an id, to show
};

static const char *status_of(const struct outcome *outcome)
{
    if (outcome->gold->kind == GOLD_NO_MATCH)
        return "no-match";
    if (outcome->covering_rank != RANK_NEVER)
        return "covered";
    return outcome->coverable ? "not-found" : "not-in-terminology";
}

static void add_gold_names(const struct coverage_run *run, const struct strtab *gold,
                           struct buf *out)
{
    char separator = '\t';
    for (uint32_t i = 0; i < gold->count; i++) {
        uint32_t id = strtab_find(&run->concepts.set.ids, strtab_key(gold, i));
        if (id == STRTAB_NONE)
            continue;
        buf_add_char(out, separator);
        buf_add(out, name_spelling(&run->terms, run->concepts.of_id.items[id].name));
        separator = '|';
    }
    if (separator == '\t')
        buf_add_char(out, separator);
}

static void write_mention(const struct coverage_run *run, const struct outcome *outcome)
{
    struct buf *out = output_buf();
    buf_add(out, outcome->mention);
    buf_add_score(out, outcome->covering_rank == RANK_NEVER ? NAN : (double)outcome->covering_rank,
                  (struct score_format){DIGITS_DEFAULT, run->format.na});
    buf_printf(out, "\t%s", status_of(outcome));
    if (run->options->answers) {
        buf_add_char(out, '\t');
        buf_add(out, outcome->first);
    }
    if (run->options->answers && run->options->terminology.path)
        add_gold_names(run, &outcome->gold->ids, out);
    buf_add_char(out, '\n');
    output_rows_done();
}

static void take_outcome(void *context, const struct outcome *outcome)
{
    struct coverage_run *run = context;
    const struct coverage_options *options = run->options;
    bool counts = outcome->gold->kind >= (options->answers ? GOLD_NO_MATCH : GOLD_IDS);
    run->counted += counts;
    run->left_out += !counts;
    run->covered += outcome->covering_rank != RANK_NEVER;
    if (!run->first_gold.len && outcome->gold->ids.count && outcome->length)
        buf_add(&run->first_gold, strtab_key(&outcome->gold->ids, 0));
    if (options->per_mention && counts)
        write_mention(run, outcome);
    else if (options->answers && counts)
        answer_table_add(&run->answers, outcome);
    else if (!options->per_mention && !options->answers)
        coverage_table_add(&run->table, outcome);
}

static size_t find_gold_field(const struct reader *reader, const char *chosen)
{
    const struct record *first = reader_first(reader);
    if (!first)
        fail_at((struct place){reader_name(reader), 0}, "there are no candidates");
    candidate_parse(first, SPAN(""), &(struct candidate){0});
    size_t labels = first->fields - CANDIDATE_FIELDS - 1;
    if (!labels)
        fail_at(first->at, "the mentions have no gold ids; put them in a field before the text");
    size_t field = chosen ? reader_field(reader, "--gold", chosen) : labels - 1;
    if (field >= labels)
        fail_at(first->at, "--gold must be one of the %zu fields before the mention's text",
                labels);
    return field;
}

static void add_mention_header(const struct coverage_options *options, const struct reader *reader,
                               size_t gold_field, struct buf *out)
{
    size_t labels = reader_first(reader)->fields - CANDIDATE_FIELDS - 1;
    for (size_t i = 0; i <= labels; i++) {
        if (reader_names(reader))
            buf_add_field(out, record_field(reader_names(reader), i), '\t');
        else if (i == gold_field || i == labels)
            buf_printf(out, "%s\t", i == labels ? "text" : "gold");
        else
            buf_printf(out, "label%zu\t", i + 1);
    }
    buf_printf(out, "rank\tstatus%s%s\n", options->answers ? "\tscore\t" CANDIDATE_COLUMNS : "",
               options->answers && options->terminology.path ? "\tgold_name" : "");
}

static void write_table(const struct coverage_run *run, const struct reader *reader)
{
    const struct coverage_options *options = run->options;
    if (!run->counted)
        fail_at((struct place){reader_name(reader), 0},
                "no mention has a gold id; --gold picks their field");
    if (!options->no_header)
        buf_add(output_buf(),
                options->answers ? SPAN(ANSWER_TABLE_HEADER) : SPAN(COVERAGE_TABLE_HEADER));
    if (options->answers)
        answer_table_write(&run->answers, run->format, output_buf());
    else
        coverage_table_write(&run->table, options->terminology.path, run->format, output_buf());
}

static void write_notes(const struct coverage_run *run)
{
    if (run->left_out)
        note("left out %ju mention%s with no gold id", (uintmax_t)run->left_out,
             run->left_out == 1 ? "" : "s");
    if (!run->covered && run->first_gold.len)
        note("no mention is covered; if %s is not a gold id, --gold picks their field",
             quoted(buf_span(&run->first_gold)).text);
}

static void release(struct coverage_run *run)
{
    coverage_table_release(&run->table);
    free(run->answers.counts);
    id_concepts_release(&run->concepts);
    terminology_release(&run->terms);
    buf_release(&run->first_gold);
}

void coverage_report(const struct coverage_options *options, struct score_format format,
                     size_t threads)
{
    struct coverage_run run = {.options = options, .format = format};
    const char *thresholds = options->thresholds;
    if (options->answers && !options->per_mention && !thresholds)
        thresholds = ANSWER_THRESHOLDS_DEFAULT;
    struct cutoffs cutoffs = cutoffs_parse(options->ks, thresholds);
    coverage_table_init(&run.table, &cutoffs);
    answer_table_init(&run.answers, &cutoffs);
    if (options->terminology.path) {
        terminology_open(&run.terms, options->terminology, NULL, threads);
        id_concepts_build(&run.concepts, &run.terms);
    }

    struct reader *reader = reader_open(options->candidates);
    struct outcome_job job = {
        .gold_field = find_gold_field(reader, options->gold_field),
        .match = options->match,
        .terminology_ids = options->terminology.path ? &run.concepts.set : NULL,
        .thresholds = cutoffs.thresholds.items,
        .threshold_count = cutoffs.thresholds.len,
        .take = take_outcome,
        .context = &run,
    };
    if (options->per_mention && !options->no_header)
        add_mention_header(options, reader, job.gold_field, output_buf());
    outcomes_read(&job, reader, threads);
    if (!options->per_mention)
        write_table(&run, reader);
    write_notes(&run);
    reader_close(reader);
    release(&run);
    cutoffs_release(&cutoffs);
}
