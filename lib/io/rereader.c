#include "io/rereader.h"

#include <stdio.h>
#include <unistd.h>

enum {
    READ_BYTES = 128 << 10
};

struct rereader {
    struct source *source;
    struct buf window;
    size_t used;
    uint64_t window_offset;
    int fd;      // of the file that holds the kept parts
    FILE *spool; // NULL if that is the input itself
    struct buf spool_name;
    uint64_t spool_size;
};

static void open_spool(struct rereader *input)
{
    const char *folder = getenv("TMPDIR");
    buf_printf(&input->spool_name, "%s/lexpipe-XXXXXX", folder && *folder ? folder : "/tmp");
    buf_add_char(&input->spool_name, '\0');
    input->fd = mkstemp(input->spool_name.data);
    if (input->fd < 0 || unlink(input->spool_name.data) != 0 ||
        !(input->spool = fdopen(input->fd, "w")))
        fail_errno(input->spool_name.data);
}

struct rereader *rereader_new(struct source *source)
{
    struct rereader *input = NEW(struct rereader);
    uint64_t size;
    input->source = source;
    input->fd = source_plain_file(source, &size);
    if (input->fd < 0)
        open_spool(input);
    return input;
}

void rereader_free(struct rereader *input)
{
    if (input->spool)
        fclose(input->spool);
    source_close(input->source);
    buf_release(&input->window);
    buf_release(&input->spool_name);
    free(input);
}

struct span rereader_peek(struct rereader *input, size_t bytes)
{
    struct buf *window = &input->window;
    if (window->len - input->used < bytes) {
        window->len -= input->used;
        if (input->used)
            memmove(window->data, window->data + input->used, window->len);
        input->window_offset += input->used;
        input->used = 0;
        source_append(input->source, window, MAX(bytes - window->len, READ_BYTES));
    }
    return span_skip(buf_span(window), input->used);
}

void rereader_skip(struct rereader *input, size_t bytes)
{
    input->used += bytes;
}

uint64_t rereader_keep(struct rereader *input, struct span part)
{
    if (!input->spool)
        return input->window_offset + (uint64_t)(part.data - input->window.data);
    if (fwrite(part.data, 1, part.len, input->spool) != part.len)
        fail_errno(input->spool_name.data);
    input->spool_size += part.len;
    return input->spool_size - part.len;
}

void rereader_finish(struct rereader *input)
{
    if (input->spool && fflush(input->spool) != 0)
        fail_errno(input->spool_name.data);
}

void rereader_fetch(const struct rereader *input, uint64_t place, size_t bytes, struct buf *out)
{
    out->len = 0;
    ssize_t got = pread(input->fd, buf_reserve(out, bytes), bytes, (off_t)place);
    if (got < 0)
        fail_errno(source_name(input->source));
    if ((size_t)got != bytes)
        fail_at((struct place){source_name(input->source), 0}, "the file changed while in use");
    out->len = bytes;
}
