"""Topic models and their topics."""

import gzip
import random
import shlex
import subprocess
from collections import Counter
from pathlib import Path

import numpy as np
from work import data, lines, made, mallet, recipe, texts, write_lines

TOPICS = 100
ALPHA = 0.1
SMOOTHING = 0.01


@recipe("gcide.model")
def lda_model(out: Path) -> None:
    """LDA on the dictionary, less its commonest and its rare words."""
    import tomotopy

    model = tomotopy.LDAModel(k=TOPICS, alpha=ALPHA, eta=SMOOTHING, min_df=15, rm_top=150, seed=1)
    model.optim_interval = 0
    for text in texts(made("gcide.tok")):
        model.add_doc(text.split())
    model.train(100, workers=1)
    counts: list[Counter[int]] = [Counter() for _ in range(TOPICS)]
    for document in model.docs:
        for word, topic in zip(document.words, document.topics, strict=True):
            if topic >= 0:
                counts[topic][word] += 1
    vocabulary = list(model.used_vocabs)
    with out.open("w", encoding="utf-8") as file:
        for topic, words in enumerate(counts):
            file.write(f"{topic}\t\talpha {ALPHA}\n{topic}\t\tdefault {SMOOTHING}\n")
            for word, count in words.most_common():
                file.write(f"{topic}\t{vocabulary[word]}\t{count + SMOOTHING}\n")


def weights() -> list[tuple[int, str, float]]:
    rows = (line.split("\t") for line in lines(made("gcide.model")))
    return [(int(topic), word, float(weight)) for topic, word, weight in rows if word]


@recipe("gcide.npz")
def dense_model(out: Path) -> None:
    """The same model as the Python peers load it fastest."""
    rows = weights()
    columns = {word: column for column, word in enumerate(sorted({row[1] for row in rows}))}
    topics = np.full((TOPICS, len(columns)), SMOOTHING)
    for topic, word, weight in rows:
        topics[topic, columns[word]] = weight
    topics /= topics.sum(axis=1, keepdims=True)
    np.savez(out, topics=topics, words=list(columns), alpha=ALPHA)


@recipe("gcide.topics")
def top_words(out: Path) -> None:
    topics: list[list[str]] = [[] for _ in range(TOPICS)]
    for topic, word, _ in weights():
        topics[topic].append(word)
    write_lines(out, (f"{topic}\t{' '.join(words[:10])}" for topic, words in enumerate(topics)))


@recipe("gcide-1000.topics", "gcide-10000.topics")
def many_topics(out: Path) -> None:
    """Each is ten of the best hundred words of one of the model's topics."""
    topics: list[list[str]] = [[] for _ in range(TOPICS)]
    for topic, word, _ in weights():
        topics[topic].append(word)
    rng = random.Random(3)
    drawn = (rng.sample(topics[n % TOPICS][:100], 10) for n in range(int(out.stem.split("-")[1])))
    write_lines(out, (f"{number}\t{' '.join(words)}" for number, words in enumerate(drawn)))


@recipe("nsf-mallet")
def mallet_evaluator(out: Path) -> None:
    """MALLET's own files for the model in the state file, and for the held-out documents."""
    out.mkdir()
    (out / "train.tsv").write_bytes(gzip.decompress(data("topic/nsf/train.tsv.gz").read_bytes()))
    read = r"import-file --keep-sequence --line-regex '^(\S+)\t(.*)$' --label 0 --data 2"
    steps = (
        rf"{read} --token-regex '\S+' --input train.tsv --output train",
        "train-topics --input train --num-topics 20 --no-inference true --evaluator-filename model"
        f" --input-state '{data('topic/models/mallet/state.gz')}'",
        # Last, because it adds the held-out words to the training file's vocabulary.
        f"{read} --use-pipe-from train --input '{data('topic/nsf/test.tsv')}' --output test",
    )
    for step in steps:
        subprocess.run([mallet(), *shlex.split(step)], check=True, cwd=out, capture_output=True)
