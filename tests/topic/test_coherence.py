"""umass and pmi, and the counts stream as they read it."""

import math
import random
from itertools import combinations
from pathlib import Path

import cooc_oracle as oracle
import pytest
from harness import ROOT, data, fails, rows, run, run_everywhere

X = "a b\na b\na c\nd\n"
NPMI = "pmi --measure c_npmi"
SLIDING = {"c_uci": "10", "c_npmi": "10", "c_v": "110", "c_p": "70", "unmet": "10"}
TOOLS = {
    **{name: f"umass --measure {name}" for name in ("umass", "u_mass")},
    **{name: f"pmi --measure {name}" for name in ("pmi", *SLIDING)},
}


def scored(command, topics, corpus=X, windows="doc,10,110"):
    Path("topics").write_text(topics + "\n")
    return run(f"cooc-count -t topics -w {windows} | {command} -t topics", corpus)


def scores(done):
    return [row[-2] if row[-2] == "NA" else float(row[-2]) for row in rows(done.out)]


def near(*values):
    return pytest.approx(list(values), abs=1e-6)


@pytest.mark.parametrize(
    ("command", "value"),
    [
        ("umass", 0),
        (TOOLS["u_mass"], -0.405465),
        ("pmi", 0.287682),
        (NPMI, 0.415037),
        (TOOLS["c_v"], 0.924148),
    ],
)
def test_plain_values(command, value):
    assert scores(scored(command, "a b")) == near(value)
    assert scores(scored(command, "a b a", X.replace("c\n", "c\n\n"))) == near(value)


def test_word_not_in_the_corpus():
    done = scored(NPMI, "a b z")
    assert done.out == "NA\ta b z\n" and "topics:1" in done.err and "'z'" in done.err
    assert scores(scored(f"{NPMI} --missing skip", "a b z")) == near(0.415037)
    assert scores(scored(f"{NPMI} --na -1", "a b z")) == [-1]
    assert scores(scored(NPMI, "a b\ny z")) == near(0.415037, "NA")
    assert "not comparable" in scored("umass -n 3 --missing skip", "a b z").err


def test_fewer_than_two_words():
    for done in scored("umass", "a"), scored("pmi --missing skip", "a z"), scored("pmi", "0\t"):
        assert scores(done) == ["NA"] and "fewer than two words" in done.err


def test_word_repeated_inside_a_window():
    assert scores(scored(f"{NPMI} -w 3", "a b", "a x a b\n", "3")) == near(0)
    as_gensim = scored(f"{NPMI} -w gensim:3", "a b", "a x a b\n", "gensim:3")
    assert scores(as_gensim) == pytest.approx([-0.95], abs=0.005)


def test_pair_in_every_window():
    assert scores(scored(NPMI, "a b", "a b\na b\n")) == [1]
    assert scores(scored(TOOLS["c_v"], "a b", "a b\na b\n")) == [1]


def test_pair_that_never_meets():
    assert scores(scored("pmi", "a d")) == [-math.inf]
    assert scores(scored("pmi --smooth 1", "a d")) == near(math.log(4 / 3))


def test_c_p_conditions_on_the_better_ranked_word():
    def c_p(topic, corpus=X):
        return scores(scored(TOOLS["c_p"], topic, corpus, "70"))

    assert c_p("a b") == [1] and c_p("b a") == near(1 / 3) and c_p("a d") == [-1]
    assert c_p("a b", "a b\na\n") == [1]  # no window lacks a, so 0/0
    fails("pmi --measure c_p --smooth 1 -t topics", "not defined", status=2)


def test_unmet():
    assert scores(scored(TOOLS["unmet"], "a b c\na z")) == near(1 / 3, "NA")


@pytest.mark.parametrize(
    "pipe",
    [
        "tee fifo <topics | cooc-count -t - corpus | umass -t fifo",
        "tee fifo <topics | umass -c <(cooc-count -t fifo corpus)",
        "tee fifo <topics | cooc-count -t - corpus >other & umass -t fifo -c other",
        "cooc-count -t topics corpus | tee other | (cat >/dev/null; cat topics) | umass -c other",
    ],
)
@pytest.mark.parametrize("copies", [1, 3000])
def test_one_writer_feeds_both_inputs(pipe, copies):
    Path("corpus").write_text(X)
    Path("topics").write_text(f"{'label' * 150}\ta b\n" * copies)
    wanted = run("cooc-count -t topics corpus | umass -t topics").out
    assert run(f"mkfifo fifo other; timeout 60 bash -c '{pipe}'").out == wanted


def test_many_missing_scores_get_one_short_message():
    done = scored(NPMI, "\n".join(f"{n}\ta b absent{n}" for n in range(100)))
    assert scores(done) == ["NA"] * 100 and done.err.count("\n") == 1 and len(done.err) < 200
    assert "100 topics" in done.err and "stem" not in done.err and "tokenize" not in done.err


@pytest.mark.parametrize("word", ["c++", "c#", "#c"])
def test_word_that_would_lose_a_sign(word):
    corpus = run("tokenize", f"{word} java\n{word} java\nc python\n").out
    done = scored(NPMI, run("tokenize --topics", f"{word} java\n").out, corpus)
    assert scores(done) == ["NA"] and "sign" in done.err and "--topics" not in done.err


def test_phrase():
    corpus = "new york city\nnew york city\nold town\n"
    assert scores(scored(NPMI, "new_york city", corpus)) == near(1)
    assert "cooc-count -t" in run("cooc-count | pmi -t <(echo new_york city)", corpus).err


@pytest.mark.parametrize("topic", ["A, b", "A b"])
def test_topics_with_commas_or_capitals(topic):
    done = scored(NPMI, topic)
    assert scores(done) == ["NA"] and "tokenize --topics" in done.err
    assert scores(scored(NPMI, run("tokenize --topics", topic).out)) == near(0.415037)


def random_case(seed):
    rng = random.Random(seed)
    words = [f"w{number}" for number in range(40)]
    weights = [1 / (rank + 1) ** 1.5 for rank in range(40)]
    texts = [" ".join(rng.choices(words, weights, k=rng.choice([2, 9, 120]))) for _ in range(60)]
    present = sorted({word for text in texts for word in text.split()})
    topics = [rng.sample(present, rng.randint(2, 10)) for _ in range(30)]
    Path("corpus").write_text("".join(f"{text}\n" for text in texts))
    Path("topics").write_text("".join(f"t\t{' '.join(topic)}\n" for topic in topics))
    return texts, topics


@pytest.mark.parametrize("measure", TOOLS)
def test_scores_and_pairs_equal_the_oracle(measure):
    texts, topics = random_case(measure)
    counts = oracle.count(texts, SLIDING.get(measure, "doc"), topics)
    window = SLIDING.get(measure, "doc")
    run(f"cooc-count -t topics -w {window} corpus >counts; cooc-count -w {window} corpus >all")
    for smooth in [0] if measure in ("umass", "u_mass", "c_p", "unmet") else [0, 0.5]:
        tool = f"{TOOLS[measure]} --digits 15 -t topics" + f" --smooth {smooth}" * bool(smooth)
        expected = [oracle.score(measure, counts, topic, smooth) for topic in topics]
        assert scores(run(f"{tool} counts")) == pytest.approx(expected, abs=1e-11)
        assert run(f"{tool} all").out == run(f"{tool} counts").out
        if measure == "c_v":
            continue
        done = run(f"{tool} --pairs counts")
        pairs = [pair for topic in topics for pair in combinations(topic, 2)]
        assert [(label, int(n), words) for label, n, _, words in rows(done.out)] == [
            ("t", counts[min(a, b), max(a, b)], f"{a} {b}") for a, b in pairs
        ]
        expected = [oracle.pair_score(measure, counts, a, b, smooth) for a, b in pairs]
        assert scores(done) == pytest.approx(expected, abs=1e-11)


def test_many_topics_on_any_threads():
    random_case(0)
    Path("topics").write_text((Path("topics").read_text() + "t\tw0 absent\n") * 100)
    run("cooc-count -t topics corpus >counts")
    for command in "umass", "pmi --pairs":
        lines = run_everywhere(f"{command} {{j}} -c counts topics").out.splitlines()
        assert lines == lines[: len(lines) // 100] * 100


def test_all_pairs_equal_the_oracle():
    rng = random.Random(0)
    texts = [" ".join(f"w{rng.randrange(300)}" for _ in range(20)) for _ in range(200)]
    counts = oracle.count(texts, "doc", None)
    pairs = sorted((a, b) for a, b in counts if a and b)
    run("cooc-count >all", "\n".join(texts))
    done = run_everywhere("pmi {j} --all-pairs --digits 15 all")
    listed = rows(done.out)
    assert [(int(n), words) for n, _, words in listed] == [(counts[p], " ".join(p)) for p in pairs]
    assert scores(done) == pytest.approx([oracle.pair_score("pmi", counts, *p) for p in pairs])
    frequent = run("pmi --all-pairs --digits 15 --min-count 4 -H -c all")
    assert rows(frequent.out) == [["count", "pmi", "words"], *(r for r in listed if int(r[0]) >= 4)]


def test_reference_scores():
    topics, corpus = data("topic/nsf/topics.tsv"), data("topic/nsf/train.tsv.gz")
    run(f"cooc-count -t {topics} -w doc,10,110,gensim:10,gensim:110 {corpus} >counts")
    commands = {
        **{name: TOOLS[name] for name in ("umass", "u_mass", "c_uci", "c_npmi", "c_v")},
        "pmi_median": "pmi",
        "pmi_median_smooth1": "pmi --smooth 1",
        "pmi_median_w10": "pmi -w 10",
        "c_npmi_doc": f"{NPMI} -w doc",
        **{
            f"gensim_{name}": f"{TOOLS[name]} -w gensim:{SLIDING[name]}"
            for name in ("c_uci", "c_npmi", "c_v")
        },
    }
    names, *table = rows(data("topic/expected/nsf-scores.tsv").read_text())
    assert set(names) - set(commands) == {"topic", "loglik"}
    for name, command in commands.items():
        expected = [float(row[names.index(name)]) for row in table]
        done = run(f"{command} --digits 12 -c counts {topics}")
        assert scores(done) == pytest.approx(expected, abs=1e-9), name


def test_scorers_chain_into_one_table():
    Path("topics").write_text("topic\twords\n7\ta b\n")
    run("cooc-count -t <(echo a b z) -w doc,10 >counts", X)
    done = run(f"umass -H -n 2 -c counts <topics | {NPMI} -H -c counts")
    assert done.out == "topic\tumass\tc_npmi\twords\n7\t0\t0.415037\ta b\n" and not done.err
    done = run("pmi -H --text words --pairs -c counts", "words\ttopic\nb z a\t7\n")
    assert rows(done.out) == [
        ["topic", "count", "pmi", "words"],
        ["7", "0", "NA", "b z"],
        ["7", "2", "0.287682", "b a"],
        ["7", "0", "NA", "z a"],
    ]


@pytest.mark.parametrize("topics", ["-t topics", ""])
def test_shards_add_up(topics):
    random_case(1)
    run(f"split -l 7 corpus; for p in x?? /dev/null; do cooc-count {topics} $p; done >shards")
    for tool in "umass -t topics", "pmi --all-pairs":
        whole = run(f"cooc-count {topics} corpus | {tool}").out
        assert run(f"{tool} shards").out == whole
        assert not topics or run(f"sort -r shards | {tool}").out == whole


def test_large_shards_of_all_pairs_add_up():
    rng = random.Random(2)
    for name in "abc":
        Path(name).write_text(" ".join(f"w{number}" for number in rng.sample(range(900), 700)))
    joined = run("for p in a b c; do cooc-count $p; done | pmi --all-pairs")
    assert joined.out == run("cooc-count a b c | pmi --all-pairs").out


def test_counts_past_32_bits():
    counts = [row[:3] + [row[3] + "000000000"] for row in rows(run("cooc-count -w 10", X).out)]
    Path("counts").write_text("".join("\t".join(row) + "\n" for row in counts) * 3)
    assert scores(run(f"{NPMI} -c counts", "a b")) == near(0.415037)
    assert run("pmi -w 10 --all-pairs counts").out.startswith("6000000000\t0.287682\ta b\n")
    fails("pmi --all-pairs", ":2", "64 bits", stdin=f"doc\t\t\t{2**63}\n" * 2)


@pytest.mark.parametrize("topics", ["-t topics", ""])
def test_a_shard_cut_off_anywhere_is_refused(topics):
    Path("topics").write_text("a b c\n")
    shard = run(f"cooc-count {topics} -w doc,2", X).out
    lines = shard.splitlines(keepends=True)
    for cut in ("".join(lines[:count]) for count in range(1, len(lines))):
        for counts in cut, shard + cut, cut + shard:
            for window in "doc", "2":
                fails(f"umass -w {window} -t topics", "(standard input)", "cut off", stdin=counts)


def test_a_cut_off_shard_among_shards_with_other_words():
    shards = "echo a b | cooc-count | head -n 1; echo a c | cooc-count; echo d e | cooc-count"
    fails(f"({shards}; true) | pmi --all-pairs", ":2:", "cut off")


def test_counts_made_for_other_topics():
    run("cooc-count -t <(printf 'a b\\nc d') >ab", X)
    run("cooc-count -t <(printf 'a c\\nb d') >ac", X)
    run("cooc-count -t <(echo a b) >short", X)
    run("cooc-count >all", X)
    fails("umass -c ab", ":1", "'z'", "other topics", stdin="a z")
    fails("umass -c ab", "'a' and 'c'", "other topics", stdin="a c")
    fails("umass -c ab", "tokenize --topics", stdin="A b")
    fails("umass -t <(echo a b) ab ac", "other topics")
    fails("cat ab short | umass -t <(echo a b)", "'c'", "other topics")
    fails("umass -t <(echo a b) ab all", "all:", "can't be joined")
    fails(f"{NPMI} -c ab", "ab:", "cooc-count -w 10", "(doc)", stdin="a b")


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ("", "no counts"),
        ("0\ta b\n", "swapped"),
        ("week\ta\t\t1\n", "not a row of counts"),
        ("doc\ta\t\t-1\n", "plain digits"),
        ("doc\ta\t\t1.23457e+06\n", "plain digits"),
        ("doc\t\tb\t1\n", "not a row of counts"),
        ("doc\ta\ta\t1\n", "itself"),
        ("doc\ta\t\t30\ndoc\t\t\t4\n", "more windows than there are"),
        ("doc\ta\t\t3\ndoc\t\t\t4", "cut off"),
        ("doc\ta\t\t1\ndoc\tb\t\t1\ndoc\ta\tb\t2\ndoc\t\t\t4\n", "together than alone"),
        ("doc\ta\t\t1\ndoc\ta\tb\t1\ndoc\t\tall\t4\n", "0 rows for 'b'"),
    ],
)
def test_damaged_counts(counts, words):
    fails("pmi -t <(echo a b)", words, stdin=counts)


def test_counts_as_a_spreadsheet_saves_them():
    counts = "\ufeffDoc\tb\ta\t2\r\n\t\t\t\r\ndoc\tb\t\t 2\r\ndoc\ta\t\t3\r\ndoc\t\t\t4\r\n"
    assert scores(run("pmi -t <(echo a b)", counts)) == near(0.287682)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("", "give -t or -c"),
        ("-t t --all-pairs", "counts alone"),
        ("-c c --all-pairs d", "would not be read"),
        ("-t t --min-count 2", "needs --all-pairs"),
        ("-t t --pairs --measure c_v", "c_npmi -w 110"),
        ("-t t -w doc,10", "one window"),
        ("-t t --smooth -1", "--smooth"),
    ],
)
def test_bad_usage(options, words):
    fails(f"pmi {options}", words, status=2)


def test_the_manual_has_the_measured_agreement_with_people():
    files = data("topic/wikipedia/leads.tsv.gz"), data("topic/wikipedia/rated-topics.tsv")
    _, sizes, *table = rows(run(f"{ROOT}/tests/bench/ratings.py {files[0]} {files[1]}").out)
    page = (ROOT / "man" / "lexpipe-measures.7").read_text()
    assert f"the {sizes[1]} and {sizes[2]} topics" in page
    assert "".join(f".It Li {' Ta '.join(row)}\n" for row in table) + ".El" in page


def test_topics_in_a_script_without_spaces_are_pointed_to_tokenize():
    Path("topics").write_text("数据 模型\n")
    done = run("tokenize | cooc-count -t topics | pmi -t topics", "数据和模型\n")
    assert done.out == "NA\t数据 模型\n" and "tokenize --topics" in done.err


def test_counts_of_many_batches_are_read_alike_on_any_threads():
    rng = random.Random(5)
    words = [f"w{number}" for number in range(700)]
    parts = [
        "".join(" ".join(rng.choices(words[:most], k=30)) + "\n" for _ in range(150))
        for most in (500, 700)
    ]
    Path("whole").write_text(run("cooc-count -w 5,doc", "".join(parts)).out)
    Path("shards").write_text("".join(run("cooc-count -w 5,doc", part).out for part in parts))
    wanted = run("pmi --all-pairs -j 1 whole").out
    assert Path("shards").stat().st_size > 1 << 20
    assert run_everywhere("pmi --all-pairs {j} shards").out == wanted
