#include "link/phrase/words.h"

#include "base/number.h"
#include "base/unicode.h"

// Each from 1 up. All but the first are English. V and X are as often letters, as in "trisomy X",
// so they only stand in for their numbers.
static const char *const NUMERALS[] = {
    "i|ii|iii|iv|5|vi|vii|viii|ix|10|xi|xii|xiii|xiv|xv|xvi|xvii|xviii|xix|xx|xxi|xxii|xxiii|xxiv",
    ("one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|"
     "sixteen|seventeen|eighteen|nineteen|twenty"),
    "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth",
};

// Words whose form no rule gives.
static const char *const SAME_AS[][2] = {
    {"ug|microgram|micrograms", "mcg"},
    {"milligram|milligrams", "mg"},
    {"feet", "foot"},
    {"teeth", "tooth"},
    {"mice", "mouse"},
};

enum {
    GREEK_ALPHA = 0x3b1
};

static const char *const GREEK_LETTERS[] = {
    "alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",  "theta", "iota",
    "kappa", "lambda", "mu",      "nu",    "xi",      "omicron", "pi",   "rho",   "sigma",
    "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega"};

bool is_greek_letter(uint32_t code_point)
{
    return code_point >= 0x370 &&
           unicode_base_letter(code_point) - GREEK_ALPHA < COUNT_OF(GREEK_LETTERS);
}

// Terminologies mostly keep to ASCII, and texts don't.
static struct span add_in_ascii(struct buf *out, struct span word)
{
    size_t start = out->len, greek_letters = 0;
    buf_reserve(out, word.len);
    for (const char *at = word.data; at < span_end(word);)
        greek_letters += is_greek_letter(utf8_next(&at));
    for (const char *at = word.data; at < span_end(word);) {
        uint32_t letter = utf8_next(&at);
        uint32_t base = letter < 0x80 ? letter : unicode_base_letter(letter);
        if (greek_letters == 1 && letter - GREEK_ALPHA < COUNT_OF(GREEK_LETTERS))
            buf_add(out, span_of(GREEK_LETTERS[letter - GREEK_ALPHA]));
        else if (base < 0x80)
            buf_add_char(out, (char)base);
        else
            utf8_add(out, letter);
    }
    return span_skip(buf_span(out), start);
}

// The word is the end of `out`. "ae" and "oe" become "e", and "our" becomes "or", except in short
// words; "sulph" becomes "sulf".
static void make_american(struct buf *out, struct span word)
{
    out->len -= word.len;
    size_t start = out->len;
    for (size_t i = 0; i < word.len; i++) {
        struct span rest = span_skip(word, i), done = span_skip(buf_span(out), start);
        bool ligature = span_starts_with(rest, SPAN("ae")) || span_starts_with(rest, SPAN("oe"));
        bool silent_u =
            i > 3 && span_starts_with(rest, SPAN("ur")) && span_ends_with(done, SPAN("o"));
        if (word.data[i] == 'h' && span_ends_with(done, SPAN("sulp")))
            out->data[out->len - 1] = 'f';
        else if (!silent_u && !(ligature && rest.len > 3 && word.len > 4))
            out->data[out->len++] = word.data[i];
    }
}

// The word is the end of `out`, and has lost its accents: "Baecker" joins "Bäcker" as "backer".
static void drop_typed_umlauts(struct buf *out, struct span word)
{
    out->len -= word.len;
    char before = ' ';
    for (size_t i = 0; i < word.len; before = word.data[i++])
        if (word.data[i] != 'e' || !strchr("aou", before) || i + 1 == word.len)
            out->data[out->len++] = word.data[i];
}

void add_plain_spelling(struct buf *out, struct span word)
{
    make_american(out, add_in_ascii(out, word));
}

// The word is the end of `out`. "-sis" and "-ses" both become "-se", as in "metastase".
static void make_singular(struct buf *out, struct span word)
{
    if (word.len < 4 || !span_ends_with(word, SPAN("s")))
        return;
    if (word.len > 4 && span_ends_with(word, SPAN("ies"))) {
        out->len -= 3;
        buf_add_char(out, 'y');
    } else if (span_ends_with(word, SPAN("sis"))) {
        out->len -= 2;
        buf_add_char(out, 'e');
    } else if (span_ends_with(word, SPAN("sses")) || span_ends_with(word, SPAN("shes"))) {
        out->len -= 2;
    } else if (!strchr("isu", word.data[word.len - 2])) {
        out->len--;
    }
}

// Zeros that change no value go. A code with several points, such as "1.1.10", stays as it is.
static void add_value(struct buf *out, struct span number)
{
    struct span fraction = number, whole = number;
    span_split(&fraction, '.', &whole);
    if (fraction.data && span_find(fraction, '.')) {
        buf_add(out, number);
        return;
    }
    while (whole.len && whole.data[0] == '0')
        whole = span_skip(whole, 1);
    while (fraction.len && fraction.data[fraction.len - 1] == '0')
        fraction.len--;
    buf_add(out, whole.len ? whole : SPAN("0"));
    if (fraction.len) {
        buf_add_char(out, '.');
        buf_add(out, fraction);
    }
}

static bool add_numeral(struct buf *out, struct span word, const struct language *language)
{
    for (size_t i = 0; i < (language->is_english ? COUNT_OF(NUMERALS) : 1); i++) {
        int position = span_choice(word, NUMERALS[i]);
        if (position >= 0) {
            buf_add_count(out, (uint64_t)position + 1);
            return true;
        }
    }
    return false;
}

bool is_one_letter(struct span form)
{
    if (form.len == 1)
        return true;
    for (size_t i = 0; form.len < 8 && i < COUNT_OF(GREEK_LETTERS); i++)
        if (form.data[0] == GREEK_LETTERS[i][0] && span_is(form, GREEK_LETTERS[i]))
            return true;
    return false;
}

enum word_kind add_word_form(struct buf *out, struct span word, const struct language *language)
{
    if (is_ascii_digit(word.data[0]) || word.data[0] == '.') {
        add_value(out, word);
        return WORD_NUMBER;
    }
    for (size_t i = 0; i < COUNT_OF(SAME_AS); i++)
        if (span_choice(word, SAME_AS[i][0]) >= 0)
            word = span_of(SAME_AS[i][1]);
    // The lists have only short words, and most words are long.
    if (word.len < 10) {
        if (span_choice(word, language->negations) >= 0 ||
            span_choice(word, PREFIX_NEGATIONS) >= 0) {
            buf_add(out, SPAN("not"));
            return WORD_NEGATION;
        }
        bool is_conjunction = span_choice(word, language->conjunctions) >= 0;
        if (is_conjunction || span_choice(word, language->joining) >= 0) {
            buf_add(out, word);
            return is_conjunction ? WORD_CONJUNCTION : WORD_JOINING;
        }
        if (add_numeral(out, word, language))
            return WORD_NUMBER;
    }
    const char *first = word.data;
    if (unicode_kind(utf8_next(&first)) == UNICODE_OTHER) {
        buf_add(out, word);
        return WORD_SIGN;
    }
    size_t start = out->len;
    if (strcmp(language->name, "german") == 0)
        drop_typed_umlauts(out, add_in_ascii(out, word));
    else
        add_plain_spelling(out, word);
    struct span form = span_skip(buf_span(out), start);
    if (is_one_letter(form) || (form.len <= 3 && span_choice(form, "mg|mcg|kg|ml") >= 0))
        return WORD_LETTER;
    if (language->is_english)
        make_singular(out, form);
    return WORD_PLAIN;
}
