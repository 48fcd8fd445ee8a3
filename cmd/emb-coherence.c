#include "io/output.h"
#include "topic/scorers/emb_coherence.h"
#include "topic/words/scorer_tool.h"

struct scoring {
    struct emb_coherence *vectors;
    struct unscored unscored;
};

static double score(void *context, const struct record *topic, const struct strtab *words)
{
    struct scoring *scoring = context;
    return emb_coherence_score(scoring->vectors, words, topic->at, &scoring->unscored);
}

int main(int argc, char **argv)
{
    struct scoring scoring = {0};
    enum missing_words missing = MISSING_NA;
    struct scorer scorer = {.column = EMB_COHERENCE_COLUMN,
                            .top_words = TOP_WORDS_DEFAULT,
                            .batch_bytes = 4 << 10,
                            .context = &scoring,
                            .score = score};
    const char *vectors_path = NULL, *topics_path = NULL;
    const struct option_row options[] = {
        OPTION_TEXT('v', "vectors", "FILE", &vectors_path, "word2vec, fastText or GloVe vectors"),
        OPTION_TOPICS(&topics_path),
        OPTION_TOP_WORDS(&scorer.top_words),
        OPTION_CHOICE(0, "missing", "na|skip", &missing,
                      "what to do about a word that has no vector (na)"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "emb-coherence",
        .usage = "-v VECTORS [OPTION]... [TOPICS]...",
        .summary = "Score each topic by the mean cosine between its words' vectors.",
        .example = "emb-coherence -v glove.txt topics.tsv",
        .takes = TAKES_HEADER | TAKES_TEXT | TAKES_SCORES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    if (!vectors_path)
        fail_usage("give the word vectors with -v");
    cli_check_inputs(&cli, "-v", vectors_path, "-t", topics_path);

    scoring.vectors = emb_coherence_open(vectors_path, missing);
    scorer_run(&scorer, &cli, topics_path);
    unscored_explain(&scoring.unscored, missing == MISSING_SKIP);
    emb_coherence_close(scoring.vectors);
    return output_close();
}
