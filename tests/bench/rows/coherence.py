"""Counting, coherence and search on the dictionary."""

from itertools import combinations

from checks import column, require_close, require_same, same_best_scores
from meter import Job, Meter
from row import Check, Row
from work import made, texts

TOPICS = "-t @gcide.topics"
WINDOWS = {"u_mass": "doc", "c_npmi": "10", "c_v": "110"}
MAX_MEGABYTES = 32


def count(window: str = "doc") -> str:
    return f"cooc-count {TOPICS} -w {window} @gcide.tok"


def coherence(measure: str, window: str) -> str:
    scorer = "umass" if window == "doc" else f"pmi -w {window}"
    return f"{count(window)} | {scorer} {TOPICS} --measure {measure}"


def scores(meter: Meter, measure: str, window: str) -> list[float]:
    return column(meter.answer(f"{coherence(measure, window)} --digits 12"), -2)


def against_gensim(name: str, measure: str, dictionary: str) -> Row:
    command = f"peer:gensim_coherence {measure} @gcide.topics @gcide.tok {dictionary}"
    window = WINDOWS[measure]
    its_window = window if window == "doc" else f"gensim:{window}"

    def check(meter: Meter) -> str:
        theirs = column(meter.kept_answer(command), 0)
        require_close(scores(meter, measure, its_window), theirs, 1e-9)
        return f"{len(theirs)} scores agree to 1e-9 with -w {its_window}"

    peer = Job(command, "gensim", keeps_answer=True)
    return Row(name, Job(coherence(measure, window)), peer, 300, check, max_megabytes=MAX_MEGABYTES)


def agrees_where_pairs_meet(command: str) -> Check:
    """tomotopy smooths a pair that never meets in its own way."""

    def check(meter: Meter) -> str:
        rows = (row.split("\t") for row in meter.answer(count()))
        apart = {(a, b) for _, a, b, windows in rows if windows == "0"}
        topics = (sorted(topic.split()) for topic in texts(made("gcide.topics")))
        met = [at for at, words in enumerate(topics) if apart.isdisjoint(combinations(words, 2))]
        ours, theirs = scores(meter, "u_mass", "doc"), column(meter.kept_answer(command), 0)
        require_close([ours[at] for at in met], [theirs[at] for at in met], 1e-6)
        return f"the {len(met)} topics whose pairs all meet agree to 1e-6"

    return check


def against_tomotopy(measure: str) -> Row:
    command = f"peer:tomotopy_coherence {measure} @gcide.topics @gcide.tok"
    return Row(
        f"{measure}-tomotopy",
        Job(coherence(measure, WINDOWS[measure])),
        Job(command, "tomotopy", keeps_answer=True),
        20,
        agrees_where_pairs_meet(command) if measure == "u_mass" else None,
        max_megabytes=MAX_MEGABYTES,
    )


def same_pairs(meter: Meter) -> str:
    ours = meter.answer("cooc-count @gcide.tok:1000")
    require_same(set(ours), set(meter.kept_answer("peer:sklearn_pairs @gcide.tok:1000 print")))
    return f"the {len(ours)} counts of the first 1000 documents are the same"


SEARCH = f"doc-search {TOPICS} @gcide.tok"
BM25S = Job("peer:bm25s_search @gcide.topics @gcide.tok", "bm25s", keeps_answer=True)

ROWS = [
    against_gensim("u_mass-gensim-whole", "u_mass", "whole"),
    *(against_gensim(f"{measure}-gensim", measure, "trimmed") for measure in WINDOWS),
    *map(against_tomotopy, WINDOWS),
    Row("count", Job(count()), Job("wc -w @gcide.tok", "wc -w"), 2, max_megabytes=MAX_MEGABYTES),
    Row("count-gzip", Job(f"{count()}.gz"), Job("zcat @gcide.tok.gz", "zcat"), 2),
    Row(
        "all-pairs",
        Job("cooc-count @gcide-part.tok"),
        Job("peer:sklearn_pairs @gcide-part.tok", "sklearn"),
        5,
        same_pairs,
    ),
    Row("doc-search", Job(SEARCH), BM25S, 20, same_best_scores(SEARCH, -2, BM25S, 1e-5)),
]
