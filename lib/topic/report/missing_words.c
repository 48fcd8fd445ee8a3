#include "topic/report/missing_words.h"

#include "topic/words/unscored.h"

enum {
    EXAMPLES_MOST = 3
};

static bool is_missing(const struct corpus_scan *scan, uint32_t word)
{
    return scan->report->kinds.items[word] <= TOPIC_WORD_SIGNED && !corpus_scan_count(scan, word);
}

// The rule that removes the word, or a part of it; or NULL.
static const char *removal_of(const struct report_state *report, struct respeller *stopper,
                              uint32_t word)
{
    struct buf tokens = {0};
    struct span given = column_text(&report->given, word);
    bool is_stopped = tokenize_topic_word(stopper, given, &tokens) == TOPIC_WORD_REMOVED;
    buf_release(&tokens);
    if (is_stopped)
        return stopper->kept ? "in part removed from the corpus by --stop"
                             : "removed from the corpus by --stop";
    bool is_short = report->kinds.items[word] == TOPIC_WORD_REMOVED ||
                    span_code_points(given) < report->job->rules.min_length;
    return is_short ? "removed from the corpus by --min-length" : NULL;
}

// By word: why it can't be counted, or NULL. Free it.
static const char **find_causes(const struct report_state *report, const struct corpus_scan *scan,
                                bool is_reference)
{
    const char **causes = NEW_ARRAY(const char *, report->topics.words.count);
    struct token_rules stop_only = report->job->rules;
    stop_only.min_length = 0;
    struct respeller stopper;
    respeller_init(&stopper, &stop_only);
    for (uint32_t word = 0; word < report->topics.words.count; word++) {
        if (corpus_scan_count(scan, word))
            continue;
        const char *cause = report->kinds.items[word] == TOPIC_WORD_NO_TOKEN
                                ? "not made of letters or digits"
                                : removal_of(report, &stopper, word);
        if (is_reference)
            causes[word] = cause ? NULL : "not in the reference corpus";
        else
            causes[word] = cause ? cause : "not in the corpus";
    }
    respeller_release(&stopper);
    return causes;
}

static void tell_causes(const struct report_state *report, const struct corpus_scan *scan,
                        bool is_reference)
{
    const struct topic_set *set = &report->topics;
    const char **causes = find_causes(report, scan, is_reference);
    bool skipping = report->job->missing == MISSING_SKIP;
    struct unscored unscored = UNSCORED_INIT;
    for (const struct topic_entry *topic = set->topics.items;
         topic < set->topics.items + set->topics.len; topic++) {
        const uint32_t *words = topic_word_ids(set, topic);
        size_t left = 0;
        unscored_next_topic(&unscored);
        for (size_t i = 0; i < topic->word_count; i++) {
            left += corpus_scan_count(scan, words[i]) > 0;
            if (causes[words[i]])
                unscored_add(&unscored, topic->at, column_text(&report->given, words[i]),
                             causes[words[i]]);
        }
        if (topic->word_count < 2 && !is_reference)
            unscored_add(&unscored, topic->at, SPAN(""), "has fewer than two words");
        else if (topic->word_count > 1 && left < 2 && skipping)
            unscored_add(&unscored, topic->at, SPAN(""),
                         is_reference ? "has fewer than two words in the reference corpus"
                                      : "has fewer than two words in the corpus");
    }
    if (is_reference && !skipping)
        unscored_tell(&unscored, "no coherence there without --missing skip");
    else
        unscored_explain(&unscored, skipping);
    free(causes);
}

// How many of the missing words the sample's labels, or else its texts, give under these rules.
static size_t found_in_sample(const struct corpus_scan *scan, const struct strtab *missing,
                              const struct token_rules *rules, bool in_labels)
{
    struct tokenizer *tokenizer = tokenizer_new(rules);
    struct strtab found = {0};
    struct buf tokens = {0};
    for (struct span rest = buf_span(&scan->sample), line; span_next_word(&rest, '\n', &line);) {
        struct span text = span_cut_last(&line, '\t');
        tokens.len = 0;
        tokenize_text(tokenizer, in_labels ? line : text, &tokens);
        for (struct span left = buf_span(&tokens), token; span_next_word(&left, ' ', &token);)
            if (strtab_find(missing, token) != STRTAB_NONE)
                strtab_add(&found, token);
    }
    size_t count = found.count;
    strtab_release(&found);
    buf_release(&tokens);
    tokenizer_free(tokenizer);
    return count;
}

// The language whose stemmer turns the most of the sample's words into missing ones.
static const char *likeliest_stemmer(const struct corpus_scan *scan, const struct strtab *missing,
                                     size_t *found)
{
    static const char *const languages[] = {"en", "porter", "de", "es", "fr",
                                            "it", "nl",     "pt", "ru"};
    struct token_rules rules = scan->report->job->rules;
    const char *given = rules.stem, *best = NULL;
    for (size_t i = 0; i < (given ? 1 : COUNT_OF(languages)) && *found < missing->count; i++) {
        rules.stem = given ? given : languages[i];
        size_t count = found_in_sample(scan, missing, &rules, false);
        best = count > *found ? rules.stem : best;
        *found = MAX(*found, count);
    }
    return best;
}

// An option is suggested only if, on the sample, it does find a third of the missing words.
static void suggest_remedy(const struct report_state *report, const struct corpus_scan *scan)
{
    const struct report_job *job = report->job;
    struct strtab missing = {0}, given = {0};
    for (uint32_t word = 0; word < report->topics.words.count; word++)
        if (is_missing(scan, word)) {
            strtab_add(&missing, strtab_key(&report->topics.words, word));
            strtab_add(&given, column_text(&report->given, word));
        }
    bool most = 2 * missing.count > report->topics.words.count;
    // A stemmer changes many words, but stems only a few of those again.
    bool may_be_stems = !job->as_is && !job->stemmed && missing.count &&
                        (job->rules.stem || 20 * missing.count >= report->topics.words.count);
    size_t stems = 0;
    const char *language = may_be_stems ? likeliest_stemmer(scan, &given, &stems) : NULL;
    if (most && 3 * found_in_sample(scan, &missing, &job->rules, true) >= missing.count)
        note("the topics' words are in the corpus's labels; if its text is not the last field, "
             "give --text");
    else if (language && 3 * stems >= missing.count)
        note("the topics seem to hold stems; give --stem %s --stemmed", language);
    strtab_release(&missing);
    strtab_release(&given);
}

static void tell_respelt(struct report_state *report, const struct corpus_scan *scan,
                         bool is_reference)
{
    struct buf examples = {0};
    size_t count = 0;
    for (uint32_t word = 0; word < report->topics.words.count; word++)
        if (corpus_scan_respelt(scan, word) && count++ < EXAMPLES_MOST)
            buf_printf(&examples, "%s%s", count > 1 ? ", " : "",
                       quoted(column_text(&report->given, word)).text);
    if (!count)
        return;
    struct buf *remarks = &report->table.remarks;
    size_t start = remarks->len;
    buf_printf(remarks,
               "The %s has %zu word%s only with inner punctuation or accents, and is respelt to "
               "match: %s%s.\n",
               is_reference ? "reference" : "corpus", count, count == 1 ? "" : "s", examples.data,
               count > EXAMPLES_MOST ? " and others" : "");
    // A stream has no room for remarks.
    if (report->job->style.format == TABLE_TSV)
        note("t%.*s", (int)(remarks->len - start - 3), remarks->data + start + 1);
    buf_release(&examples);
}

void explain_missing_words(struct report_state *report, const struct corpus_scan *scan,
                           bool is_reference)
{
    if (!is_reference)
        suggest_remedy(report, scan);
    tell_causes(report, scan, is_reference);
    tell_respelt(report, scan, is_reference);
}
