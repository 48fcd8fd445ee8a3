"""Comparisons of results."""

import filecmp
from collections.abc import Iterable, Sequence
from typing import TypeVar

from meter import Job, Meter
from pipeline import FailedError
from row import Check

Item = TypeVar("Item")


def column(rows: Iterable[str], field: int) -> list[float]:
    return [float(row.split("\t")[field]) for row in rows]


def require_close(ours: Sequence[float], theirs: Sequence[float], tolerance: float) -> None:
    if len(ours) != len(theirs) or not ours:
        raise FailedError(f"{len(ours)} values against the peer's {len(theirs)}")
    for at, (our, their) in enumerate(zip(ours, theirs, strict=True)):
        if not abs(our - their) <= tolerance * max(1, abs(their)):
            raise FailedError(f"value {at + 1} is {our} against the peer's {their}")


def require_same(ours: set[Item], theirs: set[Item]) -> None:
    if ours != theirs or not ours:
        extra, lacking = ours - theirs, theirs - ours
        raise FailedError(
            f"{len(extra)} results too many, such as {next(iter(extra), None)!r:.200}, "
            f"and {len(lacking)} lacking, such as {next(iter(lacking), None)!r:.200}"
        )


def scores_by_query(rows: Iterable[str], score_field: int) -> list[list[float]]:
    """The scores of hits or candidates, whose rank is the field before the score."""
    queries: list[list[float]] = []
    for row in rows:
        rank, score = row.split("\t")[score_field - 1 :][:2]
        if rank in ("0", "1"):
            queries.append([])
        if rank != "0":
            queries[-1].append(float(score))
    return queries


def same_best_scores(command: str, score_field: int, peer: Job, tolerance: float) -> Check:
    """Scores are compared and names are not, since peers break ties as they please."""

    def check(meter: Meter) -> str:
        theirs = meter.kept_answer(peer.command)
        ours = scores_by_query(meter.answer(command), score_field)[: len(theirs)]
        theirs = theirs[: len(ours)]
        require_close(
            [score for query in ours for score in query],
            [float(score) for query in theirs for score in query.split()],
            tolerance,
        )
        return f"the best scores of {len(ours)} queries agree to {tolerance:g}"

    return check


def same_bytes(first: Job, second: Job) -> Check:
    def check(meter: Meter) -> str:
        path = meter.output(first.command, first.cpus).rename(meter.runner.scratch / "first")
        filecmp.clear_cache()
        if not filecmp.cmp(path, meter.output(second.command, second.cpus), shallow=False):
            raise FailedError("the two outputs differ")
        return "the same bytes"

    return check
