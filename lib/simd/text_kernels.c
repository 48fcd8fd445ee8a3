#include "simd/text_kernels.h"

#include "simd/vec.h"

static void scan_line(const char *text, struct line_scan *scan)
{
    size_t tab_count = 0, text_start = 0;
    uint64_t odd = 0;
    for (size_t at = 0;; at += 64) {
        uint64_t unprintable = 0;
        for (int part = 0; part < 64; part += VEC_BYTES)
            unprintable |= vec_mask((vec_i8)vec_load(text + at + part) < ' ') << part;
        if (!unprintable)
            continue;
        uint64_t newlines = mask64_equal(text + at, '\n');
        uint64_t inside = (newlines - 1) & ~newlines;
        uint64_t tabs = mask64_equal(text + at, '\t') & inside;
        odd |= unprintable & inside & ~tabs;
        tab_count += (size_t)__builtin_popcountll(tabs);
        text_start = tabs ? at + 64 - (size_t)__builtin_clzll(tabs) : text_start;
        if (newlines) {
            size_t len = at + (size_t)__builtin_ctzll(newlines);
            *scan = (struct line_scan){len, text_start, tab_count, !odd};
            return;
        }
    }
}

static size_t count_byte(const char *text, size_t len, char byte)
{
    size_t count = 0;
    for (size_t at = 0; at < len; at += 64)
        count += (size_t)__builtin_popcountll(mask64_equal(text + at, byte) & low_bits(len - at));
    return count;
}

static size_t find_all(const char *text, size_t len, char byte, uint32_t *offsets)
{
    uint32_t *out = offsets;
    for (size_t at = 0; at < len; at += 64)
        out =
            write_bit_places(out, mask64_equal(text + at, byte) & low_bits(len - at), (uint32_t)at);
    return (size_t)(out - offsets);
}

static inline vec_i8 is_tail(vec_u8 bytes)
{
    return (bytes & 0xc0) == 0x80;
}

// Judges each byte that starts a character by the four after it (Unicode, table 3-7).
static size_t find_invalid(const char *text, size_t len)
{
    if (len && (text[0] & 0xc0) == 0x80)
        return 0;
    for (size_t at = 0; at < len; at += VEC_BYTES) {
        vec_u8 lead = vec_load(text + at), second = vec_load(text + at + 1);
        vec_i8 two = lead >= 0xc0, three = lead >= 0xe0, four = lead >= 0xf0;
        vec_i8 wrong_length = (~is_tail(lead) & (two ^ is_tail(second))) |
                              (two & (three ^ is_tail(vec_load(text + at + 2)))) |
                              (three & (four ^ is_tail(vec_load(text + at + 3)))) |
                              (four & is_tail(vec_load(text + at + 4)));
        vec_i8 overlong = ((lead & 0xfe) == 0xc0) | ((lead == 0xe0) & (second < 0xa0)) |
                          ((lead == 0xf0) & (second < 0x90));
        vec_i8 no_character = (lead == 0) | ((lead == 0xed) & (second >= 0xa0)) |
                              ((lead == 0xf4) & (second >= 0x90)) | (lead > 0xf4);
        uint64_t bad = vec_mask(wrong_length | overlong | no_character) & low_bits(len - at);
        if (bad)
            return at + (size_t)__builtin_ctzll(bad);
    }
    return len;
}

// How many of a vector's bytes are ASCII before the first that is not, or the end.
static inline size_t ascii_in(vec_u8 bytes, size_t left)
{
    uint64_t stops = vec_mask((vec_i8)bytes < 0) | ~low_bits(left < VEC_BYTES ? left : VEC_BYTES);
    return stops ? (size_t)__builtin_ctzll(stops) : VEC_BYTES;
}

static size_t copy_ascii(const char *text, size_t len, bool lower, char *out)
{
    uint8_t case_bit = lower ? 'a' - 'A' : 0;
    for (size_t at = 0;; at += VEC_BYTES) {
        vec_u8 bytes = vec_load(text + at);
        vec_store(out + at, bytes | ((vec_u8)(bytes - 'A' < 26) & case_bit));
        size_t ascii = ascii_in(bytes, len - at);
        if (ascii < VEC_BYTES)
            return at + ascii;
    }
}

// Copies the first `len` of 64 bytes, but for those with a bit in `dropped`.
static inline char *squeeze(const char block[128], size_t len, uint64_t dropped, char *out)
{
    size_t gone = 0;
    memcpy(out, block, 64);
    for (; dropped; dropped &= dropped - 1, gone++) {
        size_t at = (size_t)__builtin_ctzll(dropped);
        memcpy(out + at - gone, block + at + 1, 64);
    }
    return out + len - gone;
}

static size_t split_ascii(const char *text, size_t len, bool in_token, char **out)
{
    char block[128] = {0};
    uint64_t carry = in_token;
    for (size_t at = 0;; at += 64) {
        uint64_t kept = 0, stops = ~low_bits(len - at);
        for (int part = 0; part < 64; part += VEC_BYTES) {
            vec_u8 bytes = vec_load(text + at + part);
            vec_i8 is_word = ((bytes | 0x20) - 'a' < 26) | (bytes - '0' < 10);
            vec_store(block + part, (bytes & (vec_u8)is_word) | (' ' & ~(vec_u8)is_word));
            kept |= vec_mask(is_word) << part;
            stops |= vec_mask(((vec_i8)bytes < 0) | (bytes == '_')) << part;
        }
        size_t usable = stops ? (size_t)__builtin_ctzll(stops) : 64;
        *out = squeeze(block, usable, ~(kept | kept << 1 | carry) & low_bits(usable), *out);
        if (stops)
            return at + usable;
        carry = kept >> 63;
    }
}

const struct text_kernels SIMD_TABLE(text) = {scan_line,    count_byte, find_all,
                                              find_invalid, copy_ascii, split_ascii};
