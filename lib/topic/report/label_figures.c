#include "topic/report/label_figures.h"

#include "topic/align/label_match.h"
#include "topic/heldout/doc_topics.h"
#include "topic/report/model_readers.h"

struct label_figures {
    struct report_state *report;
    size_t field;
    struct model_readers readers;
    struct label_counts *counts; // by reader
};

struct label_worker {
    struct label_figures *figures;
    struct model_reading reading;
    struct label_counts *counts;
};

struct label_figures *label_figures_new(struct report_state *report, size_t field)
{
    struct label_figures *figures = NEW(struct label_figures);
    figures->report = report;
    figures->field = field;
    model_readers_init(&figures->readers, report, false);
    figures->counts = NEW_ARRAY(struct label_counts, figures->readers.len);
    return figures;
}

struct label_worker *label_worker_new(struct label_figures *figures)
{
    struct label_worker *worker = NEW(struct label_worker);
    worker->figures = figures;
    model_reading_init(&worker->reading, &figures->readers);
    worker->counts = NEW_ARRAY(struct label_counts, figures->readers.len);
    return worker;
}

void label_document(struct label_worker *worker, const struct record *document)
{
    const struct model_readers *readers = &worker->figures->readers;
    if (worker->figures->field + 1 == document->fields)
        fail_at(document->at, "--labels names the text; give the field that holds the class");
    struct span class = span_trim(record_field(document, worker->figures->field));
    for (size_t i = 0; i < readers->len; i++) {
        struct span tokens = model_reading_tokens(&worker->reading, i, document->text);
        uint32_t topic =
            doc_topics_fit(&worker->reading.scorers[i], tokens, false, document->at).topic;
        const struct strtab *topics = &readers->items[i].model.model->topics;
        label_counts_add(&worker->counts[i], class,
                         topic == STRTAB_NONE ? SPAN("") : strtab_key(topics, topic));
    }
}

void label_worker_merge(struct label_worker *worker)
{
    struct label_figures *figures = worker->figures;
    for (size_t i = 0; i < figures->readers.len; i++) {
        label_counts_merge(&figures->counts[i], &worker->counts[i]);
        label_counts_release(&worker->counts[i]);
    }
    model_reading_release(&worker->reading);
    free(worker->counts);
    free(worker);
}

void label_figures_finish(struct label_figures *figures, const char *corpus)
{
    struct report_state *report = figures->report;
    struct column *purity = add_figure_column(report, "purity", COLUMN_SCORE);
    struct column *nmi = add_figure_column(report, "nmi", COLUMN_SCORE);
    struct column *ari = add_figure_column(report, "ari", COLUMN_SCORE);
    struct label_match match = {0};
    uint64_t most_without_topic = 0;
    for (size_t i = 0; i < figures->readers.len; i++) {
        size_t source = figures->readers.items[i].source;
        match = label_match_of(&figures->counts[i]);
        purity->values.items[source] = match.purity;
        nmi->values.items[source] = match.nmi;
        ari->values.items[source] = match.ari;
        most_without_topic = MAX(most_without_topic, figures->counts[i].without_cluster);
        label_counts_release(&figures->counts[i]);
    }
    if (figures->readers.len && !match.documents)
        note_at((struct place){corpus, 0}, "no purity, nmi or ari, as no document has a class");
    if (match.documents)
        buf_printf(&report->table.remarks, "Labels: %zu class%s, of %ju documents.\n",
                   match.classes, match.classes == 1 ? "" : "es", (uintmax_t)match.documents);
    if (most_without_topic)
        buf_printf(&report->table.remarks,
                   "The documents of which a model knows no word, at most %ju, are one cluster.\n",
                   (uintmax_t)most_without_topic);
    if (match.classes == 1)
        buf_add(&report->table.caveats,
                SPAN("All documents have one class, so purity, nmi and ari rank nothing.\n"));
    model_readers_release(&figures->readers);
    free(figures->counts);
    free(figures);
}
