"""The work folder: each input is made once, by the recipe registered under its name."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

Recipe = Callable[[Path], None]

WORK = Path(os.environ.get("BENCH_WORK", "build/bench/work")).resolve()
DATA = Path(os.environ.get("LEXPIPE_DATA", "../shared/data")).resolve()
MALLET = Path(os.environ.get("BENCH_MALLET", "build/bench/mallet")).resolve()
RECIPES: dict[str, Recipe] = {}


class MissingError(Exception):
    """Data or a peer is absent, so the rows that need it are skipped."""


def recipe(*names: str) -> Callable[[Recipe], Recipe]:
    """Register a function that writes the input of each name to the path that it is given."""

    def register(write: Recipe) -> Recipe:
        RECIPES.update(dict.fromkeys(names, write))
        return write

    return register


def made(name: str) -> Path:
    """The path of an input, which appears only when it is whole. NAME:N is its first N lines."""
    path = WORK / name
    if not path.exists():
        print(f"making {name}", file=sys.stderr)
        staging = WORK / f"unfinished-{os.getpid()}-{name}"
        staging.mkdir(parents=True)
        try:
            RECIPES.get(name, first_lines)(staging / name)
            (staging / name).rename(path)
        finally:
            shutil.rmtree(staging)
    return path


def data(name: str) -> Path:
    if not (DATA / name).exists():
        raise MissingError(f"no {name} in LEXPIPE_DATA")
    return DATA / name


def mallet() -> Path:
    if not (MALLET / "bin/mallet").exists():
        raise MissingError("no MALLET in BENCH_MALLET")
    return MALLET / "bin/mallet"


def lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split("\n")[:-1]


def texts(path: Path) -> list[str]:
    """The last field of each record."""
    return [line.rpartition("\t")[2] for line in lines(path)]


def write_lines(path: Path, rows: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8") as out:
        out.writelines(row + "\n" for row in rows)


def first_lines(out: Path) -> None:
    name, count = out.name.split(":")
    write_lines(out, lines(made(name))[: int(count)])
