#include "text/tokenize_stream.h"

#include "io/output.h"
#include "run/map.h"

static void *start(void *context)
{
    return tokenizer_new(&((struct tokenize_job *)context)->rules);
}

static void tokenize_record(void *context, void *tokenizer, const struct record *record,
                            struct buf *out)
{
    const struct tokenize_job *job = context;
    buf_add(out, record->labels);
    if (job->topics) {
        note_split_phrase(record->text, record->at);
        tokenize_topic(tokenizer, record->text, record->at, out);
    } else {
        tokenize_text(tokenizer, record->text, out);
    }
    buf_add_char(out, '\n');
}

static void finish(void *context, void *tokenizer)
{
    form_counts_merge(&((struct tokenize_job *)context)->forms, tokenizer_forms(tokenizer));
    tokenizer_free(tokenizer);
}

void tokenize_stream(struct tokenize_job *job, struct stream input, size_t threads)
{
    job->rules.count_forms = job->stem_map_path;
    if (job->stem_map_path)
        stem_map_check_target(job->stem_map_path);
    token_rules_load(&job->rules);
    input.keep_blank = true;
    struct reader *reader = reader_open(input);
    if (reader_header(reader))
        buf_add_field(output_buf(), reader_header(reader)->line, '\n');
    map_run(
        &(struct map_job){
            .context = job, .start = start, .each_record = tokenize_record, .finish = finish},
        reader, threads);
    if (job->stem_map_path)
        stem_map_write(&job->forms, job->rules.stem, job->stem_map_path);
    reader_close(reader);
    form_counts_release(&job->forms);
    token_rules_release(&job->rules);
}
