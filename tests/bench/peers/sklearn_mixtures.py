"""scikit-learn's likeliest topic for each document: MODEL DOCUMENTS [converged].

With `converged` it runs far past its default tolerance, and writes the whole mixtures. Documents
with no word of the model are left out.
"""

import sys

import numpy as np
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer

from peers import texts

model = np.load(sys.argv[1])
converged = len(sys.argv) > 3
vectorizer = CountVectorizer(analyzer=str.split, vocabulary=model["words"].tolist())
counts = vectorizer.transform(texts(sys.argv[2]))
lda = LatentDirichletAllocation(n_components=len(model["topics"]))
lda.components_ = lda.exp_dirichlet_component_ = np.asfortranarray(model["topics"])
lda.doc_topic_prior_ = float(model["alpha"])
if converged:
    lda.set_params(mean_change_tol=1e-13, max_doc_update_iter=100_000)
mixtures = lda.transform(counts[counts.getnnz(axis=1) > 0])
np.savetxt(sys.stdout, mixtures if converged else mixtures.argmax(axis=1), "%.12g")
