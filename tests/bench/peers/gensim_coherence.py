"""gensim's coherence of each topic: MEASURE,... TOPICS CORPUS whole|trimmed.

gensim's manual builds the dictionary from the whole corpus. One trimmed to the topics' words gives
the same scores sooner.
"""

import sys

from gensim.corpora import Dictionary
from gensim.models import CoherenceModel

from peers import token_lists

measures, topics_path, corpus_path, words = sys.argv[1:]
topics, corpus = token_lists(topics_path), token_lists(corpus_path)
dictionary = Dictionary(corpus if words == "whole" else topics)
columns = [
    CoherenceModel(
        topics=topics, texts=corpus, dictionary=dictionary, coherence=measure, topn=10, processes=1
    ).get_coherence_per_topic()
    for measure in measures.split(",")
]
for scores in zip(*columns, strict=True):
    print(*scores, sep="\t")
