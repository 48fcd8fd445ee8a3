#include "io/output.h"
#include "link/candidates/generate_tool.h"
#include "link/gram/gram_tools.h"

int main(int argc, char **argv)
{
    struct generate_options generate = {0};
    struct gram_options grams = {0};
    enum gram_measure measure = GRAM_COSINE;
    enum {
        WEIGHT_NONE,
        WEIGHT_TFIDF
    } weight = WEIGHT_NONE;
    const struct option_row options[] = {
        GENERATE_OPTIONS(&generate),
        GRAM_OPTIONS(&grams),
        OPTION_CHOICE(0, "measure", GRAM_MEASURE_NAMES, &measure, "the similarity (cosine)"),
        OPTION_CHOICE(0, "weight", "none|tfidf", &weight, "with tfidf, rare grams count for more"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "cand-cos",
        .usage = "-d TERMINOLOGY [OPTION]... [MENTIONS]...",
        .summary = "Find the names most like each mention, by cosine over character n-grams.",
        .example = "echo 'ataxia telangectasia' | cand-cos -d medic.idx --min 0.7",
        .takes = GENERATE_TAKES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    generate_options_settle(&generate, &cli);
    if (weight == WEIGHT_TFIDF && measure != GRAM_COSINE)
        fail_usage("--weight tfidf goes only with the cosine");
    struct mention_job job = generate_job(&generate, &cli);
    gram_generate(&grams, weight == WEIGHT_TFIDF ? GRAM_TFIDF : measure,
                  cli_stream(&cli, STREAM_TERMINOLOGY, generate.terminology_path), &job);
    return output_close();
}
