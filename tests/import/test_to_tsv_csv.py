"""to-tsv csv, against Python's csv module and on files as people save them."""

import csv
import gzip
import io
import random
import re
import subprocess
from pathlib import Path

import pytest
from harness import BIN, fails, rows, run, run_everywhere

CLEAN = 'id,year,text\n1,2019,"café, river"\n2,2020,rain\n'
EXPECTED = "1\tcafé, river\n2\train\n"
CONVERT = "to-tsv csv --columns id,text"


def random_cell(rng):
    pieces = ["a", "rain", "é", "河", "🌊", ",", ";", "|", '"', "\n", "\r\n", "\t", " ", "x" * 70]
    return "<" + "".join(rng.choices(pieces, k=rng.randrange(8))) + rng.choice([">", '"'])


@pytest.mark.parametrize("seed", range(8))
def test_agrees_with_pythons_writer(seed):
    rng = random.Random(seed)
    names = [f"c{i}" for i in range(rng.randrange(2, 7))]
    table = [[random_cell(rng) for _ in names] for _ in range(1500)]
    picked = rng.choices(range(len(names)), k=3)
    text = io.StringIO()
    csv.writer(
        text,
        delimiter=",;\t|"[seed % 4],
        quoting=rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
        lineterminator=rng.choice(["\n", "\r\n"]),
    ).writerows([names, *table])
    encoding = rng.choice(["utf-8", "utf-16", "gb18030"])
    Path("t.csv").write_bytes(text.getvalue().encode(encoding))
    expected = [[re.sub("\r\n|[\n\t]", " ", row[i]) for i in picked] for row in table]
    option = "" if encoding == "utf-8" else f"--encoding {encoding}"
    by_name = ",".join(names[i] for i in picked)
    by_number = ",".join(str(i + 1) for i in picked)
    done = run_everywhere(f"to-tsv csv {{j}} {option} --columns {by_name} t.csv")
    assert rows(done.out) == expected
    assert rows(run(f"to-tsv csv {option} --columns {by_number} t.csv").out) == expected


SAVED = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "cr-cr-lf": CLEAN.replace("\n", "\r\r\n"),
    "bom": "\ufeff" + CLEAN,
    "no-last-newline": CLEAN[:-1],
    "semicolons": "id;year;text\n1;20,19;café, river\n2;20,20;rain\n",
    "sep-line": "sep=;\nid;year;text\n1;2019;café, river\n2;2020;rain\n",
    "tabs": "id\tyear\ttext\n1\t\tcafé, river\n2\t2020\train\n",
    "spaces": 'id , year , text \n 1, 2019, "café, river" \n2, 2020, rain \n',
    "capitals": CLEAN.replace("id,year,text", "ID,Year,TEXT"),
    "title": "Papers, by year\n\n" + CLEAN,
    "padded-title": "Papers,,\n,,\n" + CLEAN,
    "title-with-quotes": '"Wet" papers\n' + CLEAN,
    "empty-rows": CLEAN.replace("\n", "\n\n,,\n  \n"),
    "spare-delimiter": CLEAN.replace("\n", ",\n"),
    "spare-delimiter-in-data": 'id,year,text\n1,2019,"café, river",\n2,2020,rain,\n',
    "joined-with-cat": 'id,year,text\n1,2019,"café, river"\n\ufeffid,year,text\n2,2020,rain\n',
    "newline-in-header": CLEAN.replace("year", '"year of\nprinting"'),
}


@pytest.mark.parametrize("name", SAVED)
def test_saved_forms_give_the_same(name):
    done = run(CONVERT, SAVED[name])
    assert (done.out, done.err) == (EXPECTED, "")
    done = run("to-tsv csv --columns 1,3", SAVED[name])
    assert (done.out, done.err) == (EXPECTED, "")


@pytest.mark.parametrize(
    "options, text, expected",
    [
        ("--columns 1,text", ",text\n0,a\n1,text\n", "0\ta\n1\ttext\n"),
        ("--columns text", ",text\n0,a\n1,text\n", "a\ntext\n"),
        ("--columns 1,2", ",text\n0,a\n", "0\ta\n"),
        ("--columns text", 'id,text\n1,5" nail\n2,a "b" c\n', '5" nail\na "b" c\n'),
        ("--columns text", 'text\na, b\n"c; d"\ntext\n', "a, b\nc; d\ntext\n"),
        ("--columns 1", "text\na\nb, c\nd\n", "a\nb, c\nd\n"),
        ("--columns abstract", "Abstract,\nid,abstract\n1,a\n", "a\n"),
        ("--columns título", "ID,TÍTULO\n1,a\n", "a\n"),
        ("--columns Text", "text,Text\na,b\n", "b\n"),
        ("--columns 2019", "id,2019\n1,a\n", "a\n"),
        ("--columns 2,1 --no-header", "1,a\n2,b\n", "a\t1\nb\t2\n"),
        ("--columns b --delimiter :", "a:b\n1,2:3\n", "3\n"),
        ("--columns b --no-quotes", 'a\tb\n1\t"Hi" she said\n', '"Hi" she said\n'),
        ("--columns text,id -H", "ID,Text\n1,a\n", "Text\tID\na\t1\n"),
        ("--columns text", 'id,text\n1," a\x18\n\nb"\n', " a   b\n"),
        ("--columns text", 'id,text\n1,"a\n\x18note: b"\n', "a  note: b\n"),
        ("--columns text", "id,text\n", ""),
        ("--columns text", "", ""),
    ],
)
def test_columns(options, text, expected):
    assert run(f"to-tsv csv {options}", text).out == expected


def test_each_file_has_its_own_layout():
    Path("a.csv.gz").write_bytes(gzip.compress(CLEAN.encode()))
    Path("b.csv").write_text("text;id\nsnow;3\n")
    assert run(f"{CONVERT} -H a.csv.gz b.csv").out == f"id\ttext\n{EXPECTED}3\tsnow\n"


@pytest.mark.parametrize(
    "text, words",
    [
        ('id,text\n1,a\n2,"open\n3,b\n', [":3:", "not closed"]),
        ('id,text\n1,"open\n2,b\n3,"c"\n', [":2:", "not closed", "line 4"]),
        ('id,text\n"1\n","open\n', [":3:", "not closed"]),
        ('id,text\n1,"Hi" she said\n', [":2:", "--no-quotes"]),
        ("id,text\n1,a\n2,b, c\n", [":3:", "3 cells where the header has 2", "quotes"]),
        ("id,text,note\n1,a,\n2,b, c,\n", [":3:", "4 cells"]),
        ("id,text,year\n1,two\nlines,2020\n", [":2:", "2 cells"]),
        ("Title\nid,body\n1,a\n", [":2:", "no column 'text'", "'id' 'body'"]),
        ("a,b\n1,2\n", [":1:", "no column 'id'", "'a' 'b'"]),
        ("id,text,text\n1,a,b\n", ["2 columns are named 'text'"]),
        (CLEAN.encode("cp1252"), [":2:", "--encoding windows-1252"]),
        (CLEAN.encode("utf-16"), ["--encoding UTF-16"]),
        (b"PK\x03\x04", ["save the sheet as CSV"]),
        (b"\xd0\xcf\x11\xe0", ["Excel"]),
        (gzip.compress(CLEAN.encode())[:-9], ["(standard input)"]),
        ("id,text\n\x18tool: broke\n", ["earlier tool failed"]),
    ],
)
def test_bad_files(text, words):
    fails(CONVERT, *words, stdin=text)


def test_a_value_is_not_silently_taken_for_a_columns_name():
    table = "id,part,body\n1,title,a\n2,abstract,b\n3,title,c\n"
    fails("to-tsv csv --columns abstract", ":1:", "no column 'abstract'", stdin=table)
    fails(
        "to-tsv csv --columns text",
        ":1:",
        "no column 'text'",
        stdin="id,body\nd1,foo\nd2,text\nd3,baz\n",
    )
    assert run(CONVERT, "key,date,content\n" + CLEAN).out == EXPECTED


def test_a_first_row_of_empty_cells_gives_the_width():
    fails("to-tsv csv --columns 2,1", ":2: 1 cell", stdin='"",""\na\nb\n')
    assert run("to-tsv csv --columns 2,1", '"",""\nid,text\n1,a\n').out == "a\t1\n"
    assert run("to-tsv csv --no-header --columns 2,1", '"",""\n1,a\n').out == "a\t1\n"


def test_a_record_is_not_lost_as_the_header():
    fails("to-tsv csv --columns 2", "--no-header", stdin="1,river water\n2,loan\n")


def test_bars_within_a_cell_do_not_split_it():
    table = "1,gout|podagra|x\n2,flu|grippe|y\n"
    assert run("to-tsv csv --no-header --columns 2", table).out == "gout|podagra|x\nflu|grippe|y\n"


def test_two_delimiters_that_fit_are_not_guessed_between():
    fails("to-tsv csv --no-header --columns 1", "--delimiter", stdin="1;0,5\n2;0,7\n")


def test_encodings():
    assert run(f"{CONVERT} --encoding windows-1252", CLEAN.encode("cp1252")).out == EXPECTED
    fails(f"{CONVERT} --encoding ascii", ":2:", "not ascii", stdin=CLEAN)
    fails(f"{CONVERT} --encoding utf-16", ":3:", "not utf-16", stdin=CLEAN.encode("utf-16")[:-3])


def test_a_line_end_split_between_reads_counts_once():
    # Lines of an odd length put a return at the end of some read.
    text = "id,text\r\n" + "1,a\r\n" * 100_000 + "2\r\n"
    Path("t.csv").write_bytes(text.encode())
    fails(f"{CONVERT} t.csv", ":100002:")


def test_huge_cell_and_wide_row():
    text = 'id,text\n1,"' + 'a 5"" b\n' * 1_000_000 + '"\n'
    assert run(CONVERT, text).out == "1\t" + 'a 5" b ' * 1_000_000 + "\n"
    book = "a, b " * 400_000 + "c"
    assert run("to-tsv csv --columns text", f"text\n{book}\nd\n").out == f"{book}\nd\n"
    assert run(CONVERT, "," * 200_000 + "id,text\n" + "x," * 200_000 + "1,a\n").out == "1\ta\n"


def test_answers_when_its_input_pauses():
    command = [BIN / "to-tsv", "csv", "--columns", "text"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as tool:
        tool.stdin.write(b"id,text\n1,rain\n")
        tool.stdin.flush()
        assert tool.stdout.readline() == b"rain\n"


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("", "name a format"),
        ("papers.csv", "not a format"),
        ("csv", "needs --columns"),
        ("csv --columns a,,b", "--columns takes"),
        ("csv --columns 0", "--columns takes"),
        ("csv --columns a --no-header", "give numbers"),
        ("csv --columns a --delimiter ab", "--delimiter takes"),
        ("csv --columns a --encoding klingon", "iconv -l"),
        ("csv --columns a --type T", "csv does not take --type"),
        ("ctd -H", "ctd does not take --header"),
        ("pubtator --documents --type T", "--type"),
        ("obo --scope wide", "--scope takes"),
        ("files", "needs a folder"),
    ],
)
def test_bad_usage(arguments, words):
    fails(f"to-tsv {arguments}", words, status=2)


@pytest.mark.parametrize("columns", ["gold,text", "2,3"])
def test_row_names_that_r_leaves_out_of_the_header(columns):
    table = '"doc"\t"gold"\t"text"\n"1"\t7\t"C1"\t"breast ca"\n"2"\t8\t"C2"\t"gout"\n'
    assert run(f"to-tsv csv --columns {columns}", table).out == "C1\tbreast ca\nC2\tgout\n"
    fails(f"to-tsv csv --columns {columns}", "row.names=FALSE", stdin=table.replace('"', ""))


def test_a_stray_quote_takes_in_no_rows():
    table = 'id\ttext\n1\t"Rain\n2\tx\n3\ta 5"\n4\ty\n'
    fails(CONVERT, ":2: a quoted cell runs to line 4", "--no-quotes", stdin=table)
    assert len(rows(run(f"{CONVERT} --no-quotes", table).out)) == 4


def test_what_only_resembles_r():
    spare = '"id","text"\n"1","hello",""\n"2","bye",""\n'
    assert run("to-tsv csv --columns id,text", spare).out == "1\thello\n2\tbye\n"
    fails("to-tsv csv --columns id,text", "needs quotes", stdin='"id","text"\n"a",hello, world\n')
    titled = "Sales by region, all years\nregion,2019,note\nnorth,5,good\nsouth,6,bad\n"
    assert run("to-tsv csv --columns 1,3", titled).out == "north\tgood\nsouth\tbad\n"
