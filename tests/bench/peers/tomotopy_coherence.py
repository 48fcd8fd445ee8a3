"""tomotopy's coherence of each topic: MEASURE TOPICS CORPUS."""

import sys

import tomotopy

from peers import records, token_lists

measure, topics_path, corpus_path = sys.argv[1:]
topics = token_lists(topics_path)
corpus = tomotopy.utils.Corpus()
for _, text in records(corpus_path):
    corpus.add_doc(text.split())
targets = {word for topic in topics for word in topic}
coherence = tomotopy.coherence.Coherence(corpus, coherence=measure, targets=targets)
print(*(coherence.get_score(words=topic) for topic in topics), sep="\n")
