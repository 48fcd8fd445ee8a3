#include "import/formats.h"
#include "io/output.h"

int main(int argc, char **argv)
{
    struct import_job job = {.smoothing = 0.5, .concentration = 1};
    const struct option_row options[] = {
        OPTION_FLAG(0, "documents", &job.documents, "pubtator: write documents, not mentions"),
        OPTION_LIST(0, "type", "T,U", &job.types, "pubtator: only mentions of these types"),
        OPTION_TEXT(0, "vocab", "FILE", &job.vocabulary, "a trainer's words, one a line, in order"),
        OPTION_TEXT(0, "alpha", "A,B", &job.alpha, "npy: the prior, of all topics or of each"),
        OPTION_REAL(0, "smoothing", "X", &job.smoothing, 0, 1e9, "hdp: added to each count (0.5)"),
        OPTION_REAL(0, "concentration", "X", &job.concentration, 1e-9, 1e9,
                    "hdp: the prior's total (1)"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "to-tsv",
        .usage = "FORMAT [OPTION]... [FILE]...",
        .summary = "Turn files of another format into a stream. The formats, by what they give:\n"
                   "  documents     csv jsonl files wiki-abstracts lda-c-corpus\n"
                   "  mentions      pubtator\n"
                   "  terminology   ctd obo mrconso biosyn scispacy\n"
                   "  model         mallet-state lda-c ctm hdp npy\n"
                   "  topics        bertopic gensim-topics",
        .example = "to-tsv csv --columns id,abstract papers.csv > corpus.tsv",
        .options = options,
    };
    job.cli = cli_parse(&tool, argc, argv);
    import_run(&job);
    free(job.types.items);
    return output_close();
}
