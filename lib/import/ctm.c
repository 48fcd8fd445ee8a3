// Blei and Lafferty's ctm. PREFIX-param.txt has the sizes, and the other files one number a line,
// row by row. The mean and the covariance leave out the last topic, whose coordinate is 0.
#include <inttypes.h>

#include "import/model_files.h"

struct numbers {
    struct reader *reader;
    struct buf path;
    uint64_t count, expected;
    struct record record;
    struct span rest; // of the record
};

static struct numbers numbers_open(const struct import_job *job, const char *suffix,
                                   uint64_t expected)
{
    struct numbers numbers = {.expected = expected, .rest = SPAN("")};
    numbers.reader = model_file_open(job, suffix, &numbers.path);
    return numbers;
}

static bool has_number(struct numbers *numbers, struct span *text)
{
    while (!take_word(&numbers->rest, text)) {
        if (!reader_next(numbers->reader, &numbers->record))
            return false;
        numbers->rest = numbers->record.line;
    }
    return true;
}

static struct span next_number(struct numbers *numbers)
{
    struct span text;
    if (!has_number(numbers, &text))
        fail_at((struct place){reader_name(numbers->reader), 0},
                "%" PRIu64 " numbers where the model needs %" PRIu64 "; is the file cut short?",
                numbers->count, numbers->expected);
    numbers->count++;
    return text;
}

static void numbers_close(struct numbers *numbers)
{
    struct span text;
    if (has_number(numbers, &text))
        fail_at(numbers->record.at, "more than the %" PRIu64 " numbers that the model needs",
                numbers->expected);
    reader_close(numbers->reader);
    buf_release(&numbers->path);
}

// Writes a row for each topic, with zeros where the file leaves out the last. A row of the matrix
// has a number for each topic too.
static void write_parameter(const struct import_job *job, const char *name, size_t topics,
                            bool is_matrix)
{
    size_t stored = is_matrix ? topics - 1 : 1;
    struct numbers file =
        numbers_open(job, is_matrix ? "-cov.dat" : "-mu.dat", (topics - 1) * stored);
    ARRAY(double) row = {0};
    for (size_t topic = 0; topic < topics; topic++) {
        for (row.len = 0; row.len < stored + is_matrix;) {
            double value = 0;
            if (topic < topics - 1 && row.len < stored) {
                struct span text = next_number(&file);
                value = model_number(text, file.record.at);
            }
            ARRAY_PUSH(row, value);
        }
        model_write_parameter(topic, name, row.items, row.len);
    }
    free(row.items);
    numbers_close(&file);
}

void import_ctm(const struct import_job *job)
{
    struct buf path = {0};
    struct strtab vocabulary = {0};
    vocabulary_read(&vocabulary, job->vocabulary, true);
    struct model_summary summary =
        model_summary_read(model_file_open(job, "-param.txt", &path), &vocabulary);
    size_t topics = summary.topics;
    buf_release(&path);
    write_parameter(job, "mean", topics, false);
    write_parameter(job, "cov", topics, true);

    struct numbers file = numbers_open(job, "-log-beta.dat", topics * summary.words);
    for (size_t topic = 0; topic < topics; topic++)
        for (uint32_t word = 0; word < summary.words; word++) {
            struct span text = next_number(&file);
            model_write_log_weight(topic, strtab_key(&vocabulary, word),
                                   model_log_weight(text, file.record.at));
        }
    numbers_close(&file);
    strtab_release(&vocabulary);
}
