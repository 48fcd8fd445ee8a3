#include "io/output.h"
#include "link/gram/gram_tools.h"
#include "run/cli.h"

int main(int argc, char **argv)
{
    struct gram_options grams = {0};
    const char *path = "-";
    bool pack = false;
    const struct option_row options[] = {
        GRAM_OPTIONS(&grams),
        SHAPES_OPTION(&grams),
        OPTION_FLAG(0, "pack", &pack, "write a binary index, which opens at once"),
        OPTION_OUTPUT('o', "output", &path, "write to this file, whole or not at all"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "ngram-index",
        .usage = "[OPTION]... [TERMINOLOGY]...",
        .summary = "Index a terminology: for cand-cos with --gram, for cand-skip with --shapes,\n"
                   "and with neither, for both.",
        .example = "ngram-index --gram 3 --pack -o medic.pack medic.tsv",
        .takes = TAKES_AS_TEXT,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    if (pack && !cli_given(&cli, "output"))
        fail_usage("--pack needs -o FILE");
    gram_write_index(&grams, cli_stream(&cli, STREAM_TERMINOLOGY, NULL), path, pack, cli.threads);
    return output_close();
}
