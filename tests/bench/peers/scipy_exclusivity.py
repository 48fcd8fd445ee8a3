"""Each topic's exclusivity, by ranking whole matrices as R's stm does: MODEL TOPICS."""

import sys

import numpy as np
from scipy.stats import rankdata

from peers import token_lists

model = np.load(sys.argv[1])
topics = model["topics"]
columns = {word: column for column, word in enumerate(model["words"].tolist())}
by_share = rankdata(topics / topics.sum(axis=0), axis=1) / len(columns)
by_probability = rankdata(topics, axis=1) / len(columns)
frex = 1 / (0.7 / by_share + 0.3 / by_probability)
for row, words in zip(frex, token_lists(sys.argv[2]), strict=True):
    print(row[[columns[word] for word in words]].sum())
