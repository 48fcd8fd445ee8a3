#include "io/output.h"
#include "topic/coherence/coherence_tool.h"

int main(int argc, char **argv)
{
    struct coherence_job job = {.top_words = TOP_WORDS_DEFAULT, .min_count = 1};
    int measure = 0;
    const struct option_row options[] = {
        COHERENCE_OPTIONS(job),
        OPTION_CHOICE(0, "measure", "pmi|c_uci|c_npmi|c_v|c_p|unmet", &measure,
                      "with windows doc, 10, 10, 110, 70, 10 (pmi)"),
        OPTION_REAL(0, "smooth", "X", &job.coherence.smooth, 0, 1e18,
                    "add X to each pair's count (0)"),
        OPTION_FLAG(0, "all-pairs", &job.all_pairs, "score every pair in the counts; no topics"),
        OPTION_COUNT(0, "min-count", &job.min_count, 1, 1e18,
                     "with --all-pairs, leave out rarer pairs (1)"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "pmi",
        .usage = "[OPTION]... [-t TOPICS] [-c COUNTS] [FILE]...",
        .summary =
            "Score topics by pointwise mutual information: its median, UCI, NPMI, C_V or C_P.\n"
            "The input that is left out is the main one.",
        .example = "cooc-count -t topics.tsv -w 10 tokens.tsv | pmi -t topics.tsv --measure c_npmi",
        .takes = TAKES_HEADER | TAKES_TEXT | TAKES_SCORES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    job.coherence.measure = (enum coherence_measure)(MEASURE_PMI + measure);
    coherence_run(job, &cli);
    return output_close();
}
