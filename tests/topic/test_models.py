"""The model stream, top-words and loglik."""

import math
import random
from pathlib import Path

import pytest
from harness import data, fails, rows, run, run_everywhere
from model_oracle import expected, importing, read_model

MODEL = "0\ta\t3\n0\tb\t1\n0\tc\t0\n1\tb\t1\n1\td\t1\n"


@pytest.fixture(autouse=True)
def model(in_scratch_folder):
    Path("model.tsv").write_text(MODEL)


def random_model(rng):
    weights = ["0", "1", "2", "2.0", "0.2e1", "0.25", "7e-300", "3e-326", "4e-326", "1e200"]
    lines = []
    for topic in range(30):
        lines.append(f"t{topic}\tcommon\t{rng.choice(weights[1:])}\n")
        if rng.random() < 0.5:
            lines.append(f"t{topic}\t\tdefault {rng.choice(weights)}\n")
        choices = rng.sample(weights, rng.randint(1, 4))
        for word in rng.sample(range(900), rng.choice([2, 20, 900])):
            lines.append(f"t{topic}\tw{word}\t{rng.choice(choices)}\n")
    rng.shuffle(lines)
    return "".join(lines)


@pytest.mark.parametrize("seed", range(3))
def test_top_words_and_loglik_match_exact_arithmetic(seed):
    text = random_model(random.Random(seed))
    Path("model.tsv").write_text(text)
    command = "top-words {j} -n 25 model.tsv | loglik {j} -n 25 -m model.tsv --digits 17"
    found = rows(run_everywhere(command).out)
    topics, _ = read_model(text)
    assert [row[0] for row in found] == list(topics)
    for name, score, words in found:
        topic = topics[name]
        best = [word for word in sorted(topic, key=topic.get, reverse=True) if topic[word]][:25]
        assert words.split() == best
        exact = float(sum(topic[word].ln() for word in best))
        assert float(score) == pytest.approx(exact, rel=1e-13, abs=1e-13)


@pytest.mark.parametrize("trainer", ["lda-c", "ctm", "hdp", "gensim", "sklearn"])
def test_reference_top_words(trainer):
    run(f"{importing(trainer)} > model.tsv")
    found = rows(run("top-words model.tsv | loglik -m model.tsv --digits 12").out)
    wanted = [row for row in expected("top-words.tsv") if row["model"] == trainer]
    for (topic, score, words), row in zip(found, wanted, strict=True):
        assert (topic, words) == (row["topic"], row["words"])
        assert float(score) == pytest.approx(float(row["loglik"]), abs=1e-5)


def test_reference_loglik_from_both_of_mallets_files():
    weights = f"cat {data('topic/models/mallet/topic-word-weights.txt.gz')}"
    scoring = f"loglik -t {data('topic/nsf/topics.tsv')} --digits 12"
    wanted = [float(row["loglik"]) for row in expected("nsf-scores.tsv")]
    for source in (weights, importing("mallet")):
        found = [float(row[1]) for row in rows(run(f"{source} | {scoring}").out)]
        assert found == pytest.approx(wanted, abs=1e-9)
    every_word = "top-words -n 5000"
    assert run(f"{weights} | {every_word}").out == run(f"{importing('mallet')} | {every_word}").out


def test_loglik_of_zero_weight_and_of_what_the_model_lacks():
    done = run("loglik -n 2 -m model.tsv", "0\ta b\n0\ta c\n0\ta d\n0\tc z\n7\ta b\n0\t\n")
    scores = [row[1] for row in rows(done.out)]
    assert scores == [f"{math.log(3 / 16):.6g}", "-inf", "-inf", "NA", "NA", "NA"]
    assert ":4: 'z' is not in the model" in done.err and "no topic '7'" in done.err
    fails("loglik -m model.tsv", "needs a label", stdin="a b\n")


def test_header_and_short_topic():
    done = run("top-words -H -m model.tsv | loglik -H -m model.tsv")
    assert rows(done.out)[::2] == [["topic", "loglik", "words"], ["1", "-1.38629", "b d"]]
    assert "not comparable" in done.err


def test_a_model_as_people_save_it():
    text = "\ufeff0\tnew york \t 3 \r\n\r\n 0\tb\t+1.5E0\r\n0\t\tALPHA  1\r\n0\tc\t-0.0\r\n0\td\t.5"
    assert run("top-words", text).out == "0\tnew_york b d\n"


@pytest.mark.parametrize(
    "text",
    [
        'Topic\tWord\tWeight\n1\tnew york\t3\n1\t5"\t2\n1\t\talpha 1\n',
        '"topic"\t"term"\t"beta"\r\n1\t"new york"\t3\r\n1\t"5\\""\t2\r\n1\t""\t"alpha 1"\r\n',
        '"1"\t"new york"\t"3"\n"1"\t"5"""\t"2"\n',
    ],
)
def test_a_model_as_r_and_pandas_save_it(text):
    assert run("top-words", text).out == '1\tnew_york 5"\n'


def test_quotes_are_part_of_a_word_where_others_have_none():
    assert run("top-words", '0\tyes\t2\n0\t"yes"\t1\n').out == '0\tyes "yes"\n'


@pytest.mark.parametrize("order", ["topic", "word", "broken"])
def test_dense_models_in_any_order_and_width(order):
    """Topics turn from floats to doubles partway, over several of the reader's batches."""
    rng = random.Random(order)
    cells = [
        (k, w, rng.randrange(1, 99) / (64 if w < 1500 * k else 7))
        for k in range(5)
        for w in range(5000)
    ]
    if order == "word":
        cells.sort(key=lambda cell: cell[1])
    if order == "broken":
        cells.insert(7000, cells.pop(9000))
    text = "".join(f"{k}\tw{w}\t{weight!r}\n" for k, w, weight in cells)
    Path("model.tsv").write_text(text)
    topics, _ = read_model(text)
    done = run("top-words -j3 -n 200 model.tsv | loglik -n 200 -m model.tsv --digits 17")
    for name, score, words in rows(done.out):
        best = sorted(topics[name], key=topics[name].get, reverse=True)[:200]
        assert words.split() == best
        assert float(score) == pytest.approx(sum(math.log(topics[name][w]) for w in best), 1e-13)


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "has no words"),
        ("0\ta b c\n", ":1: 2 fields, but a model's rows are"),
        ("from\tto\tweight\n0\ta\t1\n", "header, if it has one, names topic, word and"),
        ("term\ttopic\tbeta\na\t0\t1\n", "in the order topic, word, weight"),
        ("topic,word,weight\n0,a,1\n", "to-tsv csv"),
        ('"topic"\t"term"\t"beta"\n"1"\t1\t"a"\t1\n', "4 fields"),
        ("0\ta\t1\n0\tb\t-2.5\n", ":2: the weight '-2.5' is not a number from 0"),
        ("0\ta\t0,5\n", "decimal point"),
        ("My model\t\t\n0\ta\t1\n", "no title"),
        ("0\ta\tnan\n", "not a number"),
        ("0\ta\t1e999\n", "not a number"),
        ("0\ta\t1e\n", "not a number"),
        ("\ta\t1\n", "names no topic"),
        ("0\ta\t1\n1\ta\t0\n", "topic '1' gives no word any weight"),
        (MODEL + MODEL, "lists 'a' twice"),
        (MODEL + "0\t\tbeta 1\n", ":6: a row with no word holds"),
        (MODEL + "0\t\t0.5\n", "a row with no word holds"),
        (MODEL + "0\t\tdefault\n", "not a number"),
        (MODEL + "0\t\talpha 1\n", "only some topics"),
        (MODEL + "0\t\talpha 1 2\n", "one number"),
        (MODEL + "0\t\talpha -1\n", "alpha must be"),
        (MODEL + "0\t\talpha 1\n0\t\talpha 1\n", ":7: the topic has its 'alpha' already"),
        (MODEL + "0\t\talpha 0\n1\t\talpha 0\n", "every topic's alpha is 0"),
        (MODEL + "0\t\talpha 1\n1\t\tmean 1\n", "two priors"),
        (MODEL + "0\t\tmean 1\n", "needs a mean row and a cov row"),
        (MODEL + "0\t\tmean 1\n0\t\tcov 1 0 0\n", "3 numbers for 2 topics"),
        (MODEL + "0\t\tmean 1\n0\t\tcov -1\n", ":7: the topic's variance must be"),
        (MODEL + "0\t\tmean 1\n0\t\tcov 1 2\n1\t\tmean 1\n1\t\tcov 2 1\n", "not positive def"),
        (MODEL + "0\t\tmean 1\n0\t\tcov 2 1\n1\t\tmean 1\n1\t\tcov 0 2\n", "not symmetric"),
    ],
)
def test_bad_models(text, message):
    fails("top-words", message, stdin=text)


def test_many_topics_that_share_their_words():
    text = "".join(f"{k}\t\tdefault 1\n{k}\tshared\t2\n{k}\tw{k}\t3\n" for k in range(100_000))
    Path("model.tsv").write_text(text)
    last = rows(run("top-words -n 3 model.tsv | loglik -n 3 -m model.tsv | tail -n 1").out)
    assert last == [["99999", f"{math.log(6 / 100_004**3):.6g}", "w99999 shared w0"]]
