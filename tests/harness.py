"""Runs the built tools as users do."""

import contextlib
import fcntl
import functools
import itertools
import os
import subprocess
import termios
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("LEXPIPE_BUILD", ROOT / "build"))
BIN = BUILD / "bin"
DATA = Path(os.environ.get("LEXPIPE_DATA", ROOT.parent / "shared" / "data"))
EXAMPLE_DATA = ROOT / "examples" / "data"
TOOLS = sorted(path.stem for path in (ROOT / "cmd").glob("*.c"))
# "sanitize", "threads" or "emulated": such a build is slow, and can't run under a cap on memory.
VARIANT = os.environ.get("LEXPIPE_VARIANT", "")
ENV = {**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}", "MAKEFLAGS": ""}


def data(relative):
    """A file of the reference data, which the project does not ship."""
    path = DATA / relative
    if not path.exists():
        pytest.skip(f"reference data is absent: {relative}")
    return path


def run(command, stdin=b"", cwd=None, env=None, status=0):
    """Runs a bash pipeline with pipefail, and checks its exit status unless that is None.

    The result has the bytes as `stdout`, and text as `out` and `err`.
    """
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        cwd=cwd,
        env={**ENV, **(env or {})},
        timeout=600,
    )
    done.out = done.stdout.decode(errors="replace")
    done.err = done.stderr.decode(errors="replace")
    assert "Sanitizer" not in done.err and "runtime error:" not in done.err, done.err
    assert status is None or done.returncode == status, f"{command}\n{done.err}"
    return done


def rows(text):
    return [line.split("\t") for line in text.split("\n")[:-1]]


def fails(command, *expected, status=1, **options):
    """The command fails with these words in its message, and marks its output as failed."""
    done = run(command, status=status, **options)
    for words in expected:
        assert words in done.err, done.err
    assert not done.stdout or done.stdout.split(b"\n")[-2].startswith(b"\x18"), done.out
    return done


@functools.cache
def cpu_paths():
    return [
        path
        for path in ("portable", "avx2", "avx512")
        if run("tokenize", "a", env={"LEXPIPE_CPU": path}, status=None).returncode == 0
    ]


def run_everywhere(command, stdin=b"", **options):
    """Runs on every CPU path and with {j} as 1, 2 and 7 threads; all must give the same bytes.

    The plain build tries each pair of those. A slow one tries each path and each number once.
    """
    paths, counts = cpu_paths(), (1, 2, 7)
    pairs = zip(itertools.cycle(paths), counts) if VARIANT else itertools.product(paths, counts)
    results = [
        run(command.replace("{j}", f"-j{threads}"), stdin, env={"LEXPIPE_CPU": path}, **options)
        for path, threads in pairs
    ]
    for other in results[1:]:
        assert other.stdout == results[0].stdout
        assert other.stderr == results[0].stderr
    return results[0]


def trickled(command, content):
    """Runs the command on a pipe in which each line is read before the next comes."""
    with subprocess.Popen(
        ["bash", "-o", "pipefail", "-c", command],
        stdin=-1,
        stdout=-1,
        stderr=-1,
        env=ENV,
        bufsize=0,
    ) as tool:
        with contextlib.suppress(BrokenPipeError):
            for line in content.encode().splitlines(keepends=True):
                tool.stdin.write(line)
                while tool.poll() is None and any(
                    fcntl.ioctl(tool.stdin, termios.FIONREAD, bytes(4))
                ):
                    time.sleep(0.001)
        out, err = tool.communicate(timeout=600)
    return SimpleNamespace(returncode=tool.returncode, out=out.decode(), err=err.decode())
