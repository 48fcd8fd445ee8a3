// What to-tsv asks of an importer, and the importers. Each writes its stream to standard output.
#pragma once

#include "base/number.h"
#include "input/reader.h"

// A format sees only the options that its row in formats.c takes; the rest keep their defaults.
struct import_job {
    struct stream input; // the files, as plain lines
    size_t threads;
    bool header; // to be written
    const char *columns, *delimiter, *encoding, *mrsty;
    bool no_header, no_quotes, documents, full_text, suppressed, outliers;
    struct span types, scopes, languages, sources, roots; // split by commas; empty if not given
    const char *vocabulary, *alpha;
    double smoothing, concentration; // NaN if not given
};

// The path of each file, or with none "-", and then NULL.
static inline const char *import_input(const struct import_job *job, size_t position)
{
    if (position < job->input.path_count)
        return job->input.paths[position];
    return position == 0 ? "-" : NULL;
}

void import_csv(const struct import_job *job);
void import_jsonl(const struct import_job *job);
void import_files(const struct import_job *job);
void import_wiki_abstracts(const struct import_job *job);
void import_cirrus(const struct import_job *job);
void import_pubtator(const struct import_job *job);
void import_brat(const struct import_job *job);
void import_bioc(const struct import_job *job);
void import_ctd(const struct import_job *job);
void import_obo(const struct import_job *job);
void import_mrconso(const struct import_job *job);
void import_biosyn(const struct import_job *job);
void import_scispacy(const struct import_job *job);
void import_topics(const struct import_job *job);
void import_bertopic(const struct import_job *job);
void import_gensim_topics(const struct import_job *job);
void import_mallet_state(const struct import_job *job);
void import_lda_c(const struct import_job *job);
void import_ctm(const struct import_job *job);
void import_hdp(const struct import_job *job);
void import_npy(const struct import_job *job);
void import_lda_c_corpus(const struct import_job *job);
