"""examples/choose-k, which needs MALLET: on PATH, or where the benchmark installs it."""

import os
import random
import shutil
from pathlib import Path

import pytest
from harness import ROOT, run
from model_oracle import records

MALLET_BIN = Path(os.environ.get("BENCH_MALLET", ROOT / "build/bench/mallet")).resolve() / "bin"


def make(ks):
    path = f"{os.environ['PATH']}:{MALLET_BIN}"
    if not shutil.which("mallet", path=path):
        pytest.skip("mallet is absent")
    here = Path.cwd()
    return run(
        f"PATH=$PATH:{MALLET_BIN} make -j4 -C {ROOT}/examples/choose-k OUT={here}/out SEEDS='1 2' "
        f"CORPUS={here}/corpus.tsv KS='{ks}' TRAINING='--num-iterations 100'"
    ).out


def test_it_prefers_the_true_number_of_topics_and_redoes_only_what_changed():
    rng = random.Random(1)
    themes = [[f"{stem}{i}" for i in range(10)] for stem in ("Río", "loan", "star", "gene")]
    texts = (" ".join(rng.choices(rng.choice(themes), k=40)) for _ in range(80))
    Path("corpus.tsv").write_text("".join(f"a title\t{text}\n" for text in texts))
    assert make("2").count("train-topics") == 2
    assert make("2 4").count("train-topics") == 2
    assert "out/" not in make("2 4")

    few, right = records(Path("out/summary.tsv").read_text())
    assert [(row["topics"], row["runs"]) for row in (few, right)] == [("2", "2"), ("4", "2")]
    assert 10 < float(right["perplexity"]) < float(few["perplexity"])
    assert float(right["c_npmi_mean"]) > float(few["c_npmi_mean"])
    page = Path("out/report.html").read_text()
    assert "río1" in page and "<figcaption>perplexity" in page
    assert "lda-4 & 4 &" in Path("out/summary.tex").read_text()
