#include "import/formats.h"

static const struct import_format formats[] = {
    {"csv", import_csv, "header|columns|delimiter|encoding|no-header|no-quotes", "columns"},
    {"jsonl", import_jsonl, "header|columns", "columns"},
    {"files", import_files, "header|encoding", NULL},
    {"wiki-abstracts", import_wiki_abstracts, "header", NULL},
    {"cirrus", import_cirrus, "header|full-text", NULL},
    {"pubtator", import_pubtator, "header|documents|type", NULL},
    {"brat", import_brat, "header|documents|type", NULL},
    {"bioc", import_bioc, "header|documents|type", NULL},
    {"ctd", import_ctd, "encoding|under", NULL},
    {"obo", import_obo, "encoding|scope|under", NULL},
    {"mrconso", import_mrconso, "language|source|suppressed|type|mrsty", NULL},
    {"biosyn", import_biosyn, "", NULL},
    {"scispacy", import_scispacy, "", NULL},
    {"topics", import_topics, "header", NULL},
    {"bertopic", import_bertopic, "header|encoding|outliers", NULL},
    {"gensim-topics", import_gensim_topics, "header|encoding", NULL},
    {"mallet-state", import_mallet_state, "", NULL},
    {"lda-c", import_lda_c, "vocab", "vocab"},
    {"ctm", import_ctm, "vocab", "vocab"},
    {"hdp", import_hdp, "vocab|smoothing|concentration", "vocab"},
    {"npy", import_npy, "vocab|alpha", "vocab"},
    {"lda-c-corpus", import_lda_c_corpus, "vocab", "vocab"},
};

const struct import_format *import_format_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (span_equal_nocase(span_of(name), span_of(formats[i].name)))
            return &formats[i];
    return NULL;
}
