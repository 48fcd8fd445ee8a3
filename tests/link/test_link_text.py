"""The trained finder, and link-text."""

import random
import subprocess
from pathlib import Path

import pytest
from harness import ENV, EXAMPLE_DATA, VARIANT, data, fails, rows, run, run_everywhere

TERMS = EXAMPLE_DATA / "terminology.tsv"
NOTES = EXAMPLE_DATA / "notes.tsv"
TRAIN = f"link-train -d {TERMS} --known known --docs docs -o linker"
NAMES = {"gout": "C12", "renal failure": "C06", "breast and ovarian cancer": "C01|C02"}


def write(path, lines):
    Path(path).write_text("".join(f"{line}\n" for line in lines))


def corpus(seed, count):
    """Documents and their mentions. Some are no name, and "hypertension" is never one."""
    chance = random.Random(seed)
    documents, mentions = [], []
    for number in range(count):
        text = "Ünë 😀 nötë."
        for _ in range(4):
            invented = "".join(chance.choices("bdfgklmnprt", k=4)) + "itis"
            said = chance.choice([*NAMES, invented, invented])
            text += chance.choice([" She had ", " We saw ", " In hypertension, ", " Then "])
            offsets = f"{len(text)}\t{len(text) + len(said)}"
            mentions.append(f"{seed}-{number}\t{offsets}\t{NAMES.get(said, 'NIL')}\t{said}")
            text += said + chance.choice([" for years.", ".", " again."])
        documents.append(f"{seed}-{number}\t{text}")
    return documents, mentions


def train(count=20):
    documents, mentions = corpus(1, count)
    write("docs", documents)
    write("known", mentions)
    run(TRAIN)


@pytest.mark.parametrize("count", [8, 40])
def test_a_trained_finder_finds_spans_like_the_known_ones(count):
    train(count)
    documents, mentions = corpus(2, 30)
    write("new", documents)
    expected = [[*row[:3], row[4]] for row in rows("\n".join(mentions) + "\n")]
    assert rows(run_everywhere("find-mentions {j} -d linker new").out) == expected


def test_training_is_repeatable_and_passes_over_documents_without_mentions():
    train()
    found = run("find-mentions -d linker docs").out
    run_everywhere(TRAIN.replace("-o linker", "{j} -o again && cmp again linker"))
    write("docs", corpus(3, 200)[0] + corpus(1, 20)[0])
    assert run(f"{TRAIN} && grep ^1- docs | find-mentions -d linker").out == found


def test_a_linker_without_offsets_finds_names():
    run(f"link-train -d {TERMS} --known {EXAMPLE_DATA}/mentions.tsv --docs {NOTES} -o linker")
    assert (
        run(f"find-mentions -d linker {NOTES}").out == run(f"find-mentions -d {TERMS} {NOTES}").out
    )


@pytest.mark.parametrize(
    ("mention", "cause"),
    [
        ("d\t14\t18\tC12\tgout", "bytes"),
        ("d\t11\t15\tC12\tgout", "UTF-16"),
        ("d\t10\t13\tC12\tgout", "after the last character"),
        ("d\t1\t4\tC12\tÜnë"[:-3] + "Ün😀", "another document"),
        ("e\t4\t8\tC12\tgout", "from 1"),
        ("e\t3\t7\tC14\tanemia", "another document"),
        ("e\t300\t304\tC12\tgout", "has nothing"),
        ("e\t7\t3\tC12\tgout", "has nothing"),
        ("e\tx\t7\tC12\tgout", "must be offsets"),
        ("f\t3\t7\tC12\tgout", "'f' is not in docs"),
    ],
)
def test_offsets_that_do_not_fit_are_refused(mention, cause):
    write("docs", ["d\tÜn 😀 have gout today.", "e\tNo gout."])
    write("known", ["d\t10\t14\tC12\tgout", mention])
    fails(TRAIN, "known:2:", cause)
    assert not Path("linker").exists()


def test_offsets_that_count_a_title_are_refused():
    write("docs", ["d\tA title\tNo gout."])
    write("known", ["d\t11\t15\tC12\tgout"])
    fails(TRAIN, "known:1:", "last field")
    write("known", ["d\t3\t7\tC12\tgout"])
    assert run(f"{TRAIN} && find-mentions -d linker docs").out == "d\tA title\t3\t7\tgout\n"


@pytest.mark.parametrize("labels", ["Disease", "2019\t7", "2019\tA title"])
def test_offsets_may_follow_other_labels(labels):
    write("docs", ["d\tNo bad gout."])
    write("known", [f"d\t{labels}\t3\t11\tC12\tbad gout"])
    assert run(f"{TRAIN} && find-mentions -d linker docs").out == "d\t3\t11\tbad gout\n"


def test_nested_and_gapped_mentions_are_normal():
    write("docs", ["d\tBreast or ovarian cancer, antigout."])
    known = ["0\t24\tC01\tBreast cancer", "10\t24\tC02\tovarian cancer", "30\t34\tC12\tgout"]
    write("known", [f"d\t{mention}" for mention in known])
    done = run(f"{TRAIN} && find-mentions -d linker docs")
    assert ["d", "0", "24", "Breast or ovarian cancer"] in rows(done.out) and not done.err


@pytest.mark.parametrize(("nested", "inner"), [(1, []), (40, ["gout"])])
def test_found_mentions_nest_if_many_known_ones_do(nested, inner):
    write("docs", [f"{number}\tSö, men with gout came." for number in range(40)])
    outer = [f"{number}\t4\t17\tNIL\tmen with gout" for number in range(40)]
    write("known", outer * 2 + [f"{number}\t13\t17\tC12\tgout" for number in range(nested)])
    run(TRAIN)
    text = "Ünë 😀, men with gout came."
    found = rows(run("find-mentions -d linker", f"d\t{text}\n").out)
    assert [text[int(row[1]) : int(row[2])] for row in found] == ["men with gout", *inner]


@pytest.mark.parametrize("terms", [TERMS, "linker"])
@pytest.mark.parametrize("cut", ["", "-k 3", "--min .9", "-k 2 --min .01"])
def test_link_text_is_find_mentions_and_cand_best(terms, cut):
    train()
    write("new", corpus(2, 10)[0] + NOTES.read_text().splitlines())
    best = f"cand-best -d {terms} --docs new --digits 17 {cut}"
    expected = rows(run(f"find-mentions -d {terms} new | {best}").out)
    if not cut:
        expected = [row for row in expected if int(row[4]) < 2 or float(row[5]) >= 0.5]
        assert terms == TERMS or any(row[4] == "2" for row in expected)
    assert rows(run(f"link-text -d {terms} --digits 17 {cut} new").out) == expected


def test_each_record_is_a_document_on_any_thread():
    documents = "a\tRheumatic fever (RF).\na\tRenal failure (RF).\n" * 2000
    done = run_everywhere(f"link-text {{j}} -d {TERMS}", documents)
    assert [row[-2] for row in rows(done.out)] == ["C07", "C07", "C06", "C06"] * 2000


def test_an_answer_does_not_depend_on_the_documents_before_it():
    train()
    texts = ["Renal failure (RF), and RF.", "Rheumatic fever (RF); renal failure.", "Gout. RF."]
    texts += ["She had breast and ovarian cancer.", "Then breast cancer, breast and ovarian cancer"]
    documents = [f"d\t{text}\n" for text in texts * 2]
    link = "link-text -j1 -d linker -k 30 --digits 17"
    assert run(link, "".join(documents)).out == "".join(run(link, one).out for one in documents)


def test_headers_and_documents_without_labels():
    header, row = rows(run(f"link-text -H -d {TERMS}", "id\ttext\nd\tNo gout\n").out)
    assert header == ["id", "start", "end", "text", "rank", "score", "ids", "name"]
    assert row[:5] + row[6:] == ["d", "3", "7", "gout", "1", "C12", "Gout"]
    write("bare", ["None.", "Renal failure (RF)."])
    pipe = f"find-mentions -d {TERMS} bare | cand-best -d {TERMS} --docs bare -k 1"
    assert run(f"link-text -d {TERMS} -k 1 bare").out == run(pipe).out


def test_a_coprocess_answers_each_document_at_once():
    train()
    command = ["link-text", "-d", "linker", "--end-mark"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, env=ENV, bufsize=0) as process:
        for line, count in [("a\tShe had gout.", 1), ("", 0), ("b\t.", 0)] * 2:
            process.stdin.write(f"{line}\n".encode())
            assert len(list(iter(process.stdout.readline, b"\n"))) == count
    assert process.returncode == 0


def test_memory_does_not_grow_with_new_words():
    train()
    limit = "" if VARIANT else "ulimit -v 150000;"
    count = 150_000 if VARIANT else 1_500_000
    words = f"seq {count} | paste -d ' ' {'- ' * 100} | sed 's/$/. She had gout./'"
    done = run(f"{words} | ({limit} link-text -j1 -d linker) | grep -c Gout")
    assert int(done.out) == count // 100


def test_a_book_and_odd_documents():
    train()
    pieces = ["(", "gout-", "a b (AB) ", "病", "x", "\u0301", "bdfgitis ", "itis"]
    texts = [f"{piece * 20_000}. She had gout." for piece in pieces]
    write("book", [f"{number}\t{text}" for number, text in enumerate(texts)])
    found = rows(run("link-text -d linker book").out)
    assert all(texts[int(row[0])][int(row[1]) : int(row[2])] == row[3] for row in found)
    assert {row[0] for row in found if row[3] == "gout"} == set(map(str, range(len(texts))))


@pytest.mark.skipif(bool(VARIANT), reason="slow: this build is not for real data")
def test_accuracy_on_the_ncbi_disease_corpus():
    run(f"to-tsv ctd {data('link/medic/medic.tsv.gz')} > medic")
    corpus_file = data("link/ncbi/NCBIdevelopset_corpus.txt")
    run(f"to-tsv pubtator {corpus_file} > gold; to-tsv pubtator --documents {corpus_file} > docs")
    _, spans, _, concepts = rows(run("link-text -d medic docs | span-score -d medic gold -").out)
    assert float(spans[3]) >= 0.65 and float(concepts[3]) >= 0.67
    training = data("link/ncbi/NCBItrainset_corpus.txt")
    run(f"to-tsv pubtator {training} > known; to-tsv pubtator --documents {training} > taught")
    run("link-train -d medic --known known --docs taught -o linker")
    _, spans, _, concepts = rows(run("link-text -d linker docs | span-score -d medic gold -").out)
    assert float(spans[3]) >= 0.85 and float(concepts[3]) >= 0.82
