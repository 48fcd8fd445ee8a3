#include "base/number.h"

#include <math.h>

// A double holds any integer of this many digits, and these powers of ten, exactly.
enum {
    SAFE_DIGITS = 15
};
static const double power_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
                                      1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19};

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

// Writes the last `width` digits of the value.
static void put_digits(char *out, uint64_t value, size_t width)
{
    for (; width > 0; value /= 10)
        out[--width] = (char)('0' + value % 10);
}

void buf_add_count(struct buf *buf, uint64_t value)
{
    size_t width = 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10)
        width++;
    put_digits(buf_reserve(buf, width), value, width);
    buf->len += width;
}

// Prints by integer arithmetic, unless the rounding is too close to call.
static bool add_fixed(struct buf *buf, double magnitude, size_t decimals)
{
    double scaled = magnitude * power_of_ten[decimals];
    int64_t below = (int64_t)scaled;
    double excess = scaled - (double)below;
    if (fabs(excess - 0.5) < scaled * 0x1p-51)
        return false;
    uint64_t whole = (uint64_t)magnitude, unit = (uint64_t)power_of_ten[decimals];
    uint64_t fraction = (uint64_t)below + (excess > 0.5) - whole * unit;
    buf_add_count(buf, whole + (fraction == unit));
    if (fraction == 0 || fraction == unit)
        return true;
    char *out = buf_reserve(buf, decimals + 1);
    out[0] = '.';
    put_digits(out + 1, fraction, decimals);
    while (out[decimals] == '0')
        decimals--;
    buf->len += decimals + 1;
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
