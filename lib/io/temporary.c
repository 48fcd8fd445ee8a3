#include "io/temporary.h"

#include <errno.h>
#include <unistd.h>

static _Noreturn void fail_temporary(const struct temporary *file, int error)
{
    fail_at((struct place){file->folder, 0},
            "a temporary file: %s; set TMPDIR to a folder with room", strerror(error));
}

void temporary_open(struct temporary *file)
{
    const char *folder = getenv("TMPDIR");
    *file = (struct temporary){.folder = folder && *folder ? folder : "/tmp"};
    struct buf path = {0};
    buf_printf(&path, "%s/lexpipe-XXXXXX%c", file->folder, '\0');
    file->fd = mkstemp(path.data);
    if (file->fd < 0 || unlink(path.data) != 0)
        fail_temporary(file, errno);
    buf_release(&path);
}

void temporary_append(struct temporary *file, struct span bytes)
{
    file->size += bytes.len;
    while (bytes.len) {
        ssize_t written = write(file->fd, bytes.data, MIN(bytes.len, INT32_MAX));
        if (written < 0)
            fail_temporary(file, errno);
        bytes = span_skip(bytes, (size_t)written);
    }
}

void temporary_read(const struct temporary *file, uint64_t offset, void *out, size_t count)
{
    for (size_t done = 0; done < count;) {
        ssize_t got = pread(file->fd, (char *)out + done, count - done, (off_t)(offset + done));
        if (got <= 0)
            fail_temporary(file, got ? errno : EIO);
        done += (size_t)got;
    }
}

void temporary_close(struct temporary *file)
{
    close(file->fd);
}
