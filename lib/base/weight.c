#include "base/weight.h"

#include <float.h>

#include "base/number.h"
#include "base/portable_math.h"

// log 10 in two parts, the first short enough that its product with an exponent is exact.
#define LOG_TEN_HIGH 0x1.26bb1bp+1
#define LOG_TEN_LOW 0x1.76aaa2b05ba96p-24
#define LOG_TEN (LOG_TEN_HIGH + LOG_TEN_LOW)

enum {
    EXPONENT_MOST = 1000000000
};

// digits * 10^exponent
struct decimal {
    uint64_t digits;
    int64_t exponent;
};

// If the first `count` of the next eight bytes are digits, gives their value. Each product joins
// groups of digits in pairs.
static inline bool digits_at(const char *at, size_t count, uint64_t *value)
{
    uint64_t bytes;
    memcpy(&bytes, at, sizeof bytes);
    uint64_t ones = (bytes ^ 0x3030303030303030) << 8 * (8 - count);
    uint64_t twos = ones * (10 << 8 | 1) >> 8 & 0x00ff00ff00ff00ff;
    uint64_t fours = twos * (100 << 16 | 1) >> 16 & 0x0000ffff0000ffff;
    *value = fours * ((uint64_t)10000 << 32 | 1) >> 32;
    return !((ones | (ones + 0x7676767676767676)) & 0x8080808080808080);
}

// The form in which programs print a double in full: a digit, the point, decimals, and maybe an
// exponent such as e-07. False for any other, and for more than 18 digits that count.
static inline bool read_usual_form(struct span text, struct decimal *number)
{
    static const uint32_t tens[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    const char *at = text.data + 2, *end = span_end(text);
    if (text.len < 11 || !is_ascii_digit(at[-2]) || at[-1] != '.')
        return false;
    number->exponent = 0;
    if (end[-4] == 'e' && end[-3] == '-' && is_ascii_digit(end[-2]) && is_ascii_digit(end[-1])) {
        number->exponent = -((end[-2] - '0') * 10 + (end[-1] - '0'));
        end -= 4;
    }
    number->exponent -= end - at;
    // The odd decimals come first, so that the rest are whole groups of eight.
    size_t odd = (size_t)(end - at - 1) % 8 + 1;
    uint64_t group;
    if (!digits_at(at, odd, &group))
        return false;
    uint64_t digits = (uint64_t)(at[-2] - '0') * tens[odd] + group;
    for (at += odd; at < end; at += 8) {
        if (digits >= 10000000000 || !digits_at(at, 8, &group))
            return false;
        digits = digits * tens[8] + group;
    }
    number->digits = digits;
    return true;
}

// Takes digits with at most one point off the text. Those past the 18th are dropped.
static bool take_digits(struct span *text, struct decimal *number)
{
    const uint64_t full = 100000000000000000;
    const char *at = text->data, *end = span_end(*text);
    uint64_t digits = 0;
    int64_t exponent = 0;
    for (; at < end && is_ascii_digit(*at); at++)
        if (digits < full)
            digits = digits * 10 + (uint64_t)(*at - '0');
        else
            exponent++;
    bool has_point = at < end && *at == '.';
    for (at += has_point; at < end && is_ascii_digit(*at); at++)
        if (digits < full) {
            digits = digits * 10 + (uint64_t)(*at - '0');
            exponent--;
        }
    *number = (struct decimal){digits, exponent};
    bool has_digits = at - text->data > has_point;
    *text = span_between(at, end);
    return has_digits;
}

// Takes a sign, if there is one, and tells whether it is a minus.
static bool take_sign(struct span *text)
{
    bool minus = text->len && text->data[0] == '-';
    *text = span_skip(*text, minus || (text->len && text->data[0] == '+'));
    return minus;
}

// A value within the error of reading of a float was that float, and can be stored as one.
static double snapped_to_float(double value)
{
    const uint64_t past_float = ((uint64_t)1 << (DBL_MANT_DIG - FLT_MANT_DIG)) - 1, error = 4;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits += error;
    return (bits & past_float) <= 2 * error ? double_from_bits(bits & ~past_float) : value;
}

static double decimal_weight(struct decimal number)
{
    static const double units[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
                                   1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19};
    static const double twenties[] = {1e0,   1e20,  1e40,  1e60,  1e80,  1e100, 1e120, 1e140,
                                      1e160, 1e180, 1e200, 1e220, 1e240, 1e260, 1e280};
    for (; number.digits % 10 == 0; number.digits /= 10)
        number.exponent++;
    double digits = (double)(int64_t)number.digits;
    size_t size = (size_t)llabs(number.exponent);
    if (size / COUNT_OF(units) < COUNT_OF(twenties)) {
        double power = units[size % COUNT_OF(units)] * twenties[size / COUNT_OF(units)];
        double value = number.exponent < 0 ? digits / power : digits * power;
        if (value >= WEIGHT_PLAIN_LEAST)
            return snapped_to_float(value);
    }
    return weight_from_log(portable_log(digits) + (double)number.exponent * LOG_TEN);
}

static __attribute__((noinline)) bool read_any_form(struct span text, struct decimal *number)
{
    bool minus = take_sign(&text);
    if (!take_digits(&text, number))
        return false;
    if (text.len) {
        struct span power = span_skip(text, 1);
        bool downward = take_sign(&power);
        uint64_t size;
        if ((text.data[0] | 0x20) != 'e' || !parse_count(power, &size) || size > EXPONENT_MOST)
            return false;
        number->exponent += downward ? -(int64_t)size : (int64_t)size;
    }
    return !minus || !number->digits;
}

bool weight_parse(struct span text, double *weight)
{
    struct decimal number;
    if (!read_usual_form(text, &number) && !read_any_form(text, &number))
        return false;
    *weight = number.digits ? decimal_weight(number) : WEIGHT_ZERO;
    return *weight <= WEIGHT_MOST;
}

double weight_log(double weight)
{
    return weight > 0 ? portable_log(weight) : weight;
}

double weight_from_log(double logarithm)
{
    double plain = portable_exp(logarithm);
    return plain >= WEIGHT_PLAIN_LEAST ? plain : logarithm;
}

void buf_add_weight_from_log(struct buf *buf, double logarithm)
{
    double exponent = floor(logarithm / LOG_TEN);
    if (exponent < -EXPONENT_MOST) {
        buf_add_char(buf, '0');
        return;
    }
    buf_add_real(buf, portable_exp(logarithm - exponent * LOG_TEN_HIGH - exponent * LOG_TEN_LOW),
                 14);
    buf_add(buf, exponent < 0 ? SPAN("e-") : SPAN("e"));
    buf_add_count(buf, (uint64_t)fabs(exponent));
}
