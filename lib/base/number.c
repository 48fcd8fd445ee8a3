#include "base/number.h"

#include <math.h>

// A double holds any integer of this many digits, and these powers of ten, exactly.
enum {
    SAFE_DIGITS = 15
};
static const double power_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                      1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};

bool parse_count(struct span text, uint64_t *value)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < text.len; i++)
        if (!is_ascii_digit(text.data[i]) || __builtin_mul_overflow(sum, 10, &sum) ||
            __builtin_add_overflow(sum, text.data[i] - '0', &sum))
            return false;
    *value = sum;
    return text.len > 0;
}

// One division of exact doubles rounds as strtod does, at a tenth of the cost.
static bool parse_short_decimal(struct span text, double *value)
{
    bool negative = text.data[0] == '-';
    text = span_skip(text, negative);
    if (text.len > SAFE_DIGITS)
        return false;
    int64_t digits = 0;
    size_t point = text.len;
    for (size_t i = 0; i < text.len; i++) {
        if (is_ascii_digit(text.data[i]))
            digits = digits * 10 + (text.data[i] - '0');
        else if (text.data[i] == '.' && point == text.len)
            point = i;
        else
            return false;
    }
    bool has_point = point < text.len;
    double magnitude = (double)digits / power_of_ten[text.len - point - has_point];
    *value = negative ? -magnitude : magnitude;
    return text.len > (size_t)has_point;
}

bool parse_real(struct span text, double *value)
{
    char copy[400];
    if (text.len == 0 || text.len >= sizeof copy || is_ascii_space(text.data[0]))
        return false;
    if (parse_short_decimal(text, value))
        return true;
    memcpy(copy, text.data, text.len);
    copy[text.len] = '\0';
    char *end;
    *value = strtod(copy, &end);
    return end == copy + text.len && !isnan(*value) && !strpbrk(copy, "xX");
}

enum {
    COUNT_BYTES_MOST = 20
};
static const uint64_t eight_digits_limit = 100000000, ascii_zeros = 0x3030303030303030;

// The digits of a value below 1e8, one in each byte and in the order that they are written.
// Multiplying splits every group of digits in two at once.
static inline uint64_t eight_digits(uint64_t value)
{
    uint64_t fours = value / 10000 | value % 10000 << 32;
    uint64_t hundreds = fours * 10486 >> 20 & 0x0000007f0000007f;
    uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    uint64_t tens = twos * 103 >> 10 & 0x000f000f000f000f;
    return tens | (twos - tens * 10) << 8;
}

// Writes eight bytes, of which the last `width` digits of the eight come first.
static inline char *put_digits(char *out, uint64_t digits, size_t width)
{
    uint64_t text = (digits | ascii_zeros) >> 8 * (8 - width);
    memcpy(out, &text, sizeof text);
    return out + width;
}

static char *put_count(char *out, uint64_t value)
{
    if (value >= eight_digits_limit)
        return put_digits(put_count(out, value / eight_digits_limit),
                          eight_digits(value % eight_digits_limit), 8);
    uint64_t digits = eight_digits(value);
    return put_digits(out, digits, 8 - (size_t)__builtin_ctzll(digits | (uint64_t)1 << 56) / 8);
}

void buf_add_count(struct buf *buf, uint64_t value)
{
    buf->len = (size_t)(put_count(buf_reserve(buf, COUNT_BYTES_MOST), value) - buf->data);
}

// Writes the `width` decimals of a fraction that is not zero, less the zeros at their end.
static char *put_decimals(char *out, uint64_t fraction, size_t width)
{
    if (width > 8) {
        uint64_t low = fraction % eight_digits_limit, high = fraction / eight_digits_limit;
        if (!low)
            return put_decimals(out, high, width - 8);
        char *end = high ? put_decimals(out, high, width - 8) : out;
        memset(end, '0', width);
        return put_decimals(out + width - 8, low, 8);
    }
    uint64_t digits = eight_digits(fraction);
    return put_digits(out, digits, width) - __builtin_clzll(digits) / 8;
}

// Prints by integer arithmetic, unless the rounding is too close to call.
static bool add_fixed(struct buf *buf, double magnitude, size_t decimals)
{
    double scaled = magnitude * power_of_ten[decimals];
    int64_t below = (int64_t)scaled;
    double excess = scaled - (double)below;
    if (fabs(excess - 0.5) < scaled * 0x1p-51)
        return false;
    uint64_t whole = (uint64_t)(int64_t)magnitude, unit = (uint64_t)(int64_t)power_of_ten[decimals];
    uint64_t fraction = (uint64_t)below + (excess > 0.5) - whole * unit;
    char *out = put_count(buf_reserve(buf, 2 * COUNT_BYTES_MOST), whole + (fraction == unit));
    if (fraction != 0 && fraction != unit) {
        *out = '.';
        out = put_decimals(out + 1, fraction, decimals);
    }
    buf->len = (size_t)(out - buf->data);
    return true;
}

void buf_add_real(struct buf *buf, double value, size_t digits)
{
    if (value < 0)
        buf_add_char(buf, '-');
    double magnitude = fabs(value);
    if (magnitude == 0) {
        buf_add_char(buf, '0');
        return;
    }
    if (magnitude >= 1e-4 && magnitude < power_of_ten[SAFE_DIGITS]) {
        size_t whole_digits = 0;
        while (magnitude >= power_of_ten[whole_digits])
            whole_digits++;
        size_t leading_zeros = (magnitude < 1e-1) + (magnitude < 1e-2) + (magnitude < 1e-3);
        digits = MAX(digits, whole_digits);
        if (digits <= SAFE_DIGITS &&
            add_fixed(buf, magnitude, digits - whole_digits + leading_zeros))
            return;
    }
    buf_printf(buf, "%.*g", (int)digits, magnitude);
}

void buf_add_score(struct buf *buf, double score, struct score_format format)
{
    if (isnan(score))
        buf_add(buf, span_of(format.na));
    else
        buf_add_real(buf, score, format.digits);
}
