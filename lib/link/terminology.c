#include "link/terminology.h"

#include "base/unicode.h"
#include "text/fold.h"

// A row's ids, spelling and folded name lie end to end in the builder's bytes.
struct row {
    uint64_t prefix[2]; // of the folded name, so that most comparisons end here
    const char *folded; // set once the bytes have stopped moving
    uint32_t code_points, folded_len;
    uint32_t ids_len, spelling_len;
    uint32_t number;
};

struct terminology_builder {
    ARRAY(struct row) rows;
    size_t rows_offered;
    struct buf bytes;
    struct folder folder;
};

struct terminology_builder *terminology_builder_new(void)
{
    return NEW(struct terminology_builder);
}

static uint64_t big_endian_word(struct span text, size_t at)
{
    uint64_t word;
    memcpy(&word, text.data + at, sizeof word);
    size_t used = text.len > at ? text.len - at : 0;
    return __builtin_bswap64(used >= 8 ? word : word & (((uint64_t)1 << 8 * used) - 1));
}

void terminology_add(struct terminology_builder *builder, struct span ids, struct span name,
                     struct place at)
{
    if (name.len > NAME_BYTES_MOST)
        fail_at(at, "the name is longer than the limit of 64 KiB");
    if (builder->rows_offered >= INT32_MAX)
        fail_at(at, "more than %d names", INT32_MAX);
    struct buf *bytes = &builder->bytes;
    struct row row = {.number = (uint32_t)builder->rows_offered++};
    size_t start = bytes->len;
    for (struct span id; span_split(&ids, '|', &id);)
        if (span_trim(id).len)
            buf_add_field(bytes, span_trim(id), '|');
    bytes->len -= bytes->len > start;
    row.ids_len = (uint32_t)(bytes->len - start);
    name = span_trim(name);
    row.spelling_len = (uint32_t)name.len;
    buf_add(bytes, name);
    fold_name(&builder->folder, name, bytes);
    struct span folded = span_skip(buf_span(bytes), start + row.ids_len + row.spelling_len);
    if (!folded.len) {
        bytes->len = start;
        return;
    }
    if (!row.ids_len)
        fail_at(at, "the name %s has no id", quoted(name).text);
    row.folded_len = (uint32_t)folded.len;
    row.code_points = (uint32_t)span_code_points(folded);
    row.prefix[0] = big_endian_word(folded, 0);
    row.prefix[1] = big_endian_word(folded, 8);
    ARRAY_PUSH(builder->rows, row);
}

static struct span row_folded(const struct row *row)
{
    return (struct span){row->folded, row->folded_len};
}

static struct span row_spelling(const struct row *row)
{
    return (struct span){row->folded - row->spelling_len, row->spelling_len};
}

static struct span row_ids(const struct row *row)
{
    return (struct span){row->folded - row->spelling_len - row->ids_len, row->ids_len};
}

static int compare_rows(const void *left, const void *right)
{
    const struct row *a = left, *b = right;
    if (a->code_points != b->code_points)
        return a->code_points < b->code_points ? -1 : 1;
    for (int i = 0; i < 2; i++)
        if (a->prefix[i] != b->prefix[i])
            return a->prefix[i] < b->prefix[i] ? -1 : 1;
    int order = span_compare(row_folded(a), row_folded(b));
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

void add_new_ids(struct buf *out, struct span ids, struct strtab *seen)
{
    for (struct span id; span_split(&ids, '|', &id);)
        if (strtab_add_new(seen, id))
            buf_add_field(out, id, '|');
}

// Adds the two strings of the name that these rows share, and returns where the first ends.
static size_t add_name(struct buf *text, const struct row *rows, size_t count, struct strtab *seen)
{
    if (count == 1 && !span_find(row_ids(rows), '|')) {
        buf_add_field(text, row_ids(rows), '\t');
        buf_add(text, row_spelling(rows));
        return text->len;
    }
    strtab_clear(seen);
    for (size_t i = 0; i < count; i++)
        add_new_ids(text, row_ids(&rows[i]), seen);
    text->data[text->len - 1] = '\t';
    buf_add(text, row_spelling(rows));
    size_t row_end = text->len;
    strtab_clear(seen);
    for (size_t i = 0; i < count; i++)
        if (strtab_add_new(seen, row_ids(&rows[i])))
            buf_add_field(text, row_ids(&rows[i]), '\t');
    text->len = seen->count > 1 ? text->len - 1 : row_end;
    return row_end;
}

void terminology_build(struct terminology *terms, struct terminology_builder *builder)
{
    ARRAY_RESERVE(builder->rows, 1);
    struct row *rows = builder->rows.items;
    size_t row_count = builder->rows.len;
    for (size_t i = 0, at = 0; i < row_count; at += rows[i++].folded_len) {
        at += rows[i].ids_len + rows[i].spelling_len;
        rows[i].folded = builder->bytes.data + at;
    }
    qsort(rows, row_count, sizeof *rows, compare_rows);

    uint64_t *starts = NEW_ARRAY(uint64_t, 2 * row_count + 1);
    uint64_t *folded_starts = NEW_ARRAY(uint64_t, row_count + 1);
    uint32_t *first_rows = NEW_ARRAY(uint32_t, row_count);
    struct buf text = {0}, folded = {0};
    struct strtab seen = {0};
    size_t names = 0;
    for (size_t first = 0, end = 0; first < row_count; first = end, names++) {
        while (end < row_count && span_equal(row_folded(&rows[first]), row_folded(&rows[end])))
            end++;
        starts[2 * names + 1] = add_name(&text, rows + first, end - first, &seen);
        starts[2 * names + 2] = text.len;
        buf_add(&folded, row_folded(&rows[first]));
        folded_starts[names + 1] = folded.len;
        first_rows[names] = rows[first].number;
    }
    *terms = (struct terminology){
        .name_count = (uint32_t)names,
        .starts = {(const char *)starts, (2 * names + 1) * sizeof *starts, NULL},
        .text = {text.data, text.len, NULL},
        .first_rows = first_rows,
        .row_count = builder->rows_offered,
        .folded = {names, folded_starts, folded.data},
    };
    strtab_release(&seen);
    free(rows);
    buf_release(&builder->bytes);
    folder_release(&builder->folder);
    free(builder);
}

void terminology_release(struct terminology *terms)
{
    if (!terms->packed) {
        free((void *)terms->starts.data);
        free((void *)terms->text.data);
    }
    packed_close(terms->packed);
    free(terms->first_rows);
    free((void *)terms->folded.starts);
    free((void *)terms->folded.bytes);
}

void terminology_pack(const struct terminology *terms, struct packed_part parts[TERMINOLOGY_PARTS])
{
    const struct section *starts = &terms->starts, *text = &terms->text;
    parts[0] =
        (struct packed_part){"name-starts", section_at(starts, 0, starts->size), starts->size};
    parts[1] = (struct packed_part){"name-text", section_at(text, 0, text->size), text->size};
}

void terminology_unpack(struct terminology *terms, struct packed *file)
{
    *terms = (struct terminology){
        .file_name = file->name,
        .starts = packed_section(file, "name-starts"),
        .text = packed_section(file, "name-text"),
        .packed = file,
    };
    size_t names = terms->starts.size / (2 * sizeof(uint64_t));
    if (names == 0 || names > INT32_MAX)
        packed_fail(file, "the number of names is out of range");
    terms->name_count = (uint32_t)names;
}

const struct string_list *terminology_folded(struct terminology *terms)
{
    if (terms->folded.starts)
        return &terms->folded;
    uint64_t *starts = NEW_ARRAY(uint64_t, terms->name_count + 1);
    struct buf folded = {0};
    struct folder folder = {0};
    for (uint32_t name = 0; name < terms->name_count; name++) {
        struct span spelling = name_spelling(terms, name);
        if (!utf8_is_valid(spelling))
            packed_fail(terms->packed, "a name is not UTF-8");
        fold_name(&folder, spelling, &folded);
        starts[name + 1] = folded.len;
    }
    folder_release(&folder);
    terms->folded = (struct string_list){terms->name_count, starts, folded.data};
    return &terms->folded;
}

static struct span string_of(const struct terminology *terms, size_t number)
{
    const uint64_t *starts = SECTION_ITEMS(&terms->starts, uint64_t, number, 2);
    size_t length = starts[1] - starts[0];
    return (struct span){section_at(&terms->text, starts[0], length), length};
}

struct span name_row(const struct terminology *terms, uint32_t name)
{
    return string_of(terms, 2 * (size_t)name);
}

struct span name_spelling(const struct terminology *terms, uint32_t name)
{
    struct span row = name_row(terms, name);
    return span_cut_last(&row, '\t');
}

struct span name_id_sets(const struct terminology *terms, uint32_t name)
{
    struct span sets = string_of(terms, 2 * (size_t)name + 1);
    if (sets.len)
        return sets;
    struct span row = name_row(terms, name);
    span_cut_last(&row, '\t');
    return row;
}
