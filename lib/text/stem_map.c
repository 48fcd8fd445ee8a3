#include "text/stem_map.h"

#include "input/reader.h"
#include "io/output.h"
#include "text/stem.h"

enum {
    JUDGED_BYTES = 4096
};

void form_counts_add(struct form_counts *counts, struct span form, uint64_t times)
{
    uint32_t id = strtab_add(&counts->forms, form);
    if (id == counts->counts.len)
        ARRAY_PUSH(counts->counts, 0);
    counts->counts.items[id] += times;
}

void form_counts_merge(struct form_counts *into, const struct form_counts *from)
{
    for (uint32_t id = 0; id < from->forms.count; id++)
        form_counts_add(into, strtab_key(&from->forms, id), from->counts.items[id]);
}

void form_counts_release(struct form_counts *counts)
{
    strtab_release(&counts->forms);
    free(counts->counts.items);
}

struct stemmed_form {
    struct span stem, form;
    uint32_t stem_id;
    uint64_t count;
};

static int compare_forms(const void *left, const void *right)
{
    const struct stemmed_form *a = left, *b = right;
    if (a->stem_id != b->stem_id)
        return span_compare(a->stem, b->stem);
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return span_compare(a->form, b->form);
}

void stem_map_check_target(const char *path)
{
    if (!is_regular_file(path))
        return;
    struct source *source = source_open(path);
    struct buf start = {0};
    source_append(source, &start, JUDGED_BYTES);
    size_t spaces = 0, tabs = 0, lines = 0;
    for (size_t i = 0; i < start.len; i++) {
        spaces += start.data[i] == ' ';
        tabs += start.data[i] == '\t';
        lines += start.data[i] == '\n';
    }
    // The last line may be cut short.
    if (spaces > 1 || tabs > lines + 1 || lines > tabs + 1)
        fail_usage("--stem-map would replace %s, which is no stem map; is the map's name missing?",
                   quoted(span_of(path)).text);
    buf_release(&start);
    source_close(source);
}

void stem_map_write(const struct form_counts *counts, const char *language, const char *path)
{
    uint32_t count = counts->forms.count;
    struct stemmed_form *rows = NEW_ARRAY(struct stemmed_form, count);
    struct stemmer *stemmer = stemmer_new(language);
    struct strtab stems = {0};
    for (uint32_t id = 0; id < count; id++) {
        rows[id].form = strtab_key(&counts->forms, id);
        rows[id].stem_id = strtab_add(&stems, stemmer_stem(stemmer, rows[id].form));
        rows[id].count = counts->counts.items[id];
    }
    for (uint32_t id = 0; id < count; id++)
        rows[id].stem = strtab_key(&stems, rows[id].stem_id);
    qsort(rows, count, sizeof *rows, compare_forms);

    struct buf out = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 && rows[i].stem_id == rows[i - 1].stem_id)
            continue;
        buf_add_field(&out, rows[i].stem, '\t');
        buf_add_field(&out, rows[i].form, '\n');
    }
    struct outfile *file = outfile_open(path);
    outfile_write(file, buf_span(&out));
    outfile_commit(file);
    buf_release(&out);
    strtab_release(&stems);
    stemmer_free(stemmer);
    free(rows);
}

void stem_map_read(struct stem_map *map, const char *path)
{
    struct reader *reader = reader_open((struct stream){.kind = STREAM_TABLE, .path = path});
    for (struct record record; reader_next(reader, &record);) {
        struct span form = span_trim(record.text);
        if (record.fields != 2 || !form.len || span_find(form, ' '))
            fail_at(record.at, "expected a stem, a tab and one word, as --stem-map writes");
        if (strtab_add_new(&map->stems, span_trim(record.labels)))
            ARRAY_PUSH(map->form_of_stem, strtab_add(&map->forms, form));
    }
    reader_close(reader);
}

struct span stem_map_form(const struct stem_map *map, struct span stem)
{
    uint32_t id = strtab_find(&map->stems, stem);
    return id == STRTAB_NONE ? stem : strtab_key(&map->forms, map->form_of_stem.items[id]);
}

void stem_map_release(struct stem_map *map)
{
    strtab_release(&map->stems);
    strtab_release(&map->forms);
    free(map->form_of_stem.items);
}
