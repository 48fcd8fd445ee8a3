"""Word vectors, queries whose words all have one, and a sentence encoder's vectors."""

import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

from work import data, lines, made, recipe, texts, write_lines

from inputs.names import QUERIES, distinct


def words(text: str) -> list[str]:
    return re.findall("[a-z0-9]+", text.lower())


@recipe("words50.bin")
def published_vectors(out: Path) -> None:
    shutil.copyfile(data("link/vectors/words50.bin"), out)


@recipe("medic.reworded")
def reworded_names(out: Path) -> None:
    """Names with one word replaced. No two have the same words, so no two have the same vector."""
    from gensim.models import KeyedVectors

    known = KeyedVectors.load_word2vec_format(made("words50.bin"), binary=True).key_to_index
    names = [[word for word in words(name) if word in known] for name in texts(made("medic.tsv"))]
    names = [name for name in names if len(name) > 1]
    rng = random.Random(4)

    def draw() -> str:
        name = rng.choice(names).copy()
        name[rng.randrange(len(name))] = rng.choice(rng.choice(names))
        return " ".join(sorted(name))

    write_lines(out, distinct(QUERIES, draw))


@recipe("medic.tsv.words50.npy", "medic.reworded.words50.npy")
def pooled(out: Path) -> None:
    """The direction of the sum of a phrase's word vectors, for each phrase that has any."""
    import numpy as np
    from gensim.models import KeyedVectors

    vectors = KeyedVectors.load_word2vec_format(made("words50.bin"), binary=True)
    rows = vectors.key_to_index
    phrases = texts(made(out.name.removesuffix(".words50.npy")))
    known = ([rows[w] for w in re.findall(r"\w+", phrase) if w in rows] for phrase in phrases)
    sums = np.array([vectors.vectors[found].sum(axis=0) for found in known if found])
    np.save(out, sums / np.linalg.norm(sums, axis=1, keepdims=True))


@recipe("ncbi.tsv")
def real_mentions(out: Path) -> None:
    """The mentions of the NCBI corpus, as they are written there."""
    files = (data(f"link/ncbi/NCBI{name}set_corpus.txt") for name in ("train", "develop"))
    rows = (line.split("\t") for file in files for line in lines(file))
    write_lines(out, (row[3] for row in rows if len(row) > 3))


@recipe("medic.npy", "ncbi.npy")
def encoded(out: Path) -> None:
    command = [sys.executable, "-m", "peers.sentence_encoder"]
    subprocess.run([*command, made(f"{out.stem}.tsv"), out], check=True)
