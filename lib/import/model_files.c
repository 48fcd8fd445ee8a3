#include "import/model_files.h"

#include <inttypes.h>

#include "base/weight.h"
#include "import/rows.h"
#include "io/output.h"
#include "topic/model/prior.h"

// The shell's completion gives the name of one of the files, which serves as well.
static struct span prefix_of(struct span operand)
{
    static const char *const suffixes[] = {".beta",         ".other",  "-param.txt",
                                           "-log-beta.dat", "-mu.dat", "-cov.dat"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (span_ends_with(operand, span_of(suffixes[i])))
            return (struct span){operand.data, operand.len - strlen(suffixes[i])};
    return operand;
}

struct reader *model_file_open(const struct import_job *job, const char *suffix, struct buf *path)
{
    if (job->input.path_count != 1)
        fail_usage("give one prefix of the model's files, such as model/final for model/final%s",
                   suffix);
    path->len = 0;
    buf_add(path, prefix_of(span_of(job->input.paths[0])));
    buf_add_field(path, span_of(suffix), '\0');
    return reader_open((struct stream){.kind = STREAM_LINES, .path = path->data});
}

double model_number(struct span text, struct place at)
{
    double value;
    if (!parse_real(text, &value) || value > WEIGHT_MOST)
        fail_at(at, "%s is not a number that a model can hold", quoted(text).text);
    return value;
}

double model_log_weight(struct span text, struct place at)
{
    double value = model_number(text, at);
    if (value > 1e-6)
        fail_at(at, "%s is not the logarithm of a probability", quoted(text).text);
    return value;
}

double model_prior_value(struct span text, struct place at)
{
    double value = model_number(text, at);
    if (value < 0 || value > ALPHA_MOST)
        fail_at(at, "a prior must be from 0 to %g, not %s", ALPHA_MOST, quoted(text).text);
    return value;
}

void note_unused_words(const struct strtab *vocabulary, size_t words, struct place at)
{
    if (words < vocabulary->count)
        note_at(at, "the model has only the first %zu of the vocabulary's %u words", words,
                vocabulary->count);
}

struct model_summary model_summary_read(struct reader *reader, const struct strtab *vocabulary)
{
    struct model_summary summary = {0};
    for (struct record record; reader_next(reader, &record);) {
        struct span name, value = record.line;
        take_word(&value, &name);
        value = span_trim(value);
        bool good = true;
        if (span_is(name, "num_topics"))
            good = parse_count(value, &summary.topics) && summary.topics < UINT32_MAX;
        else if (span_is(name, "num_terms"))
            good = parse_count(value, &summary.words);
        else if (span_is(name, "alpha"))
            good = parse_real(value, &summary.alpha) && summary.alpha > 0 &&
                   summary.alpha <= ALPHA_MOST;
        if (!good)
            fail_at(record.at, "%s can't be %s", quoted(name).text, quoted(value).text);
    }
    struct place file = {reader_name(reader), 0};
    if (!summary.topics || !summary.words)
        fail_at(file, "num_topics or num_terms is missing, or 0");
    if (summary.words > vocabulary->count)
        fail_at(file, "the model has %" PRIu64 " words, but the vocabulary has %u", summary.words,
                vocabulary->count);
    note_unused_words(vocabulary, summary.words, file);
    reader_close(reader);
    return summary;
}

static void model_row_start(struct buf *out, size_t topic, struct span word)
{
    buf_add_count(out, topic);
    buf_add_char(out, '\t');
    buf_add_field(out, word, '\t');
}

static void end_row(void)
{
    buf_add_char(output_buf(), '\n');
    output_rows_done();
}

void model_write_weight(size_t topic, struct span word, double weight)
{
    model_row_start(output_buf(), topic, word);
    row_add_number(output_buf(), weight);
    end_row();
}

void model_write_log_weight(size_t topic, struct span word, double logarithm)
{
    model_row_start(output_buf(), topic, word);
    buf_add_weight_from_log(output_buf(), logarithm);
    end_row();
}

void model_write_parameter(size_t topic, const char *name, const double *values, size_t count)
{
    model_row_start(output_buf(), topic, SPAN(""));
    buf_add(output_buf(), span_of(name));
    for (size_t i = 0; i < count; i++) {
        buf_add_char(output_buf(), ' ');
        row_add_number(output_buf(), values[i]);
    }
    end_row();
}
