"""The rules that every tool shares, seen through the simplest one."""

import bz2
import gzip
import lzma
import os
import random
import select
import signal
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
        (b"id,name\n1,Gout\n", "to-tsv csv"),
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


@pytest.mark.parametrize("between", ["cat -n", "sort", "tr '\\n' ' '", "cut -f 2"])
def test_the_mark_is_found_where_other_tools_move_it(between):
    done = run(f"tokenize 2>&- | {between} | cooc-count", CLEAN + b"\xff\n", status=1)
    assert "an earlier tool failed" in done.err


def test_the_marks_byte_in_text_is_a_control_character():
    assert run("tokenize", "\x18a b\nc\x18d\n").out == "a b\nc d\n"


signals = pytest.mark.skipif(
    VARIANT == "threads", reason="ThreadSanitizer holds signals back from a thread that waits"
)


@signals
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
@pytest.mark.parametrize("lines", [1, 400000])
def test_a_stopped_tool_fails_the_next(stop, lines):
    """With many lines, the pipe is full when the signal comes."""
    Path("in").write_bytes(CLEAN * lines)
    with subprocess.Popen(
        ["tokenize", "in", "-"],
        stdin=-1,
        stdout=-1,
        env=ENV,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
    ) as tool:
        assert select.select([tool.stdout], [], [], 60)[0]
        tool.send_signal(stop)
        written = tool.stdout.read()
    assert tool.returncode == -stop
    fails("tokenize > /dev/null", "earlier tool failed: tokenize: stopped", stdin=written)


@signals
def test_a_stopped_tool_leaves_no_temporary_file():
    Path("names").write_text("".join(f"name {i}\n" for i in range(50000)))
    for _ in range(20):  # until the signal comes while the index is being written
        with subprocess.Popen(["ngram-index", "-o", "index", "names"], stdout=-1, env=ENV) as tool:
            while tool.poll() is None and len(os.listdir()) == 1:
                pass
            tool.terminate()
        if not Path("index").exists():
            break
        os.remove("index")
    assert tool.returncode == -signal.SIGTERM and os.listdir() == ["names"]


def test_an_index_that_is_cut_short_while_in_use():
    Path("names").write_text("".join(f"name {i}\n" for i in range(20000)))
    run("ngram-index --pack -o index names")
    command = ["cand-cos", "-d", "index", "-k", "1"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, stderr=-1, env=ENV, bufsize=0) as tool:
        tool.stdin.write(b"name 1\n")
        assert tool.stdout.readline()
        os.truncate("index", 0)
        written, message = tool.communicate(b"name 2\n")
    assert tool.returncode == 1 and b"cut short" in message and written.startswith(b"\x18")


@pytest.mark.parametrize(
    "content, cause",
    [
        (lzma.compress(CLEAN), "xzcat"),
        (bz2.compress(CLEAN), "bzcat"),
        (b"\x28\xb5\x2f\xfd....", "zstdcat"),
        (CLEAN.decode().encode("utf-16"), "UTF-16"),
        (CLEAN.decode().encode("utf-16-le"), "UTF-16"),
        (CLEAN.replace(b"\n", b"\r") + b"\n", "carriage return"),
        (b"My corpus\n" + CLEAN, ":2: 2 fields where the first record has 1; is that a title"),
        (CLEAN + b"\nd3\ta\tb\n", ":4: 3 fields where the first record has 2"),
    ],
)
def test_the_wrong_file_is_named(content, cause):
    Path("in").write_bytes(content)
    fails("tokenize in", "tokenize: in", cause)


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
    "command, lines",
    [
        ("coverage", "D1\ta\t1\t1\tD1\ta\nD2\tb\t1\t1\tD1\ta\n"),
        ("cand-merge", "a\t1\t1\tD1\ta\nb\t1\t1\tD1\ta\n"),
        ("title-match", "a\t1\t1\tA\nb\t1\t1\tB\n"),
    ],
)
def test_a_ranked_row_is_not_lost_as_a_header(command, lines):
    assert run(f"{command} -H", lines).out == run(command, lines).out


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
    assert run("cat a b | tokenize -H --text 1").out == expected
    fails("tokenize -H a -", "header differs", stdin="year\tBody\tid\n")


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
