#include "import/bioc.h"

struct bioc_part bioc_start_part(const struct bioc *bioc)
{
    return (struct bioc_part){
        .first_passage = bioc->document.passages.len,
        .first_mention = bioc->document.mentions.len,
    };
}

void bioc_end_part(struct bioc *bioc, const struct bioc_part *part)
{
    struct standoff *document = &bioc->document;
    // Where a passage has both text and sentences, they say the same.
    bool has_text = part->passage.text.len;
    if (has_text) {
        document->passages.len = part->first_passage;
        ARRAY_PUSH(document->passages, part->passage);
    }
    for (size_t i = part->first_mention; i < document->mentions.len; i++) {
        struct standoff_mention *mention = &document->mentions.items[i];
        if (!has_text && mention->passage_count)
            continue;
        mention->passage_count = document->passages.len - part->first_passage;
        mention->first_passage = mention->passage_count ? part->first_passage : 0;
    }
}

// BioC leaves the keys to each corpus. These are PubTator's, and those of the well-known corpora.
void bioc_add_infon(const struct bioc *bioc, struct bioc_annotation *annotation, struct span key,
                    struct standoff_string value)
{
    static const char other_ids[] = "concept_id|concept|id|cui|MESH|MEDIC|OMIM|NCBI Gene|"
                                    "NCBI Taxonomy|NCBI Gene identifier|GeneID|normalized_id";
    bool is_main_id = span_equal_nocase(key, SPAN("identifier"));
    if (span_equal_nocase(key, SPAN("type"))) {
        annotation->mention.type = value;
    } else if (span_is(key, "CompositeRole")) {
        annotation->is_part = span_is(standoff_span(&bioc->document, value), "IndividualMention");
    } else if (value.len &&
               (is_main_id || (!annotation->has_main_id && span_choice(key, other_ids) >= 0))) {
        annotation->mention.ids = value;
        annotation->has_main_id = is_main_id;
    }
}

uint64_t bioc_number(struct span text, struct place at)
{
    uint64_t number;
    if (!parse_count(span_trim(text), &number) || number > INT64_MAX)
        fail_at(at, "%s is not an offset or a length", quoted(text).text);
    return number;
}

void bioc_add_location(struct bioc_annotation *annotation, struct span offset, struct span length)
{
    uint64_t start = bioc_number(offset, annotation->mention.at);
    uint64_t count = bioc_number(length, annotation->mention.at);
    if (count)
        standoff_locate(&annotation->mention, start, start + count);
}

// One with no location indexes the whole document, and is no mention.
void bioc_end_annotation(struct bioc *bioc, const struct bioc_annotation *annotation)
{
    if (annotation->mention.end && !annotation->is_part)
        ARRAY_PUSH(bioc->document.mentions, annotation->mention);
}

void bioc_end_document(struct bioc *bioc, struct place at)
{
    if (!span_trim(standoff_span(&bioc->document, bioc->document.id)).len)
        fail_at(at, "the document has no id");
    standoff_write(&bioc->document, &bioc->rows);
}

// By its first character, past a byte order mark and white space.
static bool is_json(struct source *source)
{
    struct buf start = {0};
    if (source_starts_with(source, SPAN("\xef\xbb\xbf")))
        buf_add(&start, SPAN("\xef\xbb\xbf"));
    const char *next;
    do {
        buf_add_char(&start, 0);
        for (next = "{[ \t\r\n"; *next; next++) {
            start.data[start.len - 1] = *next;
            if (source_starts_with(source, buf_span(&start)))
                break;
        }
    } while (is_ascii_space(*next) && start.len < 1024);
    buf_release(&start);
    return *next;
}

void import_bioc(const struct import_job *job)
{
    struct bioc bioc = {.rows = mention_rows_start(job)};
    for (size_t i = 0; import_input(job, i); i++) {
        struct source *source = source_open(import_input(job, i));
        (is_json(source) ? bioc_read_json : bioc_read_xml)(&bioc, source);
    }
    mention_rows_finish(&bioc.rows);
    standoff_release(&bioc.document);
}
