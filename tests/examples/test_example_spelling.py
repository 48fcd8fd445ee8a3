from pathlib import Path

from harness import ROOT, rows, run
from test_gram_search import write_lines


def test_the_spelling_example():
    distant = [f"comparison{letter}" for letter in "abcdefghijklmnop"]  # to fill a list of 16
    write_lines("words", ["Paris", "cat's", "because", "receive", "relieve", "the", *distant])
    wrong = ["becuase->because", "recieve->receive", "pariss->Paris, parish,", "the->then", "a->b"]
    write_lines("wrong", wrong)
    here = Path.cwd()
    make = f"make -j4 -C {ROOT}/examples/spelling WORDS={here}/words MISSPELLINGS={here}/wrong"
    run(f"{make} OUT={here}/out && {make} OUT={here}/out -q")
    assert rows(Path("out/mentions.tsv").read_text())[2:] == [["paris", "pariss"]]
    header, *methods = rows(Path("out/summary.tsv").read_text())
    assert header == ["method", "top 1", "top 4", "top 16"] and len(methods) == 8
    assert methods[0] == ["cosine", "0.667", "1", "1"]
    assert all(row[2:] == ["1", "1"] for row in methods)
