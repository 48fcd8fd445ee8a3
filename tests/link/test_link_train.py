import random
from pathlib import Path

import pytest
from harness import EXAMPLE_DATA, ROOT, data, fails, rows, run, run_everywhere

TERMS = EXAMPLE_DATA / "terminology.tsv"
KEPT = ROOT / "tests" / "indexes"


def write(path, lines):
    Path(path).write_text("".join(f"{line}\n" for line in lines))


def firsts(command, mentions):
    """The ids and the score of each mention's first candidate."""
    found = rows(run(f"{command} -k 1", "".join(f"{text}\n" for text in mentions)).out)
    return [(row[-2], float(row[-3] or 0)) for row in found]


def invent_words(chance, count):
    return ["".join(chance.choices("bdgklmnoprtu", k=7)) for _ in range(count)]


def invent_corpus(seed, concepts=40):
    """Writes terms, docs, and known mentions with offsets, some of which share no word."""
    chance = random.Random(seed)
    words = invent_words(chance, concepts)
    names = [[" ".join(chance.sample(words, 2)) for _ in range(3)] for _ in range(concepts)]
    write("terms", [f"C{i}\t{name}" for i, own in enumerate(names) for name in own[:2]])
    docs, known = [], []
    for doc in range(concepts // 2):
        text = "We saw"
        for concept in chance.sample(range(concepts), 3):
            mention = chance.choice(names[concept])
            start = len(text) + 1
            known.append(f"d{doc}\t{start}\t{start + len(mention)}\tC{concept}\t{mention}")
            text += f" {mention}, and then"
        docs.append(f"d{doc}\t{text} no more.")
    write("docs", docs)
    write("known", known)


def test_a_linker_has_the_same_bytes_on_every_path_and_thread_count():
    invent_corpus(1, concepts=16)
    done = run_everywhere("link-train {j} -d terms --known known --docs docs -o l && cksum < l")
    piped = run("cat known | link-train -d <(gzip < terms) --known - --docs docs -o m && cksum < m")
    assert piped.out == done.out


@pytest.mark.parametrize("options", ["", "--docs docs", "--docs docs --language de"])
def test_cand_best_with_known_mentions_is_link_train_and_then_cand_best(options):
    invent_corpus(2)
    run(f"link-train -d terms --known known {options} -o linker")
    link = f"cand-best {options} --digits 17 --explain known"
    assert run(f"{link} -d linker").out == run(f"{link} -d terms --known known").out


def test_any_index_trains_the_same_linker():
    invent_corpus(3)
    run("""ngram-index terms > tsv; ngram-index --pack -o packed terms
        link-train -d terms --known known -o old
        for d in terms tsv packed old; do link-train -d $d -o $d.linker; done""")
    assert len({path.read_bytes() for path in Path().glob("*.linker")}) == 1


@pytest.mark.parametrize(
    "command",
    [
        "cand-cos -d {} --weight tfidf known",
        "cand-cos -d {} --gram 2 --pad --docs docs known",
        "cand-skip -d {} --per-concept known",
        "cand-emb -d {} -v vectors known",
        "cand-cos -d terms known | coverage -d {}",
        "find-mentions -d {} docs",
        "span-score -d {} known known",
        "ngram-index {}",
    ],
)
def test_a_linker_serves_as_its_terminology(command):
    invent_corpus(4)
    words = sorted(set(Path("terms").read_text().split()))
    write("vectors", [f"{word} {i % 7} {i % 5} 1" for i, word in enumerate(words)])
    run("link-train -d terms --known known -o linker")
    assert run(command.format("linker")).out == run(command.format("terms")).out != ""


def test_vectors_learn_a_synonym_that_no_pair_of_names_shows_by_itself():
    chance = random.Random(5)
    nouns = invent_words(chance, 40)
    shown = [f"{noun}\t{name}" for noun in nouns for name in (f"lunar {noun}", f"moon {noun}s x")]
    others = [f"{word}\t{word} rover" for word in invent_words(chance, 10)]
    write("terms", [*shown, *others, "wrong\tlunacy rover", "right\tmoon rover"])
    run("link-train -d terms -o linker")
    assert firsts("cand-best -d terms", ["lunar rover"])[0][0] != "right"
    assert firsts("cand-best -d linker", ["lunar rover"])[0][0] == "right"
    assert "right" in run("cand-emb -d linker -k 2", "lunar rover\n").out


@pytest.mark.parametrize("gold", ["NIL", "-1", "CUI-less"])
def test_no_match_is_learnt_and_what_is_not_annotated_is_left_out(gold):
    for name, own in [("none", gold), ("skipped", "NA"), ("empty", "")]:
        write(name, ["0\tC12\tpodagra", *(f"{doc}\t{own}\tfailure of heart" for doc in (1, 2, 3))])
    write("alone", ["0\tC12\tpodagra"])
    link = f"cand-best -d {TERMS} --known"
    none, *others = (
        firsts(f"{link} {name}", ["failure of heart"])[0]
        for name in ("none", "skipped", "empty", "alone")
    )
    assert none[1] < 0.5 < others[0][1] and others[0] == others[1] == others[2]


def test_a_known_acronym_is_not_the_word_that_it_spells():
    write("known", [f"{doc}\tC04\tAT" for doc in range(5)] + ["5\tC13\tWAS", "6\tC13\tWAS"])
    found = firsts(f"cand-best -d {TERMS} --known known", ["AT", "WAS", "at", "was"])
    assert [score > 0.5 for _, score in found] == [True, True, False, False]


def test_a_known_symbol_is_read_as_it_is_written():
    write("terms", ["A\tTNF-alpha", "B\tcachectin"])
    write("known", ["B\tTNFa"])
    assert firsts("cand-best -d terms", ["TNFa"])[0][0] == "A"
    assert firsts("cand-best -d terms --known known", ["TNFa"])[0][0] == "B"


@pytest.mark.parametrize(
    ("language", "right", "wrong", "mention"),
    [
        ("de", "Migräne ohne Aura", "Migräne mit Aura", "Migräne, keine Aura"),
        ("german", "Bäcker", "Becker", "Baecker"),
        ("de", "Warfarin 2.5", "Warfarin 5", "Warfarin 2,5"),
        ("fr", "migraine sans aura", "migraine avec aura", "migraines pas d'aura"),
        ("es", "cáncer de hígado", "cáncer de hígado 2", "cánceres del higado"),
        ("russian", "острая боль", "острый", "острой болью"),
        ("none", "runner", "run", "runn er"),
    ],
)
def test_the_language_gives_stems_and_joining_words(language, right, wrong, mention):
    write("terms", [f"wrong\t{wrong}", f"right\t{right}"])
    run(f"link-train -d terms --language {language} -o linker")
    for options in (f"-d terms --language {language}", "-d linker"):
        assert firsts(f"cand-best {options}", [mention])[0][0] == "right"


def test_a_language_that_does_not_fit():
    run(f"link-train -d {TERMS} --language de -o linker")
    fails("cand-best -d linker --language en", "trained for the language 'german'", status=2)
    fails(f"link-train -d {TERMS} --language klingon -o other", "klingon", "german", status=2)


def test_an_empty_or_damaged_linker_is_refused():
    run(f"link-train -d {TERMS} -o linker")
    whole = Path("linker").read_bytes()
    mentions = Path(TERMS).read_text()
    for content, cause in [(b"", "no names"), (whole[:20], "cut"), (whole[:-1], "cut")]:
        Path("bad").write_bytes(content)
        fails("cand-best -d bad", "bad", cause, stdin=mentions)
    # A block is checked when it is first read, so damage elsewhere changes nothing.
    expected, refused = run("cand-best -d linker", mentions).out, 0
    for at in random.Random(6).sample(range(64, len(whole)), 30):
        Path("bad").write_bytes(whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :])
        done = run("cand-best -d bad", mentions, status=None)
        refused += done.returncode
        assert (done.returncode, done.out) == (0, expected) or "damaged" in done.err
    assert refused > 10


def test_failed_training_leaves_the_old_file():
    write("linker", ["old"])
    write("known", ["D1\tgout", "D2\tanemia", "C12\tpodagra"])
    fails(f"link-train -d {TERMS} --known known -o linker", "lacks the gold ids of 2 of 3")
    fails(f"link-train -d {TERMS} -o absent/linker", "absent/linker")
    fails(f"link-train -d {TERMS}", "-o", status=2)
    assert Path("linker").read_text() == "old\n"


def test_training_does_no_harm_to_a_name():
    jobs = data("link/sets/jobs-de")
    for options in ("", f"--known {jobs}/train.tsv"):
        found = firsts(f"cand-best -d {jobs}/terminology.tsv {options}", ["Bäcker/Bäckerin"])
        assert found[0][1] > 0.9


def test_known_mentions_that_teach_nothing_are_noted():
    write("known", ["NA\tpodagra", "C12\t"])
    assert "none has both" in run(f"link-train -d {TERMS} --known known -o linker").err


def test_a_linker_of_version_1_gives_the_answers_that_it_gave():
    """If this fails, stored linkers are read otherwise, and LINKER_VERSION must rise.

    It was trained on version-1.known, with the terminology and notes of examples/data.
    """
    run(f"gzip -d < {KEPT}/version-1.linker.gz > linker")
    text = "d\tShe has mammary tumours, ovarian ca and type II diabetes (T2D); no non-renal gout.\n"
    done = run("tee text | link-text -d linker -k 2 --digits 4; cand-emb -d linker -k 3 text", text)
    assert done.out == (KEPT / "version-1.answers").read_text()
