"""Candidate generation, and the tools that read candidates."""

from dataclasses import replace

from checks import require_same, same_best_scores
from meter import Job, Meter
from pipeline import FailedError
from row import Row

SIMSTRING_QUERIES = 10_000
QUERIES = 30_000
CHECKED = 300
ENCODED = "@medic.npy @ncbi.npy 6000"
SIZES = {"medic": "75k", "phrases": "1.2M"}


def simstring(names: str, threshold: str, queries: int, verbosity: str = "-q") -> str:
    return (
        f"simstring {verbosity} -d @{names}.simstring/db -t {threshold} < @{names}.q30k:{queries}"
    )


def cosine(names: str, threshold: str, queries: int) -> str:
    return f"cand-cos -d %{names}.pack --min {threshold} @{names}.q30k:{queries}"


def simstring_matches(rows: list[str]) -> set[tuple[str, str]]:
    """Each query is echoed, then its matches after a tab, then their number."""
    matches = set()
    lines = iter(rows)
    for query in lines:
        while (row := next(lines)).startswith("\t"):
            matches.add((query, row[1:]))
    return matches


def against_simstring(names: str, threshold: str, target: float, given: int) -> Row:
    checked = min(CHECKED, given // 10)

    def check(meter: Meter) -> str:
        rows = (row.split("\t") for row in meter.answer(cosine(names, threshold, checked)))
        ours = {(row[0], row[-1]) for row in rows if row[1] != "0"}
        theirs = meter.kept_answer(simstring(names, threshold, checked, "-e"))
        require_same(ours, simstring_matches(theirs))
        return f"the {len(ours)} matches of {checked} queries are the same"

    peer = Job(simstring(names, threshold, given), "SimString")
    if given < SIMSTRING_QUERIES:
        peer = replace(
            peer, fraction=given / SIMSTRING_QUERIES, start_up=simstring(names, threshold, 1)
        )
    ours = Job(cosine(names, threshold, SIMSTRING_QUERIES))
    memory = 2 if names == "phrases" else None
    return Row(f"cos{threshold}-{SIZES[names]}", ours, peer, target, check, max_memory_ratio=memory)


def against_search(name: str, command: str, peer: Job, target: float) -> Row:
    check = same_best_scores(f"{command}:{CHECKED}", -3, peer, 1e-5)
    return Row(name, Job(command), peer, target, check)


def against_sparse(measure: str, tool: str, k: int, given: int) -> Row:
    command = f"peer:sparse_search {measure} {k} @medic.tsv @medic.q30k {given}"
    peer = Job(command, "dot_topn", fraction=given / QUERIES, keeps_answer=True)
    return against_search(f"{measure}-topn", f"{tool} -d @medic.tsv -k {k} @medic.q30k", peer, 5)


def word_vectors(k: int, target: float) -> Row:
    given = 8192  # two whole blocks of faiss's matrix product
    pooled = "@medic.tsv.words50.npy @medic.reworded.words50.npy"
    command = f"peer:faiss_search Flat {k} {pooled} {given}"
    peer = Job(command, "faiss flat", fraction=given / QUERIES, keeps_answer=True)
    ours = f"cand-emb -d @medic.tsv -v @words50.bin -k {k} @medic.reworded"
    return against_search(f"emb50-k{k}", ours, peer, target)


def encoder_vectors(name: str, index: str, label: str, target: float) -> Row:
    """The fast scan is not exact, so our scores are always checked against the flat index."""
    peer = Job(f"peer:faiss_search {index} 10 {ENCODED}", label, keeps_answer=True)
    flat = Job(f"peer:faiss_search Flat 10 {ENCODED}")
    ours = "cand-emb -d %minilm.emb -k 10 --mention-vectors @ncbi.npy @ncbi.tsv"
    return Row(name, Job(ours), peer, target, same_best_scores(ours, -3, flat, 1e-5))


LEARNT = "-d %ncbi.linker --docs %dev.docs -k 16 %dev.mentions"
LEARNT_LEAST = 0.97


def learnt_vectors_cover(meter: Meter) -> str:
    table = meter.answer(f"cand-emb --per-concept {LEARNT} | coverage --match any -k 16")
    share = float(table[1].split("\t")[1])
    if share < LEARNT_LEAST:
        raise FailedError(f"only {share:.3f} of the mentions have their gold in the best 16")
    return f"{share:.3f} of the mentions have their gold in the best 16"


def simstring_index(names: str) -> Job:
    return Job(f"simstring -b -q -d %{names}.db < @{names}.txt", "SimString")


INDEX = "ngram-index --gram 3 --pack -o %timed.pack @phrases.tsv"
FEEDER = Job("cand-cos -d %medic.pack -k 64 @medic.queries")
COVERAGE = "coverage -k 1,2,4,8,16,32,64 %cos.candidates"
MERGE = "cand-merge %cos.candidates %skip.candidates"

ROWS = [
    against_simstring("medic", ".9", 20, 10_000),
    against_simstring("medic", ".7", 40, 10_000),
    against_simstring("medic", ".5", 60, 10_000),
    against_simstring("medic", ".3", 30, 3000),
    against_simstring("phrases", ".9", 10, 10_000),
    against_simstring("phrases", ".7", 25, 10_000),
    against_simstring("phrases", ".5", 40, 2000),
    against_simstring("phrases", ".3", 10, 1000),
    Row("index-1.2M", Job(INDEX), simstring_index("phrases"), 10),
    Row(
        "one-query-1.2M",
        Job(cosine("phrases", ".7", 1)),
        Job(simstring("phrases", ".7", 1), "SimString"),
        1,
    ),
    against_sparse("tfidf", "cand-cos --weight tfidf", 10, 6000),
    against_sparse("skip", "cand-skip", 64, 1500),
    word_vectors(10, 3),
    word_vectors(1024, 2),
    encoder_vectors("minilm-flat", "Flat", "faiss flat", 6),
    encoder_vectors("minilm-scan", "PQ96x4fs,RFlat", "faiss scan", 2),
    Row(
        "emb-linker",
        Job(f"cand-emb --per-concept {LEARNT}"),
        Job(f"cand-best {LEARNT}"),
        0,
        learnt_vectors_cover,
        "cand-best",
    ),
    Row("coverage", Job(COVERAGE), FEEDER, 1, label="cand-cos"),
    Row(
        "merge",
        Job(MERGE),
        Job("cand-skip -d %skip.pack -k 64 @medic.queries"),
        1,
        label="cand-skip",
    ),
]
