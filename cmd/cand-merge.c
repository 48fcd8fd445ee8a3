#include "io/output.h"
#include "link/candidates/merge.h"
#include "run/cli.h"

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
    struct stream inputs = cli_stream(&cli, STREAM_TABLE, NULL);
    inputs.header = cli.header;
    inputs.keep_blank = cli.end_mark;
    merge.format = cli.format;
    merge_candidates(inputs, merge, cli.threads);
    return output_close();
}
