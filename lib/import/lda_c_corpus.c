// The corpus format of lda-c, ctm and hdp: a document is "TERMS WORD:COUNT ...", words counted from
// 0.
#include <inttypes.h>

#include "import/model_files.h"
#include "io/output.h"

static void add_term(struct buf *text, struct span term, const struct strtab *vocabulary,
                     struct place at)
{
    struct span number = term, times = span_cut_last(&number, ':');
    uint64_t id, count;
    if (!parse_count(number, &id) || !parse_count(times, &count))
        fail_at(at, "%s is not WORD:COUNT in whole numbers", quoted(term).text);
    if (id >= vocabulary->count)
        fail_at(at, "word %" PRIu64 " is past the vocabulary, whose %u words count from 0", id,
                vocabulary->count);
    struct span word = strtab_key(vocabulary, (uint32_t)id);
    if (count > (LINE_BYTES_MOST - text->len) / (word.len + 1))
        fail_at(at, "the document would be longer than 1 GiB, the most for a line");
    while (count--)
        buf_add_field(text, word, ' ');
}

void import_lda_c_corpus(const struct import_job *job)
{
    struct strtab vocabulary = {0};
    vocabulary_read(&vocabulary, job->vocabulary, true);
    struct reader *reader = reader_open(job->input);
    struct buf text = {0};
    uint64_t documents = 0;
    for (struct record record; reader_next(reader, &record); output_rows_done()) {
        struct span rest = record.line, term;
        uint64_t claimed, found = 0;
        if (!take_word(&rest, &term) || !parse_count(term, &claimed))
            fail_at(record.at, "a document starts with its number of terms, not %s",
                    quoted(term).text);
        for (text.len = 0; take_word(&rest, &term); found++)
            add_term(&text, term, &vocabulary, record.at);
        if (found != claimed)
            fail_at(record.at, "%" PRIu64 " terms, but the line says %" PRIu64, found, claimed);
        buf_add_count(output_buf(), ++documents);
        buf_add_char(output_buf(), '\t');
        buf_add_field(output_buf(), span_trim(buf_span(&text)), '\n');
    }
    buf_release(&text);
    reader_close(reader);
    strtab_release(&vocabulary);
}
