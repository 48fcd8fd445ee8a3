#include "link/find/name_build.h"

#include "base/pages.h"
#include "base/unicode.h"
#include "link/find/name_reader.h"

enum {
    SPELLINGS_MOST = 64, // of one name
    ACRONYM_LETTERS_MOST = 5,
    SYMBOL_LETTERS_MOST = 2 // so short a word, as "As", is an acronym by its first capital alone
};

struct trie_builder {
    struct name_trie *trie;
    struct name_reader reader; // holds the name in hand
    struct buf closed, turned;
    size_t token_count;
    // NULL on the first pass over the names, which only collects their words.
    struct name_node *nodes;
    struct word_uses *uses;
    struct strtab acronyms;
};

// A short name with a capital inside a word, or with a capital and only the shortest of words.
static bool is_acronym(struct name_reader *reader)
{
    size_t letters = 0, longest = 0;
    bool has_capital = false, has_inner_capital = false;
    for (uint32_t at = 0; at < reader->tokens.count; at++) {
        struct span word = token_text(&reader->tokens, (struct token_range){at, at + 1});
        size_t length = is_word(reader, at) ? span_code_points(word) : 0;
        if ((letters += length) > ACRONYM_LETTERS_MOST)
            return false;
        longest = MAX(longest, length);
    }
    for (uint32_t at = 0; at < reader->tokens.count; at++) {
        struct span cased = cased_letters(reader, (struct token_range){at, at + 1});
        struct span folded = raw_tokens_fold(&reader->tokens, reader->tokens.items[at].spelling);
        if (!cased.len || cased.len != folded.len)
            continue;
        size_t initial = utf8_valid_length(cased);
        has_capital |= !span_equal(cased, folded);
        has_inner_capital |= !span_equal(span_skip(cased, initial), span_skip(folded, initial));
    }
    return has_inner_capital || (has_capital && longest <= SYMBOL_LETTERS_MOST);
}

// Signs alone, or a number under 100, would be found in any text. Such names are mostly slips.
static bool is_worth_finding(struct name_reader *reader)
{
    struct token_range whole = {0, (uint32_t)reader->tokens.count};
    if (whole.last && is_word(reader, 0) &&
        reader->tokens.items[0].end - reader->tokens.items[0].start > 2)
        return true;
    struct span letters = cased_letters(reader, whole);
    return letters.len > 2 || span_leading_digits(letters) < letters.len;
}

static void add_path(struct trie_builder *builder)
{
    struct name_reader *reader = &builder->reader;
    uint32_t count = (uint32_t)reader->tokens.count, end = 0, slot = NODE_NONE;
    for (uint32_t at = 0; at < count; at += is_joining_hyphen(reader, at)) {
        uint32_t word = name_word_at(reader, at)->word, parent = slot;
        if (parent != NODE_NONE)
            builder->nodes[parent].next_bits |= word_bit(word);
        slot = node_slot(builder->trie, parent, word);
        builder->nodes[slot].parent = parent;
        builder->nodes[slot].word = word;
        builder->uses[word].all++;
        end = at + 1;
        at = skip_possessive(reader, end);
    }
    struct name_node *node = &builder->nodes[slot];
    bool as_acronym = is_acronym(reader);
    builder->uses[node->word].last++;
    builder->uses[node->word].alone += node->parent == NODE_NONE && !as_acronym;
    node->ends |= as_acronym ? ENDS_AS_ACRONYM : ENDS_IN_ANY_CASE;
    node->ends |= end < count ? ENDS_POSSESSIVE : 0;
    if (as_acronym)
        strtab_add(&builder->acronyms, cased_letters(reader, (struct token_range){0, end}));
}

static void add_variant(struct trie_builder *builder, struct span text)
{
    name_reader_read(&builder->reader, builder->trie, text);
    builder->token_count += builder->reader.tokens.count;
    if (builder->nodes && is_worth_finding(&builder->reader))
        add_path(builder);
}

// The name in hand with its hyphens closed up; empty if that changes nothing.
static struct span closed_up(const struct name_reader *reader, struct buf *out)
{
    struct span text = reader->tokens.text;
    const char *copied = text.data;
    out->len = 0;
    for (uint32_t at = 1; at < reader->tokens.count; at++)
        if (may_close_up(reader, at)) {
            buf_add(out, span_between(copied, text.data + reader->tokens.items[at].start));
            copied = text.data + reader->tokens.items[at].end;
        }
    if (copied > text.data)
        buf_add(out, span_between(copied, span_end(text)));
    return buf_span(out);
}

// An index's "Failure, Renal" as it would be said; empty for a name without just one such comma.
static struct span turned_round(struct span name, struct buf *out)
{
    struct span rest = name, head = {0};
    out->len = 0;
    span_split(&rest, ',', &head);
    if (rest.len && rest.data[0] == ' ' && !span_find(rest, ',')) {
        buf_add_field(out, rest, ' ');
        buf_add(out, head);
    }
    return buf_span(out);
}

static void add_name(struct trie_builder *builder, struct span name)
{
    add_variant(builder, name);
    if (closed_up(&builder->reader, &builder->closed).len)
        add_variant(builder, buf_span(&builder->closed));
    if (turned_round(name, &builder->turned).len)
        add_variant(builder, buf_span(&builder->turned));
}

// Rows that fold to one name may differ in case, and then an acronym has several spellings.
static void add_names(struct trie_builder *builder, const struct terminology *terms)
{
    for (uint32_t name = 0; name < terms->name_count; name++) {
        struct span sets = name_id_sets(terms, name), ids, first = name_spelling(terms, name);
        add_name(builder, first);
        span_split(&sets, '\t', &ids);
        for (size_t set = 1; set < SPELLINGS_MOST && span_split(&sets, '\t', &ids); set++)
            if (!span_equal(name_set_spelling(terms, name, set), first))
                add_name(builder, name_set_spelling(terms, name, set));
    }
}

void name_trie_build(struct name_trie *trie, const struct terminology *terms)
{
    // Which word stands for a spelling depends on all the words, so they are collected first.
    *trie = (struct name_trie){0};
    struct trie_builder builder = {.trie = trie};
    add_names(&builder, terms);
    if (builder.token_count > UINT32_MAX / 2)
        fail_at((struct place){terms->file_name, 0}, "the names have too many words");
    struct strtab words = {0};
    for (uint32_t spelling = 1; spelling < builder.reader.tokens.spellings.count; spelling++)
        strtab_add(&words, plain_word(&builder.reader, spelling));
    size_t word_count = words.count;
    trie->words = flat_table_of(&words);

    // No name adds more nodes than it has tokens, and most add fewer.
    trie->slots = builder.token_count + builder.token_count / 8 + 1;
    trie->table = flat_array(NULL, trie->slots, sizeof *trie->nodes);
    trie->nodes = builder.nodes = (struct name_node *)trie->table.data;
    pages_prefer_huge(builder.nodes, trie->table.size);
    memset(builder.nodes, 0, trie->table.size);
    builder.uses = NEW_ARRAY(struct word_uses, word_count);
    builder.reader.words.len = 0;
    add_names(&builder, terms);

    trie->uses = flat_array(builder.uses, word_count, sizeof *builder.uses);
    trie->acronyms = flat_table_of(&builder.acronyms);
    name_reader_release(&builder.reader);
    buf_release(&builder.closed);
    buf_release(&builder.turned);
}
