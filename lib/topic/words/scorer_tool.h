// A scorer as a command.
#pragma once

#include "run/cli.h"
#include "topic/words/scorer.h"

// The topics at `path`, or with NULL those of the main input. --text applies to them either way.
static inline struct stream cli_topics(const struct cli *cli, const char *path)
{
    struct stream topics = cli_stream(cli, STREAM_TOPICS, path);
    topics.text_field = cli->text_field;
    return topics;
}

// Call this before the scorer's other input is read.
static inline void scorer_expect_topics(const struct cli *cli, const char *path)
{
    struct stream topics = cli_topics(cli, path);
    source_expect(stream_first_path(&topics));
}

static inline void scorer_run(const struct scorer *scorer, const struct cli *cli, const char *path)
{
    score_topic_stream(scorer, cli_topics(cli, path), cli->format, cli->threads);
}
