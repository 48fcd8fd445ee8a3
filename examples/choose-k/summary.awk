# The scored topics, then perplex's rows after their K, become a row for each K.
BEGIN { FS = OFS = "\t" }

NR == FNR {
    if (FNR > 1 && $4 != "NA") {
        npmi[$1] += $4
        topics[$1]++
    }
    next
}

# Folds are pooled by their tokens, not averaged by their perplexities.
{
    if (!($1 in tokens))
        order[++count] = $1
    tokens[$1] += $3
    loglik[$1] += $5
}

END {
    print "k", "perplexity", "c_npmi"
    for (i = 1; i <= count; i++) {
        k = order[i]
        print k, tokens[k] ? exp(-loglik[k] / tokens[k]) : "NA", topics[k] ? npmi[k] / topics[k] : "NA"
    }
}
