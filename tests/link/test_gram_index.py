"""ngram-index: every form of a terminology gives the same answers, and a bad index none."""

import ctypes
import ctypes.util
import random
import struct
from pathlib import Path

import pytest
from gram_oracle import ngrams
from harness import EXAMPLE_DATA, ROOT, fails, rows, run, run_everywhere
from test_gram_search import random_names, write_lines

# Written by each version of the format, with SETTINGS. Never remake them: users have such files.
KEPT = ROOT / "tests" / "indexes"
SETTINGS = "--gram 4 --pad --shapes 2:1"
TERMS = EXAMPLE_DATA / "terminology.tsv"
BLOCK = 4096

XXH3 = ctypes.CDLL(ctypes.util.find_library("xxhash")).XXH3_64bits_withSeed
XXH3.argtypes = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint64]
XXH3.restype = ctypes.c_uint64


def sealed(packed):
    """The file with right checksums again, as the manual describes them."""
    size = len(packed) // (BLOCK + 8) * BLOCK
    sums = [
        XXH3(bytes(packed[at : at + BLOCK]), BLOCK, at // BLOCK) for at in range(0, size, BLOCK)
    ]
    return bytes(packed[:size]) + struct.pack(f"<{len(sums)}Q", *sums)


def sealed_lines(lines):
    checksum = 0
    for line in lines:
        checksum = XXH3(line.encode(), len(line.encode()), checksum)
    return "".join(f"{line}\n" for line in [*lines, f"end\tchecksum\t{checksum}"])


def sections(packed):
    (count,) = struct.unpack_from("<I", packed, 28)
    table = struct.iter_unpack("<16sQQ", packed[40 : 40 + 32 * count])
    return {name.rstrip(b"\0").decode(): (offset, size) for name, offset, size in table}


def answers(source, mentions, grams="", shapes=""):
    tools = [f"cand-cos {grams}", f"cand-cos --weight tfidf {grams}", f"cand-skip {shapes}"]
    tools.append(f"cand-cos --per-concept --min .3 {grams}")
    return [run(f"{tool} --digits 17 -d {source}", mentions).out for tool in tools]


def write_terminology(count):
    rng = random.Random(count)
    names = random_names(rng, count, 3)
    ids = [f"C{i // 3}" + "|X1" * (i % 50 == 0) for i in range(count)]
    write_lines("terms", map("\t".join, zip(ids, names, strict=True)))
    return names


@pytest.mark.parametrize(("grams", "shapes"), [("", ""), ("--gram 5 --pad", "--shapes 4:1,1:0")])
def test_every_form_gives_the_same_answers(grams, shapes):
    mentions = "\n".join(write_terminology(3000)[::60])
    run(f"ngram-index {grams} {shapes} terms > tsv && ngram-index --pack -o packed tsv")
    expected = answers("terms", mentions, grams, shapes)
    windows = r"<(printf '\xef\xbb\xbf'; sed 's/$/\r/' tsv)"
    for source in ["tsv", "packed", "<(gzip < tsv)", "<(cat packed)", "<(gzip < packed)", windows]:
        assert answers(source, mentions) == expected, source
    assert answers("packed", mentions, grams, shapes) == expected


def test_an_index_is_the_same_however_it_is_made():
    write_terminology(5000)
    tsv = run_everywhere("ngram-index {j} terms").stdout
    packed = run_everywhere("ngram-index {j} --pack -o packed terms && cat packed").stdout
    assert run("ngram-index packed").stdout == tsv
    assert run("ngram-index --pack -o again && cat again", tsv).stdout == packed
    assert run("ngram-index --gram 2 packed").stdout == run("ngram-index --gram 2 terms").stdout
    assert sealed(packed) == packed


def test_the_tsv_index_is_as_the_manual_says():
    rng = random.Random(2)
    stems = ["", "ж" * 9, "same start of many names "]
    given = [rng.choice(stems) + name for name in random_names(rng, 3000, 2)]
    text = run("ngram-index --gram 2", "\n".join(given)).out
    assert sealed_lines(text.split("\n")[:-2]) == text
    names = [name for kind, _, name in rows(text) if kind == "name"]
    assert names == sorted(set(given), key=lambda name: (len(name), name.encode()))
    held = [{} for _ in names]
    for kind, gram, steps in rows(text):
        number = 0
        for step in steps.split() if kind in ("gram", "again") else []:
            number += int(step)
            key = tuple(gram.replace("\\\\", "\\"))
            held[number - 1][key] = held[number - 1].get(key, 0) + 1
    assert held == [ngrams(name, 2) for name in names]


def test_rows_of_one_name_merge_and_keep_which_came_first():
    terms = "D1\tGout\nD1\tpodagra\nD2| A2 |\tPODAGRA\nD2\tgout \nD1\tgout\nD3\t\u00ad\n"
    assert rows(run("ngram-index --pack -o packed && ngram-index packed", terms).out)[1:5] == [
        ["name", "D1", "Gout"],
        ["synonym", "D2", "gout"],
        ["synonym", "D1", "podagra"],
        ["name", "D2|A2", "PODAGRA"],
    ]


@pytest.mark.parametrize("name", ["version-1.idx", "version-1.pack", "version-2.pack"])
def test_indexes_of_every_version_still_open(name):
    mentions = "ataxia telangectasia\nrf\nмигрень\ngout\\gout\n123\n499\n"
    expected = answers(KEPT / "terminology.tsv", mentions, "--gram 4 --pad", "--shapes 2:1")
    assert answers(KEPT / name, mentions) == expected
    fresh = run(f"ngram-index {SETTINGS} {KEPT}/terminology.tsv").out
    assert run(f"ngram-index {KEPT / name}").out == fresh


@pytest.mark.parametrize("form", ["", "--pack"])
def test_an_index_serves_only_its_settings(form):
    run(f"ngram-index {form} --gram 3 -o grams {TERMS}")
    run(f"ngram-index {form} --shapes 3:1,2:1 -o skips {TERMS}")
    fails("cand-skip -d grams", "grams: the index has no skip-grams", "--shapes 2:1,3:1")
    fails("cand-cos -d skips", "skips: the index has no n-grams", "--gram 3")
    fails("cand-cos -d grams --gram 2", "built with --gram 3", "--gram 2", status=2)
    fails("cand-cos -d grams --pad", "--gram 3 --pad", status=2)
    fails("cand-skip -d skips --shapes 2:1", "built with --shapes 2:1,3:1", status=2)
    assert "Gout" in run("cand-skip -d skips --shapes 2:1,3:1", "gout").out


@pytest.mark.parametrize("name", ["version-1.idx", "version-1.pack"])
def test_a_cut_off_index_is_refused(name):
    whole = (KEPT / name).read_bytes()
    line_end = whole.index(b"\n", len(whole) // 2) + 1
    for size in [24, 100, BLOCK, line_end, len(whole) // 3, len(whole) - 2]:
        Path("cut").write_bytes(whole[:size])
        fails("cand-cos -d cut", "cand-cos: cut:", stdin="gout")
    Path("cut").write_bytes(whole[:line_end])
    fails("ngram-index cut", "cut off" if name.endswith("idx") else "cut short")


def test_a_changed_tsv_index_is_refused():
    lines = (KEPT / "version-1.idx").read_text().split("\n")[:-1]
    rng = random.Random(3)
    for at in rng.sample(range(1, len(lines)), 10):
        for changed in ([], [lines[at] + "1"], [lines[at]] * 2):
            write_lines("bad", lines[:at] + changed + lines[at + 1 :])
            fails("cand-skip -d bad", "cand-skip: bad:", "index", stdin="gout")
    fails(f"cand-cos -d <(tr '\\t' ';' < {KEPT}/version-1.idx)", "saved as CSV")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("gram\tzz\t0", "makes no sense"),
        ("gram\tzz\t1 x", "makes no sense"),
        ("gram\tzz\t1 2", "makes no sense"),
        ("gram\tzz\t18446744073709551617", "makes no sense"),
        ("gram\tzz\t1 1 1", "more names than there are"),
        ("gram\tab\t1", "listed twice"),
        ("gram\tlong\t1", "does not fit"),
        ("other\tzz\t1", "out of place"),
        ("settings\t--gram 99\t1", "settings"),
        ("name\tD3\tmore", "folds the index's names otherwise"),
    ],
)
def test_a_senseless_tsv_index_is_refused(row, cause):
    lines = run("ngram-index --gram 2", "ab\nabc\n").out.split("\n")[:-2]
    Path("bad").write_text(sealed_lines([*lines, row]))
    fails("cand-cos -d bad", "bad:", cause, stdin="ab")


def test_damage_to_a_packed_index_is_refused_once_it_is_reached():
    whole = (KEPT / "version-1.pack").read_bytes()
    every_name = f"{KEPT}/terminology.tsv"
    for name, (offset, size) in sections(whole).items():
        bad = bytearray(whole)
        bad[offset + size // 2] ^= 1
        Path("bad").write_bytes(bad)
        tool = "cand-skip" if name.startswith("skip") else "cand-cos --weight tfidf"
        fails(f"{tool} -d bad {every_name} && ngram-index bad", "bad: the packed file is damaged")


def test_one_query_does_not_read_a_packed_index_whole():
    write_terminology(5000)
    run("ngram-index --pack -o packed terms")
    expected = run("cand-cos -d packed", "abc").out
    packed = bytearray(Path("packed").read_bytes())
    offset, size = sections(packed)["skip-postings"]
    packed[offset + size // 2] ^= 1
    Path("packed").write_bytes(packed)
    assert run("cand-cos -d packed", "abc").out == expected


def test_senseless_packed_sections_never_crash():
    whole = (KEPT / "version-2.pack").read_bytes()
    rng = random.Random(4)
    for name, (offset, size) in [*sections(whole).items(), ("header", (24, 400))]:
        for word in (b"\xff\xff\xff\xff", b"\0\0\0\0", b"\xff\xff\xff\x7f", b"\x01\x02\0\0"):
            bad = bytearray(whole)
            for at in rng.choices(range(offset, offset + size, 4), k=1 + size // 400):
                bad[at : at + 4] = word
            Path("bad").write_bytes(sealed(bad))
            tools = ["cand-skip"] if "skip" in name else ["cand-cos", "cand-cos --weight tfidf"]
            for tool in ["cand-cos --min .5"] if "bundle" in name else tools:
                done = run(f"{tool} -d bad {KEPT}/terminology.tsv", status=None)
                assert done.returncode == 0 or (done.returncode == 1 and "bad: " in done.err)


def test_other_versions_and_kinds_are_refused():
    whole = (KEPT / "version-1.pack").read_bytes()
    Path("later").write_bytes(sealed(whole[:24] + struct.pack("<I", 99) + whole[28:]))
    fails("cand-cos -d later", "later: ", "format version 99")
    Path("other").write_bytes(sealed(whole[:8] + b"model".ljust(16, b"\0") + whole[24:]))
    fails("cand-cos -d other", "other: ", "of the kind 'model'")
    fails(f"sed '1s/1/99/' {KEPT}/version-1.idx | ngram-index", "format version '99'")


def test_a_failed_write_leaves_the_old_index():
    Path("index").write_text("old")
    for form in ("", "--pack"):
        fails(f"trap '' XFSZ; ulimit -f 8; ngram-index {form} -o index {TERMS}", "index: ")
        assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("index", "old")]
    fails(f"ngram-index {TERMS} > /dev/full", "No space left")
    fails(f"ngram-index --pack {TERMS}", "-o", status=2)
