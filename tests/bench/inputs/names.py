"""Terminologies and queries. Names are folded ASCII, since SimString counts bytes."""

import gzip
import random
import string
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from work import data, lines, made, recipe, texts, write_lines

QUERIES = 30_000
PHRASES = {"phrases.tsv": 1_200_000, "phrases10.tsv": 12_000_000}


def distinct(count: int, draw: Callable[[], str]) -> Iterator[str]:
    seen: set[str] = set()
    while len(seen) < count:
        text = draw()
        if text not in seen:
            seen.add(text)
            yield text


@recipe("medic.tsv")
def medic(out: Path) -> None:
    concepts: dict[str, str] = {}
    with gzip.open(data("link/medic/medic.tsv.gz"), "rt", encoding="utf-8") as file:
        for fields in (line.rstrip("\n").split("\t") for line in file if line[0] != "#"):
            for name in [fields[0], *fields[7].split("|")]:
                if name.strip() and name.isascii():
                    concepts.setdefault(" ".join(name.lower().split()), fields[1])
    write_lines(out, (f"{concept}\t{name}" for name, concept in concepts.items()))


@recipe(*PHRASES)
def phrases(out: Path) -> None:
    """Runs of two to six words, cut from the dictionary at random."""
    tokens = " ".join(texts(made("gcide.tok"))).split()
    rng = random.Random(1)

    def draw() -> str:
        start = rng.randrange(len(tokens) - 6)
        return " ".join(tokens[start : start + rng.randint(2, 6)])

    names = distinct(PHRASES[out.name], draw)
    write_lines(out, (f"P{number}\t{name}" for number, name in enumerate(names)))


@recipe("synonyms.tsv")
def synonyms(out: Path) -> None:
    """A concept is a phrase, the same with a word more, and the same with its last word changed."""
    phrases = texts(made("phrases.tsv"))
    names = (
        (first, f"{second.split()[0]} {first}", f"{first.rpartition(' ')[0]} {third.split()[-1]}")
        for first, second, third in zip(phrases[::3], phrases[1::3], phrases[2::3], strict=True)
    )
    write_lines(out, (f"S{number}\t{name}" for number, own in enumerate(names) for name in own))


@recipe("medic.txt", "phrases.txt")
def bare_names(out: Path) -> None:
    write_lines(out, texts(made(f"{out.stem}.tsv")))


@recipe("medic.simstring", "phrases.simstring")
def simstring_database(out: Path) -> None:
    out.mkdir()
    with made(f"{out.stem}.txt").open("rb") as names:
        subprocess.run(
            ["simstring", "-b", "-q", "-d", out / "db"],
            stdin=names,
            capture_output=True,
            check=True,
        )


def misspell(name: str, rng: random.Random) -> str:
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(name) - 1)
        letter = rng.choice(string.ascii_lowercase)
        first, second = name[at], name[at + 1]
        edits = (second, letter + second, letter + first + second, second + first)
        name = name[:at] + rng.choice(edits) + name[at + 2 :]
    return " ".join(name.split())


@recipe("medic.queries", "phrases.queries", "synonyms.queries")
def misspelt_names(out: Path) -> None:
    """Distinct names with one or two typing errors, each after the id of the true name."""
    rows = [line.split("\t") for line in lines(made(f"{out.stem}.tsv"))]
    rows = [row for row in rows if len(row[1]) > 6]
    rng = random.Random(2)
    gold: dict[str, str] = {}
    while len(gold) < QUERIES:
        concept, name = rng.choice(rows)
        gold.setdefault(misspell(name, rng), concept)
    write_lines(out, (f"{concept}\t{query}" for query, concept in gold.items()))


@recipe("medic.q30k", "phrases.q30k")
def bare_queries(out: Path) -> None:
    write_lines(out, texts(made(f"{out.stem}.queries")))
