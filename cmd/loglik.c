#include "io/output.h"
#include "topic/model/model.h"
#include "topic/words/scorer_tool.h"

static double score(void *model, const struct record *topic, const struct strtab *words)
{
    uint32_t k = model_topic_of_row(model, topic, words, "loglik");
    return k == STRTAB_NONE ? NAN : model_loglik(model, k, words);
}

int main(int argc, char **argv)
{
    struct scorer scorer = {
        .column = "loglik", .top_words = TOP_WORDS_DEFAULT, .is_sum = true, .score = score};
    const char *model_path = NULL, *topics_path = NULL;
    const struct option_row options[] = {
        OPTION_MODEL(&model_path),
        OPTION_TOPICS(&topics_path),
        OPTION_TOP_WORDS(&scorer.top_words),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "loglik",
        .usage = "[-m MODEL] [-t TOPICS] [OPTION]... [FILE]...",
        .summary = "Score each topic by the sum of log p(word | topic) over its words.\n"
                   "The input that is left out is read from the files, or standard input.",
        .example = "top-words model.tsv | loglik -m model.tsv",
        .takes = TAKES_HEADER | TAKES_TEXT | TAKES_SCORES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    cli_check_inputs(&cli, "-m", model_path, "-t", topics_path);

    scorer.context = model_read(cli_stream(&cli, STREAM_TABLE, model_path), cli.threads);
    scorer_run(&scorer, &cli, topics_path);
    model_free(scorer.context);
    return output_close();
}
