#include "link/rank/linker.h"

#include <math.h>

#include "link/rank/lexicon_build.h"
#include "link/terms/terminology_file.h"
#include "text/stem.h"

// It changes with the sections, with the features, and with how a phrase is read.
enum {
    LINKER_VERSION = 1
};

#define RANKER_SECTION "ranker"

struct language linker_language(const char *name)
{
    struct language language;
    if (!language_find(&language, span_of(name ? name : LANGUAGE_DEFAULT)))
        fail_usage("there is no language %s", quoted(span_of(name ? name : "")).text);
    if (language_has_stems(&language))
        stemmer_free(stemmer_new(language.name)); // which lists the languages if it fails
    return language;
}

size_t linker_pack(const struct linker *linker, struct linker_packing *packing,
                   struct packed_part *parts)
{
    packing->ranker.version = LINKER_VERSION;
    packing->ranker.feature_room = FEATURE_ROOM;
    packing->ranker.weights = linker->weights;
    parts[0] = (struct packed_part){RANKER_SECTION, &packing->ranker, sizeof packing->ranker};
    learnt_pack(&linker->learnt, parts + 1);
    return 1 + LEARNT_PARTS +
           lexicon_pack(&linker->lexicon, &packing->labels, parts + 1 + LEARNT_PARTS);
}

static void unpack_weights(struct weights *weights, const struct packed *file)
{
    struct section ranker = packed_section(file, RANKER_SECTION);
    const uint32_t *header = SECTION_ITEMS(&ranker, uint32_t, 0, 2);
    if (header[0] > LINKER_VERSION)
        fail_at((struct place){file->name, 0},
                "the linker has version %u, and this lexpipe reads up to %d", header[0],
                LINKER_VERSION);
    bool is_sound = header[0] && header[1] == FEATURE_ROOM;
    memcpy(weights, section_at(&ranker, 2 * sizeof *header, sizeof *weights), sizeof *weights);
    for (size_t model = 0; model < MODEL_COUNT; model++)
        for (size_t feature = 0; feature < FEATURE_ROOM; feature++)
            is_sound &= fabsf(weights->of[model][feature]) < 1e3F;
    if (!is_sound)
        packed_fail(file, "the linker's weights make no sense");
}

static void unpack(struct linker *linker, const char *language)
{
    const struct packed *file = linker->terms.packed;
    unpack_weights(&linker->weights, file);
    lexicon_unpack(&linker->lexicon, &linker->terms);
    learnt_unpack(&linker->learnt, file);
    linker->sources.learnt = &linker->learnt;
    if (language && strcmp(linker_language(language).name, linker->lexicon.language.name) != 0)
        fail_usage("%s was trained for the language %s; leave out --language", file->name,
                   quoted(span_of(linker->lexicon.language.name)).text);
}

struct linker *linker_open_terms(struct stream terminology, size_t threads)
{
    struct linker *linker = NEW(struct linker);
    terminology_open(&linker->terms, terminology, NULL, threads);
    linker->sources.lexicon = &linker->lexicon;
    return linker;
}

struct linker *linker_open(struct stream terminology, const char *language, size_t threads)
{
    struct lexicon_input input = {.language = linker_language(language)};
    struct linker *linker = linker_open_terms(terminology, threads);
    if (linker->terms.packed && packed_has(linker->terms.packed, RANKER_SECTION)) {
        unpack(linker, language);
        return linker;
    }
    struct concepts concepts;
    concepts_read(&concepts, &linker->terms);
    input.terms = &linker->terms;
    input.concepts = &concepts;
    lexicon_build(&linker->lexicon, &input, NULL, threads);
    concepts_release(&concepts);
    linker->weights = built_in_weights(LEARNT_WORDS);
    return linker;
}

void linker_close(struct linker *linker)
{
    if (linker->sources.learnt)
        learnt_release(&linker->learnt);
    lexicon_release(&linker->lexicon);
    terminology_release(&linker->terms);
    free(linker);
}
