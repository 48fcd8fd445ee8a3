#include "io/output.h"
#include "run/cli.h"
#include "text/token_options.h"
#include "text/tokenize_stream.h"
#include "topic/model/vocabulary.h"

int main(int argc, char **argv)
{
    struct tokenize_job job = {0};
    struct token_rules *rules = &job.rules;
    const char *vocabulary_path = NULL;
    enum {
        INVALID_FAIL,
        INVALID_REPLACE
    } invalid = INVALID_FAIL;
    const struct option_row options[] = {
        OPTION_FLAG(0, "topics", &job.topics, "read topics: each word is kept, as one word"),
        OPTION_TEXT(0, "vocab", "FILE", &vocabulary_path,
                    "spell words as a model's vocabulary does"),
        OPTIONS_TOKEN_RULES(rules),
        OPTION_OUTPUT(0, "stem-map", &job.stem_map_path, "write each stem's most frequent form"),
        OPTION_TEXT(0, "unstem", "FILE", &rules->unstem, "map stems back by such a file"),
        OPTION_CHOICE(0, "invalid", "fail|replace", &invalid,
                      "what to do with invalid UTF-8 (fail)"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "tokenize",
        .usage = "[OPTION]... [FILE]...",
        .summary = "Turn each record's text into folded tokens, split by single spaces.",
        .example = "tokenize --stop en corpus.tsv.gz > tokens.tsv",
        .takes = TAKES_HEADER | TAKES_TEXT,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    if (job.stem_map_path && !rules->stem)
        fail_usage("--stem-map needs --stem");
    if (vocabulary_path && (job.topics || job.stem_map_path))
        fail_usage("--vocab respells documents, so it takes neither --topics nor --stem-map");

    struct strtab vocabulary = {0};
    if (vocabulary_path) {
        vocabulary_read(&vocabulary, vocabulary_path, false);
        job.vocabulary = &vocabulary;
    }
    struct stream input = cli_stream(&cli, job.topics ? STREAM_TOPICS : STREAM_DOCUMENTS, NULL);
    input.repair = invalid == INVALID_REPLACE;
    tokenize_stream(&job, input, cli.threads);
    strtab_release(&vocabulary);
    return output_close();
}
