#include "io/output.h"
#include "run/cli.h"
#include "topic/model/top_words.h"
#include "topic/words/topics.h"

int main(int argc, char **argv)
{
    size_t count = TOP_WORDS_DEFAULT;
    const char *model_path = NULL;
    const struct option_row options[] = {
        OPTION_MODEL(&model_path),
        OPTION_COUNT('n', "words", &count, 1, UINT32_MAX, "write N words of each topic (10)"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "top-words",
        .usage = "[OPTION]... [MODEL]...",
        .summary = "Turn a model into topics: each one's most likely words, best first.",
        .example = "to-tsv mallet-state state.gz | top-words -n 20 > topics.tsv",
        .takes = TAKES_HEADER,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    if (model_path && cli.operand_count)
        fail_usage("give the model with -m or as an operand, not both");

    struct model *model = model_read(cli_stream(&cli, STREAM_TABLE, model_path), cli.threads);
    struct top_words top;
    top_words_init(&top, model, count);
    if (cli.header)
        buf_add(output_buf(), SPAN("topic\twords\n"));
    for (uint32_t topic = 0; topic < model->topics.count; topic++) {
        buf_add_field(output_buf(), strtab_key(&model->topics, topic), '\t');
        buf_add_field(output_buf(), top_words_of(&top, topic), '\n');
        output_rows_done();
    }
    top_words_release(&top);
    model_free(model);
    return output_close();
}
