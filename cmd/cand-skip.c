#include "io/output.h"
#include "link/candidates/generate_tool.h"
#include "link/gram/gram_tools.h"

int main(int argc, char **argv)
{
    struct generate_options generate = {.scores_are_counts = true};
    struct gram_options grams = {0};
    const struct option_row options[] = {
        GENERATE_OPTIONS(&generate),
        SHAPES_OPTION(&grams),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "cand-skip",
        .usage = "-d TERMINOLOGY [OPTION]... [MENTIONS]...",
        .summary = "Find the names that share the most character skip-grams with each mention.",
        .example = "echo 'ataxia telangectasia' | cand-skip -d medic.idx -k 5",
        .takes = GENERATE_TAKES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    generate_options_settle(&generate, &cli);
    struct mention_job job = generate_job(&generate, &cli);
    gram_generate(&grams, GRAM_SHARED,
                  cli_stream(&cli, STREAM_TERMINOLOGY, generate.terminology_path), &job);
    return output_close();
}
