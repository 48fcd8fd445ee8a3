// brat's standoff format: NAME.txt, and its annotations in NAME.ann, or as the BioNLP shared tasks
// have them, in NAME.a1 and NAME.a2.
//     T1⇥Disease 0 4;9 15⇥text of the parts
//     N1⇥Reference T1 MESH:D006073⇥name      or      N1⇥Source Annotation:T1 Referent:ID
#include "base/groups.h"
#include "base/strtab.h"
#include "base/unicode.h"
#include "base/words.h"
#include "import/curie.h"
#include "import/folder.h"
#include "import/rows.h"
#include "import/standoff.h"

#define SUFFIXES "txt|ann|a1|a2"

// An N line, which may come before the T line that it is about.
struct reference {
    struct place at;
    struct standoff_string target, id;
};

struct brat {
    struct mention_rows rows;
    struct standoff document;
    struct strtab names; // of the document's mentions, as T1
    ARRAY(struct reference) references;
    struct strtab stems, ids; // of the documents so far: paths without a suffix, and ids
    struct buf paths[4];      // of the document's files, in the order of SUFFIXES
};

// Offsets count every character, so the text is not read as lines.
static void read_text(struct standoff *document, const char *path)
{
    struct source *source = source_open(path);
    size_t start = document->strings.len;
    if (source_append(source, &document->strings, LINE_BYTES_MOST + 1) > LINE_BYTES_MOST)
        fail_at((struct place){path, 0}, "the document is longer than the limit of 1 GiB");
    source_close(source);
    struct standoff_passage passage = {.text = standoff_since(document, start)};
    struct span text = standoff_span(document, passage.text);
    if (!utf8_is_valid(text) || span_find(text, '\0'))
        fail_at((struct place){path, 0}, "this is not UTF-8 text; convert it with iconv");
    ARRAY_PUSH(document->passages, passage);
}

static void read_mention(struct brat *brat, const struct span *fields, struct place at)
{
    struct standoff_mention mention = {.at = at};
    struct span parts = fields[1], type, start, end, more;
    take_word(&parts, &type);
    for (struct span part; span_split(&parts, ';', &part);) {
        uint64_t from, to;
        if (!take_word(&part, &start) || !take_word(&part, &end) || take_word(&part, &more) ||
            !parse_count(start, &from) || !parse_count(end, &to) || to <= from)
            fail_at(at, "%s is not a type, a start and a later end", quoted(fields[1]).text);
        standoff_locate(&mention, from, to);
    }
    if (!strtab_add_new(&brat->names, fields[0]))
        fail_at(at, "%s comes twice", quoted(fields[0]).text);
    mention.type = standoff_keep(&brat->document, type);
    mention.text = standoff_keep(&brat->document, fields[2]);
    ARRAY_PUSH(brat->document.mentions, mention);
}

static struct span without_prefix(struct span text, struct span prefix)
{
    return span_skip(text, span_starts_with(text, prefix) ? prefix.len : 0);
}

static void read_reference(struct brat *brat, struct span words, struct place at)
{
    struct span kind, target, id;
    if (!take_word(&words, &kind) || !take_word(&words, &target) || !(id = span_trim(words)).len)
        fail_at(at, "not a normalisation, as in Reference T1 MESH:D006073");
    struct standoff *document = &brat->document;
    struct reference reference = {.at = at};
    reference.target = standoff_keep(document, without_prefix(target, SPAN("Annotation:")));
    size_t start = document->strings.len;
    curie_add_id(&document->strings, without_prefix(id, SPAN("Referent:")));
    reference.id = standoff_since(document, start);
    if (!utf8_is_valid(standoff_span(document, reference.id)))
        fail_at(at, "the escapes of %s are not UTF-8", quoted(id).text);
    ARRAY_PUSH(brat->references, reference);
}

// Relations, events, attributes, notes and equivalences are passed over.
static void read_annotations(struct brat *brat, const char *path)
{
    struct reader *reader = reader_open((struct stream){.kind = STREAM_LINES, .path = path});
    for (struct record record; reader_next(reader, &record);) {
        struct span fields[3];
        size_t count = split_fields(record.line, '\t', fields, COUNT_OF(fields));
        if (count < 2 || !span_find(SPAN("TNREAM#*"), record.line.data[0]))
            fail_at(record.at, "not a line of brat, which starts with an id such as T1 and a tab");
        if (count > 2) // the text may hold tabs
            fields[2] = span_between(fields[2].data, span_end(record.line));
        fields[0] = span_trim(fields[0]);
        if (record.line.data[0] == 'T')
            read_mention(brat, fields, record.at);
        else if (record.line.data[0] == 'N')
            read_reference(brat, fields[1], record.at);
    }
    reader_close(reader);
}

// Gives each mention the ids of all its references.
static void resolve_references(struct brat *brat)
{
    struct standoff *document = &brat->document;
    struct groups of_mention = {0};
    for (uint32_t i = 0; i < brat->references.len; i++) {
        struct span target = standoff_span(document, brat->references.items[i].target);
        uint32_t mention = strtab_find(&brat->names, target);
        if (mention != STRTAB_NONE)
            groups_add(&of_mention, mention, i);
        else if (!span_starts_with(target, SPAN("E"))) // an event's
            fail_at(brat->references.items[i].at, "there is no mention %s", quoted(target).text);
    }
    groups_close(&of_mention);
    struct buf ids = {0};
    for (size_t i = 0; i < document->mentions.len; i++, ids.len = 0) {
        struct group group = group_at(&of_mention, i);
        for (size_t j = 0; j < group.len; j++)
            ids_add(&ids, standoff_span(document, brat->references.items[group.values[j]].id));
        document->mentions.items[i].ids = standoff_keep(document, buf_span(&ids));
    }
    buf_release(&ids);
    groups_release(&of_mention);
    brat->references.len = 0;
    strtab_clear(&brat->names);
}

// Any one of a document's files stands for them all.
static void read_document(void *context, const struct folder_file *file)
{
    struct brat *brat = context;
    struct span stem = span_of(file->path), suffix = span_cut_last(&stem, '.');
    if (span_choice(suffix, SUFFIXES) < 0 || !stem.len) {
        if (file->is_operand)
            fail_at((struct place){file->path, 0}, "brat reads a folder, or .ann files");
        return;
    }
    if (!strtab_add_new(&brat->stems, stem))
        return;
    struct span id = {file->label.data, file->label.len - suffix.len - 1};
    if (file->is_operand)
        id = span_cut_last(&id, '/');
    if (!strtab_add_new(&brat->ids, id))
        fail_at((struct place){file->path, 0},
                "another document is named %s too; give their folders, whose names tell them apart",
                quoted(id).text);
    brat->document.id = standoff_keep(&brat->document, id);
    struct buf *path = brat->paths;
    for (struct span rest = SPAN(SUFFIXES); span_split(&rest, '|', &suffix); path++) {
        path->len = 0;
        buf_add_field(path, stem, '.');
        buf_add_field(path, suffix, '\0');
        if (path == brat->paths)
            read_text(&brat->document, path->data);
        else if (is_regular_file(path->data))
            read_annotations(brat, path->data);
    }
    resolve_references(brat);
    standoff_write(&brat->document, &brat->rows);
}

void import_brat(const struct import_job *job)
{
    struct brat brat = {.rows = mention_rows_start(job)};
    folders_walk(job, read_document, &brat);
    if (!brat.ids.count)
        fail_at((struct place){import_input(job, 0), 0}, "there is no .txt or .ann file here");
    mention_rows_finish(&brat.rows);
    standoff_release(&brat.document);
    strtab_release(&brat.names);
    strtab_release(&brat.stems);
    strtab_release(&brat.ids);
    free(brat.references.items);
    for (size_t i = 0; i < COUNT_OF(brat.paths); i++)
        buf_release(&brat.paths[i]);
}
