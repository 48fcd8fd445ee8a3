"""Tables as users keep them, each read from a file, as a second operand and from a pipe."""

import csv
import gzip
import io
import json
import random
import select
import subprocess
from pathlib import Path

import pytest
from harness import ENV, fails, rows, run, run_everywhere, trickled

Y = "river water / river water / river bank / loan"
NPMI = "topic-report --measures c_npmi --format tsv"


def text(short):
    return "".join(line.replace("⇥", "\t") + "\n" for line in short.split(" / "))


@pytest.fixture(autouse=True)
def files(in_scratch_folder):
    Path("Y").write_text(text(Y))
    Path("topic").write_text("river water\n")
    Path("terms").write_text("C1\tgout\nC2\tflu\n")
    Path("empty").touch()


def read(command, content, name="in"):
    """The command's output, which must not depend on how the content reaches its {}."""
    Path(name).write_text(text(content))
    done = run(command.format(name), status=None)
    others = [] if "-d {}" in command or "-t {}" in command else [f"empty {name}"]
    results = [run(command.format(operands), status=None) for operands in others]
    if not name.endswith(".csv"):
        results.append(trickled(command.format("-"), text(content)))
    for other in results:
        assert other.returncode == done.returncode
        assert done.returncode or other.out == done.out
    return done


def gives(command, content, expected, name="in"):
    done = read(command, content, name)
    assert (done.returncode, done.out, done.err) == (0, text(expected), "")


def refuses(command, content, *words, name="in"):
    done = read(command, content, name)
    assert done.returncode == 1 and all(word in done.err for word in words), done.err


@pytest.mark.parametrize(
    "content, expected",
    [
        ("d1⇥smith⇥1984 / d2⇥jones⇥animal farm", "d1⇥smith⇥1984 / d2⇥jones⇥animal farm"),
        (
            "@bob,thanks a lot / " * 2 + "@bob,thanks a lot",
            "bob thanks a lot / " * 2 + "bob thanks a lot",
        ),
        ("1|2021|One / 2|2022|Two / 3|2023|Six", "1 2021 one / 2 2022 two / 3 2023 six"),
        ("0⇥river⇥0.41", "0⇥river⇥0 41"),
        ("id⇥text / 1⇥A", "1⇥a"),
        ("ID⇥Text⇥Title / 1⇥A⇥B", "1⇥B⇥a"),
        ("text⇥label / A⇥x", "x⇥a"),
        ("speaker⇥text / bob⇥A", "bob⇥a"),
        ("created at⇥full_text⇥score1 / 1999⇥A⇥5", "1999⇥5⇥a"),
        ("id⇥Document⇥label / 1⇥A⇥x", "1⇥x⇥a"),
        ("topic,model,corpus", "topic model corpus"),
        ("d1⇥Text / d2⇥B", "d1⇥text / d2⇥b"),
        ("x⇥Some text / y⇥B", "x⇥some text / y⇥b"),
        ("text⇥The river rose / image⇥B", "text⇥the river rose / image⇥b"),
        ("review_id⇥clean_text⇥stars / 1⇥A⇥5", "1⇥5⇥a"),
        ("id⇥title⇥abstract⇥keywords / 1⇥T⇥A⇥k", "1⇥T⇥k⇥a"),
        ("id⇥title⇥year / 1⇥T⇥1999", "1⇥1999⇥t"),
        ("id⇥text⇥⇥ / 1⇥A⇥⇥ / 2⇥B", "1⇥a / 2⇥b"),
        ("id⇥text / 1⇥A⇥", "1⇥a"),
        ("id⇥text / 1⇥A / id⇥text / 2⇥B", "1⇥a / 2⇥b"),
        (" / id⇥text / 1⇥A", " / 1⇥a"),
        ("My corpus⇥ / ⇥ / id⇥text / 1⇥A", "1⇥a"),
        ("⇥id⇥text / 0⇥d1⇥A", "d1⇥a"),
        ('"id"⇥"text" / "1"⇥"d ""1"""⇥"A b"', 'd "1"⇥a b'),
        ('"d1⇥x / "⇥y / "a" "b"⇥z', '"d1⇥x / "⇥y / "a" "b"⇥z'),
    ],
)
def test_documents(content, expected):
    gives("tokenize {}", content, expected)


@pytest.mark.parametrize(
    "content, expected",
    [
        ("text⇥id / A⇥1", "id⇥text / 1⇥a"),
        ("nr⇥Antwort / 1⇥A", "nr⇥Antwort / 1⇥a"),
        ("id⇥title⇥review / 1⇥T⇥R", "id⇥title⇥review / 1⇥T⇥r"),
        ("0⇥1 / 1⇥A", "0⇥1 / 1⇥a"),
        ("x⇥The river rose in the night", "x⇥the river rose in the night"),
        ("d1⇥River rose / d2⇥Fell", "d1⇥river rose / d2⇥fell"),
        ("River water / Loan", "river water / loan"),
    ],
)
def test_a_header_is_written_only_on_request_and_takes_no_record(content, expected):
    gives("tokenize -H {}", content, expected)


@pytest.mark.parametrize(
    "content, words",
    [
        ("id⇥abstract⇥body / 1⇥a⇥b", ["unclear", "--text", "'id' 'abstract' 'body'"]),
        ("id⇥title⇥review / 1⇥a⇥b", ["unclear", "'review'"]),
        ("id⇥review⇥label / 1⇥a⇥b", ["unclear", "--text"]),
        ("id,text / 1,hello", ["CSV", "to-tsv csv", "--as-text"]),
        ('"ID";"Year";"Abstract"', ["to-tsv csv"]),
        ('{"id": 1, "text": "a"}', ["to-tsv jsonl"]),
        ("123|t|A title", ["to-tsv pubtator"]),
        ("format-version: 1.2", ["to-tsv obo"]),
        ("doc⇥a⇥⇥3", ["counts"]),
        ("0⇥⇥alpha 0.1", ["a model"]),
        ("d1⇥one two⇥ / d2⇥three⇥", ["end in a tab"]),
        ("My corpus / id⇥text / 1⇥a", [":2:", "is that a title"]),
        ("id⇥text / 1⇥a⇥b", [":2:", "3 fields where the header has 2"]),
    ],
)
def test_documents_that_are_refused(content, words):
    refuses("tokenize {}", content, *words)


def test_options_overrule_names_and_signatures():
    gives("tokenize --text body {}", "id⇥abstract⇥body / 1⇥A⇥B", "1⇥A⇥b")
    gives("tokenize --text Antwort {}", "Antwort⇥nr / A⇥1", "1⇥a")
    gives("tokenize --as-text {}", 'id,text / {"a": 1}', "id text / a 1")
    gives("tokenize --as-text {}", "id⇥text", "id⇥text")


@pytest.mark.parametrize(
    "name, content",
    [
        ("in", "id⇥text⇥title / 1⇥river water⇥a / 2⇥river water⇥b / 3⇥river bank⇥c / 4⇥loan⇥d"),
        ("in", "Papers /  / text⇥id / river water⇥1 / river water⇥2 / river bank⇥3 / loan⇥4"),
        ("papers.csv", 'id,text / 1,river water / 2,"river / water" / 3,river bank / 4,loan'),
        (
            "papers.csv",
            "Papers; / ; / Text;Id / river water;1 / river water;2 / river, bank;3 / loan;4",
        ),
        ("papers.csv", "text / river, water / river water / river bank / loan"),
        ("papers.csv", "d1,river water / d2,river water / d3,river bank / d4,loan"),
        (
            "papers.csv",
            '"","text" / "1","river water" / "2","river water" / "3","river bank" / "4","loan"',
        ),
        ("papers.csv", Y),
        ("in", "id⇥review / 1⇥river water / 2⇥river water / 3⇥river bank / 4⇥loan"),
        ("in", "Full Text⇥Doc ID / river water⇥1 / river water⇥2 / river bank⇥3 / loan⇥4"),
    ],
)
def test_each_form_of_a_corpus_gives_its_score(name, content):
    assert "\t0.415037\t" in read(f"{NPMI} -t topic {{}}", content, name).out


def test_a_column_named_text_makes_a_header_of_a_csvs_other_names():
    gives("tokenize {}", "text,sentiment / A,good", "good⇥a", "in.csv")


@pytest.mark.parametrize("name, separator", [("in", "⇥"), ("in.csv", ",")])
def test_headers_of_topics_with_other_names(name, separator):
    for table in [
        "Topic,Top 10 Words / 0,river water",
        "Topic_Num,Topic_Keywords / 0,river water",
        "topic,w1,w2 / 0,river,water",
        "topic,1,2 / 0,river,water",
    ]:
        gives("to-tsv topics {}", table.replace(",", separator), "0⇥river water", name)
    table = "Thema,Wörter / 0,river water".replace(",", separator)
    refuses("to-tsv topics {}", table, "is a header", "-H", name=name)
    gives("to-tsv topics -H {}", table, "Thema⇥Wörter / 0⇥river water", name)


@pytest.mark.parametrize(
    "content, expected",
    [
        ("0⇥covid,19,2020,virus", "0⇥covid 19 2020 virus"),
        ("0⇥2,4-d, 1,000, weed", "0⇥2,4-d 1,000 weed"),
        ("0⇥('river', 'heavy rain')", "0⇥river heavy_rain"),
        ("Topic 1 / river water / Topic 2 / loan bank", "Topic 1⇥river water / Topic 2⇥loan bank"),
    ],
)
def test_topics_as_scripts_print_them(content, expected):
    gives("to-tsv topics {}", content, expected)


def test_a_header_is_decided_for_each_file():
    Path("headed").write_text("topic\twords\n0\triver water\n")
    for option in ("", "-H"):
        assert "\t0.415037\t" in read(f"{NPMI} {option} -t headed {{}}", Y).out
        counts = read(f"cooc-count {option} -t headed {{}}", Y)
        assert rows(counts.out)[-1] == ["doc", "", "", "4"]
    Path("bare").write_text("d1\tA\n")
    Path("named").write_text("text\tid\nB\td2\n")
    Path("other.csv.gz").write_bytes(gzip.compress(b"doc,body\nd3,C\n"))
    assert run("tokenize bare named other.csv.gz bare").out == "d1\ta\nd2\tb\nd3\tc\nd1\ta\n"
    fails("tokenize bare Y", "Y:1: 1 field where the records of bare have 2")
    fails("tokenize bare -", "(standard input):1: ", "CSV", stdin="id,text\n1,a\n")


def test_a_raw_file_is_found_after_a_long_tokenised_one():
    Path("tokens").write_text("river water\n" * 40000)
    Path("raw").write_text("River, water.\n")
    fails("cooc-count -t topic tokens raw", "raw:1: ", "tokenize")


@pytest.mark.parametrize(
    "content, words",
    [
        ("smith,river / jones,water", [":1:", "unclear whether the first row is a header"]),
        ("Tweet / river water", [":1:", "unclear whether the first row is a header"]),
        ("1;0,5 / 2;0,7", ["either ',' or ';'"]),
        ('id,text / 1,"a / b" / 2,c,d', [":4:", "3 cells"]),
        ('id,text / 1,"open', [":2:", "not closed"]),
    ],
)
def test_csv_that_is_refused(content, words):
    refuses("tokenize {}", content, *words, name="in.csv")


def test_valid_mentions_are_not_refused():
    done = read(
        "cand-cos -d terms -k 1 {} | cut -f 1", "46,XY female / 47,XXY syndrome / 45,X mosaic"
    )
    assert done.out == text("46,XY female / 47,XXY syndrome / 45,X mosaic")


@pytest.mark.parametrize(
    "name, content",
    [
        ("in", "mention⇥gold / gout⇥C1 / flu⇥C1"),
        ("in", "CUI⇥type⇥Mention / C1⇥x⇥gout / C1⇥y⇥flu"),
        ("in", '"gold"⇥"mention" / "1"⇥"C1"⇥"gout" / "2"⇥"C1"⇥"flu"'),
        ("in.csv", "mention,gold,doc / gout,C1,1 / flu,C1,2"),
    ],
)
def test_gold_ids_move_before_the_mention(name, content):
    expected = run("cand-cos -d terms | coverage -k 1", text("C1⇥gout / C1⇥flu")).out
    for option in ("", "-H"):
        command = f"cand-cos {option} -d terms {{}} | coverage {option} -k 1"
        assert read(command, content, name).out == expected


@pytest.mark.parametrize(
    "name, content",
    [
        ("in", "C1⇥Gout, acute / C1⇥podagra / C2⇥flu"),
        ("in", '"C1"⇥"Gout, acute" / "C1"⇥"podagra" / "C2"⇥"flu"'),
        ("in", "name⇥id / Gout, acute⇥C1 / podagra⇥C1 / name⇥id / flu⇥C2"),
        ("in", "My terms /  / CUI⇥STR⇥SAB / C1⇥Gout, acute⇥a / C1⇥podagra⇥b / C2⇥flu⇥c"),
        ("in", "id⇥names / C1⇥Gout, acute|podagra / C2⇥flu"),
        ("in", "id⇥name⇥parent_id⇥synonyms / C1⇥Gout, acute⇥C9⇥podagra / C2⇥flu⇥C9⇥NA"),
        ("terms.csv", 'id,name,synonyms / C1,"Gout, acute",podagra| / C2,flu,'),
        ("terms.csv", "Synonyms;Label;Code;Description / podagra;Gout, acute;C1;a / ;flu;C2;b"),
        ("in", "id⇥label / C1⇥Gout, acute / C1⇥podagra / C2⇥flu"),
        ("in", "id⇥name⇥Synonym 1⇥Synonym 2 / C1⇥Gout, acute⇥⇥podagra / C2⇥flu⇥⇥"),
        ("in", "id⇥name⇥aliases / C1⇥Gout, acute⇥['x', \"podagra\"] / C2⇥flu⇥[]"),
        ("terms.csv", 'Class ID,Preferred Label,Synonym(s) / C1,"Gout, acute",podagra / C2,flu,'),
        ("terms.csv", 'C2,flu / C1,"Gout, acute" / C1,podagra'),
    ],
)
def test_terminologies(name, content):
    Path("mentions").write_text(text("gout, acute / podagra / flu / NA"))
    expected = "1⇥C1⇥Gout, acute / 1⇥C1⇥podagra / 1⇥C2⇥flu / ⇥⇥"
    gives("cand-cos -d {} -k 1 mentions | cut -f 3-", content, expected, name)


def test_names_that_look_like_ids_are_names():
    content = "EC 1.1.1.1⇥ADH1 / EC 2.7.1.1⇥HK1 / EC 4.2.1.1⇥CA2"
    gives("cand-cos -d {} -k 1 <(echo hk1)", content, "hk1⇥1⇥1⇥EC 2.7.1.1⇥HK1")
    refuses("cand-cos -d {} topic", "id⇥cui⇥name / 1⇥C1⇥gout", "which column has the ids")


TWO = "0⇥river water bank / 1⇥loan heavy_rain"


@pytest.mark.parametrize(
    "content",
    [
        "Topic,Word 1,Word 2,Word 3 / 0,river,water,bank / 1,loan,heavy rain",
        "Topic,Word 1,Word 2,Word 3 / 0,river,water,bank / 1,loan,heavy rain,",
        "topic,term_1,weight_1,term_2,term_3 / 0,river,.1,water,bank / 1,loan,.2,heavy rain,NA",
        ",0,1,2 / 0,river,water,bank / 1,loan,heavy rain,",
        "0,river,water,bank / 1,loan,heavy_rain",
        "0,river,water,bank / 1,loan,heavy rain,",
        "topic,words / 0,river water bank / 1,loan heavy_rain",
        "0,river water bank / 1,loan heavy_rain",
    ],
)
@pytest.mark.parametrize(
    "name, separator", [("in", ","), ("in", "⇥"), ("in.csv", ","), ("in.csv", ";")]
)
def test_topics_in_cells(content, name, separator):
    gives("to-tsv topics {}", content.replace(",", separator), TWO, name)


@pytest.mark.parametrize(
    "content, expected",
    [
        ("model, topic, words, document, text, corpus", "model topic words document text corpus"),
        ("year,month,day,week,name,time / cat,dog", "year month day week name time / cat dog"),
        ("0⇥model⇥topic⇥words", "0⇥model topic words"),
        ("Topic 1,Topic 2 / river,loan / water,bank", "Topic 1⇥river water / Topic 2⇥loan bank"),
        (
            "⇥Topic 1⇥Topic 2 / 1⇥river⇥loan / 2⇥heavy rain⇥",
            "Topic 1⇥river heavy_rain / Topic 2⇥loan",
        ),
        (" Topic 1: river, water ", "Topic 1⇥river water"),
        ("Topics in the model: / Topic #0: / a b / Topic #1: / c d", "Topic #0⇥a b / Topic #1⇥c d"),
        (
            "Topic 1 | a b / TOPIC 2 \u2013 c, d / topic_3 e f",
            "Topic 1⇥a b / TOPIC 2⇥c d / topic_3⇥e f",
        ),
        ("Rivers: a, b c / Topic 2 (money): d; e", "Rivers⇥a b_c / Topic 2 (money)⇥d e"),
        ("subject: re: lines: / from:, to:, cc:", "subject: re: lines: / from: to: cc:"),
        ("1. river water / 2. loan bank", "1⇥river water / 2⇥loan bank"),
        ("0 cat dog / 1 red green", "0⇥cat dog / 1⇥red green"),
        ("1 2 3 / 3 d printer", "1 2 3 / 3 d printer"),
        ("1 million dollars", "1 million dollars"),
        ('[["river","water"],["loan","bank"]]', "0⇥river water / 1⇥loan bank"),
        ("[(3, [('a', 0.1), (\"it's\", 0.2)])]", "3⇥a it's"),
        ("interest rate, bank", "interest_rate bank"),
        ("interest rate; bank", "interest_rate bank"),
        ("interest rate,bank,loan", "interest_rate bank loan"),
        ("interest rate,bank", "interest rate bank"),
        ("0⇥['interest rate', 'bank']", "0⇥interest_rate bank"),
        ('"0"⇥"river water" / "1"⇥"interest rate" "bank"', "0⇥river water / 1⇥interest_rate bank"),
        ("1,000 dollars 2,4-d c++", "1,000 dollars 2,4-d c++"),
        ("京都、観光 地 / 東京\u3000知事", "京都 観光_地 / 東京 知事"),
        ("0⇥covid⇥19⇥virus / 1⇥loan⇥bank⇥2020", "0⇥covid 19 virus / 1⇥loan bank 2020"),
        (
            "lda⇥0⇥0.3⇥river⇥water / lda⇥1⇥NA⇥loan⇥bank",
            "lda⇥0⇥0.3⇥river water / lda⇥1⇥NA⇥loan bank",
        ),
        ("Our topics⇥ / 0⇥river water⇥⇥ / 1⇥loan⇥⇥", "0⇥river water / 1⇥loan"),
        ("a⇥river / b⇥loan bank", "a⇥river / b⇥loan bank"),
        ("id⇥a⇥b⇥c⇥words / w1⇥1⇥2⇥3⇥river bank", "w1⇥1⇥2⇥3⇥river bank"),
        ("topic⇥words⇥weight / a⇥river⇥0.3", "a⇥0.3⇥river"),
    ],
)
def test_topics(content, expected):
    gives("to-tsv topics {}", content, expected)
    gives("to-tsv topics {}", expected, expected)


@pytest.mark.parametrize("name, separator", [("in", "⇥"), ("tidy.csv", ",")])
def test_a_weight_for_each_word_is_a_model_and_the_advice_works(name, separator):
    table = "term,topic,beta / water,1,0.2 / river,1,0.7 / loan,1,0.1".replace(",", separator)
    advice = read("to-tsv topics {}", table, name).err.partition("make topics of it with ")[2]
    assert run(f"<{name} {advice}").out == "1\triver water loan\n"


@pytest.mark.parametrize("name", ["in", "info.csv"])
def test_bertopics_table(name):
    table = (
        ",Topic,Count,Name,Representation,Representative_Docs / "
        "0,-1,9,-1_the,\"['the', 'of']\",\"['A, b']\" / "
        "1,0,5,0_river,\"['river', 'heavy rain', '']\",\"['C / d']\""
    )
    gives("to-tsv topics -H {}", table, "Topic⇥Representation / 0⇥river heavy_rain", name)


@pytest.mark.parametrize(
    "content, cause",
    [
        ("river⇥water⇥bank / loan⇥money⇥debt", "which cells are labels"),
        ("0⇥a⇥b⇥heavy rain / 1⇥c⇥d⇥e", "add a header"),
        ("0⇥river water rain⇥0.31 / 1⇥loan bank money⇥0.2", "last field is a number"),
        ("0⇥river⇥0.41 / 0⇥water⇥0.2", "top-words"),
        ('[["river","water"],["loan"', "cut short"),
        ("(0, '0.1*\"car\"')", "to-tsv gensim-topics"),
    ],
)
def test_topics_that_are_refused(content, cause):
    refuses("to-tsv topics {}", content, cause)


@pytest.mark.parametrize(
    "command", [f"{NPMI} -t {{}} Y", "cooc-count -t {} -w 10 Y | pmi -t in --measure c_npmi"]
)
def test_every_tool_reads_topics_alike(command):
    assert "Topic 1\t0.415037\t" in read(command, "Topic 1,Topic 2 / river,loan / water,bank").out


@pytest.mark.parametrize("seed", range(3))
def test_random_topics_come_back_from_each_form(seed):
    rng = random.Random(seed)
    words = ["river", "c++", "it's", 'say"so', "heavy rain", "é", "🌊", "#tag", "a\\b"]
    topics = [rng.choices(words, k=rng.randrange(3, 7)) for _ in range(300)]
    expected = "".join(
        f"{number}\t{' '.join(word.replace(' ', '_') for word in topic)}\n"
        for number, topic in enumerate(topics)
    )
    tables = [
        [["topic", *(f"word {i}" for i in range(6))], *([i, *t] for i, t in enumerate(topics))],
        [["words", "topic"], *([repr(t), i] for i, t in enumerate(topics))],
    ]
    for table in tables:
        saved = io.StringIO()
        csv.writer(saved, quoting=rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])).writerows(table)
        Path("t.csv").write_text(saved.getvalue())
        assert run("to-tsv topics t.csv").out == expected
    for form in (json.dumps(topics), json.dumps(topics, indent="\t"), repr(topics)):
        assert run("to-tsv topics", form).out == expected


def test_a_long_csv_keeps_its_order_and_line_numbers():
    Path("t.csv").write_text("text,id\n" + '"A\nb",1\n\n' * 50000 + "c\n")
    done = run_everywhere("tokenize {j} t.csv", status=1)
    assert "t.csv:150002: 1 cell" in done.err and done.out.startswith("1\ta b\n" * 9000)


@pytest.mark.parametrize(
    "command, line",
    [
        ("tokenize", "My corpus"),
        ("tokenize", "d1\t"),
        ("tokenize -H", "d1\tThe river rose in the night"),
        ("tokenize --topics", "river, water"),
        ("tokenize --topics", "0\triver"),
        ("tokenize --topics", "Topic 1: river water"),
        ("cand-cos -d terms -k 1", "46,XY female"),
        ("umass -c <(cooc-count -t topic Y)", "t\triver water"),
    ],
)
def test_a_coprocess_answers_its_first_line_at_once(command, line):
    with subprocess.Popen(["bash", "-c", command], stdin=-1, stdout=-1, env=ENV, bufsize=0) as tool:
        tool.stdin.write(f"{line}\n".encode())
        assert select.select([tool.stdout], [], [], 60)[0] and tool.stdout.readline()
