#!/usr/bin/python3
"""Prints the table of lexpipe-measures(7): each measure's rank correlation with human ratings.

usage: ratings.py CORPUS RATED [VECTORS]...

CORPUS has raw documents, title<TAB>text. RATED has a header, and topics with an id that starts
with their domain, a column "rating10" for their first ten words, and the words last. Each file of
word vectors adds a row for emb-coherence, which is given the words as they are.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from bisect import bisect_left, bisect_right
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("LEXPIPE_BUILD", ROOT / "build")).resolve() / "bin"
PREPARE = """
    tokenize --stop en {stem} "$1" >tokens
    tokenize --topics --stop en {stem} -H "$2" | tail -n +2 >topics
    cooc-count -t topics -w doc,10,70,110 tokens >counts
"""
STEMMING = {"plain": "", "stemmed": "--stem en"}
MEASURES = [
    "pmi --measure c_npmi",
    "pmi --measure c_npmi -w doc",
    "pmi --measure c_v",
    "pmi --measure c_p",
    "pmi --measure c_uci",
    "pmi",
    "pmi --smooth 1",
    "umass",
    "umass --measure u_mass",
    "pmi --measure unmet",
]
Scores = dict[str, float]


def shell(script: str, *arguments: Path) -> str:
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script, "bash", *arguments],
        env={**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}"},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def scores(command: str, *arguments: Path) -> Scores:
    lines = shell(f"{command} --digits 12", *arguments).splitlines()
    rows = (line.split("\t") for line in lines)
    return {row[0]: float(row[-2]) for row in rows if row[-2] != "NA"}


def ranks(values: list[float]) -> list[float]:
    """Ties share the mean of their ranks."""
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]


def spearman(a: Scores, b: Scores, topics: list[str]) -> float:
    return statistics.correlation(ranks([a[t] for t in topics]), ranks([b[t] for t in topics]))


def score_all(stem: str, corpus: Path, rated: Path) -> dict[str, Scores]:
    shell(PREPARE.format(stem=stem), corpus, rated)
    table = {measure: scores(f"{measure} -c counts -t topics") for measure in MEASURES}
    table["title-match"] = scores(f"doc-search -t topics tokens | title-match {stem}")
    return table


def main(corpus: Path, rated: Path, *vectors: Path) -> None:
    header, *rows = (line.split("\t") for line in rated.read_text().splitlines())
    ratings = {row[0]: float(row[header.index("rating10")]) for row in rows}
    tables = {name: score_all(stem, corpus, rated) for name, stem in STEMMING.items()}
    for path in vectors:
        as_given = scores('tail -n +2 "$1" | emb-coherence -v "$2"', rated, path)
        for table in tables.values():
            table[f"emb-coherence -v {path.name}"] = as_given
    # Every figure is over the same topics: those that every measure can score.
    scored = set(ratings).intersection(*(s for table in tables.values() for s in table.values()))
    domains: dict[str, list[str]] = {}
    for topic in filter(scored.__contains__, ratings):
        domains.setdefault(topic.rstrip("0123456789"), []).append(topic)
    columns = [(name, domain) for name in tables for domain in domains]
    print("measure", *(f"{domain}, {name}" for name, domain in columns), sep="\t")
    print("topics", *(len(domains[domain]) for _, domain in columns), sep="\t")
    for measure in tables["plain"]:
        figures = (spearman(ratings, tables[n][measure], domains[d]) for n, d in columns)
        print(measure, *(f"{figure:.2f}" for figure in figures), sep="\t")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    paths = [Path(argument).resolve() for argument in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main(*paths)
