"""Training a linker, and linking with a stored one."""

from checks import same_bytes
from meter import Job, Meter
from pipeline import FailedError
from row import Check, Row

from rows.scale import tenfold

KNOWN = "--known %train.mentions --docs %train.docs"
TRAIN = f"link-train -d %ctd.tsv {KNOWN} -o %timed.linker"
ENCODED = 3000
MEDIC_NAMES = 75_000
ENCODER = Job(
    f"peer:sentence_encoder @medic.tsv:{ENCODED} %timed.npy",
    "MiniLM",
    fraction=ENCODED / MEDIC_NAMES,
)
QUERIES = "@medic.queries"


def share_right(rows: list[str]) -> float:
    """Of the candidates for mentions that start with their gold id."""
    fields = [row.split("\t") for row in rows]
    return sum(row[0] in row[-2].split("|") for row in fields) / len(fields)


def finds_misspelt_names(command: str, least: float) -> Check:
    def check(meter: Meter) -> str:
        share = share_right(meter.answer(command))
        if share < least:
            raise FailedError(f"only {share:.3f} of the misspelt names are linked right")
        return f"{share:.3f} of the misspelt names are linked right"

    return check


def against_release(name: str, ours: str, theirs: str, target: float, check: Check) -> Row:
    return Row(name, Job(f"cand-best {ours}"), Job(f"@release/cand-best {theirs}"), target, check,
               "0.1.0")  # fmt: skip


def first_answer(size: str, linker: str, terminology: str, queries: str, target: float) -> Row:
    ours, theirs = f"-d {linker} -k 1 {queries}", f"-d {terminology} -k 1 {queries}"
    check = finds_misspelt_names(f"cand-best {ours}:300", 0.8)
    return against_release(f"first-answer-{size}", f"{ours}:1", f"{theirs}:1", target, check)


def each_mention(name: str, terminology: str) -> Row:
    ours = f"-d {terminology} -k 1 {QUERIES}"
    check = finds_misspelt_names(f"cand-best {ours}:3000", 0.9)
    return against_release(name, ours, f"-d %ctd.tsv -k 1 {QUERIES}", 1, check)


TO_OUTPUT = "link-train -d %ctd.tsv --known %train.mentions -o /dev/stdout"
ON_TWO, ON_ONE = Job(TO_OUTPUT, cpus=2), Job(TO_OUTPUT)

ROWS = [
    Row("link-train", Job(TRAIN), ENCODER, 20),
    first_answer("75k", "%ncbi.linker", "%ctd.tsv", QUERIES, 10),
    first_answer("1.2M", "%synonyms.linker", "@synonyms.tsv", "@synonyms.queries", 100),
    each_mention("best-mentions", "%ctd.tsv"),
    each_mention("linker-mentions", "%ncbi.linker"),
]
THREADS = [Row("threads-link-train", ON_TWO, ON_ONE, 1.5, same_bytes(ON_TWO, ON_ONE), "1 thread")]
SCALE = [
    tenfold("link-train", "link-train -d @synonyms.tsv:{} -o %timed.linker", "60000", "600000")
]
