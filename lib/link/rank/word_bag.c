#include "link/rank/word_bag.h"

#include "base/number.h"
#include "base/unicode.h"
#include "text/stem.h"

enum {
    REMEMBERED_BYTES_MOST = 4 << 20
};

static const char JOINING_WORDS[] = "an|and|for|in|of|or|the|to|with";
// Each from 1 up.
static const char *const NUMERALS[] = {
    "i|ii|iii|iv|v|vi|vii|viii|ix|x|xi|xii|xiii|xiv|xv|xvi|xvii|xviii|xix|xx",
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve",
    "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth",
    "1st|2nd|3rd|4th|5th|6th|7th|8th|9th|10th|11th|12th",
};

// From U+03B1 up.
static const char *const GREEK_LETTERS[] = {
    "alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",  "theta", "iota",
    "kappa", "lambda", "mu",      "nu",    "xi",      "omicron", "pi",   "rho",   "sigma",
    "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega"};

// Terminologies mostly keep to ASCII, and texts don't: accents go from Latin letters, and a Greek
// letter that is no part of a Greek word is spelt out.
static struct span in_ascii(struct span word, struct buf *scratch)
{
    size_t greek_letters = 0;
    for (const char *at = word.data; at < span_end(word);)
        greek_letters += unicode_base_letter(utf8_next(&at)) - 0x3b1 < COUNT_OF(GREEK_LETTERS);
    scratch->len = 0;
    for (const char *at = word.data; at < span_end(word);) {
        uint32_t letter = utf8_next(&at), base = unicode_base_letter(letter);
        if (greek_letters == 1 && letter - 0x3b1 < COUNT_OF(GREEK_LETTERS))
            buf_add(scratch, span_of(GREEK_LETTERS[letter - 0x3b1]));
        else
            utf8_add(scratch, base < 0x80 ? base : letter);
    }
    return buf_span(scratch);
}

// "ae" and "oe" become "e", and "our" becomes "or", except in short words.
static void add_american(struct buf *out, struct span word)
{
    for (size_t i = 0; i < word.len; i++) {
        struct span rest = span_skip(word, i);
        bool ligature = span_starts_with(rest, SPAN("ae")) || span_starts_with(rest, SPAN("oe"));
        bool silent_u = i > 3 && word.data[i - 1] == 'o' && span_starts_with(rest, SPAN("ur"));
        if (!silent_u && !(ligature && rest.len > 3 && word.len > 4))
            buf_add_char(out, word.data[i]);
    }
}

// Empty for a joining word.
static struct span work_out_form(struct normaliser *normaliser, struct span token)
{
    struct buf *respelt = &normaliser->respelt;
    respelt->len = 0;
    if (span_choice(token, JOINING_WORDS) >= 0)
        return SPAN("");
    for (size_t i = 0; i < COUNT_OF(NUMERALS); i++) {
        int position = span_choice(token, NUMERALS[i]);
        if (position >= 0) {
            buf_add_count(respelt, (uint64_t)position + 1);
            return buf_span(respelt);
        }
    }
    if (!normaliser->stemmer)
        normaliser->stemmer = stemmer_new("english");
    bool is_ascii = span_code_points(token) == token.len;
    add_american(respelt, is_ascii ? token : in_ascii(token, &normaliser->ascii));
    return stemmer_stem(normaliser->stemmer, buf_span(respelt));
}

static struct span normal_form(struct normaliser *normaliser, struct span token)
{
    if (normaliser->seen.bytes.len > REMEMBERED_BYTES_MOST) {
        strtab_clear(&normaliser->seen);
        strtab_clear(&normaliser->forms);
        normaliser->form_of.len = 0;
    }
    uint32_t number = strtab_add(&normaliser->seen, token);
    if (number == normaliser->form_of.len)
        ARRAY_PUSH(normaliser->form_of,
                   strtab_add(&normaliser->forms, work_out_form(normaliser, token)));
    return strtab_key(&normaliser->forms, normaliser->form_of.items[number]);
}

// Blanks out underscores and the possessive 's.
static struct span plain_text(struct buf *plain, struct span text)
{
    plain->len = 0;
    buf_add_field(plain, text, ' ');
    for (size_t i = 0; i < text.len; i++) {
        char *at = plain->data + i;
        if (*at == '_')
            *at = ' ';
        if ((*at != 's' && *at != 'S') || (at[1] >= 'A' && at[1] != ']'))
            continue;
        struct span before = {text.data, i};
        if (span_ends_with(before, SPAN("'")) || span_ends_with(before, SPAN("’")))
            *at = ' ';
    }
    return buf_span(plain);
}

struct span normal_words(struct normaliser *normaliser, struct span text)
{
    normaliser->tokens.len = normaliser->words.len = 0;
    split_tokens(&normaliser->splitter, plain_text(&normaliser->plain, text), &normaliser->tokens);
    for (struct span rest = buf_span(&normaliser->tokens), token;
         span_next_word(&rest, ' ', &token);) {
        struct span form = normal_form(normaliser, token);
        if (form.len)
            buf_add_field(&normaliser->words, form, ' ');
    }
    // Such names as "AND" and "+" must be found too.
    if (!normaliser->words.len)
        fold_name(&normaliser->splitter.folder, text, &normaliser->words);
    return buf_span(&normaliser->words);
}

void normaliser_release(struct normaliser *normaliser)
{
    splitter_release(&normaliser->splitter);
    if (normaliser->stemmer)
        stemmer_free(normaliser->stemmer);
    buf_release(&normaliser->plain);
    buf_release(&normaliser->tokens);
    buf_release(&normaliser->ascii);
    buf_release(&normaliser->respelt);
    buf_release(&normaliser->words);
    strtab_release(&normaliser->seen);
    strtab_release(&normaliser->forms);
    free(normaliser->form_of.items);
}

void bag_add(struct word_bag *bag, struct span word)
{
    size_t at = 0;
    int order = -1;
    while (at < bag->count && (order = span_compare(bag->words[at], word)) < 0)
        at++;
    if (order == 0 || bag->count == BAG_WORDS_MOST)
        return;
    memmove(bag->words + at + 1, bag->words + at, (bag->count++ - at) * sizeof word);
    bag->words[at] = word;
}

void bag_fill(struct word_bag *bag, struct span words)
{
    bag->count = 0;
    for (struct span word; bag->count < BAG_WORDS_MOST && span_next_word(&words, ' ', &word);)
        bag_add(bag, word);
}

struct span bag_key(const struct word_bag *bag, struct buf *scratch)
{
    scratch->len = 0;
    for (size_t i = 0; i < bag->count; i++) {
        buf_add_char(scratch, ' ');
        buf_add_field(scratch, bag->words[i], ' ');
    }
    return buf_span(scratch);
}

struct span key_without(struct span key, struct span word, struct buf *scratch)
{
    scratch->len = 0;
    buf_add(scratch, span_between(key.data, word.data - 1));
    buf_add(scratch, span_between(span_end(word) + 1, span_end(key)));
    return buf_span(scratch);
}
