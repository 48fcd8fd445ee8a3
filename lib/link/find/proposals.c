#include "link/find/proposals.h"

#include "base/portable_math.h"

enum {
    SPAN_TOKENS_MOST = 64,
    LENGTH_MOST = 8,
    COUNT_MAGNITUDE_MOST = 4
};

static const double PROPOSED_LEAST = 0.002;
static const float ODDS_SCALE = 0.3F; // brings log-odds near the size of the other features

// The kinds of features, after those of tokens. Their numbers are part of a stored model.
enum {
    BIAS = 1024,
    CLASS,
    OWN_ODDS,
    COVERED_ODDS,
    EDGE_ODDS,
    OTHERS_COUNT,
    OTHERS_MEAN,
    OTHERS_COVERED,
    OTHERS_MOST,
    LONG_FORM_ODDS,
    LONG_FORM_END,
    SHORT_FORM_ODDS,
    HAS_SHORT_FORM,
    LENGTH,
    AS_NAME,
    BRACKETS,
    PHRASE,
    FIRST,
    LAST,
    BEFORE,
    AFTER
};

// Spans of these classes have weights of their own.
enum span_class {
    OF_WORDS,
    SHORT_FORM,
    ACRONYM,
    ONE_WORD
};

static float log_odds(double probability)
{
    probability = MAX(0.001, MIN(probability, 0.999));
    return (float)portable_log(probability / (1 - probability));
}

static struct span key_of(const uint64_t *hash)
{
    return (struct span){(const char *)hash, sizeof *hash};
}

static uint64_t hash_with(uint64_t hash, const struct feature_reader *reader, uint32_t token)
{
    return feature_of(hash, traits_at(reader, token)->form);
}

// That a mention begins, or ends, with the token.
static double edge_probability(const struct lattice *lattice, uint32_t token, enum tag edge)
{
    return tag_probability(lattice, token, edge) + tag_probability(lattice, token, TAG_SINGLE);
}

// Lists the phrases of the likely spans, with each of their beginnings.
static void list_phrases(struct proposals *proposals, const struct feature_reader *reader)
{
    const struct lattice *lattice = &proposals->lattice;
    strtab_clear(&proposals->phrases);
    proposals->phrase_totals.len = 0;
    for (uint32_t first = 0; first < lattice->steps.len; first++) {
        double rest = edge_probability(lattice, first, TAG_BEGIN);
        uint64_t hash = 0;
        size_t limit = MIN(lattice->steps.len, first + SPAN_TOKENS_MOST);
        for (uint32_t last = first + 1; last <= limit && rest >= PROPOSED_LEAST; last++) {
            double probability = span_probability(lattice, first, last);
            hash = hash_with(hash, reader, last - 1);
            uint32_t phrase = strtab_add(&proposals->phrases, key_of(&hash));
            if (phrase == proposals->phrase_totals.len)
                ARRAY_PUSH(proposals->phrase_totals, (struct proposed_phrase){0});
            struct proposed_phrase *totals = &proposals->phrase_totals.items[phrase];
            totals->most = MAX(totals->most, probability);
            rest -= probability;
        }
    }
}

// That the span is a mention, or lies in one.
static double covered(const struct lattice *lattice, struct token_range range)
{
    double least = 1;
    for (uint32_t at = range.first; at < range.last; at++)
        least = MIN(least, 1 - tag_probability(lattice, at, TAG_OUTSIDE));
    return least;
}

// Every occurrence of a likely phrase is proposed.
void proposals_make(struct proposals *proposals, const struct feature_reader *reader,
                    const tag_scores *scores)
{
    size_t count = tokens_of(reader)->count;
    lattice_solve(&proposals->lattice, scores, count);
    list_phrases(proposals, reader);
    proposals->list.len = 0;
    for (uint32_t first = 0; first < count; first++) {
        uint64_t hash = 0;
        for (uint32_t last = first + 1; last <= count; last++) {
            hash = hash_with(hash, reader, last - 1);
            uint32_t phrase = strtab_find(&proposals->phrases, key_of(&hash));
            if (phrase == STRTAB_NONE)
                break;
            struct proposed_phrase *totals = &proposals->phrase_totals.items[phrase];
            if (totals->most < PROPOSED_LEAST)
                continue;
            double probability = span_probability(&proposals->lattice, first, last);
            ARRAY_PUSH(proposals->list, (struct proposal){{first, last}, phrase, probability, 0});
            totals->count++;
            totals->sum += probability;
            totals->sum_covered += covered(&proposals->lattice, (struct token_range){first, last});
        }
    }
}

static void add(struct span_features *features, uint64_t kind, uint64_t which, float value)
{
    features->items[features->count] = feature_of(kind, which);
    features->values[features->count++] = value;
}

// Whether the span is just what one of the notes' tags marks.
static bool is_tagged(uint8_t first_tag, uint8_t last_tag, uint32_t length)
{
    return length == 1 ? first_tag == TAG_SINGLE : first_tag == TAG_BEGIN && last_tag == TAG_END;
}

static bool has_lone_bracket(struct span text)
{
    ptrdiff_t depth = 0;
    for (size_t i = 0; i < text.len && depth >= 0; i++)
        depth += is_opening_bracket(text.data[i]) - is_closing_bracket(text.data[i]);
    return depth != 0;
}

static void add_odds(struct span_features *features, uint64_t kind, uint64_t which,
                     double probability)
{
    add(features, kind, which, ODDS_SCALE * log_odds(probability));
}

// What the tagger made of the span's edges, and of the same words elsewhere in the document.
static void add_tagger_features(const struct proposals *proposals, struct proposal proposal,
                                enum span_class class, struct span_features *features)
{
    const struct lattice *lattice = &proposals->lattice;
    struct proposed_phrase totals = proposals->phrase_totals.items[proposal.phrase];
    double in_mention = covered(lattice, proposal.tokens), others = totals.count - 1;
    add_odds(features, OWN_ODDS, class, proposal.tagged);
    add_odds(features, COVERED_ODDS, class, in_mention);
    add_odds(features, EDGE_ODDS, TAG_BEGIN,
             edge_probability(lattice, proposal.tokens.first, TAG_BEGIN));
    add_odds(features, EDGE_ODDS, TAG_END,
             edge_probability(lattice, proposal.tokens.last - 1, TAG_END));
    add(features, OTHERS_COUNT,
        feature_of(class, MIN(magnitude(totals.count), COUNT_MAGNITUDE_MOST)), 1);
    if (totals.count > 1) {
        add_odds(features, OTHERS_MEAN, class, (totals.sum - proposal.tagged) / others);
        add_odds(features, OTHERS_COVERED, class, (totals.sum_covered - in_mention) / others);
        add_odds(features, OTHERS_MOST, class, totals.most);
    }
}

// A short form and its long form are mostly both mentions, or neither.
static void add_partner_features(const struct lattice *lattice, const struct feature_reader *reader,
                                 struct token_range range, enum span_class class,
                                 struct span_features *features)
{
    struct token_notes opening = reader->notes.items[range.first],
                       closing = reader->notes.items[range.last - 1];
    if (class == SHORT_FORM) {
        struct token_range form = reader->long_forms.items[opening.abbreviation];
        add_odds(features, LONG_FORM_ODDS, 0, span_probability(lattice, form.first, form.last));
        add_odds(features, LONG_FORM_END, 0,
                 1 - tag_probability(lattice, form.last - 1, TAG_OUTSIDE));
    } else if (closing.in_long_form == TAG_END || closing.in_long_form == TAG_SINGLE) {
        bool is_whole =
            is_tagged(opening.in_long_form, closing.in_long_form, range.last - range.first);
        struct token_range form = raw_tokens_within(
            tokens_of(reader),
            reader->search.abbreviations.list.items[closing.abbreviation].short_form);
        add_odds(features, SHORT_FORM_ODDS, is_whole,
                 span_probability(lattice, form.first, form.last));
        add(features, HAS_SHORT_FORM, is_whole, 1);
    }
}

void proposal_features(const struct proposals *proposals, const struct feature_reader *reader,
                       size_t number, struct span_features *features)
{
    struct proposal proposal = proposals->list.items[number];
    uint32_t first = proposal.tokens.first, last = proposal.tokens.last, length = last - first;
    struct token_notes opening = reader->notes.items[first],
                       closing = reader->notes.items[last - 1];
    struct span text = token_text(tokens_of(reader), proposal.tokens);
    enum span_class class = length > 1 ? OF_WORDS : count_capitals(text) > 1 ? ACRONYM : ONE_WORD;
    if (is_tagged(opening.in_short_form, closing.in_short_form, length))
        class = SHORT_FORM;
    features->count = 0;
    features->base = log_odds(proposal.tagged);
    add(features, BIAS, 0, 1);
    add(features, CLASS, class, 1);
    add_tagger_features(proposals, proposal, class, features);
    add_partner_features(&proposals->lattice, reader, proposal.tokens, class, features);

    uint64_t words;
    memcpy(&words, strtab_key(&proposals->phrases, proposal.phrase).data, sizeof words);
    add(features, PHRASE, words, 1);
    add(features, LENGTH, MIN(length, LENGTH_MOST), 1);
    add(features, AS_NAME, feature_of(feature_of(class, opening.in_name), closing.in_name), 1);
    add(features, BRACKETS, has_lone_bracket(text), 2);
    add(features, FIRST, feature_of(length > 1, traits_at(reader, first)->form), 1);
    add(features, LAST, feature_of(length > 1, traits_at(reader, last - 1)->form), 1);
    add(features, BEFORE, feature_of(class, traits_at(reader, (ptrdiff_t)first - 1)->form), 1);
    add(features, AFTER, feature_of(class, traits_at(reader, last)->form), 1);
}

// Each chosen span gains its probability less the least that is worth finding, and the best total
// from each token on is worked out backwards.
static void choose_apart(struct proposals *proposals, size_t token_count, double least,
                         struct token_ranges *chosen)
{
    ARRAY_RESERVE(proposals->gains, token_count + 1);
    ARRAY_RESERVE(proposals->choices, token_count + 1);
    double *gains = proposals->gains.items;
    uint32_t *ends = proposals->choices.items; // of the span chosen at each token, or 0
    size_t next = proposals->list.len;
    gains[token_count] = 0;
    for (size_t at = token_count; at-- > 0;) {
        gains[at] = gains[at + 1];
        ends[at] = 0;
        for (; next && proposals->list.items[next - 1].tokens.first == at; next--) {
            struct proposal proposal = proposals->list.items[next - 1];
            double gain = proposal.judged - least + gains[proposal.tokens.last];
            if (gain > gains[at]) {
                gains[at] = gain;
                ends[at] = proposal.tokens.last;
            }
        }
    }
    for (uint32_t at = 0; at < token_count; at = MAX(at + 1, ends[at]))
        if (ends[at])
            ARRAY_PUSH(*chosen, (struct token_range){at, ends[at]});
}

void proposals_choose(struct proposals *proposals, size_t token_count, struct choice_rule rule,
                      struct token_ranges *chosen)
{
    chosen->len = 0;
    if (!rule.may_overlap) {
        choose_apart(proposals, token_count, rule.least, chosen);
        return;
    }
    for (size_t i = 0; i < proposals->list.len; i++)
        if (proposals->list.items[i].judged > rule.least)
            ARRAY_PUSH(*chosen, proposals->list.items[i].tokens);
}

void proposals_release(struct proposals *proposals)
{
    free(proposals->list.items);
    strtab_release(&proposals->phrases);
    free(proposals->phrase_totals.items);
    free(proposals->lattice.steps.items);
    free(proposals->gains.items);
    free(proposals->choices.items);
}
