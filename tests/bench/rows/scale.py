"""Ten times the size against the usual one. The ratio is of time for each unit of work."""

from dataclasses import replace

from checks import require_same
from inputs.corpora import PERIOD, PERIODIC_DOCUMENTS, PERIODS
from meter import Job, Meter
from row import Row

LINEAR = 0.8  # leaves room for a larger job's falling out of the CPU's caches
FLAT = 1.5
WITH_FULL_CACHE = 64  # megabytes: a generator's cache of answers grows to a fixed size


def tenfold(name: str, command: str, small: str, large: str, flat: bool = False) -> Row:
    return Row(
        f"10x-{name}",
        Job(command.format(large)),
        Job(command.format(small)),
        LINEAR,
        label="a tenth",
        size=10,
        max_memory_ratio=FLAT if flat else None,
    )


def streaming(name: str, tool: str, suffix: str) -> Row:
    return tenfold(name, f"{tool} @{{}}.{suffix}", "gcide", "gcide10", flat=True)


# Every window of the periodic corpus holds both words, and its copies have over 2³² windows.
WINDOW = 2 * PERIOD
COPIES = 130


def count_copies(copies: int) -> Job:
    command = f"cooc-count -t @periodic.topics -w {WINDOW}" + " @periodic.tok" * copies
    return Job(command, cpus=2, keeps_answer=True)


def counts_are_right(meter: Meter) -> str:
    windows = COPIES * PERIODIC_DOCUMENTS * (PERIODS * PERIOD - WINDOW + 1)
    keys = ("a\tb", "a\t", "b\t", "\t")
    counts = meter.kept_answer(count_copies(COPIES).command)
    require_same(set(counts), {f"{WINDOW}\t{key}\t{windows}" for key in keys})
    return f"each count is {windows}, as it should be"


MANY_TOPICS = "-t @gcide-{0}.topics"
SCORE_MANY = f"cooc-count {MANY_TOPICS} -w 10 @gcide.tok | pmi {MANY_TOPICS} --measure c_npmi"
LINK_MANY = "cand-cos -d %medic.pack --min .9 @phrases.txt:{}"

ROWS = [
    streaming("tokenize", "tokenize", "tsv"),
    streaming("count", "cooc-count -t @gcide.topics", "tok"),
    streaming("windows", "cooc-count -t @gcide.topics -w doc,10,110", "tok"),
    # It fills its buffers, and starts to spill, only on the larger corpus.
    replace(
        streaming("search", "doc-search -t @gcide.topics", "tok"),
        max_memory_ratio=None,
        max_megabytes=32,
    ),
    streaming("report", "topic-report -t @gcide.topics", "tsv"),
    tenfold("doc-topics", "doc-topics -m @gcide.model @gcide.tok:{}", "5000", "50000", flat=True),
    tenfold("labels", "label-match @clusters.tsv:{}", "200000", "2000000", flat=True),
    tenfold("embedding", "emb-coherence -v @gcide.vectors @gcide-{}.topics", "1000", "10000"),
    tenfold("topics", SCORE_MANY, "1000", "10000"),
    replace(tenfold("queries", LINK_MANY, "120000", "1200000"), max_megabytes=WITH_FULL_CACHE),
    tenfold("index", "ngram-index --gram 3 --pack -o %timed.pack @{}.tsv", "phrases", "phrases10"),
    tenfold("names", "cand-cos -d %{}.pack --min .7 @phrases.q30k:3000", "phrases", "phrases10"),
    Row(
        "10x-past-32-bits",
        count_copies(COPIES),
        count_copies(COPIES // 10),
        LINEAR,
        counts_are_right,
        "a tenth",
        size=10,
        max_memory_ratio=FLAT,
    ),
]
