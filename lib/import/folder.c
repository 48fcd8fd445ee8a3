#include "import/folder.h"

#include <errno.h>
#include <fts.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/unicode.h"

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

static struct span label_of(const FTSENT *entry, const struct import_job *job)
{
    struct span path = span_of(entry->fts_path);
    if (job->input.path_count == 1 && entry->fts_level > 0) {
        struct span above = path;
        for (int level = 0; level < entry->fts_level; level++)
            span_cut_last(&above, '/');
        path = span_skip(path, above.len + 1);
    }
    if (!utf8_is_valid(path))
        fail_at((struct place){entry->fts_path, 0}, "the file's name is not UTF-8; rename it");
    return path;
}

static void walk(const char *root, const struct import_job *job,
                 void (*visit)(void *context, const struct folder_file *file), void *context)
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
            visit(context, &(struct folder_file){entry->fts_path, label_of(entry, job),
                                                 entry->fts_level == 0});
    }
    if (errno)
        fail_errno(root);
    fts_close(tree);
}

void folders_walk(const struct import_job *job,
                  void (*visit)(void *context, const struct folder_file *file), void *context)
{
    for (size_t i = 0; import_input(job, i); i++)
        if (strcmp(import_input(job, i), "-") == 0)
            fail_usage("this format needs a folder, or files by name");
    for (size_t i = 0; import_input(job, i); i++)
        walk(import_input(job, i), job, visit, context);
}
