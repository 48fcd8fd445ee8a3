"""Installing and packaging, from the build under test."""

import os
import re
from pathlib import Path

import pytest
from harness import BUILD, ROOT, TOOLS, VARIANT, fails, run

pytestmark = pytest.mark.skipif(bool(VARIANT), reason="only the plain build is installed")
MAKE = f"make -s -C {ROOT} BUILD={os.path.relpath(BUILD, ROOT)}"
VERSION = re.search(r"^VERSION = (.+)", (ROOT / "Makefile").read_text(), re.M)[1]


def installed(prefix):
    """An environment that has the installed tools and not the checkout's."""
    return {"PATH": f"{Path(prefix).resolve()}/bin:/usr/bin:/bin"}


def files_under(folder):
    return sorted(str(path) for path in Path(folder).rglob("*") if not path.is_dir())


def test_installed_tools_run_the_demo():
    run(f'{MAKE} install DESTDIR="$PWD/a stage" PREFIX=/opt')
    env = installed("a stage/opt")
    assert run("'a stage/opt/share/lexpipe/examples/demo'", env=env).out == run(f"{MAKE} demo").out
    assert set(TOOLS) <= set(run("lexpipe", env=env).out.split())
    assert run("lexpipe --path", env=env).out == f"{Path.cwd()}/a stage/opt/libexec/lexpipe\n"
    assert run("lexpipe tokenize", "A", env=env).out == "a\n"
    fails("lexpipe nothing", "no tool 'nothing'", status=2, env=env)
    assert ".Dt PMI 1" in Path("a stage/opt/share/man/man1/pmi.1").read_text()
    run(f'{MAKE} uninstall DESTDIR="$PWD/a stage" PREFIX=/opt')
    assert files_under("a stage") == []


def test_the_readmes_set_up_commands():
    """All but the one that runs these tests, which CI calls."""
    blocks = re.findall(r"^```sh\n(.*?)^```", (ROOT / "README.md").read_text(), re.M | re.S)
    commands = [line.partition("#")[0].strip() for line in "".join(blocks).splitlines()]
    assert commands.pop() in (ROOT / ".ci" / "run").read_text()
    for command in commands:
        goals = command.removeprefix("sudo ").removeprefix("make ").removeprefix("deps ")
        run(f"{MAKE} {goals} DESTDIR=$PWD")
    assert run("lexpipe --version", env=installed("usr/local")).out.startswith("lexpipe ")


def test_files_of_others_are_left_alone():
    theirs = ["p/bin/coverage", "p/share/man/man1/coverage.1"]
    for name in theirs:
        Path(name).parent.mkdir(parents=True)
        Path(name).write_text("theirs")
    for _ in range(2):
        assert "lexpipe coverage" in run(f"{MAKE} install PREFIX=$PWD/p").err
    assert "(lexpipe)" in run("lexpipe coverage --version", env=installed("p")).out
    run(f"{MAKE} uninstall PREFIX=$PWD/p")
    assert files_under("p") == theirs
    assert all(Path(name).read_text() == "theirs" for name in theirs)


@pytest.mark.parametrize(
    "line, completions",
    [
        ("lexpipe cand-m", ["cand-merge"]),
        ("lexpipe tokenize --stem", ["--stem", "--stem-map"]),
        ("pmi --measure c_n", ["c_npmi"]),
        ("coverage --match a", ["all", "any"]),
    ],
)
def test_completion(line, completions):
    run(f"{MAKE} install PREFIX=$PWD/p")
    words = line.split()
    script = f"""
        . p/share/bash-completion/completions/{words[0]}
        complete -p {words[0]} >&2
        COMP_WORDS=({line}) COMP_CWORD={len(words) - 1}
        _lexpipe {words[0]} {words[-1]} {words[-2]}
        echo "${{COMPREPLY[@]}}"
    """
    done = run(script, env=installed("p"))
    assert done.out.split() == completions and "-F _lexpipe" in done.err


def test_tarball_holds_all_that_the_build_needs():
    run(f"{MAKE} dist && tar -xf {BUILD}/lexpipe-{VERSION}.tar.gz")
    plan = run("make -n -C lexpipe-* install").out
    assert all(f"build/bin/{tool} " in plan for tool in TOOLS)
    assert not list(Path().glob("lexpipe-*/build"))


def test_debian_package():
    if run("command -v dpkg-shlibdeps", status=None).returncode:
        pytest.skip("dpkg-dev is absent")
    run(f"{MAKE} deb && dpkg -x {BUILD}/lexpipe_{VERSION}_*.deb root")
    depends = set(
        re.findall(r"[a-z][\w.]+", run(f"dpkg -f {BUILD}/lexpipe_{VERSION}_*.deb Depends").out)
    )
    assert {"libc6", "libcsv3", "libisal2", "libstemmer0d", "libutf8proc2", "zlib1g"} <= depends
    assert run("lexpipe tokenize", "A", env=installed("root/usr")).out == "a\n"
