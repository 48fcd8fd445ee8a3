"""Names in text, found by trying every run of words."""

import re
import unicodedata

LONE = "\u3041-\u30ff\u3400-\u9fff"  # of scripts without spaces
LETTER = rf"(?:[^\W_{LONE}]|[\u0300-\u036f\xad])"


def fold(text):
    return unicodedata.normalize("NFKC", text.replace("\xad", "").casefold())


def pieces(text):
    """Each word, lone letter and sign, with its offsets."""
    return list(re.finditer(rf"{LETTER}+|\S", text))


def key(text):
    """The folded words in the singular, and the signs but for hyphens inside compounds."""
    text = re.sub(r"(?<=\S)[-–](?=[^\W_]|\()", " ", text)
    words = [fold(piece[0]) for piece in pieces(text.replace("–", "-"))]
    return tuple(re.sub(r"(?<=..[^s])s$", "", word) for word in words)


def is_acronym(name):
    return sum(map(str.isalnum, name)) <= 5 and name.isupper()


def find(names, text):
    """(start, end, text) of the leftmost and longest names."""
    plain = {key(name) for name in names if not is_acronym(name)}
    acronyms = {name + ending for name in names if is_acronym(name) for ending in ("", "s")}
    every, found, taken = pieces(text), [], 0
    for i, first in enumerate(every):
        spans = [text[first.start() : last.end()] for last in every[i : i + 8]]
        fitting = [span for span in spans if key(span) in plain or span in acronyms]
        if fitting and first.start() >= taken:
            taken = first.start() + len(fitting[-1])
            found.append((first.start(), taken, fitting[-1]))
    return found
