// Wikimedia's CirrusSearch dump, in the bulk format of its search engine: for each page a line
// {"index": ...}, and then a line that is the page's object. Most of that is wikitext and
// links, which are never decoded.
#include "import/job.h"
#include "import/json_object.h"
#include "import/rows.h"
#include "run/map.h"

// What a thread has seen, and in the end what all have.
struct page_counts {
    bool any_page, any_article;
    struct place last_line;
    bool awaits_page; // that line is an index line
};

struct cirrus {
    bool full_text;
    struct page_counts tally;
};

struct cirrus_worker {
    struct page_counts tally;
    struct json_object page;
    struct buf title, text;
};

// A member that is missing, null or an empty list is empty.
static struct span text_of(const struct json_object *page, const char *key, struct buf *text)
{
    struct span value = json_object_find(page, span_of(key));
    text->len = 0;
    if (!json_value_add_text(text, value, page->at) && !span_is(value, "[]"))
        fail_at(page->at, "a page has %s where a string belongs", quoted(value).text);
    return span_trim(buf_span(text));
}

// Articles are namespace 0. The dump also has redirects, and entries that are no page at all.
static bool is_article(const struct json_object *page, struct buf *scratch)
{
    struct span namespace = text_of(page, "namespace", scratch);
    return (!namespace.len || span_is(namespace, "0")) &&
           !span_is(text_of(page, "page_type", scratch), "redirect");
}

static void convert_line(void *context, void *memory, const struct record *record, struct buf *out)
{
    struct cirrus_worker *worker = memory;
    struct json_object *page = &worker->page;
    json_object_read_line(page, record->line, record->at);
    bool is_index = json_object_find(page, SPAN("index")).len;
    worker->tally.last_line = record->at;
    worker->tally.awaits_page = is_index;
    worker->tally.any_page |= !is_index;
    if (is_index || !is_article(page, &worker->text))
        return;
    // The opening is the text before the first heading, and null in a page that has no heading.
    struct span text = SPAN(""), title = text_of(page, "title", &worker->title);
    if (!((const struct cirrus *)context)->full_text)
        text = text_of(page, "opening_text", &worker->text);
    if (!text.len)
        text = text_of(page, "text", &worker->text);
    if (!title.len || !text.len)
        return;
    field_add_plain(out, title, '\t');
    field_add_plain(out, text, '\n');
    worker->tally.any_article = true;
}

static void *start_worker(void *context)
{
    (void)context;
    return NEW(struct cirrus_worker);
}

static void finish_worker(void *context, void *memory)
{
    struct page_counts *all = &((struct cirrus *)context)->tally;
    struct cirrus_worker *worker = memory;
    all->any_page |= worker->tally.any_page;
    all->any_article |= worker->tally.any_article;
    if (worker->tally.last_line.line > all->last_line.line) {
        all->last_line = worker->tally.last_line;
        all->awaits_page = worker->tally.awaits_page;
    }
    json_object_release(&worker->page);
    buf_release(&worker->title);
    buf_release(&worker->text);
    free(worker);
}

static void convert_file(struct cirrus *cirrus, const char *path, size_t threads)
{
    struct reader *reader = reader_open((struct stream){.kind = STREAM_LINES, .path = path});
    struct map_job map = {
        .context = cirrus,
        .start = start_worker,
        .each_record = convert_line,
        .finish = finish_worker,
    };
    cirrus->tally.last_line.line = 0;
    map_run(&map, reader, threads);
    if (cirrus->tally.awaits_page)
        fail_at(cirrus->tally.last_line, "no page follows this line; is the dump cut short?");
    reader_close(reader);
}

void import_cirrus(const struct import_job *job)
{
    struct cirrus cirrus = {.full_text = job->full_text};
    row_write_header(job, "title\ttext");
    for (size_t i = 0; import_input(job, i); i++)
        convert_file(&cirrus, import_input(job, i), job->threads);
    if (cirrus.tally.any_page && !cirrus.tally.any_article)
        fail_at((struct place){cirrus.tally.last_line.file, 0},
                "no page is an article with a title and text; is this a dump of a content index?");
}
