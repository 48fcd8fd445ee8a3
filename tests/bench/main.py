"""Time lexpipe against its peers, and check that their results agree."""

import argparse
import resource
import sys
import tempfile
from collections import Counter
from fnmatch import fnmatch
from pathlib import Path

import inputs  # noqa: F401 (registers the recipes)
import table
from meter import Job, Meter
from pipeline import FailedError, Runner
from row import Row
from rows import GROUPS, PRODUCTS
from work import WORK, MissingError

# SimString can write without end when its input and locale disagree.
MAX_FILE_BYTES = 8 << 30


def parse_arguments() -> tuple[argparse.Namespace, list[Row]]:
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help=f"a row, a glob, or one of: {', '.join(GROUPS)}")
    add("--list", action="store_true", help="print the rows' commands, and time nothing")
    add("--cached", action="store_true", help="time lexpipe alone, against peers' last times")
    add("--cpu", action="store_true", help="compare CPU time, for a busy machine")
    add("--no-check", action="store_true", help="don't compare results")
    options = parser.parse_args()
    every = [row for group in GROUPS.values() for row in group]
    chosen: list[Row] = []
    for name in options.rows or (GROUPS if options.list else ["main"]):
        rows = GROUPS.get(name) or [row for row in every if fnmatch(row.name, name)]
        if not rows:
            parser.error(f"no row is named {name}; --list names them")
        chosen += rows
    return options, list(dict.fromkeys(chosen))


def run_row(row: Row, meter: Meter, options: argparse.Namespace, notes: list[str]) -> str:
    try:
        ours = row.ours if isinstance(row.ours, Job) else row.ours(meter)
        cpu_time = options.cpu and ours.cpus == row.other.cpus  # threads save no CPU time
        verdict, line = table.result(row, meter.usage(ours), meter.usage(row.other), cpu_time)
        print(line, flush=True)
        if row.check and not options.no_check:
            notes.append(f"{row.name}: {row.check(meter)}")
    except MissingError as error:
        print(f"{row.name:<20} skipped: {error}", flush=True)
        return "skipped"
    except FailedError as error:
        print(f"{row.name:<20} FAILED: {error}", flush=True)
        return "failed"
    return verdict


def main() -> int:
    options, rows = parse_arguments()
    if options.list:
        for row in rows:
            ours = row.ours.command if isinstance(row.ours, Job) else row.ours.__doc__
            print(row.name, ours, row.other.command, sep="\n    ")
        return 0
    resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE_BYTES, MAX_FILE_BYTES))
    WORK.mkdir(parents=True, exist_ok=True)
    notes: list[str] = []
    print(table.HEADER.rstrip())
    with tempfile.TemporaryDirectory(prefix="run-", dir=WORK) as scratch:
        meter = Meter(Runner(Path(scratch), PRODUCTS), options.cached)
        verdicts = Counter(run_row(row, meter, options, notes) for row in rows)
    print("", *notes, sep="\n")
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.items()))
    return 1 if verdicts["failed"] else 0


sys.exit(main())
