#include "io/output.h"
#include "link/train/train_tool.h"

int main(int argc, char **argv)
{
    struct train_options train = {0};
    const char *terminology = NULL, *documents = NULL, *path = NULL;
    const struct option_row options[] = {
        OPTION_TEXT('d', "terminology", "FILE", &terminology, "the terminology, or an index of it"),
        TRAIN_OPTIONS(&train),
        OPTION_TEXT(0, "docs", "FILE", &documents, "the known mentions' documents"),
        OPTION_OUTPUT('o', "output", &path, "write the linker to this file, whole or not at all"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "link-train",
        .usage = "-d TERMINOLOGY [--known MENTIONS] [--docs DOCUMENTS] -o LINKER",
        .summary = "Learn a linker from a terminology's synonyms and from known mentions.\n"
                   "Every -d takes it, and opens it at once.",
        .example = "link-train -d medic.tsv --known train.tsv --docs abstracts.tsv -o medic.linker",
        .takes = TAKES_HEADER,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    struct training_job job = training_job(&train, terminology, documents, &cli);
    if (!path)
        fail_usage("give the file to write with -o");
    if (cli.operand_count)
        fail_usage("it takes no operand; give known mentions with --known");
    write_linker(&job, path);
    return output_close();
}
