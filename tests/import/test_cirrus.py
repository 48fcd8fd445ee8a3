"""to-tsv cirrus, and through it the scanner of JSON, against Python's."""

import json
import random
import re

import pytest
from harness import EXAMPLE_DATA, fails, rows, run, run_everywhere

PIECES = ["a", " ", "é", "🌊", '"', "\\", '\\"', "/", "\n", "\t", "}", '"text":', "x" * 70]


def clean(text):
    return re.sub("[\0-\x1f]", " ", text)


def dump(pages, rng):
    lines = []
    for number, page in enumerate(pages):
        members = dict(rng.sample(list(page.items()), len(page)))
        style = {"ensure_ascii": rng.random() < 0.5, "separators": rng.choice([None, ",:"])}
        lines += [json.dumps({"index": {"_id": number}}), json.dumps(members, **style)]
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("option", ["", "--full-text"])
def test_agrees_with_python(option):
    rng = random.Random(1)

    def text():
        return "".join(rng.choices(PIECES, k=rng.randrange(9)))

    pages = [
        {
            "title": f"t{text()}",
            "namespace": rng.choice([0, 0, 0, 14]),
            "page_type": rng.choice(["primary", "primary", "redirect"]),
            "opening_text": rng.choice([None, [], text(), text()]),
            "text": text(),
            "source_text": text(),
            "redirect": [{"namespace": 1, "title": text(), "text": {}}],
            "popularity_score": rng.random() / 1e7,
        }
        for _ in range(1500)
    ]
    expected = []
    for page in pages:
        opening = "" if option else (page["opening_text"] or "").strip()
        body = opening or page["text"].strip()
        if body and page["namespace"] == 0 and page["page_type"] == "primary":
            expected.append([clean(page["title"].strip()), clean(body)])
    assert rows(run_everywhere(f"to-tsv cirrus {option} {{j}}", dump(pages, rng)).out) == expected


def test_half_a_surrogate_pair():
    line = r'{"title":"a","text":"\ud83c\ud83c\udf0a \\ud83c \uDF0A\ud83c"}'
    assert run("to-tsv cirrus", line).out == "a\t�🌊 \\ud83c ��\n"


def test_a_dump_that_is_cut_anywhere_in_a_pair_fails():
    pair = '{"index":{}}\n{"title":"a\\"","x":[1,null,{"y":-2.5e3}],"text":"b"}\n'
    for length in range(1, len(pair) - 1):
        fails("to-tsv cirrus", "cut short", stdin=pair + pair[:length])


@pytest.mark.parametrize(
    "line, words",
    [
        ('{"title":"a","namespace":6,"text":"b"}', "content index"),
        ('{"title":"a","text":{"b":1}}', "where a string belongs"),
        ('{"title":"a","x":1.e3,"text":"b"}', "expected a value"),
        ('{"title":"a","text":"\\x"}', "unknown escape"),
        ('{"title":"a","text":"b"}{"title":"c"}', "one JSON object on each line"),
    ],
)
def test_bad_lines(line, words):
    fails("to-tsv cirrus", words, stdin=line)


def test_it_is_a_reference_corpus():
    run(f"to-tsv cirrus {EXAMPLE_DATA}/cirrus.json | tokenize > wiki.tsv")
    assert run("doc-search -t - wiki.tsv | title-match", "delta mouth\n").out.startswith("1\t")
