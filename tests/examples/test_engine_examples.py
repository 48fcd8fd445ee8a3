"""The examples that run the tools under another engine, or from another language."""

import os
import shutil
from pathlib import Path

import pytest
from harness import BIN, ENV, EXAMPLE_DATA, ROOT, rows, run

PYSPARK_PYTHON = os.environ.get("PYSPARK_PYTHON", "python3")
NEEDS = {
    "parallel": ("GNU parallel", "command -v parallel"),
    "spark": ("pyspark or Java", f"command -v java && {PYSPARK_PYTHON} -c 'import pyspark'"),
    "python": ("Python", "command -v python3"),
    "r": ("R", "command -v Rscript"),
}
NPMI = "tokenize corpus.tsv | cooc-count -t topics.tsv -w 10 | pmi -t topics.tsv --measure c_npmi"
LINK = "cand-cos -d terminology.tsv -k 3"


@pytest.fixture(autouse=True)
def example_data(in_scratch_folder):
    shutil.copytree(EXAMPLE_DATA, ".", dirs_exist_ok=True)


def make(example, arguments="", status=0):
    name, probe = NEEDS[example]
    if run(probe, status=None).returncode:
        pytest.skip(f"{name} is absent")
    here = Path.cwd()
    files = " ".join(f"{n.upper()}={here}/{n}.tsv" for n in ("topics", "mentions", "terminology"))
    command = f"make -j4 -C {ROOT}/examples/{example} OUT={here}/out {files} {arguments}"
    env = {"SPARK_LOCAL_IP": "127.0.0.1", "PARALLEL_HOME": str(here)}
    return run(command, env=env, status=status)


def output(name):
    return rows(Path("out", name).read_text())


def append(name, text):
    with open(name, "a") as file:
        file.write(text)


@pytest.mark.parametrize("engine", ["parallel", "spark"])
def test_shards_give_the_result_of_one_process(engine):
    make(engine, "check")
    totals = [int(row[3]) for row in output("sharded.counts") if row[:3] == ["doc", "", ""]]
    assert len(totals) > 1 and sum(totals) == len(Path("corpus.tsv").read_text().splitlines())
    assert [row[-2] for row in output("sharded.scores")] == [r[-2] for r in rows(run(NPMI).out)]
    assert output("sharded.candidates") == rows(run(f"{LINK} mentions.tsv").out)
    assert output("sharded.links") == rows(run("link-text -d out/linker notes.tsv").out)
    make(engine, "--question")


def test_a_failed_shard_gives_its_cause_and_leaves_no_scores():
    Path("bad.tsv").write_bytes(Path("corpus.tsv").read_bytes() + b"Bad\t\xff\n")
    # The good shards outlast the bad one, whose message waits for its turn behind them.
    Path("tokenize").write_text(f'#!/bin/sh\n{BIN}/tokenize "$@" && sleep 1\n')
    Path("tokenize").chmod(0o755)
    here = Path.cwd()
    arguments = f"CORPUS={here}/bad.tsv ENGINE_FLAGS=-j4 PATH='{here}:{ENV['PATH']}'"
    assert "UTF-8" in make("parallel", arguments, status=2).err
    assert not Path("out/sharded.counts").exists() and not Path("out/sharded.scores").exists()


@pytest.mark.parametrize("language", ["python", "r"])
def test_a_language_gets_what_the_shell_gets(language):
    append("topics.tsv", "unknown\triver zebra\n")
    append("mentions.tsv", 'n3\tC12\tzzzz\nn3\tC12\t"gout\nn3\tC12\t\n')
    make(language)
    *scores, missing = (row[0] for row in output("scores.tsv"))
    assert list(map(float, scores)) == [float(row[-2]) for row in rows(run(NPMI).out)[:-1]]
    assert missing in ("nan", "NA")
    found = [row for row in rows(run(f"cut -f3 mentions.tsv | {LINK}").out) if row[1] != "0"]
    links = [(mention, float(score), *rest) for mention, score, *rest in output("links.tsv")]
    assert links == [(mention, float(score), *rest) for mention, _, score, *rest in found]
    make(language, "--question")


@pytest.mark.parametrize("language", ["python", "r"])
def test_a_failed_coprocess_is_an_error(language):
    append("terminology.tsv", "one\ttoo\tmany\n")
    assert "terminology.tsv:29" in make(language, status=2).err
    assert not Path("out/links.tsv").exists()
