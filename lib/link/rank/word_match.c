#include "link/rank/word_match.h"

#include "link/rank/opposites.h"

enum {
    SLOTS = 1024,
    VIEWS_MOST = SLOTS / 2,
    COVERED_BYTES_MOST = 62, // of a word, which with a space at each end fills 64 bits
    BYTE_CLASSES = 64,
    LONG_ENDING_BYTES = 5,
    SHARED_START_LEAST = 4
};

// How alike two words are. From MATCHED up, one counts as the other.
static const float SAME_STEM = 0.93F, SLIP = 0.9F, MATCHED = 0.8F;

// What one of the lexicon's words has to do with one of the reading's. A word's letters are covered
// where the other has the same four in a row, its ends counting as letters: so "club" and "foot"
// together cover "clubfoot", and it covers them.
struct word_link {
    uint64_t covers_mention, covers_phrase; // a bit for each byte
    float likeness;
    uint8_t word; // of the reading
    bool is_opposite, is_doubtful;
};

// One of the lexicon's words, as the reading sees it. Most have no links.
struct word_view {
    uint32_t form;
    enum word_kind kind;
    float weight;
    uint32_t bytes; // that can be covered
    uint32_t first_link, link_count;
    // For their order: a bit for each of the reading's words that it matches, or else resembles, as
    // "chloro" does "chlorophenol".
    uint64_t same;
};

struct word_matcher {
    const struct lexicon *lexicon;
    const struct reading *reading;
    // For each of the reading's words and each class of bytes: a bit for each place that has one.
    uint64_t places[PHRASE_WORDS_MOST][BYTE_CLASSES];
    uint16_t slots[SLOTS]; // by the hash of a form: its view's number, plus 1
    struct word_view views[VIEWS_MOST];
    size_t view_count;
    ARRAY(struct word_link) links;
};

struct word_matcher *word_matcher_new(const struct lexicon *lexicon)
{
    struct word_matcher *matcher = NEW(struct word_matcher);
    matcher->lexicon = lexicon;
    ARRAY_RESERVE(matcher->links, 1);
    return matcher;
}

void word_matcher_free(struct word_matcher *matcher)
{
    free(matcher->links.items);
    free(matcher);
}

static void forget_views(struct word_matcher *matcher)
{
    memset(matcher->slots, 0, sizeof matcher->slots);
    matcher->view_count = matcher->links.len = 0;
}

static size_t class_of(char byte)
{
    return (uint8_t)byte % BYTE_CLASSES;
}

static size_t covered_bytes(struct span stem)
{
    return MIN(stem.len, COVERED_BYTES_MOST);
}

void word_matcher_start(struct word_matcher *matcher, const struct reading *reading)
{
    matcher->reading = reading;
    forget_views(matcher);
    for (size_t i = 0; i < reading->count; i++) {
        struct span stem = reading->words[i].stem_text;
        uint64_t *places = memset(matcher->places[i], 0, sizeof matcher->places[i]);
        for (size_t at = 0; at < covered_bytes(stem); at++)
            places[class_of(stem.data[at])] |= (uint64_t)2 << at;
        places[class_of(' ')] |= 1 | (uint64_t)2 << covered_bytes(stem);
    }
}

// Shift-and: `run_n` has a bit wherever a run of n equal bytes ends, at the byte in hand.
static void find_cover(struct word_link *link, const uint64_t *places, size_t mention_bytes,
                       struct span stem)
{
    uint64_t run_1 = places[class_of(' ')], run_2 = 0, run_3 = 0, ends = 0, own_ends = 0;
    size_t bytes = covered_bytes(stem);
    for (size_t at = 0; at <= bytes; at++) {
        uint64_t equal = places[at < bytes ? class_of(stem.data[at]) : class_of(' ')];
        uint64_t run_4 = run_3 << 1 & equal;
        run_3 = run_2 << 1 & equal;
        run_2 = run_1 << 1 & equal;
        run_1 = equal;
        ends |= run_4;
        own_ends |= (uint64_t)(run_4 != 0) << at;
    }
    ends |= ends >> 1;
    own_ends |= own_ends >> 1;
    link->covers_mention = (ends | ends >> 2) >> 1 & (((uint64_t)1 << mention_bytes) - 1);
    link->covers_phrase = (own_ends | own_ends >> 2) & (((uint64_t)1 << bytes) - 1);
}

// Related words start alike: "duodenal", "duodenum".
static float start_likeness(struct span a, struct span b)
{
    size_t start = 0;
    while (start < MIN(a.len, b.len) && a.data[start] == b.data[start])
        start++;
    return start < SHARED_START_LEAST ? 0 : SLIP * (float)start / (float)MAX(a.len, b.len);
}

static bool has_letters(enum word_kind kind)
{
    return kind == WORD_PLAIN || kind == WORD_LETTER;
}

// With a long ending, the stemmer may take the root too: "postoperative" becomes "postop".
static bool is_opposed(const struct lexicon *lexicon, const struct read_word *word, uint32_t form,
                       struct span stem, bool stems_overlap)
{
    if (stems_overlap)
        return are_opposites(lexicon, word->stem_text, stem);
    if (word->form_text.len < word->stem_text.len + LONG_ENDING_BYTES)
        return false;
    struct span other = flat_key(&lexicon->forms, form);
    return span_ends_with(other, span_skip(word->form_text, word->stem_text.len)) &&
           are_opposites(lexicon, word->form_text, other);
}

static struct word_link link_words(const struct word_matcher *matcher, size_t place, uint32_t form,
                                   struct form_facts facts, struct span stem)
{
    const struct read_word *word = &matcher->reading->words[place];
    struct word_link link = {.word = (uint8_t)place};
    if (word->stem == facts.stem) {
        link.likeness = word->form == form ? 1 : SAME_STEM;
        return link;
    }
    for (size_t i = 0; i + 1 < word->synonyms.len; i += 2)
        if (word->synonyms.values[i] == facts.stem)
            link.likeness = MIN((float)word->synonyms.values[i + 1] / SHARE_UNIT, 1);
    if (!has_letters(word->kind) || !has_letters(facts.kind))
        return link;
    find_cover(&link, matcher->places[place], covered_bytes(word->stem_text), stem);
    if (link.likeness == 0 && is_opposed(matcher->lexicon, word, form, stem, link.covers_mention))
        return (struct word_link){.word = link.word, .is_opposite = true};
    if (link.covers_mention)
        link.likeness = MAX(link.likeness, start_likeness(word->stem_text, stem));
    enum slip slip = word->is_strange
                         ? slip_between(word->form_text, flat_key(&matcher->lexicon->forms, form))
                         : NO_SLIP;
    link.is_doubtful = slip == DOUBTFUL_SLIP && link.likeness < MATCHED;
    link.likeness = slip ? SLIP : link.likeness;
    return link;
}

static const struct word_view *view_of(struct word_matcher *matcher, uint32_t form)
{
    size_t slot = form * 0x9e3779b1U >> 16;
    for (; matcher->slots[slot % SLOTS]; slot++)
        if (matcher->views[matcher->slots[slot % SLOTS] - 1].form == form)
            return &matcher->views[matcher->slots[slot % SLOTS] - 1];
    const struct lexicon *lexicon = matcher->lexicon;
    struct form_facts facts = facts_of_form(lexicon, form);
    struct span stem = flat_key(&lexicon->stems, facts.stem);
    struct word_view view = {
        .form = form,
        .kind = facts.kind,
        .weight = is_content(facts.kind) ? facts_of_stem(lexicon, facts.stem).weight : 0,
        .bytes = (uint32_t)covered_bytes(stem),
        .first_link = (uint32_t)matcher->links.len,
    };
    uint64_t related = 0;
    for (size_t place = 0; place < matcher->reading->count; place++) {
        struct word_link link = link_words(matcher, place, form, facts, stem);
        if (link.likeness > 0 || link.covers_mention || link.is_opposite)
            ARRAY_PUSH(matcher->links, link);
        view.same |= (uint64_t)(link.likeness >= MATCHED) << place;
        related |= (uint64_t)(link.likeness > 0) << place;
    }
    if (!view.same && view.kind == WORD_PLAIN)
        view.same = related;
    view.link_count = (uint32_t)matcher->links.len - view.first_link;
    matcher->views[matcher->view_count] = view;
    matcher->slots[slot % SLOTS] = (uint16_t)++matcher->view_count;
    return &matcher->views[matcher->view_count - 1];
}

// The two sides of one comparison.
struct alignment {
    const struct reading *reading;
    const struct word_link *links;
    struct group tokens;
    const struct word_view *views[PHRASE_WORDS_MOST];
    float mention_credit[PHRASE_WORDS_MOST], phrase_credit[PHRASE_WORDS_MOST];
};

static float covered_share(uint64_t cover, size_t bytes)
{
    return cover ? (float)__builtin_popcountll(cover) / (float)bytes : 0;
}

// Scattered letters are chance, so the share counts squared, and more if the other is covered too.
static float cover_credit(float own, float other)
{
    return own * own * (0.4F + 0.55F * other);
}

// A word's credit is that of its best link.
static void give_credit(struct alignment *sides)
{
    uint64_t mention_cover[PHRASE_WORDS_MOST], phrase_cover[PHRASE_WORDS_MOST];
    for (size_t i = 0; i < sides->reading->count; i++) {
        mention_cover[i] = 0;
        sides->mention_credit[i] = 0;
    }
    for (size_t j = 0; j < sides->tokens.len; j++) {
        const struct word_link *links = sides->links + sides->views[j]->first_link;
        phrase_cover[j] = 0;
        for (size_t k = 0; k < sides->views[j]->link_count; k++) {
            mention_cover[links[k].word] |= links[k].covers_mention;
            phrase_cover[j] |= links[k].covers_phrase;
        }
    }
    for (size_t j = 0; j < sides->tokens.len; j++) {
        const struct word_link *links = sides->links + sides->views[j]->first_link;
        float best = 0, own = covered_share(phrase_cover[j], sides->views[j]->bytes);
        for (size_t k = 0; k < sides->views[j]->link_count; k++) {
            size_t i = links[k].word;
            float for_phrase = links[k].likeness, for_mention = for_phrase;
            if (links[k].covers_mention) {
                float other = covered_share(mention_cover[i],
                                            covered_bytes(sides->reading->words[i].stem_text));
                for_phrase = MAX(for_phrase, cover_credit(own, other));
                for_mention = MAX(for_mention, cover_credit(other, own));
            }
            best = MAX(best, for_phrase);
            sides->mention_credit[i] = MAX(sides->mention_credit[i], for_mention);
        }
        sides->phrase_credit[j] = best;
    }
}

// What may take each other's place.
enum {
    NUMBERS_AND_LETTERS = 1,
    SIGNS = 2,
    MARKS = NUMBERS_AND_LETTERS | SIGNS,
    PLAIN_WORDS = 4
};

static unsigned word_class(enum word_kind kind)
{
    if (is_mark(kind))
        return kind == WORD_SIGN ? SIGNS : NUMBERS_AND_LETTERS;
    return kind == WORD_PLAIN ? PLAIN_WORDS : 0;
}

static void add_up(struct word_match *match, const struct alignment *sides)
{
    const struct reading *reading = sides->reading;
    unsigned lacked = 0, added = 0;
    for (size_t i = 0; i < reading->count; i++) {
        bool matched = sides->mention_credit[i] >= MATCHED;
        match->of_mention += sides->mention_credit[i] * reading->words[i].weight;
        match->mention_matched |= (uint64_t)matched << i;
        match->has_slip |= reading->words[i].is_strange && sides->mention_credit[i] >= SLIP;
        lacked |= matched ? 0 : word_class(reading->words[i].kind);
    }
    struct head_finder head = {0};
    float weight = 0;
    for (size_t j = 0; j < sides->tokens.len; j++) {
        const struct word_view *view = sides->views[j];
        bool matched = sides->phrase_credit[j] >= MATCHED;
        match->of_phrase += sides->phrase_credit[j] * view->weight;
        weight += view->weight;
        match->phrase_unmatched |= (uint64_t)(!matched && is_content(view->kind)) << j;
        added |= matched ? 0 : word_class(view->kind);
        head_finder_see(&head, j, view->kind, sides->tokens.values[j] & TOKEN_AFTER_BREAK);
    }
    match->of_mention = reading->weight > 0 ? match->of_mention / reading->weight : 0;
    match->of_phrase = weight > 0 ? match->of_phrase / weight : 0;
    match->mention_head = sides->mention_credit[reading->head];
    match->phrase_head = sides->phrase_credit[head.head];
    match->lacks_mark = lacked & MARKS;
    match->adds_mark = added & MARKS;
    match->other_mark = lacked & added & MARKS;
    match->other_word = lacked && added && (lacked | added) & PLAIN_WORDS;
}

// The longest common subsequence, a word at a time with a bit for each word of the reading
// (Crochemore et al. 2001): `row` loses a bit for each word of it.
struct subsequence {
    uint64_t row, in_mention;
    unsigned in_phrase;
};

static void subsequence_add(struct subsequence *common, uint64_t same)
{
    uint64_t taken = common->row & same;
    common->row = (common->row + taken) | (common->row - taken);
    common->in_mention |= same;
    common->in_phrase += same != 0;
}

static uint8_t shared_words(struct subsequence common)
{
    return (uint8_t)MIN((unsigned)__builtin_popcountll(common.in_mention), common.in_phrase);
}

// Marks and joining words belong to the words beside them, and a sign to the one before it. One has
// moved if the mention has it beside neither of its neighbours here. A neighbour that occurs twice,
// as "mg" may, counts only if the other tells nothing.
static bool has_moved(const struct alignment *sides, size_t j)
{
    uint64_t same = sides->views[j]->same;
    uint64_t before = j > 0 ? sides->views[j - 1]->same : 0;
    uint64_t after = j + 1 < sides->tokens.len ? sides->views[j + 1]->same : 0;
    if (before && sides->views[j]->kind == WORD_SIGN)
        after = 0;
    uint64_t beside =
        (before & (before - 1) ? 0 : before << 1) | (after & (after - 1) ? 0 : after >> 1);
    return same && !(same & (beside ? beside : before << 1 | after >> 1));
}

// "lung to liver" for "liver to lung".
static bool is_turned_round(const struct alignment *sides, size_t j)
{
    if (j == 0 || j + 1 == sides->tokens.len)
        return false;
    uint64_t before = sides->views[j - 1]->same, after = sides->views[j + 1]->same;
    uint64_t same = sides->views[j]->same;
    return (before >> 1 & same & after << 1) && !(before << 1 & same & after >> 1);
}

static void compare_order(struct word_match *match, const struct alignment *sides)
{
    struct subsequence words = {.row = UINT64_MAX};
    unsigned moved_marks = 0, moved_joins = 0;
    for (size_t j = 0; j < sides->tokens.len; j++) {
        const struct word_view *view = sides->views[j];
        subsequence_add(&words, view->same);
        if (is_mark(view->kind)) {
            moved_marks += has_moved(sides, j);
        } else if (view->kind == WORD_JOINING) {
            moved_joins += has_moved(sides, j);
            match->swapped |= is_turned_round(sides, j);
        }
    }
    match->shared = shared_words(words);
    match->in_order = (uint8_t)__builtin_popcountll(~words.row);
    match->swapped |= match->in_order < match->shared && MAX(moved_marks, moved_joins) > 1;
}

// A number or a sign counts as often as it occurs: "C++" is not "C+".
static void count_marks(struct word_match *match, const struct alignment *sides)
{
    uint64_t in_mention = 0;
    int in_phrase = 0;
    for (size_t j = 0; j < sides->tokens.len; j++) {
        const struct word_view *view = sides->views[j];
        if (view->same && (view->kind == WORD_NUMBER || view->kind == WORD_SIGN)) {
            in_mention |= view->same;
            in_phrase++;
        }
    }
    match->adds_mark |= in_phrase > __builtin_popcountll(in_mention);
    match->lacks_mark |= in_phrase < __builtin_popcountll(in_mention);
}

static void find_denials(struct word_match *match, const struct alignment *sides)
{
    // Negation differs only if a word that is negated on one side is nowhere so on the other.
    uint64_t agreed = 0, denied = 0;
    for (size_t j = 0; j < sides->tokens.len; j++) {
        const struct word_link *links = sides->links + sides->views[j]->first_link;
        bool negated = sides->tokens.values[j] & TOKEN_NEGATED;
        for (size_t k = 0; k < sides->views[j]->link_count; k++) {
            size_t i = links[k].word;
            if (links[k].likeness >= MATCHED)
                *(sides->reading->words[i].negated == negated ? &agreed : &denied) |= (uint64_t)1
                                                                                      << i;
            if (links[k].is_doubtful)
                match->doubtful_weight = MAX(match->doubtful_weight, sides->views[j]->weight);
            match->opposite |= links[k].is_opposite && sides->phrase_credit[j] < MATCHED &&
                               sides->mention_credit[i] < MATCHED &&
                               sides->reading->words[i].negated == negated;
        }
    }
    match->negation = denied & ~agreed;
}

static bool is_one_bit(uint64_t bits)
{
    return bits && !(bits & (bits - 1));
}

// Words such as "absence" also make names ("absence seizure"), or have synonyms ("aplasia"). So one
// denies only if it is all that the two sides differ by: "absence of fever" is not "fever".
static bool differ_by_absence(const struct word_match *match, const struct alignment *sides,
                              const struct lexicon *lexicon)
{
    const struct reading *reading = sides->reading;
    uint64_t added = match->phrase_unmatched, lacked = 0;
    for (size_t i = 0; i < reading->count; i++)
        lacked |= (uint64_t)is_content(reading->words[i].kind) << i & ~match->mention_matched;
    if (!lexicon->language.is_english || (added && lacked) || !is_one_bit(added | lacked))
        return false;
    int place = __builtin_ctzll(added | lacked);
    struct span word = added ? flat_key(&lexicon->forms, sides->views[place]->form)
                             : reading->words[place].form_text;
    return span_choice(word, "absence|absent|lack|lacking|deny|denied|free") >= 0;
}

struct word_match match_words(struct word_matcher *matcher, struct group tokens)
{
    struct word_match match = {0};
    if (!tokens.len || !matcher->reading->count)
        return match;
    if (matcher->view_count + tokens.len > VIEWS_MOST)
        forget_views(matcher);
    struct alignment sides;
    sides.reading = matcher->reading;
    sides.tokens = tokens;
    for (size_t j = 0; j < tokens.len; j++)
        sides.views[j] = view_of(matcher, tokens.values[j] >> TOKEN_SHIFT);
    sides.links = matcher->links.items;
    give_credit(&sides);
    add_up(&match, &sides);
    compare_order(&match, &sides);
    count_marks(&match, &sides);
    find_denials(&match, &sides);
    match.negation |= differ_by_absence(&match, &sides, matcher->lexicon);
    return match;
}
