"""The examples that use vectors."""

import gzip
import os
import shutil
from pathlib import Path

import pytest
from harness import EXAMPLE_DATA, ROOT, rows, run


def make(example, variables):
    command = f"make -C {ROOT}/examples/{example} OUT={Path.cwd()}/out {variables}"
    run(f"{command} -j4")
    run(f"{command} --question")


def write_study_data():
    for folder in ("medic", "ncbi", "vectors"):
        Path(folder).mkdir()
    medic = (
        "# DiseaseName\tDiseaseID\tAltDiseaseIDs\tDefinition\tParentIDs\tTreeNumbers\t"
        "ParentTreeNumbers\tSynonyms\n"
        "Renal failure\tMESH:D000001\t\t\t\t\t\t\n"
        "Breast cancer\tMESH:D000002\t\t\t\t\t\t\n"
    )
    Path("medic/medic.tsv.gz").write_bytes(gzip.compress(medic.encode()))
    Path("ncbi/NCBItrainset_corpus.txt").write_text(
        "1|t|Renal failure (RF)\n1|a|Mammary tumour\n"
        "1\t0\t13\tRenal failure\tDisease\tD000001|D000009\n"
        "1\t15\t17\tRF\tDisease\tD000001\n"
        "1\t19\t33\tMammary tumour\tDisease\tD000002\n"
    )
    shutil.copy(EXAMPLE_DATA / "vectors.txt", "vectors/words50.bin")
    Path("vectors/bpe10k.vocab").write_text("<unk>\t0\nf\t-0\nm\t-1\nc\t-2\n")
    Path("vectors/bpe50.bin").write_text("f 1 0\nm 0 1\nc 0 1\n")


def test_coverage_study():
    if not shutil.which("gnuplot"):
        pytest.skip("gnuplot is absent")
    write_study_data()
    make("coverage-study", f"DATA={Path.cwd()}")
    covered_at_first = {
        "cosine": 1,
        "skip-grams": 1,
        "word-vectors": 2,
        "subword-vectors": 3,
        "combined": 1,  # the first turn is that of the skip-grams
        "cand-best": 2,
    }
    plot = Path("out/coverage.svg").read_text()
    for table, covered in covered_at_first.items():
        first_row = rows(Path(f"out/{table}.tsv").read_text())[1]
        assert round(3 * float(first_row[1])) == covered, table
        assert table == "cosine" or table in plot


def test_sentence_encoder():
    """LEXPIPE_ENCODER_PYTHON names a Python that has the package. The model is downloaded."""
    python = os.environ.get("LEXPIPE_ENCODER_PYTHON", "python3")
    probe = "import importlib.util as u; exit(not u.find_spec('sentence_transformers'))"
    if run(f'{python} -c "{probe}"', status=None).returncode:
        pytest.skip("the Python package sentence-transformers is absent")
    make("sentence-encoder", f"PYTHON={python}")
    (candidates,) = Path("out").glob("*.candidates.tsv")
    first = {row[2]: row[5] for row in rows(candidates.read_text()) if row[3] == "1"}
    assert (first["raised blood pressure"], first["cardiac infarction"]) == ("C16", "C09")
