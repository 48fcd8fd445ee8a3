#include "link/coverage/cutoffs.h"

enum {
    DEFAULT_CUTOFFS = 21
};

struct cutoffs cutoffs_parse(const char *ks, const char *thresholds)
{
    struct cutoffs cutoffs = {.fit_lists = !ks && !thresholds};
    if (cutoffs.fit_lists) {
        for (int i = 0; i <= DEFAULT_CUTOFFS; i++)
            ARRAY_PUSH(cutoffs.ranks, i < DEFAULT_CUTOFFS ? 1U << i : UINT64_MAX);
        return cutoffs;
    }
    for (struct span rest = span_of(ks ? ks : thresholds), item; span_split(&rest, ',', &item);) {
        uint64_t k;
        double threshold;
        if (ks && parse_count(span_trim(item), &k) && k)
            ARRAY_PUSH(cutoffs.ranks, k);
        else if (ks)
            fail_usage("-k takes whole numbers from 1, split by commas, not %s", quoted(item).text);
        else if (parse_real(span_trim(item), &threshold))
            ARRAY_PUSH(cutoffs.thresholds, threshold);
        else
            fail_usage("--min takes scores split by commas, not %s", quoted(item).text);
    }
    return cutoffs;
}

void cutoffs_release(struct cutoffs *cutoffs)
{
    free(cutoffs->ranks.items);
    free(cutoffs->thresholds.items);
}
