#include "link/phrase/phrase.h"

#include "base/unicode.h"
#include "text/stem.h"
#include "text/tokens.h"

enum {
    REMEMBERED_WORDS_MOST = 1 << 17,
    REMEMBERED_BYTES_MOST = 4 << 20,
    SYMBOL_LETTERS_MOST = 3, // so short a word starts no compound: "Rh- and K-"
    ROOT_LETTERS_LEAST = 4,  // for a prefix to be joined to it
    MARKERS_BYTES_MOST = 64,
    MIDDLE_DOT = 0xb7,
    MINUS_SIGN = 0x2212,
    PRIME = 0x2032
};

// Where the reading of a folded text stands.
struct scan {
    struct phraser *phraser;
    const char *start, *at, *end;
    const char *word_end; // of the last word
    size_t word_len;
    bool after_break, has_content;
    enum {
        AFFIRMED,
        NEXT_NEGATED,
        CLAUSE_NEGATED
    } negation;
};

static bool is_small_letter(char byte)
{
    return byte >= 'a' && byte <= 'z';
}

static uint32_t add_type(struct phraser *phraser, struct span form, enum word_kind kind)
{
    struct word_type type = {.form = strtab_add(&phraser->spellings, form), .kind = kind};
    type.stem = kind == WORD_PLAIN && phraser->stemmer
                    ? strtab_add(&phraser->spellings, stemmer_stem(phraser->stemmer, form))
                    : type.form;
    return (uint32_t)ARRAY_PUSH(phraser->types, type);
}

static void add_word(struct scan *scan, struct span word)
{
    struct phraser *phraser = scan->phraser;
    uint32_t type = strtab_add(&phraser->seen, word);
    if (type == phraser->types.len) {
        phraser->form.len = 0;
        enum word_kind kind = add_word_form(&phraser->form, word, &phraser->language);
        add_type(phraser, buf_span(&phraser->form), kind);
    }
    enum word_kind kind = phraser->types.items[type].kind;
    if (scan->after_break || (scan->negation && span_is(word, "with")))
        scan->negation = AFFIRMED;
    bool negated = scan->negation && is_content(kind) && kind != WORD_NEGATION;
    ARRAY_PUSH(phraser->words, (struct phrase_word){type, negated, scan->after_break});
    if (kind == WORD_NEGATION)
        scan->negation = span_choice(word, PREFIX_NEGATIONS) >= 0 ? NEXT_NEGATED : CLAUSE_NEGATED;
    else if (scan->negation == NEXT_NEGATED)
        scan->negation = AFFIRMED;
    scan->has_content |= is_content(kind);
    scan->after_break = false;
    scan->word_end = scan->at;
    scan->word_len = word.len;
}

// The character at `at`, or a space at the end.
static uint32_t peek(const struct scan *scan, const char *at)
{
    return at < scan->end ? utf8_next(&at) : ' ';
}

static bool is_digit(uint32_t point)
{
    return point >= '0' && point <= '9';
}

static bool is_letter_or_digit(uint32_t point)
{
    if (point < 0x80)
        return is_small_letter((char)point) || is_digit(point);
    return unicode_kind(point) != UNICODE_OTHER;
}

static bool stands_alone(const char *character)
{
    return is_lone_letter(&(struct splitter){0}, (struct span){character, 1});
}

// A run keeps to Greek or to other letters. In a script without spaces, it is one letter.
static struct span take_letters(struct scan *scan)
{
    const char *first = scan->at;
    uint32_t point = utf8_next(&scan->at);
    bool is_greek = point >= 0x80 && is_greek_letter(point);
    bool is_alone = point >= 0x80 && stands_alone(first);
    for (;;) {
        while (!is_greek && !is_alone && scan->at < scan->end && is_small_letter(*scan->at))
            scan->at++;
        point = peek(scan, scan->at);
        enum unicode_kind kind = point < 0x80 ? UNICODE_OTHER : unicode_kind(point);
        if (kind == UNICODE_OTHER ||
            (kind == UNICODE_LETTER &&
             (is_alone || stands_alone(scan->at) || is_greek_letter(point) != is_greek)))
            return span_between(first, scan->at);
        utf8_next(&scan->at);
    }
}

// The run of a to z at `at`, which may be empty.
static struct span small_letters_at(const struct scan *scan, const char *at)
{
    const char *end = at;
    while (end < scan->end && is_small_letter(*end))
        end++;
    return span_between(at, end);
}

static const char *past_space(const struct scan *scan, const char *at)
{
    return at + (at < scan->end && *at == ' ');
}

// A prefix that is no word by itself is joined to its root: "anti-viral" is "antiviral".
static struct span with_root(struct scan *scan, struct span word)
{
    if (scan->at == scan->end || (*scan->at != '-' && *scan->at != ' ') ||
        span_choice(word, "anti|hyper|hypo|inter|intra|macro|micro|post|pre|sub|un") < 0 ||
        small_letters_at(scan, scan->at + 1).len < ROOT_LETTERS_LEAST)
        return word;
    struct buf *joined = &scan->phraser->joined;
    joined->len = 0;
    buf_add(joined, word);
    scan->at++;
    buf_add(joined, take_letters(scan));
    return buf_span(joined);
}

static void read_letters(struct scan *scan)
{
    struct span word = take_letters(scan), rest = span_between(scan->at, scan->end);
    bool is_english = scan->phraser->language.is_english;
    if (is_english && span_is(word, "w") && span_starts_with(rest, SPAN("/"))) {
        struct span next = small_letters_at(scan, rest.data + 1);
        bool without = span_choice(next, "o|out") >= 0;
        if (without || next.len != 1) { // "w/v" is weight by volume
            scan->at = without ? span_end(next) : next.data;
            word = without ? SPAN("without") : SPAN("with");
        }
    } else if (span_is(word, "μ") && span_is(small_letters_at(scan, rest.data), "g")) {
        scan->at++;
        word = SPAN("mcg");
    } else if (word.len > 6 && span_starts_with(word, SPAN("non")) && is_english) {
        add_word(scan, SPAN("non"));
        word = span_skip(word, 3);
    } else if (word.len - 2 < 3 && word.data[0] == 'i' && strchr("abcd", word.data[word.len - 1]) &&
               span_choice((struct span){word.data, word.len - 1}, "i|ii|iii|iv") >= 0) {
        add_word(scan, (struct span){word.data, word.len - 1}); // "type IIb"
        word = span_skip(word, word.len - 1);
    } else if (is_english) {
        word = with_root(scan, word);
    }
    add_word(scan, word);
}

// A number before a unit is one quantity, whatever else its comma or slash might mean.
static bool is_unit_at(const struct scan *scan, const char *at)
{
    at = past_space(scan, at);
    return peek(scan, at) == '%' || span_starts_with(span_between(at, scan->end), SPAN("μ")) ||
           span_choice(small_letters_at(scan, at), "g|mg|mcg|ug|kg|ml|l|mm|cm|iu|mmol|meq") >= 0;
}

// What stands between two runs of digits.
enum separator {
    ENDS_NUMBER, // as in the locants of "3,7-dimethyl" and in "types 1,2"
    DECIMAL_POINT,
    THOUSANDS
};

static enum separator separator_of(const struct scan *scan, uint32_t sign, struct span before,
                                   struct span after)
{
    size_t digits = span_leading_digits(after);
    uint32_t next = peek(scan, after.data + digits);
    bool is_english = scan->phraser->language.is_english;
    bool may_group = digits == 3 && before.len && !span_is(before, "0");
    if (!digits)
        return ENDS_NUMBER;
    if (sign == '.')
        return may_group && !is_english ? THOUSANDS : DECIMAL_POINT;
    if (sign == ' ') // "10 000", but not "omega 3 500 mg"
        return may_group && after.data[0] == '0' ? THOUSANDS : ENDS_NUMBER;
    if (sign == MIDDLE_DOT) // "0·5", but not "CuSO4·5H2O"
        return scan->at - before.len != scan->word_end ? DECIMAL_POINT : ENDS_NUMBER;
    if (sign != ',')
        return ENDS_NUMBER;
    if (is_english && may_group)
        return THOUSANDS;
    bool is_decimal =
        is_english ? is_unit_at(scan, after.data + digits) : next != '-' && next != ',';
    return is_decimal || span_is(before, "0") ? DECIMAL_POINT : ENDS_NUMBER;
}

// Folding writes "½" with a fraction slash. With a plain one, "1/2" may as well be a list.
static bool read_fraction(struct scan *scan)
{
    static const char *const values[] = {"0.5", "0.25", "0.75"};
    struct span rest = span_between(scan->at, scan->end);
    int plain = span_choice((struct span){rest.data, MIN(rest.len, 3)}, "1/2|1/4|3/4");
    int folded = span_choice((struct span){rest.data, MIN(rest.len, 5)}, "1⁄2|1⁄4|3⁄4");
    if (folded < 0 && (plain < 0 || !is_unit_at(scan, rest.data + 3)))
        return false;
    scan->at += folded < 0 ? 3 : 5;
    add_word(scan, span_of(values[MAX(plain, folded)]));
    return true;
}

static void read_number(struct scan *scan)
{
    if (read_fraction(scan))
        return;
    struct buf *number = &scan->phraser->joined;
    number->len = 0;
    for (const char *next = scan->at; next < scan->end; scan->at = next) {
        uint32_t point = utf8_next(&next);
        if (is_digit(point)) {
            buf_add_char(number, (char)point);
            continue;
        }
        enum separator separator =
            separator_of(scan, point, buf_span(number), span_between(next, scan->end));
        if (separator == ENDS_NUMBER)
            break;
        if (separator == DECIMAL_POINT)
            buf_add_char(number, '.');
    }
    if (scan->end - scan->at >= 2 && span_choice((struct span){scan->at, 2}, "st|nd|rd|th") >= 0 &&
        !is_letter_or_digit(peek(scan, scan->at + 2)))
        scan->at += 2;
    add_word(scan, buf_span(number));
}

// Whether a word that ends in a hyphen waits for the rest of a compound: "pre- and postnatal".
static bool is_suspended(const struct scan *scan, uint32_t next)
{
    struct span word = small_letters_at(scan, past_space(scan, scan->at));
    return next == ',' || next == '/' ||
           span_choice(word, "and|or|to|und|oder|bzw|u|et|ou|en|of|och|og") >= 0;
}

// Whether markers with signs follow, as after the first hyphen of "CD4-CD25+" and "CD4-CD8-".
static bool is_marker_at(const struct scan *scan, const char *at)
{
    const char *end = at, *limit = at + MIN(scan->end - at, MARKERS_BYTES_MOST);
    while (end < limit && (is_small_letter(*end) || is_ascii_digit(*end) || *end == '-'))
        end++;
    return peek(scan, end) == '+' || (end[-1] == '-' && is_ascii_digit(end[-2]) &&
                                      strchr(" )/,;", end < scan->end ? *end : ' '));
}

// A hyphen is a minus if it ends a word, starts a number, or is all of a bracket.
static bool is_minus(const struct scan *scan, const char *hyphen, uint32_t next)
{
    char before = (char)(hyphen > scan->start ? hyphen[-1] : ' ');
    if (before == ' ' || before == '(')
        return is_digit(next) || (before == '(' && next == ')');
    if (is_ascii_digit(before) && next >= 'a' && next <= 'z')
        return is_marker_at(scan, scan->at);
    if (next >= 0x80 || !strchr(" )/,;", (int)next))
        return false;
    return before == '/' || (hyphen == scan->word_end &&
                             (is_ascii_digit(before) || scan->word_len <= SYMBOL_LETTERS_MOST ||
                              !is_suspended(scan, next)));
}

// An apostrophe is a prime after a number, a letter or a prime. "'s" goes, and "'t" is "not".
static void read_apostrophe(struct scan *scan, const char *apostrophe, uint32_t next)
{
    if (apostrophe != scan->word_end)
        return;
    if ((next == 's' || next == 't') && !is_letter_or_digit(peek(scan, scan->at + 1))) {
        scan->at++;
        if (next == 't' && scan->phraser->language.is_english)
            add_word(scan, SPAN("not"));
    } else if (is_ascii_digit(apostrophe[-1]) ||
               (scan->word_len == 1 && !is_letter_or_digit(next))) {
        add_word(scan, SPAN("'"));
    }
}

static void read_punctuation(struct scan *scan)
{
    const char *first = scan->at;
    uint32_t point = utf8_next(&scan->at), next = peek(scan, scan->at);
    struct span sign = span_between(first, scan->at);
    bool is_ascii = point < 0x80;
    int pair;
    if (point == '-' || point == MINUS_SIGN || (point >= 0x2010 && point <= 0x2013)) {
        if (is_minus(scan, first, next))
            add_word(scan, SPAN("-"));
    } else if (point == '\'' || point == PRIME || point == 0x2019) {
        read_apostrophe(scan, first, next);
    } else if (!is_ascii && (pair = span_choice(sign, "±|≤|≥")) >= 0) {
        add_word(scan, (struct span){&"+<>"[pair], 1}); // as they are typed in ASCII
        add_word(scan, (struct span){&"-=="[pair], 1});
    } else if (is_ascii ? strchr("+#%&*<=>", (int)point) != NULL
                        : point >= 0x2190 && point < 0x2300) {
        add_word(scan, sign); // also arrows and mathematical signs
    } else if (is_ascii && strchr(",.;:()[]!?", (int)point)) {
        scan->after_break = true;
    }
}

// Folding makes "ss" of a sharp s, but where it can't be German it is a beta typed without Greek.
static struct span with_betas(struct buf *copy, struct span text)
{
    copy->len = 0;
    if (!span_find(text, '\x9f'))
        return text;
    buf_add(copy, text);
    for (size_t i = 0; i + 1 < text.len; i++) {
        char before = (char)(i ? text.data[i - 1] : ' ');
        char after = (char)(i + 2 < text.len ? text.data[i + 2] : ' ');
        if (span_starts_with(span_skip(text, i), SPAN("ß")) && !is_small_letter(before) &&
            !is_utf8_tail(before) && !(after >= 'A' && after <= 'Z'))
            memcpy(copy->data + i, "β", 2);
    }
    return buf_span(copy);
}

// The whole text as one word. It is remembered with a space before it, which no other word has.
static void read_as_one_word(struct phraser *phraser)
{
    phraser->words.len = phraser->form.len = 0;
    buf_add_char(&phraser->form, ' ');
    buf_add(&phraser->form, buf_span(&phraser->folded));
    uint32_t type = strtab_add(&phraser->seen, buf_span(&phraser->form));
    if (type == phraser->types.len)
        add_type(phraser, buf_span(&phraser->form), WORD_PLAIN);
    ARRAY_PUSH(phraser->words, (struct phrase_word){.type = type});
}

void phrase_read(struct phraser *phraser, struct span text)
{
    if (phraser->types.len > REMEMBERED_WORDS_MOST ||
        phraser->seen.bytes.len > REMEMBERED_BYTES_MOST) {
        strtab_clear(&phraser->seen);
        strtab_clear(&phraser->spellings);
        phraser->types.len = 0;
    }
    phraser->words.len = phraser->folded.len = 0;
    fold_name(&phraser->folder, with_betas(&phraser->unfolded, text), &phraser->folded);
    text = buf_span(&phraser->folded);
    struct scan scan = {phraser, text.data, text.data, .end = span_end(text)};
    while (scan.at < scan.end) {
        char byte = *scan.at;
        bool starts_fraction =
            byte == '.' && is_digit(peek(&scan, scan.at + 1)) && scan.at != scan.word_end;
        if (byte == ' ')
            scan.at++;
        else if (is_ascii_digit(byte) || starts_fraction)
            read_number(&scan);
        else if (is_letter_or_digit(peek(&scan, scan.at)))
            read_letters(&scan);
        else
            read_punctuation(&scan);
    }
    if (!scan.has_content && text.len)
        read_as_one_word(phraser);
}

void phraser_init(struct phraser *phraser, const struct language *language)
{
    *phraser = (struct phraser){.language = *language};
    if (language_has_stems(language))
        phraser->stemmer = stemmer_new(language->name);
}

void phraser_release(struct phraser *phraser)
{
    if (phraser->stemmer)
        stemmer_free(phraser->stemmer);
    folder_release(&phraser->folder);
    buf_release(&phraser->unfolded);
    buf_release(&phraser->folded);
    buf_release(&phraser->joined);
    buf_release(&phraser->form);
    strtab_release(&phraser->seen);
    strtab_release(&phraser->spellings);
    free(phraser->types.items);
    free(phraser->words.items);
}
