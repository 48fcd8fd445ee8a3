"""The score table of several runs as text, Markdown and LaTeX, and the page's plots."""

import re
import shutil
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import run

RUNS = "model\tk\tseed\ttopic\tc_npmi\texclusivity\twords\n" + "".join(
    f"{model}\t{k}\t{seed}\t{i}\t{level + k / 100 + seed / 100}\t{9 + i / 10 + seed / 50}\tx{i} y\n"
    for model, level in [("lda", 0.1), ("nmf", 0.3)]
    for k in (2, 3)
    for seed in (1, 2, 3)
    for i in range(k)
)
HOSTILE = (
    '[1] *a* _b_ `c` \\input{none} $x^2$ 5% #1 a&b &lt; ~~d~~ <i> | \\| "e" -- ^^5c } ![f](g) '
    "http://h.example www.h.example 河流 Привет ąłþß é 😀 e\u0301"
)
HOSTILE_RUNS = f"model\ttopic\t{HOSTILE}\twords\n" + "".join(
    f"{HOSTILE}{model}\t{i}\t{score}\t{HOSTILE}\n"
    for model in "ab"
    for i, score in enumerate(["-inf", "NA", 0.5] * 4)
)


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def test_text_has_a_table_of_deviations_and_one_of_tests():
    parts = run("score-table -H --summary --digits 3", RUNS).out.split("\n\n")
    _, deviations, tests = ([line.split() for line in part.splitlines()] for part in parts)
    assert deviations[1] == tests[1] == ["model", "k", "c_npmi", "exclusivity", "diversity"]
    assert [row[2] for row in deviations[2:]] == ["0.01"] * 4
    assert [row[2] for row in tests[4:]] == ["0.288", "NA"]


def test_markdown_is_a_table_of_means_and_deviations():
    lines = run("score-table -H --summary --format markdown", RUNS).out.splitlines()
    assert lines[0].startswith("| model | k | topics | c_npmi |")
    assert lines[1].startswith("| :--- | :--- | ---: | ---: |")
    assert [line.split(" | ")[3] for line in lines[2:6]] == [
        "0.140 ± 0.010",
        "0.150 ± 0.010",
        "0.340 ± 0.010 †",
        "0.350 ± 0.010 †",
    ]


@needs("cmark-gfm")
def test_users_text_stays_text_in_markdown():
    page = run(
        'score-table -H --format markdown --heading "$TEXT" --na "$TEXT" | '
        "cmark-gfm --unsafe -e table -e autolink -e strikethrough",
        HOSTILE_RUNS,
        env={"TEXT": HOSTILE},
    ).out
    tags = {"h2", "p", "table", "thead", "tbody", "tr", "th", "td"}
    assert set(re.findall(r"<(\w+)", page)) == tags
    assert unescape(page).count(HOSTILE) == HOSTILE_RUNS.count(HOSTILE) + 8 + 4


@needs("pdflatex")
@pytest.mark.parametrize("document", ["table", "paper"])
def test_latex_compiles_alone_and_in_a_paper(document):
    if run("kpsewhich booktabs.sty", status=None).returncode:
        pytest.skip("booktabs is not installed")
    latex = 'score-table -H --format latex --heading "$TEXT" --na "$TEXT"'
    run(f"{latex} > table.tex", HOSTILE_RUNS, env={"TEXT": HOSTILE})
    run("score-table -H --format latex > runs.tex", RUNS)
    Path("paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}"
        r"\begin{document}\input{table}\input{runs}\typeout{the paper goes on}\end{document}"
    )
    log = run(f"pdflatex -draftmode -halt-on-error -interaction=nonstopmode {document}").out
    assert ("the paper goes on" in log) == (document == "paper")


def test_latex_escapes_text_and_breaks_long_tables():
    text = "".join(f"{i}\t0.5\ta_b 5% \\x{{}} 河\n" for i in range(100))
    latex = run("score-table --names c_v --format latex", text).out
    assert latex.count(r"a\_b 5\% \textbackslash{}x\{\} \lpchar{河}{6CB3} \\") == 100
    assert latex.count(r"\toprule") == latex.count(r"\bottomrule") == 4


def test_latex_splits_a_wide_summary():
    names = [f"s{number}" for number in range(10)]
    text = "\t".join(["model", "topic", *names, "words\n"])
    text += "".join(f"{model}\t0\t" + "0.5\t" * 10 + "a b\n" for model in ("lda", "nmf"))
    latex = run("score-table -H --format latex --summary", text).out
    heads = [head.split(" & ") for head in re.findall(r"\\toprule\n(.*) \\\\", latex)]
    assert heads == [["model", "topics", *names[:5]], ["model", *names[5:], "diversity"]]


def plots(text):
    page = run("score-table -H --format html", text).out
    figures = re.findall("<figcaption>(.*?) <span.*?(<svg.*?</svg>)", page, re.S)
    assert not re.search(r"nan|inf\b", "".join(svg for _, svg in figures))
    return {title: ElementTree.fromstring(svg) for title, svg in figures}


def test_each_score_is_plotted_against_k_with_its_deviation():
    found = plots(RUNS)
    assert list(found) == ["c_npmi", "exclusivity", "diversity", "stability", "Models", "Topics"]
    points = {g.find("title").text: g for g in found["c_npmi"].iter("g")}
    x, y = (
        {name: float(g.find("circle").get(axis)) for name, g in points.items()}
        for axis in ("cx", "cy")
    )
    assert x["lda 2"] < x["nmf 2"] < x["lda 3"] < x["nmf 3"]
    hundredth = (y["lda 2"] - y["nmf 2"]) / 20
    assert hundredth > 0 and y["lda 2"] - y["lda 3"] == pytest.approx(hundredth, abs=0.2)
    ends = re.search(r" ([\d.]+)h6.*V([\d.]+)", points["lda 2"].find("path").get("d")).groups()
    assert float(ends[0]) - float(ends[1]) == pytest.approx(2 * hundredth, abs=0.2)
    assert len(list(found["Topics"].iter("g"))) == 30


def test_names_that_differ_only_in_k_are_one_series():
    text = "model\tc_v\twords\n" + "".join(
        f"{name}-{k}\t0.5\ta b\n" * k for name in ("lda", "nmf") for k in (2, 30)
    )
    assert [g.get("class") for g in plots(text)["c_v"].iter("g")] == ["s0", "s1", "s0", "s1"]


@pytest.mark.parametrize("scores", [(0, 0), (1e-320, 0), (1e308, -1e308), ("-inf", 1), ("NA", 1)])
def test_plots_take_any_scores(scores):
    text = "k\tseed\tc_v\texclusivity\twords\n" + "".join(
        f"{k}\t{seed}\t{x}\t{x}\ta\n" for k, x in enumerate(scores, 1) for seed in (1, 2)
    )
    assert "diversity" in plots(text)


def test_the_page_has_caveats_first_and_each_topics_stability():
    text = "model\tseed\ttopic\tc_v\twords\n" + (
        "a\t1\t0\t1\tx y\na\t1\t1\t1\tp q\na\t2\t0\t1\tx y\na\t3\t0\t1\tu v\nb\t1\t0\t1\tx y\n"
    )
    page = run("score-table -H --format html", text).out
    assert page.index("only one run") < page.index("<table")
    topics = page[page.index('id="topics"') :]
    stability = re.findall(r'>([\w.]+)</td><td class="words"', topics)
    assert stability == ["0.500", "0.000", "0.500", "0.000", "NA"]
