#include "io/output.h"
#include "link/candidates/generate_tool.h"
#include "link/find/link_text.h"

int main(int argc, char **argv)
{
    struct generate_options cut = {0};
    const char *language = NULL;
    const struct option_row options[] = {
        OPTION_TEXT('d', "terminology", "FILE", &cut.terminology_path,
                    "the terminology, an index of it, or a linker"),
        OPTION_COUNT('k', "top", &cut.k, 1, INT32_MAX,
                     "the best N (the first, and others from 0.5 up)"),
        OPTION_REAL(0, "min", "SCORE", &cut.min, -INFINITY, INFINITY, "at least this score"),
        OPTION_TEXT(0, "language", "NAME", &language, "as for cand-best"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "link-text",
        .usage = "-d TERMINOLOGY|LINKER [OPTION]... [DOCUMENTS]...",
        .summary = "Find the mentions in raw text, and link each to its concept.\nEach row has a "
                   "document's labels, start, end, text, rank, score, ids and name.",
        .example = "link-text -d ncbi.linker abstracts.tsv > links.tsv",
        .takes = GENERATE_TAKES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    bool answers_only = !cut.k && !cli_given(&cli, "min");
    generate_options_settle(&cut, &cli);
    struct linker *linker = linker_open(cli_stream(&cli, STREAM_TERMINOLOGY, cut.terminology_path),
                                        language, cli.threads);
    link_text(&(struct text_linking){linker, answers_only, cut.k, cut.min, cli.format},
              (struct find_job){.terms = &linker->terms,
                                .documents = cli_stream(&cli, STREAM_DOCUMENTS, NULL),
                                .end_mark = cli.end_mark,
                                .threads = cli.threads});
    linker_close(linker);
    return output_close();
}
