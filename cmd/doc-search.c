#include "io/output.h"
#include "run/cli.h"
#include "topic/search/doc_search.h"
#include "topic/search/hits.h"
#include "topic/words/topics.h"

int main(int argc, char **argv)
{
    struct doc_search_job job = {.top_words = TOP_WORDS_DEFAULT, .top_hits = HITS_DEFAULT};
    const char *topics_path = NULL;
    const struct option_row options[] = {
        OPTION_TOPICS(&topics_path),
        OPTION_COUNT('k', "top", &job.top_hits, 1, UINT32_MAX, "hits for each topic (50)"),
        OPTION_TOP_WORDS(&job.top_words),
        OPTION_TEXT(0, "title", "FIELD", &job.title_field,
                    "the documents' title, by number or name (the last label)"),
        OPTION_FLAG(0, "as-is", &job.as_is, "go on though the corpus doesn't look tokenised"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "doc-search",
        .usage = "-t TOPICS [OPTION]... [CORPUS]...",
        .summary = "Rank tokenised documents by BM25 for each topic as a query, in one pass.",
        .example = "tokenize articles.tsv | doc-search -t topics.tsv | title-match",
        .takes = TAKES_HEADER | TAKES_TEXT | TAKES_SCORES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    if (!topics_path)
        fail_usage("give the topics with -t");
    job.topics = cli_stream(&cli, STREAM_TOPICS, topics_path);
    job.corpus = cli_stream(&cli, STREAM_DOCUMENTS, NULL);
    job.corpus.whole = true;
    job.format = cli.format;
    job.threads = cli.threads;
    doc_search(&job);
    return output_close();
}
