#include "link/terminology_file.h"

#include "base/hash.h"
#include "base/number.h"
#include "io/output.h"

#define INDEX_START SPAN("lexpipe-index")

enum {
    WRITE_BYTES = 256 << 10,
    ROWS_TO_JUDGE = 100
};

static void read_index(struct terminology_builder *builder, struct reader *reader,
                       const struct index_visitor *visitor)
{
    uint64_t checksum = 0, number;
    bool ended = false;
    for (struct record record; reader_next(reader, &record);) {
        struct span field[3];
        record_tail(&record, 3, field);
        if (ended)
            fail_at(record.at, "a row after the end of the index");
        if (span_is(field[0], "name") || span_is(field[0], "synonym")) {
            terminology_add(builder, field[1], field[2], record.at);
            terminology_prefer_last(builder, span_is(field[0], "name"));
        } else if (span_equal(field[0], INDEX_START)) {
            if (!parse_count(field[1], &number) || number < 1 || number > INDEX_VERSION)
                fail_at(record.at,
                        "the index has format version %s, and this lexpipe reads up to %d",
                        quoted(field[1]).text, INDEX_VERSION);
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

static bool looks_like_id(struct span field)
{
    field = span_trim(field);
    return field.len && !span_find(field, ' ') && is_ascii_digit(field.data[field.len - 1]);
}

// Tells name⇥id from id⇥name by the first rows.
struct column_evidence {
    size_t rows, ids_last, ids_first, phrases_first;
};

static void weigh_columns(struct column_evidence *evidence, const struct record *record)
{
    if (evidence->rows == ROWS_TO_JUDGE)
        return;
    struct span first = span_trim(record->labels);
    evidence->rows++;
    evidence->ids_last += looks_like_id(record->text);
    evidence->ids_first += looks_like_id(first);
    evidence->phrases_first += span_find(first, ' ') && !span_find(first, '|');
}

static void read_rows(struct terminology_builder *builder, struct reader *reader)
{
    struct column_evidence evidence = {0};
    for (struct record record; reader_next(reader, &record);) {
        if (record.fields > 2)
            fail_at(record.at,
                    "%zu fields, but a terminology has ids and a name; pick them with "
                    "cut or to-tsv",
                    record.fields);
        weigh_columns(&evidence, &record);
        terminology_add(builder, record.fields == 2 ? record.labels : record.text, record.text,
                        record.at);
    }
    if (evidence.ids_last == evidence.rows && evidence.phrases_first > evidence.ids_first)
        fail_at((struct place){reader_name(reader), 0},
                "the names seem to come before the ids; a terminology has the ids first");
}

void terminology_open(struct terminology *terms, struct stream stream,
                      const struct index_visitor *visitor)
{
    struct source *source = source_open(stream_first_path(&stream));
    if (source_starts_with(source, PACKED_MAGIC)) {
        if (!stream.path && stream.path_count > 1)
            fail_usage("a packed index must be the only input");
        terminology_unpack(terms, packed_open(source, INDEX_KIND, INDEX_VERSION));
        return;
    }
    struct place at = {source_name(source), 0};
    struct reader *reader = reader_adopt(source, stream);
    const struct record *first = reader_first(reader);
    if (first && (span_starts_with(first->line, SPAN("lexpipe-index,")) ||
                  span_starts_with(first->line, SPAN("lexpipe-index;"))))
        fail_at(first->at, "the index has been saved as CSV; build it again");
    struct terminology_builder *builder = terminology_builder_new();
    if (first && first->fields == 3 && span_equal(record_field(first, 0), INDEX_START))
        read_index(builder, reader, visitor);
    else
        read_rows(builder, reader);
    reader_close(reader);
    terminology_build(terms, builder);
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
    index_writer_add(writer, INDEX_START, digits_of(writer, INDEX_VERSION),
                     SPAN("see lexpipe-index(5)"));
    for (uint32_t name = 0; name < terms->name_count; name++) {
        struct span sets = name_id_sets(terms, name), ids;
        for (size_t set = 0; span_split(&sets, '\t', &ids); set++)
            index_writer_add(writer,
                             name_is_preferred(terms, name, set) ? SPAN("name") : SPAN("synonym"),
                             ids, name_spelling(terms, name));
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
