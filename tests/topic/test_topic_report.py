"""topic-report gives the numbers of the separate tools."""

import random
import shutil
from pathlib import Path

import pytest
from harness import EXAMPLE_DATA, data, fails, rows, run, run_everywhere

EXACT = "--digits 17"
REPORT = f"topic-report --format tsv {EXACT}"
WORDS = (
    "river rivers running runs bank banks the of money loans loan stars starring covid 19 new york "
    "straße éclair water valley flooded flood moon orbit"
).split()


def table(text):
    header, *body = rows(text)
    return [dict(zip(header, row, strict=True)) for row in body]


def write_text(path, rng, count):
    def text(length):
        return "".join(
            rng.choice([word, word.title()]) + rng.choice([" ", " ", ", ", "-", ". "])
            for word in rng.choices(WORDS, k=length)
        )

    lengths = rng.choices([0, 2, 9, 30, 150], k=count)
    Path(path).write_text("".join(f"{text(3)}\t{text(length)}\n" for length in lengths))


def write_model(path, rng, words, topics=3, prior=True):
    lines = [f"{k}\t\talpha 0.3\n" for k in range(topics) if prior]
    lines += [f"{k}\t{word}\t{rng.random() ** 3}\n" for k in range(topics) for word in words]
    Path(path).write_text("".join(lines))


def perplexity(command):
    return [row["perplexity"] for row in table(run(command).out)]


@pytest.mark.parametrize(
    ("rules", "missing", "n"),
    [("", "na", 10), ("--stop en --stem en", "skip", 4), ("--keep-case --min-length 4", "na", 3)],
)
def test_topics_score_as_in_the_separate_tools(rules, missing, n):
    rng = random.Random(n)
    write_text("corpus", rng, 3000)
    write_text("reference", rng, 300)
    entries = [*WORDS, "COVID-19", "New_York", "Water", "absent"]
    topics = [f"{i}\t{', '.join(rng.sample(entries, 12))}\n" for i in range(12)]
    Path("topics").write_text("".join(topics))
    scoring = f"-n {n} {EXACT} --missing {missing}"
    separate = run(f"""set -e
        tokenize --topics {rules} topics > t
        tokenize {rules} corpus | cooc-count --as-is -t t -n {n} -w doc,10,70,110 > c
        tokenize {rules} reference > r
        cooc-count --as-is -t t -n {n} -w doc,10,110 r > rc
        pmi -c c --measure c_npmi {scoring} t | pmi -c c --measure c_v {scoring} |
            umass -c c {scoring} | umass -c c --measure u_mass {scoring} |
            pmi -c c --measure c_uci {scoring} | pmi -c c {scoring} |
            pmi -c c --measure c_p {scoring} | pmi -c c --measure unmet {scoring} |
            pmi -c rc {scoring} |
            doc-search --as-is -t - -n {n} r | title-match -n {n} {rules} |
            pmi -c rc --measure c_npmi {scoring} |
            pmi -c rc --measure c_v {scoring} | tee scores""").out
    command = (
        f"{REPORT} -t topics {rules} {scoring} --reference reference "
        "--measures c_npmi,c_v,umass,u_mass,c_uci,pmi,c_p,unmet"
    )
    header, *body = rows(run_everywhere(f"{command} {{j}} corpus").out)
    assert [row[:-1] for row in body] == [row[:-1] for row in rows(separate)]
    assert sum("NA" not in row for row in body) > 3
    summary = f"score-table --names {','.join(header)} -n {n} {EXACT} --format tsv --summary scores"
    # Diversity, which is last, is of the words as given and not of their tokens.
    whole, piped = rows(run(f"{command} --summary corpus").out), rows(run(summary).out)
    assert [row[:-1] for row in whole] == [row[:-1] for row in piped]


@pytest.mark.parametrize("method", ["particle --seed 5", "variational", "completion"])
def test_models_score_as_in_the_separate_tools_on_the_words_they_share(method):
    rng = random.Random(1)
    write_text("corpus", rng, 100)
    write_text("test", rng, 60)
    words = run("tokenize", " ".join(WORDS)).out.split()
    write_model("a.tsv", rng, words[:20])
    write_model("b.tsv", rng, words[4:], topics=5, prior=False)
    Path("shared").write_text("\n".join(words[4:20]))
    command = f"{REPORT} -m a.tsv -m b.tsv --heldout test --alpha 2 --method {method} corpus"
    summary = table(run_everywhere(f"{command} --summary {{j}}").out)
    topics = table(run(command).out)
    for found, (name, alpha) in zip(summary, [("a", ""), ("b", "--alpha 2")], strict=True):
        perplex = f"perplex -m {name}.tsv --vocab shared {alpha} --method {method} {EXACT}"
        assert [found["perplexity"]] == perplexity(f"tokenize test | {perplex}")
        own = [[t["topic"], t["loglik"], t["words"]] for t in topics if t["model"] == name]
        assert own == rows(run(f"top-words {name}.tsv | loglik -m {name}.tsv {EXACT}").out)


def test_every_input_may_be_a_pipe():
    rng = random.Random(2)
    write_text("text", rng, 50)
    write_model("m", rng, WORDS)
    run("top-words m > t")
    files = "-t t -m m -t t -m m --heldout text --reference text text"
    pipes = (
        "-t <(cat t) -m <(gzip < m) -t - -m <(cat m) --heldout <(cat text) "
        "--reference <(cat text) <(gzip < text) < t"
    )
    for options in ["--name x --name y", "--name x --name y --summary"]:
        assert run(f"{REPORT} {options} {pipes}").out == run(f"{REPORT} {options} {files}").out
    assert [row["model"] for row in table(run(f"{REPORT} --summary {pipes}").out)] == [
        "model1",
        "model2",
    ]


def test_a_vocabulary_from_another_tokeniser():
    write_model("m", random.Random(3), ["covid-19", "Paris", "u.s.", "don't", "new_york", "in"])
    Path("raw").write_text("a\tCOVID-19, in PARIS/in the U.S.\nb\tDon’t, New_York! covid\n")
    Path("tokens").write_text("a\tcovid-19 in Paris in the u.s.\nb\tdon't new_york covid\n")
    expected = perplexity(f"perplex -m m --as-is {EXACT} tokens")
    for heldout in ["raw", "tokens", "tokens --as-is"]:
        assert perplexity(f"{REPORT} --summary -m m --heldout {heldout} tokens") == expected
    run("cut -f2 m | grep . | sort -u > vocab")
    assert perplexity(f"tokenize --vocab vocab raw | perplex -m m {EXACT}") == expected
    for topic in table(run(f"{REPORT} -m m raw").out):
        assert "NA" not in topic.values() and "covid-19" in topic["words"].split()


def test_a_model_of_stems_and_one_of_words():
    text = "Universities run databases. Running a university database, galaxies increased.\n"
    Path("text").write_text(text)
    for name, rules in [("stems", "--stem en"), ("words", "")]:
        vocabulary = sorted(set(run(f"tokenize {rules} text").out.split()))
        write_model(name, random.Random(4), vocabulary)
        stemmed = "--stemmed" if rules else ""
        command = f"{REPORT} -m {name} --stem en {stemmed} --heldout text text"
        expected = perplexity(f"tokenize {rules} text | perplex -m {name} {EXACT}")
        assert perplexity(f"{command} --summary") == expected
        assert "NA" not in run(command).out
    assert "give --stem en --stemmed" in run("topic-report -m stems text").err
    assert "of the tokens are outside" in run("topic-report -m stems --heldout text text").err
    assert "--stemmed" in run("topic-report -m stems --stem en text").err


def test_a_model_of_whole_words_is_never_taken_for_one_of_stems():
    words = "bank loan water rain star moon flood orbit river rivers".split()
    write_model("m", random.Random(6), words)
    Path("text").write_text(" ".join(words) + "\nrivers rivers flood\n")
    expected = perplexity(f"perplex -m m {EXACT} text")
    assert perplexity(f"{REPORT} --summary -m m --stem en --heldout text text") == expected


def test_known_values_and_a_missing_word_named_once():
    Path("topics").write_text("A,b\na b z\n")
    done = run("topic-report -t topics --format tsv", "A b.\na, B\n\na c\nd\n")
    assert rows(done.out) == [
        ["topic", "c_npmi", "c_v", "umass", "words"],
        ["0", "0.415037", "0.924148", "0", "A b"],
        ["1", "NA", "NA", "NA", "a b z"],
    ]
    assert done.err.count("topics:2: 'z'") == 1


def test_words_are_shown_as_given_through_the_last_that_is_scored():
    Path("topics").write_text("Rivers river 北京 COVID-19 unused\n")
    command = f"{REPORT} -t topics -n 3 --stop en --stem en"
    (topic,) = table(run(command, "A river in 北京, covid 19\n").out)
    assert (topic["words"], topic["c_npmi"]) == ("Rivers river 北京 COVID-19", "1")


def test_a_text_that_is_not_the_last_field_is_pointed_out():
    Path("topics").write_text("a b\n")
    assert "--text" in run("topic-report -t topics", "a b\t1999\n").err


def test_labels_of_several_files_and_of_one_with_several_models():
    Path("keys.txt").write_text("0\t0.05\ta b\n")
    Path("bare").write_text("a c\nb c\n")
    found = rows(run(f"{REPORT} -t bare -t keys.txt -t bare", "a b c\n").out)
    assert found[0][:3] == ["model", "topic", "label"]
    assert [row[1:3] for row in found[1:5]] == [["0", ""], ["1", ""], ["0", "0.05"], ["0", ""]]
    Path("all").write_text("run\tid\twords\nx\t0\ta b\nx\t1\ta c\ny\t0\tb c\n")
    found = table(run(f"{REPORT} -H -t all --summary --text body", "body\tid\na b c\t1\n").out)
    assert [(row["run"], row["topics"]) for row in found] == [("x", "2"), ("y", "1")]


def test_reference_values():
    found = table(
        run(
            f"{REPORT} -t {data('topic/nsf/topics.tsv')} {data('topic/nsf/train.tsv.gz')} "
            f"-m <(to-tsv mallet-state {data('topic/models/mallet/state.gz')})"
        ).out
    )
    expected = table(data("topic/expected/nsf-scores.tsv").read_text())
    for name in ["c_npmi", "c_v", "umass", "loglik"]:
        values = [float(row[name]) for row in expected]
        assert [float(row[name]) for row in found] == pytest.approx(values, abs=1e-9)


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("corpus.tsv", 2, "-t"),
        ("-t topics.tsv --heldout corpus.tsv corpus.tsv", 2, "needs a model"),
        ("-t topics.tsv --name a --name b corpus.tsv", 2, "one for each"),
        ("--name a -t topics.tsv -m m corpus.tsv", 1, "not the topics of m"),
        ("-t topics.tsv --labels 1 corpus.tsv", 2, "needs a model"),
        ("-m m --labels 2 corpus.tsv", 1, "names the text"),
        ("-t topics.tsv --measures exclusivity corpus.tsv", 2, "needs a model"),
        ("-t topics.tsv --measures emb-coherence corpus.tsv", 2, "(-v)"),
        ("-t topics.tsv --measures npmi corpus.tsv", 2, "not 'npmi'"),
        ("-t topics.tsv --sort loglik corpus.tsv", 2, "no score named"),
        ("-t topics.tsv --stemmed corpus.tsv", 2, "needs --stem"),
        ("-t topics.tsv --as-is --stop en corpus.tsv", 2, "--as-is"),
        ("-t topics.tsv /dev/null", 1, "no documents"),
        ("-t topics.tsv <(echo '?!')", 1, "no document has a token"),
        ("-t /dev/null corpus.tsv", 1, "no topics"),
        ("-t m corpus.tsv", 1, "top-words"),
        ("-t topics.tsv <(gzip < corpus.tsv | head -c 500)", 1, "/dev/fd/"),
    ],
)
def test_bad_input(options, status, message):
    shutil.copytree(EXAMPLE_DATA, ".", dirs_exist_ok=True)
    write_model("m", random.Random(5), WORDS, prior=False)
    assert fails(f"topic-report {options}", message, status=status).out.startswith("\x18")
