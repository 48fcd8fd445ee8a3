"""Keep a generator open, and ask it one mention at a time. usage: link.py TERMINOLOGY MENTIONS"""

import sys
from subprocess import PIPE, Popen


def candidates(generator: Popen[str], mention: str) -> list[tuple[float, str, str]]:
    """Score, ids and name, best first. --end-mark ends each answer with a blank line."""
    assert generator.stdin and generator.stdout
    print(" ".join(mention.split()), file=generator.stdin, flush=True)
    found: list[tuple[float, str, str]] = []
    for line in generator.stdout:
        if line == "\n":
            return found
        if line.startswith("\x18"):
            break
        _, rank, score, ids, name = line.rstrip("\n").split("\t")
        if rank != "0":
            found.append((float(score), ids, name))
    raise RuntimeError("the generator failed")


if __name__ == "__main__":
    command = ["cand-cos", "-d", sys.argv[1], "-k", "3", "--end-mark"]
    with (
        Popen(command, stdin=PIPE, stdout=PIPE, encoding="utf-8") as generator,
        open(sys.argv[2], encoding="utf-8") as mentions,
    ):
        for mention in (line.split("\t")[-1].strip() for line in mentions):
            for candidate in candidates(generator, mention):
                print(mention, *candidate, sep="\t")
