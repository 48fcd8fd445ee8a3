"""to-tsv's importers of topic models."""

import json
import math
import pickle
import random
import shutil
import struct
from collections import Counter
from decimal import Decimal
from pathlib import Path

import pytest
from harness import EXAMPLE_DATA, data, fails, rows, run, run_everywhere
from model_oracle import read_model

HEADER = "#doc source pos typeindex type topic\n#alpha : 0.5 1.0E-4 \n#beta : 0.25\n"
FILES = {
    "words": "river\nnew york\nbank\nloan\n",
    "state": HEADER + "0 NA 0 0 river 0\n",
    "m.other": "num_topics 2\nnum_terms 4\nalpha 0.1\n",
    "m.beta": " -0.1 -2.5 -760.5 -759.5\n -1 -2 -3 -inf\n",
    "m-param.txt": "num_topics 3\nnum_terms 4\n",
    "m-mu.dat": "0.5\n-1\n",
    "m-cov.dat": "2\n0.25\n0.25\n3\n",
    "m-log-beta.dat": "-1\n-2\n-3\n-4\n" * 3,
    "topics.dat": "00010 00000 00002 00000\n00000 00000 00000 00000\n00000 00000 00004 00000\n",
    "corpus.dat": "2 1:2 0:1\n0\n",
}
COMMANDS = {
    "mallet-state": "to-tsv mallet-state state",
    "lda-c": "to-tsv lda-c --vocab words m",
    "ctm": "to-tsv ctm --vocab words m",
    "hdp": "to-tsv hdp --vocab words topics.dat",
    "lda-c-corpus": "to-tsv lda-c-corpus --vocab words corpus.dat",
    "npy": "to-tsv npy --vocab words weights.npy",
}


@pytest.fixture(autouse=True)
def trainers_files(in_scratch_folder):
    shutil.copy(EXAMPLE_DATA / "weights.npy", ".")
    for name, text in FILES.items():
        Path(name).write_text(text)


def write_npy(matrix):
    shape = len(matrix), len(matrix[0])
    header = f"{{'descr': '<f8', 'fortran_order': False, 'shape': {shape}, }}\n".encode()
    values = b"".join(struct.pack(f"<{len(row)}d", *row) for row in matrix)
    Path("weights.npy").write_bytes(
        b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + values
    )


def parameters_of(text, name):
    return [list(map(float, topic[name])) for topic in read_model(text)[1].values()]


def test_mallet_sources_and_words_with_spaces_and_numbers():
    tokens = "0 /my 2 3 files/a 0 1 new york 1\n0 NA 1 0 2024 1\n1 NA 0 0 2024 1\n"
    done = run("to-tsv mallet-state", HEADER + tokens)
    weights = [row for row in rows(done.out) if row[1] and row[0] == "1"]
    assert weights == [["1", "2024", "2.25"], ["1", "new york", "1.25"]]
    assert parameters_of(done.out, "alpha") == [[0.5], [1e-4]] and not done.err
    assert "knew at least 8 words" in run("to-tsv mallet-state", HEADER + "0 NA 0 7 a 0\n").err


def test_mallet_phrases_that_hold_numbers():
    tokens = "0 NA 0 0 0 day 1\n0 NA 1 1 66 bar 1\n1 0 0 2 top 10 20 lists 1\n1 0 1 3 5 1\n"
    done = run("to-tsv mallet-state", HEADER + tokens)
    words = [row[1] for row in rows(done.out) if row[1] and row[0] == "1"]
    assert words == ["0 day", "66 bar", "top 10 20 lists", "5"] and not done.err


def test_lda_c_keeps_tiny_probabilities():
    text = run(COMMANDS["lda-c"]).out
    logs = [float(Decimal(weight).ln()) for _, word, weight in rows(text) if word]
    assert logs == pytest.approx(list(map(float, FILES["m.beta"].split())), abs=1e-12)
    assert rows(run("top-words", text).out)[0] == ["0", "river new_york loan bank"]
    assert parameters_of(text, "alpha") == [[0.1], [0.1]]


def test_ctm_pins_its_last_topic():
    text = run(COMMANDS["ctm"]).out
    assert parameters_of(text, "mean") == [[0.5], [-1], [0]]
    assert parameters_of(text, "cov") == [[2, 0.25, 0], [0.25, 3, 0], [0, 0, 0]]


def test_hdp_smooths_counts_and_shares_out_the_concentration():
    text = run(COMMANDS["hdp"] + " --smoothing 1 --concentration 2").out
    assert read_model(text)[0]["2"] == {
        word: Decimal(weight) / 8
        for word, weight in (("bank", 5), ("river", 1), ("new_york", 1), ("loan", 1))
    }
    assert parameters_of(text, "alpha") == [[1.5], [0], [0.5]]
    Path("model.tsv").write_text(text)
    assert 1 < float(rows(run("perplex -m model.tsv", "river loan bank\n").out)[1][5]) < 16


def test_hdp_faster_has_its_own_smoothing_and_keeps_its_settings():
    Path("final.topics").write_text("10 0 2 0\n0 0 4 0\n")

    def settings(arguments):
        text = run(f"to-tsv hdp --vocab words {arguments}").out
        return parameters_of(text, "default")[0] + parameters_of(text, "alpha")[1]

    assert settings("topics.dat")[0] == 0.5
    assert settings("final.topics") == settings("<final.topics") == [0.01, 0.25]
    Path("final.info").write_text("eta: 0.050000\ngamma: 1.000000\nalpha: 2.000000\n")
    assert settings("final.topics") == [0.05, 0.5]
    assert settings("--smoothing 3 final.topics") == [3, 0.5]


@pytest.mark.parametrize("name", ["lda-c", "ctm", "hdp"])
def test_vocabulary_with_words_past_the_training_set(name):
    wanted = run(COMMANDS[name]).out
    Path("words").write_text(FILES["words"] + "unseen\n")
    done = run(COMMANDS[name])
    assert done.out == wanted and "first 4 of the vocabulary's 5" in done.err


WORDS = ["river", "new york", "bank", "caf\u00e9\U0001f600"]
GENSIM_ROWS = "".join(sorted((f"{i}\t{word}\t5\n" for i, word in enumerate(WORDS)), reverse=True))


@pytest.mark.parametrize(
    "text",
    [
        "12\n" + GENSIM_ROWS,
        GENSIM_ROWS.replace("\n", "\r\n"),
        json.dumps(WORDS),
        json.dumps({word: i for i, word in enumerate(WORDS)}, sort_keys=True),
        "\ufeff" + json.dumps(dict(reversed(list(enumerate(WORDS)))), indent=1, ensure_ascii=False),
    ],
)
def test_vocabularies_as_trainers_leave_them(text):
    Path("words").write_text("\n".join(WORDS))
    wanted = run(COMMANDS["npy"]).out
    Path("words").write_text(text)
    assert run(COMMANDS["npy"]).out == wanted


def test_words_that_only_look_like_another_form():
    for words in ["[", "a", "]", "b"], ["12", "13", "{", "}"]:
        Path("words").write_text("\n".join(words))
        assert [row[1] for row in rows(run(COMMANDS["npy"]).out)[:4]] == words


def test_npy_prints_weights_in_full():
    matrix = [[1 / (k + 3), 5e-324, 0.0, 1e20 * k] for k in range(40)]
    write_npy(matrix)
    text = run_everywhere(COMMANDS["npy"] + " {j} --alpha 0.05").out
    assert [float(row[2]) for row in rows(text) if row[1]] == [x for row in matrix for x in row]
    assert parameters_of(text, "alpha") == [[0.05]] * 40


def test_npy_prints_as_printf_does():
    rng = random.Random(0)
    values = [rng.random() * 10.0 ** rng.randint(-310, 18) for _ in range(4000)]
    values += [rng.getrandbits(24) / 2 ** rng.randint(0, 40) for _ in range(4000)]
    values += [math.nextafter(10.0**e, to) for e in range(-40, 16) for to in (0, 10.0**e, 1e99, 1)]
    write_npy([values[i : i + 4] for i in range(0, len(values), 4)])
    assert [row[2] for row in rows(run(COMMANDS["npy"]).out)] == [f"{x:.17g}" for x in values]


def test_npy_names_an_earlier_failure():
    for writer in "tokenize absent", "(head -c 140 weights.npy; echo; tokenize absent)":
        fails(f"{writer} | to-tsv npy --vocab words", "an earlier tool failed: tokenize: absent")


@pytest.mark.parametrize(
    "start, named",
    [
        (pickle.dumps("gensim.models.ldamodel", 4), "get_topics()"),
        (pickle.dumps("sklearn.decomposition._lda", 2), "components_"),
        (b"LDA\0\0one\0\0TPTK", "tomotopy"),
    ],
)
def test_saved_objects_are_named(start, named):
    Path("saved").write_bytes(start)
    readers = "top-words", "topic-report words -t"
    for command in *readers, "to-tsv npy --vocab words", "to-tsv npy weights.npy --vocab":
        fails(f"{command} saved", "numpy.save(", named)


@pytest.mark.parametrize(
    "matrix, message",
    [
        ([[1, 2]] * 4, "save the transpose"),
        ([[1, 2, 3, 4], [1, -2, 3, 4]], "topic 1 gives 'new_york' the weight -2"),
        ([[1, 2, float("nan"), 4]], "the weight nan"),
    ],
)
def test_bad_matrices(matrix, message):
    write_npy(matrix)
    fails(COMMANDS["npy"], "weights.npy", message)


def test_corpus():
    assert run(COMMANDS["lda-c-corpus"]).out == "1\tnew_york new_york river\n2\t\n"


def test_reference_corpus_is_the_test_set():
    folder = data("topic/models/lda-c")
    known = set((folder / "vocab.txt").read_text().split())
    found = rows(run(f"to-tsv lda-c-corpus --vocab {folder}/vocab.txt {folder}/test.dat").out)
    for ours, theirs in zip(found, rows(data("topic/nsf/test.tsv").read_text()), strict=True):
        assert Counter(ours[1].split()) == Counter(w for w in theirs[1].split() if w in known)


@pytest.mark.parametrize("name", COMMANDS)
def test_files_saved_on_windows(name):
    wanted = run(COMMANDS[name]).out
    for file, text in FILES.items():
        Path(file).write_text("\ufeff" + (text + "\n").replace("\n", "\r\n"))
    assert run(COMMANDS[name]).out == wanted


@pytest.mark.parametrize(
    "name, file, text, message",
    [
        ("mallet-state", "state", "", "is missing"),
        ("mallet-state", "state", "0\ta\t1\n", ":1: expected '#doc source"),
        ("mallet-state", "state", HEADER, "no tokens"),
        ("mallet-state", "state", HEADER + "0 NA 0 0 riv", ":4: expected"),
        ("mallet-state", "state", HEADER + "0 NA 0 0 a 2\n", "alpha for 2 topics"),
        ("mallet-state", "state", FILES["state"] * 2, ":5: a second header"),
        ("lda-c", "words", "a\nb\nc\n", "the model has 4 words, but the vocabulary has 3"),
        ("lda-c", "words", "a\nb\nc\na\n", ":4: 'a' is listed twice"),
        ("lda-c", "words", "0\ta\n", "one word a line"),
        ("npy", "words", "9\n0\ta\t7\n2\tb\t1\n", ":3: the words must be numbered from 0"),
        ("npy", "words", "9\n0\ta\t7\n1\tb", ":3: a row of gensim's dictionary"),
        ("npy", "words", "9\n0\t\t7\n", ":2: word 0 is blank"),
        ("npy", "words", '{"a": 0, "b": 0}', "each once"),
        ("npy", "words", '{"a": 0, "b": 1', "after 2 words this has ended"),
        ("npy", "words", '{"model": {"vocab": {}}}', "a JSON vocabulary is"),
        ("lda-c", "m.beta", "-1 -1 -1 -1\n", "1 topics, but num_topics is 2"),
        ("lda-c", "m.beta", "-1 -1 -1 -1\n-1 -1\n", ":2: 2 numbers"),
        ("lda-c", "m.beta", "0.25 0.25 0.25 0.25\n", "not the logarithm"),
        ("lda-c", "m.beta", "-1 -nan -1 -1\n", "'-nan' is not a number"),
        ("lda-c", "m.other", FILES["m-param.txt"], "alpha is missing"),
        ("ctm", "m-param.txt", "num_topics 4000000000\nnum_terms 4\n", "cut short"),
        ("ctm", "m-log-beta.dat", "-1\n" * 11, "11 numbers where the model needs 12"),
        ("ctm", "m-cov.dat", "1\n" * 9, ":5: more than the 4 numbers"),
        ("hdp", "topics.dat", "1 2 3 4 5\n", "5 counts, but the vocabulary has 4"),
        ("hdp", "topics.dat", "1 2 3 4\n1 2\n", ":2: 2 counts, but the first topic has 4"),
        ("hdp", "topics.dat", "1 -2 3 4\n", "not a count"),
        ("hdp", "topics.dat", "", "no topic has any words"),
        ("lda-c-corpus", "words", "a\n\nb\n", ":2: a blank line"),
        ("lda-c-corpus", "corpus.dat", "2 0:1\n", "1 terms, but the line says 2"),
        ("lda-c-corpus", "corpus.dat", "1 4:1\n", "word 4 is past the vocabulary"),
        ("lda-c-corpus", "corpus.dat", "1 0:0.5\n", "not WORD:COUNT"),
        ("lda-c-corpus", "corpus.dat", "1 0:99999999999\n", "longer than 1 GiB"),
    ],
)
def test_bad_files(name, file, text, message):
    Path(file).write_text(text)
    fails(COMMANDS[name], message)


@pytest.mark.parametrize("trainer, file", [("lda-c", "m.beta"), ("ctm", "m-log-beta.dat")])
def test_one_of_the_files_serves_as_the_prefix(trainer, file):
    assert run(f"to-tsv {trainer} --vocab words {file}").out == run(COMMANDS[trainer]).out
