#include "link/candidates/merge_input.h"

#include "link/candidates/candidates.h"

enum {
    BATCH_BYTES = 128 << 10
};

// One stream, read a mention's list at a time.
struct lister {
    struct reader *reader;
    struct record next; // read but in no list yet
    bool has_next;
    enum {
        LIST_OPEN,
        LIST_WHOLE,
        LIST_NONE // the stream has ended
    } state;
    struct place at;
    struct buf mention, rows;
    uint64_t rank;
};

struct merge_input {
    struct lister *streams;
    size_t count;
};

struct merge_input *merge_input_open(struct stream inputs)
{
    struct merge_input *input = NEW(struct merge_input);
    input->count = MAX(inputs.path_count, 1);
    input->streams = NEW_ARRAY(struct lister, input->count);
    const char *const *paths = inputs.path_count ? inputs.paths : (const char *[]){"-"};
    struct source **sources = source_open_all(paths, input->count);
    for (size_t i = 0; i < input->count; i++) {
        inputs.path = paths[i];
        input->streams[i].reader = reader_adopt(sources[i], inputs);
    }
    free(sources);
    return input;
}

void merge_input_close(struct merge_input *input)
{
    for (struct lister *list = input->streams; list < input->streams + input->count; list++) {
        reader_close(list->reader);
        buf_release(&list->mention);
        buf_release(&list->rows);
    }
    free(input->streams);
    free(input);
}

size_t merge_input_streams(const struct merge_input *input)
{
    return input->count;
}

const struct record *merge_input_header(const struct merge_input *input)
{
    return reader_header(input->streams[0].reader);
}

// A list ends where the next begins, or at a blank line where those are kept.
static void add_next_row(struct lister *list)
{
    if (!list->mention.len)
        list->at = list->next.at;
    list->has_next = false;
    if (!list->next.fields) {
        list->state = LIST_WHOLE;
        return;
    }
    struct candidate row;
    bool same = candidate_parse(&list->next, buf_span(&list->mention), &row);
    candidate_check_order(list->next.at, row.rank, list->rank, same);
    if (row.rank <= 1 && list->mention.len) {
        list->has_next = true;
        list->state = LIST_WHOLE;
        return;
    }
    if (row.rank <= 1)
        buf_add(&list->mention, row.mention);
    if (row.rank)
        buf_add_field(&list->rows, span_between(row.ids.data, span_end(row.name)), '\n');
    list->rank = row.rank;
}

// False if the stream pauses and it may not wait; the next call goes on from there.
static bool finish_list(struct lister *list, bool may_wait)
{
    while (list->state == LIST_OPEN) {
        if (!list->has_next && !may_wait && !reader_is_ready(list->reader))
            return false;
        if (list->has_next || reader_next(list->reader, &list->next))
            add_next_row(list);
        else
            list->state = list->mention.len ? LIST_WHOLE : LIST_NONE;
    }
    return true;
}

static void check_lined_up(const struct lister *first, const struct lister *list)
{
    bool first_goes_on = first->state == LIST_WHOLE;
    if (list->state != first->state)
        fail_at((first_goes_on ? first : list)->at,
                "the mentions don't line up: %s ends before this one",
                reader_name((first_goes_on ? list : first)->reader));
    if (!span_equal(buf_span(&list->mention), buf_span(&first->mention)))
        fail_at(list->at, "the mentions don't line up: this is %s, but %s:%ju has %s",
                quoted(span_trim(buf_span(&list->mention))).text, first->at.file,
                (uintmax_t)first->at.line, quoted(span_trim(buf_span(&first->mention))).text);
}

static void add_part(struct mention_lists *lists, const struct buf *part)
{
    buf_add(&lists->text, buf_span(part));
    ARRAY_PUSH(lists->ends, lists->text.len);
}

static bool add_mention(struct merge_input *input, struct mention_lists *lists)
{
    struct lister *first = input->streams, *end = first + input->count;
    for (struct lister *list = first; list < end; list++) {
        if (!finish_list(list, !lists->ends.len))
            return false;
        check_lined_up(first, list);
    }
    if (first->state == LIST_NONE)
        return false;
    add_part(lists, &first->mention);
    for (struct lister *list = first; list < end; list++) {
        add_part(lists, &list->rows);
        list->mention.len = list->rows.len = list->rank = 0;
        list->state = LIST_OPEN;
    }
    return true;
}

bool merge_input_take(struct merge_input *input, struct mention_lists *lists)
{
    lists->text.len = lists->ends.len = 0;
    while (lists->text.len + lists->ends.len < BATCH_BYTES && add_mention(input, lists))
        continue;
    return lists->ends.len;
}
