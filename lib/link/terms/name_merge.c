// The rows are cut into blocks, for the threads. One pass measures what each block will write,
// and so finds its place; a second writes it there.
#include "link/terms/name_merge.h"

#include "run/threads.h"

enum {
    PREFETCH_AHEAD = 12,
    BLOCK_ROWS = 1 << 13
};

// How far the terminology's arrays are filled.
struct name_extent {
    size_t names, text, folded;
};

struct name_merge {
    const struct name_as_read *rows;
    const uint32_t *order;
    size_t count;
    struct name_extent *extents; // each block's own, and then those of all before it
    bool writing;
    uint64_t *starts, *folded_starts;
    uint32_t *first_rows;
    uint8_t *preferred;
    char *text, *folded;
};

// A name's two strings, end to end, and its byte of preferred sets.
struct merged_name {
    struct span strings;
    size_t first_length;
    uint8_t preferred;
};

struct merge_scratch {
    struct buf text, spellings;
    struct strtab seen;
};

static const struct name_as_read *row_at(const struct name_merge *merge, size_t at)
{
    return &merge->rows[merge->order[MIN(at, merge->count - 1)]];
}

// The first position from `at` on at which a name starts.
static size_t name_start(const struct name_merge *merge, size_t at)
{
    for (; at && at < merge->count; at++) {
        const struct name_as_read *row = row_at(merge, at), *before = row_at(merge, at - 1);
        if (row->hash != before->hash || !span_equal(row->folded, before->folded))
            break;
    }
    return MIN(at, merge->count);
}

static struct merged_name merge_rows(const struct name_merge *merge, size_t first, size_t end,
                                     struct merge_scratch *scratch)
{
    // All the ids, and the first spelling.
    struct buf *text = &scratch->text;
    struct span spelling = row_spelling(row_at(merge, first));
    text->len = scratch->spellings.len = 0;
    strtab_clear(&scratch->seen);
    for (size_t i = first; i < end; i++)
        add_new_ids(text, row_ids(row_at(merge, i)), &scratch->seen);
    text->data[text->len - 1] = '\t';
    buf_add(text, spelling);
    struct merged_name name = {.first_length = text->len};

    // Each distinct set of ids, and the spelling that it first came with.
    bool respelt = false;
    strtab_clear(&scratch->seen);
    for (size_t i = first; i < end; i++) {
        const struct name_as_read *row = row_at(merge, i);
        uint32_t sets = scratch->seen.count, set = strtab_add(&scratch->seen, row_ids(row));
        if (set == sets) {
            buf_add_field(text, row_ids(row), '\t');
            buf_add_char(&scratch->spellings, set ? '\t' : '\n');
            buf_add(&scratch->spellings, row_spelling(row));
            respelt |= !span_equal(row_spelling(row), spelling);
        }
        if (set < PREFERRED_SETS_MOST)
            name.preferred |= (row->status == PREFERRED) << set;
    }
    text->len = scratch->seen.count > 1 ? text->len - 1 : name.first_length;
    if (respelt)
        buf_add(text, buf_span(&scratch->spellings));
    name.strings = buf_span(text);
    return name;
}

static void write_name(const struct name_merge *merge, struct name_extent at,
                       const struct name_as_read *row, struct merged_name name)
{
    memcpy(merge->text + at.text, name.strings.data, name.strings.len);
    memcpy(merge->folded + at.folded, row->folded.data, row->folded.len);
    merge->starts[2 * at.names + 1] = at.text + name.first_length;
    merge->starts[2 * at.names + 2] = at.text + name.strings.len;
    merge->folded_starts[at.names + 1] = at.folded + row->folded.len;
    merge->first_rows[at.names] = row->number;
    merge->preferred[at.names] = name.preferred;
}

static void merge_block(void *context, size_t block, size_t thread)
{
    (void)thread;
    const struct name_merge *merge = context;
    struct merge_scratch scratch = {0};
    struct name_extent at = merge->extents[block];
    // A block has the names whose first rows it has.
    size_t start = block * BLOCK_ROWS, end = MIN(start + BLOCK_ROWS, merge->count);
    for (size_t first = name_start(merge, start), next; first < end; first = next) {
        __builtin_prefetch(row_at(merge, first + 2 * PREFETCH_AHEAD));
        if (merge->writing) {
            __builtin_prefetch(row_ids(row_at(merge, first + PREFETCH_AHEAD)).data);
            __builtin_prefetch(span_end(row_at(merge, first + PREFETCH_AHEAD)->folded));
        }
        next = name_start(merge, first + 1);
        const struct name_as_read *row = row_at(merge, first);
        struct span as_read = span_between(row_ids(row).data, row->folded.data);
        struct merged_name name = {as_read, as_read.len, row->status == PREFERRED};
        if (next > first + 1 || row->may_repeat_id)
            name = merge_rows(merge, first, next, &scratch);
        if (merge->writing)
            write_name(merge, at, row, name);
        at = (struct name_extent){at.names + 1, at.text + name.strings.len,
                                  at.folded + row->folded.len};
    }
    merge->extents[block] = at;
    buf_release(&scratch.text);
    buf_release(&scratch.spellings);
    strtab_release(&scratch.seen);
}

void names_merge(struct terminology *terms, const struct name_as_read *rows, const uint32_t *order,
                 size_t count, size_t threads)
{
    size_t blocks = (count + BLOCK_ROWS - 1) / BLOCK_ROWS;
    struct name_merge merge = {.rows = rows, .order = order, .count = count};
    merge.extents = NEW_ARRAY(struct name_extent, blocks);
    parallel_for(threads, blocks, merge_block, &merge);
    struct name_extent all = {0};
    for (size_t block = 0; block < blocks; block++) {
        struct name_extent own = merge.extents[block];
        merge.extents[block] = all;
        all = (struct name_extent){all.names + own.names, all.text + own.text,
                                   all.folded + own.folded};
    }

    merge.writing = true;
    merge.starts = NEW_ARRAY(uint64_t, 2 * all.names + 1);
    merge.folded_starts = NEW_ARRAY(uint64_t, all.names + 1);
    merge.first_rows = NEW_ARRAY(uint32_t, all.names);
    merge.preferred = NEW_ARRAY(uint8_t, all.names);
    merge.text = NEW_ARRAY(char, all.text + BUF_SLACK);
    merge.folded = NEW_ARRAY(char, all.folded + BUF_SLACK);
    parallel_for(threads, blocks, merge_block, &merge);
    free(merge.extents);

    terms->name_count = (uint32_t)all.names;
    terms->starts = (struct section){(const char *)merge.starts,
                                     (2 * all.names + 1) * sizeof *merge.starts, NULL};
    terms->text = (struct section){merge.text, all.text, NULL};
    terms->preferred = (struct section){(const char *)merge.preferred, all.names, NULL};
    terms->first_rows = merge.first_rows;
    terms->folded = (struct string_list){all.names, merge.folded_starts, merge.folded};
}
