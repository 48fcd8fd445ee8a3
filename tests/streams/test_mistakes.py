"""Honest mistakes with files and arguments, which must not end in a plausible number or a loss."""

import shutil
from pathlib import Path

import pytest
from harness import EXAMPLE_DATA, fails, rows, run


@pytest.fixture(autouse=True)
def example_data(in_scratch_folder):
    shutil.copytree(EXAMPLE_DATA, ".", dirs_exist_ok=True)
    run("tokenize corpus.tsv > tokens")


@pytest.mark.parametrize(
    "command, victim",
    [
        ("tokenize --stem en --stem-map corpus.tsv corpus.tsv", "corpus.tsv"),
        ("tokenize --stem en --stem-map corpus.tsv", "corpus.tsv"),
        ("tokenize --stem en --stem-map corpus.tsv heldout.tsv", "corpus.tsv"),
        ("tokenize --stem en --stem-map ./vocabulary.txt < vocabulary.txt", "vocabulary.txt"),
        ("tokenize --stem en --stem-map vocabulary.txt corpus.tsv", "vocabulary.txt"),
        ("cand-best -d terminology.tsv --write-weights mentions.tsv mentions.tsv", "mentions.tsv"),
        ("ngram-index --pack -o terminology.tsv terminology.tsv", "terminology.tsv"),
        ("cand-emb -d terminology.tsv -v vectors.txt --pack -o vectors.txt", "vectors.txt"),
    ],
)
def test_an_output_never_replaces_an_input(command, victim):
    fails(command, "would replace", status=2)
    assert Path(victim).read_bytes() == (EXAMPLE_DATA / victim).read_bytes()


def test_an_input_is_not_added_to():
    fails("tokenize corpus.tsv >> corpus.tsv", "both an input and the output", status=2)
    assert Path("corpus.tsv").read_bytes() == (EXAMPLE_DATA / "corpus.tsv").read_bytes()


def test_no_file_takes_the_place_of_a_closed_output():
    fails("cand-best -d terminology.tsv --write-weights w mentions.tsv >&-", "output is closed")
    assert not Path("w").exists()
    run("tokenize --stem en --stem-map map <&- 2>&-", status=1)
    assert not Path("map").exists()


def test_a_stem_map_replaces_an_older_one():
    for text in ("rivers", "loans"):
        run("tokenize --stem en --stem-map map", text)
    assert Path("map").read_text() == "loan\tloans\n"


def test_two_measures_are_not_one():
    fails("pmi -t topics.tsv --measure c_npmi --measure c_v", "given twice", status=2)


def test_counts_that_may_be_cut_within_their_total():
    scoring = "cooc-count -t topics.tsv tokens | head -c -{} | umass -t topics.tsv"
    assert not run(scoring.format(0)).err
    fails(scoring.format(1), "cut off")
    fails(scoring.format(2), "cut off")


def test_a_dense_model_that_is_cut_off():
    lines = [f"{topic}\tw{word}\t{1 + word}\n" for topic in range(3) for word in range(200)]
    fails("top-words", "topic '2' stops after 150 of the 200", stdin="".join(lines[:550]))
    assert len(rows(run("top-words", "".join(lines[:550]) + "2\t\tdefault 0\n").out)) == 3


@pytest.mark.parametrize("importing", ["mallet-state state", "lda-c --vocab vocabulary.txt l"])
def test_an_imported_model_is_refused_wherever_it_is_cut(importing):
    state = ["#doc source pos typeindex type topic", "#alpha : 0.5 0.25", "#beta : 0.01"]
    Path("state").write_text("\n".join([*state, "0 NA 0 0 river 0", "0 NA 1 1 loan 1", ""]))
    Path("l.other").write_text("num_topics 2\nnum_terms 4\nalpha 0.1\n")
    Path("l.beta").write_text("-1 -2 -3 -4\n-4 -3 -2 -1\n")
    Path("text").write_text("river loan\n")
    model = run(f"to-tsv {importing}").out.splitlines(keepends=True)
    run("perplex -m - text", "".join(model))
    for lines in range(len(model)):
        assert run("perplex -m - text", "".join(model[:lines]), status=None).returncode


def test_held_out_text_that_is_mostly_unknown():
    assert "50% of the tokens" in run("perplex -m model.tsv", "river zebra\n").err
    assert not run("perplex -m model.tsv", "river river river zebra\n").err


@pytest.mark.parametrize("form", ["{0},{1}", "{0} {1}", "{1} {0}", '"{1}"'])
def test_a_vocabulary_with_numbers_or_quotes(form):
    words = enumerate(Path("vocabulary.txt").read_text().split())
    Path("v").write_text("".join(form.format(*word) + "\n" for word in words))
    fails("to-tsv npy --vocab v weights.npy", "v: a vocabulary has one word a line")


def test_a_number_taken_as_the_title():
    Path("one").write_text("river water\n")
    done = run("doc-search -t one | title-match -n 2", "River\t17\triver water\n")
    assert done.out == "NA\triver water\n" and "numbers for titles" in done.err


def test_documents_of_one_length_are_not_taken_for_topics():
    for name in "ab":
        Path(name).write_text("1\tnew york is a big city\n2\tdeep learning uses a neural net\n")
    Path("six").write_text("0\tnew york big city deep net\n")
    Path("phrases").write_text("0\tnew york new city\n1\tdeep net deep learning neural\n")
    for topics in ("six", "phrases"):
        assert "4 documents" in run(f"topic-report -t {topics} a b").out


def test_known_mentions_with_their_text_first():
    Path("known").write_text("podagra\tC12\n")
    link = "cand-best -d terminology.tsv -k 1 --known known --gold 2"
    fails(link, "known:1", "name the text's own field", stdin="podagra\n")
    fails(f"{link} --text 1 known", "give --known-text", status=2)
    assert rows(run(f"{link} --known-text 1", "podagra\n").out)[0][-2] == "C12"
