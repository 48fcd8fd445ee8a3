"""All pairs' document counts as scikit-learn's XᵀX: CORPUS [print]."""

import sys

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from peers import texts

vectorizer = CountVectorizer(analyzer=str.split, binary=True, dtype=np.int32)
documents = vectorizer.fit_transform(texts(sys.argv[1]))
counts = documents.T @ documents
if len(sys.argv) > 2:
    words = vectorizer.get_feature_names_out()
    upper = sparse.triu(counts)
    for a, b, count in zip(words[upper.row], words[upper.col], upper.data, strict=True):
        print("doc", a, b if a != b else "", count, sep="\t")
    print("doc", "", "all", documents.shape[0], sep="\t")
