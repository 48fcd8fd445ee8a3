"""A build for another processor gives the bytes that the native one does: see tests/aarch64."""

import os

import pytest
from harness import ENV, data, run

NATIVE = os.environ.get("LEXPIPE_NATIVE")
MALLET = "<(to-tsv mallet-state topic/models/mallet/state.gz)"
CTM = "<(to-tsv ctm --vocab topic/models/ctm/vocab.txt topic/models/ctm/final)"
MEDIC = "-d <(to-tsv ctd link/medic/medic.tsv.gz)"
NCBI = "link/ncbi/NCBIdevelopset_corpus.txt"
TOPICS = "-t topic/nsf/topics.tsv"
COUNTS = f"cooc-count {TOPICS} -w doc,10,110 topic/nsf/train.tsv.gz"
HELD_OUT = "--digits 17 --per-doc <(head -20 topic/nsf/test.tsv)"


@pytest.mark.skipif(not NATIVE, reason="run by make test-aarch64")
@pytest.mark.parametrize(
    "command",
    [
        "tokenize --stop en --stem en topic/wikipedia/leads.tsv.gz",
        f"{COUNTS} | umass {TOPICS} --digits 17",
        f"{COUNTS} | pmi {TOPICS} --measure c_v --digits 17",
        f"doc-search {TOPICS} --digits 17 topic/nsf/train.tsv.gz",
        f"perplex -m {MALLET} {HELD_OUT}",
        f"perplex -m {MALLET} --method variational {HELD_OUT}",
        f"perplex -m {CTM} {HELD_OUT}",
        f"to-tsv pubtator {NCBI} | cand-cos {MEDIC} --weight tfidf --digits 17",
        f"to-tsv pubtator {NCBI} | cand-skip {MEDIC}",
        f"to-tsv pubtator {NCBI} | cand-emb {MEDIC} -v link/vectors/words50.bin --digits 17",
        f"to-tsv pubtator {NCBI} | cand-best {MEDIC} --known <(to-tsv pubtator {NCBI}) --digits 17",
    ],
)
def test_same_bytes_as_the_native_build(command):
    native = run(command, cwd=data(""), env={"PATH": f"{NATIVE}:{ENV['PATH']}"})
    assert native.stdout and run(command, cwd=data("")).stdout == native.stdout
