#include "io/packed.h"

#include <stdio.h>

#include "base/hash.h"
#include "io/output.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "packed files are little-endian");

enum {
    SECTION_ALIGNMENT = 64,
    WRITE_BYTES = 256 * PACKED_BLOCK
};

// The file is this header, the table of sections, the sections, and a checksum for each block of
// all that. A block's number seeds its checksum, so blocks can't change places.
struct header {
    char magic[8];
    char kind[PACKED_NAME_BYTES];
    uint32_t version;
    uint32_t section_count;
    uint64_t checked_size;
};

struct table_row {
    char name[PACKED_NAME_BYTES];
    uint64_t offset;
    uint64_t size;
};

struct packed_writer {
    struct outfile *file;
    struct buf waiting;
    uint64_t size;
    ARRAY(uint64_t) checksums;
};

static uint64_t round_up(uint64_t size, uint64_t unit)
{
    return (size + unit - 1) / unit * unit;
}

static void write_blocks(struct packed_writer *writer, struct span blocks)
{
    for (size_t at = 0; at < blocks.len; at += PACKED_BLOCK)
        ARRAY_PUSH(writer->checksums,
                   hash_bytes(blocks.data + at, PACKED_BLOCK, writer->checksums.len));
    outfile_write(writer->file, blocks);
}

// Adds the bytes, or zeros if there are none.
static void put(struct packed_writer *writer, const void *bytes, size_t count)
{
    for (size_t done = 0, step; done < count; done += step) {
        step = MIN(count - done, WRITE_BYTES - writer->waiting.len);
        if (bytes && step == WRITE_BYTES) {
            write_blocks(writer, (struct span){(const char *)bytes + done, step});
            continue;
        }
        char *to = buf_reserve(&writer->waiting, step);
        if (bytes)
            memcpy(to, (const char *)bytes + done, step);
        else
            memset(to, 0, step);
        writer->waiting.len += step;
        if (writer->waiting.len == WRITE_BYTES) {
            write_blocks(writer, buf_span(&writer->waiting));
            writer->waiting.len = 0;
        }
    }
    writer->size += count;
}

static uint64_t checked_size_for(uint64_t end)
{
    return round_up(end + BUF_SLACK, PACKED_BLOCK);
}

struct packed_writer *packed_begin(const char *path, const char *kind, uint32_t version,
                                   const struct packed_part *parts, size_t count)
{
    struct header header = {.version = version, .section_count = (uint32_t)count};
    memcpy(header.magic, PACKED_MAGIC.data, sizeof header.magic);
    snprintf(header.kind, sizeof header.kind, "%s", kind);
    struct table_row *table = NEW_ARRAY(struct table_row, count);
    uint64_t end = sizeof header + count * sizeof *table;
    for (size_t i = 0; i < count; i++) {
        snprintf(table[i].name, sizeof table[i].name, "%s", parts[i].name);
        table[i].offset = round_up(end, SECTION_ALIGNMENT);
        table[i].size = parts[i].size;
        end = table[i].offset + table[i].size;
    }
    header.checked_size = checked_size_for(end);

    struct packed_writer *writer = NEW(struct packed_writer);
    writer->file = outfile_open(path);
    put(writer, &header, sizeof header);
    put(writer, table, count * sizeof *table);
    free(table);
    return writer;
}

void packed_put(struct packed_writer *writer, const struct packed_part *parts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        put(writer, NULL, round_up(writer->size, SECTION_ALIGNMENT) - writer->size);
        put(writer, parts[i].data, parts[i].size);
    }
}

void packed_end(struct packed_writer *writer)
{
    put(writer, NULL, checked_size_for(writer->size) - writer->size);
    write_blocks(writer, buf_span(&writer->waiting));
    outfile_write(writer->file, (struct span){(const char *)writer->checksums.items,
                                              writer->checksums.len * sizeof(uint64_t)});
    outfile_commit(writer->file);
    buf_release(&writer->waiting);
    free(writer->checksums.items);
    free(writer);
}

void packed_write(const char *path, const char *kind, uint32_t version,
                  const struct packed_part *parts, size_t count)
{
    struct packed_writer *writer = packed_begin(path, kind, version, parts, count);
    packed_put(writer, parts, count);
    packed_end(writer);
}

void packed_fail(const struct packed *file, const char *cause)
{
    fail_at((struct place){file->name, 0}, "the packed file is damaged: %s; build it again", cause);
}

void packed_check_block(const struct packed *file, size_t block)
{
    const uint64_t *checksums = (const void *)(file->bytes.data + file->checked_size);
    if (hash_bytes(file->bytes.data + block * PACKED_BLOCK, PACKED_BLOCK, block) !=
        checksums[block])
        packed_fail(file, "a checksum does not match");
    atomic_store_explicit(&file->checked[block], 1, memory_order_relaxed);
}

struct packed *packed_open(struct source *source, const char *kind, uint32_t newest_version)
{
    struct place at = {source_name(source), 0};
    if (!source_starts_with(source, PACKED_MAGIC))
        fail_at(at, "this is not a packed file");
    struct packed *file = NEW(struct packed);
    file->name = at.file;
    mapping_open(&file->bytes, source);

    const struct header *header = (const void *)file->bytes.data;
    if (file->bytes.size < PACKED_BLOCK)
        packed_fail(file, "it is cut short");
    if (header->version < 1 || header->version > newest_version)
        fail_at(at, "the packed file has format version %u, and this lexpipe reads up to %u",
                header->version, newest_version);
    uint64_t blocks = header->checked_size / PACKED_BLOCK;
    if (blocks > file->bytes.size / (PACKED_BLOCK + sizeof(uint64_t)))
        packed_fail(file, "it is cut short");
    if (header->checked_size % PACKED_BLOCK ||
        file->bytes.size != blocks * (PACKED_BLOCK + sizeof(uint64_t)))
        packed_fail(file, "its size is not the one in its header");
    file->version = header->version;
    file->checked_size = header->checked_size;
    file->checked = NEW_ARRAY(atomic_uchar, blocks);
    packed_check_block(file, 0);
    struct span found = {header->kind, strnlen(header->kind, sizeof header->kind)};
    if (!span_is(found, kind))
        fail_at(at, "the packed file is of the kind %s, not '%s'", quoted(found).text, kind);
    return file;
}

void packed_close(struct packed *file)
{
    if (!file)
        return;
    mapping_close(&file->bytes);
    free(file->checked);
    free(file);
}

static const struct table_row *find_row(const struct packed *file, const char *name)
{
    const struct header *header = (const void *)file->bytes.data;
    struct section whole = {file->bytes.data, file->checked_size, file};
    const struct table_row *table =
        section_at(&whole, sizeof *header, header->section_count * sizeof *table);
    for (size_t i = 0; i < header->section_count; i++)
        if (strncmp(table[i].name, name, sizeof table[i].name) == 0)
            return &table[i];
    return NULL;
}

bool packed_has(const struct packed *file, const char *name)
{
    return find_row(file, name);
}

struct section packed_section(const struct packed *file, const char *name)
{
    const struct table_row *row = find_row(file, name);
    size_t limit = file->checked_size - BUF_SLACK;
    if (!row || row->offset % SECTION_ALIGNMENT || row->offset > limit ||
        row->size > limit - row->offset)
        packed_fail(file, "a section is missing or out of place");
    return (struct section){file->bytes.data + row->offset, row->size, file};
}
