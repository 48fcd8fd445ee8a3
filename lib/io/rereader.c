#include "io/rereader.h"

#include <unistd.h>

#include "io/temporary.h"

enum {
    READ_BYTES = 128 << 10,
    WRITE_BYTES = 128 << 10
};

struct rereader {
    struct source *source;
    struct buf window;
    size_t used;
    uint64_t window_offset;
    int plain_fd; // of the input; -1 if the kept parts go to the spool
    struct temporary spool;
    struct buf unwritten;
};

struct rereader *rereader_new(struct source *source)
{
    struct rereader *input = NEW(struct rereader);
    uint64_t size;
    input->source = source;
    input->plain_fd = source_plain_file(source, &size);
    if (input->plain_fd < 0)
        temporary_open(&input->spool);
    return input;
}

void rereader_free(struct rereader *input)
{
    if (input->plain_fd < 0)
        temporary_close(&input->spool);
    source_close(input->source);
    buf_release(&input->window);
    buf_release(&input->unwritten);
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
    if (input->plain_fd >= 0)
        return input->window_offset + (uint64_t)(part.data - input->window.data);
    uint64_t place = input->spool.size + input->unwritten.len;
    buf_add(&input->unwritten, part);
    if (input->unwritten.len >= WRITE_BYTES)
        rereader_flush(input);
    return place;
}

void rereader_flush(struct rereader *input)
{
    temporary_append(&input->spool, buf_span(&input->unwritten));
    input->unwritten.len = 0;
}

void rereader_fetch(const struct rereader *input, uint64_t place, size_t bytes, struct buf *out)
{
    out->len = 0;
    char *room = buf_reserve(out, bytes);
    out->len = bytes;
    if (input->plain_fd < 0) {
        temporary_read(&input->spool, place, room, bytes);
        return;
    }
    ssize_t got = pread(input->plain_fd, room, bytes, (off_t)place);
    if (got < 0)
        fail_errno(source_name(input->source));
    if ((size_t)got != bytes)
        fail_at((struct place){source_name(input->source), 0}, "the file changed while in use");
}
