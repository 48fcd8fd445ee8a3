"""The measures of a model and of word vectors, each against its source, and a large model."""

from checks import column, require_close
from meter import Job, Meter
from row import Row

from rows.runs import on_two_threads

TOLERANCE = 1e-6
MANY = "@gcide-10000.topics"
EXCLUSIVITY = "exclusivity --digits 12 -m @gcide.model @gcide.topics"
EMBEDDING = f"emb-coherence --digits 12 -v @gcide.vectors {MANY}"
DOC_TOPICS = "doc-topics -m @gcide.model @gcide-part.tok"
MIXTURES = "peer:sklearn_mixtures @gcide.npz"
LARGE = (
    "{0}to-tsv npy --vocab @large.vocab @large.npy"
    " | {0}topic-report -m - --format tsv --digits 12 data:topic/nsf/raw.tsv.gz"
)


def against(name: str, ours: str, peer: Job) -> Row:
    def check(meter: Meter) -> str:
        theirs = column(meter.kept_answer(peer.command), 0)
        require_close(column(meter.answer(ours), -2), theirs, TOLERANCE)
        return f"{len(theirs)} scores agree to {TOLERANCE:g}"

    return Row(name, Job(ours), peer, 2, check)


def same_mixtures(meter: Meter) -> str:
    """Mean-field inference has local optima, which an accelerated fit may choose otherwise."""
    documents = "@gcide-part.tok:1000"
    rows = meter.answer(f"doc-topics --weights --digits 12 -m @gcide.model {documents}")
    theirs = meter.kept_answer(f"{MIXTURES} {documents} converged")
    ours = [row for row in rows if not row.endswith("NA")]
    gaps = []
    for our, their in zip(ours, theirs, strict=True):
        weights = their.split()
        pairs = zip(our.split("\t")[-len(weights) :], weights, strict=True)
        gaps.append(max(abs(float(a) - float(b)) for a, b in pairs))
    agreeing = sum(gap <= TOLERANCE for gap in gaps)
    require_close([agreeing], [len(gaps)], 0.02)
    return f"{agreeing} of {len(gaps)} mixtures agree to {TOLERANCE:g}"


def same_logliks(meter: Meter) -> str:
    def logliks(command: str) -> list[float]:
        header, *rows = meter.answer(command)
        return column(rows, header.split("\t").index("loglik"))

    require_close(logliks(LARGE.format("")), logliks(LARGE.format("@release/")), 1e-11)
    return "the topics' logliks are the same"


ROWS = [
    against(
        "exclusivity", EXCLUSIVITY, Job("peer:scipy_exclusivity @gcide.npz @gcide.topics", "SciPy")
    ),
    against(
        "emb-coherence", EMBEDDING, Job(f"peer:gensim_vectors @gcide.vectors {MANY}", "gensim")
    ),
    Row(
        "doc-topics",
        Job(DOC_TOPICS),
        Job(f"{MIXTURES} @gcide-part.tok", "sklearn"),
        10,
        same_mixtures,
    ),
    Row(
        "large-model",
        Job(LARGE.format("")),
        Job(LARGE.format("@release/")),
        5,
        same_logliks,
        "0.1.0",
        max_memory_ratio=0.25,
    ),
]
THREADS = [
    on_two_threads("exclusivity", "exclusivity -m @part.model @part.topics"),
    on_two_threads("emb-coherence", EMBEDDING),
    on_two_threads("report", "topic-report -t @gcide.topics @gcide10.tsv"),
    on_two_threads("doc-topics", DOC_TOPICS),
    on_two_threads("npy", "to-tsv npy --vocab @large.vocab @part.npy"),
    on_two_threads("model", "top-words @part.model"),
]
