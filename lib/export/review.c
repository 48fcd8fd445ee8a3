// The page of mentions: each document's text with its marks, and beside it a list of entries.
// Mentions of a document that would have the same entry share one.
#include "base/html.h"
#include "export/job.h"
#include "export/review_entry.h"
#include "export/review_page.h"
#include "io/output.h"
#include "run/map.h"

enum {
    TASK_DOCUMENTS = 32
};

struct shown_entry {
    enum verdict verdict;
    size_t mentions;
};

// A mention as the text shows it.
struct mark {
    const struct judged *judged;
    uint32_t entry;
};

// The marks that have begun, the latest last. One that has ended goes once it is the last.
struct open_marks {
    struct mark *items;
    size_t len, capacity;
};

struct review_worker {
    struct verdicts verdicts;
    struct strtab entry_html;
    ARRAY(struct shown_entry) entries;
    ARRAY(struct mark) marks;
    struct open_marks found, missed;
    struct buf html;
};

struct review {
    struct marked marked;
    struct concept_names names;
    bool has_gold;
    struct review_worker *workers;
};

static void gather_entries(const struct review *review, struct review_worker *worker,
                           struct place at)
{
    strtab_clear(&worker->entry_html);
    worker->entries.len = worker->marks.len = 0;
    for (size_t i = 0; i < worker->verdicts.list.len; i++) {
        const struct judged *judged = &worker->verdicts.list.items[i];
        worker->html.len = 0;
        review_add_entry(&worker->html, &review->marked, &review->names, judged, at);
        uint32_t entry = strtab_add(&worker->entry_html, buf_span(&worker->html));
        if (entry == worker->entries.len)
            ARRAY_PUSH(worker->entries, (struct shown_entry){judged->verdict, 0});
        worker->entries.items[entry].mentions++;
        ARRAY_PUSH(worker->marks, (struct mark){judged, entry});
    }
}

// The innermost mark that covers `at`, if any. It lowers `end` to its own.
static const struct mark *innermost(struct open_marks *open, const char *at, const char **end)
{
    for (; open->len; open->len--) {
        const struct mark *last = &open->items[open->len - 1];
        const char *last_end = span_end(last->judged->mention->found);
        if (last_end > at) {
            *end = MIN(*end, last_end);
            return last;
        }
    }
    return NULL;
}

static void open_mark(struct buf *out, const struct marked *marked, const struct mark *found,
                      const struct mark *missed, bool is_nested)
{
    const struct mark *mark = found ? found : missed;
    const struct marked_mention *mention = mark->judged->mention;
    buf_printf(out, "<mark class=\"%s%s%s\" data-e=\"%u",
               verdict_names[mark->judged->verdict].class, found && missed ? " missed" : "",
               is_nested ? " nested" : "", mark->entry);
    if (found && missed)
        buf_printf(out, " %u", missed->entry);
    if (mention->candidate_count) {
        buf_add(out, SPAN("\" style=\"--p:"));
        review_add_share(out, marked->candidates.items[mention->first_candidate].score);
    }
    buf_add(out, SPAN("\" title=\""));
    review_add_hint(out, marked, mark->judged);
    buf_add(out, SPAN("\">"));
}

// Mentions may overlap, and elements may not. So the text is cut wherever the innermost mention
// that was found, or the innermost that was missed, changes, and each piece shows those two.
static void add_text(struct buf *out, const struct marked *marked, struct review_worker *worker,
                     struct span text)
{
    worker->found.len = worker->missed.len = 0;
    size_t next = 0;
    for (const char *at = text.data, *end; at < span_end(text); at = end) {
        for (end = span_end(text); next < worker->marks.len; next++) {
            const struct mark *mark = &worker->marks.items[next];
            if (mark->judged->mention->found.data > at) {
                end = mark->judged->mention->found.data;
                break;
            }
            struct open_marks *open =
                mark->judged->mention->is_gold ? &worker->missed : &worker->found;
            innermost(open, at, &(const char *){end});
            ARRAY_PUSH(*open, *mark);
        }
        const struct mark *found = innermost(&worker->found, at, &end);
        const struct mark *missed = innermost(&worker->missed, at, &end);
        if (found || missed)
            open_mark(out, marked, found, missed, worker->found.len > 1);
        buf_add_html(out, span_between(at, end));
        if (found || missed)
            buf_add(out, SPAN("</mark>"));
    }
}

static void add_document(struct buf *out, const struct review *review, struct review_worker *worker,
                         const struct marked_document *document)
{
    gather_entries(review, worker, document->at);
    buf_add(out, SPAN("<article><div><h2>"));
    buf_add_html(out, document->id);
    for (struct span rest = document->labels, label; span_next_word(&rest, '\t', &label);) {
        buf_add(out, SPAN(" <small>"));
        buf_add_html(out, label);
        buf_add(out, SPAN("</small>"));
    }
    buf_add(out, SPAN("</h2>\n<p class=\"text\" dir=\"auto\">"));
    add_text(out, &review->marked, worker, document->text);
    buf_add(out, SPAN("</p></div>\n<ul>\n"));
    for (uint32_t i = 0; i < worker->entries.len; i++) {
        const struct shown_entry *entry = &worker->entries.items[i];
        buf_printf(out, "<li class=\"%s\" data-e=\"%u\">", verdict_names[entry->verdict].class, i);
        if (entry->mentions > 1)
            buf_printf(out, "<small>&times;%zu</small>", entry->mentions);
        buf_add(out, strtab_key(&worker->entry_html, i));
        buf_add(out, SPAN("</li>\n"));
    }
    buf_add(out, SPAN("</ul></article>\n"));
}

static void add_documents(void *context, size_t task, size_t thread, struct buf *out)
{
    const struct review *review = context;
    struct review_worker *worker = &review->workers[thread];
    size_t end = MIN((task + 1) * TASK_DOCUMENTS, review->marked.documents.len);
    for (size_t number = task * TASK_DOCUMENTS; number < end; number++) {
        verdicts_judge(&worker->verdicts, &review->marked, number, review->has_gold);
        add_document(out, review, worker, &review->marked.documents.items[number]);
    }
}

// The page opens with the counts, so all is judged once before anything is written.
static void add_heading(struct buf *out, const struct review *review)
{
    size_t counts[VERDICTS] = {0}, documents = review->marked.documents.len;
    struct verdicts *verdicts = &review->workers[0].verdicts;
    for (size_t number = 0; number < documents; number++) {
        verdicts_judge(verdicts, &review->marked, number, review->has_gold);
        for (size_t i = 0; i < verdicts->list.len; i++)
            counts[verdicts->list.items[i].verdict]++;
    }
    buf_printf(out, "<header><h1>Mentions in %zu document%s</h1>\n<p>%s%s</p></header>\n<nav>",
               documents, documents == 1 ? "" : "s",
               review->marked.candidates.len ? "The paler a mark, the lower its score. " : "",
               review->has_gold ? "Click a count to see only the documents that have one."
                                : "Point at a mention to find its entry.");
    for (enum verdict verdict = 0; verdict < VERDICTS; verdict++)
        if ((verdict != VERDICT_FOUND) == review->has_gold)
            buf_printf(out, "<button class=\"%s\" aria-pressed=\"false\"><b>%zu</b> %s</button>",
                       verdict_names[verdict].class, counts[verdict], verdict_names[verdict].words);
    buf_add(out, SPAN("<input type=\"search\" placeholder=\"Filter by word or id\" "
                      "aria-label=\"Filter\"></nav>\n<main>\n"));
}

static void release_worker(struct review_worker *worker)
{
    verdicts_release(&worker->verdicts);
    strtab_release(&worker->entry_html);
    free(worker->entries.items);
    free(worker->marks.items);
    free(worker->found.items);
    free(worker->missed.items);
    buf_release(&worker->html);
}

void export_html(const struct export_job *job)
{
    struct review review = {.has_gold = job->gold.path};
    review.workers = NEW_ARRAY(struct review_worker, job->threads);
    marked_read_documents(&review.marked, job->documents, false);
    marked_read_mentions(&review.marked, job->input, false);
    if (review.has_gold)
        marked_read_mentions(&review.marked, job->gold, true);
    marked_close(&review.marked);
    concept_names_gather(&review.names, &review.marked, job->terminology, job->threads);
    buf_add(output_buf(), span_of(review_page_start));
    add_heading(output_buf(), &review);
    size_t tasks = (review.marked.documents.len + TASK_DOCUMENTS - 1) / TASK_DOCUMENTS;
    map_numbered(&(struct numbered_job){&review, tasks, add_documents, NULL}, job->threads);
    buf_add(output_buf(), span_of(review_page_end));
    for (size_t i = 0; i < job->threads; i++)
        release_worker(&review.workers[i]);
    free(review.workers);
    concept_names_release(&review.names);
    marked_release(&review.marked);
}
