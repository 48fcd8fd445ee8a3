"""lexpipe against itself: two threads against one, and each form of an input against the best."""

from checks import same_bytes
from meter import Job
from row import Row

from rows.likelihood import VARIATIONAL
from rows.linking import COVERAGE, INDEX, MERGE

COMPUTING = {
    "tokenize": "tokenize @gcide10.tsv",
    "stem": "tokenize --stop english --stem english @gcide10.tsv",
    "count": "cooc-count -t @gcide.topics @gcide10.tok",
    "windows": "cooc-count -t @gcide.topics -w doc,10,110 @gcide10.tok",
    "all-pairs": "cooc-count @gcide-part.tok",
    "pmi": "pmi -t @gcide-10000.topics --measure c_v %many.counts",
    "doc-search": "doc-search -t @gcide.topics @gcide10.tok",
    "perplex": "perplex -m %nsf.model data:topic/nsf/train.tsv.gz",
    "variational": VARIATIONAL,
    "index": INDEX,
    "cos": "cand-cos -d %phrases.pack --min .7 @phrases.q30k",
    "tfidf": "cand-cos -d @medic.tsv --weight tfidf @medic.q30k",
    "skip": "cand-skip -d %skip.pack -k 64 @medic.q30k",
    "emb": "cand-emb -d @medic.tsv -v @words50.bin @medic.reworded",
    "best": "cand-best -d @medic.tsv @medic.q30k:10000",
    "merge": MERGE,
    "coverage": COVERAGE,
}
THREADS = [
    Row(f"threads-{name}", Job(command, cpus=2), Job(command), 1.7, label="1 thread")
    for name, command in COMPUTING.items()
]


def against(name: str, command: str, label: str, best: str) -> Row:
    ours, other = Job(command), Job(best)
    return Row(name, ours, other, 0, same_bytes(ours, other), label)


def corpus_forms(name: str, tool: str, corpus: str) -> list[Row]:
    plain = f"{tool} {corpus}"
    return [
        against(f"pipe-{name}", f"cat {corpus} | {tool}", "file", plain),
        against(f"gzip-{name}", f"{plain}.gz", "file", plain),
    ]


def terminology_forms(name: str, tool: str, terminology: str, index: str) -> list[Row]:
    packed = f"{tool} -d %{index}.pack"
    return [
        against(f"names-{name}", f"{tool} -d {terminology}", "packed", packed),
        against(f"tsv-index-{name}", f"{tool} -d %{index}.index", "packed", packed),
    ]


INPUTS = [
    *corpus_forms("tokenize", "tokenize", "@gcide.tsv"),
    *corpus_forms("count", "cooc-count -t @gcide.topics", "@gcide.tok"),
    *corpus_forms("search", "doc-search -t @gcide.topics", "@gcide.tok"),
    *terminology_forms("cos", "cand-cos --min .7 @medic.q30k:10000", "@medic.tsv", "medic"),
    *terminology_forms("skip", "cand-skip @medic.q30k:3000", "@medic.tsv", "skip"),
    *terminology_forms("1.2M", "cand-cos --min .7 @phrases.q30k:3000", "@phrases.tsv", "phrases"),
]
