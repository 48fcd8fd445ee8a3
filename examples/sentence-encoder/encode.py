"""encode.py MODEL STREAM OUT.npy: a vector for the text of each record of a stream."""

import sys

import numpy
from sentence_transformers import SentenceTransformer

model, stream, out = sys.argv[1:]
with open(stream, encoding="utf-8-sig", newline="\n") as lines:
    # The text is the last field, and a blank line is no record.
    texts = [line.split("\t")[-1].strip() for line in lines if line.encode().strip()]
numpy.save(out, SentenceTransformer(model).encode(texts))
