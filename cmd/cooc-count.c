#include "io/output.h"
#include "run/cli.h"
#include "topic/count/all_pairs.h"

int main(int argc, char **argv)
{
    struct cooc_job job = {0};
    const char *topics_path = NULL, *windows = "doc", *memory = "1G";
    size_t top_words = TOP_WORDS_DEFAULT;
    const struct option_row options[] = {
        OPTION_TOPICS(&topics_path),
        OPTION_TOP_WORDS(&top_words),
        OPTION_TEXT('w', "window", "LIST", &windows, "doc, N or gensim:N, split by commas (doc)"),
        OPTION_TEXT(0, "memory", "SIZE", &memory, "without -t, spill to $TMPDIR past this (1G)"),
        OPTION_FLAG(0, "as-is", &job.as_is, "go on though the corpus does not look tokenised"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "cooc-count",
        .usage = "[OPTION]... [-t TOPICS] [FILE]...",
        .summary = "Count the windows of a tokenised corpus that hold each topic word, and each "
                   "pair within a topic.\nWithout -t, count every word and every pair.",
        .example = "tokenize corpus.tsv | cooc-count -t topics.tsv -w doc,10,110 > counts.tsv",
        .takes = TAKES_HEADER | TAKES_TEXT,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    if (!topics_path && cli_given(&cli, "words"))
        fail_usage("-n needs -t");
    size_t memory_bytes = memory_from_option(memory);
    job.corpus = cli_stream(&cli, STREAM_DOCUMENTS, NULL);
    job.corpus.whole = job.corpus.text_only = true;
    job.windows = windows_from_option(windows);
    job.threads = cli.threads;

    if (topics_path) {
        struct topic_set topics = {0};
        topic_set_read(&topics, cli_stream(&cli, STREAM_TOPICS, topics_path), top_words);
        count_topics(&job, &topics);
        topic_set_release(&topics);
    } else {
        count_all_pairs(&job, memory_bytes);
    }
    return output_close();
}
