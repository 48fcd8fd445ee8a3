#include "io/output.h"
#include "link/find/find_stream.h"
#include "link/terms/terminology_file.h"
#include "run/cli.h"

int main(int argc, char **argv)
{
    const char *terminology_path = NULL;
    const struct option_row options[] = {
        OPTION_TEXT('d', "terminology", "FILE", &terminology_path,
                    "the terminology, an index of it, or a linker"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "find-mentions",
        .usage = "-d TERMINOLOGY|LINKER [OPTION]... [DOCUMENTS]...",
        .summary = "Find mentions in raw text: a terminology's names, or what a linker was trained "
                   "on.\nEach row has a document's labels, then start, end and text.",
        .example = "find-mentions -d medic.tsv abstracts.tsv > mentions.tsv",
        .takes = TAKES_HEADER | TAKES_TEXT | TAKES_END_MARK,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    if (!terminology_path)
        fail_usage("give a terminology, or a linker, with -d");
    struct terminology terms;
    terminology_open(&terms, cli_stream(&cli, STREAM_TERMINOLOGY, terminology_path), NULL,
                     cli.threads);
    find_stream(&(struct find_job){.terms = &terms,
                                   .documents = cli_stream(&cli, STREAM_DOCUMENTS, NULL),
                                   .end_mark = cli.end_mark,
                                   .threads = cli.threads});
    terminology_release(&terms);
    return output_close();
}
