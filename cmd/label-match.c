#include "io/output.h"
#include "run/cli.h"
#include "topic/align/label_stream.h"

int main(int argc, char **argv)
{
    const struct option_row options[] = {OPTIONS_END};
    const struct tool tool = {
        .name = "label-match",
        .usage = "[OPTION]... [FILE]...",
        .summary = "Measure how well clusters agree with known classes: purity, NMI and ARI.\n"
                   "Each row is a document, and its last two fields are its class and its cluster.",
        .example = "tokenize labelled.tsv | doc-topics -m model.tsv | label-match",
        .takes = TAKES_HEADER | TAKES_SCORES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    struct stream stream = cli_stream(&cli, STREAM_DOCUMENTS, NULL);
    stream.in_order = stream.whole = true;
    label_match_stream(stream, cli.format, cli.threads);
    return output_close();
}
