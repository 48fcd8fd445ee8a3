#include "link/candidates/merge.h"

#include "base/strtab.h"
#include "base/topk.h"
#include "io/output.h"
#include "link/candidates/candidates.h"
#include "link/candidates/merge_input.h"
#include "link/terms/terminology.h"
#include "run/map.h"
#include "text/fold.h"

// The constant of reciprocal rank fusion, from Cormack, Clarke and Buettcher 2009.
static const double rrf_offset = 60;

struct merging {
    struct merge_input *input;
    struct merge_options options;
    bool end_mark;
};

// One for each thread.
struct merger {
    const struct merging *job;
    struct mention_lists lists;
    ARRAY(struct span) left; // of each stream's list
    struct folder folder;
    struct buf key;
    struct strtab taken;
    ARRAY(struct span) rows; // in the order taken
    ARRAY(double) fused;
    struct topk best;
};

// The ids are part of a candidate's identity: one name may stand for two concepts in two rows.
static struct span identity(struct merger *merger, struct span row)
{
    struct span ids = span_between(row.data, span_find(row, '\t'));
    if (merger->job->options.per_concept)
        return concept_of(ids);
    merger->key.len = 0;
    buf_add(&merger->key, ids);
    fold_text(&merger->folder, span_skip(row, ids.len), &merger->key);
    return buf_span(&merger->key);
}

static void take(struct merger *merger, struct span row, size_t rank)
{
    uint32_t number = strtab_add(&merger->taken, identity(merger, row));
    if (number == merger->rows.len) {
        ARRAY_PUSH(merger->rows, row);
        ARRAY_PUSH(merger->fused, 0);
    }
    if (merger->job->options.method == MERGE_RRF)
        merger->fused.items[number] += 1 / (rrf_offset + (double)rank);
}

static void take_turns(struct merger *merger)
{
    strtab_clear(&merger->taken);
    merger->rows.len = merger->fused.len = 0;
    size_t wanted = merger->job->options.method == MERGE_RRF ? TOPK_ALL : merger->job->options.k;
    bool any_left = true;
    for (size_t rank = 1; any_left && merger->rows.len < wanted; rank++) {
        any_left = false;
        for (size_t i = 0; i < merger->left.len; i++) {
            struct span row;
            if (span_next_word(&merger->left.items[i], '\n', &row)) {
                take(merger, row, rank);
                any_left = true;
            }
        }
    }
}

static void write_merged(struct merger *merger, struct span mention, struct buf *out)
{
    const struct merging *job = merger->job;
    bool fusing = job->options.method == MERGE_RRF;
    if (fusing) {
        topk_start(&merger->best, job->options.k, 0);
        for (size_t i = 0; i < merger->rows.len; i++)
            topk_offer(&merger->best, merger->fused.items[i], i);
        topk_sort(&merger->best);
    }
    for (size_t i = 0; i < MIN(merger->rows.len, job->options.k); i++) {
        struct hit hit = fusing ? merger->best.hits.items[i] : (struct hit){1 / (double)(i + 1), i};
        ranked_add_row(out, mention, i + 1, hit.score, merger->rows.items[hit.id],
                       job->options.format);
    }
    if (!merger->rows.len && mention.len)
        ranked_add_none(out, mention, CANDIDATE_COLUMNS);
    if (job->end_mark)
        buf_add_char(out, '\n');
}

static void *start(void *context)
{
    struct merger *merger = alloc_aligned(1, sizeof *merger);
    merger->job = context;
    return merger;
}

static bool take_lists(void *context, void *merger)
{
    return merge_input_take(((struct merging *)context)->input, &((struct merger *)merger)->lists);
}

static void merge_lists(void *context, void *scratch, struct batch *batch)
{
    struct merger *merger = scratch;
    size_t streams = merge_input_streams(((struct merging *)context)->input);
    for (size_t part = 0; part + streams < merger->lists.ends.len; part += 1 + streams) {
        merger->left.len = 0;
        for (size_t i = 1; i <= streams; i++)
            ARRAY_PUSH(merger->left, mention_lists_part(&merger->lists, part + i));
        take_turns(merger);
        write_merged(merger, mention_lists_part(&merger->lists, part), &batch->out);
    }
}

static void finish(void *context, void *scratch)
{
    (void)context;
    struct merger *merger = scratch;
    buf_release(&merger->lists.text);
    free(merger->lists.ends.items);
    free(merger->left.items);
    folder_release(&merger->folder);
    buf_release(&merger->key);
    strtab_release(&merger->taken);
    free(merger->rows.items);
    free(merger->fused.items);
    topk_release(&merger->best);
    free(merger);
}

void merge_candidates(struct stream inputs, struct merge_options options, size_t threads)
{
    struct merging merging = {merge_input_open(inputs), options, inputs.keep_blank};
    if (merge_input_header(merging.input))
        buf_add_field(output_buf(), merge_input_header(merging.input)->line, '\n');
    struct map_job job = {
        .context = &merging,
        .start = start,
        .take = take_lists,
        .each_batch = merge_lists,
        .finish = finish,
    };
    map_run(&job, NULL, threads);
    merge_input_close(merging.input);
}
