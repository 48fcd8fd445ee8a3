"""--bpe splits as the real tools do: each unit has a random vector, so any other split shows."""

import random
import shutil
from pathlib import Path

import numpy as np
import pytest
from harness import ROOT, fails, rows, run
from vector_oracle import binary_vectors, check_full_lists


def check_splits(model, words, splits):
    units = sorted({unit for split in splits for unit in split})
    values = np.random.default_rng(0).standard_normal((len(units), 8)).astype("f4")
    vectors = dict(zip(units, values, strict=True))
    sums = [sum(vectors[unit].astype(float) for unit in split) for split in splits]
    Path("vectors").write_bytes(binary_vectors(vectors))
    Path("names").write_text("\n".join(words[:3]))
    done = run(f"cand-emb -d names -v vectors --bpe {model} --digits 9", "\n".join(words))
    check_full_lists(done.out, words[:3], sums[:3], sums)


def made_up_words(seed, letters, count):
    chance = random.Random(seed)
    words = ("".join(chance.choices(letters, k=chance.randint(1, 12))) for _ in range(count))
    return list(dict.fromkeys(words))


def training_and_test_words():
    """English, long runs of few letters, and letters that training never saw."""
    english = sorted(set(run(f"cat {ROOT}/man/*.[157] | tr '\\t' ' ' | tokenize").out.split()))
    training = english[::2] + made_up_words(1, "aabéя", 1000)
    return training, list(dict.fromkeys(english + made_up_words(2, "aaabéяøω", 2000)))


def split_by(command, words):
    return [line.split() for line in run(command, "\n".join(words) + "\n").out.splitlines()]


@pytest.mark.parametrize("flags", ["", "--byte_fallback", "--treat_whitespace_as_suffix"])
def test_against_sentencepiece(flags):
    if not shutil.which("spm_train"):
        pytest.skip("spm_train is absent (Debian: sentencepiece)")
    training, words = training_and_test_words()
    Path("text").write_text("\n".join(training))
    run(f"spm_train --input=text --model_prefix=m --model_type=bpe --vocab_size=900 {flags}")
    check_splits("m.vocab", words, split_by("spm_encode --model=m.model", words))
    fails("cand-emb -d names -v vectors --bpe m.model", "give the .vocab file")


@pytest.mark.parametrize("digits", ["0000000000", "0123456789"])
def test_digits_are_written_as_in_training(digits):
    """BPEmb's text has 0 for every digit."""
    if not shutil.which("spm_train"):
        pytest.skip("spm_train is absent (Debian: sentencepiece)")
    words = made_up_words(3, "aabc0123456789", 600)
    Path("text").write_text("\n".join(words).translate(str.maketrans("0123456789", digits)))
    run("spm_train --input=text --model_prefix=m --model_type=bpe --vocab_size=70")
    check_splits("m.vocab", words, split_by(f"tr 0-9 {digits} | spm_encode --model=m.model", words))
    run("cand-emb -d names -v vectors --bpe m.vocab --pack -o packed")
    unpacked = run("cand-emb -d names -v vectors --bpe m.vocab", "\n".join(words))
    assert run("cand-emb -d packed", "\n".join(words)).out == unpacked.out


@pytest.mark.parametrize("version", ["0.1", "0.2"])
def test_against_subword_nmt(version):
    if not shutil.which("subword-nmt"):
        pytest.skip("subword-nmt is absent (PyPI: subword-nmt)")
    training, words = training_and_test_words()
    codes = run("subword-nmt learn-bpe -s 600", " ".join(training)).out
    if version == "0.1":
        codes = "a </w>\ne </w>\n" + codes.partition("\n")[2]
    Path("codes").write_text(codes)
    check_splits("codes", words, split_by("subword-nmt apply-bpe -c codes", words))


def split_slowly(word, merges):
    symbols = [*word[:-1], word[-1] + "</w>"]
    while ranks := [
        merges.index(p) for p in zip(symbols, symbols[1:], strict=False) if p in merges
    ]:
        best, merged = merges[min(ranks)], []
        while symbols:
            taken = 2 if tuple(symbols[:2]) == best else 1
            merged.append("".join(symbols[:taken]))
            symbols = symbols[taken:]
        symbols = merged
    return [f"{symbol}@@" for symbol in symbols[:-1]] + [symbols[-1].removesuffix("</w>")]


@pytest.mark.parametrize("seed", range(4))
def test_merges_in_any_order(seed):
    """A merge may make a pair of better rank, which must wait for the other copies."""
    chance = random.Random(seed)
    symbols = ["a", "b", "aa", "ab", "ba", "bb", "aba"]
    merges = [(left, right + end) for left in symbols for right in symbols for end in ("", "</w>")]
    merges = chance.sample(merges, 70)
    lines = ["#version: 0.2", *(" ".join(merge) for merge in merges + merges[:5])]
    Path("codes").write_text("\ufeff" + "\r\n".join(lines))
    words = made_up_words(seed, "ab", 500)
    check_splits("codes", words, [split_slowly(word, merges) for word in words])


def test_the_longest_token():
    Path("vocab").write_text("<unk>\t0\naa\t-0\naaaa\t-1\n▁\t-2\na\t-3\n")
    splits = [["▁", "a"], ["▁", "aa"], ["▁", "aa", "a"], ["▁"] + ["aaaa"] * 16383 + ["aa", "a"]]
    check_splits("vocab", ["a", "aa", "aaa", "a" * 65535], splits)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        ("", "no pieces or merges"),
        ("<unk>\t0\n▁a\t-3.25\n", ":2: the score is not a BPE model's"),
        ("<unk>\t0\n▁a\n", ":2: expected a piece"),
        ("#version: 0.3\n", ":1: only versions"),
        ("a b\nab\n", ":2: expected two symbols"),
    ],
)
def test_bad_models(model, cause):
    Path("model").write_text(model)
    Path("names").write_text("a\n")
    fails("cand-emb -d names -v <(echo a 1 0) --bpe model", "model", cause)


def test_a_word_of_unknown_characters_matches_nothing():
    Path("model.vocab").write_text("<unk>\t0\n▁a\t-0\n▁\t-1\na\t-2\n")
    Path("vectors").write_text("▁a 1 1\n▁ 1 0\na 0 1\n")
    Path("names").write_text("火山\na\n")
    done = run("cand-emb -d names -v vectors --bpe model.vocab", "диабет\na\n")
    assert [row[-1] for row in rows(done.out)] == ["", "a"]
