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
                "better-ranked one (Mimno et al. 2011).",
     .is_sum = true},
    {.name = "c_p",
     .meaning = "The mean over pairs of how much a better-ranked word raises the chance of the "
                "other, from −1 to 1 (Röder et al. 2015)."},
    {.name = "unmet",
     .meaning = "The share of a topic's pairs of words that never meet in the corpus.",
     .lower_is_better = true},
    {.name = "emb_coherence", .meaning = "The mean cosine between the vectors of a topic's words."},
    {.name = "exclusivity",
     .meaning = "The sum over a topic's words of how frequent each is in it and how rare in the "
                "other topics (FREX, as in R's stm).",
     .is_sum = true},
    {.name = "ref_c_npmi", .meaning = "c_npmi in the reference corpus."},
    {.name = "ref_c_v", .meaning = "c_v in the reference corpus."},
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
     .can_be_infinite = true,
     .is_sum = true},
    {.name = "title_match",
     .meaning = "Search coherence: the topic's words are a query, and are counted in the titles "
                "of its best hits.",
     .is_sum = true},
    {.name = "diversity", .meaning = "The share of a run's top words that are distinct."},
    {.name = "irbo",
     .meaning =
         "1 − the mean rank-biased overlap between a run's topics: 1 if they share no word."},
    {.name = "stability",
     .meaning = "The mean rank-biased overlap between matched topics of a model's runs: 1 if every "
                "run finds the same topics."},
    {.name = "purity",
     .meaning = "The share of documents that have the commonest class of their topic."},
    {.name = "inverse_purity",
     .meaning = "The share of documents that have the commonest topic of their class."},
    {.name = "nmi",
     .meaning =
         "Normalised mutual information between documents' classes and topics, from 0 to 1."},
    {.name = "ari",
     .meaning = "Adjusted Rand index of documents' classes and topics: 0 is chance, and 1 is full "
                "agreement."},
    {.name = "perplexity",
     .meaning = "How well the model predicts held-out documents: exp(−log-likelihood / tokens).",
     .lower_is_better = true},
    {.name = "perplexity_se", .meaning = "The standard error of one run's perplexity."},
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
