#include "link/train/train_tool.h"

#include "link/rank/linker.h"

struct training_job training_job(const struct train_options *options, const char *terminology_path,
                                 const char *documents_path, const struct cli *cli)
{
    if (!terminology_path)
        fail_usage("give a terminology, or an index of one, with -d");
    if ((options->gold_field || options->known_text_field) && !options->known_path)
        fail_usage(
            "--gold and --known-text pick fields of the known mentions, so they need --known");
    if (options->gold_field && cli->text_field && !options->known_text_field)
        fail_usage("--text is not for the known mentions; give --known-text too");
    linker_language(options->language);
    struct training_job job = {
        .terminology = cli_stream(cli, STREAM_TERMINOLOGY, terminology_path),
        .language = options->language,
        .threads = cli->threads,
    };
    if (options->known_path) {
        job.known = cli_stream(cli, STREAM_MENTIONS, options->known_path);
        job.known.text_field = options->known_text_field;
        job.known.gold_field = options->gold_field;
    }
    if (documents_path)
        job.documents = cli_stream(cli, STREAM_DOCUMENTS, documents_path);
    return job;
}
