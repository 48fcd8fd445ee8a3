#include "topic/scorers/exclusivity.h"
#include "io/output.h"
#include "topic/words/scorer_tool.h"

struct scoring {
    struct model *model;
    struct exclusivity *exclusivity;
};

static double score(void *context, const struct record *topic, const struct strtab *words)
{
    const struct scoring *scoring = context;
    uint32_t k = model_topic_of_row(scoring->model, topic, words, "exclusivity");
    return k == STRTAB_NONE ? NAN : exclusivity_score(scoring->exclusivity, k, words);
}

int main(int argc, char **argv)
{
    struct scoring scoring;
    struct scorer scorer = {.column = "exclusivity",
                            .top_words = TOP_WORDS_DEFAULT,
                            .is_sum = true,
                            .batch_bytes = 256, // each topic ranks the whole vocabulary
                            .context = &scoring,
                            .score = score};
    const char *model_path = NULL, *topics_path = NULL;
    const struct option_row options[] = {
        OPTION_MODEL(&model_path),
        OPTION_TOPICS(&topics_path),
        OPTION_TOP_WORDS(&scorer.top_words),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "exclusivity",
        .usage = "[-m MODEL] [-t TOPICS] [OPTION]... [FILE]...",
        .summary = "Score each topic by how much its words belong to it alone, as R's stm does.\n"
                   "The input that is left out is read from the files, or standard input.",
        .example = "top-words model.tsv | exclusivity -m model.tsv",
        .takes = TAKES_HEADER | TAKES_TEXT | TAKES_SCORES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    cli_check_inputs(&cli, "-m", model_path, "-t", topics_path);

    scoring.model = model_read(cli_stream(&cli, STREAM_TABLE, model_path), cli.threads);
    scoring.exclusivity = exclusivity_new(scoring.model, cli.threads);
    scorer_run(&scorer, &cli, topics_path);
    exclusivity_free(scoring.exclusivity);
    model_free(scoring.model);
    return output_close();
}
