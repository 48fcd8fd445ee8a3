#include "topic/words/phrases.h"

struct phrase_node {
    uint32_t word;     // that the path from the root spells, or STRTAB_NONE
    uint64_t children; // a bit for each token that may come before, to save most look-ups
};

struct edge {
    uint32_t node, token;
};

static struct span edge_key(const struct edge *edge)
{
    return (struct span){(const char *)edge, sizeof *edge};
}

static uint64_t child_bit(uint32_t token)
{
    return (uint64_t)1 << token % 64;
}

// The number of parts; 0 for a word that is no phrase, as when one of them would be empty.
static size_t split_phrase(struct span word, struct span parts[PHRASE_PARTS_MOST])
{
    size_t count = 0;
    for (struct span rest = word, part; span_split(&rest, '_', &part); parts[count++] = part) {
        if (!part.len)
            return 0;
        if (count == PHRASE_PARTS_MOST)
            fail("the phrase %s has more than the limit of %d parts", quoted(word).text,
                 PHRASE_PARTS_MOST);
    }
    return count > 1 ? count : 0;
}

static void add_parts(struct strtab *tokens, uint32_t word_count)
{
    struct span parts[PHRASE_PARTS_MOST];
    struct buf copy = {0};
    for (uint32_t word = 0; word < word_count; word++) {
        copy.len = 0;
        buf_add(&copy, strtab_key(tokens, word));
        for (size_t i = split_phrase(buf_span(&copy), parts); i-- > 0;)
            strtab_add(tokens, parts[i]);
    }
    buf_release(&copy);
}

static void add_phrase(struct phrases *phrases, const struct strtab *tokens, uint32_t word)
{
    struct span parts[PHRASE_PARTS_MOST];
    size_t count = split_phrase(strtab_key(tokens, word), parts);
    if (!count)
        return;
    uint32_t node = strtab_find(tokens, parts[count - 1]);
    for (size_t i = count - 1; i-- > 0;) {
        struct edge edge = {node, strtab_find(tokens, parts[i])};
        phrases->nodes.items[node].children |= child_bit(edge.token);
        node = phrases->token_count + strtab_add(&phrases->edges, edge_key(&edge));
        if (node == phrases->nodes.len)
            ARRAY_PUSH(phrases->nodes, (struct phrase_node){.word = STRTAB_NONE});
    }
    phrases->nodes.items[node].word = word;
}

void phrases_build(struct phrases *phrases, struct strtab *tokens)
{
    uint32_t word_count = tokens->count;
    add_parts(tokens, word_count);
    phrases->token_count = tokens->count;
    for (uint32_t token = 0; token < tokens->count; token++)
        ARRAY_PUSH(phrases->nodes,
                   (struct phrase_node){.word = token < word_count ? token : STRTAB_NONE});
    for (uint32_t word = 0; word < word_count; word++)
        add_phrase(phrases, tokens, word);
}

void phrases_release(struct phrases *phrases)
{
    strtab_release(&phrases->edges);
    free(phrases->nodes.items);
}

size_t phrases_ending_at(const struct phrases *phrases, const struct word_hit *hits, size_t at,
                         struct word_hit *out)
{
    size_t count = 0;
    uint32_t last = hits[at].last;
    for (uint32_t id = hits[at].word;; at--) {
        const struct phrase_node *node = &phrases->nodes.items[id];
        out[count] = (struct word_hit){node->word, hits[at].first, last};
        count += node->word != STRTAB_NONE;
        if (!at || !(node->children & child_bit(hits[at - 1].word)) ||
            hits[at - 1].last + 1 != hits[at].first)
            return count;
        uint32_t edge =
            strtab_find(&phrases->edges, edge_key(&(struct edge){id, hits[at - 1].word}));
        if (edge == STRTAB_NONE)
            return count;
        id = phrases->token_count + edge;
    }
}
