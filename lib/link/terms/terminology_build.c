// Turns rows of ids and a name, in any order and with repeats, into a terminology.
#include "link/terms/terminology.h"
#include "link/terms/tie_order.h"
#include "run/threads.h"
#include "text/fold.h"

enum {
    PREFETCH_AHEAD = 12
};

// A row's ids, a tab, its spelling and its folded name lie end to end in the builder's bytes.
struct row {
    struct span folded; // `data` is set once the bytes have stopped moving
    uint32_t ids_len, spelling_len;
    uint32_t number;
    uint8_t status;
    bool has_one_id;
};

struct terminology_builder {
    ARRAY(struct row) rows;
    size_t rows_offered;
    struct buf bytes;
    size_t folded_bytes;
    struct folder folder;
};

struct terminology_builder *terminology_builder_new(void)
{
    return NEW(struct terminology_builder);
}

// Adds the ids without white space or empty ones, and a tab.
static void add_ids(struct buf *bytes, struct span ids, struct row *row)
{
    size_t start = bytes->len, concept_len = 0;
    for (struct span id; span_split(&ids, '|', &id);) {
        id = span_trim(id);
        if (id.len)
            buf_add_field(bytes, id, '|');
        concept_len = concept_len ? concept_len : id.len;
    }
    bytes->len -= bytes->len > start;
    row->ids_len = (uint32_t)(bytes->len - start);
    row->has_one_id = row->ids_len == concept_len;
    buf_add_char(bytes, '\t');
}

void terminology_add(struct terminology_builder *builder, const struct terminology_row *given)
{
    if (given->name.len > NAME_BYTES_MOST)
        fail_at(given->at, "the name is longer than the limit of 64 KiB");
    if (given->number >= INT32_MAX)
        fail_at(given->at, "more than %d names", INT32_MAX);
    builder->rows_offered++;
    struct buf *bytes = &builder->bytes;
    struct row row = {.number = (uint32_t)given->number, .status = (uint8_t)given->status};
    size_t start = bytes->len;
    add_ids(bytes, given->ids, &row);
    struct span name = span_trim(given->name);
    row.spelling_len = (uint32_t)name.len;
    buf_add(bytes, name);
    size_t folded_start = bytes->len;
    fold_name(&builder->folder, name, bytes);
    row.folded.len = bytes->len - folded_start;
    if (!row.folded.len) {
        bytes->len = start;
        return;
    }
    if (!row.ids_len)
        fail_at(given->at, "the name %s has no id", quoted(name).text);
    builder->folded_bytes += row.folded.len;
    ARRAY_PUSH(builder->rows, row);
}

static struct span row_spelling(const struct row *row)
{
    return (struct span){row->folded.data - row->spelling_len, row->spelling_len};
}

static struct span row_ids(const struct row *row)
{
    return (struct span){row_spelling(row).data - 1 - row->ids_len, row->ids_len};
}

// The terminology's arrays as they fill.
struct merging {
    const struct row *rows;
    size_t names;
    uint64_t *starts, *folded_starts;
    uint32_t *first_rows;
    uint8_t *preferred;
    struct buf text, folded;
    struct strtab seen;
};

static void merge_rows(struct merging *merging, const uint32_t *order, size_t count)
{
    struct buf *text = &merging->text;
    strtab_clear(&merging->seen);
    for (size_t i = 0; i < count; i++)
        add_new_ids(text, row_ids(&merging->rows[order[i]]), &merging->seen);
    text->data[text->len - 1] = '\t';
    buf_add(text, row_spelling(&merging->rows[order[0]]));
    size_t row_end = merging->starts[2 * merging->names + 1] = text->len;
    strtab_clear(&merging->seen);
    for (size_t i = 0; i < count; i++) {
        const struct row *row = &merging->rows[order[i]];
        uint32_t sets = merging->seen.count, set = strtab_add(&merging->seen, row_ids(row));
        if (set == sets)
            buf_add_field(text, row_ids(row), '\t');
        if (set < PREFERRED_SETS_MOST)
            merging->preferred[merging->names] |= (row->status == PREFERRED) << set;
    }
    text->len = merging->seen.count > 1 ? text->len - 1 : row_end;
}

// Adds the name that these rows share.
static void add_name(struct merging *merging, const uint32_t *order, size_t count)
{
    const struct row *first = &merging->rows[order[0]];
    size_t name = merging->names;
    if (count == 1 && first->has_one_id) {
        buf_add(&merging->text, span_between(row_ids(first).data, first->folded.data));
        merging->starts[2 * name + 1] = merging->text.len;
        merging->preferred[name] = first->status == PREFERRED;
    } else {
        merge_rows(merging, order, count);
    }
    merging->starts[2 * name + 2] = merging->text.len;
    buf_add(&merging->folded, first->folded);
    merging->folded_starts[name + 1] = merging->folded.len;
    merging->first_rows[name] = first->number;
    merging->names++;
}

static void add_names(struct merging *merging, const uint32_t *order, size_t count)
{
    const struct row *rows = merging->rows;
    for (size_t first = 0, end = 1; first < count; first = end++) {
        __builtin_prefetch(&rows[order[MIN(first + 2 * PREFETCH_AHEAD, count - 1)]]);
        const struct row *ahead = &rows[order[MIN(first + PREFETCH_AHEAD, count - 1)]];
        __builtin_prefetch(row_ids(ahead).data);
        __builtin_prefetch(span_end(ahead->folded));
        while (end < count && span_equal(rows[order[first]].folded, rows[order[end]].folded))
            end++;
        add_name(merging, order + first, end - first);
    }
}

// All the builders' rows, by their numbers.
struct gathering {
    struct terminology_builder **builders;
    struct row *rows;
};

static void gather_rows(void *context, size_t number, size_t thread)
{
    (void)thread;
    const struct gathering *gathering = context;
    struct terminology_builder *builder = gathering->builders[number];
    size_t at = 0;
    for (size_t i = 0; i < builder->rows.len; i++) {
        struct row row = builder->rows.items[i];
        at += row.ids_len + 1 + row.spelling_len;
        row.folded.data = builder->bytes.data + at;
        at += row.folded.len;
        gathering->rows[row.number] = row;
    }
    free(builder->rows.items);
}

// Closes the gaps of rows that were passed over, settles which are preferred, and counts them.
static size_t settle_rows(struct row *rows, size_t offered)
{
    size_t count = 0;
    struct span previous = SPAN("");
    for (struct row *row = rows; row < rows + offered; row++) {
        if (!row->folded.len)
            continue;
        struct span concept = row->has_one_id ? row_ids(row) : concept_of(row_ids(row));
        if (row->status == PREFERRED_IF_FIRST)
            row->status = span_equal(concept, previous) ? NOT_PREFERRED : PREFERRED;
        previous = concept;
        rows[count++] = *row;
    }
    return count;
}

void terminology_build(struct terminology *terms, struct terminology_builder **builders,
                       size_t builder_count, size_t threads)
{
    size_t offered = 0, bytes = 0, folded_bytes = 0;
    for (size_t i = 0; i < builder_count; i++) {
        offered += builders[i]->rows_offered;
        bytes += builders[i]->bytes.len;
        folded_bytes += builders[i]->folded_bytes;
    }
    struct row *rows = NEW_ARRAY(struct row, offered);
    parallel_for(threads, builder_count, gather_rows, &(struct gathering){builders, rows});
    size_t count = settle_rows(rows, offered);
    uint32_t *order = tie_order(rows, count, sizeof *rows, threads);
    struct merging merged = {
        .rows = rows,
        .starts = NEW_ARRAY(uint64_t, 2 * count + 1),
        .folded_starts = NEW_ARRAY(uint64_t, count + 1),
        .first_rows = NEW_ARRAY(uint32_t, count),
        .preferred = NEW_ARRAY(uint8_t, count),
    };
    buf_reserve(&merged.text, bytes - folded_bytes);
    buf_reserve(&merged.folded, folded_bytes);
    add_names(&merged, order, count);
    *terms = (struct terminology){
        .name_count = (uint32_t)merged.names,
        .starts = {(const char *)merged.starts, (2 * merged.names + 1) * sizeof(uint64_t), NULL},
        .text = {merged.text.data, merged.text.len, NULL},
        .preferred = {(const char *)merged.preferred, merged.names, NULL},
        .first_rows = merged.first_rows,
        .row_count = offered,
        .folded = {merged.names, merged.folded_starts, merged.folded.data},
    };
    strtab_release(&merged.seen);
    free(order);
    free(rows);
    for (size_t i = 0; i < builder_count; i++) {
        buf_release(&builders[i]->bytes);
        folder_release(&builders[i]->folder);
        free(builders[i]);
    }
}
