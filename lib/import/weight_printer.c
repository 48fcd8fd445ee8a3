#include "import/weight_printer.h"

#include <float.h>
#include <stdio.h>

#include "base/alloc.h"

#define TEN_TO_8 100000000
#define TEN_TO_16 10000000000000000
#define TOP_BIT ((uint64_t)1 << 63)

enum {
    SCALES = 327 // 10^324 takes the least normal double to 17 digits
};

// Scale n takes a value whose first digit has the exponent 16 - n to 17 digits before the point.
struct scale {
    uint64_t high, low; // the first 128 bits of 10^n, good to about 114
    int twos;           // the power of two of the first
    double least;       // of those values, roughly
};

struct weight_printer {
    struct scale scales[SCALES];
    char fours[10000][4];
};

struct weight_printer *weight_printer_new(void)
{
    struct weight_printer *printer = NEW(struct weight_printer);
    unsigned __int128 bits = (unsigned __int128)1 << 127;
    double least = TEN_TO_16;
    for (int n = 0, twos = 0; n < SCALES; n++) {
        printer->scales[n] = (struct scale){(uint64_t)(bits >> 64), (uint64_t)bits, twos, least};
        bits = (bits >> 4) * 10;
        int shift = !(bits >> 127);
        bits <<= shift;
        twos += 4 - shift;
        least /= 10;
    }
    for (int value = 0; value < 10000; value++)
        for (int place = 3, rest = value; place >= 0; place--, rest /= 10)
            printer->fours[value][place] = (char)('0' + rest % 10);
    return printer;
}

// The 17 digits of a normal double below 1e15, and the exponent of the first. 0 where the rounding
// is too close to call.
static inline uint64_t seventeen_digits(const struct scale *scales, double value, int *exponent)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    int twos = (int)(bits >> 52) - 1023;
    // The decimal exponent is that of the power of two, or one more.
    int n = 16 - (twos * 78913 >> 18);
    n -= value >= scales[n - 1].least;
    for (int tries = 0; tries < 2; tries++) {
        // The shift loses no bit, and puts the point between the two halves of the product.
        uint64_t mantissa = (bits << 11 | TOP_BIT) >> (62 - twos - scales[n].twos);
        unsigned __int128 scaled = (unsigned __int128)scales[n].high * mantissa +
                                   (uint64_t)((unsigned __int128)scales[n].low * mantissa >> 64);
        uint64_t whole = (uint64_t)(scaled >> 64), fraction = (uint64_t)scaled, doubt = 1 << 20;
        uint64_t rounded = whole + (fraction >> 63);
        *exponent = 16 - n;
        if (whole >= TEN_TO_16 && rounded < 10 * TEN_TO_16)
            return fraction - (TOP_BIT - doubt) > 2 * doubt ? rounded : 0;
        n += whole < TEN_TO_16 ? 1 : -1; // `least` misled, next to a power of ten
    }
    return 0;
}

// Writes 16 digits, and returns the end of those that are not trailing zeros.
static inline char *put_sixteen(const struct weight_printer *printer, char *out, uint64_t digits)
{
    uint32_t front = (uint32_t)(digits / TEN_TO_8), back = (uint32_t)(digits % TEN_TO_8);
    memcpy(out, printer->fours[front / 10000], 4);
    memcpy(out + 4, printer->fours[front % 10000], 4);
    memcpy(out + 8, printer->fours[back / 10000], 4);
    memcpy(out + 12, printer->fours[back % 10000], 4);
    // One zero is too common for a branch.
    char *end = out + 16 - (out[15] == '0');
    while (end > out && end[-1] == '0')
        end--;
    return end;
}

static inline char *put_exponent(const struct weight_printer *printer, char *out, int exponent)
{
    out[0] = 'e';
    out[1] = '-';
    size_t length = exponent <= -100 ? 3 : 2;
    memcpy(out + 2, (const char *)&printer->fours + 4 * (size_t)-exponent + 4 - length, 4);
    return out + 2 + length;
}

char *print_weight(const struct weight_printer *printer, char *out, double weight)
{
    int exponent = 0;
    uint64_t digits = 0;
    if (weight >= DBL_MIN && weight < 1e15)
        digits = seventeen_digits(printer->scales, weight, &exponent);
    if (!digits) {
        *out = '0';
        return out + (weight == 0 ? 1 : snprintf(out, PRINTED_WEIGHT_ROOM, "%.17g", weight));
    }
    char first = (char)('0' + digits / TEN_TO_16);
    digits %= TEN_TO_16;
    if (exponent < 0 && exponent >= -4) {
        memcpy(out, &(char[8]){'0', '.', '0', '0', '0'}, 8);
        out[1 - exponent] = first;
        return put_sixteen(printer, out + 2 - exponent, digits);
    }
    // Write d.ddd, and move the point along for a number of 10 or more.
    out[0] = first;
    char *end = put_sixteen(printer, out + 2, digits), *point = out + 1;
    for (; point - out <= exponent; point++)
        point[0] = point[1];
    *point = '.';
    end = end > point + 1 ? end : point;
    return exponent < 0 ? put_exponent(printer, end, exponent) : end;
}
