"""Purity, inverse purity, NMI and ARI by scikit-learn: FILE. Only the measures are timed."""

import sys

import numpy as np
from sklearn import metrics

from peers import records, timed_call

classes, clusters = (
    np.unique(side, return_inverse=True)[1] for side in zip(*records(sys.argv[1]), strict=True)
)
with timed_call():
    table = metrics.cluster.contingency_matrix(classes, clusters)
    print(len(classes), *(table.max(axis=axis).sum() / len(classes) for axis in (0, 1)))
    print(metrics.normalized_mutual_info_score(classes, clusters))
    print(metrics.adjusted_rand_score(classes, clusters))
