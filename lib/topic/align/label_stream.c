#include "topic/align/label_stream.h"

#include "input/column_names.h"
#include "io/output.h"
#include "run/map.h"
#include "topic/align/label_match.h"

#define CLASS_NAMES "class|category|label|gold"
#define CLUSTER_NAMES "cluster|topic"

struct label_tally {
    struct label_counts total;
    bool by_name; // else the last two fields are meant
    size_t class_field, cluster_field;
};

// Whether the header shows that the class or the cluster is not where it should be.
static bool shows_other_order(const struct record *names)
{
    for (size_t field = 0; field + 2 < names->fields; field++)
        if (span_equal_nocase(span_trim(record_field(names, field)), SPAN("class")))
            return true;
    return span_choice(span_trim(names->text), CLUSTER_NAMES) < 0 ||
           (names->fields > 2 && is_id_name(span_trim(record_field(names, names->fields - 2))));
}

static void pick_fields(struct label_tally *matching, const struct record *names)
{
    if (!names || !shows_other_order(names))
        return;
    size_t classes = 0, clusters = 0;
    for (size_t field = 0; field < names->fields; field++) {
        struct span name = span_trim(record_field(names, field));
        if (span_choice(name, CLASS_NAMES) >= 0)
            matching->class_field = field, classes++;
        if (span_choice(name, CLUSTER_NAMES) >= 0)
            matching->cluster_field = field, clusters++;
    }
    matching->by_name = clusters;
    if (clusters && (classes != 1 || clusters != 1))
        fail_at(names->at, "it is unclear which columns are meant; put the class and the cluster "
                           "last, or name one column class and one cluster");
}

static void *start(void *context)
{
    (void)context;
    return NEW(struct label_counts);
}

static void count_row(void *context, void *counts, const struct record *row, struct buf *out)
{
    (void)out;
    const struct label_tally *matching = context;
    if (row->fields < 2)
        fail_at(row->at, "the row needs a class, a tab and a cluster");
    struct span last[2];
    record_tail(row, 2, last);
    label_counts_add(counts, matching->by_name ? record_field(row, matching->class_field) : last[0],
                     matching->by_name ? record_field(row, matching->cluster_field) : last[1]);
}

static void finish(void *context, void *counts)
{
    label_counts_merge(&((struct label_tally *)context)->total, counts);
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
    struct label_tally matching = {0};
    struct reader *reader = reader_open(stream);
    pick_fields(&matching, reader_names(reader));
    map_run(
        &(struct map_job){
            .context = &matching, .start = start, .each_record = count_row, .finish = finish},
        reader, threads);
    reader_close(reader);
    struct label_match match = label_match_of(&matching.total);
    explain(&matching.total, match);
    label_counts_release(&matching.total);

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
