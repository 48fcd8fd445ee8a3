"""from-tsv: what it writes reads back the same, and users' text stays text."""

import csv
import io
import os
import random
import shutil
from html.parser import HTMLParser
from pathlib import Path

import pytest
from harness import data, fails, rows, run, run_everywhere

WORDS = ["gout", "β-cell", "痛風", "𝛼", "<b>", "&amp;", '5"', "it's", "end.", "a|t|b", "</script>"]
IDS = ["MESH:D006073", "C 01", "A:1|B:2", "A:1+A:2", "-1", "", "p¦SUB¦V¦¦M|rs1", "100%", "é:x"]


def write(name, table):
    Path(name).write_text("".join("\t".join(map(str, row)) + "\n" for row in table))


def made_up_corpus(seed, count, vocabulary=WORDS):
    """Documents, and mentions that overlap and are in no order; some have a gap."""
    rng = random.Random(seed)
    documents, mentions = [], []
    for number in range(count):
        words = rng.choices(vocabulary, k=rng.randrange(1, 40))
        documents.append([f"d{number:03}", " ".join(words)])
        for _ in range(rng.randrange(6)):
            first = rng.randrange(len(words))
            part = words[first : first + rng.randrange(1, 5)]
            start = len(" ".join([*words[:first], ""]))
            offsets = [str(start), str(start + len(" ".join(part)))]
            if len(part) > 2 and rng.random() < 0.3:
                del part[1]
            mentions.append([documents[-1][0], *offsets, "T", rng.choice(IDS), " ".join(part)])
    write("docs", documents)
    write("mentions", mentions)
    return documents, mentions


def test_pubtator_reads_back_the_same():
    documents, mentions = made_up_corpus(1, 300)
    text = run_everywhere("from-tsv pubtator {j} --docs docs mentions").out
    assert rows(run("to-tsv pubtator", text).out) == mentions
    assert rows(run("to-tsv pubtator --documents", text).out) == documents
    assert "\tp|SUB|V||M,rs1\n" in text


def test_brat_reads_back_the_same():
    documents, mentions = made_up_corpus(2, 100)
    run("from-tsv brat --docs docs -o out mentions")
    assert rows(run("to-tsv brat out").out) == mentions
    assert rows(run("to-tsv brat --documents out").out) == documents
    for name, text in documents:
        for tag, place, marked in rows(Path(f"out/{name}.ann").read_text()):
            parts = [map(int, part.split()) for part in place[2:].split(";")]
            assert tag[0] == "N" or " ".join(text[slice(*part)] for part in parts) == marked


def test_a_public_parser_reads_both():
    pubtator = pytest.importorskip("bioc.pubtator")
    brat = pytest.importorskip("bioc.brat")
    documents, mentions = made_up_corpus(3, 50, [word for word in WORDS if "|" not in word])
    expected = [(row[0], int(row[1]), int(row[2]), row[-1]) for row in mentions]
    parsed = pubtator.loads(run("from-tsv pubtator --docs docs mentions").out)
    assert [[d.pmid, f"{d.title} {d.abstract}".strip()] for d in parsed] == documents
    assert [(a.pmid, a.start, a.end, a.text) for d in parsed for a in d.annotations] == expected
    run("from-tsv brat --docs docs -o out mentions")
    parsed = sorted(brat.listdir("out"), key=lambda d: d.id)
    assert [[d.id, d.text.strip()] for d in parsed] == documents
    assert [(d.id, *e.total_span, e.text) for d in parsed for e in d.entities] == expected


def test_real_corpora_read_back_the_same():
    path = data("link/ncbi/NCBItrainset_corpus.txt")  # it lists one document twice
    run(f"to-tsv pubtator {path} > gold; to-tsv pubtator --documents {path} > docs")
    run("from-tsv pubtator --docs docs gold | to-tsv pubtator | cmp - gold")
    folder = data("link/sets/biotope")  # nested mentions, and some with gaps
    run(f"from-tsv brat --docs {folder}/docs.tsv -o out {folder}/train.tsv")
    again = run("to-tsv brat out | cut -f 1-3,5,6").out
    assert sorted(rows(again)) == sorted(rows((folder / "train.tsv").read_text()))


CANDIDATES = """\
d\t0\t6\ta or b\t1\t0.9\tX:1|Y:1\tA
d\t0\t6\ta or b\t2\t0.5\tX:2\tB
d\t0\t6\ta or b\t3\t0.2\tX:3\trival
d\t7\t8\tc\t1\t0.1\tC3\tC
d\t9\t10\te\t0\t\t\t
"""


def test_the_answers_are_the_first_candidate_and_others_from_a_half():
    write("docs", [["d", "a or b c e"]])
    assert run("from-tsv pubtator --docs docs --type T", CANDIDATES).out == (
        "d|t|a or b c e\nd|a|\nd\t0\t6\ta or b\tT\tX:1|X:2\n"
        "d\t7\t8\tc\tT\tC3\nd\t9\t10\te\tT\t-\n\n"
    )
    run("from-tsv brat --docs docs -o out", CANDIDATES)
    assert Path("out/d.ann").read_text() == (
        "T1\tEntity 0 6\ta or b\nN1\tReference T1 X:1\tA\nN2\tReference T1 X:2\tB\n"
        "T2\tEntity 7 8\tc\nN3\tReference T2 lexpipe:C3\tC\nT3\tEntity 9 10\te\n"
    )


@pytest.mark.parametrize(
    "documents, mentions",
    [
        ("x\n\ngout\n", "3\t0\t4\tgout\n"),
        ("3\t1984\tgout\n", "3\t1984\t0\t4\tgout\n"),
        ("id\ttext\n3\tgout\n", "3\t0\t4\tgout\n"),
        ("3\tflu\n3\tgout\n", "3\t0\t4\tgout\n"),
    ],
)
def test_forms_of_documents(documents, mentions):
    Path("docs").write_text(documents)
    assert "3|t|gout\n3|a|\n3\t0\t4\tgout\t" in run("from-tsv pubtator --docs docs", mentions).out


@pytest.mark.parametrize("form", ["pubtator", "html", "brat -o out"])
@pytest.mark.parametrize(
    "mention, words",
    [
        ("d\t3\t7\tgout", "count bytes"),
        ("d\t1\t5\tgout", "is --docs the text"),
        ("d\t2\t99\tgout", "characters 2 to 99"),
        ("e\t2\t6\tgout", "docs has no document 'e'"),
        ("d\tgout", "with offsets"),
    ],
)
def test_mentions_that_do_not_fit(form, mention, words):
    write("docs", [["d", "é gout x"]])
    fails(f"from-tsv {form} --docs docs", ":1:", words, stdin=mention)
    assert not Path("out").exists()


def test_documents_that_share_an_id_keep_their_own_mentions():
    write("docs", [["d", "gout"], ["d", "gout and flu"], ["d", "gout, or flu"]])
    mentions = [(0, 4, "gout"), (0, 4, "gout"), (9, 12, "flu"), (0, 4, "gout"), (9, 12, "flu")]
    write("mentions", [["d", *mention] for mention in mentions])
    blocks = run("from-tsv pubtator --docs docs mentions").out.split("\n\n")
    assert [block.count("Entity") for block in blocks] == [1, 2, 2, 0]


def test_brat_keeps_to_a_new_folder():
    for name in ("../x", "/x", "a//b", ".x"):
        write("docs", [[name, "a"]])
        fails("from-tsv brat --docs docs -o out", "can't name a file")
    write("docs", [["a/b", "x"], ["a/b", "y"]])
    fails("from-tsv brat --docs docs -o out", "another text on line 1")
    write("docs", [["a/b", "x"]] * 2)
    run("from-tsv brat --docs docs -o out")
    fails("from-tsv brat --docs docs -o out", "not empty")
    assert sorted(os.listdir()) == ["docs", "out"] and Path("out/a/b.txt").read_text() == "x\n"


class Page(HTMLParser):
    """`texts` has, for each document, a (character, classes of its mark) for each character."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.entries, self.counts = [], [], [], []
        self.into, self.classes = None, []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        named = dict(attributes)
        assert set(named) & {"src", "href", "onclick"} == set()
        if tag == "mark":
            self.classes = named["class"].split()
        for into, is_start in (
            (self.texts, named.get("class") == "text"),
            (self.entries, tag == "li"),
            (self.counts, tag == "button"),
        ):
            if is_start:
                into.append([])
                self.into = into[-1]

    def handle_endtag(self, tag):
        self.classes = []
        if tag in ("div", "li", "button"):
            self.into = None

    def handle_data(self, text):
        if self.into is not None:
            self.into += [(character, self.classes) for character in text]


def plain(pieces):
    return ["".join(character for character, _ in piece) for piece in pieces]


def test_the_page_marks_just_the_mentions_and_the_misses():
    documents, gold = made_up_corpus(4, 100)
    write("found", found := gold[::2])
    page = Page(run_everywhere("from-tsv html {j} --docs docs --gold mentions found").out)
    assert plain(page.texts) == [text for _, text in documents]
    assert page.tags.count("script") == 1 and page.tags.count("b") == len(page.counts)
    spans = {tuple(row[:3]) for row in found}
    missed = {tuple(row[:3]) for row in gold} - spans
    assert plain(page.counts)[2:] == ["0 false find", f"{len(missed)} missed"]
    for (name, _), characters in zip(documents, page.texts):
        for kinds, wanted in (({"right", "wrong"}, spans), ({"missed"}, missed)):
            places = {at for d, a, b in wanted if d == name for at in range(int(a), int(b))}
            assert places == {at for at, (_, marks) in enumerate(characters) if kinds & set(marks)}


def test_the_page_shows_concepts_scores_rivals_and_verdicts():
    write("docs", [["<i>d", "a or b c e f"]])
    candidates = CANDIDATES.replace("d\t", "<i>d\t").replace("\tC\n", '\t"><i>\n')
    gold = [(0, 6, "Y:1", "a or b"), (7, 8, "X:3", "c"), (11, 12, "Z:1", "f")]
    write("gold", [["<i>d", *row] for row in gold])
    page = Page(run("from-tsv html --docs docs --gold gold", candidates).out)
    assert plain(page.counts) == ["1 right", "1 wrong concept", "1 false find", "1 missed"]
    assert plain(page.entries) == [
        "a or bA X:10.90B X:20.50rival X:30.20",
        'c wrong conceptrival X:3"><i> C30.10',
        "e false findno concept",
        "f missed Z:1",
    ]
    assert "i" not in page.tags
    assert plain(Page(run("from-tsv html --docs docs", candidates).out).counts) == ["3 found"]
    write("terms", [["Z:1", "zoster"]])
    page = Page(run("from-tsv html --docs docs --gold gold -d terms", candidates).out)
    assert plain(page.entries)[-1] == "f missedzoster Z:1"


MAPPED = (
    CANDIDATES
    + 'S:1\t0\t0\t#5" x\t1\t0.3\tMESH:D1\t"n"\nS:2\t0\t0\t#5" x\t1\t0.4\tMESH:D1\t"n"\n'
    + "S:3\t0\t0\tx\t1\t1\tthe word: é\tNA\n"
)


def test_sssom():
    lines = run("from-tsv sssom --prefix X=https://example.org/x#", MAPPED).out.splitlines()
    assert '#   "X": "https://example.org/x#"' in lines
    table = list(csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t"))
    keys = ["subject_label", "predicate_id", "object_id", "object_label", "confidence"]
    assert [[row[key] for key in keys] for row in table] == [
        ["a or b", "skos:relatedMatch", "X:1", "A", "0.9"],
        ["a or b", "skos:relatedMatch", "X:2", "B", "0.5"],
        ["c", "skos:exactMatch", "lexpipe:C3", "C", "0.1"],
        ['#5" x', "skos:exactMatch", "MESH:D1", '"n"', "0.4"],
        ["x", "skos:exactMatch", "lexpipe:the%20word%3A%20%C3%A9", "NA", "1"],
    ]
    assert "\nS:2\t" in run("from-tsv sssom --subject 1", MAPPED).out
    shortened = run("from-tsv sssom --prefix E=http://e.org/", "a\t1\t1\thttp://e.org/7\tb\n").out
    assert "\tE:7\t" in shortened
    fails("from-tsv sssom --license 'a: \"b'", "needs an address", status=2)


@pytest.mark.skipif(not shutil.which("sssom"), reason="sssom is not installed")
@pytest.mark.parametrize("option, count", [("", 5), ("--subject 1", 6)])
def test_sssom_passes_its_validator(option, count):
    run(f"from-tsv sssom {option} > m.sssom.tsv; sssom validate m.sssom.tsv", MAPPED)
    assert run("sssom parse m.sssom.tsv").out.count("semapv:LexicalMatching") == count


@pytest.mark.parametrize("delimiter", ",;")
def test_csv_keeps_every_cell_and_has_no_formula(delimiter):
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(1)", " =x", "\r=x", "＝1", "-inf", '=A("x",1)', "-"]
    others = ["-0.5", "+1e-9", "a=b", "a,b", "a;b", '5"', "'q", "", "é", "NA"]
    rng = random.Random(5)
    table = [["x", *rng.choices(formulas + others, k=3), "y"] for _ in range(500)]
    write("table", table)
    text = run_everywhere(f"from-tsv csv {{j}} --delimiter '{delimiter}' table").out
    assert list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)) == [
        ["'" * (cell in formulas) + cell for cell in row] for row in table
    ]


def test_csv_keeps_a_header_and_can_mark_the_encoding():
    assert run("from-tsv csv --bom", "id\ttext\n1\té\n").out == "\ufeffid,text\n1,é\n"
    fails("from-tsv csv", "earlier tool", stdin="a\n\x18tokenize: x\n")
    fails("from-tsv csv --docs x", "csv does not take --docs", status=2)
