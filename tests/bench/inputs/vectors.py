"""Word vectors, and queries whose words all have one."""

import gzip
import random
import re
import shutil
from pathlib import Path

from work import data, made, recipe, texts, write_lines

from inputs.names import QUERIES, distinct


def words(text: str) -> list[str]:
    return re.findall("[a-z0-9]+", text.lower())


@recipe("words50.bin")
def published_vectors(out: Path) -> None:
    shutil.copyfile(data("link/vectors/words50.bin"), out)


@recipe("words384.bin")
def trained_vectors(out: Path) -> None:
    """word2vec on MEDIC's names and definitions and on the NCBI abstracts."""
    from gensim.models import Word2Vec

    release = gzip.decompress(data("link/medic/CTD_diseases-2017.tsv.gz").read_bytes()).decode()
    rows = [line.split("\t") for line in release.splitlines() if not line.startswith("#")]
    abstracts = data("link/ncbi/NCBItrainset_corpus.txt").read_text(encoding="utf-8")
    sentences = [f"{row[0]} {row[3]}" for row in rows]
    sentences += texts(made("medic.tsv")) + re.findall(r"\|[ta]\|(.*)", abstracts)
    corpus = [words(sentence) for sentence in sentences]
    model = Word2Vec(corpus, vector_size=384, sg=1, min_count=1, epochs=10, workers=1, seed=1)
    model.wv.save_word2vec_format(str(out), binary=True)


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
