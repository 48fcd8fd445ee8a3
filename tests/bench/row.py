"""A row of the benchmark: two jobs, what their ratio must reach, and how to check the result."""

from collections.abc import Callable
from dataclasses import dataclass

from meter import Job, Meter

# Raises FailedError, or says what agreed.
Check = Callable[[Meter], str]


@dataclass(frozen=True)
class Row:
    name: str
    ours: Job | Callable[[Meter], Job]  # a function where the job's settings must be found first
    other: Job
    target: float  # the other's time over ours
    check: Check | None = None
    label: str = ""  # for the other job, where it is lexpipe too
    size: float = 1  # how many times larger our job is than the other
    max_megabytes: float | None = None
    max_memory_ratio: float | None = None  # ours over the other's
