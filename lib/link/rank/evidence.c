#include "link/rank/evidence.h"

#include <math.h>

#include "base/portable_math.h"
#include "link/phrase/letter_case.h"

enum {
    NAMES_COMPARED_MOST = 256, // of one bag, besides those that are the reading itself
    PLAIN_ACRONYM_BYTES = 3    // up to this, an acronym in small letters is likely another word
};

// How far a name is the reading itself.
enum sameness {
    NOT_SAME,
    SAME_TOKENS, // it may differ in a plural, a hyphen or the like
    SAME_FOLDED,
    SAME_CAPITALS // perhaps but for the first letter, which may start a sentence
};

// An entry of the bag in hand.
struct compared {
    uint32_t number;
    const struct entry *entry;
    float sources; // that are not hidden
    bool same_tokens;
    struct word_match match;
    enum case_clash clash; // looked for only if another name folds alike
};

// What is kept about a row until its reading ends.
struct row_notes {
    float closeness; // of its closest entry
    uint32_t closest;
    struct word_match match;
    float name_fitness; // of the name to show
    uint64_t matched;   // the reading's words that any entry matches
    enum sameness sameness;
    bool is_known_so; // a known mention has just the reading's tokens
};

static void raise_to(float *feature, float value)
{
    *feature = MAX(*feature, value);
}

static float one_if(bool truth)
{
    return truth ? 1 : 0;
}

static float log_of_count(float count)
{
    return count > 0 ? (float)portable_log_normal(1 + (double)count) : 0;
}

static bool holds(struct group rising, uint32_t value)
{
    while (rising.len > 1) {
        size_t half = rising.len / 2;
        bool is_above = rising.values[half] <= value;
        rising = (struct group){rising.values + (is_above ? half : 0),
                                is_above ? rising.len - half : half};
    }
    return rising.len && rising.values[0] == value;
}

static uint32_t sources_of(const struct evidence *evidence, uint32_t number,
                           const struct entry *entry)
{
    return entry->sources ? entry->sources - holds(evidence->hold_out.entries, number) : 0;
}

static bool is_hidden(const struct evidence *evidence, uint32_t number, const struct entry *entry)
{
    return (entry->sources && !sources_of(evidence, number, entry)) ||
           holds(evidence->hold_out.absent, entry->concept);
}

bool evidence_has_bag(const struct evidence *evidence, uint32_t bag)
{
    if (bag == STRTAB_NONE)
        return false;
    struct entry_range range = entries_of_bag(evidence->lexicon, bag);
    for (uint32_t number = range.first; number < range.end; number++)
        if (!is_hidden(evidence, number, entry_at(evidence->lexicon, number)))
            return true;
    return false;
}

struct feature_row *evidence_row(const struct evidence *evidence, uint32_t concept)
{
    facts_of_concept(evidence->lexicon, concept); // which checks a number from a file
    size_t row = evidence->row_of_concept[concept];
    bool is_fresh = row >= evidence->first_row && row < evidence->rows.len &&
                    evidence->rows.items[row].concept == concept;
    return is_fresh ? &evidence->rows.items[row] : NULL;
}

static struct feature_row *row_for(struct evidence *evidence, uint32_t concept)
{
    struct feature_row *row = evidence_row(evidence, concept);
    if (row)
        return row;
    uint32_t preferred = facts_of_concept(evidence->lexicon, concept).preferred_entry;
    evidence->row_of_concept[concept] = (uint32_t)evidence->rows.len;
    ARRAY_PUSH(evidence->notes, (struct row_notes){.closeness = -1});
    ARRAY_PUSH(evidence->rows, (struct feature_row){.concept = concept, .entry = preferred});
    return &evidence->rows.items[evidence->rows.len - 1];
}

static struct row_notes *notes_of(const struct evidence *evidence, const struct feature_row *row)
{
    return &evidence->notes.items[(size_t)(row - evidence->rows.items) - evidence->first_row];
}

static void compare_entries(struct evidence *evidence, uint32_t bag)
{
    const struct reading *reading = evidence->reading;
    struct entry_range range = entries_of_bag(evidence->lexicon, bag);
    struct compared last = {0};
    evidence->compared.len = 0;
    for (uint32_t number = range.first; number < range.end; number++) {
        const struct entry *entry = entry_at(evidence->lexicon, number);
        struct group tokens = tokens_of(evidence->lexicon, entry);
        bool same_tokens = bag == evidence->own_bag && tokens.len == reading->count &&
                           !memcmp(tokens.values, reading->tokens, tokens.len * sizeof(uint32_t));
        if (is_hidden(evidence, number, entry) ||
            (number - range.first >= NAMES_COMPARED_MOST && !same_tokens && !entry->sources))
            continue;
        if (!last.entry || last.entry->first_token != entry->first_token)
            last.match = match_words(evidence->matcher, tokens);
        last =
            (struct compared){number,      entry,      (float)sources_of(evidence, number, entry),
                              same_tokens, last.match, CASE_UNSEEN};
        bool has_twin =
            entry->set || (number + 1 < range.end && entry_at(evidence->lexicon, number + 1)->set);
        if (has_twin && last.match.of_phrase >= WHOLLY)
            last.clash = compare_case(reading->text, entry_spelling(evidence->lexicon, entry));
        ARRAY_PUSH(evidence->compared, last);
    }
}

// An entry that contradicts the mention is close to it: it shows what the concept is not.
static void keep_if_closest(struct feature_row *row, struct row_notes *notes,
                            const struct compared *found, float cosine, bool is_reordered)
{
    const struct word_match *match = &found->match;
    float disorder = match->shared ? 1 - (float)match->in_order / (float)match->shared : 0;
    float closeness = match_score(match) + 0.25F * (cosine + (float)match->opposite) -
                      0.03F * (disorder + (float)(is_reordered + match->negation + match->swapped));
    closeness += 0.01F * (float)(found->same_tokens - found->entry->is_acronym);
    if (closeness <= notes->closeness)
        return;
    notes->closeness = closeness;
    notes->closest = found->number;
    notes->match = *match;
    row->features[FEATURE_DISORDER] = disorder;
    row->features[FEATURE_REORDERED] = is_reordered;
}

static enum sameness compare_spelling(struct evidence *evidence, struct feature_row *row,
                                      const struct entry *entry)
{
    const struct reading *reading = evidence->reading;
    struct span spelling = entry_spelling(evidence->lexicon, entry);
    evidence->folded.len = 0;
    fold_name(&evidence->folder, spelling, &evidence->folded);
    if (!span_equal(buf_span(&evidence->folded), reading->folded))
        return SAME_TOKENS;
    row->features[FEATURE_SAME_SPELLING] = 1;
    raise_to(&row->features[FEATURE_SAME_CASE], span_equal(spelling, reading->text));
    return spelling.len && reading->text.len &&
                   span_equal(span_skip(spelling, 1), span_skip(reading->text, 1))
               ? SAME_CAPITALS
               : SAME_FOLDED;
}

static void add_name(struct evidence *evidence, struct feature_row *row,
                     const struct compared *found, bool same_words)
{
    struct row_notes *notes = notes_of(evidence, row);
    float words = match_score(&found->match);
    enum sameness sameness =
        found->same_tokens ? compare_spelling(evidence, row, found->entry) : NOT_SAME;
    notes->sameness = MAX(notes->sameness, sameness);
    raise_to(&row->features[FEATURE_NAME_WORDS], words);
    raise_to(&row->features[FEATURE_SAME_WORDS], same_words);
    raise_to(&row->features[FEATURE_SAME_TOKENS], found->same_tokens);
    raise_to(&row->features[FEATURE_PREFERRED_SAME],
             one_if(same_words && found->entry->is_preferred));
    raise_to(&row->features[FEATURE_SAME_CASE],
             one_if(found->clash == CASE_AGREES && sameness < SAME_FOLDED));
    row->features[FEATURE_NAMES_FOUND] += words * words;
    float fitness = words + (float)sameness + 0.02F * (float)found->entry->is_preferred +
                    0.001F * (float)found->match.in_order;
    if (fitness > notes->name_fitness) {
        notes->name_fitness = fitness;
        row->entry = found->number;
    }
}

// `total` is the sources of all the bag's known mentions.
static void add_known(struct evidence *evidence, struct feature_row *row,
                      const struct compared *found, bool same_words, float total)
{
    const struct word_match *match = &found->match;
    if (match->negation || match->opposite || match->swapped || match->other_mark)
        return;
    float words = match_score(match), share = found->sources / total, square = words * words;
    raise_to(&row->features[FEATURE_KNOWN_WORDS], words * share);
    row->features[FEATURE_KNOWN_VOTES] += square * square * share * sqrtf(total);
    if (same_words) {
        row->features[FEATURE_KNOWN_SAME] += found->sources;
        row->features[FEATURE_KNOWN_SHARE] += share;
        row->features[FEATURE_KNOWN_EXACT] += found->same_tokens ? found->sources : 0;
        notes_of(evidence, row)->is_known_so |=
            (found->same_tokens || match->in_order == match->shared) &&
            found->entry->is_acronym == is_acronym(evidence->reading->text);
    }
}

// Names with the same words are told apart by their order, and then by their case.
static int fit_of(const struct compared *found)
{
    return found->match.swapped ? 0 : 2 * found->match.in_order - (found->clash == CASE_DIFFERS);
}

void evidence_add_bag(struct evidence *evidence, uint32_t bag, float cosine)
{
    compare_entries(evidence, bag);
    const struct compared *first = evidence->compared.items, *end = first + evidence->compared.len;
    float total = 0;
    int best_fit = 0;
    for (const struct compared *found = first; found < end; found++) {
        total += found->sources;
        best_fit = MAX(best_fit, found->entry->sources ? 0 : fit_of(found));
    }
    for (const struct compared *found = first; found < end; found++) {
        struct feature_row *row = row_for(evidence, found->entry->concept);
        if (row < evidence->rows.items + evidence->open_row)
            continue;
        struct row_notes *notes = notes_of(evidence, row);
        bool is_name = !found->entry->sources;
        keep_if_closest(row, notes, found, cosine, fit_of(found) < best_fit);
        notes->matched |= found->match.mention_matched;
        raise_to(&row->features[FEATURE_COSINE], cosine);
        if (is_name)
            add_name(evidence, row, found, bag == evidence->own_bag);
        else
            add_known(evidence, row, found, bag == evidence->own_bag, total);
    }
}

void evidence_raise(struct evidence *evidence, uint32_t bag, enum feature feature, float value)
{
    struct entry_range range = entries_of_bag(evidence->lexicon, bag);
    for (uint32_t number = range.first; number < range.end; number++) {
        const struct entry *entry = entry_at(evidence->lexicon, number);
        struct feature_row *row = evidence_row(evidence, entry->concept);
        if (row && !is_hidden(evidence, number, entry))
            raise_to(&row->features[feature], value);
    }
}

void evidence_start(struct evidence *evidence, const struct reading *reading)
{
    evidence->reading = reading;
    evidence->own_bag = find_bag(evidence->lexicon, &reading->bag);
    evidence->first_row = evidence->open_row = evidence->rows.len;
    evidence->notes.len = 0;
    word_matcher_start(evidence->matcher, reading);
}

static void describe_closest(const struct evidence *evidence, float *features,
                             const struct row_notes *notes)
{
    const struct word_match *match = &notes->match;
    const struct reading *reading = evidence->reading;
    float words = features[FEATURE_WORDS] = match_score(match);
    features[FEATURE_ALL_WORDS] = words * words * words * words;
    features[FEATURE_MENTION_MATCHED] = match->of_mention;
    features[FEATURE_PHRASE_MATCHED] = match->of_phrase;
    features[FEATURE_WITHIN] = one_if(!match->phrase_unmatched);
    features[FEATURE_MENTION_HEAD] = match->mention_head;
    features[FEATURE_MISSPELLING] =
        one_if(match->has_slip && !match->phrase_unmatched && match->of_mention >= WHOLLY &&
               !is_acronym(reading->text));
    features[FEATURE_OTHER_LETTER] =
        match->doubtful_weight / evidence->lexicon->settings.strange_weight;
    features[FEATURE_OTHER_WORD] = match->other_word ? words : 0;
    features[FEATURE_ADDS_MARK] = match->adds_mark;
    features[FEATURE_LACKS_MARK] = match->lacks_mark;
    features[FEATURE_OTHER_MARK] = match->other_mark;
    features[FEATURE_NEGATION] = match->negation;
    features[FEATURE_OPPOSITE] = match->opposite;
    features[FEATURE_SWAPPED] = match->swapped;
    if (entry_at(evidence->lexicon, notes->closest)->is_acronym &&
        count_capitals(reading->text) < 2)
        features[FEATURE_CASE] =
            reading->text.len <= PLAIN_ACRONYM_BYTES && reading->count == 1 ? 1 : 0.2F;
}

static void describe_concept(const struct evidence *evidence, struct feature_row *row,
                             const struct row_notes *notes)
{
    const struct lexicon *lexicon = evidence->lexicon;
    const struct reading *reading = evidence->reading;
    float *features = row->features;
    for (size_t i = 0; i < reading->count; i++)
        if (notes->matched >> i & 1 && reading->words[i].weight > 0)
            features[FEATURE_COVERED] += reading->words[i].weight / reading->weight;
    struct concept_facts facts = facts_of_concept(lexicon, row->concept);
    uint32_t sources = facts.sources - holds(evidence->hold_out.concepts, row->concept);
    features[FEATURE_KNOWN_CONCEPT] = log_of_count((float)sources);
    features[FEATURE_KNOWN_AT_ALL] = one_if(sources > 0);
    features[FEATURE_KNOWN_SAME] = log_of_count(features[FEATURE_KNOWN_SAME]);
    features[FEATURE_KNOWN_EXACT] = log_of_count(features[FEATURE_KNOWN_EXACT]);
    features[FEATURE_NAMES_FOUND] = log_of_count(features[FEATURE_NAMES_FOUND]);
    features[FEATURE_NAMES] = log_of_count((float)facts.name_bags);
    struct word_match preferred =
        notes->closest == facts.preferred_entry
            ? notes->match
            : match_words(evidence->matcher,
                          tokens_of(lexicon, entry_at(lexicon, facts.preferred_entry)));
    features[FEATURE_PREFERRED_WORDS] = match_score(&preferred);
    features[FEATURE_PREFERRED_HEAD] = preferred.mention_head * preferred.phrase_head;
    features[FEATURE_NO_MATCH] = is_ghost(lexicon, row->concept);
}

void evidence_settle(struct evidence *evidence)
{
    for (; evidence->open_row < evidence->rows.len; evidence->open_row++) {
        struct feature_row *row = &evidence->rows.items[evidence->open_row];
        describe_closest(evidence, row->features, notes_of(evidence, row));
        describe_concept(evidence, row, notes_of(evidence, row));
    }
}

void evidence_save(const struct evidence *evidence, struct row_memo *memo)
{
    size_t count = evidence->notes.len;
    row_memo_put(memo, &count, sizeof count);
    for (size_t i = 0; i < count; i++) {
        row_memo_put(memo, &evidence->rows.items[evidence->first_row + i],
                     sizeof(struct feature_row));
        row_memo_put(memo, &evidence->notes.items[i], sizeof(struct row_notes));
    }
}

void evidence_restore(struct evidence *evidence, const uint32_t *record)
{
    row_memo_get(&record, &evidence->notes.len, sizeof evidence->notes.len);
    ARRAY_RESERVE(evidence->notes, evidence->notes.len);
    ARRAY_RESERVE(evidence->rows, evidence->first_row + evidence->notes.len);
    for (size_t i = 0; i < evidence->notes.len; i++) {
        struct feature_row *row = &evidence->rows.items[evidence->rows.len];
        row_memo_get(&record, row, sizeof *row);
        row_memo_get(&record, &evidence->notes.items[i], sizeof(struct row_notes));
        evidence->row_of_concept[row->concept] = (uint32_t)evidence->rows.len++;
    }
    evidence->open_row = evidence->rows.len;
}

static void describe_document(const struct evidence *evidence, struct feature_row *row,
                              const struct row_notes *notes, const struct link_context *context)
{
    const struct lexicon *lexicon = evidence->lexicon;
    float *features = row->features;
    float related = features[FEATURE_COVERED] * features[FEATURE_COVERED];
    features[FEATURE_NAMED_AGAIN] =
        one_if(features[FEATURE_NAMED] > 0 && features[FEATURE_SAME_WORDS] > 0);
    features[FEATURE_NAMED] =
        log_of_count(features[FEATURE_NAMED]) * MAX(related, features[FEATURE_INITIALS]);
    if (related == 0 || is_ghost(lexicon, row->concept))
        return;
    features[FEATURE_CONCEPT_IN_DOCUMENT] =
        related * concept_support(context, lexicon, row->concept, evidence->reading);
    features[FEATURE_PHRASE_IN_DOCUMENT] =
        related * phrase_support(context, lexicon,
                                 tokens_of(lexicon, entry_at(lexicon, notes->closest)),
                                 notes->match.phrase_unmatched);
}

void evidence_end(struct evidence *evidence, const struct link_context *context)
{
    struct feature_row *rows = evidence->rows.items + evidence->first_row;
    const struct row_notes *notes = evidence->notes.items;
    enum sameness best_sameness = NOT_SAME;
    float votes = 0.5F, best_words = 0;
    for (size_t i = 0; i < evidence->notes.len; i++) {
        if (context)
            describe_document(evidence, &rows[i], &notes[i], context);
        best_sameness = MAX(best_sameness, notes[i].sameness);
        votes += rows[i].features[FEATURE_KNOWN_VOTES];
        raise_to(&best_words, rows[i].features[FEATURE_WORDS]);
    }
    // What depends on the other rows, or on none.
    bool acronym = is_acronym(evidence->reading->text);
    for (size_t i = 0; i < evidence->notes.len; i++) {
        float *features = rows[i].features;
        features[FEATURE_PASSED_OVER] =
            one_if(notes[i].sameness < best_sameness && !notes[i].is_known_so);
        features[FEATURE_KNOWN_VOTES] /= votes;
        features[FEATURE_ACRONYM] = acronym;
        features[FEATURE_ONE_WORD] = one_if(!acronym && evidence->reading->bag.count == 1);
        features[FEATURE_UNEXPANDED] =
            features[FEATURE_SHORT_FORM] * MAX(0, 1 - best_words / WHOLLY);
        features[FEATURE_SHORT_FORM] *= features[FEATURE_WORDS];
    }
}

void evidence_init(struct evidence *evidence, const struct lexicon *lexicon)
{
    *evidence = (struct evidence){
        .lexicon = lexicon,
        .matcher = word_matcher_new(lexicon),
        .row_of_concept = NEW_ARRAY(uint32_t, concepts_and_ghosts(lexicon)),
    };
    ARRAY_RESERVE(evidence->compared, 1);
    ARRAY_RESERVE(evidence->rows, 1);
}

void evidence_release(struct evidence *evidence)
{
    word_matcher_free(evidence->matcher);
    folder_release(&evidence->folder);
    buf_release(&evidence->folded);
    free(evidence->row_of_concept);
    free(evidence->compared.items);
    free(evidence->rows.items);
    free(evidence->notes.items);
}
