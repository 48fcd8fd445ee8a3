"""topic-report scores a topic as it was given, or not at all."""

import itertools
import math
import random
import re
import unicodedata
from pathlib import Path

import pytest
from harness import fails, rows, run, run_everywhere

REPORT = "topic-report --format tsv --digits 12"
Y = "river water\nriver water\nriver bank\nloan\n"


def table(text):
    header, *body = rows(text)
    return [dict(zip(header, row, strict=True)) for row in body]


def npmi(topics, corpus, options=""):
    Path("topics").write_text("".join(f"{i}\t{topic}\n" for i, topic in enumerate(topics)))
    done = run(f"topic-report --format tsv -t topics {options}", corpus)
    return [row["c_npmi"] for row in table(done.out)], done.err


@pytest.mark.parametrize(
    "rules, word, cause",
    [
        ("--stop en", "the of and to in", "by --stop"),
        ("--stop en --stem en", "will", "by --stop"),
        ("--stop en", "T-bank", "in part removed"),
        ("--min-length 3", "of", "by --min-length"),
        ("", "--", "letters or digits"),
        ("", "bank🙂", "letters or digits"),
    ],
)
def test_a_word_that_the_rules_remove_is_missing(rules, word, cause):
    corpus = Y.replace("loan", "loan of the willing T-bank🙂")
    scores, message = npmi([f"river water {word}"], corpus, rules)
    assert scores == ["NA"] and cause in message and message.count("\n") == 1
    assert npmi([f"river water {word}"], corpus, f"{rules} --missing skip")[0] == ["0.415037"]


def test_diversity_counts_the_words_as_given():
    Path("topics").write_text("0\triver water the of and to in\n1\trivers loan the\n")
    (summary,) = table(run(f"{REPORT} -t topics --stop en --stem en --summary", Y).out)
    assert summary["diversity"] == "0.9"


@pytest.mark.parametrize("word, other", [("c++", "c"), ("c#", "c++"), ("#apple", "apple")])
def test_signs_count(word, other):
    corpus = f"{word} java\n({word.upper()}), java\n{other} python\n{other} python\n"
    assert npmi([f"{word} java"], corpus) == (["1"], "")
    assert npmi([f"{word} python"], f"{other} python\n")[0] == ["NA"]
    pipe = "tokenize --topics topics > t; tokenize | cooc-count -t t | pmi -t t"
    assert rows(run(pipe, corpus).out)[0][1] == "NA"


@pytest.mark.parametrize(
    "topic, text, options",
    [
        ("covid19 email", "COVID-19 by e-mail", ""),
        ("sothebys cafe", "Sotheby’s café", "--stop en"),
        ("sao_paulo covid19_vaccine", "São Paulo: COVID-19 vaccine", ""),
        ("emails ecole", "l'école, e-mail", "--stem en"),
    ],
)
def test_a_word_is_looked_for_as_trainers_respell(topic, text, options):
    scores, message = npmi([topic], f"{text}\n{text}\nbread\n", options)
    assert scores == ["1"] and "respelt" in message


def test_a_word_that_the_corpus_has_as_spelt_is_not_respelt():
    assert npmi(["well done"], "we'll go\n" * 9 + "well done\n") == (["1"], "")
    assert npmi(["año nuevo"], "ano nuevo\n")[0] == ["NA"]


PIECES = (
    "c c++ C# #tag tag @tag r&d r-d e-mail email mail co-op coop Café cafe naïve x-ray "
    "U.S. new York a b o'k"
).split()
WORDS = "c c++ c# #tag tag r&d email coop cafe naive xray us new_york ok a b".split()


def oracle_places(pieces, word):
    """The word's tokens, first and last, as it is spelt and as it is respelt."""
    spelt, respelt, tokens = [], [], []
    for piece in map(str.lower, pieces):
        parts = re.findall(r"\w+", piece)
        place = (len(tokens), len(tokens) + len(parts) - 1)
        tokens += parts
        if piece == word and not word.isalnum():
            spelt.append(place)
        if unicodedata.normalize("NFD", "".join(parts)).encode("ascii", "ignore") == word.encode():
            respelt.append(place)
    parts = word.split("_")
    spelt += [
        (i, i + len(parts) - 1) for i in range(len(tokens)) if tokens[i:][: len(parts)] == parts
    ]
    return spelt, respelt, len(tokens)


def oracle_windows(documents, word):
    found = [oracle_places(pieces, word) for pieces in documents]
    is_spelt = any(spelt for spelt, _, _ in found)
    return [
        any(
            start <= first and last < start + 10 for first, last in (spelt if is_spelt else respelt)
        )
        for spelt, respelt, length in found
        for start in range(max(length - 9, 1))
    ]


@pytest.mark.parametrize("seed", range(2))
def test_agrees_with_the_oracle_whatever_the_other_topics(seed):
    rng = random.Random(seed)
    early = [piece for piece in PIECES if piece not in ("email", "coop", "cafe")]
    documents = [rng.choices(early, k=rng.randrange(1, 25)) for _ in range(150)]
    documents.append(rng.sample(["email", "coop", "cafe"], seed + 1))
    # Labels spread the documents over several batches.
    Path("corpus").write_text("".join(f"{'x' * 4000}\t{' '.join(d)}\n" for d in documents))
    pairs = list(itertools.combinations(WORDS, 2))
    Path("topics").write_text("".join(f"{i}\t{a} {b}\n" for i, (a, b) in enumerate(pairs)))
    found = table(run_everywhere(f"{REPORT} {{j}} -t topics --measures c_uci corpus").out)
    windows = {word: oracle_windows(documents, word) for word in WORDS}
    for row, (a, b) in zip(found, pairs, strict=True):
        both = sum(map(min, windows[a], windows[b])) / len(windows[a])
        apart = sum(windows[a]) * sum(windows[b]) / len(windows[a]) ** 2
        assert float(row["c_uci"]) == pytest.approx(math.log((both + 1e-12) / apart), abs=1e-9)
    for row in rng.sample(found, 5):
        alone = run(f"{REPORT} -t - --measures c_uci corpus", f"0\t{row['words']}\n").out
        assert table(alone)[0]["c_uci"] == row["c_uci"]


def test_very_many_documents_that_wait_for_a_respelling():
    corpus = ("e-mail x-ray " * 20 + "\nbread\n") * 12000
    assert npmi(["email xray"], corpus, "-j3 --measures c_npmi")[0] == ["1"]


def test_search_coherence_knows_signs_and_respellings():
    Path("reference").write_text("C++ and E-mail\tc++ e-mail\nC and mail\tc++ mail\nC#\tc#\n")
    Path("topics").write_text("0\tc++ email\n")
    (row,) = table(run(f"{REPORT} -t topics --reference reference reference").out)
    assert row["title_match"] == "2" and row["ref_c_npmi"] == row["c_npmi"] != "NA"


def test_text_that_is_split_into_words():
    corpus = "京都 観光\n京都 観光\n東京都 知事\n東京都 知事\n"
    assert npmi(["京都 観光"], corpus, "--segmented")[0] == ["1"]
    fails("topic-report -t topics", "--segmented", stdin=corpus)


@pytest.mark.parametrize("labels", ["", "d1\t", "doc-12\t2019\t"])
def test_a_reference_with_no_titles(labels):
    Path("reference").write_text("".join(labels + line for line in Y.splitlines(True)))
    Path("topics").write_text("river water\n")
    done = run("topic-report --format tsv -t topics --reference reference", Y)
    (row,) = table(done.out)
    assert (row["title_match"], row["ref_c_npmi"], row["ref_c_v"]) == ("NA", "0.415037", row["c_v"])
    assert "no titles" in done.err


def test_many_missing_words_get_one_line_and_no_false_advice():
    _, message = npmi([f"river absent{i} gone{i}" for i in range(100)], Y)
    assert message.count("\n") == 1 and "100 topics" in message and "--stem" not in message
