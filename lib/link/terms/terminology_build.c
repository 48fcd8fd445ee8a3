// Turns rows of ids and a name, in any order and with repeats, into a terminology.
#include "base/hash.h"
#include "link/terms/name_merge.h"
#include "link/terms/tie_order.h"
#include "run/threads.h"
#include "text/fold.h"

enum {
    SEARCHED_ID_BYTES_MOST = 256
};

struct terminology_builder {
    ARRAY(struct name_as_read) rows;
    size_t rows_offered;
    struct buf bytes;
    struct folder folder;
};

struct terminology_builder *terminology_builder_new(void)
{
    return NEW(struct terminology_builder);
}

// Adds the ids without white space or empty ones, and a tab.
static void add_ids(struct buf *bytes, struct span ids, struct name_as_read *row)
{
    size_t start = bytes->len;
    for (struct span id; span_split(&ids, '|', &id);) {
        id = span_trim(id);
        size_t earlier = bytes->len - start;
        if (id.len && earlier)
            row->may_repeat_id |= earlier > SEARCHED_ID_BYTES_MOST ||
                                  memmem(bytes->data + start, earlier, id.data, id.len);
        if (id.len)
            buf_add_field(bytes, id, '|');
    }
    bytes->len -= bytes->len > start;
    row->ids_len = (uint32_t)(bytes->len - start);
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
    struct name_as_read row = {.number = (uint32_t)given->number, .status = (uint8_t)given->status};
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
    row.hash = (uint16_t)hash_bytes(bytes->data + folded_start, row.folded.len, 0);
    ARRAY_PUSH(builder->rows, row);
}

// All the builders' rows, by their numbers.
struct gathering {
    struct terminology_builder **builders;
    struct name_as_read *rows;
};

static void gather_rows(void *context, size_t number, size_t thread)
{
    (void)thread;
    const struct gathering *gathering = context;
    struct terminology_builder *builder = gathering->builders[number];
    size_t at = 0;
    for (size_t i = 0; i < builder->rows.len; i++) {
        struct name_as_read row = builder->rows.items[i];
        at += row.ids_len + 1 + row.spelling_len;
        row.folded.data = builder->bytes.data + at;
        at += row.folded.len;
        gathering->rows[row.number] = row;
    }
    free(builder->rows.items);
}

// Closes the gaps of rows that were passed over, settles which are preferred, and counts them.
static size_t settle_rows(struct name_as_read *rows, size_t offered)
{
    size_t count = 0;
    struct span previous = SPAN("");
    for (struct name_as_read *row = rows; row < rows + offered; row++) {
        if (!row->folded.len)
            continue;
        struct span concept = concept_of(row_ids(row));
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
    size_t offered = 0;
    for (size_t i = 0; i < builder_count; i++)
        offered += builders[i]->rows_offered;
    struct name_as_read *rows = NEW_ARRAY(struct name_as_read, offered);
    parallel_for(threads, builder_count, gather_rows, &(struct gathering){builders, rows});
    size_t count = settle_rows(rows, offered);
    uint32_t *order = tie_order(rows, count, sizeof *rows, threads);
    *terms = (struct terminology){.row_count = offered};
    names_merge(terms, rows, order, count, threads);
    free(order);
    free(rows);
    for (size_t i = 0; i < builder_count; i++) {
        buf_release(&builders[i]->bytes);
        folder_release(&builders[i]->folder);
        free(builders[i]);
    }
}
