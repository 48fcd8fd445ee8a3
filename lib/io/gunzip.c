#include "io/gunzip.h"

#include <isa-l/igzip_lib.h>
#define ZLIB_CONST
#include <zlib.h>

#include "base/alloc.h"
#include "base/diag.h"

enum {
    GZIP_ONLY = 16 + MAX_WBITS,
    AT_BLOCK_BOUNDARY = 128, // in zlib's data_type
    STEP_MOST = 1 << 30      // both libraries count bytes in 32 bits
};

struct gunzip {
    struct place at;
    enum {
        BETWEEN_MEMBERS,
        IN_HEADER,
        IN_BODY
    } stage;
    z_stream header;
    struct inflate_state body;
};

struct gunzip *gunzip_new(const char *file_name)
{
    struct gunzip *gunzip = NEW(struct gunzip);
    gunzip->at.file = file_name;
    if (inflateInit2(&gunzip->header, GZIP_ONLY) != Z_OK)
        fail("out of memory");
    return gunzip;
}

// Tape and block devices pad the file with zeros, which gzip(1) accepts too.
static void skip_padding(struct gunzip *gunzip, struct span *packed)
{
    while (packed->len && packed->data[0] == '\0')
        *packed = span_skip(*packed, 1);
    if (packed->len) {
        inflateReset(&gunzip->header);
        gunzip->stage = IN_HEADER;
    }
}

static void read_header(struct gunzip *gunzip, struct span *packed)
{
    z_stream *header = &gunzip->header;
    Bytef unused;
    header->next_in = (const Bytef *)packed->data;
    header->avail_in = (uInt)MIN(packed->len, STEP_MOST);
    header->next_out = &unused;
    header->avail_out = 0;
    if (inflate(header, Z_BLOCK) != Z_OK)
        fail_at(gunzip->at, "damaged gzip data: a bad header, or other data after the end");
    *packed = span_between((const char *)header->next_in, span_end(*packed));
    if (header->data_type & AT_BLOCK_BOUNDARY) {
        isal_inflate_init(&gunzip->body);
        gunzip->body.crc_flag = ISAL_GZIP_NO_HDR_VER;
        gunzip->stage = IN_BODY;
    }
}

static size_t read_body(struct gunzip *gunzip, struct span *packed, char *out, size_t room)
{
    struct inflate_state *body = &gunzip->body;
    body->next_in = (uint8_t *)packed->data;
    body->avail_in = (uint32_t)MIN(packed->len, STEP_MOST);
    body->next_out = (uint8_t *)out;
    body->avail_out = (uint32_t)MIN(room, STEP_MOST);
    int status = isal_inflate(body);
    if (status != ISAL_DECOMP_OK)
        fail_at(gunzip->at, "damaged gzip data: %s",
                status == ISAL_INCORRECT_CHECKSUM ? "wrong checksum" : "it does not inflate");
    *packed = span_between((const char *)body->next_in, span_end(*packed));
    if (body->block_state == ISAL_BLOCK_FINISH)
        gunzip->stage = BETWEEN_MEMBERS;
    return (size_t)((char *)body->next_out - out);
}

size_t gunzip_step(struct gunzip *gunzip, struct span *packed, char *out, size_t room)
{
    size_t made = 0;
    do {
        if (gunzip->stage == BETWEEN_MEMBERS)
            skip_padding(gunzip, packed);
        if (gunzip->stage == IN_HEADER && packed->len)
            read_header(gunzip, packed);
        if (gunzip->stage == IN_BODY)
            made = read_body(gunzip, packed, out, room);
    } while (!made && packed->len);
    return made;
}

void gunzip_check_end(const struct gunzip *gunzip)
{
    if (gunzip->stage != BETWEEN_MEMBERS)
        fail_at(gunzip->at, "the gzip data is cut off");
}

void gunzip_free(struct gunzip *gunzip)
{
    if (gunzip)
        inflateEnd(&gunzip->header);
    free(gunzip);
}
