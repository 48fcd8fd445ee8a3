#include "topic/align/label_stream.h"

#include "io/output.h"
#include "run/map.h"
#include "topic/align/label_match.h"

static void *start(void *context)
{
    (void)context;
    return NEW(struct label_counts);
}

static void count_row(void *context, void *counts, const struct record *row, struct buf *out)
{
    (void)context;
    (void)out;
    if (row->fields < 2)
        fail_at(row->at, "the row needs a class, a tab and a cluster");
    struct span last[2];
    record_tail(row, 2, last);
    label_counts_add(counts, last[0], last[1]);
}

static void finish(void *total, void *counts)
{
    label_counts_merge(total, counts);
    label_counts_release(counts);
    free(counts);
}

static void explain(const struct label_counts *counts, struct label_match match)
{
    if (!match.documents)
        note("no document has a class, so the measures are NA");
    else if (counts->without_class)
        note("left out for having no class: %ju of the documents",
             (uintmax_t)counts->without_class);
    if (counts->without_cluster)
        note("counted as one cluster for having none: %ju of the documents",
             (uintmax_t)counts->without_cluster);
    if (match.classes == 1)
        note("there is only one class, so the measures say nothing about the clusters");
}

void label_match_stream(struct stream stream, struct score_format format, size_t threads)
{
    struct label_counts counts = {0};
    struct reader *reader = reader_open(stream);
    map_run(
        &(struct map_job){
            .context = &counts, .start = start, .each_record = count_row, .finish = finish},
        reader, threads);
    reader_close(reader);
    struct label_match match = label_match_of(&counts);
    explain(&counts, match);
    label_counts_release(&counts);

    struct buf *out = output_buf();
    buf_add(out, SPAN("docs\tpurity\tinverse_purity\tnmi\tari\n"));
    buf_add_count(out, match.documents);
    const double measures[] = {match.purity, match.inverse_purity, match.nmi, match.ari};
    for (size_t i = 0; i < COUNT_OF(measures); i++) {
        buf_add_char(out, '\t');
        buf_add_score(out, measures[i], format);
    }
    buf_add_char(out, '\n');
}
