#include "text/tokenize_stream.h"

#include "io/output.h"
#include "run/map.h"
#include "text/spacing_check.h"
#include "text/topic_word.h"
#include "text/vocab_spelling.h"

struct tokenizing {
    const struct tokenize_job *job;
    struct vocab_spelling spelling;
    struct spacing_check spacing;
    struct form_counts forms;
};

static void *start(void *context)
{
    struct respeller *respeller = alloc_aligned(1, sizeof *respeller);
    respeller_init(respeller, &((struct tokenizing *)context)->job->rules);
    return respeller;
}

static void tokenize_record(void *context, void *scratch, const struct record *record,
                            struct buf *out)
{
    struct tokenizing *tokenizing = context;
    const struct tokenize_job *job = tokenizing->job;
    struct respeller *respeller = scratch;
    buf_add(out, record->labels);
    if (!job->topics)
        spacing_check_add(&tokenizing->spacing, &job->rules, record);
    if (job->topics)
        tokenize_topic(respeller, record->text, out);
    else if (job->vocabulary)
        tokenize_for_vocab(&tokenizing->spelling, respeller, record->text, out);
    else
        tokenize_text(respeller->tokenizer, record->text, out);
    buf_add_char(out, '\n');
}

static void finish(void *context, void *scratch)
{
    struct respeller *respeller = scratch;
    form_counts_merge(&((struct tokenizing *)context)->forms,
                      tokenizer_forms(respeller->tokenizer));
    respeller_release(respeller);
    free(respeller);
}

void tokenize_stream(struct tokenize_job *job, struct stream input, size_t threads)
{
    job->rules.count_forms = job->stem_map_path;
    if (job->stem_map_path)
        stem_map_check_target(job->stem_map_path);
    token_rules_load(&job->rules);
    struct tokenizing tokenizing = {.job = job};
    if (job->vocabulary)
        vocab_spelling_init(&tokenizing.spelling, job->vocabulary, &job->rules);
    input.keep_blank = true;
    struct reader *reader = reader_open(input);
    if (reader_header(reader))
        buf_add_field(output_buf(), reader_header(reader)->line, '\n');
    map_run(&(struct map_job){.context = &tokenizing,
                              .start = start,
                              .each_record = tokenize_record,
                              .finish = finish},
            reader, threads);
    spacing_check_finish(&tokenizing.spacing);
    if (job->stem_map_path)
        stem_map_write(&tokenizing.forms, job->rules.stem, job->stem_map_path);
    reader_close(reader);
    form_counts_release(&tokenizing.forms);
    vocab_spelling_release(&tokenizing.spelling);
    token_rules_release(&job->rules);
}
