"""find-mentions with names alone."""

import random
import subprocess
from pathlib import Path

import pytest
from find_oracle import find
from harness import ENV, VARIANT, fails, rows, run, run_everywhere


def write(path, lines):
    Path(path).write_text("".join(f"{line}\n" for line in lines))


def found(names, text):
    write("terms", [f"C{number}\t{name}" for number, name in enumerate(names.split("|"))])
    mentions = rows(run("find-mentions -d terms", f"d\t{text}\n").out)
    assert all(text[int(start) : int(end)] == said for _, start, end, said in mentions)
    return "|".join(row[-1] for row in mentions)


@pytest.mark.parametrize(
    ("names", "text", "mentions"),
    [
        # Whole words, leftmost and longest.
        ("gout", "Gouty ragout, GOUT.", "GOUT"),
        ("cancer|breast cancer|cancer risk", "breast cancer risk", "breast cancer"),
        ("renal failure syndrome|failure", "renal failure signs", "failure"),
        ("breast cancer", "In the breast. Cancer of the breast, cancer.", ""),
        ("type 1", "type 12, type 1", "type 1"),
        ("5 mg|5 ml", "0.5 mg, .5 mg, 2,5 mg, in 1999. 5 ml", "5 ml"),
        ("4-nitrophenol|2,4-D", "3,4-nitrophenol, 2,4-D", "2,4-D"),
        ("Nav 1|Nav|IL-2|BRCA1", "Nav 1.5, IL-2,4 and BRCA1.7", "Nav|IL-2|BRCA1"),
        ("Hodgkin lymphoma|lymphoma", "Non-Hodgkin lymphoma", "lymphoma"),
        ("smoker|non-smoker|user", "non-smokers, non-users, canon-user", "non-smokers|user"),
        # Signs.
        ("C++|C#|C", "C++, C# and C", "C++|C#|C"),
        ("CD4+ T cell|CD4 T cell", "CD4- T cells, CD4+ T-cells", "CD4+ T-cells"),
        ("(S)-ketamine", "in (S)-ketamine and (R)-ketamine", "(S)-ketamine"),
        ("+|1|1984", "1 + 1984", "1984"),
        # Plurals and possessives.
        ("ovary|neoplasms|virus", "ovaries, neoplasm, viruses", "ovaries|neoplasm|viruses"),
        ("metastasis|club foot|fistula", "metastases, club feet", "metastases|club feet"),
        ("mas|wa|infection", "mass was infected", ""),
        ("Crohn disease|Graves' eye", "Crohn’s disease, Graves eye", "Crohn’s disease|Graves eye"),
        ("Crohn's disease", "Crohnʼs disease, Crohn´s disease, Crohn`s disease", None),
        ("Parkinson's|gout", "Parkinson's and gout's cause", "Parkinson's|gout"),
        # Hyphens.
        ("x-ray|heart attack", "X ray, xray, heart–attacks", "X ray|xray|heart–attacks"),
        ("autoimmune thyroiditis|IL2", "auto-immune thyroiditis, IL-2", None),
        ("vitamin B12|acute hepatitis", "vitamin B-12, acute hepa-titis", None),
        ("type 12|heart attack", "type 1-2, heart - attack", ""),
        ("cancer", "cancer-prone", "cancer"),
        # Other spellings.
        ("Failure, Renal", "renal failure; failure, renal", "renal failure|failure, renal"),
        ("tumor|Meniere|TNF-alpha", "tumours, Ménière, TNF-α", "tumours|Ménière|TNF-α"),
        ("beta-carotene|interferon ß", "ß-carotene, interferon beta", None),
        ("von Hippel-Lindau disease", "von Hippel-Lindau (VHL) disease", None),
        # Acronyms.
        ("ALL|AS|AIDS", "all ALL, as As ASs, aids AID AIDS", "ALL|ASs|AIDS"),
        ("ALL|all|Ms|MS", "all All, ms Ms MS", "all|All|Ms|MS"),
        ("As|vWD|ЦП", "as As, VWD vWD, цп ЦП", "As|vWD|ЦП"),
        ("CADASIL|RENAL FAILURE|Flu", "cadasil, renal failure, flu", "cadasil|renal failure|flu"),
        # Short forms.
        ("renal failure", "RF first. Renal failure (RF), rf, RFs", "RF|Renal failure|RF|RFs"),
        ("RF|gout", "Radio frequency (RF) and RF-induced gout", "gout"),
        ("RF|RF syndrome", "Radio frequency (RF). RF syndrome", "RF syndrome"),
        ("ataxia telangiectasia", "ataxia-telangiectasia (A-T), A-T", None),
        ("renal failure", "RF (renal failure) or RF", "RF|renal failure|RF"),
        ("Cowden disease", "Cowden disease (CS), CS, non-CS", "Cowden disease|CS|CS"),
        ("diabetes|vitamin D", "diabetes (SD), vitamin D (IU), SD", "diabetes|vitamin D"),
        ("heart failure", "heart failure (HR 1.2)", "heart failure"),
        ("cancer|CA", "cancer antigen (CA)", "cancer"),
        ("WT1|Wilms tumor", "The Wilms tumor suppressor (WT1). WT1", "Wilms tumor"),
        # Folding that changes lengths, and scripts without spaces.
        ("fibrosis|straße|gout", "İİ ﬁbrosis 😀 STRASSE ＧＯＵＴ", "ﬁbrosis|STRASSE|ＧＯＵＴ"),
        ("café|gout", "cafe\u0301 go\xadut\xa0gout™", "cafe\u0301|go\xadut|gout"),
        ("糖尿病|2型糖尿病|ガン", "患者有2型糖尿病和糖尿病、ｶﾞﾝです", "2型糖尿病|糖尿病|ｶﾞﾝ"),
        ("มะเร็ง|gout", "เป็นมะเร็งปอด 有gout症", "มะเร็ง|gout"),
    ],
)
def test_what_is_a_mention(names, text, mentions):
    if mentions is None:  # each part of the text, and a short form in brackets at a name's end
        mentions = text.replace(" (A-T)", "|A-T").replace(", ", "|")
    assert found(names, text) == mentions


@pytest.mark.parametrize("seed", range(3))
def test_against_the_oracle(seed):
    chance = random.Random(seed)
    words = [
        "gut",
        "lung",
        "straße",
        "ﬁlm",
        "почка",
        "x" * 15,
        "x" * 16,
        "x" * 17,
        "病",
        "癌",
        "112",
    ]
    names = ["ALL", "AB2"] + [
        " ".join(chance.choices([*words, "+"], k=chance.randint(2, 3))) for _ in range(40)
    ]
    names = [name for name in names + words[seed::4] if not name.startswith("+")]
    forms = words + [word.upper() for word in words] + ["guts", "lungs", "gu\xadt", "ALL", "all"]
    forms += ["ALLs", "AB2", "ab2", "+", "😀", "other"]
    gaps = [" "] * 12 + ["  ", "\xa0", ". ", " - ", "/", "/", "/"]

    def phrase():
        if chance.random() < 0.1:
            return chance.choice(["gut", "lung"]) + chance.choice("-–") + chance.choice(words[:5])
        return chance.choice(forms)

    sizes = [*range(30), 2500]
    texts = ["".join(phrase() + chance.choice(gaps) for _ in range(size)) + "z" for size in sizes]
    write("terms", [f"C\t{name}" for name in names])
    write("docs", [f"{number}\t{text}" for number, text in enumerate(texts)])
    expected = [
        [str(number), *map(str, mention)]
        for number, text in enumerate(texts)
        for mention in find(names, text)
    ]
    assert len(expected) > 200
    assert rows(run_everywhere("find-mentions {j} -d terms docs").out) == expected


def test_a_name_is_found_wherever_a_piece_of_the_text_ends():
    write("terms", ["C\tgöut attack"])
    sizes = [*range(50, 70), *range(4080, 4100)]
    write("docs", [f"{size}\t{'.' * size}göut attack" for size in sizes])
    expected = [[str(size), str(size), str(size + 11), "göut attack"] for size in sizes]
    assert rows(run_everywhere("find-mentions {j} -d terms docs").out) == expected


def test_labels_line_numbers_and_headers():
    write("terms", ["C\tgout"])
    command = "find-mentions -d terms"
    assert run(command, "a\t1984\tNo gout\n").out == "a\t1984\t3\t7\tgout\n"
    assert run(command, "None\n\nNo gout\n").out == "3\t3\t7\tgout\n"
    table = "text\tid\nNo gout\td\n"
    assert run(f"{command} -H", table).out == "id\tstart\tend\ttext\nd\t3\t7\tgout\n"
    assert run(command, table).out == "d\t3\t7\tgout\n"
    assert run(command, "").out == ""
    fails(command, ":2:", "UTF-8", stdin=b"gout\n\xff\n")
    fails("find-mentions", "-d", status=2)


def test_an_index_serves_as_its_terminology():
    write("terms", ["C1\tALL", "C2\tGout"])
    run("ngram-index --pack -o packed terms")
    assert run("find-mentions -d packed", "all ALL gout\n").out == "1\t4\t7\tALL\n1\t8\t12\tgout\n"


def test_a_coprocess_answers_each_document_at_once():
    write("terms", ["C\tgout"])
    command = ["find-mentions", "-d", "terms", "--end-mark"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, env=ENV, bufsize=0) as process:
        for line, count in [("a\tgout, gout", 2), ("", 0), ("b\tnone", 0)] * 2:
            process.stdin.write(f"{line}\n".encode())
            answer = list(iter(process.stdout.readline, b"\n"))
            assert len(answer) == count
    assert process.returncode == 0


def test_memory_does_not_grow_with_new_words():
    write("terms", ["C\tgout"])
    limit = "" if VARIANT else "ulimit -v 150000;"
    count = 400_000 if VARIANT else 3_000_000
    words = f"seq {count} | paste -d ' ' - - - - - - - - - - | sed 's/$/ gout/'"
    done = run(f"{words} | ({limit} find-mentions -j1 -d terms) | wc -l")
    assert int(done.out) == count // 10


@pytest.mark.parametrize("piece", ["(", "gout-", "(AB) ", "gout {0} (G{0}) ", "病", "x", "\u0301"])
def test_a_book_as_one_document(piece):
    book = "".join(piece.format(number) for number in range(20_000))
    assert found("renal failure", f"{book} renal failure (RF)") == "renal failure|RF"
