"""span-score against sets in plain Python."""

import random
from pathlib import Path

import pytest
from harness import fails, rows, run, run_everywhere


def write(name, records):
    Path(name).write_text("".join("\t".join(map(str, record)) + "\n" for record in records))


def counts(command, stdin=""):
    return {row[0]: tuple(map(int, row[4:])) for row in rows(run(command, stdin).out)[1:]}


def random_spans(rng):
    """Each (document, start, end) with one or two concepts."""
    starts = [(f"d{rng.randrange(30)}", rng.randrange(12)) for _ in range(300)]
    return {
        (document, start, start + rng.randint(1, 2)): rng.sample(range(9), rng.choice([1, 1, 2]))
        for document, start in starts
    }


@pytest.mark.parametrize("form", ["mentions", "candidates"])
def test_scores_agree_with_the_oracle(form):
    rng = random.Random(form)
    gold, found = random_spans(rng), random_spans(rng)
    write("terms.tsv", [(f"MESH:D{n}|OMIM:{n}", f"name {n}") for n in range(9)])

    def mention(span, concepts):
        ids = "|".join(rng.choice([f"MESH:D{n}", f"D{n}", f"OMIM:{n}"]) for n in concepts)
        return (*span, "type", ids, "x")

    def candidates(span, concepts):
        scored = [*zip(concepts, (0.9, 0.5), strict=False), (rng.randrange(9), 0.49)]
        return [(*span, "x", i, p, f"MESH:D{n}", "y") for i, (n, p) in enumerate(scored, 1)]

    write("gold.tsv", [mention(*item) for item in gold.items() for _ in range(rng.randint(1, 2))])
    if form == "mentions":
        write("found.tsv", [mention(*item) for item in found.items()])
    else:
        write("found.tsv", [row for item in found.items() for row in candidates(*item)])
    shared = gold.keys() & found.keys()
    ours, theirs = ({(s[0], n) for s, ns in side.items() for n in ns} for side in (found, gold))
    expected = [
        (len(shared), len(found), len(gold)),
        (sum(bool({*gold[s]} & {*found[s]}) for s in shared), len(found), len(gold)),
        (len(ours & theirs), len(ours), len(theirs)),
    ]
    done = run_everywhere("span-score {j} -d terms.tsv --digits 12 gold.tsv - < found.tsv")
    for row, (right, made, wanted) in zip(rows(done.out)[1:], expected, strict=True):
        figures = [right / made, right / wanted, 2 * right / (made + wanted), right, made, wanted]
        assert list(map(float, row[1:])) == pytest.approx(figures)


def test_alternative_ids():
    write("terms.tsv", [("A|X", "a"), ("B|X", "b")])
    write("gold.tsv", [("d", 0, 1, "X", "a")])
    assert counts("span-score gold.tsv", "d\t0\t1\tA\ta\n")["concepts"] == (0, 1, 1)
    assert counts("span-score -d terms.tsv gold.tsv", "d\t0\t1\tA\ta\n")["concepts"] == (1, 1, 1)
    for options in ("", "-d terms.tsv"):
        scores = counts(f"span-score {options} gold.tsv", "d\t0\t1\ta\t1\t.1\tB|X\tb\n")
        assert set(scores.values()) == {(1, 1, 1)}


def test_no_match_and_not_annotated():
    write("gold.tsv", [("d", n, n + 1, ids, "a") for n, ids in enumerate(["A", "NIL", "NA", "B"])])
    found = "".join(f"d\t{n}\t{n + 1}\ta\t1\t1\tA\ta\n" for n in range(3)) + "d\t3\t4\ta\t0\t\t\t\n"
    expected = {"spans": (4, 4, 4), "links": (1, 2, 2), "concepts": (1, 1, 2)}
    assert counts("span-score gold.tsv", found) == expected


@pytest.mark.parametrize("found", ["d\t5\t9\tgout\n", "d\t1984\t5\t9\tgout\n"])
def test_spans_without_ids(found):
    write("gold.tsv", [("d", 5, 9, "A", "gout")])
    done = run("span-score gold.tsv", found)
    assert [row[3] for row in rows(done.out)] == ["f1", "1", "NA", "NA"]
    assert "has no ids" in done.err


@pytest.mark.parametrize("option", ["", "-H"])
def test_headers(option):
    Path("gold.tsv").write_text("doc\tstart\tend\tmention\tgold\nd\t5\t9\tgout\tA\n")
    Path("terms.tsv").write_text("A\tgout\n")
    for found in ("cat gold.tsv", "cand-cos -H -d terms.tsv gold.tsv"):
        assert set(counts(f"{found} | span-score {option} gold.tsv").values()) == {(1, 1, 1)}


def test_a_header_places_the_fields_in_csv_too():
    write("gold.tsv", [("d", 5, 9, "A", "gout")])
    cells = list(
        zip(
            ["doc", "start", "end", "type", "gold", "mention"],
            ["d", "5", "9", "T", "A", "gout"],
            strict=True,
        )
    )
    rng = random.Random(1)
    for _ in range(20):
        order = rng.sample(cells, len(cells))
        Path("found.csv").write_text(
            "".join(",".join(row) + "\n" for row in zip(*order, strict=True))
        )
        assert set(counts("span-score gold.tsv found.csv").values()) == {(1, 1, 1)}, order
    assert (
        "has no ids"
        in run("span-score gold.tsv", "doc\tstart\tend\ttype\ttext\nd\t5\t9\tT\tx\n").err
    )


def test_candidates_that_were_changed_are_not_taken_for_mentions():
    write("gold.tsv", [("d", 5, 9, "A", "gout")])
    row = "d\t5\t9\tgout\t{}\t{}\t{}\tx\n".format
    fails("span-score gold.tsv", "sorted", stdin=row(2, 0.1, "B") + row(1, 0.9, "A"))
    fails("span-score gold.tsv", "not a number", stdin=row(1, "0,9", "A") + row(2, "0,1", "B"))


def test_nothing_found():
    write("gold.tsv", [("d", 5, 9, "A", "gout")])
    assert {tuple(row[1:4]) for row in rows(run("span-score --no-header gold.tsv").out)} == {
        ("NA", "0", "0")
    }


@pytest.mark.parametrize(
    "gold, cause",
    [
        ("", "no gold mentions"),
        ("A\tgout\n", ":1: expected mentions with offsets"),
        ("d\t0\t1\tA\ta\nd\t5\t2\tA\ta\n", ":2: expected a start and an end"),
        ("d\t0\t1\ta\t1\t1\tA\ta\n", "candidates"),
        ("d\t0\t1\ta\t1\t.9\tA\ta\tcosine=+1\n", "--explain"),
    ],
)
def test_bad_gold(gold, cause):
    fails("span-score - /dev/null", cause, stdin=gold)
