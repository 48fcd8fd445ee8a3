#include "io/output.h"
#include "run/cli.h"
#include "topic/align/align_stream.h"
#include "topic/words/topics.h"

int main(int argc, char **argv)
{
    struct align_job job = {.top_words = TOP_WORDS_DEFAULT};
    const struct option_row options[] = {
        OPTION_TOP_WORDS(&job.top_words),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "topic-align",
        .usage = "[OPTION]... A B",
        .summary = "Match the topics of two runs one to one, for the greatest rank-biased overlap.",
        .example = "topic-align seed1.tsv seed2.tsv | sort -t$'\\t' -k3,3g | head",
        .takes = TAKES_HEADER | TAKES_TEXT | TAKES_SCORES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    if (cli.operand_count != 2)
        fail_usage("give two files of topics; one may be - for standard input");
    job.first = cli_stream(&cli, STREAM_TOPICS, cli.operands[0]);
    job.second = cli_stream(&cli, STREAM_TOPICS, cli.operands[1]);
    job.first.text_field = job.second.text_field = cli.text_field;
    job.first.whole = job.second.whole = true;
    job.header = cli.header;
    job.format = cli.format;
    align_streams(&job);
    return output_close();
}
