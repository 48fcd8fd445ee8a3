"""Holds the man pages to the tools: the same options, and examples that give what they show."""

import re
import shutil

import pytest
from harness import EXAMPLE_DATA, ROOT, TOOLS, run

PAGES = ["README.md", *sorted(f"man/{path.name}" for path in (ROOT / "man").glob("*.[1-9]"))]


def help_options(tool):
    """Pairs of a letter, which may be empty, and a long name."""
    text = run(f"{tool} --help").out
    borrowed = "".join(re.findall(r"^  As in .*(?:\n    --.*)*", text, re.M))
    named = [("", name) for name in re.findall(r" --([\w-]+)", borrowed)]
    return re.findall(r"^  (?:-(\w), |    )--([\w-]+)", text, re.M) + named


def examples(page):
    """In a literal block, "$ " starts a command, "> " continues it, and its output follows."""
    found = []
    blocks = r"^(?:\.Bd -literal|```console).*?\n(.*?)^(?:\.Ed|```)"
    for block in re.findall(blocks, page, re.M | re.S):
        block = block.replace("\\&", "").replace("\\(aq", "'").replace("\\e", "\\")
        for command, shown in re.findall(r"^\$ (.*\n(?:> .*\n)*)((?:(?!\$ ).*\n)*)", block, re.M):
            found.append((command.replace("\n> ", "\n"), shown))
    return found


def cells(text):
    """Pages align with spaces where the tools write tabs."""
    return [line.split() for line in text.splitlines() if line.strip()]


@pytest.mark.parametrize("tool", TOOLS)
def test_help_fits_a_screen_and_ends_with_an_example(tool):
    text = run(f"{tool} --help").out
    assert len(text.splitlines()) <= 40 and max(map(len, text.splitlines())) <= 100
    assert tool in text.partition("\nExample:\n")[2]
    assert re.fullmatch(rf"{tool} \(lexpipe\) [\d.]+\n", run(f"{tool} --version").out)


@pytest.mark.parametrize("tool", TOOLS)
def test_page_has_the_options_of_help(tool):
    page = (ROOT / "man" / f"{tool}.1").read_text()
    shared = {"threads", "help", "version", "header", "text", "digits", "na", "end-mark", "as-text"}
    items = "\n".join(re.findall(r"^\.It Fl .*", page, re.M))
    documented = set(re.findall(r"Fl -([\w-]+)", items))
    in_help = {name for _, name in help_options(tool)}
    assert in_help - shared <= documented <= in_help
    assert examples(page)


def test_a_letter_has_one_meaning():
    meanings = {}
    for tool in TOOLS:
        for letter, name in help_options(tool):
            assert not letter or meanings.setdefault(letter, name) == name, f"{tool} -{letter}"


@pytest.mark.parametrize("name", PAGES)
def test_examples_give_what_they_show(name):
    shutil.copytree(EXAMPLE_DATA, ".", dirs_exist_ok=True)
    for command, shown in examples((ROOT / name).read_text()):
        done = run(command, status=None)
        assert done.returncode in (0, 141), f"{command}\n{done.err}"  # 141: head closed the pipe
        assert cells(done.out) == cells(shown), command
