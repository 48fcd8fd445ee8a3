"""score-table: summaries against a plain oracle, and the page in a real browser."""

import json
import math
import random
import re
import shutil
import statistics
from html import unescape
from html.parser import HTMLParser
from pathlib import Path

import pytest
from harness import fails, rows, run

SCORES = (
    "model\ttopic\tc_npmi\tpmi\twords\n"
    "lda\t0\t0.25\t1.5\ta b c\n"
    "lda\t1\tNA\t-inf\ta d e\n"
    "lda\t2\t-0.05\t0.5\tf g h\n"
    "hdp\t10\t0.5\t2\ti j k\n"
    "hdp\t9\t0.125\t10\tl m n\n"
)
HOSTILE = "<script>document.title='x'</script> <img src=x> &amp; \"' </td>"


def summary(options, stdin=""):
    done = run(f"score-table --format tsv --summary --digits 17 {options}", stdin)
    header, *body = rows(done.out)
    return [dict(zip(header, row, strict=True)) for row in body]


@pytest.mark.parametrize("seed", range(8))
def test_summary_matches_the_oracle(seed):
    rng = random.Random(seed)
    top = rng.randint(1, 6)
    topics = [
        (
            rng.choice("xyz"),
            rng.choice([None, rng.uniform(-1, 1), rng.uniform(-1, 1)]),
            rng.choice([None, -math.inf, rng.uniform(-9, 9), rng.uniform(-9, 9)]),
            rng.choices("abcdefghijklmnop", k=rng.randint(1, 8)),
        )
        for _ in range(rng.randint(1, 40))
    ]
    text = "model\tc_v\tpmi\twords\n" + "".join(
        f"{model}\t{c_v}\t{pmi}\t{' '.join(words)}\n".replace("None", "NA")
        for model, c_v, pmi, words in topics
    )
    found = summary(f"-H -n {top}", text)
    assert [row["model"] for row in found] == list(dict.fromkeys(topic[0] for topic in topics))
    for row in found:
        own = [topic for topic in topics if topic[0] == row["model"]]
        assert int(row["topics"]) == len(own)
        for at, name, kind in [(1, "c_v", "mean"), (2, "pmi", "median")]:
            known = [topic[at] for topic in own if topic[at] is not None]
            assert int(row[f"{name}_n"]) == len(known)
            if known:
                expected = getattr(statistics, kind)(known)
                assert float(row[f"{name}_{kind}"]) == pytest.approx(expected, abs=1e-14)
            else:
                assert row[f"{name}_{kind}"] == "NA"
        words = [word for topic in own for word in list(dict.fromkeys(topic[3]))[:top]]
        assert float(row["diversity"]) == len(set(words)) / len(words)


def test_text_is_aligned_on_the_decimal_point():
    assert run("score-table -H --sort c_npmi", SCORES).out == (
        "model  topics  mean c_npmi (n)  median pmi (n)  diversity\n"
        "lda         3       0.1    (2)         0.5 (3)   0.888889\n"
        "hdp         2       0.3125 (2)         6   (2)   1\n"
        "\n"
        "model  topic  c_npmi     pmi  words\n"
        "hdp    10      0.5       2    i j k\n"
        "lda    0       0.25      1.5  a b c\n"
        "hdp    9       0.125    10    l m n\n"
        "lda    2      -0.05      0.5  f g h\n"
        "lda    1      NA      -inf    a d e\n"
    )


def test_text_counts_terminal_columns_and_holds_no_control_character():
    out = run("score-table --names c_v", "河流\t1\ta\nriver\t2\tb\x1b[2J\x9bc\n").out
    assert out.splitlines()[-2:] == ["河流     1  a", "river    2  b\ufffd[2J\ufffdc"]


def test_one_long_label_does_not_widen_every_row():
    text = f"{'x' * 100000}\t1\ta\n" + "".join(f"t{i}\t1\ta\n" for i in range(1000))
    assert len(run("score-table --names c_v", text).out) < 130000


@pytest.mark.parametrize(
    "names", ["model,topic,c_npmi,pmi,words", "c_npmi,pmi", "topic,c_npmi,pmi", "'c_npmi, pmi'"]
)
def test_names_stand_for_a_header(names):
    body = SCORES.partition("\n")[2]
    assert run(f"score-table --names {names}", body).out == run("score-table -H", SCORES).out


def test_usual_names_need_no_option():
    assert run("score-table", SCORES).out == run("score-table -H", SCORES).out


def test_a_stream_comes_back_as_it_was():
    assert run("score-table -H --format tsv", SCORES).out == SCORES


def test_labels_that_are_numbers_are_no_scores():
    mallet_keys = "0\t0.05\t-3\ta b\n1\t0.07\t-5\tc d\n"
    assert summary("--names mine", mallet_keys) == [
        {"topics": "2", "mine_mean": "-4", "mine_n": "2", "diversity": "1"}
    ]
    by_size = "k\ttopic\tmine\twords\n5\t0\t1\ta\n5\t1\t-inf\tb\n10\t0\t4\tc\n"
    assert [(row["k"], row["mine_median"]) for row in summary("-H", by_size)] == [
        ("5", "-inf"),
        ("10", "4"),
    ]
    assert [row["topic"] for row in summary("-H --by topic", by_size)] == ["0", "1"]


def test_each_file_is_a_model():
    for name, score in [("lda.tsv", 1), ("hdp.tsv", 3)]:
        Path(name).write_text(f"0\t{score}\ta b\n1\t{score + 1}\ta c\n")
    found = summary("--names umass lda.tsv hdp.tsv <(cat lda.tsv) - lda.tsv", "0\t7\ta\n")
    assert [row["umass_mean"] for row in found] == ["1.5", "3.5", "1.5", "7", "1.5"]
    assert [row["model"] for row in summary("--names umass lda.tsv hdp.tsv")] == ["lda", "hdp"]
    fails("score-table --names umass lda.tsv /dev/null hdp.tsv", "/dev/null: there are no topics")


def test_the_marker_of_no_score_is_read_and_written():
    found = summary("--names umass,c_v --na -1", "0\t-1\tnan\ta\n1\t-4\t\tb\n")[0]
    assert (found["umass_mean"], found["umass_n"], found["c_v_mean"]) == ("-4", "1", "-1")


def test_a_file_from_windows_gives_the_same():
    saved = "\ufeff" + SCORES.replace("\n", "\r\n\r\n")
    assert run("gzip | score-table -H", saved).out == run("score-table -H", SCORES).out


@pytest.mark.parametrize(
    ("options", "stdin", "status", "message"),
    [
        ("", "0\t0.5\ta b\n", 2, "else --names"),
        ("-H", "", 1, "there are no topics"),
        ("-H", "0\t0.5\ta b\n1\t0.7\tc d\n", 1, "not a header"),
        ("--names umass", "0\t-1\ta b\nTotal\t-1\t\n", 1, ":2: this row has a score but no words"),
        ("-H", "topic\twords\n0\ta b\n", 1, "no field holds scores"),
        ("-H", SCORES.replace("0.125", "0,125"), 1, ":6: the c_npmi score is '0,125'"),
        ("--names umass,words,note", "-1\ta b\tgood\n", 1, "must come last"),
        ("-H --sort words", SCORES, 2, "no score named 'words'"),
        ("--names a,b,c,d", "0\t1\ta\n", 1, "4 names for 3 fields"),
        ("--names mine", "0\t1.5\ta\n1\t1,5\tb\n", 1, ":2: the mine score is '1,5'"),
        ("--names c_v,pmi", "0\ta b\n", 1, "must be the words"),
        ("-H", SCORES + "\x18pmi: failed\n", 1, "an earlier tool failed"),
    ],
)
def test_bad_input(options, stdin, status, message):
    fails(f"score-table {options}", message, stdin=stdin, status=status)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)


def test_users_text_stays_text_in_the_page():
    def page(text):
        stdin = f"model\t{text}1\t{text}2\twords\n{text}\t{text}\t0.5\t{text}\n"
        stdin += "b\tb\t1\tb\nb\tc\tNA\tb\n"
        command = 'score-table -H --format html --heading "$TEXT" --na "$TEXT"'
        return Page(run(command, stdin, env={"TEXT": text}).out)

    hostile, plain = page(HOSTILE), page("plain")
    assert [tag for tag, _ in hostile.tags] == [tag for tag, _ in plain.tags]
    assert hostile.texts == [text.replace("plain", HOSTILE) for text in plain.texts]
    assert not any({"src", "href"} & set(attributes) for _, attributes in hostile.tags)


def test_cells_are_shaded_by_rank():
    stdin = "".join(f"t{i}\t{v}\t{v}\ta\n" for i, v in enumerate([5, "-inf", "NA", 100, 5, 1]))
    page = run("score-table --names c_v,perplexity --format html", stdin).out
    cells = Page(page[page.index('id="topics"') :]).tags
    shades = [a.get("style") for tag, a in cells if tag == "td" and "number" in a["class"]]
    assert shades[0::2] == ["--r:0.62", "--r:0.00", None, "--r:1.00", "--r:0.62", "--r:0.25"]
    assert shades[1::2] == ["--r:0.38", "--r:1.00", None, "--r:0.00", "--r:0.38", "--r:0.75"]


CLICKS = """<script>
const seen = [], topics = document.querySelector('#topics');
const look = () => seen.push([...topics.tBodies[0].rows].filter(row => !row.hidden)
                             .map(row => row.cells[1].textContent).join(' '));
for (const column of [2, 2, 3, 1]) {
  topics.querySelectorAll('th button')[column].click();
  look();
}
const filter = document.querySelector('input');
filter.value = 'HDP j';
filter.dispatchEvent(new Event('input'));
look();
document.title = JSON.stringify(seen);
</script>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
def test_clicks_sort_and_filter_in_a_browser():
    Path("page.html").write_text(run("score-table -H --format html", SCORES).out + CLICKS)
    dom = run(
        "chromium --headless --no-sandbox --disable-gpu --user-data-dir=profile --no-proxy-server "
        "--disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' "
        '--dump-dom "file://$PWD/page.html"'
    ).out
    seen = json.loads(unescape(re.search("<title>(.*)</title>", dom)[1]))
    assert seen == ["10 0 9 2 1", "2 9 0 10 1", "9 10 0 2 1", "0 1 2 9 10", "10"]
