"""to-tsv's formats for documents, mentions, terminologies and topics, but for CSV."""

import csv
import gzip
import io
import json
import pprint
import random
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import EXAMPLE_DATA, VARIANT, data, fails, rows, run, run_everywhere

SAMPLES = {
    "jsonl --columns id,text": "posts.jsonl",
    "wiki-abstracts": "abstracts.xml",
    "cirrus": "cirrus.json",
    "bioc": "cases.bioc.xml",
    "pubtator": "cases.pubtator",
    "pubtator --documents": "cases.pubtator",
    "ctd": "ctd-diseases.tsv",
    "obo": "signs.obo",
    "mrconso": "MRCONSO.RRF",
    "biosyn": "biosyn-dictionary.txt",
    "scispacy": "entities.jsonl",
    "bertopic": "bertopic-topics.json",
    "gensim-topics": "gensim-topics.txt",
}


def sample(name):
    return (EXAMPLE_DATA / name).read_text()


@pytest.mark.parametrize("form", SAMPLES)
def test_saved_forms_give_the_same(form):
    text = sample(SAMPLES[form])
    clean = run(f"to-tsv {form}", text).out
    assert clean
    for saved in (
        text.replace("\n", "\r\n"),
        "\ufeff" + text,
        text.rstrip("\n"),
        "\n" + text.replace("\n", "\n \n"),
        gzip.compress(text.encode()),
    ):
        assert run(f"to-tsv {form}", saved).out == clean
    Path("a").write_text(text)
    assert run(f"to-tsv {form} a - ", text).out == clean * 2
    fails(f"to-tsv {form}", "(standard input)", stdin=gzip.compress(text.encode())[:-9])


@pytest.mark.parametrize("form", ["ctd", "obo", "bertopic", "gensim-topics"])
def test_utf16_with_old_line_ends(form):
    text = sample(SAMPLES[form])
    saved = text.replace("\n", "\r").encode("utf-16")
    assert run(f"to-tsv {form} --encoding utf-16", saved).out == run(f"to-tsv {form}", text).out
    fails(f"to-tsv {form}", "--encoding UTF-16", stdin=saved)


@pytest.mark.parametrize("form", SAMPLES)
def test_every_other_format_is_refused(form):
    for other in {*SAMPLES.values(), "papers.csv", "corpus.tsv"} - {SAMPLES[form]}:
        fails(f"to-tsv {form} {EXAMPLE_DATA / other}", other)


@pytest.mark.parametrize(
    "form, header",
    [
        ("jsonl --columns id,text", "id text"),
        ("wiki-abstracts", "title text"),
        ("cirrus", "title text"),
        ("bioc", "doc start end type gold text"),
        ("pubtator", "doc start end type gold text"),
        ("pubtator --documents", "doc text"),
        ("bertopic", "topic words"),
        ("gensim-topics", "topic words"),
    ],
)
def test_header(form, header):
    text = sample(SAMPLES[form])
    plain = rows(run(f"to-tsv {form}", text).out)
    assert rows(run(f"to-tsv {form} -H", text).out) == [header.split(), *plain]


def test_jsonl_agrees_with_python():
    rng = random.Random(1)
    pieces = ["a", " ", "é", "🌊", '"', "\\", "\n", "\t", "\0", "\x18", "NaN", "1" * 30]
    lines, expected = [], []
    for _ in range(12_000):
        label = rng.choice([rng.randrange(-9, 10 ** rng.randrange(30)), rng.random() + 1, "d1"])
        text = "".join(rng.choices(pieces, k=rng.randrange(6)))
        record = {"id": label, "text": text or rng.choice([None, float("nan")])}
        lines.append(json.dumps(record, ensure_ascii=rng.random() < 0.5) + "\n")
        expected.append([str(label), re.sub("[\0-\x1f]", " ", text)])
    done = run_everywhere("to-tsv jsonl {j} --columns id,text", "".join(lines))
    assert rows(done.out) == expected


@pytest.mark.parametrize(
    "columns, text, expected",
    [
        ("id,text", '{"id":1}\n{"ID":2,"Text":"a"}', "1\t\n2\ta\n"),
        ("text", '{"Text":"a","text":"b"}', "b\n"),
        ("a.b,c.d", '{"a.b":true,"C":{"d":["x",2]}}', "true\tx 2\n"),
        ("text", "", ""),
        ("ids,text", '{"ids":["C1","C2"],"text":["a","b"]}', "C1|C2\ta b\n"),
        ("a", r'{"a":"\ud83c\ud83c\udf0a \\ud83c \uDF0A\ud83c"}', "�🌊 \\ud83c ��\n"),
    ],
)
def test_jsonl_keys(columns, text, expected):
    assert run(f"to-tsv jsonl --columns {columns}", text).out == expected


@pytest.mark.parametrize(
    "form, text, words",
    [
        ("jsonl --columns txt", '{"id":1,"text":"a"}', ["no record has the key 'txt'", "'text'"]),
        ("jsonl --columns a", '{"a":1}\n{"a":"cu', [":2:", "cut short"]),
        ("jsonl --columns a", '{\n"a":1\n}', [":1:", "jq -c ."]),
        ("jsonl --columns a", '[{"a":1}]', ["jq -c '.[]'"]),
        ("jsonl --columns a", '{"a":{"b":1}}', ["a.b"]),
        ("jsonl --columns a", '{"a":1,"a":2}', ["duplicate"]),
        ("jsonl --columns a", '{"a":' + "[" * 3000, ["limit of 2048"]),
        ("wiki-abstracts", "<feed>\n<doc><title>W: a</title>", [":2:", "cut short"]),
        ("wiki-abstracts", "<mediawiki/>", ["'mediawiki'"]),
        ("wiki-abstracts", "<feed><doc/></feed>", ["no <title>"]),
        ("wiki-abstracts", '<!DOCTYPE feed [<!ENTITY a "b">]><feed/>', ["DOCTYPE"]),
        ("wiki-abstracts", "<feed><doc>" + "<a>" * 200, ["limit of 100"]),
        ("pubtator", "1|t|a\n2|a|b\n", [":2:", "does not follow its title"]),
        ("pubtator", "1|t|a\n1\t0\t1\ta", [":2:"]),
        ("pubtator", "1|t|a\n1\tx\t1\ta\tDisease\tD1\n", [":2:"]),
        ("pubtator", "1|t|a\n1\t5\t1\ta\tDisease\tD1\n", ["ends before it starts"]),
        ("pubtator", "1\tDisease\tMESH:D006073\tgout\ttagger\n", [":1:"]),
        ("ctd", "Gout\tMESH:D006073\n", ["8 or 9"]),
        ("ctd", "a\tX:1" + "\t" * 7 + "\nb\tX:2\t\n", [":2:", "3 columns"]),
        ("ctd", "a\tb c" + "\t" * 6, ["'b c' is not an id"]),
        ("ctd", "# ChemicalName,ChemicalID,DiseaseName,DiseaseID\n", ["Synonyms"]),
        ("ctd", 'a,X:1,,"open,,,,\n', ["not closed"]),
        ("obo", "[Term]\nname: a\n", [":1:", "no id"]),
        ("obo", "[Term]\nid: A:1\nid: A:2\n", [":3:", "second id"]),
        ("obo", '[Term]\nid: A:1\nsynonym: "cut', [":3:", "quotes"]),
        ("obo", '[Term]\nid: A:1\nsynonym: "2"-nitrilo acid EXACT []', [":3:", "quotes"]),
        ("mrconso", "C1|ENG|P|L1|PF|S1|Y|A1||||MSH|MH|D1|Go", ["15 fields"]),
        ("mrconso", "C1" + "|x" * 17 + "|", ["N, O, E or Y"]),
        ("biosyn", "1||0|4||Disease||gout||D006073\n", ["twice"]),
        ("biosyn", "||gout\n", [":1:"]),
        ("scispacy", '{"concept_id":"A"}', ["canonical_name"]),
        ("scispacy", '{"concept_id":"A","aliases":[{}]}', ["not a string"]),
        ("bertopic", '{"0": ["a"], "0": ["b"]}', ["topic 0 comes twice"]),
        ("bertopic", '{"0": ["a"]} {"0": ["b"]}', ["more follows"]),
        ("bertopic", '{"0": ["a" "b"]}', ["expected a comma"]),
        ("bertopic", '{"a":' + "[" * 3000, ["limit of 2048"]),
        ("bertopic", '{"top_n_words": 10}', ["topics.json"]),
        ("bertopic", '{"0": [{"a": 1}]}', ["[word, weight]"]),
        ("bertopic", '{\n"0": [["a", 1]', ["cut short"]),
        ("gensim-topics", '0.1*"a" + 0.1*"b', ["cut short"]),
        ("gensim-topics", '0.1*"a" + ', ["cut short"]),
        ("gensim-topics", '\n(0, \'0.1*"a"', [":2:", "cut short"]),
        ("gensim-topics", "[(0, '0.1*\"a\"'), (1,", ["cut short"]),
        ("gensim-topics", 'nan*"a" + nan*"b"', ["'nan' is not a weight"]),
    ],
)
def test_bad_files(form, text, words):
    fails(f"to-tsv {form}", *words, stdin=text)


def test_files():
    texts = {
        "b": "x\ty\r\nz\n",
        "B": "",
        "a/c": "\ufeffé",
        ".d": "?",
        ".e/f": "?",
        "Thumbs.db": "?",
    }
    for name, text in texts.items():
        path = Path("docs", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    Path("docs/g.gz").write_bytes(gzip.compress(b"packed"))
    Path("docs/a/loop").symlink_to("..")
    expected = "B\t\na/c\té\nb\tx y z\ng.gz\tpacked\n"
    for folder in ("docs", "docs/", "./docs//", "$PWD/docs"):
        assert run(f"to-tsv files {folder}").out == expected
    assert run("cd docs && to-tsv files . > out && cat out && rm out").out == expected
    assert run("to-tsv files -H docs/b docs/g.gz").out == (
        "file\ttext\ndocs/b\tx y z\ndocs/g.gz\tpacked\n"
    )
    fails("to-tsv files nowhere", "nowhere: No such file")
    Path("docs/old").write_bytes(b"\n\xe9")
    fails("to-tsv files docs", "docs/old:2:", "--encoding")
    assert run("to-tsv files --encoding latin1 docs/old").out == "docs/old\té\n"


@pytest.mark.parametrize("site", ["Wikipedia: ", "Wikipédia\u00a0: ", "Wikipedia：", ""])
def test_wiki_titles_lose_the_sites_name(site):
    docs = "".join(
        f"<doc><title>{site}{title}</title><abstract>{text}</abstract></doc>"
        for title, text in (("A", "<![CDATA[a<b]]>\n&#233;"), ("B: c", ""))
    )
    assert run("to-tsv wiki-abstracts", f"<feed>{docs}</feed>").out == "A\ta<b é\nB: c\t\n"


def test_wiki_tag_past_the_limit():
    fails(
        "{ printf '<feed a=\"'; head -c 40M /dev/zero | tr '\\0' a; } > x; to-tsv wiki-abstracts x",
        "16 MiB",
    )


def test_wiki_sample_agrees_with_elementtree():
    path = data("topic/wikipedia/abstracts-sample.xml.gz")
    expected = [
        [doc.findtext("title").removeprefix("Wikipedia: "), doc.findtext("abstract").strip(" ")]
        for doc in ElementTree.fromstring(gzip.decompress(path.read_bytes()))
    ]
    assert rows(run(f"to-tsv wiki-abstracts {path}").out) == expected and len(expected) == 368


@pytest.mark.parametrize(
    "written, gold",
    [
        ("\tD001260", "MESH:D001260"),
        ("\t D000086382+C535918 |OMIM:1 ", "MESH:D000086382+MESH:C535918|OMIM:1"),
        ("\tMESH:D001260", "MESH:D001260"),
        ("\tD001260,D006073", "MESH:D001260|MESH:D006073"),
        ("\tC0004135", "C0004135"),
        ("\tp|SUB|V||M", "p¦SUB¦V¦¦M"),
        ("\t|DEL|12,14|", "¦DEL¦12,14¦"),
        (
            "\ttmVar:c|INS|9|A;HGVS:c.9insA;VariantGroup:1",
            "tmVar:c¦INS¦9¦A;HGVS:c.9insA;VariantGroup:1",
        ),
        ("\tRS#:113;CorrespondingGene:673", "RS#:113;CorrespondingGene:673"),
        ("\trs1,c|SUB|C|1|G,p|FS|R|7||,rs2", "rs1|c¦SUB¦C¦1¦G|p¦FS¦R¦7¦¦|rs2"),
        ("\t6647;6648", "6647|6648"),
        ("\t-1", "-1"),
        ("\t-", ""),
        ("\t\tpart", ""),
        ("", ""),
    ],
)
def test_pubtator_ids(written, gold):
    text = f"7|t|a|t|b\tc\n7\t0\t1\ta\tT{written}\n7\tBind\t1\t2\tNovel\n"
    assert rows(run("to-tsv pubtator", text).out) == [["7", "0", "1", "T", gold, "a"]]
    assert run("to-tsv pubtator --documents", text).out == "7\ta|t|b c\n"


@pytest.mark.parametrize(
    "relation",
    [
        "3630 D003920 Subject:3630",
        "348 351 Bind",
        "3630 7157 Bind Novel",
        "Association 3630 D003920 Novel Subject:3630",
        "CID D1 D2  ",
    ],
)
def test_pubtator_with_further_passages_and_relations(relation):
    line = relation.replace(" ", "\t")
    text = f"1|t|A\n1|a|\n1|paragraph|More gout\n1|title|End\n1\t8\t12\tgout\tT\tX\n1\t{line}\n"
    assert run("to-tsv pubtator --documents", text).out == "1\tA  More gout End\n"
    assert run("to-tsv pubtator", text).out == "1\t8\t12\tT\tX\tgout\n"


def test_biosyn_has_several_names_in_a_line():
    assert run("to-tsv biosyn", "D1||gout|gouts|\n").out == "D1\tgout\nD1\tgouts\n"


def test_pubtator_types():
    text = sample("cases.pubtator")
    assert len(rows(run("to-tsv pubtator --type gene,chemical --type Disease", text).out)) == 4
    done = run("to-tsv pubtator --type gene", text)
    assert not done.out and "none of the 4 mentions" in done.err


def test_ncbi_mentions_stand_at_their_offsets():
    path = data("link/ncbi/NCBItrainset_corpus.txt")
    done = run(f"to-tsv pubtator {path}")
    assert "'8528200' is listed twice" in done.err
    documents = dict(rows(run(f"to-tsv pubtator --documents {path}").out))
    mentions = rows(done.out)
    assert (len(documents), len(mentions)) == (592, 5145)
    for doc, start, end, _, gold, text in mentions:
        assert documents[doc][int(start) : int(end)] == text.rstrip()
        assert re.fullmatch(r"([|+]?(MESH:[CD]|OMIM:)\d{6})+", gold)


def as_csv(table, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(table)
    return text.getvalue()


@pytest.mark.parametrize("name", ["medic.tsv.gz", "CTD_diseases-2017.tsv.gz"])
def test_medic_agrees_with_a_plain_reading(name):
    path = data(f"link/medic/{name}")
    lines = rows(gzip.decompress(path.read_bytes()).decode())
    table = [row for row in lines if not row[0].startswith("#")]
    expected = [
        ["|".join(filter(None, row[1:3])), name.strip()]
        for row in table
        for name in [row[0], *row[7].split("|")]
        if name.strip()
    ]
    assert rows(run(f"to-tsv ctd {path}").out) == expected
    assert rows(run("to-tsv ctd", as_csv(table)).out) == expected


def test_ctd_layouts():
    text = sample("ctd-diseases.tsv")
    table, clean = rows(text), run("to-tsv ctd", text).out
    plain_header = [table[1][0].removeprefix("# "), *table[1][1:]]
    for saved in (
        as_csv(table),
        as_csv(table, delimiter="\t", quoting=csv.QUOTE_ALL),
        as_csv([row[:8] for row in table[3:]]),
        as_csv([["My diseases"], *(row[::-1] for row in [plain_header, *table[3:]])]),
        as_csv(table).replace("Crystals inflame a joint.", '"Crystals\n#\tinflame"'),
        text.replace("Crystals", '"Crystals').replace("MESH:", ""),
    ):
        assert run("to-tsv ctd", saved).out == clean
    chemicals = "# ChemicalName\tChemicalID\tCasRN\tSynonyms\nWater\tMESH:D014867\t7732-18-5\tH2O\n"
    assert run("to-tsv ctd", chemicals).out == "MESH:D014867\tWater\nMESH:D014867\tH2O\n"


@pytest.mark.parametrize(
    "line, name, scope",
    [
        (r"name: a\Wb\nc\! \{d\} \\ ! comment", "a b c! {d} \\", None),
        ('name: a {source="b", c="{d}"} ! e', "a", None),
        ("name: 2-{[a]b}c {d}", "2-{[a]b}c {d}", None),
        ("name: two \\\nlines", "two lines", None),
        ("! comment \\\nname: a", "a", None),
        (r'synonym: "a! {b=c} \"d\"" NARROW ABBREVIATION [X:1 "e"] ! f', 'a! {b=c} "d"', "narrow"),
        ('synonym: "a" []', "a", "related"),
        ("""synonym: "2,2',2"-nitrilo acid" EXACT []""", """2,2',2"-nitrilo acid""", "exact"),
        ('synonym: "5" nail" [X:1 "e"]', '5" nail', "related"),
        ('synonym: "a" [b]-c" BROAD T []', 'a" [b]-c', "broad"),
        ('synonym: ""big" toe"" NARROW []', '"big" toe"', "narrow"),
        ('synonym: "a" ABBREVIATION []', "a", "related"),
        ('synonym: "a" BROAD[]', "a", "broad"),
        ('exact_synonym: "a" []', "a", "exact"),
    ],
)
def test_obo_syntax(line, name, scope):
    text = (
        f"[Instance]\nid: I:1\nname: no\n[Term] ! one\n{line}\nid: A\\:1 ! a\nis_obsolete: false\n"
    )
    assert run("to-tsv obo", text).out == f"A:1\t{name}\n"
    for asked in ("exact", "broad", "narrow", "related"):
        assert bool(run(f"to-tsv obo --scope {asked}", text).out) == (scope in (None, asked))


def test_symptom_ontology_agrees_with_a_plain_reading():
    path = data("link/symp.obo")
    expected = []
    for stanza in path.read_text().split("\n\n"):
        if stanza.startswith("[Term]") and "is_obsolete: true" not in stanza:
            ids = "|".join(re.findall(r"^(?:alt_)?id: (\S+)", stanza, re.M))
            names = re.findall(r'^name: (.*)|^synonym: "(.*?)" ', stanza, re.M)
            expected += [[ids, (name or synonym).strip()] for name, synonym in names]
    expected.remove(["SYMP:0000563", "nocturia"])  # inexact, and the name of SYMP:0000564
    assert rows(run(f"to-tsv obo {path}").out) == expected and len(expected) > 1000


@pytest.mark.parametrize(
    "options, names",
    [
        ("", "Gout,Goutte,Fever"),
        ("--suppressed", "Gout,Goutte,Gout NOS,Fever"),
        ("--language fre", "Goutte"),
        ("--source MSH,LOCAL", "Gout,Fever"),
        ("--source MSHFRE --source LOCAL --language ENG", "Fever"),
    ],
)
def test_mrconso_filters(options, names):
    done = run(f"to-tsv mrconso {options} | cut -f2 | paste -sd,", sample("MRCONSO.RRF"))
    assert (done.out, done.err) == (names + "\n", "")


def test_mrconso_says_when_a_filter_leaves_nothing():
    assert "codes such as ENG" in run("to-tsv mrconso --language en", sample("MRCONSO.RRF")).err


@pytest.mark.parametrize("form", ["mrconso", "biosyn", "scispacy"])
def test_threads_keep_the_order(form):
    text = sample(SAMPLES[form])
    numbered = "".join(re.sub("(?i)gout", f"g{i}", text) for i in range(10_000))
    one = run(f"to-tsv {form}", text).out
    expected = "".join(re.sub("(?i)gout", f"g{i}", one) for i in range(10_000))
    assert run_everywhere(f"to-tsv {form} {{j}}", numbered).out == expected


def test_bertopic_leaves_out_the_outliers_unless_asked():
    text = sample("bertopic-topics.json")
    kept = "0\triver heavy_rain flood\n1\tloan bank\n"
    assert run("to-tsv bertopic", text).out == kept
    assert run("to-tsv bertopic --outliers", text).out == "-1\tthe of and\n" + kept


def test_bertopic_sorts_by_number():
    text = '{"10": [["a", NaN]], "2": [[" b \\t c", 1]], "0": [["", 0]], "-1": ["d"]}'
    assert run("to-tsv bertopic --outliers", text).out == "-1\td\n0\t\n2\tb_c\n10\ta\n"


PRINTERS = {
    "print": str,
    "pprint": pprint.pformat,
    "narrow": lambda topics: pprint.pformat(topics, width=20),
    "json": lambda topics: json.dumps(topics, ensure_ascii=False, indent=1),
    "tuples": lambda topics: "Top 10 words\n" + "\n".join(map(str, topics)),
    "loop": lambda topics: "".join(f"Topic: {n} \nWords: {words}\n" for n, words in topics),
    "colon": lambda topics: "".join(f"{n}: {words}\n" for n, words in topics),
    "log": lambda topics: "".join(
        f"2026-05-01 10:11:12,345 : INFO : topic #{n} (0.050): {words}\n" for n, words in topics
    ),
}


@pytest.mark.parametrize("quote", ['"', ""], ids=["lda", "hdp"])
@pytest.mark.parametrize("printer", PRINTERS)
def test_gensim_topics_however_printed(printer, quote):
    rng = random.Random(printer)
    words = [
        "rain",
        "o'clock",
        "new york",
        "c++",
        "a*b",
        "2.5",
        "é\u00ad",
        "\\",
        "河",
        'a"b',
        "\U000e0001",
    ]
    topics = [(n, rng.sample(words, 8)) for n in rng.sample(range(100), 20)]
    printed = [
        (n, " + ".join(f"{rng.uniform(-1, 1):.3f}*{quote}{word}{quote}" for word in topic))
        for n, topic in topics
    ]
    expected = [[str(n), " ".join(word.replace(" ", "_") for word in topic)] for n, topic in topics]
    assert rows(run("to-tsv gensim-topics", PRINTERS[printer](printed)).out) == expected


def test_gensim_topics_without_numbers_and_repeated():
    assert run("to-tsv gensim-topics", 'Top 2\n0.1*"a"\n0.1*"b"').out == "0\ta\n1\tb\n"
    assert run("to-tsv gensim-topics", '0: 0.1*"a"\n0: 0.1*"b"').out == "0\ta\n0\tb\n"


def test_gensim_log_gives_the_last_printing_of_each_topic_of_each_model():
    def log(*printings):
        lines = ["using serial LDA version on this node"]
        for topic, word in printings:
            lines += [f'topic #{topic} (0.500): 0.1*"{word}"', "topic diff=0.4, rho=1.0"]
        return "".join(f"2026-05-01 10:11:12,345 : INFO : {line}\n" for line in lines)

    text = log((0, "a"), (1, "b"), (2, "c"), (1, "d"), (0, "e"))
    done = run("to-tsv gensim-topics", text)
    assert (done.out, done.err) == ("0\te\n1\td\n2\tc\n", "")
    assert run("to-tsv gensim-topics", text + log((0, "f"), (0, "g"))).out == done.out + "0\tg\n"


@pytest.mark.skipif(bool(VARIANT), reason="this build can't run under a cap on memory")
@pytest.mark.parametrize(
    "form, start, filling, end",
    [
        ("bertopic", '{"topics": [', "123456789," * 9, '0], "0": [["a", 1]]}'),
        ("gensim-topics", "", "INFO : PROGRESS " + "x" * 80 + "\n", 'topic #0 (1.0): 0.1*"a"'),
    ],
)
def test_files_of_topics_are_not_held(form, start, filling, end):
    text = start + filling * 400_000 + end
    assert run(f"ulimit -v 30000; to-tsv {form} -j1", text).out == "0\ta\n"


@pytest.mark.parametrize("form", SAMPLES)
def test_an_earlier_tools_failure_is_named(form):
    lines = sample(SAMPLES[form]).splitlines(keepends=True)
    for count in (0, len(lines) // 2, len(lines)):
        text = "".join(lines[:count]) + "\x18tokenize: x:3: the disk is full\n"
        fails(f"to-tsv {form}", "earlier tool failed: tokenize: x:3: the disk", stdin=text)


def test_pubtator_with_several_types_or_ids():
    text = "1|t|Gout flu\n1\t0\t4\tGout\tT047,T048\tD006073;D000001\n1\t5\t8\tflu\tT047\tX\n"
    found = rows(run("to-tsv pubtator --type T048", text).out)
    assert [row[-2:] for row in found] == [["MESH:D006073|MESH:D000001", "Gout"]]


def test_ctd_saved_by_r_and_another_of_its_vocabularies():
    header = "DiseaseName,DiseaseID,AltDiseaseIDs,Synonyms\n"
    assert run("to-tsv ctd", header + "Gout,MESH:D006073,NA,NA\n").out == "MESH:D006073\tGout\n"
    fails("to-tsv ctd", "is not ids", stdin="Abdomen\tMESH:D000005\tThat part" + "\t" * 6 + "\n")
