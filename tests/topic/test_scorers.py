"""exclusivity and emb-coherence."""

import math
import random
import statistics
from itertools import combinations
from pathlib import Path

import pytest
from harness import fails, rows, run, run_everywhere
from model_oracle import exclusivity, read_model

MODEL = "0\ta\t3\n0\tb\t1\n0\tc\t0\n1\tb\t1\n1\td\t1\n"
VECTORS = "River 1 0\nwater 1 1\nloan 0 2\nnothing 0 0\n"


def scores(done):
    return [row[-2] if row[-2] == "NA" else float(row[-2]) for row in rows(done.out)]


def dense_model(rng):
    """Some words are too unlikely for a double, in one topic or in all."""
    return "".join(
        f"{k}\tw{w}\t{rng.uniform(1, 9)}e-{rng.randint(0, 5) + 330 * (w % 50 in (0, k + 1))}\n"
        for k in range(4)
        for w in range(2500)
    )


def sparse_model(rng):
    """Counts with smoothing, as MALLET has them, so most ranks are tied."""
    return "".join(
        f"{k}\t\tdefault 0.25\n"
        + "".join(f"{k}\tw{w}\t{rng.randint(1, 4)}.25\n" for w in rng.sample(range(4000), 900 + k))
        for k in range(4)
    )


@pytest.mark.parametrize("make", [dense_model, sparse_model])
def test_exclusivity_equals_the_oracle(make):
    rng = random.Random(1)
    text = make(rng)
    Path("model").write_text(text)
    topics, _ = read_model(text)
    anyhow = "".join(f"{k}\t{' '.join(rng.sample(list(topics[k]), 60))}\n" for k in topics)
    Path("topics").write_text(run("top-words -n 60 model").out + anyhow)
    found = rows(run_everywhere("exclusivity {j} -n 60 -m model --digits 15 topics").out)
    assert len(found) == 8
    for name, score, words in found:
        assert float(score) == pytest.approx(exclusivity(topics, name, words.split()), abs=1e-11)


def test_exclusivity_by_hand():
    Path("model").write_text(MODEL)
    done = run("exclusivity -n 2 -m model", "0\ta b\n1\tb d\n0\ta z\n7\ta b\n")
    second = 1 / (0.7 / 0.75 + 0.3 / 0.875) + 1 / (0.7 + 0.3 / 0.875)
    assert scores(done) == pytest.approx([1.75, second, "NA", "NA"], abs=1e-5)
    assert "'z' is not in the model" in done.err and "no topic '7'" in done.err
    assert run("top-words -H model | exclusivity -H -m model").out.startswith("topic\texclusivity")
    fails("exclusivity -m model", "needs a label", stdin="a b\n")


def test_emb_coherence_equals_the_oracle():
    rng = random.Random(2)
    vectors = {f"w{w}": [rng.randint(-99, 99) / 8 for _ in range(37)] for w in range(200)}
    Path("vectors").write_text(
        "".join(f"{word} {' '.join(map(str, vector))}\n" for word, vector in vectors.items())
    )
    topics = [rng.sample(list(vectors), rng.randint(2, 14)) for _ in range(200)]
    text = "".join(f"t\t{' '.join(topic)}\n" for topic in topics)

    def cosine(a, b):
        return sum(x * y for x, y in zip(a, b, strict=True)) / math.hypot(*a) / math.hypot(*b)

    wanted = [
        statistics.fmean(cosine(vectors[a], vectors[b]) for a, b in combinations(topic[:10], 2))
        for topic in topics
    ]
    done = run_everywhere("emb-coherence {j} -v vectors --digits 17", text)
    assert scores(done) == pytest.approx(wanted, abs=1e-12)


def test_emb_coherence_scores_a_topic_whole_or_not_at_all():
    Path("vectors").write_text(VECTORS)
    topics = "t\triver WATER river\nt\triver water absent\nt\triver loan nothing\nt\triver\n"
    done = run("emb-coherence -v vectors", topics)
    assert scores(done) == [0.707107, "NA", "NA", "NA"]
    assert (
        "'absent' and 'nothing' are not in the vectors" in done.err and "fewer than two" in done.err
    )
    skipping = run("emb-coherence -v vectors --missing skip", topics)
    assert scores(skipping) == [0.707107, 0.707107, 0, "NA"]
    fails("emb-coherence", "with -v", status=2)


def test_emb_coherence_prefers_a_words_own_case():
    Path("vectors").write_text("Apple 1 0 0\napple 0 1 0\npear 0 1 0\nNASA 0 3 4\nNasa 1 0 0\n")
    topics = "t\tapple pear\nt\tApple pear\nt\tAPPLE Pear\nt\tnasa pear\n"
    assert scores(run("emb-coherence -v vectors", topics)) == [1, 0, 1, 0.6]
