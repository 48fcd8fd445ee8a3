#include "link/find/name_reader.h"

#include "base/unicode.h"
#include "link/find/plurals.h"
#include "link/mention/abbreviations.h"
#include "link/phrase/words.h"

// An acronym's plural is plain from its case, however short it is: "RFs".
struct span plain_word(struct name_reader *reader, uint32_t spelling)
{
    struct span written = strtab_key(&reader->tokens.spellings, spelling);
    struct span folded = raw_tokens_fold(&reader->tokens, spelling);
    folded.len -= written.len == 3 && written.data[2] == 's' && count_capitals(written) == 2;
    reader->scratch.len = 0;
    add_plain_spelling(&reader->scratch, folded);
    return buf_span(&reader->scratch);
}

static struct name_word word_of_spelling(struct name_reader *reader, const struct name_trie *trie,
                                         uint32_t spelling)
{
    struct span plain = plain_word(reader, spelling);
    struct name_word word = {.word = plain.len ? find_in_either_number(&trie->words, plain)
                                               : STRTAB_NONE};
    const char *cursor = plain.data;
    uint32_t first = plain.len ? utf8_next(&cursor) : 0;
    word.kind = unicode_kind(first) != UNICODE_OTHER ? TOKEN_IS_WORD : TOKEN_IS_SIGN;
    if (plain.len == 1)
        word.kind = first == 's'                      ? TOKEN_IS_S
                    : first == '-'                    ? TOKEN_IS_HYPHEN
                    : first == '\''                   ? TOKEN_IS_APOSTROPHE
                    : is_opening_bracket((char)first) ? TOKEN_IS_OPENING
                                                      : word.kind;
    bool may_join = word.kind >= TOKEN_IS_OPENING && word.kind <= TOKEN_IS_APOSTROPHE;
    word.bits = BIT_OF_ANY | word_bit(word.word) | (may_join ? BIT_OF_JOINER : 0);
    word.node = child_of(trie, NODE_NONE, word.word);
    word.next_bits = BIT_OF_JOINER;
    if (word.node != NODE_NONE) {
        const struct name_node *node = &trie->nodes[word.node];
        bool lacks_capital = span_equal(plain, strtab_key(&reader->tokens.spellings, spelling));
        bool may_end = node->ends & ~(lacks_capital ? ENDS_AS_ACRONYM : 0U);
        word.next_bits |= node->next_bits | BIT_OF_HALF | (may_end ? BIT_OF_ANY : 0);
    }
    return word;
}

static void learn_spellings(struct name_reader *reader, const struct name_trie *trie)
{
    while (reader->words.len < reader->tokens.spellings.count) {
        struct name_word word = word_of_spelling(reader, trie, (uint32_t)reader->words.len);
        ARRAY_PUSH(reader->words, word);
    }
}

void name_reader_read(struct name_reader *reader, const struct name_trie *trie, struct span text)
{
    raw_tokens_read(&reader->tokens, text);
    if (reader->era != reader->tokens.era)
        reader->words.len = 0;
    reader->era = reader->tokens.era;
    learn_spellings(reader, trie);
}

bool may_close_up(const struct name_reader *reader, uint32_t at)
{
    const struct raw_token *token = &reader->tokens.items[at];
    const char *text = reader->tokens.text.data;
    return is_joining_hyphen(reader, at) && is_word(reader, at - 1) && is_word(reader, at + 1) &&
           !(is_ascii_digit(text[token->start - 1]) && is_ascii_digit(text[token->end]));
}

struct span cased_letters(struct name_reader *reader, struct token_range range)
{
    reader->cased.keep_case = true;
    reader->scratch.len = 0;
    for (uint32_t at = range.first; at < range.last; at++)
        if (is_word(reader, at))
            fold_text(&reader->cased, token_text(&reader->tokens, (struct token_range){at, at + 1}),
                      &reader->scratch);
    return buf_span(&reader->scratch);
}

static bool is_acronym_as_listed(struct name_reader *reader, const struct name_trie *trie,
                                 struct token_range range)
{
    struct span letters = cased_letters(reader, range);
    return flat_find(&trie->acronyms, letters) != STRTAB_NONE ||
           (span_ends_with(letters, SPAN("s")) &&
            flat_find(&trie->acronyms, (struct span){letters.data, letters.len - 1}) !=
                STRTAB_NONE);
}

// The word that the tokens on both sides of a hyphen make together.
static uint32_t closed_word(struct name_reader *reader, const struct name_trie *trie,
                            uint32_t hyphen)
{
    struct raw_tokens *tokens = &reader->tokens;
    reader->closed.len = 0;
    buf_add(&reader->closed, token_text(tokens, (struct token_range){hyphen - 1, hyphen}));
    buf_add(&reader->closed, token_text(tokens, (struct token_range){hyphen + 1, hyphen + 2}));
    uint32_t spelling = raw_tokens_number(tokens, buf_span(&reader->closed));
    learn_spellings(reader, trie);
    return reader->words.items[spelling].word;
}

// A short form may be defined in the midst of a name: "von Hippel-Lindau (VHL) disease".
static inline bool is_bracketed_acronym(const struct name_reader *reader, uint32_t at)
{
    return name_word_at(reader, at)->kind == TOKEN_IS_OPENING && at + 3 < reader->tokens.count &&
           is_closing_bracket(reader->tokens.text.data[reader->tokens.items[at + 2].start]) &&
           count_capitals(token_text(&reader->tokens, (struct token_range){at + 1, at + 2})) > 1;
}

// Whether the token is the point of "0.5" or ".5", or the comma of "2,5".
static inline bool is_inside_number(const struct raw_tokens *tokens, const struct raw_token *token)
{
    const char *text = tokens->text.data;
    if (!token_touches(token + 1) || !is_ascii_digit(text[token->end]))
        return false;
    char sign = text[token->start];
    if (!token_touches(token))
        return sign == '.';
    return (sign == '.' || sign == ',') && is_ascii_digit(text[token->start - 1]);
}

bool is_rest_of_word(const struct name_reader *reader, uint32_t first)
{
    const struct raw_tokens *tokens = &reader->tokens;
    if (first && is_inside_number(tokens, &tokens->items[first - 1]))
        return true;
    return first > 1 && is_joining_hyphen(reader, first - 1) &&
           span_equal_nocase(token_text(tokens, (struct token_range){first - 2, first - 1}),
                             SPAN("non"));
}

// A comma after a name's number mostly makes a list, and a point after "BRCA1" a footnote.
static inline bool ends_before_decimals(const struct raw_tokens *tokens, uint32_t end)
{
    const struct raw_token *token = &tokens->items[end];
    return is_ascii_digit(tokens->text.data[token[-1].start]) && token_touches(token) &&
           tokens->text.data[token->start] == '.' && is_inside_number(tokens, token);
}

static inline void branch(struct name_reader *reader, uint32_t node, uint32_t at)
{
    if (node != NODE_NONE)
        ARRAY_PUSH(reader->branches, (struct walk){node, at});
}

// The end of the longest name on a walk's way, or 0. Where the text can be read in two ways,
// another walk branches off.
static uint32_t follow(struct name_reader *reader, const struct name_trie *trie, uint32_t first,
                       struct walk walk)
{
    uint32_t longest = 0;
    while (walk.node != NODE_NONE) {
        uint32_t ends = trie->nodes[walk.node].ends, next = skip_possessive(reader, walk.at);
        if (ends && ends_before_decimals(&reader->tokens, walk.at))
            ends = 0;
        if ((ends & ENDS_IN_ANY_CASE) ||
            (ends && is_acronym_as_listed(reader, trie, (struct token_range){first, walk.at})))
            longest = ends & ENDS_POSSESSIVE ? next : walk.at;
        if (is_bracketed_acronym(reader, next))
            branch(reader, child_of(trie, walk.node, name_word_at(reader, next + 3)->word),
                   next + 4);
        next += is_joining_hyphen(reader, next);
        if (trie->nodes[walk.node].next_bits && may_close_up(reader, next + 1))
            branch(reader, child_of(trie, walk.node, closed_word(reader, trie, next + 1)),
                   next + 3);
        walk = (struct walk){child_of(trie, walk.node, name_word_at(reader, next)->word), next + 1};
    }
    return longest;
}

uint32_t longest_name_at(struct name_reader *reader, const struct name_trie *trie, uint32_t first)
{
    if (may_close_up(reader, first + 1))
        branch(reader, child_of(trie, NODE_NONE, closed_word(reader, trie, first + 1)), first + 3);
    struct walk walk = {name_word_at(reader, first)->node, first + 1};
    uint32_t longest = follow(reader, trie, first, walk);
    while (reader->branches.len) {
        uint32_t end = follow(reader, trie, first, reader->branches.items[--reader->branches.len]);
        longest = MAX(longest, end);
    }
    return longest && !is_rest_of_word(reader, first) ? longest : 0;
}

void name_reader_release(struct name_reader *reader)
{
    raw_tokens_release(&reader->tokens);
    free(reader->words.items);
    free(reader->branches.items);
    folder_release(&reader->cased);
    buf_release(&reader->scratch);
    buf_release(&reader->closed);
}
