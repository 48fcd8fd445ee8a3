#include "base/weight.h"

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
            return value;
    }
    return weight_from_log(portable_log(digits) + (double)number.exponent * LOG_TEN);
}

bool weight_parse(struct span text, double *weight)
{
    struct decimal number;
    bool minus = take_sign(&text);
    if (!take_digits(&text, &number))
        return false;
    if (text.len) {
        struct span power = span_skip(text, 1);
        bool downward = take_sign(&power);
        uint64_t size;
        if ((text.data[0] | 0x20) != 'e' || !parse_count(power, &size) || size > EXPONENT_MOST)
            return false;
        number.exponent += downward ? -(int64_t)size : (int64_t)size;
    }
    *weight = number.digits ? decimal_weight(number) : WEIGHT_ZERO;
    return !number.digits || (!minus && *weight <= WEIGHT_MOST);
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
