"""The four corpora of linked mentions, as streams in the working folder."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("LEXPIPE_BUILD", ROOT / "build")).resolve()


def tool(name: str, *arguments: str | Path, lines: list[str] | None = None) -> list[str]:
    done = subprocess.run(
        [BUILD / "bin" / name, *arguments], input="".join(lines or []).encode(), capture_output=True
    )
    if done.returncode:
        sys.exit(done.stderr.decode())
    return [line + "\n" for line in done.stdout.decode().split("\n")[:-1]]


def save(path: str, lines: list[str]) -> Path:
    Path(path).write_text("".join(lines))
    return Path(path)


def load(path: Path) -> list[str]:
    with path.open() as file:
        return list(file)


@dataclass
class Corpus:
    name: str
    terminology: Path
    mentions: Path
    documents: Path | None = None
    development: Path | None = None


def corpora(data: Path) -> list[Corpus]:
    """`data` has ncbi/, medic/medic.tsv.gz, and biotope, askapatient and jobs-de in sets/."""
    ncbi = [data / "ncbi" / f"NCBI{name}set_corpus.txt" for name in ("train", "develop")]
    biotope = data / "sets" / "biotope"
    return [
        Corpus(
            "ncbi",
            save("medic", tool("to-tsv", "ctd", data / "medic" / "medic.tsv.gz")),
            save("ncbi-train", tool("to-tsv", "pubtator", ncbi[0])),
            save("ncbi-documents", tool("to-tsv", "pubtator", "--documents", *ncbi)),
            save("ncbi-development", tool("to-tsv", "pubtator", ncbi[1])),
        ),
        Corpus(
            "biotope",
            save("ontobiotope", tool("to-tsv", "obo", biotope / "ontobiotope.obo")),
            biotope / "train.tsv",
            biotope / "docs.tsv",
        ),
        *(
            Corpus(folder.name, folder / "terminology.tsv", folder / "train.tsv")
            for folder in (data / "sets" / "askapatient", data / "sets" / "jobs-de")
        ),
    ]
