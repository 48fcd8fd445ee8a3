#include "import/formats.h"

static const struct format formats[] = {
    {"csv", import_csv, "header|columns|delimiter|encoding|no-header|no-quotes", "columns"},
    {"jsonl", import_jsonl, "header|columns", "columns"},
    {"files", import_files, "header|encoding", ""},
    {"wiki-abstracts", import_wiki_abstracts, "header", ""},
    {"pubtator", import_pubtator, "header|documents|type", ""},
    {"ctd", import_ctd, "encoding", ""},
    {"obo", import_obo, "encoding|scope", ""},
    {"mrconso", import_mrconso, "language|source|suppressed", ""},
    {"biosyn", import_biosyn, "", ""},
    {"scispacy", import_scispacy, "", ""},
    {"bertopic", import_bertopic, "header|encoding|outliers", ""},
    {"gensim-topics", import_gensim_topics, "header|encoding", ""},
    {"mallet-state", import_mallet_state, "", ""},
    {"lda-c", import_lda_c, "vocab", "vocab"},
    {"ctm", import_ctm, "vocab", "vocab"},
    {"hdp", import_hdp, "vocab|smoothing|concentration", "vocab"},
    {"npy", import_npy, "vocab|alpha", "vocab"},
    {"lda-c-corpus", import_lda_c_corpus, "vocab", "vocab"},
};

static const struct format *find_format(const struct cli *cli)
{
    if (!cli->operand_count)
        fail_usage("name a format; to-tsv --help lists them");
    struct span name = span_of(cli->operands[0]);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (span_equal_nocase(name, span_of(formats[i].name)))
            return &formats[i];
    fail_usage("%s is not a format; the format comes first, and to-tsv --help lists them",
               quoted(name).text);
}

static void check_options(const struct format *format, const struct cli *cli)
{
    for (size_t i = 0; i < OPTIONS_MOST; i++) {
        const char *name = cli->given[i];
        if (name && strcmp(name, "threads") != 0 && span_choice(span_of(name), format->takes) < 0)
            fail_usage("%s does not take --%s", format->name, name);
    }
    for (struct span rest = span_of(format->needs), needed; span_next_word(&rest, '|', &needed);) {
        char *name = alloc_string(needed);
        if (!cli_given(cli, name))
            fail_usage("%s needs --%s", format->name, name);
        free(name);
    }
}

void import_run(struct import_job *job)
{
    const struct format *format = find_format(&job->cli);
    check_options(format, &job->cli);
    job->cli.operands++;
    job->cli.operand_count--;
    format->convert(job);
}

const char *import_input(const struct import_job *job, size_t position)
{
    if (position < job->cli.operand_count)
        return job->cli.operands[position];
    return position == 0 ? "-" : NULL;
}
