"""title-match against a plain oracle."""

import random
import re
import subprocess

import pytest
from harness import BIN, fails, rows, run, run_everywhere


def hits(topic, *titles):
    ranked = [f"{topic}\t{rank}\t1.5\t{title}\n" for rank, title in enumerate(titles, 1)]
    return "".join(ranked) or f"{topic}\t0\t\t\n"


def matches(words, title):
    tokens = re.findall(r"[a-z]+(?:_[a-z]+)*", title.lower())
    return sum(
        word in tokens or f" {word.replace('_', ' ')} " in f" {' '.join(tokens)} " for word in words
    )


def score(options, topic, *titles):
    return int(rows(run(f"title-match {options}", hits(topic, *titles)).out)[0][-2])


@pytest.mark.parametrize(("seed", "top_hits", "top_words"), [(0, 50, 10), (1, 7, 3)])
def test_matches_the_oracle(seed, top_hits, top_words):
    rng = random.Random(seed)
    vocabulary = [*"abcdefgh", "ab", "a_b", "b_c_d"]
    stdin, expected = "", []
    for number in range(900):
        words = rng.choices(vocabulary, k=rng.randint(1, 14))
        titles = [
            "".join(
                rng.choice([word, word.upper()]) + rng.choice([" ", ", ", " - "])
                for word in rng.choices(vocabulary, k=rng.randint(0, 6))
            )
            for _ in range(rng.choice([0, 1, 50, rng.randint(2, 70)]))
        ]
        stdin += hits(f"t{number // 2}\t{' '.join(words)}", *titles)
        first = list(dict.fromkeys(words))[:top_words]
        total = sum(matches(first, title) for title in titles[:top_hits])
        expected.append([f"t{number // 2}", str(total), " ".join(words)])
    assert len(stdin) > 3 * 256 * 1024  # so that batches end inside topics
    done = run_everywhere(f"title-match {{j}} -k {top_hits} -n {top_words}", stdin)
    assert rows(done.out) == expected


def test_a_topic_listed_twice_is_scored_twice():
    assert run("title-match -n 1", hits("a", "A", "a") * 2 + hits("a") * 2).out == (
        "2\ta\n2\ta\n0\ta\n0\ta\n"
    )


def test_stems_and_their_forms_both_match():
    titles = ["Universities by the Rivers", "A university"]
    assert score("", "university river", *titles) == 1
    assert score("--stem en", "university river rivers", *titles) == 3
    assert score("--stem en", "univers river", *titles) == 3  # stemmed again, it would be univ


def test_topics_and_titles_are_tokenised_alike():
    assert score("", "COVID-19,Straße", "Covid 19 in der STRASSE") == 2
    assert score("", "北京 大学", "北京大学", "京北") == 2
    assert score("--stop en", "bank_america", "Bank of America") == 1


def test_signs_count_and_a_stop_word_keeps_its_place():
    assert score("", "c++ #tag", "C++ and #Tag", "C# tag") == 2
    assert score("--stop en -n 2", "the river bank", "The river bank") == 1


def test_ids_are_no_titles():
    done = run("title-match", hits("river", "17", "doc-12"))
    assert done.out == "NA\triver\n" and "ids or numbers" in done.err


def test_header_and_short_topic():
    done = run("title-match -H", "topic\twords\trank\tscore\ttitle\r\n" + hits("0\ta b", "B"))
    assert done.out == "topic\ttitle_match\twords\n0\t1\ta b\n"
    assert ":2: the topic has 2 words, not 10" in done.err


def test_answers_when_a_topic_is_complete():
    command = [BIN / "title-match", "-k2", "-n1"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as tool:
        for question, answer in [(hits("a", "a", "a b"), "2\ta\n"), (hits("b"), "0\tb\n")]:
            tool.stdin.write(question)
            tool.stdin.flush()
            assert tool.stdout.readline() == answer


@pytest.mark.parametrize(
    ("options", "stdin", "message"),
    [
        ("", "0\ta b\n", "expected hits"),
        ("", "a\t2\t1\tx\n", ":1: rank 2 is out of order"),
        ("", "a\t1\t1\tx\na\t3\t1\tx\n", ":2: rank 3 is out of order"),
        ("", "a\t1\t1\tx\nb\t2\t1\tx\n", ":2: the rank goes on, but the topic"),
    ],
)
def test_bad_input(options, stdin, message):
    fails(f"title-match {options}", message, stdin=stdin)


def test_a_topic_whose_hits_were_cut_short_gets_no_score():
    done = fails("title-match", "earlier tool", stdin=hits("a", "a", "a") + "\x18web-search: 429\n")
    assert done.out.startswith("\x18")


def test_ranks_that_start_at_zero_are_refused():
    fails("title-match", ":1: ", "ranks start at 1", stdin="a\t0\t2\tA\na\t1\t1\tA\n")
