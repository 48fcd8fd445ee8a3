#include "io/output.h"
#include "run/cli.h"
#include "topic/heldout/heldout_rows.h"
#include "topic/model/vocabulary.h"

int main(int argc, char **argv)
{
    struct heldout_job job = {.settings = HELDOUT_DEFAULTS};
    const char *model_path = NULL, *vocabulary_path = NULL;
    const struct option_row options[] = {
        OPTION_MODEL(&model_path),
        OPTIONS_HELDOUT(&job.settings),
        OPTION_TEXT(0, "vocab", "FILE", &vocabulary_path,
                    "score only these words, to compare models"),
        OPTION_FLAG(0, "per-doc", &job.per_document, "write a row for each document"),
        OPTION_FLAG(0, "no-header", &job.no_header, "write no header"),
        OPTION_AS_TOKENISED(&job.as_is),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "perplex",
        .usage = "-m MODEL [OPTION]... [DOCUMENTS]...",
        .summary = "Score a topic model on held-out, tokenised documents. Lower perplexity is "
                   "better.",
        .example = "tokenize test.tsv | perplex -m model.tsv",
        .takes = TAKES_HEADER | TAKES_TEXT | TAKES_SCORES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    if (!model_path)
        fail_usage("give the model with -m");
    heldout_check_settings(&job.settings);

    struct model *model = model_read(cli_stream(&cli, STREAM_TABLE, model_path), cli.threads);
    heldout_set_prior(model, &job.settings);
    struct strtab vocabulary = {0};
    if (vocabulary_path) {
        vocabulary_read(&vocabulary, vocabulary_path, false);
        job.settings.vocabulary = &vocabulary;
    }
    job.model = model;
    job.documents = cli_stream(&cli, STREAM_DOCUMENTS, NULL);
    job.format = cli.format;
    job.threads = cli.threads;
    write_perplexity(&job);
    strtab_release(&vocabulary);
    model_free(model);
    return output_close();
}
