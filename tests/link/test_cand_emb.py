"""cand-emb on word vectors: pools, the forms of vector files, and packing."""

import gzip
import math
import random
import subprocess
from pathlib import Path

import numpy as np
import pytest
from harness import BIN, EXAMPLE_DATA, ROOT, data, fails, rows, run, run_everywhere
from vector_oracle import answers, binary_vectors, check_full_lists, text_vectors

EXAMPLE = f"-d {EXAMPLE_DATA}/terminology.tsv -v {EXAMPLE_DATA}/vectors.txt"
MENTIONS = EXAMPLE_DATA / "mentions.tsv"


@pytest.mark.parametrize("pool", ["sum", "mean", "idf"])
def test_phrases_against_brute_force(pool):
    chance = random.Random(pool)
    words = [f"w{i}" for i in range(12)] + ["é", "рак"]
    vectors = {word: np.float32([chance.gauss(0, 1) for _ in range(21)]) for word in words}
    Path("vectors").write_bytes(binary_vectors(vectors))

    def phrase(vocabulary):
        return " ".join(chance.choices([*vocabulary, "unknown"], k=chance.randint(1, 4)))

    names = sorted({phrase(words[2:]) for _ in range(900)})
    mentions = [phrase(words) for _ in range(30)] + ["unknown", "?"]
    Path("names").write_text("\n".join(names))
    Path("mentions").write_text("\n".join(mentions).upper().replace(" ", ", "))
    if pool == "idf":
        for word in words:
            having = sum(word in name.split() for name in names)
            vectors[word] = vectors[word] * np.float64(
                1 + math.log((1 + len(names)) / (1 + having))
            )

    def pooled(texts):
        return [
            sum((vectors.get(word, 0) for word in text.split()), np.zeros(21)) for text in texts
        ]

    search = "cand-emb --digits 9 mentions"
    options = f"-d names -v vectors --pool {pool}"
    everything = run(f"{search} {options} --min -1").out
    check_full_lists(everything, names, pooled(names), pooled(mentions))
    run(f"cand-emb {options} --pack -o packed")
    for k, source in [(1, options), (7, "-d packed"), (200, options)]:
        found = answers(run_everywhere(f"{search} {{j}} {source} -k {k}").out)
        assert found == [hits[:k] for hits in answers(everything)]


def best_names(vectors, mentions, names="a\nb\n", source="vectors"):
    Path("vectors").write_bytes(vectors.encode() if isinstance(vectors, str) else vectors)
    Path("names").write_text(names)
    return answers(run(f"cand-emb -d names -v {source}", mentions).out)


def test_small_cases():
    assert best_names("a 1 0", "a") == [[("a", 1)]]
    assert best_names("new york 0 1\na 1 0\n", "new\na") == [[], [("a", 1)]]
    assert best_names("a 1 0\na 0 1\nb 1 0\n", "b") == [[("a", 1), ("b", 1)]]
    assert best_names("Parkinson 1 0\n", "parkinson", "parkinson") == [[("parkinson", 1)]]
    assert best_names("a 1 0\nb -1 0\n", "a b\na") == [[], [("a", 1), ("b", -1)]]


def test_scripts_without_spaces_use_the_words_that_have_vectors():
    vectors = "肺癌 1 0 0\n肺 0 0 1\n患者 0 1 0\nct 0 0 1\nมะเร็ง 0 3 4\n"
    found = best_names(vectors, "肺癌\n的肺癌患者\nCT肺\nมะเร็งปอด\n癌\n", "肺癌\n患者\n肺\n")
    half = pytest.approx(0.5**0.5, abs=1e-6)
    assert [hits[:2] for hits in found] == [
        [("肺癌", 1), ("肺", 0)],
        [("患者", half), ("肺癌", half)],
        [("肺", 1), ("患者", 0)],
        [("肺", 0.8), ("患者", 0.6)],
        [],
    ]


def test_subwords_of_a_script_without_spaces():
    Path("pieces").write_text("▁肺\t-0\n▁肺癌\t-1\n▁\t-2\n肺\t-3\n癌\t-4\n")
    found = best_names("▁肺癌 3 4\n▁肺 1 0\n", "肺癌", "肺\n", "vectors --bpe pieces")
    assert found == [[("肺", 0.6)]]


PLAIN = {"a": [3, 4], "b": [4, 3], "c": [1, 0]}
ODD = {"</s>": [1, 1], "\udcff\udcfe": [1, 1], "": [1, 1], "\xa0": [1, 1], **PLAIN, "A": [0, 1]}
SPACED = {"x": [1, 1], "c d": [0, 1], "c 66": [0, 1], ". . .": [0, 1], **ODD}
TEXT = text_vectors(PLAIN)
FORMS = {
    "text": text_vectors(SPACED),
    "glove": text_vectors(SPACED, header=False),
    "glove starting with a number in a key": b"c 66 0 1\n" + text_vectors(PLAIN, header=False),
    "fasttext": TEXT.replace(b"\n", b" \n"),
    "binary": binary_vectors(SPACED),
    "binary with no newlines": binary_vectors(ODD, end=b""),
    "binary with spaces and no newlines": binary_vectors(SPACED, end=b""),
    "binary starting with a spaced key": binary_vectors({"c d": [0, 1], **PLAIN}),
    "windows": b"\xef\xbb\xbf" + TEXT.replace(b"\n", b"\r\n\r\n"),
    "tabs": TEXT.replace(b" ", b"\t"),
    "aligned": TEXT.replace(b" ", b"   ").rstrip(),
    "exponents": b"a 3e-2 4E-2\nb +4. 3\nc .5 -0\n",
}


@pytest.mark.parametrize("source", ["vectors", "<(gzip < vectors)", "<(cat vectors)"])
@pytest.mark.parametrize("form", FORMS)
def test_forms_of_vector_file(form, source):
    assert best_names(FORMS[form], "c", source=source) == [[("b", 0.8), ("a", 0.6)]]


@pytest.mark.parametrize("end", [b"", b"\n"])
@pytest.mark.parametrize("dims", [12, 50])
def test_spaces_in_binary_keys_disturb_no_vector(dims, end):
    chance = random.Random(dims)
    tails = ["y", "yo", "yor", "york", "1234", "york city hall", " y", "\udcff", "рак"]
    keys = []
    for i in range(3000):
        keys += [f"w{i} {chance.choice(tails)}", f"w{i}"]
    keys.append("w0 last")
    vectors = dict(zip(keys, np.float32(np.random.default_rng(dims).normal(size=(6001, dims)))))
    Path("spaced").write_bytes(binary_vectors(vectors, end=end))
    Path("plain").write_bytes(binary_vectors({key: vectors[key] for key in keys[1::2]}))
    Path("names").write_text("w0\n")
    pack = "cand-emb -d names --pack -o packed -v {} && cat packed"
    done = run(pack.format("spaced"))
    assert done.stdout == run(pack.format("plain")).stdout
    assert dims < 50 or not done.err


def test_a_binary_key_that_reads_two_ways_is_pointed_out():
    Path("vectors").write_bytes(b"2 2\na b 1?1?1?1?cde \0\0\x80?\0\0\x80?")
    Path("names").write_text("a\n")
    assert "vector 1 is taken to be" in run("cand-emb -d names -v vectors", "a").err


@pytest.mark.parametrize("write", [text_vectors, binary_vectors])
def test_a_file_of_many_buffers(write):
    values = np.random.default_rng(0).integers(-99, 99, (9000, 40))
    content = write({f"w{i}": row for i, row in enumerate(values)})
    names = [f"w{i}" for i in range(0, 9000, 450)]
    Path("names").write_text("\n".join(names))
    for saved in (content, gzip.compress(content, 1)):
        Path("vectors").write_bytes(saved)
        done = run("cand-emb -d names -v vectors -k 20 --digits 9", "w1\nw5000\nw8999\n")
        check_full_lists(done.out, names, values[::450], values[[1, 5000, 8999]])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", ":1: expected word vectors"),
        (b"C1\tGout\nC2\tDiabetes type 2\nC3\tFlu\n", ":1: expected word vectors"),
        (b"a 1 0\nb 0 1\n\x18to-tsv: x.csv:3: no such cell\n", ":3: an earlier tool failed"),
        (b"a,1,0\n", ":1: expected word vectors"),
        (b"a 0,5 1,5\n", ":1: expected word vectors"),
        (b"2 2\na 0,5 1,5\nb 1,5 0,5\n", ":2: expected 2 finite numbers"),
        (b"a 1 0\rb 0 1\r", "carriage return alone"),
        (b"a 1 0\nb 1\n", ":2: expected a key and 2 values"),
        (b"a 1 0\n\nb 1 x\n", ":3: expected 2 finite numbers"),
        (b"a nan 0\nb 1 0\n", ":1: expected 2 finite numbers"),
        (b"a 1 0\nb 1 0\nc 1e99 0\n", ":3: expected 2 finite numbers"),
        (b"2 2\na 1 0 0\nb 0 1 0\n", ":2: most lines have more than 2 values"),
        (b"999999999999 2\na 1 0\n", "promises 999999999999 vectors, but there are 1"),
        (b"1 999999999999\na 1 0\n", "the limit is 16384"),
        (binary_vectors(PLAIN)[:-3], "vector 3 is cut off"),
        (binary_vectors({"a": [1, 0], "b": [math.inf, 0]}), "vector 2 has a value that is not"),
        (gzip.compress(TEXT)[:-9], "gzip"),
        (TEXT.decode().encode("utf-16"), "UTF-16"),
        (b"\x93NUMPY", "--name-vectors"),
        (b"\xba\x16\x4f\x2f\x0c\0\0\0", ".vec"),
        (b"\x80\x04\x95", "save_word2vec_format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_vector_files(content, cause):
    Path("vectors").write_bytes(content)
    Path("names").write_text("a\nb\n")
    fails("cand-emb -d names -v vectors", "vectors", cause, stdin="c\n")


def test_an_endless_line_is_refused():
    Path("names").write_text("a\n")
    fails("cand-emb -d names -v <(echo a 1 0; cat /dev/zero) names", ":2:", "limit of 4 MiB")


def test_notes_on_vectors_that_do_not_suit():
    Path("names").write_text("a\nb\n")
    said = run("cand-emb -d names -v <(echo ▁a 1 0) names").err
    assert "no row number" in run("cand-emb -d names -v - names", "0 a 1 0\n1 b 0 1\n").err
    assert "all words" in said and "like '▁a'" in said and "need --bpe" in said
    assert ":2: more than 2" in run("cand-emb -d names -v - names", "a 1 0\nc 1 0 0\nb 0 1\n").err


def test_answers_as_a_coprocess():
    command = [BIN / "cand-emb", *EXAMPLE.split(), "-k1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as tool:
        for mention, name in [(b"gout", b"Gout"), (b"anemia", b"Anaemia")]:
            tool.stdin.write(mention + b"\n")
            tool.stdin.flush()
            assert tool.stdout.readline().endswith(b"\t" + name + b"\n")


def test_documents_and_concepts():
    done = run(f"cand-emb {EXAMPLE} --docs {EXAMPLE_DATA}/notes.tsv --per-concept -k 2", "n2\tRF")
    first, second = rows(done.out)
    assert first == ["n2", "RF", "1", "1", "C06", "Renal failure"] and second[4] != "C06"


def test_packed_file_is_the_same_everywhere_and_holds_the_terminology():
    run_everywhere(f"cand-emb {{j}} {EXAMPLE} --pack -o packed && cat packed")
    plain = run(f"ngram-index {EXAMPLE_DATA}/terminology.tsv")
    assert run("ngram-index packed").out == plain.out


def test_cand_best_takes_only_the_terminology_from_a_packed_file():
    run(f"cand-emb {EXAMPLE} --pack -o packed")
    link = f"cand-best -v {EXAMPLE_DATA}/vectors.txt {MENTIONS} -d"
    assert run(f"{link} packed").out == run(f"{link} {EXAMPLE_DATA}/terminology.tsv").out


def test_options_must_agree_with_a_packed_file():
    run(f"cand-emb {EXAMPLE} --pack -o packed")
    same = f"-v <(gzip < {EXAMPLE_DATA}/vectors.txt) --pool mean"
    assert (
        run(f"cand-emb -d packed {same} {MENTIONS}").out
        == run(f"cand-emb {EXAMPLE} {MENTIONS}").out
    )
    for option in ["-v <(echo a 1 0)", "--pool idf", "--bpe <(echo a b)"]:
        fails(f"cand-emb -d packed {option}", f"{option.split()[0]} conflicts", status=2)


def test_damage_to_a_packed_file_is_never_misread():
    run(f"cand-emb {EXAMPLE} --pack -o packed")
    whole = Path("packed").read_bytes()
    for at in range(100, len(whole), 700):
        Path("packed").write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        fails(f"cand-emb -d packed {MENTIONS}", "packed: the packed file is damaged")
    Path("packed").write_bytes(whole[:-8])
    fails(f"cand-emb -d packed {MENTIONS}", "cut short")


def test_version_1_still_opens():
    """Never rebuild this file. It has the vectors ab (3, 4), a@@ (1, 0), b@@ (0, 1) and a (0, -1),
    the one merge a b</w>, --pool idf, and the names ab, aab, "ab aab", "aab ab" and z."""
    done = run_everywhere(
        f"cand-emb {{j}} -d {ROOT}/tests/indexes/version-1.emb --digits 9", "ab\nbab"
    )
    ab, a, b = (
        np.array(vector) * (1 + math.log(6 / (1 + having)))
        for vector, having in [((3, 4), 4), ((1, 0), 3), ((0, 1), 0)]
    )
    names = ["ab", "aab", "ab aab", "aab ab"]
    check_full_lists(done.out, names, [ab, a + ab, a + 2 * ab, a + 2 * ab], [ab, b + ab])


def test_a_linker_s_own_vectors():
    run(f"link-train -d {EXAMPLE_DATA}/terminology.tsv -o linker")
    mentions = "kidney failure\nRENAL  failure\nfailing kidneys\n火山\n"
    everything = answers(run("cand-emb -d linker --min -1", mentions).out)
    assert [hits[0][0] for hits in everything[:2]] == ["Kidney failure", "Renal failure"]
    assert everything[0][0][1] > 0.99 and not everything[3]
    assert {name for name, _ in everything[2][:2]} == {"Kidney failure", "Renal failure"}
    found = answers(run_everywhere("cand-emb {j} -d linker -k 3", mentions).out)
    assert found == [hits[:3] for hits in everything]
    given = run(f"cand-emb -d linker -v {EXAMPLE_DATA}/vectors.txt {MENTIONS}")
    assert given.out == run(f"cand-emb {EXAMPLE} {MENTIONS}").out
    fails("cand-emb -d linker --pool idf", "is a linker", status=2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "give word vectors with -v"),
        ("-v v --name-vectors n", "don't go with"),
        ("-v v --pack", "go together"),
        ("-v v --pack -o p mentions", "reads no mentions"),
    ],
)
def test_bad_usage(options, cause):
    fails(f"cand-emb -d {EXAMPLE_DATA}/terminology.tsv {options}", cause, status=2)


WORDS = "cand-emb $deep -v $vectors/words50.bin"


@pytest.mark.parametrize(
    ("table", "generator"),
    [
        ("emb-words", WORDS),
        ("emb-bpe", "cand-emb $deep -v $vectors/bpe50.bin --bpe $vectors/bpe10k.vocab"),
        ("merge-skip-words", f"cand-merge -k 1024 <(cand-skip $deep) <({WORDS})"),
    ],
)
def test_reference_coverage(table, generator):
    expected = np.array(rows(data(f"link/expected/{table}.tsv").read_text())[1:], float)
    run(f"to-tsv ctd {data('link/medic/medic.tsv.gz')} > medic")
    run(f"to-tsv pubtator {data('link/ncbi/NCBItrainset_corpus.txt')} > train")
    cut_offs = ",".join(str(int(k)) for k in expected[:, 0])
    done = run(
        f"{generator} | coverage -k {cut_offs} --no-header --digits 12",
        env={"deep": "-k 1024 -d medic train", "vectors": str(data("link/vectors"))},
    )
    assert np.array(rows(done.out), float)[:, :7] == pytest.approx(expected, abs=0.002)
