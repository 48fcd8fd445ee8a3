"""doc-search against BM25 as it is defined."""

import gzip
import math
import random
from pathlib import Path

import pytest
from harness import EXAMPLE_DATA, VARIANT, data, fails, rows, run, run_everywhere


def times_in(tokens, word):
    parts = word.split("_")
    if len(parts) == 1:
        return tokens.count(word)
    apart = sum(tokens[at : at + len(parts)] == parts for at in range(len(tokens)))
    return tokens.count(word) + apart


def bm25(documents, words):
    """The scores of the documents that hold a word, by their positions."""
    count = sum(map(bool, documents))
    mean_length = sum(map(len, documents)) / count
    scores = {}
    for word in words:
        times = {at: n for at, tokens in enumerate(documents) if (n := times_in(tokens, word))}
        idf = math.log(1 + (count - len(times) + 0.5) / (len(times) + 0.5))
        for at, n in times.items():
            damping = 1.2 * (0.25 + 0.75 * len(documents[at]) / mean_length)
            scores[at] = scores.get(at, 0) + idf * n * 2.2 / (n + damping)
    return scores


def check_hits(hits, scores, k):
    """Each title is the document's position."""
    best = sorted(scores, key=lambda at: (-round(scores[at], 11), at))[:k]
    if not best:
        assert [hit[-3:] for hit in hits] == [["0", "", ""]]
        return
    assert [(int(hit[-3]), int(hit[-1])) for hit in hits] == list(enumerate(best, 1))
    assert [float(hit[-2]) for hit in hits] == pytest.approx([scores[at] for at in best], rel=1e-12)


@pytest.mark.parametrize(("seed", "count", "k"), [(0, 1, 50), (1, 60, 1000), (2, 14000, 50)])
def test_matches_the_oracle(seed, count, k):
    rng = random.Random(seed)
    vocabulary = [*"abcdef", "a_b", "ünï", "x" * 40, *(f"word{i}" for i in range(60))]
    weights = [1 / rank**1.5 for rank in range(1, len(vocabulary) + 1)]
    documents = [
        rng.choices(vocabulary, weights, k=rng.choice([0, 3, 8, 60])) for _ in range(count)
    ]
    documents[count // 2] = rng.choices(vocabulary, weights, k=9000)
    choices = [*vocabulary[:20], "b_a_a", "absent"]
    topics = [["absent"], *(rng.choices(choices, k=rng.randint(1, 8)) for _ in range(8))]
    Path("topics").write_text("".join(f"{i}\t{' '.join(t)}\n" for i, t in enumerate(topics)))
    corpus = "".join(f"{at}\t{' '.join(tokens)}\n" for at, tokens in enumerate(documents))
    hits = rows(run_everywhere(f"doc-search {{j}} -t topics -n 5 -k {k} --digits 17", corpus).out)
    assert [hit[0] for hit in hits] == sorted(hit[0] for hit in hits)
    for number, words in enumerate(topics):
        own = [hit for hit in hits if hit[:2] == [str(number), " ".join(words)]]
        check_hits(own, bm25(documents, list(dict.fromkeys(words))[:5]), k)


def test_real_abstracts():
    lines = gzip.decompress(data("topic/nsf/train.tsv.gz").read_bytes()).decode()
    documents = [row[-1].split() for row in rows(lines)]
    corpus = "".join(f"{at}\t{' '.join(tokens)}\n" for at, tokens in enumerate(documents))
    topics = data("topic/nsf/topics.tsv")
    hits = rows(run(f"doc-search -t {topics} --digits 17", corpus).out)
    for number, topic in enumerate(rows(topics.read_text())):
        check_hits(hits[50 * number : 50 * number + 50], bm25(documents, topic[-1].split()), 50)


def test_long_gaps_and_high_counts():
    documents = [["a"] for _ in range(13000)]
    for at, times in [(0, 15), (4095, 16), (8191, 1), (12288, 70000)]:
        documents[at] = ["b"] * times
    Path("topics").write_text("a\nb\n")
    corpus = "".join(f"{at}\t{' '.join(tokens)}\n" for at, tokens in enumerate(documents))
    check_hits(
        rows(run("doc-search -t topics --digits 17", corpus).out)[50:], bm25(documents, "b"), 50
    )


def test_a_corpus_that_waits_in_a_temporary_file():
    rng = random.Random(3)
    documents = [rng.choices("abcdefgh", k=rng.randint(1, 6)) for _ in range(7000)]
    documents[-1] = ["last"]
    Path("topics").write_text("a b\nh last\n")
    # Long titles fill the memory soonest.
    lines = (f"{at:{2000 + at % 7}}\t{' '.join(tokens)}\n" for at, tokens in enumerate(documents))
    Path("corpus").write_text("".join(lines))
    hits = rows(run_everywhere("doc-search {j} -t topics -k 300 --digits 17 corpus").out)
    check_hits(hits[:300], bm25(documents, "ab"), 300)
    check_hits(hits[300:], bm25(documents, ["h", "last"]), 300)
    fails("TMPDIR=absent doc-search -t topics corpus", "absent: a temporary file")


def test_many_topics_keep_their_order():
    Path("topics").write_text("".join(f"{i}\t{'abc'[i % 3]}\n" for i in range(5000)))
    hits = rows(run("doc-search -t topics -j3", "A\ta\nB\tb\nC\tc\n" + "D\td\n" * 99).out)
    assert [(hit[0], hit[-1]) for hit in hits] == [(str(i), "ABC"[i % 3]) for i in range(5000)]


def test_the_title_is_the_last_label_unless_another_is_named():
    Path("topics").write_text("a\n")
    Path("headed").write_text("topic\twords\n0\ta\n")

    def title(options, corpus):
        return rows(run(f"doc-search {options}", corpus).out)[-1][-1]

    assert title("-t topics", "d1\tOne\ta\n") == "One"
    assert title("-t topics --title 1", "d1\tOne\ta\n") == "d1"
    assert title("-t topics --text 2 --title 1", "One\ta\turl\n") == "One"
    assert title("-t headed -H", "Title\turl\ttext\nOne\tu\ta\n") == "One"
    done = run("doc-search -t topics", "b\n\na\n")
    assert rows(done.out)[0][-1] == "3" and "line numbers" in done.err


def test_header_passes_to_title_match():
    Path("topics").write_text("topic\twords\n0\ta b\n")
    done = run("doc-search -H -t topics | title-match -H", "title\ttext\nA or B\ta\nB\tc\n")
    assert done.out == "topic\ttitle_match\twords\n0\t2\ta b\n"


def test_stems_are_mapped_back_for_a_corpus_of_whole_words():
    corpus = EXAMPLE_DATA / "corpus.tsv"
    run(f"tokenize --stem en --stem-map stems {corpus}; tokenize {corpus} > words")
    search = "doc-search -t - words | title-match"
    assert run(search, "galaxi telescop\n").out == "0\tgalaxi telescop\n"
    done = run(f"tokenize --topics --unstem stems | {search}", "galaxi telescop\n")
    assert done.out == "3\tgalaxy telescope\n"


def test_bad_input():
    Path("topics").write_text("a b\n")
    fails("doc-search", "-t", status=2)
    fails("doc-search -t topics", "no documents")
    fails("doc-search -t topics", ":2:", "tokenize", stdin="t\ta\nu\tA b.\n")
    assert len(rows(run("doc-search -t topics --as-is", "t\ta\nu\tA b.\n").out)) == 1
    Path("typed").write_text("A,b\n")
    assert "tokenize --topics" in run("doc-search -t typed", "t\ta b\n").err


@pytest.mark.skipif(bool(VARIANT), reason="this build can't run under a cap on memory")
def test_memory_does_not_follow_the_corpus():
    Path("topics").write_text("a\n")
    corpus = f"(yes '{'t' * 50}\ta b' | head -n 2000000; echo 'last\ta')"
    done = run(f"set +o pipefail; {corpus} | (ulimit -v 50000; doc-search -j1 -t topics)")
    assert rows(done.out)[0][-1] == "last"
