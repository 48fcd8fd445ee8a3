#include "io/output.h"
#include "link/coverage/span_score.h"
#include "run/cli.h"

int main(int argc, char **argv)
{
    struct span_score_options chosen = {0};
    const char *terminology_path = NULL;
    const struct option_row options[] = {
        OPTION_TEXT('d', "terminology", "FILE", &terminology_path,
                    "count a concept's alternative ids as one"),
        OPTION_TEXT(0, "gold", "FIELD", &chosen.gold_field,
                    "the field of GOLD's ids (the one before the text)"),
        OPTION_FLAG(0, "no-header", &chosen.no_header, "write no header"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "span-score",
        .usage = "[OPTION]... GOLD [FOUND]",
        .summary = "Score found mentions, or their candidates, against gold ones: precision,\n"
                   "recall and F1 of spans, of their links, and of each document's concepts.",
        .example = "link-text -d ncbi.linker docs.tsv | span-score -d medic.tsv gold.tsv -",
        .takes = TAKES_HEADER | TAKES_SCORES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    if (cli.operand_count < 1 || cli.operand_count > 2)
        fail_usage("give the gold mentions, and then those that were found");
    chosen.gold = cli_stream(&cli, STREAM_MENTIONS, cli.operands[0]);
    chosen.found =
        cli_stream(&cli, STREAM_MENTIONS, cli.operand_count == 2 ? cli.operands[1] : "-");
    if (terminology_path)
        chosen.terminology = cli_stream(&cli, STREAM_TERMINOLOGY, terminology_path);
    span_score(&chosen, cli.format, cli.threads);
    return output_close();
}
