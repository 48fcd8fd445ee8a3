#include "topic/report/run_files.h"

#include <dirent.h>
#include <sys/stat.h>

#define NAME_SEPARATORS "/-_.= "

struct folder_walk {
    struct run_files *files;
    size_t argument;
    struct span folder_name;
    bool among_others;
    struct buf path;
    size_t folder_len; // of the path's start, with its '/'
};

static bool is_folder(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

// The length of the run's name with which the text starts, or 0.
static size_t run_part(struct span text)
{
    size_t len = 0;
    while (len < text.len && !is_ascii_digit(text.data[len]) &&
           !strchr(NAME_SEPARATORS, text.data[len]))
        len++;
    if (span_choice((struct span){text.data, len}, "seed|run|fold") < 0)
        return 0;
    len += len < text.len && strchr("-_= ", text.data[len]);
    size_t digits = span_leading_digits(span_skip(text, len));
    return digits ? len + digits : 0;
}

static char *model_of(const struct folder_walk *walk)
{
    struct span rest = span_skip(buf_span(&walk->path), walk->folder_len);
    for (struct span stem = rest;
         span_choice(span_cut_last(&stem, '.'), "gz|tsv|txt|tab|csv|json") >= 0 && stem.len;)
        rest = stem;
    // Each part is copied with the separator before it, unless it names a run.
    struct buf name = {0};
    if (walk->among_others)
        buf_add(&name, walk->folder_name);
    for (char separator = '/'; rest.len;) {
        size_t len = run_part(rest);
        bool is_run = len;
        while (len < rest.len && !strchr(NAME_SEPARATORS, rest.data[len]))
            len++, is_run = false;
        if (!is_run && name.len)
            buf_add_char(&name, separator);
        for (size_t i = 0; !is_run && i < len; i++)
            buf_add_char(&name, (char)(is_ascii_space(rest.data[i]) ? ' ' : rest.data[i]));
        separator = (char)(len < rest.len ? rest.data[len++] : '/');
        rest = span_skip(rest, len);
    }
    char *model = alloc_string(name.len ? buf_span(&name) : walk->folder_name);
    buf_release(&name);
    return model;
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

// NOLINTNEXTLINE(misc-no-recursion): the system limits a path's length and its links
static void add_folder(struct folder_walk *walk)
{
    struct dirent **entries;
    int count = scandir(walk->path.data, &entries, is_visible, versionsort);
    if (count < 0)
        fail_errno(walk->path.data);
    size_t len = walk->path.len;
    for (int i = 0; i < count; i++) {
        walk->path.len = len;
        buf_printf(&walk->path, "/%s", entries[i]->d_name);
        if (is_folder(walk->path.data))
            add_folder(walk);
        else
            ARRAY_PUSH(*walk->files, (struct run_file){alloc_string(buf_span(&walk->path)),
                                                       model_of(walk), walk->argument});
        free(entries[i]);
    }
    free(entries);
}

void run_files_add(struct run_files *files, const char *path, size_t argument, bool among_others)
{
    struct span folder = span_of(path);
    if (!is_folder(path)) {
        ARRAY_PUSH(*files, (struct run_file){alloc_string(folder), NULL, argument});
        return;
    }
    while (folder.len > 1 && folder.data[folder.len - 1] == '/')
        folder.len--;
    struct folder_walk walk = {files, argument, .among_others = among_others,
                               .folder_len = folder.len + 1};
    buf_printf(&walk.path, "%.*s", (int)folder.len, folder.data);
    walk.folder_name = span_cut_last(&folder, '/');
    size_t before = files->len;
    add_folder(&walk);
    if (files->len == before)
        fail_at((struct place){path, 0}, "the folder has no files");
    buf_release(&walk.path);
}

void run_files_release(struct run_files *files)
{
    for (size_t i = 0; i < files->len; i++) {
        free(files->items[i].path);
        free(files->items[i].model);
    }
    free(files->items);
}
