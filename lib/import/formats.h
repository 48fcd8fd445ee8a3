// The table of the outside formats that to-tsv reads. Each writes its stream to standard output.
#pragma once

#include "run/cli.h"

// to-tsv's options. A format sees only those that its row takes; the rest keep their defaults.
struct import_job {
    struct cli cli; // its operands are those after the format's name
    const char *columns, *delimiter, *encoding;
    bool no_header, no_quotes, documents, suppressed, outliers;
    struct text_list types, scopes, languages, sources;
    const char *vocabulary, *alpha;
    double smoothing, concentration;
};

struct format {
    const char *name;
    void (*convert)(const struct import_job *job);
    const char *takes; // long names of options, split by '|'
    const char *needs; // those of them that must be given
};

// Finds the format that the first operand names, checks the options against it, and runs it.
void import_run(struct import_job *job);
// The path of each operand, or with none "-", and then NULL.
const char *import_input(const struct import_job *job, size_t position);

void import_csv(const struct import_job *job);
void import_jsonl(const struct import_job *job);
void import_files(const struct import_job *job);
void import_wiki_abstracts(const struct import_job *job);
void import_pubtator(const struct import_job *job);
void import_ctd(const struct import_job *job);
void import_obo(const struct import_job *job);
void import_mrconso(const struct import_job *job);
void import_biosyn(const struct import_job *job);
void import_scispacy(const struct import_job *job);
void import_bertopic(const struct import_job *job);
void import_gensim_topics(const struct import_job *job);
void import_mallet_state(const struct import_job *job);
void import_lda_c(const struct import_job *job);
void import_ctm(const struct import_job *job);
void import_hdp(const struct import_job *job);
void import_npy(const struct import_job *job);
void import_lda_c_corpus(const struct import_job *job);
