#include "io/source.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/gunzip.h"

enum {
    PEEK_BYTES = 4096,
    READ_BYTES = 128 << 10,
    EARLY_BYTES_MOST = 1 << 30,
    PIPE_BYTES = 512 << 10 // half of what is allowed, so a stopped writer can add room for its mark
};

struct source {
    const char *name;
    int fd;
    bool ended;
    bool whole_file; // a regular file, opened at its start
    uint64_t size;
    struct buf ahead; // looked at but not handed out
    size_t ahead_used;
    struct gunzip *gunzip;
    struct buf packed;
    struct span packed_left;
    bool decodes, undecodable;
    iconv_t converter;
    struct buf encoded; // read but not converted
    bool lacks_writer;  // a FIFO that was opened at once, and would seem empty until one comes
    struct buf early;   // read while it was `expected`
    size_t early_used;
};

static struct source *expected; // see source_expect
static const char *expected_path;

static bool await_input(const struct source *source, int timeout_ms)
{
    return poll(&(struct pollfd){.fd = source->fd, .events = POLLIN}, 1, timeout_ms) > 0;
}

static size_t read_descriptor(struct source *source, void *out, size_t room)
{
    while (source->lacks_writer)
        source->lacks_writer = !await_input(source, -1);
    while (!source->ended) {
        ssize_t got = read(source->fd, out, MIN(room, INT32_MAX));
        if (got > 0)
            return (size_t)got;
        if (got == 0)
            source->ended = true;
        else if (errno == EAGAIN)
            await_input(source, -1);
        else if (errno != EINTR)
            fail_errno(source->name);
    }
    return 0;
}

// Until `source` has input, takes in what comes for the expected one.
static void drain_expected(const struct source *source)
{
    while (expected && !expected->ended && !source->ended &&
           expected->early.len < EARLY_BYTES_MOST) {
        struct pollfd both[] = {{.fd = source->fd, .events = POLLIN},
                                {.fd = expected->fd, .events = POLLIN}};
        if (poll(both, 2, -1) < 0 && errno != EINTR)
            fail_errno(source->name);
        if (both[0].revents)
            return;
        struct buf *early = &expected->early;
        if (both[1].revents)
            early->len += read_descriptor(expected, buf_reserve(early, READ_BYTES), READ_BYTES);
    }
}

static size_t read_raw(struct source *source, void *out, size_t room)
{
    size_t count = MIN(source->early.len - source->early_used, room);
    if (!count) {
        drain_expected(source);
        return read_descriptor(source, out, room);
    }
    memcpy(out, source->early.data + source->early_used, count);
    source->early_used += count;
    return count;
}

static size_t read_inflated(struct source *source, void *out, size_t room)
{
    if (!source->gunzip)
        return read_raw(source, out, room);
    for (;;) {
        size_t made = gunzip_step(source->gunzip, &source->packed_left, out, room);
        if (made)
            return made;
        source->packed.len = 0;
        source->packed.len = read_raw(source, buf_reserve(&source->packed, READ_BYTES), READ_BYTES);
        source->packed_left = buf_span(&source->packed);
        if (!source->packed.len) {
            gunzip_check_end(source->gunzip);
            return 0;
        }
    }
}

// What can't be decoded becomes a byte that UTF-8 never has, so the line reader names its line.
static size_t read_decoded(struct source *source, char *out, size_t room)
{
    struct buf *raw = &source->encoded;
    char *to = out;
    for (bool more = true; more && !source->undecodable;) {
        char *from = buf_reserve(raw, 0) - raw->len;
        bool stopped = iconv(source->converter, &from, &raw->len, &to, &room) == (size_t)-1;
        source->undecodable = stopped && errno == EILSEQ && to == out;
        memmove(raw->data, from, raw->len);
        if (to > out)
            return (size_t)(to - out);
        size_t got = read_inflated(source, buf_reserve(raw, PEEK_BYTES), PEEK_BYTES);
        raw->len += got;
        more = got;
    }
    if (raw->len)
        *to++ = '\xff';
    else
        iconv(source->converter, NULL, NULL, &to, &room);
    raw->len = 0;
    return (size_t)(to - out);
}

static size_t read_fresh(struct source *source, void *out, size_t room)
{
    return source->decodes ? read_decoded(source, out, room) : read_inflated(source, out, room);
}

static struct span looked_at(const struct source *source)
{
    return span_skip(buf_span(&source->ahead), source->ahead_used);
}

bool source_starts_with(struct source *source, struct span prefix)
{
    while (looked_at(source).len < prefix.len && span_starts_with(prefix, looked_at(source))) {
        size_t got = read_fresh(source, buf_reserve(&source->ahead, PEEK_BYTES), PEEK_BYTES);
        if (!got)
            break;
        source->ahead.len += got;
    }
    return span_starts_with(looked_at(source), prefix);
}

static void refuse_other_compression(struct source *source)
{
    static const struct {
        const char *magic, *message;
    } formats[] = {
        {"\xfd"
         "7zXZ",
         "xz data; pipe it through xzcat"},
        {"\x28\xb5\x2f\xfd", "zstd data; pipe it through zstdcat"},
        {"BZh91AY&SY", "bzip2 data; pipe it through bzcat"},
        {"\x04\x22\x4d\x18", "lz4 data; pipe it through lz4cat"},
        {"PK\x03\x04", "a zip archive or a spreadsheet; unzip it, or save the sheet as CSV"},
        {"\xd0\xcf\x11\xe0", "an Excel or Word file; save it as CSV or as text"},
        {"PAR1\x15", "a Parquet file; export it as CSV or JSON lines"},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (source_starts_with(source, span_of(formats[i].magic)))
            fail_at((struct place){source->name, 0}, "this is %s", formats[i].message);
}

static int open_descriptor(const char *path)
{
    static bool stdin_taken;
    if (strcmp(path, "-") != 0)
        return open(path, O_RDONLY | (expected_path ? O_NONBLOCK : 0));
    if (stdin_taken)
        fail_usage("standard input can be only one of the inputs; give the other as a file");
    stdin_taken = true;
    return STDIN_FILENO;
}

// As after >> FILE. Standard output is closed first, since the failure mark would harm the file.
static void refuse_own_output(const struct source *source, const struct stat *input)
{
    struct stat output;
    if (S_ISREG(input->st_mode) && fstat(STDOUT_FILENO, &output) == 0 &&
        output.st_dev == input->st_dev && output.st_ino == input->st_ino) {
        close(STDOUT_FILENO);
        fail_usage("%s is both an input and the output", source->name);
    }
}

static struct source *open_unread(const char *path)
{
    struct source *source = NEW(struct source);
    source->name = strcmp(path, "-") ? path : "(standard input)";
    source->fd = open_descriptor(path);
    struct stat status;
    if (source->fd < 0 || fstat(source->fd, &status) != 0)
        fail_errno(source->name);
    refuse_own_output(source, &status);
    source->whole_file = S_ISREG(status.st_mode) && lseek(source->fd, 0, SEEK_CUR) == 0;
    source->size = (uint64_t)status.st_size;
    source->lacks_writer = expected_path && S_ISFIFO(status.st_mode);
#ifdef F_SETPIPE_SZ
    // A larger pipe means fewer switches between the tools; a refusal does no harm.
    if (S_ISFIFO(status.st_mode))
        fcntl(source->fd, F_SETPIPE_SZ, PIPE_BYTES);
#endif
    return source;
}

static void recognise_compression(struct source *source)
{
    if (source_starts_with(source, SPAN("\x1f\x8b"))) {
        source->gunzip = gunzip_new(source->name);
        source->packed = source->ahead;
        source->packed_left = buf_span(&source->packed);
        source->ahead = (struct buf){0};
    }
    refuse_other_compression(source);
}

bool is_regular_file(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

void source_expect(const char *path)
{
    struct stat status;
    if ((strcmp(path, "-") ? stat(path, &status) : fstat(STDIN_FILENO, &status)) == 0 &&
        S_ISFIFO(status.st_mode)) {
        expected_path = path;
        expected = open_unread(path);
    }
}

struct source *source_open(const char *path)
{
    struct source *source = expected && !strcmp(path, expected_path) ? expected : open_unread(path);
    if (source == expected) {
        expected = NULL;
        expected_path = NULL;
    }
    recognise_compression(source);
    return source;
}

struct source **source_open_all(const char *const *paths, size_t count)
{
    struct source **sources = NEW_ARRAY(struct source *, count);
    for (size_t i = 0; i < count; i++)
        sources[i] = open_unread(paths[i]);
    for (size_t i = 0; i < count; i++)
        recognise_compression(sources[i]);
    return sources;
}

void source_decode(struct source *source, const char *encoding)
{
    source->converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)source->converter == -1)
        fail_usage("--encoding %s is unknown; iconv -l lists them", quoted(span_of(encoding)).text);
    source->decodes = true;
    buf_add(&source->encoded, looked_at(source));
    source->ahead_used = source->ahead.len;
}

void source_close(struct source *source)
{
    if (source->fd != STDIN_FILENO)
        close(source->fd);
    if (source->decodes)
        iconv_close(source->converter);
    gunzip_free(source->gunzip);
    buf_release(&source->encoded);
    buf_release(&source->ahead);
    buf_release(&source->early);
    buf_release(&source->packed);
    free(source);
}

const char *source_name(const struct source *source)
{
    return source->name;
}

size_t source_read(struct source *source, void *out, size_t room)
{
    struct span ahead = looked_at(source);
    if (!ahead.len)
        return read_fresh(source, out, room);
    size_t count = MIN(ahead.len, room);
    memcpy(out, ahead.data, count);
    source->ahead_used += count;
    return count;
}

size_t source_append(struct source *source, struct buf *buf, size_t count)
{
    size_t added = 0;
    for (size_t got = 1; got && added < count; added += got) {
        size_t room = MIN(count - added, PIPE_BYTES);
        got = source_read(source, buf_reserve(buf, room), room);
        buf->len += got;
    }
    return added;
}

int source_plain_file(const struct source *source, uint64_t *size)
{
    *size = source->size;
    return source->whole_file && !source->gunzip ? source->fd : -1;
}

bool source_is_ready(const struct source *source)
{
    return source->whole_file || source->ended || looked_at(source).len ||
           source->early_used < source->early.len || await_input(source, 0);
}
