#include "export/job.h"
#include "io/output.h"
#include "run/format_tool.h"

static const struct {
    const char *name;
    void (*write)(const struct export_job *job);
    enum stream_kind reads;
    const char *takes, *needs;
} formats[] = {
    {"html", export_html, STREAM_MENTIONS, "header|as-text|docs|gold|terminology", "docs"},
    {"pubtator", export_pubtator, STREAM_MENTIONS, "header|as-text|docs|type", "docs"},
    {"brat", export_brat, STREAM_MENTIONS, "header|as-text|docs|type|output", "docs"},
    {"sssom", export_sssom, STREAM_TABLE, "header|subject|prefix|set-id|license", NULL},
    {"csv", export_csv, STREAM_LINES, "header|delimiter|bom", NULL},
};

static void run(struct cli *cli, struct export_job *job)
{
    const char *name = cli_take_format(cli);
    size_t chosen = 0;
    while (!span_equal_nocase(span_of(name), span_of(formats[chosen].name)))
        if (++chosen == COUNT_OF(formats))
            fail_no_such_format(name);
    cli_check_format_options(cli, formats[chosen].name, formats[chosen].takes,
                             formats[chosen].needs);
    job->input = cli_stream(cli, formats[chosen].reads, NULL);
    job->input.header = cli->header && formats[chosen].reads != STREAM_LINES;
    job->documents = cli_stream(cli, STREAM_DOCUMENTS, job->documents.path);
    job->gold = cli_stream(cli, STREAM_MENTIONS, job->gold.path);
    job->terminology = cli_stream(cli, STREAM_TERMINOLOGY, job->terminology.path);
    job->threads = cli->threads;
    formats[chosen].write(job);
}

int main(int argc, char **argv)
{
    struct export_job job = {0};
    struct text_list prefixes = {0};
    const struct option_row options[] = {
        OPTION_TEXT(0, "docs", "FILE", &job.documents.path,
                    "html, pubtator, brat: the mentions' documents"),
        OPTION_TEXT(0, "gold", "FILE", &job.gold.path,
                    "html: gold mentions, to show misses and false finds"),
        OPTION_TEXT('d', "terminology", "FILE", &job.terminology.path,
                    "html: name the gold concepts by it"),
        OPTION_TEXT(0, "type", "NAME", &job.type, "pubtator, brat: every mention's type"),
        OPTION_TEXT('o', "output", "FOLDER", &job.folder, "brat: the folder to make"),
        OPTION_TEXT(0, "subject", "FIELD", &job.subject, "sssom: the field of a mention's own id"),
        OPTION_LIST(0, "prefix", "NAME=ADDRESS", &prefixes,
                    "sssom: what a prefix of ids stands for"),
        OPTION_TEXT(0, "set-id", "ADDRESS", &job.set_id, "sssom: the address of the mappings"),
        OPTION_TEXT(0, "license", "ADDRESS", &job.license, "sssom: that of their licence"),
        OPTION_TEXT(0, "delimiter", "CHAR", &job.delimiter, "csv: , or ; (,)"),
        OPTION_FLAG(0, "bom", &job.byte_order_mark, "csv: mark the file as UTF-8, for Excel"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "from-tsv",
        .usage = "FORMAT [OPTION]... [FILE]...",
        .summary = "Turn a stream into another format:\n"
                   "  html pubtator brat   mentions with offsets, or their candidates\n"
                   "  sssom                candidates\n"
                   "  csv                  any stream",
        .example =
            "link-text -d medic.tsv -k 3 docs.tsv | from-tsv html --docs docs.tsv > review.html",
        .takes = TAKES_HEADER,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    if (job.type && !span_trim(span_of(job.type)).len)
        fail_usage("--type needs a name");
    job.prefixes = prefixes.items;
    job.prefix_count = prefixes.len;
    run(&cli, &job);
    free(prefixes.items);
    return output_close();
}
