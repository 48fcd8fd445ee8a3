"""to-tsv brat and bioc: whatever a file's offsets count, the rows' offsets count code points."""

import json
import random
from pathlib import Path
from xml.sax.saxutils import escape

import pytest
from harness import EXAMPLE_DATA, fails, rows, run

MEASURES = {
    "code points": len,
    "bytes": lambda text: len(text.encode()),
    "UTF-16": lambda text: len(text.encode("utf-16-le")) // 2,
}
WORDS = ["gout", "β-cell", "naïve", "痛風", "𝛼1", "a<b&c", '"x"']


def made_up_documents(rng, count):
    """Each is passages, which are lists of distinct words."""
    return {
        f"d{number}": [
            [f"{rng.choice(WORDS)}{rng.randrange(10**6)}" for _ in range(rng.randrange(1, 9))]
            for _ in range(rng.randrange(1, 4))
        ]
        for number in range(count)
    }


def as_bioc(documents, measure):
    """Every second word is a mention. Returns the collection, and the rows that it should give."""
    collection, expected = [], []
    for name, passages in documents.items():
        before, parts = "", []
        for words in passages:
            part = {"offset": measure(before), "text": " ".join(words), "annotations": []}
            for position, word in enumerate(words):
                if position % 2:
                    place = {"offset": measure(before), "length": measure(word)}
                    infons = {"type": "T", "identifier": "X:1"}
                    part["annotations"] += [{"infons": infons, "text": word, "locations": [place]}]
                    offsets = [str(len(before)), str(len(before + word))]
                    expected.append([name, *offsets, "T", "X:1", word])
                before += word + " "
            parts.append(part)
        collection.append({"passages": parts, "id": name})
    return collection, expected


def as_xml(collection):
    def annotation(a):
        infons = "".join(f'<infon key="{key}">{v}</infon>' for key, v in a["infons"].items())
        places = "".join(
            f'<location offset="{p["offset"]}" length="{p["length"]}"/>' for p in a["locations"]
        )
        return f"<annotation>{infons}{places}<text>{escape(a['text'])}</text></annotation>\n"

    def part(p, tag):
        text = f"<text>{escape(p['text'])}</text>" if "text" in p else ""
        inner = [part(sentence, "sentence") for sentence in p.get("sentences", [])]
        inner += map(annotation, p.get("annotations", []))
        return f"<{tag}><offset>{p['offset']}</offset>{text}{''.join(inner)}</{tag}>\n"

    body = "".join(
        f"<document><id>{d['id']}</id>{''.join(part(p, 'passage') for p in d['passages'])}"
        f"{''.join(map(annotation, d.get('annotations', [])))}</document>"
        for d in collection
    )
    return f'<!DOCTYPE collection SYSTEM "BioC.dtd"><collection><key/>{body}</collection>'


SPELLINGS = [
    as_xml,
    lambda documents: json.dumps({"source": "", "documents": documents}, indent=1),
    lambda documents: json.dumps([{"documents": documents}], ensure_ascii=False),
    lambda documents: "\ufeff\n " + json.dumps({"PubTator3": documents}, sort_keys=True),
    lambda documents: "\n".join(map(json.dumps, documents)),
]


def check_offsets(mentions, documents):
    texts = dict(rows(documents))
    for name, start, end, *_, text in mentions:
        assert texts[name][int(start) : int(end)] == text


@pytest.mark.parametrize("measure", MEASURES)
def test_bioc_in_any_spelling_and_measure(measure):
    documents = made_up_documents(random.Random(measure), 400)
    collection, expected = as_bioc(documents, MEASURES[measure])
    for spell in SPELLINGS:
        found = rows(run("to-tsv bioc", spell(collection)).out)
        check_offsets(found, run("to-tsv bioc --documents", spell(collection)).out)
        assert [row[3:] for row in found] == [row[3:] for row in expected]
        assert found == expected or measure != "code points"


def mention(text, *places, **infons):
    locations = [{"offset": offset, "length": length} for offset, length in places]
    return {"text": text, "locations": locations, "infons": {"type": "T", **infons}}


@pytest.mark.parametrize("spell", SPELLINGS[:2])
@pytest.mark.parametrize(
    "document, text, expected",
    [
        (  # sentences, a gap that stays, and a mention that belongs to the document
            {
                "passages": [
                    {"offset": 0, "text": "ab", "sentences": [{"offset": 0, "text": "ab"}]},
                    {"offset": 4, "sentences": [{"offset": n, "text": "cd"} for n in (4, 7)]},
                ],
                "annotations": [mention("cd", (7, 2), MESH="D006073"), mention("", MESH="D1")],
            },
            "ab  cd cd",
            ["7 9 T MESH:D006073 cd"],
        ),
        (  # passages that each start at 0
            {
                "passages": [
                    {"offset": 0, "text": "ab"},
                    {"offset": 0, "text": "cd", "annotations": [mention("cd", (0, 2))]},
                ]
            },
            "ab cd",
            ["3 5 T  cd"],
        ),
        (  # a mention with a gap, and a part of a composite
            {
                "passages": [{"offset": 0, "text": "a or b c"}],
                "annotations": [
                    mention("a c", (0, 1), (7, 1), identifier="-", concept_id="no"),
                    mention("b c", (5, 3), CompositeRole="IndividualMention"),
                ],
            },
            "a or b c",
            ["0 8 T  a c"],
        ),
    ],
)
def test_bioc_layouts(spell, document, text, expected):
    given = spell([{"id": "1", **document}])
    assert run("to-tsv bioc --documents", given).out == f"1\t{text}\n"
    assert [" ".join(row[1:]) for row in rows(run("to-tsv bioc", given).out)] == expected


def test_the_samples_say_the_same():
    for option in ("", "--documents", "--type chemical"):
        expected = run(f"to-tsv pubtator {option} cases.pubtator", cwd=EXAMPLE_DATA).out
        assert run(f"to-tsv bioc {option} cases.bioc.xml", cwd=EXAMPLE_DATA).out == expected


@pytest.mark.parametrize("spell", SPELLINGS[:2])
@pytest.mark.parametrize(
    "place, words", [((1, 2), "not at offsets 1 to 3"), ((0, 9), "0 to 9"), ((-1, 2), "'-1'")]
)
def test_bioc_with_wrong_offsets(spell, place, words):
    passage = {"offset": 0, "text": "ab c", "annotations": [mention("ab", place)]}
    fails("to-tsv bioc", words, stdin=spell([{"id": "1", "passages": [passage]}]))


@pytest.mark.parametrize(
    "text, words",
    [
        ('{"documents":[{"passages":[]}]}', "no id"),
        (
            '{"id":1,"passages":[],"annotations":[{"locations":[{"offset":0,"length":1}]}]}',
            "no text",
        ),
        ('{"documents":[{"id":1,"passages":[', "cut short"),
        ('<!DOCTYPE collection SYSTEM "x"><collection><key>&a;</key></collection>', "entity 'a'"),
    ],
)
def test_bad_bioc(text, words):
    fails("to-tsv bioc", words, stdin=text)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode())


@pytest.mark.parametrize("measure", [*MEASURES, "text mode"])
@pytest.mark.parametrize("line_end, start", [("\n", ""), ("\r\n", "\ufeff")])
def test_brat_in_any_measure(measure, line_end, start):
    def count(text):
        if measure in MEASURES:
            return MEASURES[measure](text)
        return len(text.lstrip("\ufeff").replace("\r", ""))

    words = []
    for name, lines in made_up_documents(random.Random(measure), 20).items():
        text, annotations = start, ""
        for line in lines:
            for word in line:
                words.append(word)
                place = f"{count(text)} {count(text + word)}"
                annotations += f"T{len(words)}\tT {place}\t{word}{line_end}"
                text += word + " "
            text += line_end
        write({f"in/{name}.txt": text, f"in/{name}.ann": annotations})
    found = rows(run("to-tsv brat in").out)
    assert sorted(row[-1] for row in found) == sorted(words)
    check_offsets(found, run("to-tsv brat --documents in").out)


def test_brat_lines_and_operands():
    lines = [
        "N1\tReference T2 MESH:D1\tname",
        "T2\tDisease 0 1;7 8\ta c",
        "T1\tSign 5 8\tb c",
        "N2\tReference T2 MESH:D2",
        "R1\tCause Arg1:T1 Arg2:T2",
        "A1\tNegated T1",
        "#1\tAnnotatorNotes T1\ta note",
        "*\tEquiv T1 T2",
    ]
    write({"in/x.y.txt": "a or b\nc\n", "in/x.y.ann": "\n".join(lines), "in/annotation.conf": ""})
    write({"in/sub/z.txt": "egg", "in/sub/z.a1": "T1\tHabitat 0 3\tegg", "in/plain.txt": "none"})
    write({"in/sub/z.a2": "N1\tOntoBiotope Annotation:T1 Referent:OBT:001847"})
    own = "x.y\t0\t8\tDisease\tMESH:D1|MESH:D2\ta c\nx.y\t5\t8\tSign\t\tb c\n"
    assert run("to-tsv brat in").out == "sub/z\t0\t3\tHabitat\tOBT:001847\tegg\n" + own
    assert run("to-tsv brat in/x.y.*").out == own
    assert run("to-tsv brat --documents in").out == "plain\tnone\nsub/z\tegg\nx.y\ta or b c\n"
    write({"other/z.txt": ""})
    fails("to-tsv brat in/sub/z.txt other/z.txt", "another document is named 'z'")


@pytest.mark.parametrize(
    "files, words",
    [
        ({"a.ann": ""}, "a.txt: No such file"),
        ({"a.pdf": ""}, "no .txt or .ann"),
        ({"a.txt": "ab c", "a.ann": "\nT1\tT 1 3\tab"}, "a.ann:2: 'ab' is not at offsets 1 to 3"),
        ({"a.txt": "ab", "a.ann": "T1\tT 0\tab"}, "a start and a later end"),
        ({"a.txt": "ab", "a.ann": "T1 T 0 2 ab"}, "not a line of brat"),
        ({"a.txt": "ab", "a.ann": "T1\tT 0 2\tab\n" * 2}, "comes twice"),
        ({"a.txt": "ab", "a.ann": "N1\tReference T1 X:1"}, "no mention 'T1'"),
    ],
)
def test_bad_brat(files, words):
    write({f"in/{name}": text for name, text in files.items()})
    fails("to-tsv brat in", words)
