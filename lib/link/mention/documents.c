#include "link/mention/documents.h"

#include "base/number.h"
#include "run/threads.h"

enum {
    WORDS_TO_JUDGE = 30
};

struct analysis {
    struct documents *documents;
    const struct terminology *terms;
    struct abbreviator *scratch;
};

// A title is often a field of its own.
static void add_record(struct document *document, const struct record *record)
{
    struct buf *text = &document->text;
    bool is_first = !text->len;
    struct span rest = record->line;
    if (record->fields > 1)
        rest = span_skip(rest, record_field(record, 0).len + 1);
    for (struct span field; span_split(&rest, '\t', &field); buf_add(text, field))
        buf_add(text, text->len ? SPAN(". ") : SPAN(""));
    if (is_first) {
        document->body_len = record->text.len;
        document->body_start = text->len - record->text.len;
    }
}

void document_hold(struct document *document, struct abbreviator *scratch,
                   const struct record *record, const struct terminology *terms)
{
    document->text.len = 0;
    add_record(document, record);
    abbreviations_find(&document->abbreviations, scratch, buf_span(&document->text), terms);
}

void document_release(struct document *document)
{
    buf_release(&document->text);
    abbreviations_release(&document->abbreviations);
}

static void read_texts(struct documents *documents, struct reader *reader)
{
    struct buf line = {0};
    for (struct record record; reader_next(reader, &record);) {
        line.len = 0;
        documents->by_line = record.fields < 2;
        if (documents->by_line)
            buf_add_count(&line, record.at.line);
        uint32_t number =
            strtab_add(&documents->ids, line.len ? buf_span(&line) : document_id(&record));
        if (number == documents->list.len)
            ARRAY_PUSH(documents->list, (struct document){0});
        add_record(&documents->list.items[number], &record);
    }
    buf_release(&line);
}

static bool look_tokenised(const struct documents *documents)
{
    size_t spaces = 0;
    for (size_t i = 0; i < documents->list.len; i++) {
        struct span text = buf_span(&documents->list.items[i].text);
        for (const char *at = text.data; at < span_end(text); at++) {
            if ((*at >= 'A' && *at <= 'Z') || *at == '(' || *at == ',' || *at == '.')
                return false;
            spaces += *at == ' ';
        }
    }
    return spaces >= WORDS_TO_JUDGE;
}

static void analyse(void *context, size_t number, size_t thread)
{
    const struct analysis *analysis = context;
    struct document *document = &analysis->documents->list.items[number];
    abbreviations_find(&document->abbreviations, &analysis->scratch[thread],
                       buf_span(&document->text), analysis->terms);
}

void documents_load(struct documents *documents, struct stream stream,
                    const struct terminology *terms, size_t threads)
{
    struct reader *reader = reader_open(stream);
    documents->file_name = reader_name(reader);

    read_texts(documents, reader);
    reader_close(reader);
    if (look_tokenised(documents))
        note_at((struct place){documents->file_name, 0},
                "the documents have no capitals or punctuation; --docs needs raw text, not "
                "tokenize's, to find abbreviations");

    struct analysis analysis = {documents, terms, NEW_ARRAY(struct abbreviator, threads)};
    parallel_for(threads, documents->list.len, analyse, &analysis);
    for (size_t thread = 0; thread < threads; thread++)
        abbreviator_release(&analysis.scratch[thread]);
    free(analysis.scratch);
}

uint32_t document_of(const struct documents *documents, const struct record *mention)
{
    if (mention->fields < 2)
        fail_at(mention->at,
                "with --docs, a mention needs its document's id and a tab before its text");
    uint32_t number = strtab_find(&documents->ids, document_id(mention));
    if (number == STRTAB_NONE && documents->by_line)
        fail_at((struct place){documents->file_name, 1},
                "a document needs its id and a tab before its text, since the mentions name %s, "
                "which is no document's line number",
                quoted(document_id(mention)).text);
    if (number == STRTAB_NONE)
        fail_at(mention->at, "document %s is not in %s; a mention's first field names its document",
                quoted(document_id(mention)).text, documents->file_name);
    return number;
}

struct span mention_meaning(const struct documents *documents, uint32_t document,
                            struct abbreviator *scratch, struct span mention)
{
    if (document == STRTAB_NONE)
        return mention;
    return abbreviations_expand(&documents->list.items[document].abbreviations, scratch, mention);
}

void documents_release(struct documents *documents)
{
    for (size_t i = 0; i < documents->list.len; i++)
        document_release(&documents->list.items[i]);
    free(documents->list.items);
    strtab_release(&documents->ids);
}
