#include "link/candidates/generate_tool.h"

void generate_options_settle(struct generate_options *options, const struct cli *cli)
{
    if (!options->terminology_path)
        fail_usage("give a terminology, or an index of one, with -d");
    if (!cli_given(cli, "min"))
        options->min = -INFINITY;
    if (options->min > 1 && !options->scores_are_counts)
        fail_usage("no score is above 1, so give --min as a fraction, such as 0.7");
    if (!options->k)
        options->k = cli_given(cli, "min") ? TOPK_ALL : CANDIDATES_DEFAULT;
}

struct mention_job generate_job(const struct generate_options *options, const struct cli *cli)
{
    struct mention_job job = {
        .mentions = cli_stream(cli, STREAM_MENTIONS, NULL),
        .k = options->k,
        .min = options->min,
        .per_concept = options->per_concept,
        .format = cli->format,
        .end_mark = cli->end_mark,
        .threads = cli->threads,
    };
    if (options->documents_path)
        job.documents = cli_stream(cli, STREAM_DOCUMENTS, options->documents_path);
    return job;
}
