#include "io/output.h"
#include "topic/table/score_table_read.h"
#include "topic/words/topics.h"

int main(int argc, char **argv)
{
    struct table_input input = {0};
    struct table_style style = {0};
    size_t top_words = TOP_WORDS_DEFAULT;
    const struct option_row options[] = {
        OPTION_TEXT(0, "names", "A,B,...", &input.names,
                    "name all the fields, or those just before the words"),
        OPTION_TEXT(0, "by", "FIELD", &input.by, "the label that names each topic's model"),
        OPTION_TOP_WORDS(&top_words),
        OPTIONS_TABLE_STYLE(&style),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "score-table",
        .usage = "-H|--names A,B,... [OPTION]... [FILE]...",
        .summary = "Lay out scored topics for people: a summary for each model, then the topics.",
        .example = "umass -c counts.tsv < topics.tsv | score-table --names umass --format html",
        .takes = TAKES_HEADER | TAKES_TEXT | TAKES_SCORES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    if (!cli.header && !input.names)
        fail_usage("the scores need names: give -H if they have a header, else --names");
    table_style_settle(&style, &cli);
    input.stream = cli_stream(&cli, STREAM_TOPICS, NULL);
    input.na = cli.format.na;

    struct score_table table = {0};
    score_table_read(&table, &input);
    score_table_summarise(&table, sheet_last_column(&table.topics), top_words);
    score_table_write(&table, &style);
    score_table_release(&table);
    return output_close();
}
