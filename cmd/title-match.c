#include "io/output.h"
#include "text/token_options.h"
#include "topic/search/hits.h"
#include "topic/search/title_match_stream.h"
#include "topic/words/topics.h"

int main(int argc, char **argv)
{
    struct title_match_job job = {.top_words = TOP_WORDS_DEFAULT, .top_hits = HITS_DEFAULT};
    const struct option_row options[] = {
        OPTION_COUNT('k', "top", &job.top_hits, 1, UINT32_MAX, "use each topic's best N hits (50)"),
        OPTION_TOP_WORDS(&job.top_words),
        OPTIONS_TOKEN_RULES(&job.rules),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "title-match",
        .usage = "[OPTION]... [HITS]...",
        .summary =
            "Score each topic by how many of its words are in the titles of its search hits.",
        .example = "tokenize articles.tsv | doc-search -t topics.tsv | title-match",
        .takes = TAKES_HEADER | TAKES_SCORES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    struct stream hits = cli_stream(&cli, STREAM_TABLE, NULL);
    hits.header = cli.header;
    job.format = cli.format;
    title_match_stream(&job, hits, cli.threads);
    return output_close();
}
