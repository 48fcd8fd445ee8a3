// A folder of text files: a document each, labelled by its path.
#include <errno.h>
#include <fts.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/unicode.h"
#include "import/job.h"
#include "import/rows.h"
#include "import/text_file.h"
#include "io/output.h"

static int compare_names(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

// Windows hides two files of its own without a dot.
static bool is_hidden(const FTSENT *entry)
{
    return entry->fts_level > 0 &&
           (entry->fts_name[0] == '.' ||
            span_choice(span_of(entry->fts_name), "Thumbs.db|desktop.ini") >= 0);
}

// As in: to-tsv files . > corpus.tsv
static bool is_own_output(const struct stat *file)
{
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file->st_dev &&
           output.st_ino == file->st_ino;
}

static void write_document(const char *path, struct span label, const char *encoding)
{
    if (!utf8_is_valid(label))
        fail_at((struct place){path, 0}, "the file's name is not UTF-8; rename it");
    struct buf text = {0};
    text_file_read_all(path, encoding, ' ', &text);
    row_add_value(output_buf(), label, '\t');
    row_add_value(output_buf(), span_trim(buf_span(&text)), '\n');
    output_rows_done();
    buf_release(&text);
}

// Below a folder that is the only operand, the label leaves that folder out.
static struct span label_of(const FTSENT *entry, const struct import_job *job)
{
    struct span path = span_of(entry->fts_path);
    if (job->input.path_count > 1 || entry->fts_level == 0)
        return path;
    struct span above = path;
    for (int level = 0; level < entry->fts_level; level++)
        span_cut_last(&above, '/');
    return span_skip(path, above.len + 1);
}

static void walk(const char *root, const struct import_job *job)
{
    char *roots[] = {(char *)root, NULL};
    FTS *tree = fts_open(roots, FTS_LOGICAL, compare_names);
    if (!tree)
        fail_errno(root);
    for (FTSENT *entry; (entry = fts_read(tree));) {
        int kind = entry->fts_info;
        if (is_hidden(entry))
            fts_set(tree, entry, FTS_SKIP);
        else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS || kind == FTS_SLNONE)
            fail_at((struct place){entry->fts_path, 0}, "%s",
                    kind == FTS_SLNONE ? "the link leads nowhere" : strerror(entry->fts_errno));
        else if (kind == FTS_F && !is_own_output(entry->fts_statp))
            write_document(entry->fts_path, label_of(entry, job), job->encoding);
    }
    if (errno)
        fail_errno(root);
    fts_close(tree);
}

void import_files(const struct import_job *job)
{
    for (size_t i = 0; import_input(job, i); i++)
        if (strcmp(import_input(job, i), "-") == 0)
            fail_usage("files needs a folder");
    row_write_header(job, "file\ttext");
    for (size_t i = 0; import_input(job, i); i++)
        walk(import_input(job, i), job);
}
