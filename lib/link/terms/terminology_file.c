#include "link/terms/terminology_file.h"

#include "base/hash.h"
#include "base/number.h"
#include "io/output.h"
#include "run/map.h"

#define INDEX_START SPAN("lexpipe-index")

enum {
    TSV_VERSION = 1,
    WRITE_BYTES = 256 << 10
};

static void read_index(struct terminology_builder *builder, struct reader *reader,
                       const struct index_visitor *visitor)
{
    uint64_t checksum = 0, names = 0, number;
    bool ended = false;
    for (struct record record; reader_next(reader, &record);) {
        struct span field[3];
        record_tail(&record, 3, field);
        if (ended)
            fail_at(record.at, "a row after the end of the index");
        if (span_is(field[0], "name") || span_is(field[0], "synonym")) {
            bool preferred = span_is(field[0], "name");
            terminology_add(builder, &(struct terminology_row){
                                         field[1], field[2], names++,
                                         preferred ? PREFERRED : NOT_PREFERRED, record.at});
        } else if (span_equal(field[0], INDEX_START)) {
            if (!parse_count(field[1], &number) || number < 1 || number > TSV_VERSION)
                fail_at(record.at,
                        "the index has format version %s, and this lexpipe reads up to %d",
                        quoted(field[1]).text, TSV_VERSION);
        } else if (span_is(field[0], "end")) {
            if (!parse_count(field[2], &number) || number != checksum)
                fail_at(record.at,
                        "the index is damaged: its checksum does not match; build it again");
            ended = true;
        } else if (visitor) {
            visitor->visit(visitor->context, field[0], field[1], field[2], record.at);
        }
        checksum = hash_bytes(record.line.data, record.line.len, checksum);
    }
    if (!ended)
        fail_at((struct place){reader_name(reader), 0}, "the index is cut off; build it again");
}

struct row_reading {
    ARRAY(struct terminology_builder *) builders;
};

static void *start_builder(void *context)
{
    (void)context;
    return terminology_builder_new();
}

// In a word list a name is its own id. A bar would split that in two, so it becomes a broken bar.
static struct span own_id(struct span name, struct buf *scratch)
{
    if (!span_find(name, '|'))
        return name;
    for (struct span piece; span_split(&name, '|', &piece);) {
        buf_add(scratch, piece);
        buf_add(scratch, name.data ? SPAN("\xc2\xa6") : SPAN(""));
    }
    return buf_span(scratch);
}

static void add_row(void *context, void *builder, const struct record *record, struct buf *out)
{
    (void)context;
    (void)out;
    if (record->fields > 2)
        fail_at(record->at,
                "%zu fields, but a terminology has ids and a name; pick them with cut, or add a "
                "header that names them",
                record->fields);
    struct buf id = {0};
    struct span ids = record->fields == 2 ? record->labels : own_id(record->text, &id);
    terminology_add(builder, &(struct terminology_row){ids, record->text, record->index,
                                                       PREFERRED_IF_FIRST, record->at});
    buf_release(&id);
}

static void keep_builder(void *context, void *builder)
{
    ARRAY_PUSH(((struct row_reading *)context)->builders, builder);
}

static void read_rows(struct row_reading *reading, struct reader *reader, size_t threads)
{
    struct map_job job = {
        .context = reading, .start = start_builder, .each_record = add_row, .finish = keep_builder};
    map_run(&job, reader, threads);
}

void terminology_open(struct terminology *terms, struct stream stream,
                      const struct index_visitor *visitor, size_t threads)
{
    struct source *source = source_open(stream_first_path(&stream));
    if (source_starts_with(source, PACKED_MAGIC)) {
        if (!stream.path && stream.path_count > 1)
            fail_usage("a packed index must be the only input");
        terminology_unpack(terms, packed_open(source, INDEX_KIND, INDEX_VERSION));
        return;
    }
    struct place at = {source_name(source), 0};
    stream.numbered = true;
    struct reader *reader = reader_adopt(source, stream);
    const struct record *first = reader_first(reader);
    struct row_reading reading = {0};
    if (first && first->fields == 3 && span_equal(record_field(first, 0), INDEX_START)) {
        keep_builder(&reading, terminology_builder_new());
        read_index(reading.builders.items[0], reader, visitor);
    } else {
        read_rows(&reading, reader, threads);
    }
    reader_close(reader);
    terminology_build(terms, reading.builders.items, reading.builders.len, threads);
    free(reading.builders.items);
    terms->file_name = at.file;
    if (!terms->name_count)
        fail_at(at, "the terminology has no names");
}

struct index_writer {
    struct outfile *file;
    struct buf rows, digits;
    uint64_t checksum;
};

void index_writer_add(struct index_writer *writer, struct span kind, struct span key,
                      struct span value)
{
    struct buf *rows = &writer->rows;
    if (rows->len >= WRITE_BYTES) {
        outfile_write(writer->file, buf_span(rows));
        rows->len = 0;
    }
    size_t start = rows->len;
    buf_add_field(rows, kind, '\t');
    buf_add_field(rows, key, '\t');
    buf_add_field(rows, value, '\n');
    writer->checksum = hash_bytes(rows->data + start, rows->len - 1 - start, writer->checksum);
}

// Valid until the next call.
static struct span digits_of(struct index_writer *writer, uint64_t number)
{
    writer->digits.len = 0;
    buf_add_count(&writer->digits, number);
    return buf_span(&writer->digits);
}

struct index_writer *index_writer_open(const char *path, const struct terminology *terms)
{
    struct index_writer *writer = NEW(struct index_writer);
    writer->file = outfile_open(path);
    index_writer_add(writer, INDEX_START, digits_of(writer, TSV_VERSION),
                     SPAN("see lexpipe-index(5)"));
    for (uint32_t name = 0; name < terms->name_count; name++) {
        struct span sets = name_id_sets(terms, name), ids;
        for (size_t set = 0; span_split(&sets, '\t', &ids); set++)
            index_writer_add(writer,
                             name_is_preferred(terms, name, set) ? SPAN("name") : SPAN("synonym"),
                             ids, name_set_spelling(terms, name, set));
    }
    return writer;
}

void index_writer_close(struct index_writer *writer)
{
    index_writer_add(writer, SPAN("end"), SPAN("checksum"), digits_of(writer, writer->checksum));
    outfile_write(writer->file, buf_span(&writer->rows));
    outfile_commit(writer->file);
    buf_release(&writer->rows);
    buf_release(&writer->digits);
    free(writer);
}
