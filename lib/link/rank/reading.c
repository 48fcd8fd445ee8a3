#include "link/rank/reading.h"

#include "link/phrase/letter_case.h"

enum {
    VARIED_WORDS_MOST = 12, // of a longer reading, only the first so many give runs
    RUN_WORDS_MOST = 3,
    SLIP_BYTES_LEAST = 4,
    TRIED_BYTES_MOST = 8, // a longer word keeps enough trigrams to be found in spite of a slip
    MOVE_MOST = 2,
    CHARACTER_BYTES_MOST = 4
};

void reading_set(struct reading *reading, const struct lexicon *lexicon, struct phraser *phraser,
                 struct span text)
{
    phrase_read(phraser, text);
    reading->text = span_trim(text);
    reading->folded = buf_span(&phraser->folded);
    reading->count = MIN(phraser->words.len, PHRASE_WORDS_MOST);
    reading->weight = 0;
    reading->bag.count = 0;
    struct head_finder head = {0};
    for (size_t i = 0; i < reading->count; i++) {
        const struct word_type *type = look_up_word(lexicon, phraser, i);
        struct phrase_word given = phraser->words.items[i];
        struct read_word *word = &reading->words[i];
        *word = (struct read_word){type_form(phraser, type),
                                   type_stem(phraser, type),
                                   type->noted_form,
                                   type->noted_stem,
                                   type->kind,
                                   .negated = given.negated};
        reading->tokens[i] = token_of(word->form, given);
        head_finder_see(&head, i, word->kind, given.after_break);
        if (!is_content(word->kind))
            continue;
        struct stem_facts facts = facts_of_stem(lexicon, word->stem);
        word->is_strange = !facts.in_names && word->kind == WORD_PLAIN;
        reading->weight += word->weight = facts.weight;
        if (word->stem != STRTAB_NONE)
            word->synonyms = flat_list(&lexicon->synonyms, word->stem);
        bag_add(&reading->bag, word->stem);
    }
    reading->head = head.head;
}

static bool is_unknown(const struct reading *reading, struct span letters)
{
    for (size_t i = 0; i < reading->count; i++)
        if (reading->words[i].stem == STRTAB_NONE &&
            span_equal_nocase(reading->words[i].form_text, letters))
            return true;
    return false;
}

bool reading_respace(const struct reading *reading, const struct lexicon *lexicon, struct buf *out)
{
    const char *copied = reading->text.data;
    out->len = 0;
    if (join_initials(reading->text, out))
        return find_bag(lexicon, &reading->bag) == STRTAB_NONE;
    for (struct span rest = reading->text, letters; next_letters(&rest, &letters);) {
        size_t at = joined_letter_at(letters);
        if (at && is_unknown(reading, letters)) {
            buf_add_field(out, span_between(copied, letters.data + at), ' ');
            copied = letters.data + at;
        }
    }
    if (out->len)
        buf_add(out, span_between(copied, span_end(reading->text)));
    return out->len > 0;
}

void reading_search_text(const struct reading *reading, struct buf *out)
{
    out->len = 0;
    for (const struct read_word *word = reading->words; word < reading->words + reading->count;
         word++) {
        const struct read_word *first = reading->words;
        while (first->stem_text.data != word->stem_text.data)
            first++;
        if (first == word && is_content(word->kind)) {
            buf_add_char(out, ' ');
            buf_add_field(out, word->stem_text, ' ');
        }
    }
}

struct visit {
    const struct reading *reading;
    const struct lexicon *lexicon;
    void (*found)(void *context, uint32_t bag);
    void *context;
};

static void try_bag(const struct visit *visit, const struct bag *bag)
{
    if (!bag->count || bag->stems[bag->count - 1] == STRTAB_NONE)
        return;
    uint32_t number = find_bag(visit->lexicon, bag);
    if (number != STRTAB_NONE)
        visit->found(visit->context, number);
}

// `others` has the stems of all the words but one.
static void try_with(const struct visit *visit, const struct bag *others, uint32_t stem)
{
    struct bag bag;
    bag.count = others->count;
    memcpy(bag.stems, others->stems, bag.count * sizeof *bag.stems);
    bag_add(&bag, stem);
    try_bag(visit, &bag);
}

static void try_spelling(const struct visit *visit, const struct bag *others, struct span spelling)
{
    uint32_t form = flat_find(&visit->lexicon->forms, spelling);
    if (form != STRTAB_NONE)
        try_with(visit, others, facts_of_form(visit->lexicon, form).stem);
}

// Adds a letter to the word at `at`, in `out`.
static struct span with_letter(struct span word, size_t at, char letter, char *out)
{
    memcpy(out, word.data, at);
    out[at] = letter;
    memcpy(out + at + 1, word.data + at, word.len - at);
    return (struct span){out, word.len + 1};
}

static void try_slips(const struct visit *visit, const struct bag *others, struct span word)
{
    char less[TRIED_BYTES_MOST], more[TRIED_BYTES_MOST + 1];
    for (size_t at = 0; at < word.len; at++) {
        memcpy(less, word.data, at);
        memcpy(less + at, word.data + at + 1, word.len - at - 1);
        struct span shorter = {less, word.len - 1};
        try_spelling(visit, others, shorter);
        for (size_t to = at - MIN(at, MOVE_MOST); to <= MIN(at + MOVE_MOST, shorter.len); to++)
            try_spelling(visit, others, with_letter(shorter, to, word.data[at], more));
        // A slip at either end leaves the trigrams enough.
        for (int letter = 'a'; at > 0 && at + 1 < word.len && letter <= 'z'; letter++) {
            try_spelling(visit, others, with_letter(shorter, at, (char)letter, more));
            try_spelling(visit, others, with_letter(word, at + 1, (char)letter, more));
        }
    }
}

static void vary_word(const struct visit *visit, const struct read_word *word)
{
    const struct reading *reading = visit->reading;
    struct bag others;
    others.count = 0;
    for (size_t i = 0; i < reading->count; i++)
        if (reading->words + i != word && is_content(reading->words[i].kind))
            bag_add(&others, reading->words[i].stem);
    if (others.count && others.stems[others.count - 1] == STRTAB_NONE)
        return;
    try_bag(visit, &others);
    for (size_t i = 0; i + 1 < word->synonyms.len; i += 2)
        try_with(visit, &others, word->synonyms.values[i]);
    size_t length = word->form_text.len;
    if (word->is_strange && length >= SLIP_BYTES_LEAST && length <= TRIED_BYTES_MOST)
        try_slips(visit, &others, word->form_text);
}

void visit_near_bags(const struct reading *reading, const struct lexicon *lexicon,
                     void (*found)(void *context, uint32_t bag), void *context)
{
    struct visit visit = {reading, lexicon, found, context};
    for (size_t first = 0; first < MIN(reading->count, VARIED_WORDS_MOST); first++) {
        if (!is_content(reading->words[first].kind))
            continue;
        vary_word(&visit, &reading->words[first]);
        struct bag run;
        run.count = 0;
        for (size_t i = first; i < reading->count && run.count < RUN_WORDS_MOST; i++)
            if (is_content(reading->words[i].kind)) {
                bag_add(&run, reading->words[i].stem);
                try_bag(&visit, &run);
            }
    }
}

enum slip slip_between(struct span a, struct span b)
{
    size_t shorter = MIN(a.len, b.len), start = 0, end = 0;
    if (MAX(a.len, b.len) > shorter + CHARACTER_BYTES_MOST || shorter < SLIP_BYTES_LEAST)
        return NO_SLIP;
    // Take off what they share at both ends, and look at what is left.
    while (start < shorter && a.data[start] == b.data[start])
        start++;
    while (start + end < shorter && a.data[a.len - 1 - end] == b.data[b.len - 1 - end])
        end++;
    while (start && start < a.len && is_utf8_tail(a.data[start]))
        start--;
    a = (struct span){a.data + start, a.len - start - end};
    b = (struct span){b.data + start, b.len - start - end};
    if (a.len == b.len && a.len > 1 && a.len <= MOVE_MOST + 1) {
        size_t rest = a.len - 1;
        if ((a.data[0] == b.data[rest] && !memcmp(a.data + 1, b.data, rest)) ||
            (b.data[0] == a.data[rest] && !memcmp(b.data + 1, a.data, rest)))
            return PLAIN_SLIP;
    }
    if (start + end < SLIP_BYTES_LEAST || MAX(a.len, b.len) > CHARACTER_BYTES_MOST ||
        span_code_points(a) > 1 || span_code_points(b) > 1)
        return NO_SLIP;
    return !start || (a.len && b.len) ? DOUBTFUL_SLIP : PLAIN_SLIP;
}
