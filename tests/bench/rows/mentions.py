"""Finding and linking mentions in raw text. Our times include start-up; the peers' don't."""

from checks import require_same
from meter import Job, Meter
from pipeline import FailedError
from row import Row
from work import lines, made

from rows.runs import on_two_threads
from rows.scale import LINEAR, tenfold

CHECKED = 300
ACRONYM_LETTERS_MOST = 10  # a short form's; shorter matches may rightly be no mention
FIND = "find-mentions -d %ctd.tsv"
LINK = "link-text -d %ncbi.linker"
DISTINCT = 692  # abstracts, before the first copy
MANY, FEW = "@abstracts.tsv", "@few-abstracts.tsv"
DAACHORSE = Job(
    f"peer:name_matchers daachorse %ctd.tsv {FEW}", "daachorse", fraction=1 / 30, keeps_answer=True
)


def spans(rows: list[str]) -> list[tuple[str, int, int]]:
    return [(row[0], int(row[1]), int(row[2])) for row in (row.split("\t") for row in rows)]


def covers_the_peer(meter: Meter) -> str:
    text = dict(line.split("\t") for line in lines(made(f"{FEW[1:]}:{CHECKED}")))
    ours = spans(meter.answer(f"{FIND} {FEW}:{CHECKED}"))
    covered = {(doc, at) for doc, start, end in ours for at in range(start, end)}
    whole = [
        (doc, start, end)
        for doc, start, end in spans(meter.kept_answer(DAACHORSE.command))
        if end - start > ACRONYM_LETTERS_MOST
        and not any(
            letter.isalnum() for letter in f" {text[doc]} "[start : end + 2 : end - start + 1]
        )
    ]
    missed = [s for s in whole if not any((s[0], at) in covered for at in range(s[1], s[2]))]
    if missed or not whole:
        raise FailedError(f"{len(missed)} of the peer's matches are in no mention: {missed[:3]}")
    return f"a mention meets each of the peer's {len(whole)} long matches of whole words"


def same_as_the_pipe(meter: Meter) -> str:
    documents = f"{FEW}:{CHECKED}"
    best = f"cand-best -d %ncbi.linker --docs {documents} -k 3"
    pipe = meter.answer(f"find-mentions -d %ncbi.linker {documents} | {best}")
    require_same(set(meter.answer(f"{LINK} -k 3 {documents}")), set(pipe))
    return f"the {len(pipe)} rows are those of find-mentions and cand-best"


def against_spacy(name: str, documents: str) -> Row:
    spacy = Job(f"peer:name_matchers spacy %ctd.tsv {documents}", "spaCy")
    return Row(name, Job(f"{LINK} {documents}"), spacy, 2, same_as_the_pipe)


ROWS = [
    Row("find-names", Job(FIND + f" {MANY}" * 3), DAACHORSE, 4, covers_the_peer),
    against_spacy("link-text", FEW),
    against_spacy("link-text-unseen", f"{FEW}:{DISTINCT}"),
]
THREADS = [
    on_two_threads("find-mentions", f"find-mentions -d %ncbi.linker {FEW}"),
    on_two_threads("link-text", f"{LINK} {FEW} {FEW}"),
]
SCALE = [
    tenfold("link-text", f"{LINK} {FEW}:{{}}", str(DISTINCT), str(10 * DISTINCT), flat=True),
    Row("link-book", Job(f"{LINK} @book.tsv"), Job(f"{LINK} {FEW}"), LINEAR, label="abstracts"),
]
