#include "io/output.h"
#include "link/rank/linker.h"

int main(int argc, char **argv)
{
    struct linker_options link = {0};
    const struct option_row options[] = {
        GENERATE_OPTIONS(&link.generate),
        OPTION_TEXT(0, "known", "FILE", &link.known_path, "mentions with gold ids, to learn from"),
        OPTION_TEXT(0, "gold", "FIELD", &link.gold_field,
                    "the field of their gold ids (the one before the text)"),
        OPTION_TEXT(0, "known-text", "FIELD", &link.known_text_field,
                    "the field of their text (the last)"),
        OPTION_TEXT('v', "vectors", "FILE", &link.vectors_path, "word vectors, as for cand-emb"),
        OPTION_OUTPUT(0, "write-weights", &link.weights_path,
                      "write the weight of each kind of evidence"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "cand-best",
        .usage = "-d TERMINOLOGY [OPTION]... [MENTIONS]...",
        .summary = "Link mentions to concepts by spelling, words, their documents and known "
                   "mentions.\nThere is a row for each concept, and its score is a probability.",
        .example = "cand-best -d medic.tsv --docs abstracts.tsv --known train.tsv -k 5 test.tsv",
        .takes = GENERATE_TAKES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    generate_options_settle(&link.generate, &cli);
    if ((link.gold_field || link.known_text_field) && !link.known_path)
        fail_usage(
            "--gold and --known-text pick fields of the known mentions, so they need --known");
    if (link.gold_field && cli.text_field && !link.known_text_field)
        fail_usage("--text is not for the known mentions; give --known-text too");
    link.generate.per_concept = false; // the linker's hits are concepts already
    link_mentions(&link, &cli);
    return output_close();
}
