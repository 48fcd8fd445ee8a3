#include "text/grams.h"

#include "base/number.h"
#include "base/unicode.h"

// A symbol is a code point plus one, so that the unused places of a key are 0.
enum {
    SYMBOL_BITS = 21,
    SYMBOLS_PER_WORD = 3,
    SYMBOL_MASK = (1 << SYMBOL_BITS) - 1,
    PAD_SYMBOL = 0x110001
};

// Adds each way to finish the pattern, whose first `placed` offsets are set.
static bool add_patterns(struct gram_spec *spec, struct gram_pattern pattern, size_t placed,
                         size_t skips)
{
    if (placed == pattern.length) {
        if (spec->pattern_count == GRAM_PATTERNS_MOST)
            return false;
        spec->patterns[spec->pattern_count++] = pattern;
        return true;
    }
    for (size_t skipped = 0; skipped <= skips; skipped++) {
        pattern.offsets[placed] = (uint8_t)(pattern.offsets[placed - 1] + 1 + skipped);
        if (!add_patterns(spec, pattern, placed + 1, skips - skipped))
            return false;
    }
    return true;
}

static bool add_shape(struct gram_spec *spec, struct gram_shape shape)
{
    if (!add_patterns(spec, (struct gram_pattern){.length = shape.length}, 1, shape.skips))
        return false;
    size_t at = spec->shape_count++;
    for (; at > 0 && memcmp(&shape, &spec->shapes[at - 1], sizeof shape) < 0; at--)
        spec->shapes[at] = spec->shapes[at - 1];
    spec->shapes[at] = shape;
    size_t key_words = (shape.length + SYMBOLS_PER_WORD - 1) / SYMBOLS_PER_WORD;
    spec->key_words = MAX(spec->key_words, key_words);
    return true;
}

struct gram_spec gram_spec_plain(size_t length, bool pad)
{
    struct gram_spec spec = {.pad = pad};
    add_shape(&spec, (struct gram_shape){(uint8_t)length, 0});
    return spec;
}

const char *gram_spec_shapes(struct gram_spec *spec, struct span list)
{
    *spec = (struct gram_spec){.is_skip = true};
    for (struct span item, first; span_split(&list, ',', &item);) {
        uint64_t length, skips;
        span_split(&item, ':', &first);
        if (!item.data || !parse_count(span_trim(first), &length) ||
            !parse_count(span_trim(item), &skips))
            return "a shape is LENGTH:SKIPS, as in 2:1,3:1";
        if (length < 1 || length > GRAM_LENGTH_MOST)
            return "a gram has 1 to 12 characters";
        if (skips >= GRAM_PATTERNS_MOST ||
            !add_shape(spec, (struct gram_shape){(uint8_t)length, (uint8_t)skips}))
            return "they make more than the limit of 128 grams for each character";
    }
    return spec->shape_count ? NULL : "there is no shape";
}

void gram_spec_write(const struct gram_spec *spec, struct buf *out)
{
    if (!spec->is_skip) {
        buf_printf(out, "--gram %d%s", spec->shapes[0].length, spec->pad ? " --pad" : "");
        return;
    }
    for (size_t i = 0; i < spec->shape_count; i++)
        buf_printf(out, "%s%d:%d", i ? "," : "--shapes ", spec->shapes[i].length,
                   spec->shapes[i].skips);
}

bool gram_spec_read(struct gram_spec *spec, struct span text)
{
    struct span option, value;
    if (!span_split(&text, ' ', &option) || !span_split(&text, ' ', &value))
        return false;
    if (span_is(option, "--shapes"))
        return !text.data && !gram_spec_shapes(spec, value);
    uint64_t length;
    if (!span_is(option, "--gram") || !parse_count(value, &length) || length < 1 ||
        length > GRAM_LENGTH_MOST || (text.data && !span_is(text, "--pad")))
        return false;
    *spec = gram_spec_plain(length, text.data);
    return true;
}

static size_t pad_marks(const struct gram_spec *spec)
{
    return spec->pad ? spec->shapes[0].length - 1U : 0;
}

static size_t pattern_count(const struct gram_pattern *pattern, size_t symbols)
{
    size_t last = pattern->offsets[pattern->length - 1];
    return symbols > last ? symbols - last : 0;
}

size_t gram_count(const struct gram_spec *spec, size_t code_points)
{
    size_t count = 0;
    for (size_t i = 0; i < spec->pattern_count; i++)
        count += pattern_count(&spec->patterns[i], code_points + 2 * pad_marks(spec));
    return code_points ? MAX(count, 1) : 0;
}

static size_t decode(struct gram_cutter *cutter, struct span text, size_t marks)
{
    ARRAY_RESERVE(cutter->symbols, text.len + 2 * marks);
    uint32_t *out = cutter->symbols.items;
    for (size_t i = 0; i < marks; i++)
        *out++ = PAD_SYMBOL;
    for (const char *at = text.data; at < span_end(text);)
        *out++ = utf8_next(&at) + 1;
    for (size_t i = 0; i < marks; i++)
        *out++ = PAD_SYMBOL;
    return (size_t)(out - cutter->symbols.items);
}

static void put_symbol(uint64_t *key, size_t place, uint64_t symbol)
{
    uint64_t place_value = (uint64_t)1 << place % SYMBOLS_PER_WORD * SYMBOL_BITS;
    key[place / SYMBOLS_PER_WORD] |= symbol * place_value;
}

static void cut_pattern(const struct gram_pattern *pattern, const uint32_t *symbols, size_t count,
                        size_t key_words, uint64_t *keys)
{
    for (size_t word = 0; word < key_words; word++) {
        const uint8_t *offsets = pattern->offsets + word * SYMBOLS_PER_WORD;
        const uint32_t *a = symbols + offsets[0], *b = symbols + offsets[1],
                       *c = symbols + offsets[2];
        size_t used = pattern->length - MIN(pattern->length, word * SYMBOLS_PER_WORD);
        uint64_t mask = ((uint64_t)1 << MIN(used, SYMBOLS_PER_WORD) * SYMBOL_BITS) - 1;
        for (size_t i = 0; i < count; i++)
            keys[i * key_words + word] =
                (a[i] | (uint64_t)b[i] << SYMBOL_BITS | (uint64_t)c[i] << 2 * SYMBOL_BITS) & mask;
    }
}

size_t grams_cut(struct gram_cutter *cutter, const struct gram_spec *spec, struct span text)
{
    if (!text.len)
        return 0;
    size_t length = decode(cutter, text, pad_marks(spec)), total = 0;
    ARRAY_RESERVE(cutter->keys, length * spec->pattern_count * spec->key_words);
    uint64_t *keys = cutter->keys.items;
    for (size_t i = 0; i < spec->pattern_count; i++) {
        size_t count = pattern_count(&spec->patterns[i], length);
        cut_pattern(&spec->patterns[i], cutter->symbols.items, count, spec->key_words,
                    keys + total * spec->key_words);
        total += count;
    }
    if (total)
        return total;
    memset(keys, 0, spec->key_words * sizeof *keys);
    for (size_t i = 0; i < length; i++)
        put_symbol(keys, i, cutter->symbols.items[i]);
    return 1;
}

void gram_cutter_release(struct gram_cutter *cutter)
{
    free(cutter->symbols.items);
    free(cutter->keys.items);
}

void gram_write(const uint64_t *key, size_t key_words, struct buf *out)
{
    for (size_t word = 0; word < key_words; word++) {
        for (uint64_t symbols = key[word]; symbols; symbols >>= SYMBOL_BITS) {
            uint32_t symbol = symbols & SYMBOL_MASK;
            if (symbol == PAD_SYMBOL || symbol == '\\' + 1)
                buf_add_char(out, '\\');
            utf8_add(out, symbol == PAD_SYMBOL ? '$' : symbol - 1);
        }
    }
}

bool gram_read(uint64_t *key, size_t key_words, struct span text)
{
    memset(key, 0, key_words * sizeof *key);
    size_t place = 0;
    for (const char *at = text.data; at < span_end(text); place++) {
        uint64_t symbol = utf8_next(&at) + 1;
        if (symbol == '\\' + 1) {
            if (at == span_end(text) || (*at != '$' && *at != '\\'))
                return false;
            symbol = *at++ == '$' ? PAD_SYMBOL : symbol;
        }
        if (place == key_words * SYMBOLS_PER_WORD)
            return false;
        put_symbol(key, place, symbol);
    }
    return place > 0;
}
