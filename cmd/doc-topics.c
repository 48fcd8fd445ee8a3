#include "io/output.h"
#include "run/cli.h"
#include "topic/heldout/heldout_rows.h"

int main(int argc, char **argv)
{
    struct heldout_job job = {.settings.method = HELDOUT_VARIATIONAL};
    const char *model_path = NULL;
    const struct option_row options[] = {
        OPTION_MODEL(&model_path),
        OPTION_FLAG(0, "weights", &job.weights, "write each topic's weight, in place of the best"),
        OPTIONS_PRIOR(&job.settings),
        OPTION_AS_TOKENISED(&job.as_is),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "doc-topics",
        .usage = "-m MODEL [OPTION]... [DOCUMENTS]...",
        .summary = "Give each tokenised document its likeliest topic under a model.",
        .example = "tokenize labelled.tsv | doc-topics -m model.tsv | label-match",
        .takes = TAKES_HEADER | TAKES_TEXT | TAKES_SCORES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    if (!model_path)
        fail_usage("give the model with -m");
    heldout_check_settings(&job.settings);

    struct model *model = model_read(cli_stream(&cli, STREAM_TABLE, model_path), cli.threads);
    heldout_set_prior(model, &job.settings);
    job.model = model;
    job.documents = cli_stream(&cli, STREAM_DOCUMENTS, NULL);
    job.format = cli.format;
    job.threads = cli.threads;
    write_doc_topics(&job);
    model_free(model);
    return output_close();
}
