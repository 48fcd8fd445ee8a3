"""Counting, coherence and search on the dictionary."""

from checks import column, require_close, require_same, same_best_scores
from meter import Job, Meter
from row import Row

TOPICS = "-t @gcide.topics"
WINDOWS = {"u_mass": "doc", "c_npmi": "10", "c_v": "110"}
MAX_MEGABYTES = 32


def count(window: str = "doc") -> str:
    return f"cooc-count {TOPICS} -w {window} @gcide.tok"


def coherence(measure: str, window: str) -> str:
    scorer = "umass" if measure == "u_mass" else "pmi"
    return f"{count(window)} | {scorer} -w {window} {TOPICS} --measure {measure}"


def scores(meter: Meter, measure: str, window: str) -> list[float]:
    return column(meter.answer(f"{coherence(measure, window)} --digits 12"), -2)


def against_gensim(measure: str) -> Row:
    command = f"peer:gensim_coherence {measure} @gcide.topics @gcide.tok trimmed"
    window = WINDOWS[measure]

    def check(meter: Meter) -> str:
        theirs = column(meter.kept_answer(command), 0)
        require_close(scores(meter, measure, f"gensim:{window}"), theirs, 1e-9)
        return f"{len(theirs)} scores agree to 1e-9 with -w gensim:{window}"

    ours, peer = Job(coherence(measure, window)), Job(command, "gensim", keeps_answer=True)
    return Row(f"{measure}-gensim", ours, peer, 300, check, max_megabytes=MAX_MEGABYTES)


REPORT = f"topic-report {TOPICS} @gcide.tok"
GENSIM_ALL = f"peer:gensim_coherence {','.join(WINDOWS)} @gcide.topics @gcide.tok whole"


def same_report(meter: Meter) -> str:
    options = f"--gensim --measures {','.join(WINDOWS)} --format tsv --digits 12"
    ours, theirs = meter.answer(f"{REPORT} {options}")[1:], meter.kept_answer(GENSIM_ALL)
    for at in range(len(WINDOWS)):
        require_close(column(ours, 1 + at), column(theirs, at), 1e-9)
    return f"{len(WINDOWS)} scores of {len(theirs)} topics agree to 1e-9 with --gensim"


def same_pairs(meter: Meter) -> str:
    ours = meter.answer("cooc-count @gcide.tok:1000")
    require_same(set(ours), set(meter.kept_answer("peer:sklearn_pairs @gcide.tok:1000 print")))
    return f"the {len(ours)} counts of the first 1000 documents are the same"


SEARCH = f"doc-search {TOPICS} @gcide.tok"
BM25S = Job("peer:bm25s_search @gcide.topics @gcide.tok", "bm25s", keeps_answer=True)

ROWS = [
    Row(
        "topic-report", Job(REPORT), Job(GENSIM_ALL, "gensim", keeps_answer=True), 1500, same_report
    ),
    against_gensim("u_mass"),
    against_gensim("c_v"),
    # tomotopy has windows of its own, so NPMI is checked against gensim's, in the first row.
    Row(
        "c_npmi-tomotopy",
        Job(coherence("c_npmi", WINDOWS["c_npmi"])),
        Job("peer:tomotopy_coherence c_npmi @gcide.topics @gcide.tok", "tomotopy"),
        20,
        max_megabytes=MAX_MEGABYTES,
    ),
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
