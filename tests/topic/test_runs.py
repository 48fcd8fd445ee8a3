"""Models and their runs in the score table: how they are found, averaged, ranked and tested."""

import random
import re
import statistics
from pathlib import Path

import pytest
import runs_oracle as oracle
from harness import rows, run, run_everywhere

SUMMARY = "score-table --format tsv --summary --digits 17"


def table_of(text):
    header, *body = rows(text)
    return [dict(zip(header, row, strict=True)) for row in body]


def summary(text, options="-H"):
    return table_of(run(f"{SUMMARY} {options}", text).out)


def stream(*lines):
    return "".join("\t".join(map(str, line)) + "\n" for line in lines)


def runs_of(name, **models):
    """Each model is a list of runs, and each run a list of scores."""
    return stream(
        ("model", "seed", "topic", name, "words"),
        *(
            (model, seed, topic, score, f"a{topic} b{topic}")
            for model, runs in models.items()
            for seed, scores in enumerate(runs)
            for topic, score in enumerate(scores)
        ),
    )


def first_score_cells(text, table="models"):
    """Whether each row's first score is marked best on the page, and its shade."""
    page = run("score-table -H --format html", text).out
    body = re.search(f'id="{table}".*?<tbody>(.*?)</tbody>', page, re.S)[1]
    cells = [re.findall('<td class="number.*?>', row) for row in body.strip().split("\n")]
    cells = [row[table == "models"] for row in cells]
    return [("best" in cell, "".join(re.findall(r"--r:([\d.]+)", cell))) for cell in cells]


def random_model(rng):
    level = rng.uniform(0, 0.5)

    def topic(may_lack):
        score = None if may_lack and rng.random() < 0.15 else rng.gauss(level, 0.1)
        return score, oracle.first_words(rng.choices("abcdefghijklmno", k=6), 4)

    return [[topic(i > 0) for i in range(rng.randint(2, 5))] for _ in range(rng.randint(2, 5))]


@pytest.mark.parametrize("seed", range(12))
def test_summary_of_runs_matches_the_oracle(seed):
    rng = random.Random(seed)
    models = [random_model(rng) for _ in range(rng.randint(1, 4))]
    lines = [
        (model, run, i, score, " ".join(words))
        for model, runs in enumerate(models)
        for run, topics in enumerate(runs)
        for i, (score, words) in enumerate(topics)
    ]
    rng.shuffle(lines)
    found = summary(stream(("model", "run", "topic", "c_v", "words"), *lines), "-H --irbo -n 4")
    found.sort(key=lambda row: row["model"])
    lowest = min(line[3] for line in lines if line[3] is not None)

    def of_runs(figure):
        return [[figure(*zip(*topics, strict=True)) for topics in runs] for runs in models]

    def check(column, expected):
        values = [None if row[column] == "NA" else float(row[column]) for row in found]
        assert values == pytest.approx(list(expected), rel=1e-6, abs=1e-9), column

    mean = statistics.mean
    shown = of_runs(lambda scores, _: mean(x for x in scores if x is not None))
    ranked = of_runs(lambda scores, _: mean(lowest if x is None else x for x in scores))
    diversity = of_runs(lambda _, words: oracle.diversity(words))
    irbo = of_runs(lambda _, words: oracle.irbo(words))
    check("runs", map(len, models))
    check("topics", map(mean, of_runs(lambda scores, _: len(scores))))
    check("c_v_n", map(mean, of_runs(lambda scores, _: len(scores) - scores.count(None))))
    check("stability", map(oracle.stability, of_runs(lambda _, words: words)))
    for name, column, values, tested in [
        ("c_v", "c_v_mean", shown, ranked),
        ("diversity", "diversity", diversity, diversity),
        ("irbo", "irbo", irbo, irbo),
    ]:
        check(column, map(mean, values))
        check(f"{name}_sd", map(statistics.stdev, values))
        best = max(tested, key=mean)
        ps = oracle.holm([oracle.welch(own, best) for own in tested if own is not best])
        check(f"{name}_p", [None if own is best else ps.pop(0) for own in tested])


def test_what_runs_add_comes_after_the_other_columns():
    alone, several = (list(summary(runs_of("c_v", a=[[1, 2]] * n))[0]) for n in (1, 2))
    assert alone == ["model", "topics", "c_v_mean", "c_v_n", "diversity"]
    added = ["runs", "stability", "c_v_sd", "c_v_p", "diversity_sd", "diversity_p"]
    assert several == alone + added


TOPICS = [(0, 0.5, "a b c"), (1, 0.1, "a d e")]


@pytest.mark.parametrize(
    ("names", "line"),
    [
        ("c_v", lambda seed, topic: ("lda", seed, topic)),
        ("c_v", lambda seed, topic: ("lda", seed, topic, 0.1 * seed + 0.01 * topic)),
        ("c_v", lambda seed, topic: ("lda", topic)),
        ("c_v", lambda seed, topic: (topic,)),
        ("model,fold,topic,c_v,words", lambda seed, topic: ("lda", seed, f"{seed}.{topic}")),
        ("model,topic,again,c_v,words", lambda seed, topic: ("lda", topic, f"r{seed}")),
        ("model,name,topic,c_v,words", lambda seed, topic: ("lda", f"{seed}x{topic}", topic)),
        ("model,try,topic,c_v,words", lambda seed, topic: ("lda", seed, topic)),
        ("seed,topic,c_v,words", lambda seed, topic: (seed, topic)),
    ],
)
def test_runs_are_never_pooled(names, line):
    text = stream(*((*line(seed, i), *rest) for seed in (1, 2, 3) for i, *rest in TOPICS))
    [found] = summary(text, f"--names {names}")
    assert (found["runs"], found["topics"], found["stability"]) == ("3", "2", "1")
    assert (float(found["diversity"]), found["diversity_sd"]) == (5 / 6, "0")
    assert [name for name in found if name.endswith("_mean")] == ["c_v_mean"]


def test_ids_may_start_again_in_any_order():
    lines = [("lda", topic, 0.5, f"a{topic} b{topic}") for topic in [0, 1, 2, 2, 1, 0, 1, 0, 2]]
    [row] = summary(stream(("model", "topic", "c_v", "words"), *lines))
    assert (row["runs"], row["topics"], row["diversity"], row["stability"]) == ("3", "3", "1", "1")


@pytest.mark.parametrize("name", ["seed", "run"])
def test_a_first_label_that_numbers_runs_names_no_model(name):
    lines = [(n, m, t, 0.5, f"a{t} b{t}") for n in (1, 2, 3) for m in "xy" for t in (0, 1)]
    found = summary(stream((name, "method", "topic", "c_v", "words"), *lines))
    assert [(row["method"], row["runs"]) for row in found] == [("x", "3"), ("y", "3")]


@pytest.mark.parametrize("form", ["{}, {}", "['{}', '{}']"])
def test_a_users_own_table_may_list_its_words(form):
    lines = [(0, 0.5, form.format("new york", "city")), (1, 0.5, form.format("city", "new deal"))]
    assert summary(stream(("topic", "c_v", "words"), *lines))[0]["diversity"] == "0.75"


def test_runs_survive_sorting_and_a_second_pass():
    text = stream(*(("lda", s, i, x + s / 9, words) for s in (1, 2, 3) for i, x, words in TOPICS))
    sorted_text = run("score-table --names c_v --sort c_v --format tsv --digits 17", text).out
    assert sorted_text.startswith("model\trun\ttopic\tc_v\twords\n")
    expected = summary(text, "--names c_v")
    assert summary(sorted_text) == expected
    assert summary(sorted_text.partition("\n")[2], "--names c_v") == expected


def test_a_label_is_no_run_while_the_ids_go_on():
    text = stream(*(("lda", f"group{i // 2}", i, 1, "a b") for i in range(6)))
    [found] = summary(text, "--names model,kind,topic,c_v,words")
    assert found["topics"] == "6" and "runs" not in found


def test_files_of_one_model_are_runs_if_their_ids_repeat():
    header = ("model", "topic", "c_v", "words")
    for name, ids in [("a", (0, 1)), ("b", (1, 0)), ("c", (2, 3))]:
        Path(name).write_text(stream(header, *(("lda", i, 1, f"x{i} y") for i in ids)))
    assert summary("", "-H a b")[0]["runs"] == "2"
    assert summary("", "-H a c")[0]["topics"] == "4"


def test_k_is_part_of_the_model_unless_by_leaves_it_out():
    text = stream(
        ("model", "k", "seed", "topic", "c_v", "words"),
        *(("lda", k, s, i, 1, f"x{i} y") for k in (2, 3) for s in (1, 2) for i in range(k)),
    )
    found = summary(text)
    assert [(row["k"], row["topics"], row["runs"]) for row in found] == [
        ("2", "2", "2"),
        ("3", "3", "2"),
    ]
    assert summary(text, "-H --by model,k") == summary(text, "-H --by 1,2") == found
    [mixed] = summary(text, "-H --by model")
    assert (mixed["runs"], mixed["topics"], mixed["stability"]) == ("4", "2.5", "1")


@pytest.mark.parametrize("name", ["c_v", "pmi"])
def test_a_missing_score_never_helps(name):
    text = runs_of(name, gap=[[0.3, "NA", 0.5]], whole=[[0.5, 0.1, 0.3]], poor=[[0.1, 0.2, 0.2]])
    assert first_score_cells(text) == [(False, "0.50"), (True, "1.00"), (False, "0.00")]


def test_where_lower_is_better_a_missing_score_is_the_highest():
    text = runs_of("unmet", gap=[[0.1, "NA"]], whole=[[0.1, 0.5]])
    assert first_score_cells(text) == [(False, "0.00"), (True, "1.00")]


@pytest.mark.parametrize(
    ("rival", "is_best"),
    [([[0.1], [0.11], [0.12]], True), ([[0.1], [0.5], [0.3]], False), ([[0.1]], False)],
)
def test_only_what_the_test_tells_apart_is_marked_best(rival, is_best):
    text = runs_of("c_v", a=[[0.5], [0.52], [0.51]], b=rival)
    assert first_score_cells(text) == [(is_best, "1.00"), (False, "0.00")]
    assert ("**0.510**" in run("score-table -H --format markdown", text).out) == is_best
    assert ("\\textbf" in run("score-table -H --format latex", text).out) == is_best


def test_what_cannot_be_tested_is_explained():
    done = run(f"{SUMMARY} -H --irbo", runs_of("pmi", a=[[1], [2]], b=[[1]], c=[["-inf"], [1]]))
    a, b, c = table_of(done.out)
    assert [a["irbo"], b["pmi_sd"], b["pmi_p"], b["stability"], c["pmi_p"]] == ["NA"] * 5
    for cause in ("only one run", "pmi is infinite", "no irbo"):
        assert cause in done.err


def test_runs_that_do_not_vary():
    found = summary(runs_of("c_v", a=[[0.1]] * 3, b=[[0.1]] * 3, c=[[0.07]] * 3))
    assert [(row["c_v_sd"], row["c_v_p"]) for row in found] == [("0", "NA"), ("0", "1"), ("0", "0")]


def test_sums_over_different_numbers_of_words_are_not_ranked_together():
    text = stream(
        ("model", "topic", "umass", "words"),
        ("short", 0, -1, "a b"),
        ("long", 0, -9, "a b c"),
        ("long", 1, -5, "d e f"),
    )
    assert first_score_cells(text) == [(False, ""), (False, "")]
    assert [shade for _, shade in first_score_cells(text, "topics")] == ["", "0.00", "1.00"]
    done = run("score-table -H --sort umass --format tsv", text)
    assert [row[2] for row in rows(done.out)[1:]] == ["-5", "-9", "-1"]
    assert "2 to 3 words" in done.err
    assert first_score_cells(text.replace("umass", "u_mass"))[0] == (True, "1.00")


def test_the_page_does_not_depend_on_the_threads():
    rng = random.Random(1)
    lines = [
        (model, seed, i, rng.random(), " ".join(f"w{rng.randrange(90)}" for _ in range(10)))
        for model in "ab"
        for seed in range(7)
        for i in range(20)
    ]
    assert (
        "stability"
        in run_everywhere("score-table --names c_v {j} --irbo --format html", stream(*lines)).out
    )


def test_stability_has_a_limit_on_runs():
    done = run(f"{SUMMARY} -H", runs_of("c_v", a=[[1]] * 1001))
    assert table_of(done.out)[0]["stability"] == "NA" and "over 1000 runs" in done.err
