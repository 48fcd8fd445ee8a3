// PubTator: "id|t|title", "id|a|abstract", a line for each mention, and a blank line.
#include "export/job.h"
#include "export/marked.h"
#include "import/mention_rows.h"
#include "run/map.h"

enum {
    TASK_DOCUMENTS = 128
};

struct pubtator_out {
    struct marked marked;
    const char *type;
};

// Readers put one space between title and abstract, so the title ends at one: after the first
// sentence. A mention must not span the two. Returns the length if there is no such place.
static size_t title_length(const struct marked *marked, struct span text, struct group mentions)
{
    for (size_t at = 1; at + 1 < text.len; at++) {
        if (text.data[at] != ' ' || !span_find(SPAN(".?!"), text.data[at - 1]))
            continue;
        for (size_t i = 0; i < mentions.len; i++) {
            struct span found = marked->mentions.items[mentions.values[i]].found;
            if (found.data <= text.data + at && text.data + at < span_end(found))
                return text.len;
        }
        return at;
    }
    return text.len;
}

static bool has_variant(struct span ids)
{
    for (struct span id; span_next_word(&ids, '|', &id);)
        if (starts_with_variant(id))
            return true;
    return false;
}

// A variant's id gets its bars back, and commas then split the list. PubTator writes "-" for no id.
static void add_ids(struct buf *out, struct span ids)
{
    struct span bar = SPAN(BROKEN_BAR);
    if (has_variant(ids)) {
        for (; ids.len; ids = span_skip(ids, span_starts_with(ids, bar) ? bar.len : 1))
            buf_add_char(out, (char)(span_starts_with(ids, bar) ? '|'
                                     : ids.data[0] == '|'       ? ','
                                                                : ids.data[0]));
        buf_add_char(out, '\n');
    } else {
        field_add_plain(out, ids.len ? ids : SPAN("-"), '\n');
    }
}

static void add_document(const struct pubtator_out *job, size_t number, struct buf *out)
{
    const struct marked *marked = &job->marked;
    const struct marked_document *document = &marked->documents.items[number];
    if (!document->id.len || span_find(document->id, '|'))
        fail_at(document->at, "in PubTator a document needs an id, and one without '|'");
    struct group mentions = group_at(&marked->of_document, number);
    size_t title = title_length(marked, document->text, mentions);
    field_add_plain(out, document->id, '|');
    buf_add(out, SPAN("t|"));
    field_add_plain(out, (struct span){document->text.data, title}, '\n');
    field_add_plain(out, document->id, '|');
    buf_add(out, SPAN("a|"));
    field_add_plain(out, span_skip(document->text, MIN(title + 1, document->text.len)), '\n');
    for (size_t i = 0; i < mentions.len; i++) {
        const struct marked_mention *mention = &marked->mentions.items[mentions.values[i]];
        field_add_plain(out, document->id, '\t');
        row_add_offsets(out, mention->start, mention->end);
        field_add_plain(out, mention->text, '\t');
        field_add_plain(out, mention_type(mention, job->type), '\t');
        add_ids(out, mention->ids);
    }
    buf_add_char(out, '\n');
}

static void add_documents(void *context, size_t task, size_t thread, struct buf *out)
{
    (void)thread;
    const struct pubtator_out *job = context;
    size_t end = MIN((task + 1) * TASK_DOCUMENTS, job->marked.documents.len);
    for (size_t number = task * TASK_DOCUMENTS; number < end; number++)
        add_document(job, number, out);
}

void export_pubtator(const struct export_job *job)
{
    struct pubtator_out pubtator = {.type = job->type};
    marked_read_documents(&pubtator.marked, job->documents, false);
    marked_read_mentions(&pubtator.marked, job->input, false);
    marked_close(&pubtator.marked);
    size_t tasks = (pubtator.marked.documents.len + TASK_DOCUMENTS - 1) / TASK_DOCUMENTS;
    map_numbered(&(struct numbered_job){&pubtator, tasks, add_documents, NULL}, job->threads);
    marked_release(&pubtator.marked);
}
