"""Writes vector files, and ranks names the plain way."""

import numpy as np
from harness import rows


def text_vectors(vectors, header=True):
    lines = [f"{key} {' '.join(map(repr, map(float, row)))}\n" for key, row in vectors.items()]
    dims = len(next(iter(vectors.values())))
    return (f"{len(vectors)} {dims}\n" * header + "".join(lines)).encode(errors="surrogateescape")


def binary_vectors(vectors, end=b"\n"):
    dims = len(next(iter(vectors.values())))
    return f"{len(vectors)} {dims}\n".encode() + b"".join(
        key.encode(errors="surrogateescape") + b" " + np.array(row, "<f4").tobytes() + end
        for key, row in vectors.items()
    )


def answers(text):
    """For each mention, its (name, score) pairs."""
    found = []
    for *_, rank, score, _, name in rows(text):
        if int(rank) <= 1:
            found.append([])
        if int(rank):
            found[-1].append((name, float(score)))
    return found


def check_full_lists(text, names, name_vectors, mention_vectors):
    """Every name with a vector is listed, with its cosine in double precision, in order."""
    name_vectors = np.array(name_vectors, float)
    lengths = np.linalg.norm(name_vectors, axis=1)
    listed = [name for name, length in zip(names, lengths, strict=True) if length]
    units = name_vectors[lengths > 0] / lengths[lengths > 0, None]
    for found, vector in zip(answers(text), np.array(mention_vectors, float), strict=True):
        if not vector.any():
            assert not found
            continue
        assert sorted(name for name, _ in found) == sorted(listed)
        scores = dict(found)
        cosines = units @ vector / np.linalg.norm(vector)
        assert np.abs([scores[name] for name in listed] - cosines).max() < 1e-6
        assert found == sorted(found, key=lambda hit: (-hit[1], len(hit[0]), hit[0].encode()))
