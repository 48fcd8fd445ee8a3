#include "io/output.h"
#include "run/cli.h"
#include "topic/table/score_table.h"
#include "topic/table/score_table_read.h"
#include "topic/words/topics.h"

int main(int argc, char **argv)
{
    struct table_input input = {0};
    struct table_style style = {0};
    struct score_table table = {.top_words = TOP_WORDS_DEFAULT};
    const struct option_row options[] = {
        OPTION_TEXT(0, "names", "A,B,...", &input.names,
                    "name all the fields, or those just before the words"),
        OPTION_FLAG(0, "irbo", &table.irbo, "add irbo, a diversity that weighs words by rank"),
        OPTION_TOP_WORDS(&table.top_words),
        OPTIONS_TABLE_STYLE(&style),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "score-table",
        .usage = "[--names A,B,...] [OPTION]... [FILE]...",
        .summary = "Lay out scored topics for people: a summary for each model, then the topics.",
        .example = "umass -c counts.tsv < topics.tsv | score-table --names umass --format html",
        .takes = TAKES_HEADER | TAKES_TEXT | TAKES_SCORES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    style.scores = cli.format;
    style.digits_given = cli_given(&cli, "digits");
    input.stream = cli_stream(&cli, STREAM_TOPICS, NULL);
    input.stream.scored = input.stream.whole = true;
    input.by = style.by;
    input.na = cli.format.na;
    table.threads = cli.threads;

    score_table_read(&table, &input);
    score_table_group(&table, NULL);
    score_table_write(&table, &style);
    score_table_release(&table);
    return output_close();
}
