"""Comparing runs, and clusters with classes."""

from checks import column, require_close, same_bytes
from meter import Job, Meter
from row import Row

TOLERANCE = 1e-9
SUMMARY = "score-table -H --irbo --summary --format tsv --digits 15 @runs.scores"
SUMMARY_PEER = "peer:scipy_runs summary @runs.scores"
LABELS = "label-match --digits 15 @clusters.tsv"
LABELS_PEER = "peer:sklearn_labels @clusters.tsv"


def numbers(rows: list[str]) -> list[float]:
    return [float(word) for row in rows for word in row.split()]


def alignment(name: str, kind: str, target: float) -> Row:
    files = f"@{kind}-a.topics @{kind}-b.topics"
    ours, peer = f"topic-align --digits 15 {files}", f"peer:scipy_runs align {files}"

    def check(meter: Meter) -> str:
        rbos = column(meter.answer(ours), 2)
        matching = meter.output(ours).rename(meter.runner.scratch / "matching")
        package = meter.answer(f"peer:scipy_runs pairs {files} {matching}")
        require_close(rbos, numbers(package), TOLERANCE)
        require_close([sum(rbos)], numbers(meter.kept_answer(peer)), TOLERANCE)
        return f"the total is SciPy's, and each RBO the rbo package's, to {TOLERANCE:g}"

    return Row(name, Job(ours), Job(peer, "SciPy"), target, check)


def same_summary(meter: Meter) -> str:
    header, *rows = (row.split("\t") for row in meter.answer(SUMMARY))
    names = ("c_npmi_mean", "irbo", "stability", "c_npmi_sd", "c_npmi_p")
    cells = [row[header.index(name)] for row in rows for name in names]
    ours = [float(cell) for cell in cells if cell != "NA"]
    require_close(ours, numbers(meter.kept_answer(SUMMARY_PEER)), TOLERANCE)
    return f"mean, sd, p, irbo and stability agree to {TOLERANCE:g}"


def same_agreement(meter: Meter) -> str:
    ours = numbers(meter.answer(LABELS)[1:])
    require_close(ours, numbers(meter.kept_answer(LABELS_PEER)), TOLERANCE)
    return f"purity, NMI and ARI agree to {TOLERANCE:g}"


def on_two_threads(name: str, command: str) -> Row:
    two, one = Job(command, cpus=2), Job(command)
    return Row(f"threads-{name}", two, one, 1.7, same_bytes(two, one), "1 thread")


def report_of(folder: str) -> Job:
    return Job(f"topic-report --summary -t @{folder} @gcide.tsv")


ROWS = [
    Row("20-runs", report_of("20.runs"), report_of("1.runs"), 1 / 5, label="one run"),
    alignment("topic-align", "run", 2),
    alignment("topic-align-common", "common", 1),
    Row("stability", Job(SUMMARY), Job(SUMMARY_PEER, "SciPy"), 2, same_summary),
    Row("label-match", Job(LABELS), Job(LABELS_PEER, "sklearn"), 2, same_agreement),
]
THREADS = [on_two_threads("label-match", LABELS)]
