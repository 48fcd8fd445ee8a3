// BioC as XML.
#include "import/bioc.h"
#include "import/xml.h"

// In the order of ELEMENT_NAMES.
enum element {
    OTHER = -1,
    COLLECTION,
    DOCUMENT,
    PASSAGE,
    SENTENCE,
    ANNOTATION,
    ID,
    OFFSET,
    TEXT,
    INFON,
    LOCATION,
    ELEMENTS
};
#define ELEMENT_NAMES \
    "collection|document|passage|sentence|annotation|id|offset|text|infon|location"

enum {
    DEPTH_MOST = 6 // of an annotation's parts in a sentence
};

struct bioc_xml {
    struct bioc *bioc;
    enum element open[DEPTH_MOST + 1]; // by depth; OTHER for one that is passed over
    struct bioc_part parts[DEPTH_MOST + 1];
    struct bioc_annotation annotation;
    struct buf infon_key;
    size_t text_start; // of the open element's text in the document's strings
};

static bool belongs_in(enum element parent, enum element child)
{
    static const unsigned children[ELEMENTS] = {
        [COLLECTION] = 1 << DOCUMENT,
        [DOCUMENT] = 1 << ID | 1 << PASSAGE | 1 << ANNOTATION,
        [PASSAGE] = 1 << OFFSET | 1 << TEXT | 1 << SENTENCE | 1 << ANNOTATION,
        [SENTENCE] = 1 << OFFSET | 1 << TEXT | 1 << ANNOTATION,
        [ANNOTATION] = 1 << INFON | 1 << LOCATION | 1 << TEXT,
    };
    return parent != OTHER && child != OTHER && children[parent] >> child & 1;
}

static struct buf *start_element(void *context, const struct xml_element *element)
{
    struct bioc_xml *xml = context;
    size_t depth = element->depth;
    if (depth > DEPTH_MOST)
        return NULL;
    enum element kind = span_choice(span_of(element->name), ELEMENT_NAMES);
    if (depth == 1 && kind != COLLECTION && kind != DOCUMENT)
        fail_at(element->at, "the element %s is not of BioC, a <collection> of <document>s",
                quoted(span_of(element->name)).text);
    kind = xml->open[depth] = depth == 1 || belongs_in(xml->open[depth - 1], kind) ? kind : OTHER;
    if (kind == PASSAGE || kind == SENTENCE) {
        xml->parts[depth] = bioc_start_part(xml->bioc);
    } else if (kind == ANNOTATION) {
        xml->annotation = (struct bioc_annotation){.mention.at = element->at};
    } else if (kind == LOCATION) {
        bioc_add_location(&xml->annotation, xml_attribute(element, "offset"),
                          xml_attribute(element, "length"));
    } else if (kind == INFON) {
        xml->infon_key.len = 0;
        buf_add(&xml->infon_key, xml_attribute(element, "key"));
    }
    struct buf *strings = &xml->bioc->document.strings;
    xml->text_start = strings->len;
    return kind >= ID && kind <= INFON ? strings : NULL;
}

static void end_element(void *context, const struct xml_element *element)
{
    struct bioc_xml *xml = context;
    struct standoff *document = &xml->bioc->document;
    size_t depth = element->depth;
    enum element kind = depth > DEPTH_MOST ? OTHER : xml->open[depth];
    struct standoff_string text = standoff_since(document, xml->text_start);
    if (kind == DOCUMENT)
        bioc_end_document(xml->bioc, element->at);
    else if (kind == PASSAGE || kind == SENTENCE)
        bioc_end_part(xml->bioc, &xml->parts[depth]);
    else if (kind == ANNOTATION)
        bioc_end_annotation(xml->bioc, &xml->annotation);
    else if (kind == ID)
        document->id = text;
    else if (kind == OFFSET)
        xml->parts[depth - 1].passage.offset =
            bioc_number(standoff_span(document, text), element->at);
    else if (kind == TEXT && xml->open[depth - 1] == ANNOTATION)
        xml->annotation.mention.text = text;
    else if (kind == TEXT)
        xml->parts[depth - 1].passage.text = text;
    else if (kind == INFON)
        bioc_add_infon(xml->bioc, &xml->annotation, buf_span(&xml->infon_key), text);
}

void bioc_read_xml(struct bioc *bioc, struct source *source)
{
    struct bioc_xml xml = {.bioc = bioc};
    xml_read(&(struct xml_job){&xml, start_element, end_element}, source);
    buf_release(&xml.infon_key);
    source_close(source);
}
