#!/usr/bin/python3
"""Prints the accuracy tables of cand-best(1).

usage: accuracy.py DATA [train] [development]

DATA holds ncbi/NCBItrainset_corpus.txt, ncbi/NCBIdevelopset_corpus.txt and medic/medic.tsv.gz,
and may hold vectors/words50.bin. "train" is a five-fold cross-validation over its documents.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("LEXPIPE_BUILD", ROOT / "build")) / "bin"
FOLDS = 5
SETUPS = {
    "alone": [],
    "--docs": ["--docs", "documents"],
    "--known": ["--known", "known"],
    "--docs --known": ["--docs", "documents", "--known", "known"],
    "the same, without the known mentions' documents": ["--docs", "own", "--known", "known"],
    "--docs --known -v": ["--docs", "documents", "--known", "known", "-v", "vectors"],
}


def tool(name: str, *arguments: str | Path, lines: list[str] | None = None) -> list[str]:
    done = subprocess.run(
        [BIN / name, *arguments], input="".join(lines or []), capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout.splitlines(keepends=True)


def save(path: str, lines: list[str]) -> None:
    Path(path).write_text("".join(lines))


def document_id(line: str) -> str:
    return line.partition("\t")[0]


def link(
    options: list[str], mentions: list[str], known: list[str], documents: list[str]
) -> list[str]:
    own = set(map(document_id, mentions))
    save("own", [line for line in documents if document_id(line) in own])
    save("known", known)
    return tool("cand-best", "-d", "medic", "-k", "64", *options, lines=mentions)


def cross_validate(options: list[str], mentions: list[str], documents: list[str]) -> list[str]:
    if "--known" not in options:
        return link(options, mentions, [], documents)
    candidates = []
    for fold in range(FOLDS):
        held_out = [line for line in mentions if int(document_id(line)) % FOLDS == fold]
        known = [line for line in mentions if int(document_id(line)) % FOLDS != fold]
        candidates += link(options, held_out, known, documents)
    return candidates


def coverage(candidates: list[str], match: str, cutoffs: str) -> list[str]:
    table = tool("coverage", "--no-header", "--match", match, "-k", cutoffs, lines=candidates)
    return [f"{float(line.split()[1]):.4f}" for line in table]


def main(data: Path, sets: list[str]) -> None:
    corpora = [data / "ncbi" / f"NCBI{name}set_corpus.txt" for name in ("train", "develop")]
    train, development = (tool("to-tsv", "pubtator", corpus) for corpus in corpora)
    documents = tool("to-tsv", "pubtator", "--documents", *corpora)
    save("documents", documents)
    save("medic", tool("to-tsv", "ctd", data / "medic" / "medic.tsv.gz"))
    Path("vectors").symlink_to(data / "vectors" / "words50.bin")
    print("set", "options", "top1_any", "top1", "top4", "top16", "top64", sep="\t")
    for name in sets:
        for label, options in SETUPS.items():
            if "-v" in options and not Path("vectors").exists():
                continue
            if name == "train":
                candidates = cross_validate(options, train, documents)
            else:
                candidates = link(options, development, train, documents)
            figures = coverage(candidates, "any", "1") + coverage(candidates, "all", "1,4,16,64")
            print(name, label, *figures, sep="\t", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2 or set(sys.argv[2:]) - {"train", "development"}:
        sys.exit(__doc__)
    data_folder = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main(data_folder, sys.argv[2:] or ["train", "development"])
