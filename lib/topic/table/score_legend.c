#include "topic/table/score_legend.h"

static const struct legend legends[] = {
    {.name = "c_npmi",
     .meaning = "Normalised pointwise mutual information: the mean over a topic's pairs of words, "
                "from near −1 (they never meet) through 0 (chance) to 1."},
    {.name = "c_v",
     .meaning = "The mean cosine between each word's vector of NPMI and the whole topic's "
                "(Röder et al. 2015)."},
    {.name = "c_uci", .meaning = "Pointwise mutual information: the mean over a topic's pairs."},
    {.name = "umass",
     .meaning = "The sum over pairs of the log probability of a word in the documents that hold a "
                "better-ranked one (Mimno et al. 2011)."},
    {.name = "u_mass", .meaning = "UMass coherence as gensim has it: a mean over pairs."},
    {.name = "pmi",
     .meaning = "The median over pairs of pointwise mutual information in whole documents (after "
                "Newman et al. 2010). It is −∞ where most pairs never meet.",
     .can_be_infinite = true},
    {.name = "ref_pmi",
     .meaning = "Wikipedia coherence: the median over pairs of pointwise mutual information in "
                "the reference corpus (after Newman et al. 2010). It is −∞ where most pairs never "
                "meet.",
     .can_be_infinite = true},
    {.name = "loglik",
     .meaning = "The sum of the log probabilities that the topic gives its own top words.",
     .can_be_infinite = true},
    {.name = "title_match",
     .meaning = "Search coherence: the topic's words are a query, and are counted in the titles "
                "of its best hits."},
    {.name = "diversity", .meaning = "The share of a model's top words that are distinct."},
    {.name = "perplexity",
     .meaning = "How well the model predicts held-out documents: exp(−log-likelihood / tokens).",
     .lower_is_better = true},
    {.name = "perplexity_se", .meaning = "The standard error of perplexity from sampling."},
    {.name = "log_perplexity", .meaning = "−log-likelihood / tokens.", .lower_is_better = true},
};

const struct legend *legend_of(const char *name)
{
    static const struct legend unknown = {0};
    for (size_t i = 0; i < COUNT_OF(legends); i++)
        if (span_equal_nocase(span_of(name), span_of(legends[i].name)))
            return &legends[i];
    return &unknown;
}
