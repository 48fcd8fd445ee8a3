#include "base/weight.h"

#include <float.h>
#include <pthread.h>

#include "base/number.h"
#include "base/portable_math.h"

// log 10 in two parts, the first short enough that its product with an exponent is exact.
#define LOG_TEN_HIGH 0x1.26bb1bp+1
#define LOG_TEN_LOW 0x1.76aaa2b05ba96p-24
#define LOG_TEN (LOG_TEN_HIGH + LOG_TEN_LOW)

#define ASCII_ZEROS 0x3030303030303030

enum {
    EXPONENT_MOST = 1000000000,
    TENS = 326 // 10^325 scales the least normal double to 17 digits
};

// digits * 10^exponent
struct decimal {
    uint64_t digits;
    int64_t exponent;
};

// If the next eight bytes are all digits, gives their value. Each product joins groups in pairs.
static inline bool eight_digits_at(const char *at, uint64_t *value)
{
    uint64_t bytes;
    memcpy(&bytes, at, sizeof bytes);
    uint64_t ones = bytes - ASCII_ZEROS;
    if ((ones | (bytes + 0x4646464646464646)) & 0x8080808080808080)
        return false;
    uint64_t twos = ones * (10 << 8 | 1) >> 8 & 0x00ff00ff00ff00ff;
    uint64_t fours = twos * (100 << 16 | 1) >> 16 & 0x0000ffff0000ffff;
    *value = fours * ((uint64_t)10000 << 32 | 1) >> 32;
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
    at += has_point;
    for (uint64_t eight; end - at >= 8 && digits < full / 10000000 && eight_digits_at(at, &eight);
         at += 8, exponent -= 8)
        digits = digits * 100000000 + eight;
    for (; at < end && is_ascii_digit(*at); at++)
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

bool weight_parse(struct span text, double *weight)
{
    struct decimal number;
    bool minus = take_sign(&text);
    if (!take_digits(&text, &number))
        return false;
    if (text.len) {
        struct span power = span_skip(text, 1);
        bool downward = take_sign(&power);
        int64_t size = 0;
        size_t used = 0;
        for (; used < power.len && is_ascii_digit(power.data[used]) && size <= EXPONENT_MOST;
             used++)
            size = size * 10 + (power.data[used] - '0');
        if ((text.data[0] | 0x20) != 'e' || !used || used < power.len || size > EXPONENT_MOST)
            return false;
        number.exponent += downward ? -size : size;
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

// 10^n as its first 128 bits, good to about 114, and the power of two of the first.
static struct {
    uint64_t high, low;
    int twos;
} tens[TENS];

static void fill_tens(void)
{
    unsigned __int128 bits = (unsigned __int128)1 << 127;
    for (int n = 0, twos = 0; n < TENS; n++) {
        tens[n].high = (uint64_t)(bits >> 64);
        tens[n].low = (uint64_t)bits;
        tens[n].twos = twos;
        bits = (bits >> 4) * 10;
        int shift = !(bits >> 127);
        bits <<= shift;
        twos += 4 - shift;
    }
}

// The 17 digits of a normal double from 0 to 1e15, and the exponent of the first. False where the
// rounding is too close to call.
static bool seventeen_digits(double value, struct decimal *number)
{
    const uint64_t limit = 100000000000000000, top = (uint64_t)1 << 63;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint64_t mantissa = bits << 11 | top;
    int twos = (int)(bits >> 52) - 1023;
    // The exponent is that of the power of two, or one more. Scale for the second.
    int exponent = (twos * 78913 >> 18) + 1, n = 16 - exponent;
    unsigned __int128 scaled = (unsigned __int128)tens[n].high * mantissa +
                               (uint64_t)((unsigned __int128)tens[n].low * mantissa >> 64);
    // Put the point between the two halves, and make up for a digit too few.
    int shift = (62 - twos - tens[n].twos) & 63;
    scaled >>= shift;
    bool is_short = (uint64_t)(scaled >> 64) < limit / 10;
    scaled *= 1 + 9 * (uint64_t)is_short;
    uint64_t fraction = (uint64_t)scaled, doubt = 1 << 20;
    *number = (struct decimal){(uint64_t)(scaled >> 64) + (fraction >> 63), exponent - is_short};
    return fraction - (top - doubt) > 2 * doubt && number->digits < limit;
}

// Writes the digits after the first, and returns the end of those that are not trailing zeros.
static char *put_sixteen_digits(char *out, uint64_t digits)
{
    uint64_t front = eight_digits(digits / 100000000 % 100000000);
    uint64_t back = eight_digits(digits % 100000000);
    memcpy(out, &(uint64_t){front | ASCII_ZEROS}, 8);
    memcpy(out + 8, &(uint64_t){back | ASCII_ZEROS}, 8);
    return back ? out + 16 - __builtin_clzll(back) / 8
                : out + (front ? 8 - __builtin_clzll(front) / 8 : 0);
}

void buf_add_weight(struct buf *buf, double weight)
{
    static pthread_once_t filled = PTHREAD_ONCE_INIT;
    pthread_once(&filled, fill_tens);
    struct decimal number;
    if (weight < DBL_MIN || weight >= 1e15 || !seventeen_digits(weight, &number)) {
        buf_add_real(buf, weight, DIGITS_EXACT);
        return;
    }
    char *out = buf_reserve(buf, BUF_SLACK), *end;
    char first = (char)('0' + number.digits / 10000000000000000);
    if (number.exponent < 0 && number.exponent >= -4) {
        memcpy(out, &(char[8]){'0', '.', '0', '0', '0'}, 8);
        out[1 - number.exponent] = first;
        end = put_sixteen_digits(out + 2 - number.exponent, number.digits);
    } else {
        // Write d.ddd, and move the point along for a number of 10 or more.
        out[0] = first;
        end = put_sixteen_digits(out + 2, number.digits);
        char *point = out + 1;
        for (; point - out <= number.exponent; point++)
            point[0] = point[1];
        *point = '.';
        end = end > point + 1 ? end : point;
    }
    if (number.exponent < -4) {
        unsigned size = (unsigned)-number.exponent;
        memcpy(end, &(char[4]){'e', '-', (char)('0' + size / 100)}, 4);
        end += 4 + (size >= 100);
        end[-2] = (char)('0' + size / 10 % 10);
        end[-1] = (char)('0' + size % 10);
    }
    buf->len = (size_t)(end - buf->data);
}
