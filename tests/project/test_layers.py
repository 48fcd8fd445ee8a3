"""The layout that lib/README.md describes."""

import graphlib
import re
from collections import Counter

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
    assert sorted(FOLDERS) == sorted({folder(path) for path in SOURCES})


def test_a_folder_includes_only_those_above_it():
    for path in SOURCES:
        for used in map(folder, includes(path)):
            assert FOLDERS.index(used) <= FOLDERS.index(folder(path)), f"{path} includes {used}"
            assert {used.split("/")[0], folder(path).split("/")[0]} != {"topic", "link"}, path


def test_no_includes_go_in_a_circle():
    """A source and its header count as one."""
    uses = {}
    for path in SOURCES:
        used = {header.with_suffix("") for header in includes(path)}
        uses.setdefault(path.with_suffix(""), set()).update(used - {path.with_suffix("")})
    assert len(list(graphlib.TopologicalSorter(uses).static_order())) >= len(uses)


def test_only_tools_know_the_command_line():
    knowing = [path for path in SOURCES if re.search(r"\bstruct cli\b", path.read_text())]
    assert knowing
    assert [path for path in knowing if folder(path) != "run" and "_tool" not in path.stem] == []


def test_a_struct_of_a_header_has_its_name_alone():
    def defined(path):
        return set(re.findall(r"^struct (\w+) \{", path.read_text(), re.M))

    counts = Counter(name for path in SOURCES for name in defined(path))
    public = {name for path in SOURCES if path.suffix == ".h" for name in defined(path)}
    assert [name for name in sorted(public) if counts[name] > 1] == []
