#include "link/rank/evidence.h"

#include <math.h>

_Static_assert((int)FEATURE_COUNT == (int)RANKER_FEATURES, "a row holds every feature");

enum {
    USES_MOST = 256, // of one phrase
    ACRONYM_BYTES_MOST = 7
};

// What a finding says for every concept that its phrase is used for.
struct comparison {
    struct finding finding;
    struct group words, uses;
    struct word_match match;
    bool same_words;
};

static void raise_to(float *feature, float value)
{
    *feature = MAX(*feature, value);
}

static uint32_t concept_of_row(const struct evidence *evidence, size_t row)
{
    return evidence->lexicon->names.uses.items[evidence->rows.items[row].label].concept;
}

static size_t row_for(struct evidence *evidence, uint32_t concept)
{
    size_t row = evidence->row_of_concept[concept];
    if (row >= evidence->first_row && row < evidence->rows.len &&
        concept_of_row(evidence, row) == concept)
        return row;
    uint32_t use = evidence->lexicon->concepts.items[concept].preferred_use;
    ARRAY_PUSH(evidence->closest, (struct closest){-1, -1});
    evidence->row_of_concept[concept] = (uint32_t)evidence->rows.len;
    return ARRAY_PUSH(evidence->rows, (struct ranker_row){.label = use});
}

static struct comparison compare(const struct evidence *evidence, const struct phrasebook *book,
                                 struct finding finding)
{
    struct comparison found = {
        .finding = finding,
        .words = group_at(&book->words_of_phrase, finding.phrase),
        .uses = group_at(&book->uses_of_phrase, finding.phrase),
    };
    found.uses.len = MIN(found.uses.len, USES_MOST);
    if (finding.variant == VARIANT_JOINED) {
        found.finding = (struct finding){finding.phrase, .cosine = 1};
        found.match = (struct word_match){.of_mention = 1, .of_phrase = 1};
    } else {
        found.match = match_words(evidence->lexicon, &evidence->words, found.words);
    }
    found.same_words = found.match.of_mention == 1 && found.match.of_phrase == 1;
    return found;
}

// The features that names and known mentions share.
static float *add_phrase(struct evidence *evidence, size_t row, const struct comparison *found)
{
    float *features = evidence->rows.items[row].features;
    struct word_match match = found->match;
    float sum = match.of_mention + match.of_phrase;
    raise_to(&features[FEATURE_WORDS], sum > 0 ? 2 * match.of_mention * match.of_phrase / sum : 0);
    raise_to(&features[FEATURE_VARIANT], found->finding.variant);
    raise_to(&features[FEATURE_VECTOR], found->finding.vector);
    if (found->finding.cosine > evidence->closest.items[row].phrase) {
        evidence->closest.items[row].phrase = features[FEATURE_COSINE] = found->finding.cosine;
        features[FEATURE_PHRASE_MATCHED] = match.of_phrase;
        features[FEATURE_ADDS_MARK] = match.adds_mark;
        features[FEATURE_LACKS_MARK] = match.lacks_mark;
        if (evidence->context)
            features[FEATURE_PHRASE_IN_DOCUMENT] =
                phrase_support(evidence->context, evidence->lexicon, found->words, match.unmatched);
    }
    return features;
}

// An acronym's letter case counts.
static bool is_spelt_alike(const struct evidence *evidence, uint32_t name)
{
    if (evidence->is_acronym)
        return span_equal(name_spelling(evidence->lexicon->terms, name), evidence->text);
    return span_equal(string_at(evidence->lexicon->folded_names, name),
                      buf_span(&evidence->folded));
}

static bool is_misspelt(const struct evidence *evidence, uint32_t name)
{
    return evidence->has_strange_word && !evidence->is_acronym &&
           differ_by_a_slip(string_at(evidence->lexicon->folded_names, name),
                            buf_span(&evidence->folded));
}

// The square of the Dice overlap between an acronym's letters and the words' initials.
static float match_initials(const struct evidence *evidence, struct group words)
{
    size_t letters = 0, shared = 0;
    uint64_t taken = 0;
    for (size_t i = 0; evidence->is_acronym && i < evidence->folded.len; i++) {
        char letter = evidence->folded.data[i];
        letters += letter != '-' && letter != '.';
        for (size_t j = 0; j < words.len; j++)
            if (!(taken >> j & 1) &&
                strtab_key(&evidence->lexicon->words, words.values[j]).data[0] == letter) {
                taken |= (uint64_t)1 << j;
                shared++;
                break;
            }
    }
    float overlap = (float)(2 * shared) / (float)(letters + words.len);
    return overlap * overlap;
}

void evidence_add_name(struct evidence *evidence, struct finding finding)
{
    const struct phrasebook *book = &evidence->lexicon->names;
    struct comparison found = compare(evidence, book, finding);
    for (size_t i = 0; i < found.uses.len; i++) {
        struct phrase_use use = book->uses.items[found.uses.values[i]];
        size_t row = row_for(evidence, use.concept);
        float *features = add_phrase(evidence, row, &found);
        bool spelt_alike = found.same_words && is_spelt_alike(evidence, use.name);
        bool misspelt = is_misspelt(evidence, use.name);
        bool preferred_same = use.preferred && found.same_words;
        raise_to(&features[FEATURE_SAME_SPELLING], spelt_alike);
        raise_to(&features[FEATURE_MISSPELLING], misspelt);
        raise_to(&features[FEATURE_PREFERRED_COSINE], use.preferred ? finding.cosine : 0);
        raise_to(&features[FEATURE_PREFERRED_SAME], preferred_same);
        if (finding.named == 0) {
            features[FEATURE_NAMES_FOUND]++;
        } else if (!found.same_words) {
            raise_to(&features[FEATURE_NAMED], log1pf(finding.named));
            raise_to(&features[FEATURE_INITIALS], match_initials(evidence, found.words));
        }
        float fitness = MAX(finding.cosine, finding.variant) +
                        (float)(2 * (spelt_alike || misspelt) + preferred_same);
        if (fitness > evidence->closest.items[row].name) {
            evidence->closest.items[row].name = fitness;
            evidence->rows.items[row].label = found.uses.values[i];
        }
    }
}

void evidence_add_known(struct evidence *evidence, struct finding finding)
{
    const struct phrasebook *book = &evidence->known->phrases;
    struct comparison found = compare(evidence, book, finding);
    float counts[USES_MOST], total = 0;
    for (size_t i = 0; i < found.uses.len; i++) {
        counts[i] =
            (float)known_use_count(evidence->known, found.uses.values[i], evidence->without);
        total += counts[i];
    }
    for (size_t i = 0; i < found.uses.len; i++) {
        if (counts[i] == 0)
            continue;
        size_t row = row_for(evidence, book->uses.items[found.uses.values[i]].concept);
        float *features = add_phrase(evidence, row, &found);
        raise_to(&features[FEATURE_KNOWN_COSINE], finding.cosine * counts[i] / total);
        raise_to(&features[FEATURE_KNOWN_SAME], found.same_words ? log1pf(counts[i]) : 0);
    }
}

void evidence_start_mention(struct evidence *evidence, const struct context *context,
                            uint32_t without)
{
    evidence->context = context;
    evidence->without = without;
    evidence->rows.len = evidence->closest.len = 0;
    ARRAY_PUSH(evidence->rows, (struct ranker_row){.features[FEATURE_NONE] = 1});
    ARRAY_PUSH(evidence->closest, (struct closest){0});
}

void evidence_start_reading(struct evidence *evidence, struct span text)
{
    evidence->text = text;
    evidence->is_acronym =
        text.len <= ACRONYM_BYTES_MOST && !span_find(text, ' ') && count_capitals(text) > 1;
    evidence->folded.len = 0;
    fold_name(&evidence->normaliser.splitter.folder, text, &evidence->folded);
    evidence->normal_words = normal_words(&evidence->normaliser, text);
    phrase_words_fill(&evidence->words, evidence->lexicon, evidence->normal_words);
    evidence->has_strange_word = false;
    for (size_t i = 0; i < evidence->words.bag.count; i++)
        evidence->has_strange_word |=
            evidence->words.numbers[i] >= evidence->lexicon->name_word_count;
    bag_key(&evidence->words.bag, &evidence->key);
    evidence->first_row = evidence->rows.len;
}

static void mark_reading(float *features, enum reading_kind kind, float best_meant)
{
    // The spelling of a part or of a short form does not vouch for the whole meaning.
    if (kind != READING_MEANT)
        features[FEATURE_SAME_SPELLING] = 0;
    if (kind == READING_PART)
        features[FEATURE_PART] = 1;
    if (kind == READING_WRITTEN) {
        features[FEATURE_UNEXPANDED] = 1;
        features[FEATURE_OVERRULED] = best_meant;
        features[FEATURE_KNOWN_SAME] = 0;
    }
}

void evidence_end_reading(struct evidence *evidence, enum reading_kind kind)
{
    float *best_meant = &evidence->rows.items[0].features[FEATURE_NONE_DESPITE];
    for (size_t row = evidence->first_row; row < evidence->rows.len; row++) {
        float *features = evidence->rows.items[row].features;
        uint32_t concept = concept_of_row(evidence, row);
        if (kind == READING_MEANT)
            raise_to(best_meant, features[FEATURE_WORDS]);
        mark_reading(features, kind, *best_meant);
        features[FEATURE_NAMES_FOUND] = log1pf(features[FEATURE_NAMES_FOUND]);
        features[FEATURE_KNOWN_CONCEPT] =
            log1pf((float)known_concept_count(evidence->known, concept, evidence->without));
        if (features[FEATURE_NAMED] > 0 && features[FEATURE_WORDS] == 1)
            features[FEATURE_NAMED_AGAIN] = 1;
        features[FEATURE_NAMED] *= 1 - features[FEATURE_COSINE];
        if (evidence->context)
            features[FEATURE_CONCEPT_IN_DOCUMENT] =
                concept_support(evidence->context, evidence->lexicon, concept, &evidence->words);
    }
}

void evidence_init(struct evidence *evidence, const struct lexicon *lexicon,
                   const struct known *known)
{
    *evidence = (struct evidence){
        .lexicon = lexicon,
        .known = known,
        .row_of_concept = NEW_ARRAY(uint32_t, lexicon->concepts.len),
    };
}

void evidence_release(struct evidence *evidence)
{
    normaliser_release(&evidence->normaliser);
    free(evidence->row_of_concept);
    free(evidence->rows.items);
    free(evidence->closest.items);
    buf_release(&evidence->folded);
    buf_release(&evidence->key);
}
