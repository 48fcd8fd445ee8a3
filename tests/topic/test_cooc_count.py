import gzip
import random
from pathlib import Path

import cooc_oracle as oracle
import pytest
from harness import VARIANT, data, fails, rows, run, run_everywhere

X = "a b\na b\na c\nd\n"
X_COUNTS = "doc\ta\t\t3\ndoc\tb\t\t2\ndoc\ta\tb\t2\ndoc\t\t\t4\n"
# Lengths around 8 and 16 bytes, with shared starts, as the scan keys on those.
TOKENS = [
    *"a b c d e f g x y z a_b b_c_d мак рак é".split(),
    *("abcdefghijklmnopqrstuvwxyz"[:length] for length in (7, 8, 9, 15, 16, 17, 26)),
    *("abcdefgh" + tail for tail in ("x", "y", "ijklmnx", "ijklmnox", "ijklmnopx")),
    "long" * 20,
]
PHRASES = "a_a a_a_a a_b_c b_c c_z x_y_z_a мак_рак abcdefgh_a _a a__b".split()
needs_memory_cap = pytest.mark.skipif(bool(VARIANT), reason="this build can't run under a cap")


def random_texts(rng, lengths):
    weights = [1 / (rank + 1) for rank in range(len(TOKENS))]
    spaces = [" "] * 30 + ["  "]
    return [
        "".join(token + rng.choice(spaces) for token in rng.choices(TOKENS, weights, k=length))[:-1]
        for length in lengths
    ]


def write_corpus(texts):
    Path("corpus").write_text("".join(f"d{i}\t{text}\n" for i, text in enumerate(texts)))


def write_topics(topics):
    Path("topics").write_text("".join(f"t\t{' '.join(topic)}\n" for topic in topics))


@pytest.mark.parametrize("seed", range(4))
def test_topic_counts_equal_the_oracle(seed):
    rng = random.Random(seed)
    # The long documents are scanned in several pieces.
    texts = random_texts(rng, [rng.choice([0, 1, 2, 3, 9, 10, 11, 70, 130]) for _ in range(90)])
    texts.insert(40, random_texts(rng, [3500])[0])
    words = TOKENS[1 if seed == 3 else 0 :] + (PHRASES if seed % 2 else [])
    words = words if seed % 2 else [word for word in words if "_" not in word]
    topics = [rng.choices(words + ["absent"], k=rng.randint(1, 10)) for _ in range(12)]
    names = ["doc", *map(str, (seed + 1, 10, 62 + seed))]
    names += [f"gensim:{width}" for width in (seed + 1, 10, 110)]
    write_corpus(texts)
    write_topics(topics)
    done = run_everywhere(f"cooc-count {{j}} --as-is -t topics -w {','.join(names)} corpus")
    assert done.out == oracle.stream(texts, names, topics)


@pytest.mark.parametrize("width", [129, 130, 131, 300, 399, 400])
def test_window_as_wide_as_a_piece_of_the_scan(width):
    rng = random.Random(width)
    words = [letter * 62 for letter in "abcdefgh"]
    texts = [" ".join(rng.choices(words, [200, 100, 9, 3, 1, 1, 1, 1], k=400)) for _ in range(3)]
    topics = [[*words, f"{words[0]}_{words[1]}", f"{words[2]}_{words[0]}_{words[0]}"]]
    write_corpus(texts)
    write_topics(topics)
    names = [str(width), f"gensim:{width}"]
    assert run(f"cooc-count -t topics -w {','.join(names)} corpus").out == oracle.stream(
        texts, names, topics
    )


@pytest.mark.parametrize("length", [254, 255, 256, 8191, 8192, 8193, 70000])
def test_long_tokens(length):
    word = "w" * length
    texts = [f"{word} a {word}x{' ' * length}b {word}", f" {word}", f"{word[1:]} {word} "]
    topics = [[word, "a", "b", f"b_{word}", "w"]]
    write_corpus(texts)
    write_topics(topics)
    assert run("cooc-count -t topics -w 2 corpus").out == oracle.stream(texts, ["2"], topics)


def test_many_batches_and_many_words():
    rng = random.Random(1)
    words = [f"w{number}" for number in range(3000)]
    texts = [" ".join(rng.choices(words, k=12)) for _ in range(500)]
    topics = [text.split()[:10] for text in texts]
    write_corpus(texts * 25)
    write_topics(topics)
    once = rows(oracle.stream(texts, ["doc", "5"], topics))
    done = run_everywhere("cooc-count {j} -t topics -w doc,5 corpus")
    assert rows(done.out) == [[*row[:3], str(25 * int(row[3]))] for row in once]


@pytest.mark.parametrize("memory", ["1G", "64K"])
@pytest.mark.parametrize("seed", range(2))
def test_all_pairs_equal_the_oracle(seed, memory):
    rng = random.Random(seed)
    texts = random_texts(rng, [rng.choice([0, 1, 2, 9, 10, 11, 70]) for _ in range(150)])
    texts += [" ".join(f"w{rng.randrange(9000)}" for _ in range(14)) for _ in range(200)]
    rng.shuffle(texts)
    names = ["doc", str(1 + seed), "10", f"gensim:{3 + 7 * seed}"]
    write_corpus(texts)
    expected = oracle.stream(texts, names, None)
    for threads in (1, 2, 7):
        command = f"TMPDIR=. cooc-count -j{threads} --memory {memory} -w {','.join(names)} corpus"
        assert run(command).out == expected
    assert [path.name for path in Path().iterdir()] == ["corpus"]


def test_reference_counts():
    topics, corpus = data("topic/nsf/topics.tsv"), data("topic/nsf/train.tsv.gz")
    done = run(f"cooc-count -t {topics} -w doc,10,110 {corpus}")
    counts = {(window, a, b): count for window, a, b, count in rows(done.out)}
    expected = rows(data("topic/expected/nsf-pair-counts.tsv").read_text())[1:]
    assert len(expected) == 900
    for _, later, better, *numbers in expected:
        keys = [("", ""), (later, ""), (better, ""), sorted((later, better))]
        assert [counts[window, a, b] for window in ("doc", "10", "110") for a, b in keys] == numbers


@pytest.mark.parametrize(
    "corpus",
    [
        X.encode(),
        b"a b\n\na b\na c\n  \nd",
        b"\xef\xbb\xbf" + X.replace("\n", "\r\n").encode(),
        b"1\t a  b \n2\ta b\n3\t\n4\ta c\n5\td\n",
        gzip.compress(X.encode(), mtime=0),
    ],
)
def test_forms_of_a_corpus(corpus):
    assert run("cooc-count -t <(echo b a b)", corpus).out == X_COUNTS


def test_header_text_field_and_top_words():
    Path("topics").write_text("topic\twords\n0\tb a c\n")
    corpus = "text\tid\n" + X.replace("\n", "\tc\n")
    assert run("cooc-count -H --text text -n 2 -t topics -w 'DOC, doc'", corpus).out == X_COUNTS


def test_text_in_the_wrong_field_gets_a_note():
    assert "no topic word occurs" in run("cooc-count -t <(echo a b)", "a b\tfirst\n").err


def test_phrases_in_a_corpus_with_none_of_their_parts():
    done = run("cooc-count -t <(echo a b_c) -w 2,gensim:2", "x y z\n")
    assert done.out == oracle.stream(["x y z"], ["2", "gensim:2"], [["a", "b_c"]])


def test_empty_corpus_is_a_shard():
    assert run("cooc-count -t <(echo a)").out == "doc\ta\t\t0\ndoc\t\t\t0\n"
    assert run("cooc-count -w doc,2").out == "doc\t\tall\t0\n2\t\tall\t0\n"


@pytest.mark.parametrize("topics", ["-t <(echo a b)", ""])
def test_raw_corpus_is_refused(topics):
    fails(f"cooc-count {topics}", "(standard input):1", "tokenize", "--as-is", stdin="A b.\na, b\n")
    assert "doc\tb\t\t1\n" in run(f"cooc-count {topics} --as-is", "A b.\na, b\n").out


def test_raw_part_of_a_phrase_is_refused():
    fails("cooc-count -t <(echo new_york)", "tokenize", stdin="New York\n")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        *((f"-w {name}", "doc, N or gensim:N") for name in ("0", "-1", "1e1", "gensim:", "doc,")),
        ("-w 100001", "100000"),
        ("-w $(seq -s, 17)", "at most 16"),
        ("-w 1001", "without -t"),
        *((f"--memory {size}", "500M") for size in ("100", "1X", "G", "-1G", "''")),
        ("-n 5", "needs -t"),
    ],
)
def test_bad_usage(options, words):
    fails(f"cooc-count {options}", words, status=2, stdin=X)


@pytest.mark.parametrize("size", ["65536", "0.5g", "'2 GiB'", "100MB"])
def test_spellings_of_memory(size):
    assert run(f"cooc-count --memory {size}", "a").out == "doc\ta\t\t1\ndoc\t\tall\t1\n"


def test_bad_input():
    Path("topics").write_text("a b\n")
    Path("cut.gz").write_bytes(gzip.compress(X.encode() * 1000)[:-9])
    fails("cooc-count -t topics cut.gz", "cut.gz")
    fails("tokenize cut.gz | cooc-count -t topics | umass -t topics", "umass:", "cut.gz")
    fails("cooc-count -t topics", ":2", "UTF-8", stdin=b"a\n\xff\n")
    fails("cooc-count -t topics", ":2", "fields", stdin="a\nb\tc\n")
    fails("cooc-count -t topics", "looks like counts", stdin=X_COUNTS)
    fails("cooc-count -t /dev/null", "no topics", stdin=X)
    fails("cooc-count -t topics >/dev/full", "No space", stdin=X)
    fails("seq 9999 | TMPDIR=absent cooc-count --memory 64K", "absent", "TMPDIR")


def test_limits():
    fails("cooc-count -n 20000 -t <(seq -s ' ' 10001)", ":1", "limit of 10000", stdin=X)
    fails("cooc-count -t <(seq -s _ 257)", "limit of 256 parts", stdin=X)


@needs_memory_cap
def test_long_line_needs_little_memory_of_its_own():
    Path("corpus").write_text("a b " * 2_000_000 + "c" * 1_000_000 + "\n")
    done = run("ulimit -v 50000; cooc-count -j1 -t <(echo a b_a) -w doc,110,gensim:3 corpus")
    assert "110\ta\tb_a\t3999892\n" in done.out and "110\t\t\t3999892\n" in done.out


@needs_memory_cap
def test_all_pairs_stay_within_memory():
    line = " ".join(map(str, range(8)))
    done = run(f"ulimit -v 30000; head -n 1000000 <(yes {line}) | cooc-count -j1 --memory 16M")
    assert [row[3] for row in rows(done.out)] == ["1000000"] * (8 + 28 + 1)


@pytest.mark.parametrize("word, token", [("Data", "Data,"), ("covid-19", "(covid-19)")])
def test_a_raw_corpus_is_refused_for_raw_topics_too(word, token):
    Path("topics").write_text(f"{word} b\n")
    fails("cooc-count -t topics", ":2: ", f"as the word '{word}'", stdin=f"{word} b\n{token} b\n")


def test_counts_that_are_cut_off_within_their_total_are_refused():
    Path("topics").write_text("a b\n")
    run("cooc-count -t topics > whole; head -c -2 whole > cut", "a b\n" * 120)
    for operands in ["cut", "cut whole", "whole cut", "< cut"]:
        fails(f"umass -t topics {operands}", "cut off")


def test_each_file_is_checked_for_raw_text():
    Path("topics").write_text("a b\n")
    Path("tokens").write_text("a b\n" * 70000)
    Path("raw").write_text("A, b.\n")
    for tool in ["cooc-count -t topics", "cooc-count", "doc-search -t topics"]:
        fails(f"{tool} tokens raw", "raw:1: ", "tokenize")
