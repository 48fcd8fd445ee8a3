"""to-tsv picks parts of a terminology: by its hierarchy, by scope and by semantic type."""

import gzip
import random
from pathlib import Path

import pytest
from harness import EXAMPLE_DATA, data, fails, rows, run


def term(number, *lines):
    return "\n".join(["[Term]", f"id: X:{number}", *lines]) + "\n\n"


def concepts(command, stdin=""):
    return list(dict.fromkeys(ids.split("|")[0] for ids, _ in rows(run(command, stdin).out)))


def test_obo_under_agrees_with_a_plain_closure():
    rng = random.Random(1)
    parents = {n: rng.sample(range(60), rng.choice([0, 1, 1, 2])) for n in range(60)}
    text = "".join(
        term(
            n,
            f"name: n{n}",
            f"alt_id: Y:{n}",
            f"relationship: part_of X:{n // 2}",
            *(f'is_a: {rng.choice("XY")}:{p} {{source="a"}} ! n{p}' for p in parents[n]),
        )
        for n in parents
    )
    for _ in range(15):
        below = set(rng.sample(range(60), 2))
        option = rng.choice([",", " --under "]).join(f"{rng.choice('XY')}:{n}" for n in below)
        for _ in parents:
            below |= {n for n in parents if below & set(parents[n])}
        assert concepts(f"to-tsv obo --under {option}", text) == [f"X:{n}" for n in sorted(below)]


def test_obo_under_across_files_and_with_an_unknown_root():
    Path("a").write_text(term(2, "name: b", "is_a: X:1") + term(3, "name: c", "is_obsolete: true"))
    Path("b").write_text(term(1, "name: a") + term(4, "name: d"))
    assert concepts("to-tsv obo --under X:1 a b") == ["X:2", "X:1"]
    for root in ("X:3", "X_1"):
        fails(f"to-tsv obo --under {root} a b", f"'{root}'")


@pytest.mark.parametrize("scope", ["BROAD", "NARROW", "RELATED", ""])
@pytest.mark.parametrize("exact", ["name: Gout", 'synonym: "gout" EXACT []'])
def test_an_inexact_synonym_gives_way_to_another_terms_name(scope, exact):
    first = term(1, "name: podagra", *(f'synonym: "{n}" {scope} []' for n in ("gout", "ALL")))
    text = first + term(2, exact) + term(3, "name: all")
    names = [(ids, name.lower()) for ids, name in rows(run("to-tsv obo", text).out)]
    assert names == [("X:1", "podagra"), ("X:1", "all"), ("X:2", "gout"), ("X:3", "all")]
    assert "X:1\tgout\n" in run("to-tsv obo --under X:1", text).out


@pytest.mark.parametrize("root", ["MESH:D009369", "D003920", "C10.228", "MESH:C"])
def test_medic_under_follows_the_tree_numbers(root):
    path = data("link/medic/CTD_diseases-2017.tsv.gz")
    table = [row for row in rows(gzip.decompress(path.read_bytes()).decode()) if row[0][0] != "#"]
    places = {row[1]: row[5].split("|") for row in table}
    tops = places.get(root) or places.get(f"MESH:{root}") or [root]
    starts = tuple(top + end for top in tops for end in ("./" if len(top) > 1 else [""]))
    expected = [c for c in places if any(f"{place}.".startswith(starts) for place in places[c])]
    assert concepts(f"to-tsv ctd --under {root} {path}") == expected and len(expected) > 100


def test_ctd_under_without_tree_numbers():
    text = "DiseaseName,DiseaseID,AltDiseaseIDs,ParentIDs,Synonyms\n"
    text += "c,X:3,,X:9|X:2,\na,X:1,Y:1,,\nb,X:2,,X:1,\nd,X:4,,X:9,\n"
    assert concepts("to-tsv ctd --under Y:1", text) == ["X:3", "X:1", "X:2"]
    fails("to-tsv ctd --under X:1", "ParentIDs", stdin="a\tX:1" + "\t" * 6 + "\n")


@pytest.mark.parametrize(
    "types, expected",
    [
        ("T047", ["C9000001"]),
        ("'sign or symptom'", ["C9000002"]),
        ("'Amino Acid, Peptide, or Protein, T047'", ["C9000001", "C9000002"]),
        ("T184 --type T047", ["C9000001", "C9000002"]),
    ],
)
def test_mrconso_by_semantic_type(types, expected):
    more = "C9000002|T116|A1.4.1.2.1.7|Amino Acid, Peptide, or Protein|AT3||\n"
    Path("types").write_text((EXAMPLE_DATA / "MRSTY.RRF").read_text() + more)
    command = f"to-tsv mrconso --mrsty types {EXAMPLE_DATA}/MRCONSO.RRF --type {types}"
    assert concepts(command) == expected


def test_mistakes_with_semantic_types():
    command = "to-tsv mrconso MRCONSO.RRF --type"
    fails(f"{command} T047,Disease --mrsty MRSTY.RRF", "type 'Disease'", cwd=EXAMPLE_DATA)
    fails(f"{command} T047 --mrsty MRCONSO.RRF", "not MRSTY.RRF", cwd=EXAMPLE_DATA)
    fails(f"{command} T047", "--mrsty", cwd=EXAMPLE_DATA, status=2)
