// BioC as JSON: a collection, a list of them or of documents, or a document on each line.
#include "import/bioc.h"
#include "import/json_scan.h"

struct bioc_json {
    struct bioc *bioc;
    struct json_scan scan;
    bool any_bioc; // a document, or a collection's list of them
};

typedef void object_reader(struct bioc_json *json, void *context);

// Empty for a list or an object.
static struct standoff_string take_string(struct bioc_json *json)
{
    struct standoff *document = &json->bioc->document;
    size_t start = document->strings.len;
    json_add_text(&json->scan, &document->strings);
    return standoff_since(document, start);
}

// Calls `read` inside each object of a list. In place of the list, null will do.
static void read_objects(struct bioc_json *json, object_reader *read, void *context)
{
    if (!json_enter(&json->scan, '[')) {
        if (take_string(json).len)
            fail_at(json->scan.at, "BioC has a list here");
        return;
    }
    while (json_next_item(&json->scan)) {
        if (!json_enter(&json->scan, '{')) {
            json_skip(&json->scan);
            fail_at(json->scan.at, "BioC has an object here");
        }
        read(json, context);
    }
}

static void read_location(struct bioc_json *json, void *annotation)
{
    struct standoff_string offset = {0}, length = {0};
    for (struct span key; json_next_member(&json->scan, &key);)
        if (span_is(key, "offset"))
            offset = take_string(json);
        else if (span_is(key, "length"))
            length = take_string(json);
        else
            json_skip(&json->scan);
    const struct standoff *document = &json->bioc->document;
    bioc_add_location(annotation, standoff_span(document, offset), standoff_span(document, length));
}

static void read_infons(struct bioc_json *json, struct bioc_annotation *annotation)
{
    struct standoff *document = &json->bioc->document;
    for (struct span key; json_next_member(&json->scan, &key);) {
        struct standoff_string kept_key = standoff_keep(document, key);
        // Some tools give several ids as a list.
        size_t start = document->strings.len;
        if (!json_enter(&json->scan, '['))
            take_string(json);
        else
            for (; json_next_item(&json->scan); buf_add_char(&document->strings, ','))
                take_string(json);
        bioc_add_infon(json->bioc, annotation, standoff_span(document, kept_key),
                       standoff_since(document, start));
    }
}

static void read_annotation(struct bioc_json *json, void *context)
{
    (void)context;
    struct bioc_annotation annotation = {.mention.at = json->scan.at};
    for (struct span key; json_next_member(&json->scan, &key);)
        if (span_is(key, "text"))
            annotation.mention.text = take_string(json);
        else if (span_is(key, "locations"))
            read_objects(json, read_location, &annotation);
        else if (span_is(key, "infons") && json_enter(&json->scan, '{'))
            read_infons(json, &annotation);
        else
            json_skip(&json->scan);
    bioc_end_annotation(json->bioc, &annotation);
}

// A passage, or a sentence, which has the passage as its `parent`.
static void read_part(struct bioc_json *json, void *parent)
{
    struct bioc_part part = bioc_start_part(json->bioc);
    for (struct span key; json_next_member(&json->scan, &key);) {
        if (span_is(key, "offset")) {
            struct standoff_string offset = take_string(json);
            part.passage.offset =
                bioc_number(standoff_span(&json->bioc->document, offset), json->scan.at);
        } else if (span_is(key, "text")) {
            part.passage.text = take_string(json);
        } else if (span_is(key, "annotations")) {
            read_objects(json, read_annotation, NULL);
        } else if (span_is(key, "sentences") && !parent) {
            read_objects(json, read_part, &part);
        } else {
            json_skip(&json->scan);
        }
    }
    bioc_end_part(json->bioc, &part);
}

// Keys come in any order, so only its end tells whether an object is a document or a collection.
static void read_document(struct bioc_json *json, void *context)
{
    bool has_passages = false;
    for (struct span key; json_next_member(&json->scan, &key);) {
        if (span_is(key, "id")) {
            json->bioc->document.id = take_string(json);
        } else if (span_is(key, "passages")) {
            has_passages = json->any_bioc = true;
            read_objects(json, read_part, NULL);
        } else if (span_is(key, "annotations")) {
            read_objects(json, read_annotation, NULL);
        } else if (span_is(key, "documents") || span_is(key, "PubTator3")) {
            json->any_bioc = true;
            read_objects(json, read_document, context);
        } else {
            json_skip(&json->scan);
        }
    }
    if (has_passages)
        bioc_end_document(json->bioc, json->scan.at);
    else if (!json->any_bioc || json->bioc->document.mentions.len)
        fail_at(json->scan.at, "not BioC: this object has neither documents nor passages");
    json->bioc->document.id.len = 0;
}

void bioc_read_json(struct bioc *bioc, struct source *source)
{
    struct bioc_json json = {bioc, json_scan_adopt(source), false};
    while (!json_at_end(&json.scan))
        if (json_enter(&json.scan, '{'))
            read_document(&json, NULL);
        else
            read_objects(&json, read_document, NULL);
    json_scan_close(&json.scan);
}
