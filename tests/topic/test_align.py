"""topic-align and label-match against plain oracles."""

import random
from pathlib import Path

import pytest
import runs_oracle as oracle
from harness import fails, rows, run, run_everywhere


def write_run(name, topics):
    Path(name).write_text("".join(f"{i}\t{' '.join(words)}\n" for i, words in enumerate(topics)))


def random_run(rng, topics, vocabulary, lengths):
    words = [f"w{i}" for i in range(vocabulary)]
    return [rng.choices(words, k=rng.choice(lengths)) for _ in range(topics)]


@pytest.mark.parametrize("seed", range(40))
def test_the_matching_has_the_greatest_total(seed):
    rng = random.Random(seed)
    vocabulary, n = rng.choice([4, 12, 60]), rng.choice([2, 5, 10])
    a, b = (random_run(rng, rng.randint(1, 8), vocabulary, [2, 3, 12, 12]) for _ in "ab")
    write_run("a", a)
    write_run("b", b)
    done = run(f"topic-align -n {n} --digits 17 a b")
    a, b = ([oracle.first_words(words, n) for words in topics] for topics in (a, b))
    found = [(int(i), int(j), float(rbo), shared) for i, j, rbo, shared in rows(done.out)]
    assert len({row[0] for row in found}) == len({row[1] for row in found}) == len(found)
    assert len(found) == min(len(a), len(b))
    assert ("no partner" in done.err) == (len(a) != len(b))
    for i, j, rbo, shared in found:
        assert rbo == pytest.approx(oracle.rbo(a[i], b[j]), abs=1e-12)
        assert shared == " ".join(word for word in a[i] if word in b[j])
    assert sum(row[2] for row in found) == pytest.approx(oracle.best_total(a, b), abs=1e-12)


@pytest.mark.parametrize(("first", "second", "vocabulary"), [(60, 45, 30), (50, 70, 400)])
def test_no_chain_of_swaps_improves_a_larger_matching(first, second, vocabulary):
    rng = random.Random(first)
    a, b = (
        [oracle.first_words(words) for words in random_run(rng, size, vocabulary, [10])]
        for size in (first, second)
    )
    write_run("a", a)
    write_run("b", b)
    partner = {int(row[0]): int(row[1]) for row in rows(run("topic-align a b").out)}
    # Empty topics make it square. It is the best if no cycle of swaps gains, by Bellman and Ford.
    size = max(first, second)
    a, b = (topics + [[]] * (size - len(topics)) for topics in (a, b))
    spare = iter(set(range(size)) - set(partner.values()))
    held = [partner[i] if i in partner else next(spare) for i in range(size)]
    weights = [[oracle.rbo(topic, b[j]) for j in held] for topic in a]
    gain = [0] * size
    for _ in range(size + 1):
        before = gain
        gain = [
            max(before[i] + weights[i][j] - weights[j][j] for i in range(size)) for j in range(size)
        ]
        if gain == pytest.approx(before, abs=1e-12):
            return
    pytest.fail("a cycle of swaps gains")


@pytest.mark.parametrize("n", [2, 10, 1000])
def test_a_run_matches_itself_exactly(n):
    topics = [[f"w{i}x{j}" for j in range(n)] for i in range(3)]
    write_run("a", topics)
    write_run("b", topics[::-1])
    found = rows(run(f"topic-align -n {n} --digits 17 a - < b").out)
    assert [row[:3] for row in found] == [["0", "2", "1"], ["1", "1", "1"], ["2", "0", "1"]]


def test_labels_pass_through_and_bare_topics_are_numbered():
    Path("a").write_text("model\ttopic\twords\nlda\tt1\triver water\nlda\tt2\tsun moon\n")
    Path("b").write_text("words\nloan bank\nriver water\n")
    assert rows(run("topic-align -H a b").out) == [
        ["a_model", "a_topic", "b_topic", "rbo", "words"],
        ["lda", "t1", "1", "1", "river water"],
        ["lda", "t2", "0", "0", ""],
    ]


def test_align_needs_two_files_with_topics():
    write_run("a", [["x", "y"]])
    fails("topic-align a", "two files", status=2)
    fails("topic-align a /dev/null", "/dev/null: there are no topics")


def label_match(text, options=""):
    done = run(f"label-match --digits 17 {options}", text)
    header, values = rows(done.out)
    assert header == ["docs", "purity", "inverse_purity", "nmi", "ari"]
    return [None if value == "NA" else float(value) for value in values], done.err


@pytest.mark.parametrize("seed", range(20))
def test_label_match_agrees_with_the_oracle(seed):
    rng = random.Random(seed)
    classes, clusters = rng.choice([1, 2, 5, 200]), rng.choice([1, 3, 7, 200])
    pairs = []
    for _ in range(rng.choice([1, 2, 9, 80])):
        own = rng.randrange(classes)
        pairs.append((own, rng.choice([own % clusters, rng.randrange(clusters)])))
    text = "".join(f"d{i}\tc {a}\t{b}\n" for i, (a, b) in enumerate(pairs))
    assert label_match(text)[0] == pytest.approx(oracle.label_match(pairs), abs=1e-12)


def test_one_class_is_explained():
    values, message = label_match("a\t0\na\t0\na\t1\na\t7\n")
    assert values == [4, 1, 0.5, 0, 0] and "only one class" in message
    assert label_match("a\t0\na\t0\n")[0] == [2, 1, 1, 1, 1]


def test_missing_classes_are_left_out_and_missing_clusters_are_not():
    values, message = label_match("a\t0\n\t0\nNA\t1\nb\t1\na\tNA\nb\t\n")
    assert values == pytest.approx(oracle.label_match([*map(tuple, ["a0", "b1", "a?", "b?"])]))
    assert "no class: 2" in message and "having none: 2" in message
    values, message = label_match("")
    assert values == [0, None, None, None, None] and "no document has a class" in message


def test_label_match_takes_a_header_and_needs_two_fields():
    assert label_match("class\tcluster\na\t0\nb\t1\n", "-H")[0] == [2, 1, 1, 1, 1]
    fails("label-match", ":1: the row needs a class", stdin="a\nb\n")


@pytest.mark.parametrize("names", ["class\tcluster", "label\ttopic"])
def test_label_match_knows_a_usual_header(names):
    assert label_match(f"{names}\na\t0\nb\t1\n")[0] == [2, 1, 1, 1, 1]


@pytest.mark.parametrize(
    "row", ["{1}\t{0}", "{0}\t{1}\t{2}", "{0}\t{1}\t", "{2}\t{1} \t{0}", "{2}\t{0}\t{1}"]
)
def test_label_match_follows_a_headers_names(row):
    cells = [("Class", "Cluster", "size"), ("a", 0, 7), ("a", 1, 7), ("b", 2, 7), ("b", 2, 7)]
    text = "".join(row.format(*line) + "\n" for line in cells)
    assert label_match(text)[0][:3] == [4, 1, 0.75]
    fails("label-match", "unclear which columns", stdin="topic\tid\tsize\n0\t1\t2\n")


@pytest.mark.parametrize("names", ["class,id,topic", "class,year,topic", "label,doc_id,cluster"])
def test_label_match_takes_no_other_label_for_the_class(names):
    Path("rows.csv").write_text(f"{names}\na,1,0\nb,2,1\nb,3,1\n")
    assert label_match("", "rows.csv")[0] == [3, 1, 1, 1, 1]


def test_label_match_reads_csv_and_moves_no_column():
    Path("rows.csv").write_text('text,label,cluster\nx,"a, b",0\ny,"a, b",0\nz,c,1\n')
    assert label_match("", "rows.csv")[0] == [3, 1, 1, 1, 1]


def test_label_match_does_not_depend_on_the_threads():
    rng = random.Random(0)
    lines = [f"{rng.randrange(40)}\t{rng.randrange(90)}\n" for _ in range(9000)]
    Path("rows").write_text("".join(line * 15 for line in lines))
    assert rows(run_everywhere("label-match {j} --digits 17 rows").out)[1][0] == "135000"
