"""The Python peers. Each is a program, started as `python -m peers.NAME`."""

import gc
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

# The peers build millions of small objects and no cycles, so collection only slows them.
gc.disable()

PRINTED = 300  # queries whose answers are checked


def records(path: str) -> Iterator[tuple[str, str]]:
    """Each line's labels and its text."""
    with open(path, encoding="utf-8", newline="\n") as file:
        for line in file:
            labels, _, text = line[:-1].rpartition("\t")
            yield labels, text


def texts(path: str) -> list[str]:
    return [text for _, text in records(path)]


def token_lists(path: str) -> list[list[str]]:
    return [text.split() for _, text in records(path)]


@contextmanager
def timed_call() -> Iterator[None]:
    """Have the benchmark count this block alone, in place of the whole process."""
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    print("timed-call", time.perf_counter() - wall, time.process_time() - cpu, file=sys.stderr)
