// A folder for brat: ID.txt and ID.ann for each document, and annotation.conf, which lists the
// types.
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#include "export/job.h"
#include "export/marked.h"
#include "import/curie.h"

enum {
    STEM_BYTES_MOST = 240 // of a file's name, less its suffix
};

struct brat_out {
    struct marked marked;
    const struct export_job *job;
    struct strtab types;
    struct buf type, path, lines;
};

// An id names files within the folder, and to-tsv passes over hidden ones.
static void check_id(const struct marked_document *document)
{
    for (struct span rest = document->id, name; span_split(&rest, '/', &name);)
        if (!name.len || name.data[0] == '.' || name.len > STEM_BYTES_MOST)
            fail_at(document->at,
                    "the id %s can't name a file: it, or a part between slashes, is "
                    "empty, starts with a dot or is over %d bytes",
                    quoted(document->id).text, STEM_BYTES_MOST);
}

// People's corrections are in such a folder, so none is ever written over.
static void make_empty_folder(const char *path)
{
    if (mkdir(path, 0777) == 0)
        return;
    DIR *folder = errno == EEXIST ? opendir(path) : NULL;
    if (!folder)
        fail_errno(path);
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            fail_at((struct place){path, 0}, "the folder is not empty; name a new one");
    closedir(folder);
}

// Writes `lines` and empties it.
static void write_file(struct brat_out *brat, struct span stem, const char *suffix)
{
    brat->path.len = 0;
    buf_add(&brat->path, span_of(brat->job->folder));
    for (struct span name; span_split(&stem, '/', &name);) {
        buf_add_char(&brat->path, '/');
        buf_printf(&brat->path, "%.*s%s", (int)name.len, name.data, stem.data ? "" : suffix);
        if (stem.data && mkdir(brat->path.data, 0777) != 0 && errno != EEXIST)
            fail_errno(brat->path.data);
    }
    FILE *file = fopen(brat->path.data, "wx");
    struct span lines = buf_span(&brat->lines);
    if (!file || fwrite(lines.data, 1, lines.len, file) != lines.len || fclose(file) != 0)
        fail_errno(brat->path.data);
    brat->lines.len = 0;
}

// A type is one word. Lasts until the next call.
static struct span type_of(struct brat_out *brat, const struct marked_mention *mention)
{
    brat->type.len = 0;
    buf_add(&brat->type, mention_type(mention, brat->job->type));
    for (size_t i = 0; i < brat->type.len; i++)
        if ((uint8_t)brat->type.data[i] <= ' ')
            brat->type.data[i] = '_';
    strtab_add(&brat->types, buf_span(&brat->type));
    return buf_span(&brat->type);
}

// brat wants the text to be exactly that at the offsets, with a space for each gap.
static void add_offsets_and_text(struct buf *out, const struct marked_mention *mention)
{
    size_t before = out->len;
    struct span words = mention->text, found = mention->found, part = {found.data, 0};
    struct buf text = {0};
    uint64_t point = mention->start;
    bool starts_there = false;
    for (const char *last = found.data; mention_next_part(&words, &found, &part);
         last = found.data) {
        point += span_code_points(span_between(last, part.data));
        starts_there |= point == mention->start;
        uint64_t end = point + span_code_points(part);
        buf_printf(out, "%c%ju %ju", text.len ? ';' : ' ', (uintmax_t)point, (uintmax_t)end);
        buf_add_field(&text, part, ' ');
        point = end;
    }
    struct span written = span_trim(buf_span(&text));
    if (!starts_there || point != mention->end) {
        out->len = before;
        buf_printf(out, " %ju %ju", (uintmax_t)mention->start, (uintmax_t)mention->end);
        written = mention->found;
    }
    buf_add_char(out, '\t');
    field_add_plain(out, written, '\n');
    buf_release(&text);
}

// A reference for each id, with the concept's name if there is one, and else the mention's text.
static void add_references(struct brat_out *brat, const struct marked_mention *mention,
                           size_t number, size_t *references)
{
    size_t candidate = mention->first_candidate;
    for (struct span rest = mention->ids, id; span_next_word(&rest, '|', &id); candidate++) {
        const struct marked_candidate *candidates = brat->marked.candidates.items;
        while (mention->candidate_count && !candidates[candidate].is_answer)
            candidate++;
        buf_printf(&brat->lines, "N%zu\tReference T%zu ", ++*references, number);
        curie_add(&brat->lines, span_trim(id));
        buf_add_char(&brat->lines, '\t');
        field_add_plain(&brat->lines,
                        mention->candidate_count ? candidates[candidate].name : mention->text,
                        '\n');
    }
}

static void write_document(struct brat_out *brat, size_t number)
{
    const struct marked_document *document = &brat->marked.documents.items[number];
    field_add_plain(&brat->lines, document->text, '\n');
    write_file(brat, document->id, ".txt");
    struct group mentions = group_at(&brat->marked.of_document, number);
    for (size_t i = 0, references = 0; i < mentions.len; i++) {
        const struct marked_mention *mention = &brat->marked.mentions.items[mentions.values[i]];
        buf_printf(&brat->lines, "T%zu\t", i + 1);
        buf_add(&brat->lines, type_of(brat, mention));
        add_offsets_and_text(&brat->lines, mention);
        add_references(brat, mention, i + 1, &references);
    }
    write_file(brat, document->id, ".ann");
}

static void write_configuration(struct brat_out *brat)
{
    buf_add(&brat->lines, SPAN("[entities]\n"));
    for (uint32_t i = 0; i < brat->types.count; i++)
        buf_add_field(&brat->lines, strtab_key(&brat->types, i), '\n');
    buf_add(&brat->lines, SPAN("\n[relations]\n"
                               "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>\n"
                               "\n[events]\n\n[attributes]\n"));
    write_file(brat, SPAN("annotation"), ".conf");
}

void export_brat(const struct export_job *job)
{
    if (!job->folder)
        fail_usage("brat needs -o, the folder to make");
    struct brat_out brat = {.job = job};
    marked_read_documents(&brat.marked, job->documents, true);
    marked_read_mentions(&brat.marked, job->input, false);
    marked_close(&brat.marked);
    for (size_t i = 0; i < brat.marked.documents.len; i++)
        check_id(&brat.marked.documents.items[i]);
    make_empty_folder(job->folder);
    for (size_t i = 0; i < brat.marked.documents.len; i++)
        write_document(&brat, i);
    write_configuration(&brat);
    marked_release(&brat.marked);
    strtab_release(&brat.types);
    buf_release(&brat.type);
    buf_release(&brat.path);
    buf_release(&brat.lines);
}
