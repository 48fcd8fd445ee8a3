"""topic-report on runs and on any mix of models: a paper's table in one call."""

import random
from pathlib import Path

import pytest
from harness import fails, rows, run, run_everywhere

EXACT = "--digits 17"
REPORT = f"topic-report --format tsv {EXACT}"
THEMES = [[f"{theme}{letter}" for letter in "abcdefghijklmnopqrst"] for theme in "uvwxyz"]
WORDS = [word for theme in THEMES for word in theme]


def table(text):
    header, *body = rows(text)
    return [dict(zip(header, row, strict=True)) for row in body]


def write_model(path, seed, shift=0, prior=True):
    rng = random.Random(seed)
    lines = [f"{k}\t\talpha 0.3\n" for k in range(6) if prior]
    for k in range(6):
        own = THEMES[(k + shift) % 6]
        lines += [f"{k}\t{word}\t{rng.random() * (9 if word in own else 1)}\n" for word in WORDS]
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("".join(lines))


@pytest.fixture(autouse=True)
def corpus(in_scratch_folder):
    rng = random.Random(0)
    lines = ["none\tUnknown words.\n", "\tua ub\n", "c0\t\n"]
    for theme in rng.choices(range(6), k=150):
        words = rng.choices(THEMES[theme] * 2 + WORDS, k=rng.randrange(1, 40))
        lines.append(f"c{theme}\t{', '.join(words).title()}.\n")
    Path("corpus").write_text("".join(lines))


def test_a_folder_of_runs_and_a_labelled_corpus_become_the_table():
    for seed in (1, 2, 10):
        write_model(f"runs/lda-k6-seed{seed}.tsv", seed)
        write_model(f"runs/nmf/run_{seed}.tsv", seed + 20, shift=1)
    options = "--labels 1 --heldout corpus --method variational --measures c_npmi,exclusivity,irbo"
    found = table(run_everywhere(f"{REPORT} {{j}} -m runs/ {options} --summary corpus").out)
    assert [(row["model"], row["runs"]) for row in found] == [("lda-k6", "3"), ("nmf", "3")]
    matches = [
        table(run(f"tokenize corpus | doc-topics -m {path} | label-match {EXACT}").out)[0]
        for path in Path("runs").glob("lda*")
    ]
    for name in ["purity", "nmi", "ari"]:
        mean = sum(float(match[name]) for match in matches) / 3
        assert float(found[0][name]) == pytest.approx(mean, abs=1e-12)
    assert {"irbo", "stability", "nmi_sd", "perplexity_sd", "exclusivity_p"} <= set(found[0])

    lda, nmf = (
        [f"-m runs/{stem}{seed}.tsv" for seed in (1, 2, 10)] for stem in ("lda-k6-seed", "nmf/run_")
    )
    for files in [
        f"--name lda-k6 {' '.join(lda)} --name nmf {' '.join(nmf)}",
        f"{' '.join(lda)} --name=lda-k6 -mruns/nmf --name nmf",
        f"{' '.join(lda + nmf)}{' --name lda-k6' * 3}{' --name nmf' * 3}",
    ]:
        assert table(run(f"{REPORT} {files} {options} --summary corpus").out) == found


def test_scores_of_words_alone_are_the_small_tools():
    write_model("m", 1)
    rng = random.Random(2)
    Path("vectors").write_text("".join(f"{w} {rng.random()} {rng.random() - 0.5}\n" for w in WORDS))
    found = run(f"{REPORT} -m m --measures exclusivity,emb-coherence -v vectors corpus").out
    pipe = f"exclusivity -m m {EXACT} | emb-coherence -v vectors {EXACT} | loglik -m m {EXACT}"
    assert rows(found)[1:] == rows(run(f"top-words m | {pipe}").out)


def test_windows_as_gensim_counts_them():
    write_model("m", 1)
    separate = run(f"""top-words m > t
        tokenize corpus | cooc-count -t t -w gensim:doc,gensim:10,gensim:110 > c
        pmi -c c --measure c_npmi -w gensim:10 {EXACT} t |
            pmi -c c --measure c_v -w gensim:110 {EXACT} |
            umass -c c --measure u_mass -w gensim:doc {EXACT}""").out
    command = f"{REPORT} -t t --measures c_npmi,c_v,u_mass corpus"
    assert rows(run(f"{command} --gensim").out)[1:] == rows(separate) != rows(run(command).out)[1:]
    assert "gensim:doc\t\t\t153\n" in Path("c").read_text()


def test_any_mix_of_models():
    write_model("lda", 1)
    write_model("nmf", 2, shift=2, prior=False)
    write_model("other", 3, shift=4)
    run("top-words other > bertopic; top-words lda | tr a-z A-Z > lda.topics")
    files = "-t bertopic -m nmf -t lda.topics -m lda"
    done = run(f"{REPORT} {files} --heldout corpus --labels 1 --summary corpus")
    found = [
        (
            row["model"],
            *(row[name] != "NA" for name in ["c_npmi_mean", "loglik_median", "perplexity", "nmi"]),
        )
        for row in table(done.out)
    ]
    assert found == [("bertopic", 1, 0, 0, 0), ("nmf", 1, 1, 0, 0), ("lda", 1, 1, 1, 1)]
    assert "nmf: the model has no prior" in done.err and "bertopic: topics alone" in done.err


def test_the_topics_of_another_model_never_share_its_row():
    write_model("a", 1)
    write_model("b", 2, shift=3)
    run("top-words b > topics")
    done = run(f"{REPORT} -m a -t topics --heldout corpus --summary corpus")
    assert [row["model"] for row in table(done.out)] == ["a", "topics"]
    assert "not the topics of a" in done.err
    fails("topic-report --name one -m a -t topics corpus", "not the topics of a")


def test_labels_tell_runs_apart_also_beside_a_file_without_them():
    lines = [f"{seed}\t{k}\t{' '.join(THEMES[k][:5])}\n" for seed in (1, 2, 3) for k in range(4)]
    Path("seeds").write_text("seed\ttopic\twords\n" + "".join(lines))
    Path("plain").write_text("a\tua ub\nb\tva vb\n")
    for files in ["-t seeds -t plain", "-t plain -t seeds"]:
        found = table(run(f"{REPORT} {files} --summary corpus").out)
        shown = {row["model"]: (row["runs"], row["topics"], row["diversity"]) for row in found}
        assert shown == {"seeds": ("3", "4", "1"), "plain": ("1", "2", "1")}


def test_a_corpus_too_small_to_rank_by_is_pointed_out():
    write_model("a", 1)
    write_model("b", 2)
    assert "too small" in run("head -n 20 corpus | topic-report -m a -m b --format html").out
    Path("large").write_text("".join(f"{' '.join(theme)}\n" for theme in THEMES))
    assert "too small" not in run("topic-report -m a -m b --format html large").out


def test_the_page_shows_each_topics_best_documents():
    Path("topics").write_text("0\temail c++\n")
    text = "Best <b>\tE-mail, C++\nNone\tc mail\n"
    page = run("topic-report -t topics --format html", text).out
    assert (
        "Best " in page
        and "Best <b>" not in page
        and "E-mail, C++" in page
        and "c mail" not in page
    )


def test_threads_share_the_counts_of_very_many_pairs():
    rng = random.Random(4)
    words = [f"w{i}" for i in range(1200)]
    Path("topics").write_text("".join(f"{' '.join(rng.sample(words, 400))}\n" for _ in range(5)))
    documents = (f"{'x' * 3000}\t{' '.join(rng.choices(words, k=30))}\n" for _ in range(300))
    Path("text").write_text("".join(documents))
    count = "cooc-count -t topics -n 400 -w doc,20 text"
    one = run(f"{count} -j1").stdout
    assert one.count(b"\n") > 2**19 and run(f"{count} -j4").stdout == one


def test_no_digit_depends_on_the_variant_of_libm():
    for seed in range(4):
        write_model(f"runs/m{seed % 2}-seed{seed}.tsv", seed)
    measures = "--measures c_npmi,c_v,c_uci,c_p,pmi,umass,u_mass,exclusivity,irbo"
    report = f"{REPORT} -m runs --labels 1 --heldout corpus --reference corpus {measures}"
    command = f"{report} corpus; {report} --summary corpus"
    without_fma = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-AVX2,-FMA4"}
    assert run(command, env=without_fma).out == run(command).out


def test_spaces_around_a_labels_name_pool_no_runs():
    lines = [f"lda\t{k}\t{topic}\tua ub\n" for k in (2, 3) for topic in range(k)]
    Path("topics").write_text(" Model \t K \ttopic\twords\n" + "".join(lines))
    found = table(run(f"{REPORT} -t topics --summary corpus").out)
    assert [row["topics"] for row in found] == ["2", "3"]


def test_a_file_of_several_models_is_not_pooled_beside_another():
    lines = [f"{model}\t{seed}\t0\tua ub\n" for model in ("lda", "nmf") for seed in (1, 2)]
    Path("both").write_text("model\tseed\ttopic\twords\n" + "".join(lines))
    Path("other").write_text("va vb\n")
    found = table(run(f"{REPORT} -t both -t other --summary corpus").out)
    wanted = [("both/lda", "2"), ("both/nmf", "2"), ("other", "1")]
    assert [(row["model"], row["runs"]) for row in found] == wanted


def test_models_from_a_glob_are_not_taken_for_the_corpus():
    for seed in (1, 2):
        write_model(f"runs/{seed}", seed, prior=False)
    fails("topic-report -m runs/* corpus", "runs/2:1: this is a model", "their folder")


def test_topics_from_a_glob_are_not_taken_for_the_corpus():
    for seed in (1, 2):
        write_model("model", seed)
        run(f"top-words model > {seed}.topics")
    fails("topic-report -t *.topics corpus", "2.topics: this looks like more topics")
    assert "158 documents" in run("topic-report --as-text -t *.topics corpus").out
