"""doc-topics."""

import random
from pathlib import Path

import pytest
from harness import data, fails, rows, run, run_everywhere
from model_oracle import dirichlet, importing, mean_field_lda, write_documents, write_model

MODEL = "1\tloan\t3\n1\tbank\t1\n1\tvoid\t0\n0\triver\t3\n0\tbank\t1\n"
FIT = "doc-topics -m model.tsv"


@pytest.fixture(autouse=True)
def model(in_scratch_folder):
    Path("model.tsv").write_text(MODEL)


@pytest.mark.parametrize("count", [3, 11])
def test_weights_and_topics_equal_the_oracle(count):
    rng = random.Random(count)
    topics = [dirichlet(rng, [0.2] * 40) for _ in range(count)]
    alpha = [rng.uniform(0.05, 1) for _ in topics]
    write_model(topics, [[f"alpha {a!r}"] for a in alpha])
    documents = [rng.choices(range(40), k=rng.randint(1, 20)) for _ in range(8)]
    write_documents(documents)
    wanted = [mean_field_lda(topics, alpha, document, 300)[1] for document in documents]
    found = rows(run_everywhere(FIT + " {j} --weights --digits 17 documents.tsv").out)
    for row, weights in zip(found, wanted, strict=True):
        assert list(map(float, row)) == pytest.approx(weights, abs=1e-6)
    best = [weights.index(max(weights)) for weights in wanted]
    assert list(map(int, run(f"{FIT} documents.tsv").out.split())) == best


def test_labels_header_ties_and_documents_without_a_known_word():
    text = "id\ttext\na\triver bank\nb\tloan void\nc\tbank\nd\tother void\ne\t\n"
    done = run(f"{FIT} -H --alpha 0.5", text)
    assert done.out == "id\ttopic\na\t0\nb\t1\nc\t0\nd\tNA\ne\tNA\n"
    assert "knows no word" in done.err
    found = rows(run(f"{FIT} -H --alpha 0.5 --weights", text).out)
    assert found[0] == ["id", "0", "1"] and found[4] == ["d", "NA", "NA"]
    assert found[2:4] == [["b", "0.25", "0.75"], ["c", "0.5", "0.5"]]


def test_refusals():
    fails(FIT, "has no prior", "--alpha", stdin="river\n")
    fails(f"{FIT} --alpha 1", "tokenize", stdin="River, bank.\n")
    fails("doc-topics", "with -m", status=2)


@pytest.mark.parametrize("trainer", ["mallet", "ctm"])
def test_the_topic_has_the_greatest_weight(trainer):
    run(f"{importing(trainer)} > model.tsv")
    documents = data("topic/nsf/test.tsv")
    best = rows(run(f"{FIT} -j3 {documents}").out)
    mixtures = rows(run(f"{FIT} -j1 --weights --digits 12 {documents}").out)
    for (label, topic), (same_label, *cells) in zip(best, mixtures, strict=True):
        weights = list(map(float, cells))
        assert label == same_label and sum(weights) == pytest.approx(1)
        assert weights[int(topic)] == max(weights)
