#include "link/train/train.h"

#include "link/learn/learner.h"
#include "link/rank/lexicon_build.h"
#include "link/train/fit.h"

enum {
    FOLDS = 3,
    EXAMPLES_MOST = 6000 // plenty for so few weights
};

struct training {
    struct linker *linker;
    const struct lesson *lesson;
    size_t threads;
    ARRAY(struct known_phrase) phrases;
    ARRAY(struct known_text) texts; // those of them that vectors are learnt from
    struct groups entries_of_source, concepts_of_source;
    struct link_context *contexts;
};

static uint32_t fold_of(struct known_mention mention)
{
    return mention.source % FOLDS;
}

// A mention counts as it is written and as it is meant. A list of several concepts is no name of
// any one of them, so the vectors leave it out.
static void add_phrases(struct training *training, uint32_t number)
{
    const struct lesson *lesson = training->lesson;
    struct known_mention mention = lesson->known->mentions.items[number];
    struct group concepts = group_at(&lesson->known->concepts_of_mention, number);
    for (int way = 0; way <= (mention.meant != mention.written); way++) {
        struct span text = strtab_key(&lesson->known->texts, way ? mention.meant : mention.written);
        bool is_composite = concepts.len > 1 && split_list(text, &lesson->language).count;
        for (size_t i = 0; i < concepts.len; i++) {
            uint32_t concept = concepts.values[i];
            ARRAY_PUSH(training->phrases, (struct known_phrase){text, concept, mention.source});
            if (!is_composite && concept < lesson->concepts->count)
                ARRAY_PUSH(training->texts, (struct known_text){text, concept, fold_of(mention)});
        }
    }
}

static void close_rising(struct groups *groups)
{
    groups_close(groups);
    struct groups rising = {0};
    for (uint32_t group = 0; group < groups->count; group++) {
        uint32_t *values = groups->values + groups->starts[group];
        size_t count = sort_distinct(values, group_at(groups, group).len);
        for (size_t i = 0; i < count; i++)
            groups_add(&rising, group, values[i]);
    }
    groups_release(groups);
    groups_close(&rising);
    *groups = rising;
}

static void build_lexicon(struct training *training)
{
    const struct lesson *lesson = training->lesson;
    for (uint32_t i = 0; lesson->level == LEARNT_KNOWN && i < lesson->known->mentions.len; i++)
        add_phrases(training, i);
    struct lexicon_input input = {&training->linker->terms, lesson->concepts,
                                  training->phrases.items, training->phrases.len, lesson->language};
    uint32_t *entries = NEW_ARRAY(uint32_t, input.known_count);
    lexicon_build(&training->linker->lexicon, &input, entries, training->threads);
    for (size_t i = 0; i < input.known_count; i++) {
        groups_add(&training->entries_of_source, input.known[i].source, entries[i]);
        groups_add(&training->concepts_of_source, input.known[i].source, input.known[i].concept);
    }
    close_rising(&training->entries_of_source);
    close_rising(&training->concepts_of_source);
    free(entries);
}

// Of the mentions in the fold, which may be NO_FOLD for all. `learnt` may be NULL.
static void gather_fold(const struct training *training, uint32_t fold, const struct learnt *learnt,
                        struct examples *examples)
{
    const struct known *known = training->lesson->known;
    size_t count = MIN(known->mentions.len, training->lesson->examples_most);
    ARRAY(uint32_t) chosen = {0};
    for (size_t i = 0; i < count; i++) {
        uint32_t number = (uint32_t)(i * known->mentions.len / count);
        if (fold == NO_FOLD || fold_of(known->mentions.items[number]) == fold)
            ARRAY_PUSH(chosen, number);
    }
    struct example_source source = {
        {&training->linker->lexicon, learnt, NULL},
        &training->linker->weights,
        known,
        training->contexts,
        &training->entries_of_source,
        &training->concepts_of_source,
    };
    examples_gather(examples, &source, (struct group){chosen.items, chosen.len}, training->threads);
    free(chosen.items);
}

// A mention's cosines would look better than they are with vectors that have seen it, so each fold
// is linked with vectors that have seen only the others.
static void learn_vectors(struct training *training, struct examples *examples)
{
    const struct lesson *lesson = training->lesson;
    struct linker *linker = training->linker;
    struct groups names = {0};
    for (size_t i = 0; i < lesson->concepts->uses.len; i++)
        groups_add(&names, lesson->concepts->uses.items[i].concept,
                   lesson->concepts->uses.items[i].name);
    close_rising(&names);
    struct learner_input input = {
        .names = terminology_folded(&linker->terms),
        .names_of_concept = &names,
        .known = training->texts.items,
        .known_count = training->texts.len,
        .language = language_has_stems(&lesson->language) ? lesson->language.name : NULL,
    };
    struct learner *learner = learner_new(&input, training->threads);
    for (uint32_t fold = 0; lesson->level == LEARNT_KNOWN && fold < FOLDS; fold++) {
        struct learnt others;
        learner_finish(learner, fold, &others);
        gather_fold(training, fold, &others, examples);
        learnt_release(&others);
    }
    learner_finish(learner, NO_FOLD, &linker->learnt);
    linker->sources.learnt = &linker->learnt;
    learner_free(learner);
    groups_release(&names);
}

void linker_learn(struct linker *linker, const struct lesson *lesson, struct examples *examples,
                  size_t threads)
{
    struct training training = {linker, lesson, .threads = threads};
    linker->weights = built_in_weights(lesson->level);
    build_lexicon(&training);
    if (lesson->documents)
        training.contexts = link_contexts_new(&linker->lexicon, lesson->documents, threads);
    if (lesson->level >= LEARNT_VECTORS)
        learn_vectors(&training, examples);
    if (lesson->level < LEARNT_KNOWN)
        gather_fold(&training, NO_FOLD, linker->sources.learnt, examples);
    link_contexts_free(training.contexts, lesson->documents ? lesson->documents->list.len : 0);
    free(training.phrases.items);
    free(training.texts.items);
    groups_release(&training.entries_of_source);
    groups_release(&training.concepts_of_source);
}

// How hard a fit is held to the built-in weights. Many features rise together, so without the
// second term one mention could move them all, and make every answer sure.
static double stiffness_for(size_t mentions)
{
    return 2 + 400 / ((double)mentions + 1);
}

void linker_train(struct linker *linker, const struct known_input *input, const char *language,
                  size_t threads)
{
    struct concepts concepts;
    struct known known = {0};
    struct lesson lesson = {&concepts, &known, input ? input->documents : NULL,
                            linker_language(language), .examples_most = EXAMPLES_MOST};
    concepts_read(&concepts, &linker->terms);
    if (input)
        known_read(&known, input, &concepts);
    lesson.level = known.mentions.len ? LEARNT_KNOWN : LEARNT_VECTORS;
    struct examples examples = {0};
    linker_learn(linker, &lesson, &examples, threads);
    fit_weights(&linker->weights, &examples, stiffness_for(known.mentions.len), threads);
    examples_release(&examples);
    known_release(&known);
    concepts_release(&concepts);
}
