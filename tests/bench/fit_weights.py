#!/usr/bin/python3
"""Fits the linker's built-in weights to the training data of four corpora, and rewrites them.

usage: fit_weights.py DATA

Run `make` before it, and again after it. The present weights choose the rivals that are fitted to,
so after a large change run it twice.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from corpora import BUILD, ROOT, corpora


def main(data: Path) -> None:
    libraries = re.findall(r"^LIBS = (.*)", (ROOT / "Makefile").read_text(), re.M)[0].split()
    sources = [str(Path(ROOT, "tests/bench/fit_weights.c")), str(BUILD / "liblexpipe.a")]
    flags = ["-O2", "-pthread", "-D_GNU_SOURCE", f"-I{ROOT}/lib"]
    subprocess.run(["cc", *flags, "-o", "fit", *sources, *libraries], check=True)
    paths = [
        str(path or "-")
        for corpus in corpora(data)
        for path in (corpus.terminology, corpus.mentions, corpus.documents)
    ]
    table = subprocess.run(["./fit", *paths], check=True, stdout=subprocess.PIPE).stdout
    Path(ROOT, "lib/link/rank/built_in_weights.inc").write_bytes(table)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    data_folder = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main(data_folder)
