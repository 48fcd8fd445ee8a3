#include "link/coverage/coverage.h"

#include <math.h>

#include "io/output.h"
#include "link/candidates/candidates.h"
#include "link/coverage/coverage_hints.h"
#include "link/coverage/coverage_table.h"
#include "link/terms/terminology_file.h"
#include "text/fold.h"

struct report {
    const struct coverage_options *options;
    struct score_format format;
    struct coverage_table table;
    struct coverage_hints hints;
    struct strtab terminology_ids;
    uint64_t without_gold;

    struct strtab distinct;
    struct folder folder;
    struct buf key;
    ARRAY(struct span) sorted_ids;
    ARRAY(uint64_t) in_terminology;
};

static void load_ids(struct strtab *all_ids, const struct cli *cli, const char *path)
{
    struct terminology terms;
    terminology_open(&terms, cli_stream(cli, STREAM_TERMINOLOGY, path), NULL, cli->threads);
    for (uint32_t name = 0; name < terms.name_count; name++) {
        struct span ids = name_row(&terms, name);
        span_cut_last(&ids, '\t');
        for (struct span id; span_split(&ids, '|', &id);)
            strtab_add(all_ids, id);
    }
    terminology_release(&terms);
}

static bool is_coverable(struct report *report, const struct outcome *outcome)
{
    if (!report->options->terminology_path)
        return true;
    ARRAY_RESERVE(report->in_terminology, outcome->gold->count);
    for (uint32_t i = 0; i < outcome->gold->count; i++) {
        uint32_t id = strtab_find(&report->terminology_ids, strtab_key(outcome->gold, i));
        report->in_terminology.items[i] = id == STRTAB_NONE ? RANK_NEVER : 1;
    }
    for (struct span rest = outcome->gold_field, whole; span_split(&rest, '|', &whole);)
        if (strtab_find(&report->terminology_ids, span_trim(whole)) != STRTAB_NONE)
            gold_find_whole(whole, outcome->gold, 1, report->in_terminology.items);
    return gold_covering_rank(outcome->gold_field, outcome->gold, report->in_terminology.items,
                              report->options->match) != RANK_NEVER;
}

static int compare_spans(const void *a, const void *b)
{
    return span_compare(*(const struct span *)a, *(const struct span *)b);
}

static bool is_repeated(struct report *report, const struct outcome *outcome)
{
    ARRAY_RESERVE(report->sorted_ids, outcome->gold->count);
    struct span *ids = report->sorted_ids.items;
    for (uint32_t i = 0; i < outcome->gold->count; i++)
        ids[i] = strtab_key(outcome->gold, i);
    qsort(ids, outcome->gold->count, sizeof *ids, compare_spans);
    report->key.len = 0;
    for (uint32_t i = 0; i < outcome->gold->count; i++)
        buf_add_field(&report->key, ids[i], '\t');
    struct span fields = {outcome->mention.data, outcome->mention.len - 1};
    fold_name(&report->folder, span_cut_last(&fields, '\t'), &report->key);
    return !strtab_add_new(&report->distinct, buf_span(&report->key));
}

static void write_mention(const struct report *report, const struct outcome *outcome, uint64_t rank,
                          bool coverable)
{
    struct buf *out = output_buf();
    buf_add(out, outcome->mention);
    buf_add_score(out, rank == RANK_NEVER ? NAN : (double)rank,
                  (struct score_format){DIGITS_DEFAULT, report->format.na});
    buf_printf(out, "\t%s\n",
               rank != RANK_NEVER ? "covered"
               : coverable        ? "not-found"
                                  : "not-in-terminology");
    output_rows_done();
}

static void take_outcome(void *context, const struct outcome *outcome)
{
    struct report *report = context;
    bool has_gold = outcome->gold->count > 0;
    bool repeated = !has_gold || (!report->options->per_mention && is_repeated(report, outcome));
    coverage_hints_add(&report->hints, outcome, repeated);
    report->without_gold += !has_gold;
    if (!has_gold)
        return;
    uint64_t rank = gold_covering_rank(outcome->gold_field, outcome->gold, outcome->found_at,
                                       report->options->match);
    if (report->options->per_mention)
        write_mention(report, outcome, rank, is_coverable(report, outcome));
    else
        coverage_table_add(&report->table, outcome, rank, is_coverable(report, outcome), repeated);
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

static void add_mention_header(const struct reader *reader, size_t gold_field, struct buf *out)
{
    size_t labels = reader_first(reader)->fields - CANDIDATE_FIELDS - 1;
    for (size_t i = 0; i <= labels; i++) {
        if (reader_header(reader))
            buf_add_field(out, record_field(reader_header(reader), i), '\t');
        else if (i == gold_field || i == labels)
            buf_printf(out, "%s\t", i == labels ? "text" : "gold");
        else
            buf_printf(out, "label%zu\t", i + 1);
    }
    buf_add(out, SPAN("rank\tstatus\n"));
}

static void write_table(const struct report *report, const struct reader *reader)
{
    const struct coverage_table *table = &report->table;
    if (!table->mentions[ALL_MENTIONS])
        fail_at((struct place){reader_name(reader), 0},
                "no mention has a gold id; --gold picks their field");
    if (!report->options->no_header)
        buf_add(output_buf(), SPAN(COVERAGE_TABLE_HEADER));
    coverage_table_write(table, report->hints.longest, report->options->terminology_path,
                         report->format, output_buf());
    double lowest = INFINITY;
    for (size_t i = 0; i < table->thresholds.len; i++)
        lowest = MIN(lowest, table->thresholds.items[i]);
    if (table->thresholds.len)
        coverage_hints_note_cut(&report->hints, lowest);
}

static void release(struct report *report)
{
    coverage_table_release(&report->table);
    coverage_hints_release(&report->hints);
    strtab_release(&report->terminology_ids);
    strtab_release(&report->distinct);
    folder_release(&report->folder);
    buf_release(&report->key);
    free(report->sorted_ids.items);
    free(report->in_terminology.items);
}

void coverage_report(const struct coverage_options *options, const struct cli *cli)
{
    struct report report = {.options = options, .format = cli->format};
    coverage_table_init(&report.table, options->ks, options->thresholds);
    if (options->terminology_path)
        load_ids(&report.terminology_ids, cli, options->terminology_path);
    struct stream candidates = cli_stream(cli, STREAM_TABLE, NULL);
    candidates.header = cli->header;
    struct reader *reader =
        candidates_open(source_open(stream_first_path(&candidates)), candidates);
    struct outcome_job job = {
        .gold_field = find_gold_field(reader, options->gold_field),
        .thresholds = report.table.thresholds.items,
        .threshold_count = report.table.thresholds.len,
        .take = take_outcome,
        .context = &report,
    };
    if (options->per_mention && !options->no_header)
        add_mention_header(reader, job.gold_field, output_buf());
    outcomes_read(&job, reader, cli->threads);
    if (!options->per_mention)
        write_table(&report, reader);
    if (report.without_gold)
        note("left out %ju mention%s with no gold id", (uintmax_t)report.without_gold,
             report.without_gold == 1 ? "" : "s");
    coverage_hints_note_ids(&report.hints);
    reader_close(reader);
    release(&report);
}
