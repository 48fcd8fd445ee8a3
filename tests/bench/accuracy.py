#!/usr/bin/python3
"""Prints cand-best's accuracy and calibration on four corpora, for cand-best(1).

usage: accuracy.py DATA [SET]... [SETUP]...

The sets are ncbi, ncbi-development, biotope, askapatient and jobs-de. All but the development set
are linked in five folds by document, the other four being the known mentions. The setups are
  alone   the terminology alone
  docs    with the documents, where there are any
  linker  as docs, with a linker trained on the terminology alone
  few     as docs, with about 30 known mentions
  known   with the documents and the known mentions
  absent  as known, with a quarter of the gold concepts taken out, and only their mentions counted
  unseen  as absent, and their known mentions taken out too
The columns are the share of mentions with any gold id first, and with all among the first 16; then
the share that have an answer of 0.9 or more and how many of those are right, and the same for 0.5.
"""

import os
import random
import re
import sys
import tempfile
from pathlib import Path

from corpora import Corpus, corpora, load, save, tool

FOLDS = 5
FEW = 30
SETUPS = ["alone", "docs", "linker", "few", "known", "absent", "unseen"]


def gold_ids(mention: str) -> set[str]:
    return set(re.split(r"[|+]", mention.split("\t")[-2].strip()))


def folds(mentions: list[str]) -> list[tuple[list[str], list[str]]]:
    """Pairs of mentions to link and known ones. Documents are dealt out as they come."""
    numbers: dict[str, int] = {}
    fold_of = [numbers.setdefault(line.split("\t")[0], len(numbers)) % FOLDS for line in mentions]
    pairs = list(zip(mentions, fold_of, strict=True))
    return [
        ([m for m, own in pairs if own == fold], [m for m, own in pairs if own != fold])
        for fold in range(FOLDS)
    ]


def take_out_a_quarter(corpus: Corpus) -> tuple[Path, set[str]]:
    """The smaller terminology, and the ids that it has lost."""
    ids = sorted({id for mention in load(corpus.mentions) for id in gold_ids(mention)})
    chosen = set(random.Random(1).sample(ids, len(ids) // 4))
    kept, lost = [], set()
    for line in load(corpus.terminology):
        own = set(line.split("\t")[0].split("|"))
        if own & chosen:
            lost |= own
        else:
            kept.append(line)
    return save("smaller", kept), lost


def link(corpus: Corpus, pairs: list[tuple[list[str], list[str]]], setup: str) -> list[str]:
    terminology, lost = corpus.terminology, set[str]()
    if setup in ("absent", "unseen"):
        terminology, lost = take_out_a_quarter(corpus)
    if setup == "linker":
        tool("link-train", "-d", terminology, "-o", "linker")
        terminology = Path("linker")
    options: list[str | Path] = ["-d", terminology, "-k", "16"]
    if corpus.documents and setup != "alone":
        options += ["--docs", corpus.documents]
    if setup in ("alone", "docs", "linker"):
        return tool("cand-best", *options, lines=[line for own, _ in pairs for line in own])
    candidates = []
    for mentions, known in pairs:
        kept = [line for line in known if setup != "unseen" or not gold_ids(line) <= lost]
        save("known", kept[:: len(kept) // FEW] if setup == "few" else kept)
        asked = [line for line in mentions if not lost or gold_ids(line) <= lost]
        candidates += tool("cand-best", *options, "--known", "known", lines=asked)
    return candidates


def figures(candidates: list[str]) -> list[float]:
    def table(*options: str) -> list[list[str]]:
        return [row.split() for row in tool("coverage", "--no-header", *options, lines=candidates)]

    found = [table("--match", "any", "-k", "1")[0][1], table("-k", "16")[0][1]]
    for row in table("--match", "any", "--answers", "--min", ".9,.5"):
        found += row[1:3]
    return [float(figure.replace("NA", "nan")) for figure in found]


def main(data: Path, chosen: set[str]) -> None:
    sets = {}
    for corpus in corpora(data):
        sets[corpus.name] = corpus, folds(load(corpus.mentions))
        if corpus.development:
            pair = load(corpus.development), load(corpus.mentions)
            sets[f"{corpus.name}-development"] = corpus, [pair]
    if chosen - {*sets, *SETUPS}:
        sys.exit(__doc__)
    print("set\tsetup\ttop1\ttop16\tsure\tright\tlikely\tright")
    for name in [name for name in sets if name in chosen] or sets:
        corpus, pairs = sets[name]
        for setup in [setup for setup in SETUPS if setup in chosen] or SETUPS:
            if setup != "docs" or corpus.documents:
                found = figures(link(corpus, pairs, setup))
                print(name, setup, *(f"{figure:.3f}" for figure in found), sep="\t", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    data_folder = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main(data_folder, set(sys.argv[2:]))
