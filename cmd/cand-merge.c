#include "io/output.h"
#include "link/merge.h"

int main(int argc, char **argv)
{
    enum merge_method method = MERGE_TURNS;
    size_t k = SIZE_MAX;
    const struct option_row options[] = {
        OPTION_COUNT('k', "top", &k, 1, INT32_MAX, "keep the best N (all)"),
        OPTION_CHOICE(0, "method", MERGE_METHOD_CHOICES, &method,
                      "take turns, or reciprocal rank fusion (turns)"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "cand-merge",
        .usage = "[OPTION]... CANDIDATES CANDIDATES...",
        .summary = "Merge candidate streams for the same mentions into one.",
        .example = "cand-merge -k 16 skip.tsv emb.tsv | coverage",
        .takes = TAKES_HEADER | TAKES_SCORES | TAKES_END_MARK,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    merge_candidates(&cli, method, k);
    return output_close();
}
