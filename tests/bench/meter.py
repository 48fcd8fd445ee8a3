"""Times and answers of command lines. Those of peers are kept in the work folder."""

import hashlib
import json
import os
import shutil
import statistics
import time
from dataclasses import astuple, dataclass
from pathlib import Path

from pipeline import DISCARD, Runner, Usage
from work import WORK, lines

ONCE_ABOVE_SECONDS = 1.5
REPEAT_SECONDS = 0.6
REPEATS = 3


@dataclass(frozen=True)
class Job:
    command: str
    peer: str = ""  # its name, where this is not lexpipe
    cpus: int = 1
    fraction: float = 1  # the part of the queries that a slow peer is given
    start_up: str = ""  # with a fraction: a command that does all but the queries
    keeps_answer: bool = False  # the output is small, and the peer too slow to run again for it


def kept(command: str, suffix: str) -> Path:
    folder = WORK / "peer-results"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{hashlib.sha256(command.encode()).hexdigest()[:16]}.{suffix}"


class Meter:
    def __init__(self, runner: Runner, cached_peers: bool) -> None:
        self.runner = runner
        self.cached_peers = cached_peers
        self.measured: dict[Job, Usage] = {}

    def output(self, command: str, cpus: int = 1) -> Path:
        """What a command writes. The next call replaces it."""
        path = self.runner.scratch / "output"
        self.runner.run(command, path, cpus)
        return path

    def answer(self, command: str) -> list[str]:
        return lines(self.output(command))

    def kept_answer(self, command: str) -> list[str]:
        """What a command wrote when it was last run for its answer, or timed with keeps_answer."""
        path = kept(command, "out")
        if not path.exists():
            shutil.move(self.output(command), path)
        return lines(path)

    def time(self, job: Job) -> Usage:
        """The median of several runs after a first that warms the caches; one run if it is long."""
        output = self.runner.scratch / "output" if job.keeps_answer else DISCARD
        self.runner.parse(job.command)  # makes its inputs before the clock starts
        start = time.perf_counter()
        first = self.runner.run(job.command, output, job.cpus)
        long = time.perf_counter() - start > ONCE_ABOVE_SECONDS
        if job.keeps_answer:
            shutil.move(output, kept(job.command, "out"))
        if long:
            return first
        runs: list[Usage] = []
        deadline = time.perf_counter() + REPEAT_SECONDS
        while len(runs) < REPEATS or time.perf_counter() < deadline:
            runs.append(self.runner.run_bare(job.command, job.cpus))
        wall = statistics.median(run.wall for run in runs)
        return Usage(wall, statistics.median(run.cpu for run in runs), first.megabytes)

    def time_whole(self, job: Job) -> Usage:
        part = self.time(job)
        fixed = self.time(Job(job.start_up)) if job.start_up else Usage(0, 0, 0)
        wall = fixed.wall + (part.wall - fixed.wall) / job.fraction
        return Usage(wall, fixed.cpu + (part.cpu - fixed.cpu) / job.fraction, part.megabytes)

    def usage(self, job: Job) -> Usage:
        if job not in self.measured:
            path = kept(job.command + os.environ.get("LEXPIPE_CPU", ""), "json")
            if job.peer and self.cached_peers and path.exists():
                return Usage(*json.loads(path.read_text()))
            self.measured[job] = self.time_whole(job)
            if job.peer:
                path.write_text(json.dumps(astuple(self.measured[job])))
        return self.measured[job]
