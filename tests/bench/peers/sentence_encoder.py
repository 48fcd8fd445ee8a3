"""Encode the text of each record by all-MiniLM-L6-v2 under onnxruntime: STREAM OUT.npy.

Only the encoding is timed, on one thread, in batches of texts of like length.
"""

import sys

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

from peers import texts, timed_call

MODEL = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
BATCH = 64


def encode(session: onnxruntime.InferenceSession, batch: list[list[int]]) -> NDArray[np.float32]:
    """The mean of each text's token vectors, at unit length."""
    ids = np.zeros((len(batch), max(map(len, batch))), np.int64)
    for row, tokens in zip(ids, batch, strict=True):
        row[: len(tokens)] = tokens
    mask = (ids != 0).astype(np.int64)
    feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
    sums: NDArray[np.float32] = (session.run(None, feed)[0] * mask[..., None]).sum(axis=1)
    return (sums / np.linalg.norm(sums, axis=1, keepdims=True)).astype(np.float32)


def main() -> None:
    stream, out = sys.argv[1:]
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.padding = None
    compiled = tokenizer.compile()
    phrases = texts(stream)
    vectors = np.zeros((len(phrases), DIMENSIONS), np.float32)
    with timed_call():
        tokens = [list(compiled.encode(phrase).ids) for phrase in phrases]
        order = np.argsort([len(ids) for ids in tokens], kind="stable")
        for rows in np.split(order, range(BATCH, len(order), BATCH)):
            vectors[rows] = encode(session, [tokens[row] for row in rows])
    np.save(out, vectors)


main()
