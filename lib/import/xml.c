#include "import/xml.h"

#include <expat.h>

#include "base/progress.h"
#include "import/failure_marks.h"

enum {
    READ_BYTES = 128 << 10,
    DEPTH_MOST = 100,
    TAG_BYTES_MOST = 16 << 20
};

struct xml_reader {
    const struct xml_job *job;
    XML_Parser parser;
    const char *file;
    size_t depth;
    struct buf *text;  // takes the text of an open element and of all within it, or NULL
    size_t text_depth; // that element's
};

static struct place place_in(const struct xml_reader *reader)
{
    return (struct place){reader->file, XML_GetCurrentLineNumber(reader->parser)};
}

static void add_text(void *context, const char *text, int len)
{
    struct xml_reader *reader = context;
    if (reader->text->len + (size_t)len >= LINE_BYTES_MOST)
        fail_at(place_in(reader), "the text is longer than the limit of 1 GiB");
    buf_add_bytes(reader->text, text, (size_t)len);
}

static void start_element(void *context, const char *name, const char **attributes)
{
    struct xml_reader *reader = context;
    if (++reader->depth > DEPTH_MOST)
        fail_at(place_in(reader), "elements are nested deeper than the limit of %d", DEPTH_MOST);
    if (reader->text)
        return;
    struct xml_element element = {name, attributes, reader->depth, place_in(reader)};
    reader->text = reader->job->start(reader->job->context, &element);
    reader->text_depth = reader->depth;
    XML_SetCharacterDataHandler(reader->parser, reader->text ? add_text : NULL);
}

static void end_element(void *context, const char *name)
{
    struct xml_reader *reader = context;
    struct xml_element element = {name, NULL, reader->depth--, place_in(reader)};
    if (reader->text && element.depth > reader->text_depth)
        return;
    reader->text = NULL;
    XML_SetCharacterDataHandler(reader->parser, NULL);
    reader->job->end(reader->job->context, &element);
}

// A DTD that is only named is never fetched. One within the file may define entities that expand
// without end.
static void check_doctype(void *context, const char *name, const char *system_id,
                          const char *public_id, int has_definitions)
{
    (void)name, (void)system_id, (void)public_id;
    if (has_definitions)
        fail_at(place_in(context), "a DOCTYPE with definitions of its own is not read");
}

// With a named DTD, expat would drop such an entity from the text without a word.
static void refuse_entity(void *context, const char *name, int is_parameter)
{
    (void)is_parameter;
    fail_at(place_in(context), "bad XML: undefined entity %s", quoted(span_of(name)).text);
}

void xml_read(const struct xml_job *job, struct source *source)
{
    struct xml_reader reader = {job, XML_ParserCreate(NULL), .file = source_name(source)};
    if (!reader.parser)
        fail("out of memory");
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, start_element, end_element);
    XML_SetStartDoctypeDeclHandler(reader.parser, check_doctype);
    XML_SetSkippedEntityHandler(reader.parser, refuse_entity);
    struct buf block = {0};
    size_t fed = 0;
    do {
        // expat scans an unfinished tag again with each block, so blocks grow with it.
        size_t unfinished = fed - (size_t)MAX(XML_GetCurrentByteIndex(reader.parser), 0);
        if (unfinished > TAG_BYTES_MOST)
            fail_at(place_in(&reader), "a tag or comment is longer than the limit of 16 MiB");
        block.len = 0;
        fed += source_append(source, &block, MAX(unfinished, READ_BYTES));
        if (XML_Parse(reader.parser, block.data, (int)block.len, !block.len) != XML_STATUS_OK) {
            source_append(source, &block, READ_BYTES); // the rest of a failure's message
            check_failure_marks(buf_span(&block), place_in(&reader));
            fail_at(place_in(&reader), "bad XML: %s%s",
                    XML_ErrorString(XML_GetErrorCode(reader.parser)),
                    block.len ? "" : "; is the file cut short?");
        }
        progress_show(place_in(&reader).line, 0, "lines read");
    } while (block.len);
    buf_release(&block);
    XML_ParserFree(reader.parser);
}

struct span xml_attribute(const struct xml_element *element, const char *name)
{
    for (const char **pair = element->attributes; *pair; pair += 2)
        if (strcmp(pair[0], name) == 0)
            return span_of(pair[1]);
    return SPAN("");
}
