#include "io/output.h"
#include "link/candidates/merge.h"

int main(int argc, char **argv)
{
    struct merge_options merge = {.method = MERGE_TURNS, .k = SIZE_MAX};
    const struct option_row options[] = {
        OPTION_COUNT('k', "top", &merge.k, 1, INT32_MAX, "keep the best N (all)"),
        OPTION_CHOICE(0, "method", MERGE_METHOD_CHOICES, &merge.method,
                      "take turns, or reciprocal rank fusion (turns)"),
        OPTION_FLAG(0, "per-concept", &merge.per_concept, "a row for each concept"),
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
    merge_candidates(&cli, merge);
    return output_close();
}
