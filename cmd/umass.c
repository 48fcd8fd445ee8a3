#include "io/output.h"
#include "topic/coherence/coherence_tool.h"

int main(int argc, char **argv)
{
    struct coherence_job job = {.top_words = TOP_WORDS_DEFAULT};
    int measure = 0;
    const struct option_row options[] = {
        COHERENCE_OPTIONS(job),
        OPTION_CHOICE(0, "measure", "umass|u_mass", &measure,
                      "Mimno's sum or gensim's mean (umass)"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "umass",
        .usage = "[OPTION]... [-t TOPICS] [-c COUNTS] [FILE]...",
        .summary = "Score topics by UMass coherence. The input that is left out is the main one.",
        .example = "cooc-count -t topics.tsv tokens.tsv | umass -t topics.tsv",
        .takes = TAKES_HEADER | TAKES_TEXT | TAKES_SCORES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    job.coherence.measure = (enum coherence_measure)(MEASURE_UMASS + measure);
    coherence_run(job, &cli);
    return output_close();
}
