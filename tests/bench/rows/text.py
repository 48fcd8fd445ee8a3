"""Tokenising and importing."""

import re
from itertools import compress

from checks import require_same
from meter import Job, Meter
from row import Row
from work import lines, made

# Where a text has only these, Python's \w and tokenize's rule give the same tokens.
PLAIN_TEXT = re.compile("[\t -^`-~À-ʯЀ-ҁ–—‘’“”«»]*")


def against_python(name: str, corpus: str, language: str, target: float) -> Row:
    ours, theirs = f"tokenize @{corpus}.tsv", f"peer:regex_tokens @{corpus}.tsv"
    if language:
        ours += f" --stop @{corpus}.stop --stem {language}"
        theirs += f" @{corpus}.stop {language}"

    def check(meter: Meter) -> str:
        plain = [PLAIN_TEXT.fullmatch(line.casefold()) for line in lines(made(f"{corpus}.tsv"))]
        both = meter.answer(ours), meter.kept_answer(theirs)
        require_same(*(set(compress(enumerate(answer), plain)) for answer in both))
        return f"the {sum(map(bool, plain))} documents in plain letters have the same tokens"

    return Row(
        name, Job(ours), Job(theirs, "PyStemmer" if language else "Python re"), target, check
    )


CSV = "to-tsv csv --columns title,text @gcide.csv"
MILLER = "mlr -S --icsv --otsv --headerless-tsv-output cut -o -f title,text @gcide.csv"
CIRRUS = "to-tsv cirrus @cirrus.json"
JQ = "jq -r 'select(.namespace == 0) | [.title, .opening_text] | @tsv' @cirrus.json"


def against_converter(name: str, command: str, peer: Job) -> Row:
    def check(meter: Meter) -> str:
        ours = meter.answer(command)
        theirs = (row.replace("\\\\", "\\") for row in meter.kept_answer(peer.command))
        require_same(set(enumerate(ours)), set(enumerate(theirs)))
        return f"the {len(ours)} records are the same"

    return Row(name, Job(command), peer, 3, check)


ROWS = [
    against_python("tokenize", "leads", "", 25),
    against_python("tokenize-stem", "leads", "english", 25),
    against_python("tokenize-ru", "russian", "", 5),
    against_python("tokenize-ru-stem", "russian", "russian", 5),
    against_converter("csv", CSV, Job(MILLER, "Miller")),
    against_converter("cirrus", CIRRUS, Job(JQ, "jq")),
]
