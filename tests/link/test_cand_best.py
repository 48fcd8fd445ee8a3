import random
from pathlib import Path

import pytest
from harness import EXAMPLE_DATA, data, fails, rows, run, run_everywhere

TERMS = EXAMPLE_DATA / "terminology.tsv"
NOTES = EXAMPLE_DATA / "notes.tsv"


def write(path, lines):
    Path(path).write_text("".join(f"{line}\n" for line in lines))


def ranked(mention, options="", terms=TERMS):
    return [row[-2] for row in rows(run(f"cand-best -d {terms} {options}", f"{mention}\n").out)]


def weights(options):
    run(f"cand-best {options} --write-weights weights")
    return {name: float(weight) for name, weight in rows(Path("weights").read_text())}


@pytest.mark.parametrize(
    ("names", "mention"),
    [
        (["tumour of the lung", "lung tumor risk"], "Lung tumors"),
        (["haemolytic anaemia", "hemolytic anemia test"], "hemolytic anemia"),
        (["Henry VIII", "Henry 18"], "henry 8"),
        (["second world war", "first world war"], "World War II"),
        (["clubfoot", "foot"], "club foot"),
        (["Ohm law", "Ohm s"], "Ohm’s law"),
        (["slaughterer", "slaughter"], "slaughterer"),
        (["force out", "out force"], "force out"),
        (["gout", "goat"], "GOUT"),
        (["halibut", "habit"], "halbiut"),
        (["New_York", "Newark"], "new york"),
        (["рак лёгкого", "рак кожи"], "лёгкого рак"),
        (["肺癌", "胃癌"], "肺癌"),
        (["+", "-"], "+"),
        (["AND", "OR"], "and"),
    ],
)
def test_variants_of_a_name_find_it_first(names, mention):
    write("terms", [f"wrong\t{names[1]}", f"right\t{names[0]}"])
    assert ranked(mention, terms="terms")[0] == "right"


def test_an_acronyms_case_counts():
    write("terms", ["A\tAids", "B\tAIDS syndrome", "B\tAIDS-1", "C\tAiDS 1"])
    assert ranked("AIDS-1", terms="terms")[0] == "B"


def test_an_ambiguous_name_goes_by_its_document_and_else_by_preference():
    write("terms", ["M\tquicksilver metal", "M\tmercury", "P\tMercury", "P\tinnermost planet"])
    write("docs", ["1\tMercury is also called quicksilver metal.", "2\tNothing more."])
    assert ranked("1\tmercury", "--docs docs", "terms") == ["M", "P"]
    assert ranked("2\tmercury", "--docs docs", "terms") == ["P", "M"]


def test_synonyms_are_learnt_from_the_terminology():
    shown = [f"{noun}\t{word} {noun}" for noun in "abcdefgh" for word in ("lunar", "moon")]
    names = ["right\tmoon rover", "wrong\tlawn rover"]
    write("terms", names + shown)
    write("plain", names + shown[::2])
    assert ranked("lunar rover", terms="terms")[0] == "right"
    assert ranked("lunar rover", terms="plain")[0] == "wrong"


@pytest.mark.parametrize(
    ("mention", "concepts"),
    [
        ("breast and ovarian cancers", {"C01", "C02"}),
        ("lung, breast or ovarian cancer", {"C01", "C02", "C03"}),
        ("heart/kidney failure", {"C06", "C08"}),
        ("cancer of the lung and breast", {"C01", "C03"}),
    ],
)
def test_each_part_of_a_list_is_found(mention, concepts):
    assert set(ranked(mention, f"-k {len(concepts)}")) == concepts


@pytest.mark.parametrize("long_form", ["renal failure", "renal graft failure"])
def test_a_definition_beats_a_name_and_known_mentions(long_form):
    write("docs", [f"d\tAfter rheumatic fever came {long_form} (RF)."])
    write("known", [f"{number}\tC07\tRF" for number in range(30)])
    assert ranked("d\tRF")[0] == "C07"
    assert ranked("d\tRF", "--docs docs")[0] == "C06"
    assert ranked("d\tRF", "--docs docs --known known")[0] == "C06"
    assert "C07" in ranked("d\tRF", "--docs docs")


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("C12\tpodagra", ""),
        ("d\t0\t7\tDisease\t C12 \tPodagra", ""),
        ("C12\tremark\tpodagra", "--gold 1"),
        ("C12+C99\tpodagra", ""),
    ],
)
def test_known_mentions_are_names(line, options):
    write("known", [line])
    done = run(f"cand-best -d {TERMS} --known known {options} -k 1", "podagras\n")
    assert rows(done.out)[0][-2:] == ["C12", "Gout"]


def test_known_mentions_settle_an_ambiguous_name_by_any_id():
    write("terms", ["A\tbank", "B|B2\tshore", "B|B2\tbank"])
    write("known", ["1\tB2\tbank", "2\tB\tBank"])
    assert ranked("bank", terms="terms") == ["A", "B|B2"]
    assert ranked("bank", "--known known", "terms") == ["B|B2", "A"]


def invent(seed, count=300):
    """Writes a terminology, and returns its names by concept."""
    chance = random.Random(seed)
    words = ["".join(chance.choices("bdgklmnoprtu", k=6)) for _ in range(120)]
    names = [[" ".join(chance.sample(words, 2)) for _ in range(3)] for _ in range(count)]
    write("terms", [f"C{i}\t{name}" for i, own in enumerate(names) for name in own])
    return names


def test_the_fit_learns_a_convention_that_the_built_in_weights_lack():
    names = invent(1)
    # Each mention is nearest to a numbered concept, but means the plain one.
    with open("terms", "a") as terms:
        terms.writelines(f"N{i}\t{own[0]} 2\n" for i, own in enumerate(names))
    mentions = [f"{i}\tC{i}\t{own[0]} 2 zq" for i, own in enumerate(names)]
    write("known", mentions[:200])
    write("unseen", mentions[200:])
    score = "-k 1 unseen | coverage --no-header -k 1 | cut -f 2"
    assert float(run(f"cand-best -d terms {score}").out) < 0.1
    assert float(run(f"cand-best -d terms --known known {score}").out) > 0.9
    before, after = weights("-d terms"), weights("-d terms --known known")
    assert after["lacks-mark"] > 0 > before["lacks-mark"]
    assert after["same-case"] == before["same-case"]


def test_an_answer_depends_only_on_the_mention_and_its_document():
    names = invent(2)
    chance = random.Random(2)
    write("docs", [f"{i}\t{' and '.join(chance.choice(names))} (XY)." for i in range(20)])
    mentions = [
        [str(chance.randrange(20)), f"C{i}", chance.choice([own[0][1:], "XY", " or ".join(own)])]
        for i, own in enumerate(names)
    ]
    write("known", map("\t".join, mentions[:100]))
    write("mentions", map("\t".join, mentions))
    write("other", [f"{doc}\tC0\t{text}" for doc, _, text in reversed(mentions)])
    command = "cand-best --docs docs --known known --digits 17 -k 3"
    done = run_everywhere(f"{command} {{j}} -d terms mentions")
    other = run(f"{command} -d terms other | cut -f 1,3- | sort").out
    assert run("cut -f 1,3- | sort", done.out).out == other
    run("ngram-index terms > tsv; ngram-index --pack -o packed terms")
    for index in ("tsv", "packed"):
        assert run(f"{command} -d {index} mentions").out == done.out


def test_any_k_gives_a_prefix_of_one_list_of_distinct_concepts():
    write("terms", [f"C{i // 3}\tcommon name {i}" for i in range(3000)])
    whole = rows(run("cand-best -d terms --min 0 --digits 17", "common name 7\n").out)
    scores = [float(row[2]) for row in whole]
    assert len({row[3] for row in whole}) == len(whole) == 1000
    assert scores == sorted(scores, reverse=True) and 0.8 < scores[0] <= 1
    for k in (1, 64, 200, 700):
        done = run(f"cand-best -d terms -k {k} --digits 17", "common name 7\n")
        assert rows(done.out) == whole[:k]
    assert rows(run("cand-best -d terms --min .5 --digits 17", "common name 7\n").out) == whole[:1]


def test_no_candidate_and_odd_mentions():
    mentions = ["zzz", "", "?!", "and or and", "gout " * 13000, "a/" * 9000, "x" * 65000]
    text = "".join(f"n1\t{mention}\n" for mention in mentions)
    found = rows(run(f"cand-best -d {TERMS} -k 1", text).out)
    assert [row[1] for row in found] == mentions
    assert found[0][2:] == found[1][2:] == ["0", "", "", ""] and found[4][4] == "C12"
    assert len(rows(run(f"cand-best -d {TERMS} --docs {NOTES} -k 1", text).out)) == len(mentions)
    fails(f"cand-best -d {TERMS}", "64 KiB", stdin="x" * 70000)


def test_vectors_find_a_name_with_no_letters_in_common():
    write("vectors", ["gout 1 0", "podagra 0.9 0.1", "anaemia 0 1"])
    assert "C12" not in ranked("podagra")
    assert ranked("podagra", "-v vectors")[0] == "C12"


def test_known_mentions_that_do_not_fit():
    command = f"cand-best -d {TERMS} --known known"
    for lines, message in [
        ([], "no known mentions"),
        (["gout"], "needs its gold ids"),
        (["D12\tgout"], "whose ids look like 'C"),
    ]:
        write("known", lines)
        fails(command, "known", message, stdin="gout\n")
    write("known", ["C12\tpodagra", "NA\tunseen", "-1\tthing", "Z9\tother"])
    assert "such as 'Z9': 1" in run(command, "gout\n").err
    fails(f"cand-best -d {TERMS} --gold 1", "--known", status=2)


def test_every_name_of_an_ontology_finds_itself():
    run(f"to-tsv obo {data('link/symp.obo')} > terms")
    found = rows(run("cand-best -d terms -k 1 terms").out)
    assert len(found) > 1000 and all(row[1].lower() == row[5].lower() for row in found)


def test_accuracy_on_held_out_training_documents():
    corpus = data("link/ncbi/NCBItrainset_corpus.txt")
    run(f"""to-tsv ctd {data("link/medic/medic.tsv.gz")} > medic
        to-tsv pubtator --documents {corpus} > docs
        to-tsv pubtator {corpus} | awk '{{ print > ($1 % 5 ? "known" : "held-out") }}'""")
    for options, top_1, top_16 in [("", 0.82, 0.94), ("--known known", 0.9, 0.975)]:
        run(f"cand-best -d medic --docs docs {options} -k 16 held-out > candidates")
        assert float(rows(run("coverage --match any -k 1 candidates").out)[1][1]) > top_1
        assert float(rows(run("coverage -k 16 candidates").out)[1][1]) > top_16


def test_greek_letters_and_accents_find_their_ascii_names():
    names = ["alpha-thalassemia", "beta-thalassemia", "Sjogren syndrome", "Sjogreen syndrome"]
    Path("names").write_text("".join(name + "\n" for name in names))
    done = run("cand-best -d names -k 1", "α-thalassemia\nβ thalassaemia\nSjögren's syndrome\n")
    assert [row[-1] for row in rows(done.out)] == names[:3]
