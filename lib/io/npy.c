#include "io/npy.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/number.h"
#include "io/record.h"

static _Noreturn void fail_header(const struct npy *npy)
{
    fail_at((struct place){npy->name, 0}, "the NumPy header is damaged or cut off");
}

// The header is a Python dict. Returns what follows a key's colon.
static struct span header_value(const struct npy *npy, struct span header, const char *key)
{
    const char *found = memmem(header.data, header.len, key, strlen(key));
    const char *colon = found ? span_find(span_between(found, span_end(header)), ':') : NULL;
    if (!colon)
        fail_header(npy);
    return span_trim(span_between(colon + 1, span_end(header)));
}

// What lies between a value's first byte, a quote or a bracket, and `close`.
static struct span inside(const struct npy *npy, struct span value, char close)
{
    const char *end = value.len ? span_find(span_skip(value, 1), close) : NULL;
    if (!end)
        fail_header(npy);
    return span_between(value.data + 1, end);
}

static void read_type(struct npy *npy, struct span value)
{
    struct span type = inside(npy, value, span_starts_with(value, SPAN("\"")) ? '"' : '\'');
    int choice = span_choice(type, "<f2|<f4|<f8|>f2|>f4|>f8");
    if (choice < 0)
        fail_at((struct place){npy->name, 0},
                "the array's type is %s, not float16, float32 or float64; save it with "
                ".astype('float32')",
                quoted(type).text);
    npy->value_bytes = (size_t)2 << choice % 3;
    npy->big_endian = choice >= 3;
}

static void read_shape(struct npy *npy, struct span value)
{
    struct span shape = inside(npy, value, ')');
    uint64_t lengths[2] = {0}, length;
    size_t dimensions = 0;
    for (struct span rest = shape, item; span_split(&rest, ',', &item);) {
        item = span_trim(item);
        item.len -= span_ends_with(item, SPAN("L")); // as Python 2 wrote it
        if (!item.len)
            continue;
        if (!parse_count(item, &length))
            fail_header(npy);
        lengths[dimensions++ > 0] = length;
    }
    if (dimensions != 2 || !lengths[1])
        fail_at((struct place){npy->name, 0},
                "the array's shape is %s, but a matrix of rows and columns is needed",
                quoted(shape).text);
    npy->rows = lengths[0];
    npy->columns = lengths[1];
}

static struct span find_header(const struct npy *npy)
{
    struct span rest = span_skip((struct span){npy->file.data, npy->file.size}, NPY_MAGIC.len);
    if (rest.len < 2 + sizeof(uint32_t) || rest.data[0] < 1 || rest.data[0] > 3)
        fail_header(npy);
    size_t length_bytes = rest.data[0] == 1 ? sizeof(uint16_t) : sizeof(uint32_t);
    uint32_t length = 0;
    memcpy(&length, rest.data + 2, length_bytes);
    rest = span_skip(rest, 2 + length_bytes);
    if (length > rest.len)
        fail_header(npy);
    return (struct span){rest.data, length};
}

void npy_open(struct npy *npy, const char *path)
{
    npy_adopt(npy, source_open(path));
}

// A tool that fails writes its mark after whatever it had written.
static void refuse_failure_mark(const struct npy *npy)
{
    struct span bytes = {npy->file.data, npy->file.size};
    if (!span_ends_with(bytes, SPAN("\n")))
        return;
    bytes.len--;
    line_check_failure_mark(span_cut_last(&bytes, '\n'), (struct place){npy->name, 0});
}

void npy_adopt(struct npy *npy, struct source *source)
{
    *npy = (struct npy){.name = source_name(source)};
    struct place at = {npy->name, 0};
    bool is_npy = source_starts_with(source, NPY_MAGIC);
    if (is_npy || source_starts_with(source, (struct span){&(char){FAILURE_MARK}, 1}))
        mapping_open(&npy->file, source);
    if (!is_npy) {
        refuse_failure_mark(npy);
        fail_at(at, "this is not a NumPy file; write it with numpy.save");
    }
    struct span header = find_header(npy);
    read_type(npy, header_value(npy, header, "descr"));
    read_shape(npy, header_value(npy, header, "shape"));
    npy->by_column = span_starts_with(header_value(npy, header, "fortran_order"), SPAN("True"));
    npy->values = span_end(header);

    size_t present = npy->file.size - (size_t)(npy->values - npy->file.data), needed;
    if (__builtin_mul_overflow(npy->rows, npy->columns, &needed) ||
        __builtin_mul_overflow(needed, npy->value_bytes, &needed))
        needed = SIZE_MAX;
    if (present != needed)
        refuse_failure_mark(npy);
    if (present < needed)
        fail_at(at, "the file is cut off: it is too short for %zu rows of %zu values", npy->rows,
                npy->columns);
    if (present > needed)
        fail_at(at, "%zu bytes follow the array; save one array in each file", present - needed);
}

static double from_half(uint64_t bits)
{
    int exponent = (int)(bits >> 10 & 31);
    double fraction = (double)(bits & 1023), magnitude;
    if (exponent == 31)
        magnitude = fraction != 0 ? NAN : INFINITY;
    else
        magnitude = (exponent ? (fraction + 1024) * (1 << exponent) : fraction * 2) * 0x1p-25;
    return copysign(magnitude, 0.5 - (double)(bits >> 15));
}

// Inlined, so that each width has a loop of its own.
static inline __attribute__((always_inline)) void
convert(const struct npy *npy, size_t row, size_t first, size_t count, size_t width, double *out)
{
    size_t step = (npy->by_column ? npy->rows : 1) * width;
    const char *from =
        npy->values + row * (npy->by_column ? 1 : npy->columns) * width + first * step;
    size_t column = 0;
    // The usual kind goes in a loop of fixed length, which compilers vectorise.
    for (float four[4]; width == 4 && step == 4 && !npy->big_endian && column + 4 <= count;
         column += 4, from += sizeof four) {
        memcpy(four, from, sizeof four);
        for (size_t i = 0; i < 4; i++)
            out[column + i] = four[i];
    }
    for (; column < count; column++, from += step) {
        union {
            uint64_t bits;
            float single;
            double full;
        } value = {0};
        memcpy(&value.bits, from, width);
        if (npy->big_endian)
            value.bits = __builtin_bswap64(value.bits) >> (64 - 8 * width);
        out[column] = width == 2 ? from_half(value.bits) : width == 4 ? value.single : value.full;
    }
}

void npy_row(const struct npy *npy, size_t row, double *out)
{
    npy_part_of_row(npy, row, 0, npy->columns, out);
}

void npy_part_of_row(const struct npy *npy, size_t row, size_t first, size_t count, double *out)
{
    if (npy->value_bytes == 2)
        convert(npy, row, first, count, 2, out);
    else if (npy->value_bytes == 4)
        convert(npy, row, first, count, 4, out);
    else
        convert(npy, row, first, count, 8, out);
}

void npy_forget_row(const struct npy *npy, size_t row)
{
    if (!npy->file.mapped || npy->by_column)
        return;
    size_t page = (size_t)sysconf(_SC_PAGESIZE), bytes = npy->columns * npy->value_bytes;
    size_t start = (size_t)(npy->values - npy->file.data) + row * bytes;
    size_t first_page = start / page, end_page = (start + bytes) / page;
    madvise((char *)npy->file.data + first_page * page, (end_page - first_page) * page,
            MADV_DONTNEED);
}

void npy_close(struct npy *npy)
{
    mapping_close(&npy->file);
}
