#include "link/merge.h"

#include "base/strtab.h"
#include "base/topk.h"
#include "io/output.h"
#include "link/candidates.h"
#include "text/fold.h"

// The constant of reciprocal rank fusion, from Cormack, Clarke and Buettcher 2009.
static const double rrf_offset = 60;

// One input, read a mention's list at a time.
struct lister {
    struct reader *reader;
    struct record next; // read but in no list yet
    bool has_next;
    struct place at;
    struct buf mention; // empty for the answer to a blank line
    struct buf rows;    // each candidate's "ids⇥name", end to end
    ARRAY(size_t) ends;
};

struct merger {
    struct lister *inputs;
    size_t input_count;
    enum merge_method method;
    size_t k;
    struct score_format format;

    struct folder folder;
    struct buf key;
    struct strtab taken;
    ARRAY(struct span) rows; // in the order taken
    ARRAY(double) fused;
    struct topk best;
};

// False at the end of the input. A blank line, where those are kept, ends a list at once.
static bool read_list(struct lister *input)
{
    input->mention.len = input->rows.len = input->ends.len = 0;
    for (; input->has_next || reader_next(input->reader, &input->next); input->has_next = false) {
        if (!input->mention.len)
            input->at = input->next.at;
        if (!input->next.fields)
            return true;
        struct candidate row;
        bool same = candidate_parse(&input->next, buf_span(&input->mention), &row);
        candidate_check_order(input->next.at, row.rank, input->ends.len, same);
        input->has_next = row.rank <= 1 && input->mention.len;
        if (input->has_next)
            return true;
        if (row.rank <= 1)
            buf_add(&input->mention, row.mention);
        if (row.rank) {
            buf_add(&input->rows, span_between(row.ids.data, span_end(row.name)));
            ARRAY_PUSH(input->ends, input->rows.len);
        }
    }
    return input->mention.len;
}

static bool read_lists(struct merger *merger)
{
    struct lister *first = &merger->inputs[0];
    bool first_has_list = read_list(first);
    for (struct lister *input = first + 1; input < first + merger->input_count; input++) {
        if (read_list(input) != first_has_list)
            fail_at((first_has_list ? first : input)->at,
                    "the mentions don't line up: %s ends before this one",
                    reader_name((first_has_list ? input : first)->reader));
        if (!span_equal(buf_span(&input->mention), buf_span(&first->mention)))
            fail_at(input->at, "the mentions don't line up: this is %s, but %s:%ju has %s",
                    quoted(span_trim(buf_span(&input->mention))).text, first->at.file,
                    (uintmax_t)first->at.line, quoted(span_trim(buf_span(&first->mention))).text);
    }
    return first_has_list;
}

// The ids are part of a candidate's identity: one name may stand for two concepts in two rows.
static void take(struct merger *merger, const struct lister *input, size_t position)
{
    const char *rows = input->rows.data;
    struct span row = span_between(rows + (position ? input->ends.items[position - 1] : 0),
                                   rows + input->ends.items[position]);
    struct span ids = span_between(row.data, span_find(row, '\t'));
    merger->key.len = 0;
    buf_add(&merger->key, ids);
    fold_text(&merger->folder, span_skip(row, ids.len), &merger->key);
    uint32_t number = strtab_add(&merger->taken, buf_span(&merger->key));
    if (number == merger->rows.len) {
        ARRAY_PUSH(merger->rows, row);
        ARRAY_PUSH(merger->fused, 0);
    }
    if (merger->method == MERGE_RRF)
        merger->fused.items[number] += 1 / (rrf_offset + (double)position + 1);
}

static void take_turns(struct merger *merger)
{
    strtab_clear(&merger->taken);
    merger->rows.len = merger->fused.len = 0;
    size_t wanted = merger->method == MERGE_RRF ? TOPK_ALL : merger->k;
    bool any_left = true;
    for (size_t position = 0; any_left && merger->rows.len < wanted; position++) {
        any_left = false;
        for (size_t i = 0; i < merger->input_count; i++) {
            if (position < merger->inputs[i].ends.len) {
                take(merger, &merger->inputs[i], position);
                any_left = true;
            }
        }
    }
}

static void write_merged(struct merger *merger, struct buf *out)
{
    struct span mention = buf_span(&merger->inputs[0].mention);
    bool fusing = merger->method == MERGE_RRF;
    if (fusing) {
        topk_start(&merger->best, merger->k, 0);
        for (size_t i = 0; i < merger->rows.len; i++)
            topk_offer(&merger->best, merger->fused.items[i], i);
        topk_sort(&merger->best);
    }
    for (size_t i = 0; i < MIN(merger->rows.len, merger->k); i++) {
        struct hit hit = fusing ? merger->best.hits.items[i] : (struct hit){1 / (double)(i + 1), i};
        candidate_add(out, mention, i + 1, hit.score, merger->rows.items[hit.id], merger->format);
    }
    if (!merger->rows.len && mention.len)
        candidate_add_none(out, mention);
}

static void release(struct merger *merger)
{
    for (struct lister *input = merger->inputs; input < merger->inputs + merger->input_count;
         input++) {
        reader_close(input->reader);
        buf_release(&input->mention);
        buf_release(&input->rows);
        free(input->ends.items);
    }
    free(merger->inputs);
    folder_release(&merger->folder);
    buf_release(&merger->key);
    strtab_release(&merger->taken);
    free(merger->rows.items);
    free(merger->fused.items);
    topk_release(&merger->best);
}

static void open_inputs(struct merger *merger, const struct cli *cli)
{
    const char *const *paths = cli->operand_count ? cli->operands : (const char *[]){"-"};
    struct source **sources = source_open_all(paths, merger->input_count);
    merger->inputs = NEW_ARRAY(struct lister, merger->input_count);
    for (size_t i = 0; i < merger->input_count; i++) {
        struct stream stream = cli_stream(cli, STREAM_TABLE, paths[i]);
        stream.header = cli->header;
        stream.keep_blank = cli->end_mark;
        merger->inputs[i].reader = candidates_open(sources[i], stream);
    }
    free(sources);
}

void merge_candidates(const struct cli *cli, enum merge_method method, size_t k)
{
    struct merger merger = {
        .input_count = MAX(cli->operand_count, 1),
        .method = method,
        .k = k,
        .format = cli->format,
    };
    open_inputs(&merger, cli);
    struct buf *out = output_buf();
    if (reader_header(merger.inputs[0].reader))
        buf_add_field(out, reader_header(merger.inputs[0].reader)->line, '\n');
    while (read_lists(&merger)) {
        take_turns(&merger);
        write_merged(&merger, out);
        if (cli->end_mark)
            buf_add_char(out, '\n');
        output_rows_done();
    }
    release(&merger);
}
