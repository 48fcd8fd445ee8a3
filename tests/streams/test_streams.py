"""The rules that every tool shares, seen through the simplest one."""

import bz2
import gzip
import lzma
import os
import random
import select
import subprocess
import time
from pathlib import Path

import pytest
from harness import ENV, EXAMPLE_DATA, TOOLS, VARIANT, fails, rows, run, run_everywhere

CLEAN = b"d1\tone two\nd2\tthree\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(b"\n", b"\r\n"),
        b"\xef\xbb\xbf" + CLEAN,
        CLEAN.replace(b"d", b"\xef\xbb\xbfd"),
        CLEAN[:-1],
        CLEAN.replace(b"\n", b"\r"),
        CLEAN.replace(b"\n", b"\r")[:-1],
        gzip.compress(CLEAN),
        gzip.compress(CLEAN[:5]) + gzip.compress(b"") + gzip.compress(CLEAN[5:]) + bytes(99),
    ],
)
def test_ways_of_saving_give_the_same_result(saved):
    assert run("tokenize", saved).stdout == CLEAN


def test_each_file_has_its_own_line_ends():
    Path("mac").write_bytes(b"id\ttext\r" + CLEAN.replace(b"\n", b"\r") * 9000)
    Path("unix").write_bytes(b"id\ttext\nd3\ta\rb")
    expected = b"id\ttext\n" + CLEAN * 9000 + b"d3\ta b\n" + CLEAN * 9000
    assert run_everywhere("tokenize {j} -H mac unix mac").stdout == expected


def test_a_windows_book_joined_into_one_line_is_one_document():
    assert run("tr '\\n' ' ' | tokenize", "One\r\n\r\ntwo\r\n").out == "one two\n"


@pytest.mark.parametrize(
    "content, cause",
    [
        ((EXAMPLE_DATA / "MRCONSO.RRF").read_bytes(), "to-tsv mrconso"),
        ((EXAMPLE_DATA / "biosyn-dictionary.txt").read_bytes(), "to-tsv biosyn"),
        ((EXAMPLE_DATA / "ctd-diseases.tsv").read_bytes(), "to-tsv ctd"),
        ((EXAMPLE_DATA / "vectors.txt").read_bytes(), "word vectors"),
        (b"1|Gout\n2|Flu\n3|Acne\n", "to-tsv csv"),
    ],
)
def test_a_table_is_not_taken_for_a_word_list(content, cause):
    Path("in").write_bytes(content)
    fails("cand-cos -d in", "cand-cos: in", cause, stdin="gout\n")


@pytest.mark.parametrize(
    "names",
    [
        ["CD19 antigen", "CD20 antigen", "IL10 receptor"],
        ["1600 Main Street", "1602 Main Street", "2210 Elm Road"],
        ["46,XY SEX REVERSAL 1", "46,XY SEX REVERSAL 2", "46,XX SEX REVERSAL 1"],
        ["KIAA0101 protein", "KIAA0319 protein", "LOC100130 gene"],
        ["v 1.2", "v 1.3", "v 2.0"],
        ["abc", "abc|def", "|", "||"],
    ],
)
def test_odd_names_in_a_word_list_are_their_own_concepts(names):
    Path("names").write_text("".join(name + "\n" for name in names))
    found = rows(run("cand-cos -d names --per-concept --min 1 names").out)
    assert [row[-2:] for row in found] == [[name.replace("|", "¦"), name] for name in names]


def test_gzip_that_arrives_a_byte_at_a_time():
    Path("named.tsv").write_bytes(CLEAN)
    packed = run("gzip -c named.tsv named.tsv").stdout
    with subprocess.Popen(["tokenize"], stdin=-1, stdout=-1, env=ENV, bufsize=0) as tool:
        for byte in packed:
            tool.stdin.write(bytes([byte]))
            time.sleep(0.002)
        assert tool.communicate()[0] == CLEAN * 2


def test_many_gzip_members():
    rng = random.Random(1)
    parts = [
        b"%d\n" % rng.getrandbits(rng.randrange(1, 9000)) * rng.randrange(9) for _ in range(300)
    ]
    packed = b"".join(gzip.compress(part, rng.choice([0, 1, 9])) for part in parts)
    assert run_everywhere("tokenize {j}", packed).stdout == b"".join(parts)


def test_cut_off_or_damaged_gzip():
    packed = gzip.compress(CLEAN * 3)
    for length in range(2, len(packed)):
        Path("c.gz").write_bytes(packed[:length])
        fails("tokenize c.gz", "tokenize: c.gz: the gzip data is cut off")
    fails("tokenize", "wrong checksum", stdin=packed[:-8] + b"0000" + packed[-4:])
    fails("tokenize", "data after the end", stdin=packed + b"more")


def test_failure_travels_down_a_pipe():
    Path("c.gz").write_bytes(gzip.compress(CLEAN * 100000)[:-30])
    done = fails(
        "sh -c 'tokenize c.gz 2>&- | tokenize 2>&- | tokenize'", "c.gz: the gzip data is cut"
    )
    assert done.err.count("an earlier tool failed") == 1


@pytest.mark.parametrize(
    "content, cause",
    [
        (lzma.compress(CLEAN), "xzcat"),
        (bz2.compress(CLEAN), "bzcat"),
        (b"\x28\xb5\x2f\xfd....", "zstdcat"),
        (CLEAN.decode().encode("utf-16"), "UTF-16"),
        (CLEAN.decode().encode("utf-16-le"), "UTF-16"),
        (CLEAN.replace(b"\n", b"\r") + b"\n", "carriage return"),
        (b"1|2021|One two\n2|2022|Three\n3|2023|Four\n", "to-tsv csv"),
        (b"id,text\n1,hello\n", "to-tsv csv"),
        (b'"ID";"Year";"Abstract"\n', "to-tsv csv"),
        (b'{"id": 1, "text": "a"}\n', "to-tsv jsonl"),
        (b"a,One two\nb,Three\nc,Four\n", "to-tsv csv"),
        (b"a;One two\r\nb;Three\r\nc;Four\r\n", "to-tsv csv"),
        (CLEAN.replace(b"\n", b"\t\n"), "end in a tab"),
        (b"My corpus\t\n\t\nid\ttext\n" + CLEAN, ":3: this line looks like a header"),
        (b"123|t|A title\n", "to-tsv pubtator"),
        (b"ID\tText\n" + CLEAN, "give -H"),
        (b"text\tlabel\n" + CLEAN, "give -H"),
        (b"review_id\tclean_text\n" + CLEAN, "give -H"),
        (b"doc\ta\t\t3\n", "counts, not documents"),
        (b"0\triver\t0.41\n", "a model"),
        (b"My corpus\n" + CLEAN, ":2: 2 fields where the first record has 1; is that a title"),
        (CLEAN + b"\nd3\ta\tb\n", ":4: 3 fields where the first record has 2"),
    ],
)
def test_the_wrong_file_is_named(content, cause):
    Path("in").write_bytes(content)
    fails("tokenize in", "tokenize: in", cause)


def test_quoted_fields_are_refused_where_they_would_count():
    quoted = '"0"\t"a b"\n"1"\t"c d"\n'
    fails("tokenize --topics", "in quotes", stdin=quoted)
    assert run("tokenize", quoted).out == '"0"\ta b\n"1"\tc d\n'


@pytest.mark.parametrize(
    "options, lines",
    [
        ("", "Yes, it is\nNo, it is not\nWell, maybe\n"),
        ("", "1,000 cats\n2,000 dogs\n3,000 mice\n"),
        ("", "你好,世界 a\n再见,朋友\n谢谢,大家\n"),
        ("--topics", "cat,dog,guinea pig\nred,green,blue\n1,2,3\n"),
        ("--topics", "model, data, terms, fit, error, prior\ncat, dog\n"),
        ("--topics", "year,month,day,week,name,time\ncat,dog\n"),
        ("--topics", "1 2 3\n3 d printer\n2 4 8\n"),
        ("", "No, he said, and left, body, soul, and all\nYes\n"),
        ("", "1\tOrwell\t1984\n2\tHuxley\tBrave New World\n"),
        ("", "1\tAnn\t\t5\n2\tBob\tUK\tFive stars\n"),
        ("--topics", "0\t0.5\tinfinity\n"),
        ("--text 3", "a\tb c\t\nd\te f\t\n"),
    ],
)
def test_ordinary_text_is_not_taken_for_a_table(options, lines):
    assert run(f"tokenize {options}", lines).out.count("\n") == lines.count("\n")


@pytest.mark.parametrize(
    "topics, cause",
    [
        ("1,cat,dog\n2,red,green\n", "numbers would count as words"),
        ("Topic #0: cat dog\nTopic #1: red green\n", "numbers would count as words"),
        ("0 cat dog\n\n1 red green\n", "numbers would count as words"),
        ("0\tcat\tdog\tcow\n1\tred\tgreen\tblue\n", "a field of its own"),
    ],
)
def test_topics_in_another_layout_are_refused(topics, cause):
    fails("tokenize --topics", cause, stdin=topics)


@pytest.mark.parametrize(
    "command, lines",
    [
        ("tokenize -H", "1\tOne two\n2\tThree\n"),
        ("topic-report -H -t - headed", "0\ta b\n1\ta c\n"),
        ("cooc-count -H -t - headed", "a b c d e\na c\n"),
        ("coverage -H", "D1\ta\t1\t1\tD1\ta\nD2\tb\t1\t1\tD1\ta\n"),
        ("cand-merge -H", "a\t1\t1\tD1\ta\nb\t1\t1\tD1\ta\n"),
        ("title-match -H", "a\t1\t1\tA\nb\t1\t1\tB\n"),
    ],
)
def test_a_record_is_not_lost_as_a_header(command, lines):
    Path("headed").write_text("id\ttext\n1\ta b c\n")
    fails(command, ":1: ", "not a header", stdin=lines)


@pytest.mark.parametrize("header", ["0\t1", "id\tWhat do you like most about us?", "\t0"])
def test_unusual_headers_pass(header):
    assert run("tokenize -H", f"{header}\n1\tA\n").out == f"{header}\n1\ta\n"


def test_the_first_bad_line_wins_at_any_thread_count():
    Path("in").write_bytes(CLEAN * 60000 + b"x\n" + (CLEAN * 9000 + b"\xff\n") * 9)
    done = run_everywhere("tokenize {j} in", status=1)
    assert done.stdout.startswith(CLEAN * 60000 + b"\x18") and "in:120001: " in done.err


def test_header_and_text_field_over_several_files():
    Path("a").write_text("Body\tid\tyear\nA b\t1\t1999\n")
    Path("b").write_text("Body\tid\tyear\nC\t2\t2000")
    Path("empty").touch()
    expected = "id\tyear\tBody\n1\t1999\ta b\n2\t2000\tc\n"
    assert run("tokenize -H --text body empty a empty - < b").out == expected
    assert run("tokenize -H --text 1 a b").out == expected
    fails("tokenize -H --text title a", "a:1: ", "no field 'title'")
    fails("tokenize -H --text 4 a", "numbered 1 to 3")
    fails("cat a b | tokenize -H --text 1", ":3: the header comes again")
    fails("tokenize -H a -", "header differs", stdin="id\tBody\tyear\n")


def test_a_filter_works_as_a_coprocess():
    with subprocess.Popen(["tokenize", "-j7"], stdin=-1, stdout=-1, env=ENV, bufsize=0) as tool:
        for line in (b"\n", b"B\n", b"\n", b"Two Words\n"):
            tool.stdin.write(line)
            assert select.select([tool.stdout], [], [], 60)[0]
            assert os.read(tool.stdout.fileno(), 99) == line.lower()


def test_failed_reads_and_writes():
    fails("tokenize absent", "tokenize: absent: No such file")
    fails("tokenize .", "Is a directory")
    fails("tokenize > /dev/full", "(standard output): No space left", stdin=CLEAN)
    fails("tokenize - -", "only one of the inputs", status=2)


def test_a_failed_write_leaves_the_old_file():
    Path("map").write_text("old")
    words = " ".join(f"w{i}" for i in range(9000))
    fails("ulimit -f 1; tokenize --stem en --stem-map map", "map: File too large", stdin=words)
    assert os.listdir() == ["map"] and Path("map").read_text() == "old"


def test_a_closed_pipe_is_quiet():
    done = run("trap '' PIPE; yes 2>&- | tokenize | head -1", status=None)
    assert (done.out, done.err) == ("y\n", "")


@pytest.mark.skipif(bool(VARIANT), reason="needs a cap on memory")
def test_a_line_past_the_limit_is_refused():
    command = "ulimit -v 3000000; tr '\\0' a < /dev/zero | tokenize -j1"
    fails(command, ":1: the line is longer than the limit of 1 GiB")


@pytest.mark.parametrize("tool", TOOLS)
def test_bad_usage(tool):
    fails(f"{tool} --no-such-option", f"{tool}: unknown option", status=2)
    fails(f"{tool} -j 0", "--threads takes", status=2)


@pytest.mark.parametrize("digits", [1, 6, 12, 15, 17])
def test_numbers_print_as_printf_does(digits):
    Path("c").write_text("".join(f"m\t{rank}\t1\tD\t{rank}\n" for rank in range(1, 20001)))
    printed = [row[2] for row in rows(run(f"cand-merge --digits {digits} c").out)]
    assert printed == [f"{1 / rank:.{digits}g}" for rank in range(1, 20001)]
