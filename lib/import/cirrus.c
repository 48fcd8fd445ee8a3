// Wikimedia's CirrusSearch dump, in the bulk format of its search engine: for each page a line
// {"index": ...}, and then a line that is the page's object.
#include "import/job.h"
#include "import/json_scan.h"
#include "import/rows.h"
#include "io/output.h"
#include "run/map.h"

enum part {
    INDEX,
    TITLE,
    NAMESPACE,
    PAGE_TYPE,
    OPENING_TEXT,
    TEXT,
    PARTS
};

// What a thread has seen, and in the end what all have.
struct tally {
    bool any_page, any_article;
    uint64_t last_offset;     // of the latest line
    struct place awaits_page; // that line's place if it is an index line; else line 0
};

struct cirrus {
    bool full_text;
    struct tally tally;
};

struct cirrus_worker {
    struct tally tally;
    struct buf value;
};

// Most of a line is wikitext and links, which are passed over without being decoded.
static void find_parts(const struct record *record, struct span *parts)
{
    static const struct span keys[PARTS] = {
        SPAN("index"),     SPAN("title"),        SPAN("namespace"),
        SPAN("page_type"), SPAN("opening_text"), SPAN("text"),
    };
    struct json_scan scan = {.rest = record->line, .at = record->at};
    bool is_object = json_enter(&scan, '{');
    for (struct span key; is_object && json_next_member(&scan, &key);) {
        struct span value = json_take(&scan);
        for (size_t part = 0; part < PARTS; part++)
            if (span_equal(key, keys[part]))
                parts[part] = value;
    }
    if (!is_object || !json_at_end(&scan))
        fail_at(record->at, "not a CirrusSearch dump, which has one JSON object on each line");
    json_scan_close(&scan);
}

// Lasts until the next call. A part that is missing, null or an empty list is empty.
static struct span text_of(struct cirrus_worker *worker, struct span written, struct place at)
{
    worker->value.len = 0;
    struct json_scan scan = {.rest = written, .at = at};
    if (written.len && !json_add_text(&scan, &worker->value) && !span_is(written, "[]"))
        fail_at(at, "a page has %s where a string belongs", quoted(written).text);
    json_scan_close(&scan);
    return span_trim(buf_span(&worker->value));
}

static void convert_line(void *context, void *memory, const struct record *record, struct buf *out)
{
    struct cirrus_worker *worker = memory;
    struct span parts[PARTS] = {0};
    find_parts(record, parts);
    worker->tally.last_offset = record->offset;
    worker->tally.awaits_page = parts[INDEX].len ? record->at : (struct place){0};
    if (parts[INDEX].len)
        return;
    worker->tally.any_page = true;
    // Articles are namespace 0. The dump also has redirects, and entries that are no page at all.
    struct span namespace = text_of(worker, parts[NAMESPACE], record->at);
    if (!parts[TITLE].len || (namespace.len && !span_is(namespace, "0")) ||
        span_is(parts[PAGE_TYPE], "\"redirect\""))
        return;
    // The opening is the text before the first heading, and null in a page that has no heading.
    struct span text = SPAN("");
    if (!((const struct cirrus *)context)->full_text)
        text = text_of(worker, parts[OPENING_TEXT], record->at);
    if (!text.len && !text_of(worker, parts[TEXT], record->at).len)
        return;
    size_t text_len = worker->value.len;
    struct json_scan title = {.rest = parts[TITLE], .at = record->at};
    if (!json_add_text(&title, &worker->value))
        fail_at(record->at, "the page's title is not a string");
    field_add_plain(out, span_skip(buf_span(&worker->value), text_len), '\t');
    field_add_plain(out, span_trim((struct span){worker->value.data, text_len}), '\n');
    worker->tally.any_article = true;
}

static void *start_worker(void *context)
{
    (void)context;
    return NEW(struct cirrus_worker);
}

static void finish_worker(void *context, void *memory)
{
    struct tally *all = &((struct cirrus *)context)->tally;
    struct cirrus_worker *worker = memory;
    all->any_page |= worker->tally.any_page;
    all->any_article |= worker->tally.any_article;
    if (worker->tally.last_offset >= all->last_offset) {
        all->last_offset = worker->tally.last_offset;
        all->awaits_page = worker->tally.awaits_page;
    }
    buf_release(&worker->value);
    free(worker);
}

void import_cirrus(const struct import_job *job)
{
    struct cirrus cirrus = {.full_text = job->full_text};
    row_write_header(job, "title\ttext");
    struct reader *reader = reader_open(job->input);
    struct map_job map = {
        .context = &cirrus,
        .start = start_worker,
        .each_record = convert_line,
        .finish = finish_worker,
    };
    map_run(&map, reader, job->threads);
    if (cirrus.tally.awaits_page.line)
        fail_at(cirrus.tally.awaits_page, "no page follows this line; is the dump cut short?");
    if (cirrus.tally.any_page && !cirrus.tally.any_article)
        fail_at((struct place){reader_name(reader), 0},
                "no page is an article with a title and text; is this a dump of a content index?");
    reader_close(reader);
}
