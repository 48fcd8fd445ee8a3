// Wikipedia's abstracts dump: <feed><doc><title>Wikipedia: T</title>...<abstract>A</abstract>...
#include "import/job.h"
#include "import/rows.h"
#include "import/xml.h"
#include "io/output.h"

enum depth {
    FEED = 1,
    DOC,
    PART
};

struct dump {
    struct buf title, abstract;
    struct buf site; // what the first title starts with
    uint64_t documents;
};

// The site's name is in its own language, and so is the colon after it.
static struct span site_of(struct span title)
{
    const char *wide = memmem(title.data, title.len, "：", 3), *colon = span_find(title, ':');
    if (wide && (!colon || wide < colon))
        return span_between(title.data, wide + 3);
    return span_between(title.data, colon ? colon + 1 : title.data);
}

static void write_document(struct dump *dump, struct place at)
{
    struct span title = span_trim(buf_span(&dump->title));
    if (dump->documents++ == 0)
        buf_add(&dump->site, site_of(title));
    if (span_starts_with(title, buf_span(&dump->site)))
        title = span_trim(span_skip(title, dump->site.len));
    if (!title.len)
        fail_at(at, "the <doc> has no <title>");
    field_add_plain(output_buf(), title, '\t');
    field_add_plain(output_buf(), span_trim(buf_span(&dump->abstract)), '\n');
    output_rows_done();
    dump->title.len = dump->abstract.len = 0;
}

static struct buf *start_element(void *context, const struct xml_element *element)
{
    struct dump *dump = context;
    struct span name = span_of(element->name);
    if (element->depth <= DOC && !span_is(name, element->depth == FEED ? "feed" : "doc"))
        fail_at(element->at, "the element %s is not of the abstracts dump, a <feed> of <doc>s",
                quoted(name).text);
    if (element->depth != PART)
        return NULL;
    return span_is(name, "title")      ? &dump->title
           : span_is(name, "abstract") ? &dump->abstract
                                       : NULL;
}

static void end_element(void *context, const struct xml_element *element)
{
    if (element->depth == DOC)
        write_document(context, element->at);
}

static void convert_file(const char *path)
{
    struct dump dump = {0};
    struct source *source = source_open(path);
    xml_read(&(struct xml_job){&dump, start_element, end_element}, source);
    source_close(source);
    buf_release(&dump.title);
    buf_release(&dump.abstract);
    buf_release(&dump.site);
}

void import_wiki_abstracts(const struct import_job *job)
{
    row_write_header(job, "title\ttext");
    for (size_t i = 0; import_input(job, i); i++)
        convert_file(import_input(job, i));
}
