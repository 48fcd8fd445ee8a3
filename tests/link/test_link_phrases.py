"""What tells two names apart is never thrown away, with and without training."""

import itertools
import random
from pathlib import Path

import pytest
from harness import data, rows, run


def write(path, lines):
    Path(path).write_text("".join(f"{line}\n" for line in lines))


def answers(terms, mentions, options="-k 2"):
    """For each mention, its candidates as (ids, score, name)."""
    text = "".join(f"{number}\t{mention}\n" for number, mention in enumerate(mentions))
    found = [[] for _ in mentions]
    for row in rows(run(f"cand-best -d {terms} {options}", text).out):
        if row[-4] != "0":
            found[int(row[0])].append((row[-2], float(row[-3]), row[-1]))
    return found


def winner(candidates):
    """The ids that are alone in first place."""
    assert candidates and (len(candidates) == 1 or candidates[0][1] > candidates[1][1]), candidates
    return candidates[0][0]


def every_form(lines):
    """The terminology, a linker of it, and one that knows a mention of some other concept."""
    write("terms", [*lines, "Z\tzymosis"])
    write("known", ["Z\tzymotic"])
    run("link-train -d terms -o linker; link-train -d terms --known known -o taught")
    return ["terms", "linker", "taught"]


PAIRS = [
    ("lung to liver metastasis", "liver to lung metastasis", "lung-to-liver metastases"),
    ("chronic obstructive lung disease", "lung disease", "obstructive chronic lung disease"),
    ("CD4- T cell", "CD4+ T cell", "CD4- T cells"),
    ("CD4+ T cell", "CD4- T cell", "CD4-positive T cells"),
    ("CD4− T cell", "CD4 T cell", "CD4(-) T cells"),
    ("CD4+ CD8- thymocyte", "CD4- CD8+ thymocyte", "CD4+ CD8- thymocytes"),
    ("CD4-CD25+ T cell", "CD4+CD25- T cell", "CD4- CD25+ T cells"),
    ("CD3-CD4-CD8- cell", "CD3+CD4-CD8- cell", "CD3- CD4- CD8- cells"),
    ("ER+/PR- tumor", "ER-/PR+ tumor", "PR- ER+ tumor"),
    ("(±)-catechin", "(+)-catechin", "(+/-) catechin"),
    ("age >= 18", "age > 18", "age ≥ 18"),
    ("4-chloro-2-nitrophenol", "2-chloro-4-nitrophenol", "2-nitro-4-chlorophenol"),
    ("heparin 10000 units", "heparin 10 units", "heparin 10 000 units"),
    ("omega 3 500 mg", "omega 3500 mg", "omega-3 500mg"),
    ("atropine 0.1% drop", "atropine 1% drop", "atropine 0·1% drops"),
    ("CuSO4 5H2O", "CuSO4.5 H2O", "CuSO4·5H2O"),
    ("thyroxine 25 mcg", "thyroxine 25 mg", "thyroxine 25 micrograms"),
    ("anti-inflammatory drug", "inflammatory drug", "antiinflammatory drugs"),
    ("mouse", "rice", "mice"),
    ("C# developer", "C++ developer", "C# developers"),
    ("C++ developer", "C developer", "developer, C++"),
    ("5' end", "5 end", "5′ ends"),
    ("(-)-menthol", "(+)-menthol", "(-) menthol"),
    ("warfarin 0.5 mg tablet", "warfarin 5 mg tablet", "warfarin .5 mg"),
    ("warfarin 5 mg tablet", "warfarin 0.5 mg tablet", "warfarin 5.0 mg"),
    ("warfarin 2.5 mg", "warfarin 25 mg", "warfarin 2.50mg"),
    ("heparin 1000 units", "heparin 1 units", "heparin 1,000 unit"),
    ("2,4-dichlorophenol", "2,6-dichlorophenol", "2, 4 dichlorophenol"),
    ("COX-2", "COX-1", "COX2"),
    ("H1N2", "H2N1", "H1 N2"),
    ("glycogenosis 2b", "glycogenosis 2a", "glycogenosis IIb"),
    ("migraine without aura", "migraine with aura", "migraine w/o aura"),
    ("migraine with aura", "migraine without aura", "migraine w/ aura"),
    ("non-small cell cancer", "small cell cancer", "nonsmall cell cancers"),
    ("hypokalemic paralysis", "hyperkalemia paralysis", "hypokalemia paralysis"),
    ("TNF-alpha", "TNF-beta", "TNF-a"),
    ("TNF-beta", "TNF-alpha", "TNFß"),
    ("TNF-alpha", "TNF-beta", "TNFα"),
    ("ALL", "all", "ALL"),
    ("all", "ALL", "all"),
    ("all", "ALL", "All"),
    ("Co", "CO", "Co"),
    ("Crohn disease", "chronic disease", "Chron's disease"),
    ("hepatitis", "hepatic", "hepatitises"),
    ("spread from liver to lung", "spread from lung to liver", "spread to lung from liver"),
    ("codeine 5 mg aspirin 10 mg", "codeine 10 mg aspirin 5 mg", "aspirin 10 mg codeine 5 mg"),
    ("Gram-negative bacteria", "Gram-positive bacteria", "Gram- bacteria"),
    ("CD4-CD8+ T cell", "CD4+CD8+ T cell", "CD4-CD8+ T cells"),
    ("chromosome X", "chromosome 10", "X chromosome"),
    ("factor X", "factor V", "factor 10"),
    ("trisomy 18", "trisomy 13", "trisomy eighteen"),
    ("aspirin 2.5 mg", "aspirin 5 mg", "aspirin 2,5 mg"),
    ("aspirin 0.5 mg", "aspirin 2 mg", "aspirin 1/2 mg"),
    ("aspirin 0.5 mg", "aspirin 1 mg", "aspirin ½ mg"),
    ("aspirin 5 mcg", "aspirin 5 mg", "aspirin 5 µg"),
    ("ulcer without bleeding", "ulcer with bleeding", "ulcer w/out bleeding"),
    ("TNF-alpha", "TNF-beta", "TNFa"),
    ("IFN-gamma", "IFN-alpha", "IFNgamma"),
    ("NF-kappa B", "NF-gamma B", "NF-kB"),
    ("AT", "T cell", "A-T"),
    ("CAT", "cat", "CATs"),
    ("cat", "CAT", "Cats"),
    ("Co poisoning", "CO poisoning", "Co poisonings"),
    ("sulfate", "sulphite", "sulphate"),
]


@pytest.mark.parametrize(("right", "wrong", "mention"), PAIRS)
def test_the_name_that_agrees_is_first(right, wrong, mention):
    for terms in every_form([f"wrong\t{wrong}", f"right\t{right}", "other\tsomething else"]):
        assert winner(answers(terms, [mention])[0]) == "right"


@pytest.mark.parametrize(
    ("name", "mention"),
    [
        ("non-Hodgkin lymphoma", "Hodgkin lymphoma"),
        ("Hodgkin lymphoma", "non-Hodgkin lymphoma"),
        ("migraine with aura", "migraine without aura"),
        ("familial hyperkalemic periodic paralysis", "familial hypokalemic periodic paralysis"),
        ("stable angina pectoris", "unstable angina pectoris"),
        ("warfarin sodium 5 mg oral tablet", "warfarin sodium 0.5 mg oral tablet"),
        ("CD4+ memory T cell", "CD4- memory T cell"),
        ("liver to lung metastasis", "lung to liver metastasis"),
        ("WAS", "was"),
        ("cefazolin 1 mg injection", "cefazolin 1 g injection"),
        ("anti-inflammatory drug", "inflammatory drug"),
        ("pre-operative wound care", "post-operative wound care"),
        ("postoperative wound care", "preoperative wound care"),
        ("smoker", "never smoker"),
        ("小细胞肺癌", "非小细胞肺癌"),
        ("ethanol", "methanol"),
        ("sodium nitrate", "sodium nitrite"),
        ("dopamine agonist", "dopamine antagonist"),
        ("chest pain", "absence of chest pain"),
        ("chest pain", "denies chest pain"),
        ("absent tendon reflexes", "tendon reflexes"),
        ("wheat flour", "wheat flour-free"),
        ("fracture of left femur", "fracture of right femur"),
    ],
)
def test_a_name_that_says_otherwise_is_unlikely(name, mention):
    for terms in every_form([f"C1\t{name}", "C2\tgout", "C3\tsore throat"]):
        itself, other = answers(terms, [name, mention])
        sure = 0.9 if " " in name else 0.7  # known mentions show that one word is often vague
        assert itself[0][1] > sure and all(score < 0.5 for _, score, _ in other)


@pytest.mark.parametrize(
    ("mention", "names", "language"),
    [
        ("BRCA1/2", "BRCA1|BRCA2", "en"),
        ("CDK1, 2 and 4", "CDK1|CDK2|CDK4", "en"),
        ("COX-1 and -2 inhibitors", "COX-1 inhibitor|COX-2 inhibitor", "en"),
        ("hypo- and hyperthyroidism", "hypothyroidism|hyperthyroidism", "en"),
        ("Leber- und Lungenkrebs", "Leberkrebs|Lungenkrebs", "de"),
        ("Heparin 5.000 IE", "Heparin 5000 IE", "de"),
        ("keinen Husten", "", "de"),
    ],
)
def test_the_answers_are_just_these_names(mention, names, language):
    wanted = names.split("|") if names else []
    write("terms", [*wanted, "BRCA12", "CDK3", "Heparin 5 IE", "Husten"])
    found = answers("terms", [mention], f"--min .5 --language {language}")[0]
    assert sorted(name for _, _, name in found) == sorted(wanted)


def test_known_mentions_of_one_order_do_not_take_the_other():
    write("terms", ["A\tleft to right shunt", "B\tright to left shunt", "C\tgout"])
    write("known", [f"d{number}\tA\tleft to right shunt" for number in range(5)])
    assert winner(answers("terms", ["right-left shunt"], "--known known")[0]) == "B"


def test_opposed_prefixes_are_learnt():
    roots = ["rotation", "version", "flexion", "cardia", "gyration"]
    shown = [f"{side}{root}\t{side}{root}" for root in roots for side in ("levo", "dextro")]
    same = [f"{root}\t{side}{root}" for root in roots for side in ("levo", "dextro")]
    for lines, is_opposed in [(shown, True), (same, False)]:
        write("terms", [*lines, "C\tmild dextroscoliosis"])
        found = run("cand-best -d terms -k 1 --explain", "mild levoscoliosis\n").out
        assert ("opposite=" in found) == is_opposed


def test_an_exact_name_is_first_among_all_its_orders():
    names = ["-".join(order) for order in itertools.permutations("Ala Gly Leu Pro Ser Val".split())]
    for terms in every_form(f"P{number}\t{name}" for number, name in enumerate(names)):
        found = answers(terms, names[::7])
        assert [winner(own) for own in found] == [f"P{i}" for i in range(0, 720, 7)]


def invent_words(chance, count):
    return ["".join(chance.choices("bdgklmnprt", k=3)) + "o" + "".join(chance.choices("bdgkm", k=2))
            for _ in range(count)]  # fmt: skip


@pytest.mark.parametrize("seed", range(2))
def test_an_exact_name_is_always_first(seed):
    chance = random.Random(seed)
    pieces = invent_words(chance, 6) + "1 2 2.0 ii a + of and not , / ( 's non- s w/o".split()
    names = {
        "".join(piece + chance.choice(["", " ", " ", "-"]) for piece in chance.choices(pieces, k=k))
        .strip()
        for k in chance.choices(range(1, 6), k=500)
    }  # fmt: skip
    names = sorted(names)
    concepts = [f"C{chance.randrange(150)}" for _ in names]
    for terms in every_form(map("\t".join, zip(concepts, names, strict=True))):
        assert [winner(own) for own in answers(terms, names)] == concepts


@pytest.mark.parametrize("seed", range(2))
def test_swapping_a_sign_number_or_order_swaps_the_winner(seed):
    chance = random.Random(seed)
    lines, mentions, expected = [], [], []
    for number in range(60):
        a, b, c = invent_words(chance, 3)
        x, y = chance.sample(["1", "2", "12", "0.5", "5", "21", "1.2"], 2)
        pair = chance.choice(
            [
                (f"{a}4+ {b}", f"{a}4- {b}"),
                (f"{a} {x} {b}", f"{a} {y} {b}"),
                (f"{a} {x} {c} {y} {b}", f"{a} {y} {c} {x} {b}"),
                (f"{a} to {c} {b}", f"{c} to {a} {b}"),
                (f"{a} {c} {b}", f"{c} {a} {b}"),
                (f"{a} with {b}", f"{a} without {b}"),
            ]
        )
        # The first has the advantage of further names, and the second of being preferred.
        lines += [f"A{number}\t{a}{b}", f"A{number}\t{pair[0]}", f"B{number}\t{pair[1]}"]
        mentions += [f"{name}s" for name in pair]
        expected += [f"A{number}", f"B{number}"]
    for terms in every_form(lines):
        assert [winner(own) for own in answers(terms, mentions)] == expected


def test_real_names_of_diseases():
    run(f"""to-tsv ctd {data("link/medic/medic.tsv.gz")} > terms
        to-tsv pubtator {data("link/ncbi/NCBItrainset_corpus.txt")} > known
        link-train -d terms --known known -o linker""")
    firsts = {
        "type2 diabetes": {"MESH:D003924"},
        "migraine w/o aura": {"MESH:D020326"},
        "ß-thalassemia": {"MESH:D017086"},
        "Chron's disease": {"MESH:D003424"},
        "hepatic and renal failure": {"MESH:D017093", "MESH:D051437"},
    }
    for terms in ("terms", "linker"):
        found = answers(terms, list(firsts), "-k 3")
        for own, concepts in zip(found, firsts.values(), strict=True):
            assert {ids.split("|")[0] for ids, _, _ in own[: len(concepts)]} == concepts, own
        ataxias, opposite, verb = answers(
            terms, ["spinocerebellar ataxias 1 and 2", "hypothyroxinemia", "was"], "--min .5"
        )
        assert sorted(name[-2:] for _, _, name in ataxias) == [" 1", " 2"]
        assert not opposite and not verb


def test_a_document_does_not_lift_an_unrelated_concept():
    write("docs", ["0\tWatery stool came after water. The water was bad, so boil water."])
    for terms in every_form(["W\twater", "D\tdiarrhea", "D\tloose watery stools", "G\tgout"]):
        alone, in_text = (answers(terms, ["Watery stool"], more)[0] for more in ("", "--docs docs"))
        assert winner(in_text) == "D"
        assert dict(row[:2] for row in in_text).get("W", 0) <= dict(row[:2] for row in alone).get(
            "W", 0
        )
