#!/usr/bin/python3
"""Prints the F1 of link-text, with names alone and trained.

usage: mention_accuracy.py DATA [ncbi-folds] [ncbi-development] [biotope-folds]

DATA holds ncbi/, medic/medic.tsv.gz and sets/biotope/. Settings are chosen by the five folds of
the training sets; the development set is only reported.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("LEXPIPE_BUILD", ROOT / "build")) / "bin"
FOLDS = 5
SETS = ["ncbi-folds", "ncbi-development", "biotope-folds"]

Lines = list[str]


def tool(name: str, *arguments: str | Path, lines: Lines | None = None) -> Lines:
    done = subprocess.run(
        [BIN / name, *arguments], input="".join(lines or []), capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout.splitlines(keepends=True)


def save(path: str, lines: Lines) -> str:
    Path(path).write_text("".join(lines))
    return path


def by_document(lines: Lines) -> dict[str, Lines]:
    """A line that comes twice, as those of one NCBI abstract do, counts once."""
    groups: dict[str, Lines] = {}
    for line in dict.fromkeys(lines):
        groups.setdefault(line.partition("\t")[0], []).append(line)
    return groups


def report(name: str, gold: Lines, documents: Lines, tested: list[set[str]]) -> None:
    """Each set of documents is linked after training on all the others."""
    texts, known = by_document(documents), by_document(gold)
    save("docs", [lines[0] for lines in texts.values()])
    found: dict[str, Lines] = {"names alone": [], "trained": []}
    for ids in tested:
        save("known", [line for doc, lines in known.items() if doc not in ids for line in lines])
        tool("link-train", "-d", "terms", "--known", "known", "--docs", "docs", "-o", "linker")
        own = [lines[0] for doc, lines in texts.items() if doc in ids]
        found["names alone"] += tool("link-text", "-d", "terms", lines=own)
        found["trained"] += tool("link-text", "-d", "linker", lines=own)
    save("gold", [line for ids in tested for doc in sorted(ids) for line in known.get(doc, [])])
    for finder, rows in found.items():
        _, *levels = tool("span-score", "-d", "terms", "gold", save("found", rows))
        figures = (f"{float(level.split()[3]):.3f}" for level in levels)
        print(name, finder, *figures, sep="\t", flush=True)


def ncbi(data: Path, part: str) -> tuple[Lines, Lines]:
    corpus = data / "ncbi" / f"NCBI{part}set_corpus.txt"
    return tool("to-tsv", "pubtator", corpus), tool("to-tsv", "pubtator", "--documents", corpus)


def measure(data: Path, name: str) -> None:
    if name.startswith("ncbi"):
        save("terms", tool("to-tsv", "ctd", data / "medic" / "medic.tsv.gz"))
        gold, documents = ncbi(data, "train")
    else:
        folder = data / "sets" / "biotope"
        save("terms", tool("to-tsv", "obo", folder / "ontobiotope.obo"))
        gold, documents = (
            (folder / file).read_text().splitlines(keepends=True)
            for file in ("train.tsv", "docs.tsv")
        )
    if name.endswith("folds"):
        ids = list(by_document(documents))
        report(name, gold, documents, [set(ids[fold::FOLDS]) for fold in range(FOLDS)])
    else:
        more_gold, more_documents = ncbi(data, "develop")
        tested = set(by_document(more_documents))
        report(name, gold + more_gold, documents + more_documents, [tested])


if __name__ == "__main__":
    if len(sys.argv) < 2 or set(sys.argv[2:]) - set(SETS):
        sys.exit(__doc__)
    data_folder = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        print("set", "finder", "spans", "links", "concepts", sep="\t")
        for set_name in sys.argv[2:] or SETS:
            measure(data_folder, set_name)
