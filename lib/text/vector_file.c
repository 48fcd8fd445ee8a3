#include "text/vector_file.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "base/hash.h"
#include "base/number.h"
#include "base/progress.h"
#include "base/unicode.h"
#include "base/words.h"
#include "input/sniff.h"
#include "io/npy.h"
#include "simd/dense_kernels.h"
#include "text/binary_key.h"
#include "text/fold.h"

enum {
    ROW_BYTES_MOST = 4 << 20,
    KEY_BYTES_MOST = 64 << 10,
    SAMPLE_LINES = 16,
    SAMPLE_BYTES = 4 << 10
};

struct vector_place {
    uint64_t offset;
    uint32_t bytes;
    uint32_t line; // the vector's number, in a binary file
};

struct scan {
    struct vector_file *file;
    struct strtab *keys;
    struct folder folder;
    struct buf key;
    struct place at;
    uint64_t rows;
    uint64_t long_rows; // with a key of several words, the last of them a number
    struct place first_long_row;
};

static size_t count_fields(struct span line)
{
    size_t count = 0;
    for (struct span field; take_word(&line, &field);)
        count++;
    return count;
}

// How many numbers end a line, after its first field.
static size_t numbers_at_end(struct span line)
{
    size_t count = 0;
    struct span field;
    double number;
    for (take_word(&line, &field); take_word(&line, &field);)
        count = parse_real(field, &number) || span_choice(field, "nan|-nan") >= 0 ? count + 1 : 0;
    return count;
}

// The most common such number, other than 0, in the lines that come next, whose keys may be odd.
// It is 0 if most of them end in no number.
static size_t usual_numbers(struct rereader *input)
{
    size_t counts[SAMPLE_LINES], lines = 0, usual = 0, usual_votes = 0, with_none = 0;
    struct span rest = rereader_peek(input, ROW_BYTES_MOST / 4);
    for (struct span line; lines < SAMPLE_LINES && span_split(&rest, '\n', &line);)
        if (span_trim(line).len)
            counts[lines++] = numbers_at_end(line);
    for (size_t i = 0; i < lines; i++) {
        size_t votes = 0;
        with_none += !counts[i];
        for (size_t other = 0; other < lines; other++)
            votes += counts[other] == counts[i];
        if (counts[i] && votes > usual_votes) {
            usual = counts[i];
            usual_votes = votes;
        }
    }
    return with_none > lines / 2 ? 0 : usual;
}

static bool starts_as_text(struct rereader *input)
{
    struct span sample = rereader_peek(input, SAMPLE_BYTES);
    size_t end = MIN(sample.len, SAMPLE_BYTES);
    while (end && end < sample.len && is_utf8_tail(sample.data[end]))
        end--;
    return looks_like_text((struct span){sample.data, end});
}

// Finds the next line that is not blank, and returns its bytes, newline included; 0 at the end.
static size_t peek_line(struct scan *scan, struct span *line)
{
    for (size_t wanted = 1;;) {
        struct span rest = rereader_peek(scan->file->input, wanted);
        const char *newline = span_find(rest, '\n');
        *line = newline ? span_between(rest.data, newline) : rest;
        if (!newline && scan->at.line == 1)
            sniff_line_ends(scan->at, *line);
        if (line->len > ROW_BYTES_MOST)
            fail_at(scan->at, "the line is longer than the limit of 4 MiB");
        if (!newline && rest.len >= wanted) {
            wanted = 2 * line->len;
            continue;
        }
        if (line->len && line->data[0] == FAILURE_MARK && numbers_at_end(*line) < 2)
            fail_at(scan->at, "an earlier tool failed: %s", quoted(span_skip(*line, 1)).text);
        size_t bytes = line->len + (newline != NULL);
        if (!bytes || span_trim(*line).len)
            return bytes;
        rereader_skip(scan->file->input, bytes);
        scan->at.line++;
        wanted = 1;
    }
}

static void add_vector(struct scan *scan, struct span key, struct span values)
{
    struct vector_file *file = scan->file;
    if (++scan->rows > INT32_MAX)
        fail_at(scan->at, "more than %d vectors", INT32_MAX);
    if (scan->rows % 4096 == 0)
        progress_show(scan->rows, 0, "vectors listed");
    if (key.len > KEY_BYTES_MOST || !utf8_is_valid(key))
        return;
    scan->key.len = 0;
    fold_name(&scan->folder, key, &scan->key);
    key = buf_span(&scan->key);
    if (!key.len || span_find(key, ' ') || !strtab_add_new(scan->keys, key))
        return;
    uint32_t line = (uint32_t)(file->binary ? scan->rows : scan->at.line);
    ARRAY_PUSH(file->places, (struct vector_place){rereader_keep(file->input, values),
                                                   (uint32_t)values.len, line});
    file->checksum =
        hash_bytes(values.data, values.len, hash_bytes(key.data, key.len, file->checksum));
}

// The last fields are the values, and all before them is the key.
static void add_line(struct scan *scan, struct span line)
{
    size_t dims = scan->file->dims;
    struct span text = span_trim(line), values = text, field = {text.data, 0};
    size_t fields = text_kernels()->count_byte(text.data, text.len, ' ') + 1;
    if (fields != dims + 1 || span_find(text, '\t'))
        fields = count_fields(text);
    if (fields + is_ascii_space(line.data[0]) <= dims)
        fail_at(scan->at, "expected a key and %zu values, but there are %zu values", dims,
                fields - 1);
    for (size_t i = dims; i < fields; i++)
        take_word(&values, &field);
    double number;
    if (fields > dims + 1 && parse_real(field, &number) && !scan->long_rows++)
        scan->first_long_row = scan->at;
    add_vector(scan, span_between(text.data, span_end(field)), values);
}

static void scan_text(struct scan *scan)
{
    struct span line;
    for (size_t bytes; (bytes = peek_line(scan, &line)); scan->at.line++) {
        add_line(scan, line);
        rereader_skip(scan->file->input, bytes);
    }
    if (scan->long_rows > scan->rows / 2)
        fail_at(scan->first_long_row, "most lines have more than %zu values", scan->file->dims);
    if (scan->long_rows)
        note_at(scan->first_long_row,
                "more than %zu values, or a key with a space; left out %" PRIu64 " such lines",
                scan->file->dims, scan->long_rows);
}

// A key, a space, the values as float32, and perhaps a newline.
static void scan_binary(struct scan *scan)
{
    size_t bytes = scan->file->dims * sizeof(float);
    scan->at.line = 0;
    for (bool has_newlines = false, has_doubted = false;;) {
        struct span rest = rereader_peek(scan->file->input, KEY_BYTES_MOST + bytes);
        const char *space = span_find(rest, ' ');
        if (!space && !span_trim(rest).len)
            return;
        if (!space || (size_t)(span_end(rest) - space) <= bytes)
            fail_at(scan->at, "read as word2vec's binary form, vector %" PRIu64 " is cut off",
                    scan->rows + 1);
        struct key_end end =
            binary_key_end(span_between(space, span_end(rest)), bytes, has_newlines);
        if (end.is_doubtful && !has_doubted)
            note_at(scan->at,
                    "the key of vector %" PRIu64 " is taken to be %s, but it may hold a space; "
                    "the text form leaves no doubt",
                    scan->rows + 1, quoted(span_between(rest.data, end.space)).text);
        has_doubted |= end.is_doubtful;
        struct span values = {end.space + 1, bytes};
        has_newlines = span_end(values) < span_end(rest) && *span_end(values) == '\n';
        add_vector(scan, span_between(rest.data, end.space), values);
        rereader_skip(scan->file->input, (size_t)(span_end(values) - rest.data) + has_newlines);
    }
}

// The number of vectors and of dimensions, which GloVe's files leave out.
static bool read_header(struct scan *scan, uint64_t *rows)
{
    if (span_starts_with(rereader_peek(scan->file->input, 3), SPAN("\xef\xbb\xbf")))
        rereader_skip(scan->file->input, 3);
    struct span line, field;
    uint64_t dims;
    size_t bytes = peek_line(scan, &line);
    if (!take_word(&line, &field) || !parse_count(field, rows) || !take_word(&line, &field) ||
        !parse_count(field, &dims) || take_word(&line, &field))
        return false;
    scan->file->dims = dims;
    rereader_skip(scan->file->input, bytes);
    scan->at.line++;
    return true;
}

static void refuse_other_formats(struct source *source)
{
    struct place at = {source_name(source), 0};
    if (source_starts_with(source, NPY_MAGIC))
        fail_at(at, "a NumPy file has no words; it goes after --name-vectors or --mention-vectors");
    if (source_starts_with(source, SPAN("\xba\x16\x4f\x2f")))
        fail_at(at, "this is a fastText model; give the .vec file that comes with it");
    if (source_starts_with(source, SPAN("\x80")))
        fail_at(at, "this is a Python pickle; write it with gensim's save_word2vec_format");
    sniff_source(source);
}

void vector_file_open(struct vector_file *file, const char *path, bool keep_case,
                      struct strtab *keys)
{
    struct source *source = source_open(path);
    refuse_other_formats(source);
    *file = (struct vector_file){.name = source_name(source), .input = rereader_new(source)};
    struct scan scan = {.file = file, .keys = keys, .at = {file->name, 1}};
    scan.folder.keep_case = keep_case;
    struct place whole = {file->name, 0};
    uint64_t promised = 0;
    bool has_header = read_header(&scan, &promised);
    size_t numbers = usual_numbers(file->input);
    if (!has_header)
        file->dims = numbers;
    if (!file->dims)
        fail_at(scan.at, "expected word vectors: lines of a key and its values, split by spaces");
    if (file->dims > DIMS_MOST)
        fail_at(whole, "%zu dimensions, and the limit is %d", file->dims, DIMS_MOST);
    // Bytes may look like one number at the end of a line by chance, but not like two.
    file->binary = numbers < MIN(file->dims, 2) && !starts_as_text(file->input);
    if (file->binary)
        scan_binary(&scan);
    else
        scan_text(&scan);
    if (has_header && scan.rows != promised)
        fail_at(whole,
                "the first line promises %" PRIu64 " vectors, but there are %" PRIu64
                "; if the file was cut on purpose, correct that line",
                promised, scan.rows);
    rereader_flush(file->input);
    progress_clear();
    folder_release(&scan.folder);
    buf_release(&scan.key);
}

bool vector_file_read(const struct vector_file *file, uint32_t key, struct buf *scratch,
                      float *vector)
{
    const struct vector_place *place = &file->places.items[key];
    rereader_fetch(file->input, place->offset, place->bytes, scratch);
    struct span rest = buf_span(scratch), field;
    bool finite = true;
    if (file->binary) {
        memcpy(vector, rest.data, rest.len);
        for (size_t i = 0; i < file->dims; i++)
            finite &= isfinite(vector[i]);
        return finite;
    }
    for (size_t i = 0; i < file->dims && finite; i++) {
        double value;
        finite = take_word(&rest, &field) && parse_real(field, &value) && fabs(value) <= FLT_MAX;
        vector[i] = finite ? (float)value : 0;
    }
    return finite && !take_word(&rest, &field);
}

void vector_file_fail(const struct vector_file *file, uint32_t key)
{
    uint32_t line = file->places.items[key].line;
    if (file->binary)
        fail_at((struct place){file->name, 0}, "vector %u has a value that is not finite", line);
    fail_at((struct place){file->name, line}, "expected %zu finite numbers after the key",
            file->dims);
}

void vector_file_close(struct vector_file *file)
{
    if (file->input)
        rereader_free(file->input);
    free(file->places.items);
    *file = (struct vector_file){0};
}
