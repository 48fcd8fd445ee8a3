#include "io/output.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/progress.h"
#include "io/process.h"

enum {
    FLUSH_BYTES = 128 << 10,
    WRITE_BYTES_MOST = 256 << 10 // so that a stopped tool has little to write before its mark
};

static const char stdout_name[] = "(standard output)";
static struct buf pending;

static void write_all(int fd, const char *name, struct span bytes)
{
    while (bytes.len) {
        ssize_t written = write(fd, bytes.data, MIN(bytes.len, WRITE_BYTES_MOST));
        if (written >= 0)
            bytes = span_skip(bytes, (size_t)written);
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            fail_errno(name);
    }
}

// The rows before a bad line still go out, and the failure mark starts a line of its own.
static void flush_whole_lines(void *unused)
{
    (void)unused;
    while (pending.len && pending.data[pending.len - 1] != '\n')
        pending.len--;
    fwrite(pending.data, 1, pending.len, stdout);
    fflush(stdout);
}

struct buf *output_buf(void)
{
    static struct cleanup on_failure;
    if (!on_failure.run) {
        on_failure.run = flush_whole_lines;
        cleanup_add(&on_failure);
        buf_reserve(&pending, 0);
    }
    return &pending;
}

void output_rows_done(void)
{
    if (pending.len >= FLUSH_BYTES)
        output_flush();
}

void output_flush(void)
{
    if (!pending.len)
        return;
    struct span lines = buf_span(&pending);
    pending.len = 0;
    progress_clear();
    write_all(STDOUT_FILENO, stdout_name, lines);
}

void output_write(struct span lines)
{
    output_flush();
    if (lines.len)
        progress_clear();
    write_all(STDOUT_FILENO, stdout_name, lines);
}

int output_close(void)
{
    output_flush();
    progress_clear();
    // Network file systems report a full disk only now.
    if (close(STDOUT_FILENO) != 0)
        fail_errno(stdout_name);
    return 0;
}

struct outfile {
    const char *name;
    int fd;
    char *target;         // the path with its links followed
    struct buf temporary; // empty for a device or pipe, which is written in place
};

static void open_temporary(struct outfile *file, const struct stat *old)
{
    file->target = old ? realpath(file->name, NULL) : alloc_string(span_of(file->name));
    if (!file->target)
        fail_errno(file->name);
    buf_printf(&file->temporary, "%s.tmp-XXXXXX", file->target);
    file->fd = process_make_temporary(file->temporary.data);
    if (file->fd < 0)
        fail_errno(file->name);
    mode_t mask = umask(0);
    umask(mask);
    fchmod(file->fd, old ? old->st_mode & 0777 : 0666 & ~mask);
}

struct outfile *outfile_open(const char *path)
{
    struct outfile *file = NEW(struct outfile);
    if (strcmp(path, "-") == 0) {
        output_flush();
        *file = (struct outfile){.name = stdout_name, .fd = STDOUT_FILENO};
        return file;
    }
    file->name = path;
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (!exists || S_ISREG(old.st_mode))
        open_temporary(file, exists ? &old : NULL);
    else if ((file->fd = open(path, O_WRONLY)) < 0)
        fail_errno(path);
    return file;
}

void outfile_write(struct outfile *file, struct span bytes)
{
    write_all(file->fd, file->name, bytes);
}

void outfile_commit(struct outfile *file)
{
    if (file->temporary.len) {
        if (fsync(file->fd) != 0 || rename(file->temporary.data, file->target) != 0)
            fail_errno(file->name);
        process_keep_temporary(file->temporary.data);
    }
    if (file->fd != STDOUT_FILENO && close(file->fd) != 0)
        fail_errno(file->name);
    free(file->target);
    buf_release(&file->temporary);
    free(file);
}
