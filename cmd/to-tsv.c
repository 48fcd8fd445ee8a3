#include <math.h>

#include "import/formats.h"
#include "io/output.h"
#include "run/format_tool.h"

// An option that picks rows takes its values one by one, or with commas.
struct picker {
    struct text_list given;
    struct buf joined;
};

static struct span join(struct picker *picker)
{
    for (size_t i = 0; i < picker->given.len; i++)
        buf_add_field(&picker->joined, span_of(picker->given.items[i]), ',');
    return buf_span(&picker->joined);
}

int main(int argc, char **argv)
{
    struct import_job job = {.smoothing = NAN, .concentration = NAN};
    enum {
        TYPES,
        SCOPES,
        LANGUAGES,
        SOURCES,
        ROOTS,
        PICKERS
    };
    struct picker pickers[PICKERS] = {0};
    const struct option_row options[] = {
        OPTION_FLAG('H', "header", &job.header, "write a header"),
        OPTION_TEXT(0, "columns", "A,B", &job.columns,
                    "csv, jsonl: the columns to write, in order"),
        OPTION_TEXT(0, "delimiter", "CHAR", &job.delimiter, "csv: what splits the cells (found)"),
        OPTION_FLAG(0, "no-header", &job.no_header, "csv: the file has no row of names"),
        OPTION_FLAG(0, "no-quotes", &job.no_quotes, "csv: quotation marks are plain text"),
        OPTION_TEXT(0, "encoding", "NAME", &job.encoding,
                    "csv, files, ctd, obo and others: the encoding (UTF-8)"),
        OPTION_FLAG(0, "full-text", &job.full_text,
                    "cirrus: write whole articles, not their openings"),
        OPTION_FLAG(0, "documents", &job.documents,
                    "pubtator, brat, bioc: write documents, not mentions"),
        OPTION_LIST(0, "type", "T,U", &pickers[TYPES].given,
                    "only mentions, or with --mrsty concepts, of these types"),
        OPTION_LIST(0, "under", "ID,ID", &pickers[ROOTS].given,
                    "obo, ctd: only these concepts and those below"),
        OPTION_LIST(0, "scope", "S,T", &pickers[SCOPES].given,
                    "obo: only synonyms of these scopes"),
        OPTION_LIST(0, "language", "L,M", &pickers[LANGUAGES].given,
                    "mrconso: only these languages, as ENG"),
        OPTION_LIST(0, "source", "S,T", &pickers[SOURCES].given,
                    "mrconso: only these sources, as MSH"),
        OPTION_TEXT(0, "mrsty", "FILE", &job.mrsty, "mrconso: MRSTY.RRF, for --type"),
        OPTION_FLAG(0, "suppressed", &job.suppressed, "mrconso: keep suppressed names"),
        OPTION_FLAG(0, "outliers", &job.outliers, "bertopic: keep topic -1"),
        OPTION_TEXT(0, "vocab", "FILE", &job.vocabulary, "a trainer's words, one a line, in order"),
        OPTION_TEXT(0, "alpha", "A,B", &job.alpha, "npy: the prior, of all topics or of each"),
        OPTION_REAL(0, "smoothing", "X", &job.smoothing, 0, 1e9, "hdp: added to each count (eta)"),
        OPTION_REAL(0, "concentration", "X", &job.concentration, 1e-9, 1e9,
                    "hdp: the prior's total (1)"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "to-tsv",
        .usage = "FORMAT [OPTION]... [FILE]...",
        .summary = "Turn files of another format into a stream. The formats, by what they give:\n"
                   "  documents     csv jsonl files cirrus wiki-abstracts lda-c-corpus\n"
                   "  mentions      pubtator brat bioc\n"
                   "  terminology   ctd obo mrconso biosyn scispacy\n"
                   "  model         mallet-state lda-c ctm hdp npy\n"
                   "  topics        topics bertopic gensim-topics",
        .example = "to-tsv csv --columns id,abstract papers.csv > corpus.tsv",
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    const char *name = cli_take_format(&cli);
    const struct import_format *format = import_format_find(name);
    if (!format)
        fail_no_such_format(name);
    cli_check_format_options(&cli, format->name, format->takes, format->needs);
    job.input = cli_stream(&cli, STREAM_LINES, NULL);
    job.threads = cli.threads;
    job.types = join(&pickers[TYPES]);
    job.scopes = join(&pickers[SCOPES]);
    job.languages = join(&pickers[LANGUAGES]);
    job.sources = join(&pickers[SOURCES]);
    job.roots = join(&pickers[ROOTS]);
    format->convert(&job);
    for (size_t i = 0; i < PICKERS; i++) {
        free(pickers[i].given.items);
        buf_release(&pickers[i].joined);
    }
    return output_close();
}
