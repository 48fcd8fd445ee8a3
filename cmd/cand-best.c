#include "io/output.h"
#include "link/candidates/generate_tool.h"
#include "link/train/cand_best.h"
#include "link/train/train_tool.h"

int main(int argc, char **argv)
{
    struct generate_options generate = {0};
    struct train_options train = {0};
    struct best_options best = {0};
    const struct option_row options[] = {
        GENERATE_OPTIONS(&generate),
        TRAIN_OPTIONS(&train),
        OPTION_TEXT('v', "vectors", "FILE", &best.vectors_path, "word vectors, as for cand-emb"),
        OPTION_FLAG(0, "explain", &best.explain,
                    "add a field with what each kind of evidence added"),
        OPTION_OUTPUT(0, "write-weights", &best.weights_path,
                      "write the weight of each kind of evidence"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "cand-best",
        .usage = "-d TERMINOLOGY|LINKER [OPTION]... [MENTIONS]...",
        .summary = "Link mentions to concepts. Each row is a concept, with its probability.",
        .example = "cand-best -d medic.tsv --docs abstracts.tsv --known train.tsv -k 5 test.tsv",
        .takes = GENERATE_TAKES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    generate_options_settle(&generate, &cli);
    struct training_job training =
        training_job(&train, generate.terminology_path, generate.documents_path, &cli);
    struct mention_job mentions = generate_job(&generate, &cli);
    cand_best(&training, &mentions, &best);
    return output_close();
}
