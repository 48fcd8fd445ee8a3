"""Score topics held in Python lists. usage: score.py TOPICS CORPUS"""

import subprocess
import sys
from tempfile import NamedTemporaryFile


def tool(*command: str, stdin: str) -> str:
    return subprocess.check_output(command, input=stdin, encoding="utf-8")


def stream(texts: list[str]) -> str:
    """A tab or newline inside a text would start another field or record."""
    return "".join(" ".join(text.split()) + "\n" for text in texts)


def npmi(topics: list[list[str]], documents: list[str]) -> list[float]:
    """Each topic's NPMI coherence, or NaN where it has none."""
    numbered = (f"{number}\t{stream([' '.join(words)])}" for number, words in enumerate(topics))
    with NamedTemporaryFile("w", encoding="utf-8") as file:
        file.write(tool("tokenize", "--topics", stdin="".join(numbered)))
        file.flush()
        tokens = tool("tokenize", stdin=stream(documents))
        counts = tool("cooc-count", "-t", file.name, "-w", "10", stdin=tokens)
        scored = tool("pmi", "-t", file.name, "--measure", "c_npmi", "--na", "nan", stdin=counts)
    return [float(row.split("\t")[-2]) for row in scored.splitlines()]


def texts(path: str) -> list[str]:
    with open(path, encoding="utf-8") as file:
        return [line.split("\t")[-1] for line in file]


if __name__ == "__main__":
    for score in npmi([topic.split() for topic in texts(sys.argv[1])], texts(sys.argv[2])):
        print(score)
