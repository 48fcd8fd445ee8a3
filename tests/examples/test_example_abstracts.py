from pathlib import Path

from harness import ROOT, rows, run


def make(arguments=""):
    command = f"make -j4 -C {ROOT}/examples/abstracts OUT={Path.cwd()}/out {arguments}"
    run(f"{command} && {command} --question")
    return Path("out/review.html").read_text()


def test_names_alone_give_a_page():
    assert "Cystic fibrosis" in make()


def test_an_annotated_corpus_trains_the_finder_and_gold_scores_it():
    # "Podagra attack" is no name, so only a trained finder gets the gold's span.
    lesson = "{0}|t|A podagra attack.\n{0}|a|It eased.\n{0}\t2\t16\tpodagra attack\tDisease\tC12\n"
    Path("known").write_text("\n".join(map(lesson.format, range(5))))
    Path("new").write_text("d\tThen a podagra attack came.\n")
    Path("gold").write_text("d\t7\t21\tDisease\tC12\tpodagra attack\n")
    here = Path.cwd()
    assert "Gout" in make(f"ANNOTATED={here}/known ABSTRACTS={here}/new GOLD={here}/gold")
    assert [row[3] for row in rows(Path("out/scores.tsv").read_text())] == ["f1", "1", "1", "1"]
