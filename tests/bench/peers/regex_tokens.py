"""Tokens by a regular expression, then PyStemmer: DOCUMENTS [STOP-WORDS LANGUAGE]."""

import re
import sys
from unicodedata import normalize

from peers import records, texts

find_words = re.compile(r"\w+").findall
documents = (
    (labels, find_words(normalize("NFKC", text).casefold()))
    for labels, text in records(sys.argv[1])
)
if len(sys.argv) > 2:
    import Stemmer

    stop = frozenset(texts(sys.argv[2]))
    stem = Stemmer.Stemmer(sys.argv[3], maxCacheSize=10_000_000).stemWords
    documents = (
        (labels, stem([word for word in words if word not in stop])) for labels, words in documents
    )
sys.stdout.writelines(f"{labels}\t{' '.join(words)}\n" for labels, words in documents)
