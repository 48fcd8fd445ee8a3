#include "io/output.h"
#include "topic/scorers/model_scorer_tool.h"

int main(int argc, char **argv)
{
    struct model_scorer_job job = {SCORE_LOGLIK, .top_words = TOP_WORDS_DEFAULT};
    const struct option_row options[] = {MODEL_SCORER_OPTIONS(job), OPTIONS_END};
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
    model_scorer_run(&job, &cli);
    return output_close();
}
