"""What the generators share: --docs, --per-concept, headers, repeats and coprocess use."""

import random
import subprocess
from pathlib import Path

import pytest
from harness import ENV, EXAMPLE_DATA, fails, rows, run, run_everywhere

TERMS = EXAMPLE_DATA / "terminology.tsv"
GENERATORS = ["cand-cos", "cand-skip", "cand-best"]


def write(path, lines):
    Path(path).write_text("".join(f"{line}\n" for line in lines))


@pytest.mark.parametrize(
    ("document", "mention", "meant"),
    [
        ("She had renal failure (RF) for years.", "RF", "renal failure"),
        ("She had renal failure ( RF ) for years.", "rf", "renal failure"),
        ("she had renal failure (rf) for years.", "rf", "renal failure"),
        ("She had renal failure [RF; n = 3].", "RF", "renal failure"),
        ("One kind (renal failure, RF) is rare.", "RF", "renal failure"),
        ("She had renal failure (“RF”).", "RF", "renal failure"),
        ('Under the Data Protection Act ("DPA").', "DPA", "Data Protection Act"),
        ("Renal failure (RF) is rare.", "RF–related", "renal failure–related"),
        ("Renal failure (RF) is rare.", "chronic\xa0RF", "chronic renal failure"),
        ("RF (renal failure) is rare.", "RF", "renal failure"),
        ("Renal failure (RF), not rheumatic fever (RF).", "RF", "renal failure"),
        ("Renal failure (RF) is rare.", "chronic RF", "chronic renal failure"),
        ("Renal failure (RF) is rare.", "RFs", "renal failure"),
        ("Two renal failures (RFs) were seen.", "RF", "renal failures"),
        ("Renal failure (RF) is rare.", "renal failure (RF)", "renal failure (RF)"),
        ("In phenylketonuria (PKU), diet matters.", "PKU", "phenylketonuria"),
        ("In non-Hodgkin lymphoma (HL).", "HL", "non-Hodgkin lymphoma"),
        ("In ataxia-telangiectasia (A-T).", "A-T", "ataxia-telangiectasia"),
        ("An attenuated adenomatous polyp (AAP).", "AAP", "attenuated adenomatous polyp"),
        ("Families with myotonic dystrophy (DM).", "DM", "myotonic dystrophy"),
        ("Families with mucoviscidosis (CF).", "CF", "mucoviscidosis"),
        ("The CF gene. Most have cystic fibrosis.", "CF", "cystic fibrosis"),
        ("Renal failure (RF). The RF gene (RFG).", "RFG", "renal failure gene"),
        ("У неё почечная недостаточность (ПН).", "ПН", "почечная недостаточность"),
        (
            "A copolymer of N-(2-hydroxypropyl)methacrylamide (HPMA).",
            "HPMA",
            "N-(2-hydroxypropyl)methacrylamide",
        ),
        (
            "We gave DMPX (3,7-dimethyl-1-propargylxanthine).",
            "DMPX",
            "3,7-dimethyl-1-propargylxanthine",
        ),
        ("In DMF (N,N-dimethylformamide, 5 ml).", "DMF", "N,N-dimethylformamide"),
        ("A polymer (poly(lactic acid), PLA).", "PLA", "poly(lactic acid)"),
        ("Films of PLA (poly(lactic acid)).", "PLA", "poly(lactic acid)"),
        ("With benzo[a]pyrene (BaP).", "BaP", "benzo[a]pyrene"),
        ("With (S)-methyl dopa (MD).", "MD", "(S)-methyl dopa"),
        ("By 2,4-dichlorophenol (2,4-DCP).", "2,4-DCP", "2,4-dichlorophenol"),
        ("Both have HFM (hand, foot, mouth).", "HFM", "hand, foot, mouth"),
        ("Ten had anterior infarction (ANT-MI).", "ANT-MI", "anterior infarction"),
        ("Ten had inferior infarction (INF-MI).", "INF-MI", "inferior infarction"),
        ("She had renal failure (RF,n=3).", "RF", "renal failure"),
        ("She had renal failure (RF (n = 3)).", "RF", "renal failure"),
        ('She had "renal failure" (RF).', "RF", "renal failure"),
        ("At the ataxia-telangiectasia (AT) locus.", "AT", "ataxia-telangiectasia"),
        ("Ten with Prader-Willi syndrome (PWS).", "PWS", "Prader-Willi syndrome"),
        ("Gout (rare) flares (RF).", "RF", "RF"),
        ("Angelman syndrome (AS) is rare.", "gout as such", "gout as such"),
        ("Renal colic. Failure (RF) is rare.", "RF", "RF"),
        ("A severe renal failure (rare).", "rare", "rare"),
        ("She had gout (BMI) too.", "BMI", "BMI"),
        ("Most have renal failure (RF", "gout", "gout"),
    ],
)
def test_a_mention_is_searched_for_as_its_document_means_it(document, mention, meant):
    write("docs", [f"d\t{document}"])
    write("terms", [*TERMS.read_text().splitlines(), f"X1\t{meant}", "X2\tinfarction"])
    found = rows(run("cand-cos -d terms --docs docs -k 1", f"d\t{mention}\n").out)
    assert found[0][:4] == ["d", mention, "1", "1"]
    assert found[0][5].lower() == meant.lower()


@pytest.mark.parametrize("tool", GENERATORS)
@pytest.mark.parametrize("labels", ["", "7\t9\tDisease\tC99\t"])
def test_each_document_has_its_own_meaning(tool, labels):
    write("docs", ["a\tIn renal failure (RF).", "b\tRheumatic fever (RF).", "c\tRF.", "a\tMore."])
    mentions = "".join(f"{name}\t{labels}RF\n" for name in "abcab" * 400)
    done = run_everywhere(f"{tool} {{j}} -d {TERMS} --docs docs -k 1", mentions)
    assert [row[-2] for row in rows(done.out)] == ["C06", "C07", "C07", "C06", "C07"] * 400
    assert ["\t".join(row[:-4]) for row in rows(done.out)] == mentions.splitlines()


@pytest.mark.parametrize("tool", GENERATORS)
def test_documents_that_do_not_fit_are_refused(tool):
    write("docs", ["a\tText."])
    write("bare", ["Text."])
    command = f"{tool} -d {TERMS} --docs"
    fails(f"{command} docs", ":2: document 'b' is not in docs", stdin="a\tgout\nb\tgout\n")
    fails(f"{command} docs", ":1:", "its document's id", stdin="gout\n")
    fails(f"{command} bare", "bare:1:", "needs its id", stdin="a\tgout\n")
    fails(f"{command} absent", "absent", stdin="a\tgout\n")


@pytest.mark.parametrize("tool", GENERATORS)
def test_headers_and_files_saved_on_windows(tool):
    Path("docs").write_bytes("\ufeffid\ttext\r\n\r\nd\tRenal failure (RF)".encode())
    done = run(f"{tool} -H --text said -d {TERMS} --docs docs -k 1", "said\tdoc\r\nRF\td\r\n")
    header, row = rows(done.out)
    assert header == ["doc", "said", "rank", "score", "ids", "name"]
    assert row[:3] + row[4:] == ["d", "RF", "1", "C06", "Renal failure"]


@pytest.mark.parametrize("tool", GENERATORS)
def test_a_coprocess_answers_each_line_at_once(tool):
    command = [tool, "-d", TERMS, "--docs", EXAMPLE_DATA / "notes.tsv", "-k1", "--end-mark"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, env=ENV, bufsize=0) as process:
        for line, name in [("n2\tRF", "Renal failure"), ("", None), ("n3\tgout", "Gout")] * 2:
            process.stdin.write(f"{line}\n".encode())
            if name:
                assert process.stdout.readline().decode().endswith(f"\t{name}\n")
            assert process.stdout.readline() == b"\n"
    assert process.returncode == 0


@pytest.mark.parametrize(
    "tool", ["cand-cos", "cand-cos --weight tfidf", "cand-skip", "cand-emb -v vectors", "cand-emb"]
)
@pytest.mark.parametrize("k", [1, 3, 12])
def test_per_concept_is_the_list_of_names_without_repeats(tool, k):
    chance = random.Random(k)

    def word():
        """Letters that are words have the same vector in any order."""
        return (" " * ("-v" in tool)).join(chance.choices("abc", k=chance.randint(3, 9)))

    # Most names belong to two concepts, which crowd out the rest.
    concepts = [f"C{min(chance.randint(0, 20), chance.choice([0, 1, 20]))}" for _ in range(1500)]
    write("terms", [f"{concept}|alt{concept}\t{word()}" for concept in concepts])
    write("vectors", ["a 1 0 .2", "b .3 1 0", "c 0 .1 1"])
    if tool == "cand-emb":
        run("link-train -d terms -o linker && mv linker terms")
    mentions = "".join(f"{number}\t{word()}\n" for number in range(20))
    expected, seen, ranks = [], {}, {}
    for number, text, rank, score, ids, name in rows(run(f"{tool} -d terms -k 1500", mentions).out):
        ranks[number] = ranks.get(number, 0) + 1
        assert int(rank) == ranks[number]
        taken = seen.setdefault(number, set())
        for concept in ids.split("|")[::2]:
            if concept not in taken and len(taken) < k:
                taken.add(concept)
                own = f"{concept}|alt{concept}"
                expected.append([number, text, str(len(taken)), score, own, name])
    done = run_everywhere(f"{tool} {{j}} -d terms --per-concept -k {k}", mentions)
    assert rows(done.out) == expected


@pytest.mark.parametrize("tool", ["cand-cos", "cand-best"])
def test_long_and_odd_documents(tool):
    pieces = ["(", "a (AB) ", "é(é", "AB CD ", "renal ", "(RF,", "x" * 70 + " "]
    write("docs", [f"d\t{piece * 20000} renal failure (RF)" for piece in pieces] + ["e\t"])
    done = run(f"{tool} -d {TERMS} --docs docs -k 1", "d\tRF\ne\tRF\n" * 2000)
    assert [row[-2] for row in rows(done.out)] == ["C06", "C07"] * 2000


def test_tokenised_documents_are_pointed_out():
    notes = EXAMPLE_DATA / "notes.tsv"
    assert "raw text" in run(f"cand-cos -d {TERMS} --docs <(tokenize {notes})", "n2\tRF\n").err
    assert not run(f"cand-cos -d {TERMS} --docs {notes}", "n2\tRF\n").err


def test_documents_without_labels_are_named_by_their_lines():
    write("docs", ["Rheumatic fever (RF).", "", "In renal failure (RF)."])
    found = rows(run(f"cand-cos -d {TERMS} --docs docs -k 1", "3\tRF\n1\tRF\n").out)
    assert [row[-2] for row in found] == ["C06", "C07"]


@pytest.mark.parametrize("tool", ["cand-cos", "cand-emb -v vectors", "cand-best"])
def test_a_least_score_in_percent_is_refused(tool):
    fails(f"{tool} -d {TERMS} --min 70", "as a fraction", status=2)


def test_a_title_in_a_field_of_its_own_is_part_of_the_document():
    Path("terms").write_text("C1\tRenal failure\nC2\tRF\n")
    Path("docs").write_text("n\tRenal failure (RF) in adults\tThe RF led to anemia.\n")
    assert rows(run("cand-cos -d terms --docs docs -k 1", "n\tRF\n").out)[0][-2] == "C1"
