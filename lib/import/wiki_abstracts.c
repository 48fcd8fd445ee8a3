// Wikipedia's abstracts dump: <feed><doc><title>Wikipedia: T</title>...<abstract>A</abstract>...
#include <expat.h>

#include "base/progress.h"
#include "import/job.h"
#include "import/rows.h"
#include "io/output.h"

enum {
    READ_BYTES = 128 << 10,
    DEPTH_MOST = 100,
    TAG_BYTES_MOST = 16 << 20
};

enum depth {
    FEED = 1,
    DOC,
    PART
};

struct dump {
    XML_Parser parser;
    const char *name;
    size_t depth;
    struct buf title, abstract;
    struct buf *open; // one of those two, while inside it
    struct buf site;  // what the first title starts with
    uint64_t documents;
};

static struct place place_in(const struct dump *dump)
{
    return (struct place){dump->name, XML_GetCurrentLineNumber(dump->parser)};
}

// The site's name is in its own language, and so is the colon after it.
static struct span site_of(struct span title)
{
    const char *wide = memmem(title.data, title.len, "：", 3), *colon = span_find(title, ':');
    if (wide && (!colon || wide < colon))
        return span_between(title.data, wide + 3);
    return span_between(title.data, colon ? colon + 1 : title.data);
}

static void write_document(struct dump *dump)
{
    struct span title = span_trim(buf_span(&dump->title));
    if (dump->documents++ == 0)
        buf_add(&dump->site, site_of(title));
    if (span_starts_with(title, buf_span(&dump->site)))
        title = span_trim(span_skip(title, dump->site.len));
    if (!title.len)
        fail_at(place_in(dump), "the <doc> has no <title>");
    row_add_value(output_buf(), title, '\t');
    row_add_value(output_buf(), span_trim(buf_span(&dump->abstract)), '\n');
    output_rows_done();
    dump->title.len = dump->abstract.len = 0;
}

static void add_text(void *context, const char *text, int len)
{
    struct dump *dump = context;
    if (dump->title.len + dump->abstract.len + (size_t)len >= LINE_BYTES_MOST)
        fail_at(place_in(dump), "the document is longer than the limit of 1 GiB");
    buf_add_bytes(dump->open, text, (size_t)len);
}

static void start_element(void *context, const char *name, const char **attributes)
{
    (void)attributes;
    struct dump *dump = context;
    if (++dump->depth > DEPTH_MOST)
        fail_at(place_in(dump), "elements are nested deeper than the limit of %d", DEPTH_MOST);
    if (dump->depth <= DOC && strcmp(name, dump->depth == FEED ? "feed" : "doc") != 0)
        fail_at(place_in(dump), "the element %s is not of the abstracts dump, a <feed> of <doc>s",
                quoted(span_of(name)).text);
    if (dump->depth != PART)
        return;
    dump->open = strcmp(name, "title") == 0      ? &dump->title
                 : strcmp(name, "abstract") == 0 ? &dump->abstract
                                                 : NULL;
    XML_SetCharacterDataHandler(dump->parser, dump->open ? add_text : NULL);
}

static void end_element(void *context, const char *name)
{
    (void)name;
    struct dump *dump = context;
    if (dump->depth == PART)
        XML_SetCharacterDataHandler(dump->parser, NULL);
    if (dump->depth-- == DOC)
        write_document(dump);
}

// One may define entities that expand without end, and the dump has none.
static void refuse_doctype(void *context, const char *name, const char *system_id,
                           const char *public_id, int has_subset)
{
    (void)name, (void)system_id, (void)public_id, (void)has_subset;
    fail_at(place_in(context), "a DOCTYPE, which the abstracts dump does not have");
}

static void parse_source(struct dump *dump, struct source *source)
{
    struct buf block = {0};
    size_t fed = 0;
    do {
        // expat scans an unfinished tag again with each block, so blocks grow with it.
        size_t unfinished = fed - (size_t)MAX(XML_GetCurrentByteIndex(dump->parser), 0);
        if (unfinished > TAG_BYTES_MOST)
            fail_at(place_in(dump), "a tag or comment is longer than the limit of 16 MiB");
        block.len = 0;
        fed += source_append(source, &block, MAX(unfinished, READ_BYTES));
        if (XML_Parse(dump->parser, block.data, (int)block.len, !block.len) != XML_STATUS_OK)
            fail_at(place_in(dump), "bad XML: %s%s",
                    XML_ErrorString(XML_GetErrorCode(dump->parser)),
                    block.len ? "" : "; is the file cut short?");
        progress_show(dump->documents, 0, "documents read");
    } while (block.len);
    buf_release(&block);
}

static void convert_file(const char *path)
{
    struct source *source = source_open(path);
    struct dump dump = {.parser = XML_ParserCreate(NULL), .name = source_name(source)};
    if (!dump.parser)
        fail("out of memory");
    XML_SetUserData(dump.parser, &dump);
    XML_SetElementHandler(dump.parser, start_element, end_element);
    XML_SetStartDoctypeDeclHandler(dump.parser, refuse_doctype);
    parse_source(&dump, source);
    XML_ParserFree(dump.parser);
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
