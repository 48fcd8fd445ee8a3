"""The layout that lib/README.md describes."""

import re

from harness import ROOT

LIB = ROOT / "lib"
SOURCES = sorted(LIB.rglob("*.[ch]"))
# The folders of the map's tables, from the lowest up.
FOLDERS = re.findall(r"^\| `([a-z/]+)` \|", (LIB / "README.md").read_text(), re.M)


def includes(path):
    return [LIB / name for name in re.findall(r'#include "(.+)"', path.read_text())]


def folder(path):
    return str(path.parent.relative_to(LIB))


def test_the_map_lists_every_folder():
    assert set(FOLDERS) >= {folder(path) for path in SOURCES}


def test_a_folder_includes_only_those_above_it():
    for path in SOURCES:
        for used in map(folder, includes(path)):
            assert FOLDERS.index(used) <= FOLDERS.index(folder(path)), f"{path} includes {used}"
            assert {used.split("/")[0], folder(path).split("/")[0]} != {"topic", "link"}, path
