"""Run a command line once, with no shell, so that nothing but its own processes is timed.

A command line is stages joined by `|`. Its words may be:
  < FILE     standard input
  @NAME      an input from the work folder
  %NAME      a file that lexpipe writes, made afresh for each run of the benchmark
  data:NAME  a file in LEXPIPE_DATA
  peer:NAME  the Python peer of that name
"""

import os
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import IO

import work

TIMEOUT_SECONDS = 900
DISCARD = Path(os.devnull)


class FailedError(Exception):
    """A command failed, or its result was wrong."""


@dataclass(frozen=True)
class Usage:
    wall: float
    cpu: float
    megabytes: float


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@contextmanager
def pinned(cpus: int) -> Iterator[None]:
    """Hold new processes to this many CPUs. Every tool and peer sizes its threads to that."""
    allowed = os.sched_getaffinity(0)
    if len(allowed) < cpus:
        raise work.MissingError(f"fewer than {cpus} CPUs")
    os.sched_setaffinity(0, sorted(allowed)[-cpus:])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def run_stages(stages: list[list[str]], source: str, output: Path, cpus: int) -> Usage:
    with ExitStack() as stack:
        stream: IO[bytes] | None = stack.enter_context(open(source, "rb"))
        sink = stack.enter_context(output.open("wb"))
        errors = stack.enter_context(tempfile.TemporaryFile("w+", errors="replace"))
        stack.enter_context(pinned(cpus))
        processes = []
        wall, cpu = time.perf_counter(), children_cpu()
        for stage in stages:
            target = sink.fileno() if stage is stages[-1] else subprocess.PIPE
            processes.append(subprocess.Popen(stage, stdin=stream, stdout=target, stderr=errors))
            assert stream
            stream.close()
            stream = processes[-1].stdout
        statuses = [process.wait() for process in processes]
        wall, cpu = time.perf_counter() - wall, children_cpu() - cpu
        errors.seek(0)
        messages = errors.read().splitlines()
    if any(statuses):
        raise FailedError(f"exit {statuses}: {' '.join(messages[-2:])}")
    for message in messages:
        if message.startswith("timed-call "):
            wall, cpu = map(float, message.split()[1:])
    return Usage(wall, cpu, 0)


class Runner:
    def __init__(self, scratch: Path, products: dict[str, str]) -> None:
        """`products` has the command line for each %NAME; {out} in it replaces standard output."""
        self.scratch = scratch
        self.products = products

    def product(self, name: str) -> Path:
        path = self.scratch / name
        if name in self.products and not path.exists():
            command = self.products[name]
            unfinished = self.scratch / f"unfinished-{name}"
            output = DISCARD if "{out}" in command else unfinished
            self.run(command.replace("{out}", f"%{unfinished.name}"), output)
            unfinished.rename(path)
        return path

    def expand(self, word: str) -> list[str]:
        if word.startswith("@"):
            name, _, inside = word[1:].partition("/")
            return [str(work.made(name) / inside)]
        if word.startswith("%"):
            return [str(self.product(word[1:]))]
        if word.startswith("data:"):
            return [str(work.data(word.removeprefix("data:")))]
        if word.startswith("peer:"):
            return [sys.executable, "-m", word.replace("peer:", "peers.")]
        return [str(work.mallet())] if word == "mallet" else [word]

    def parse(self, command: str) -> tuple[list[list[str]], str]:
        command, _, source = command.partition(" < ")
        groups = groupby(shlex.split(command), key=lambda word: word == "|")
        stages = [[x for w in words for x in self.expand(w)] for pipe, words in groups if not pipe]
        return stages, self.expand(source)[0] if source else os.devnull

    def run(self, command: str, output: Path = DISCARD, cpus: int = 1) -> Usage:
        """Run under a time limit, and add up the stages' peak memory."""
        stages, source = self.parse(command)
        peaks = [self.scratch / f"peak-{number}" for number in range(len(stages))]
        limit = ["timeout", "--foreground", str(TIMEOUT_SECONDS)]
        watched = [
            [*limit, "time", "-f", "%M", "-o", str(peak), *stage]
            for stage, peak in zip(stages, peaks, strict=True)
        ]
        try:
            usage = run_stages(watched, source, output, cpus)
        except FailedError as error:
            raise FailedError(f"{command}: {error}") from None
        return Usage(usage.wall, usage.cpu, sum(int(peak.read_text()) for peak in peaks) / 1024)

    def run_bare(self, command: str, cpus: int) -> Usage:
        return run_stages(*self.parse(command), DISCARD, cpus)
