"""coverage and cand-merge against plain oracles, on made-up candidate streams."""

import itertools
import os
import random
import select
import statistics
import subprocess
from pathlib import Path

import pytest
from harness import ENV, fails, rows, run, run_everywhere


def random_lists(seed, mentions=400, mention_seed=1):
    """Pairs of a mention's fields and its candidates, each (score, ids, name)."""
    rng, mention_rng = random.Random(seed), random.Random(mention_seed)
    lists = []
    for _ in range(mentions):
        a, b, c = (f"D{mention_rng.randrange(12)}" for _ in range(3))
        gold = mention_rng.choice([a, a, f" {a} ", f"{a}|{b}", f"{a}+{b}|{c}", "", "-1"])
        text = mention_rng.choice(["gout", "Gout", "flu  shot", "FLU shot", "мак"])
        names = rng.sample(range(3000), rng.choice([0, 1, 5, 40, 300]))
        scores = sorted((rng.randrange(100) / 100 for _ in names), reverse=True)
        candidates = [
            (score, f"D{n % 40}|X{n}", f"name {n}") for score, n in zip(scores, names, strict=True)
        ]
        lists.append((("doc", gold, text), candidates))
    return lists


def stream(lists):
    lines = []
    for mention, candidates in lists:
        ranked = [(rank, *candidate) for rank, candidate in enumerate(candidates, 1)]
        lines += ["\t".join(map(str, (*mention, *row))) for row in ranked or [(0, "", "", "")]]
    return "".join(line + "\n" for line in lines)


def alternatives(gold):
    return [{part.strip() for part in one.split("+")} - {"", "-1"} for one in gold.split("|")]


def covering_rank(gold, candidates, match):
    choices, found = alternatives(gold), set()
    every = set().union(*choices)
    for rank, (_, ids, _) in enumerate(candidates, 1):
        found |= set(ids.split("|"))
        rules = {
            "all": every <= found,
            "any": every & found,
            "parts": any(map(found.issuperset, choices)),
        }
        if rules[match]:
            return rank
    return None


def oracle_row(lists, cut, match):
    mentions, distinct = [], {}
    for (_, gold, text), candidates in lists:
        if ids := frozenset().union(*alternatives(gold)):
            kept = cut(candidates)
            mentions.append((covering_rank(gold, kept, match), len(kept)))
            distinct.setdefault((" ".join(text.casefold().split()), ids), mentions[-1])
    row = []
    for population in (mentions, distinct.values()):
        ranks, sizes = zip(*population, strict=True)
        row += [sum(map(bool, ranks)) / len(ranks), statistics.mean(sizes), statistics.stdev(sizes)]
    mrr = sum(1 / rank for rank, _ in mentions if rank) / len(mentions)
    return [*row, len(mentions), len(distinct), mrr]


@pytest.mark.parametrize("match", ["all", "any", "parts"])
def test_tables_agree_with_the_oracle(match):
    lists = random_lists(match)
    Path("c.tsv").write_text(stream(lists))
    cuts = {
        "-k 16,1,300": lambda k: lambda found: found[: int(k)],
        "--min .7,0,.25": lambda least: lambda found: [c for c in found if c[0] >= least],
    }
    for option, cut in cuts.items():
        done = run_everywhere(f"coverage {{j}} {option} --match {match} --digits 12 c.tsv")
        table = [list(map(float, row)) for row in rows(done.out)[1:]]
        assert [row[0] for row in table] == list(map(float, option.split()[1].split(",")))
        for cutoff, *figures in table:
            assert figures == pytest.approx(oracle_row(lists, cut(cutoff), match), rel=1e-11)
        assert "with no gold id" in done.err


def test_gold_with_two_parts():
    candidates = "D1+D2\tx\t1\t1\tD1\tx\n"
    assert rows(run("coverage -k 1", candidates).out)[1][1] == "0"
    assert rows(run("coverage -k 1 --match any", candidates).out)[1][1] == "1"


def test_a_name_with_a_plus_is_its_own_gold_id():
    Path("words").write_text("C\nC++\nCD4+ T cell\nCD4\n")
    mentions = "C++\tC++\nC++\tC\nC\tC++\nCD4+ T cell\tCD4+ T cel\nCD4+ T cell\tCD4\nCD8+ T\tC\n"
    done = run("cand-cos -d words -k 1 | coverage -d words --per-mention --no-header", mentions)
    expected = "covered not-found not-found covered not-found not-in-terminology"
    assert [row[-1] for row in rows(done.out)] == expected.split()


def test_default_cutoffs_end_at_the_longest_list():
    table = rows(run("coverage --no-header", stream(random_lists(1, 60))).out)
    assert [row[0] for row in table] == [*(str(2**i) for i in range(9)), "300"]


def test_ceiling_and_per_mention():
    Path("terms.tsv").write_text("D1|A1\ta\nD2\tb\n")
    candidates = "id\tx\trank\tscore\tids\tname\n"
    candidates += "A1\ta\t1\t1\tD1|A1\ta\nD2\tb\t0\t\t\t\nD3\tc\t0\t\t\t\nD3\tC\t0\t\t\t\n"
    ceiling = rows(run("coverage -H -d terms.tsv", candidates).out)[-1]
    assert ceiling[:2] + ceiling[4:5] == ["ceiling", "0.5", "0.666667"]
    assert rows(run("coverage -H --gold ID -d terms.tsv --per-mention", candidates).out)[:4] == [
        ["id", "x", "rank", "status"],
        ["A1", "a", "1", "covered"],
        ["D2", "b", "NA", "not-found"],
        ["D3", "c", "NA", "not-in-terminology"],
    ]


def column(command, name, stdin=""):
    header, *table = rows(run(command, stdin).out)
    return [row[header.index(name)] for row in table]


@pytest.mark.parametrize("cutoff", ["-k 10", "--min .1"])
def test_short_lists_have_a_coverage(cutoff):
    Path("terms.tsv").write_text("C1\tgout\nC2\tgouty toe\nC3\tasthma\nC4\tflu\n")
    done = run(f"cand-cos -d terms.tsv {cutoff} | coverage {cutoff}", "C1\tgout\nC4\tasthma\n")
    assert (rows(done.out)[1][1], done.err) == ("0.5", "")


def test_cut_lists_have_none():
    Path("terms.tsv").write_text("".join(f"C{n}\tgouty arthritis {n}\n" for n in range(10, 21)))
    Path("m.tsv").write_text("C20\tgouty arthritis\n")
    cut = "cand-cos -d terms.tsv m.tsv | coverage"
    assert column(f"{cut} --min .99,.5", "coverage") == ["0", "NA"]
    assert column(f"{cut} -k 10,11", "coverage") == ["0", "NA"]
    assert "give the generator -k 11" in run(f"{cut} -k 10,11").err
    Path("m.tsv").write_text("C99\tgouty arthritis\n")
    assert column(f"{cut} -d terms.tsv -k 11", "coverage") == ["0", "0"]


@pytest.mark.parametrize("terminology", ["", "-d terms.tsv"])
def test_gold_as_typed(terminology):
    Path("terms.tsv").write_text(
        "C01\tgout\nC02\tgouty\nMESH:D001260|OMIM:208900\tataxia\nD7\tflu\n"
        "Flu, avian\tavian flu\nFlu\tgrippe\n"
        "tmVar:p¦SUB¦V¦¦M;VariantGroup:1\tV158M\nVariantGroup:1\tvariant\n"
    )
    covered = [
        *(f"C01{between}C02\tgout" for between in (",", ";", ", ", " ", " + ", "|-1|", ",NIL,")),
        *(f"{gold}\tataxia" for gold in ("208900", "D001260", "mesh:D001260", "MESH:D001260,-")),
        "MESH:D7\tflu",
        "OMIM_208900\tataxia",
        "http://purl.obolibrary.org/obo/OMIM_208900\tataxia",
        "https://id.nlm.nih.gov/mesh/D001260\tataxia",
        "Flu, avian\tavian flu",
        "tmVar:p¦SUB¦V¦¦M;VariantGroup:1\tV158M",
    ]
    command = f"cand-cos -d terms.tsv | coverage {terminology} --per-mention"
    assert column(command, "status", "\n".join(covered)) == ["covered"] * len(covered)
    missed = [
        "DOID:208900\tataxia",
        "8900\tataxia",
        "Flu, avian\tgrippe",
        "tmVar:p¦SUB¦V¦¦M;VariantGroup:1\tvariant",
    ]
    assert column(f"{command} --match any", "rank", "\n".join(missed)) == ["NA"] * len(missed)


def test_an_id_without_its_prefix_must_be_clear():
    Path("terms.tsv").write_text("A:1\tgout\nB:1\tflu\nA:2\tcold\n2\tmumps\n")
    command = "cand-cos -d terms.tsv | coverage -d terms.tsv --per-mention"
    fails(command, ":1: the id '1' may be", "'A:1'", "'B:1'", stdin="1\tgout\n")
    assert column(command, "status", "2\tcold\n") == ["not-found"]


@pytest.mark.parametrize("first", ["", "-H"])
@pytest.mark.parametrize("second", ["", "-H"])
@pytest.mark.parametrize(
    "mentions",
    [
        "mention\tgold\ngout\tC1\nflu\tC1\n",
        "gold\tmention\tnote\nC1\tgout\ta\nC1\tflu\tb\n",
        "C1\tthe gout of the big toe\nC1\tflu\n",
    ],
)
def test_a_header_picks_the_columns_of_mentions(mentions, first, second):
    Path("terms.tsv").write_text("C1\tgout\nC2\tflu\n")
    command = f"cand-cos {first} -d terms.tsv | coverage {second} -k 1"
    assert column(command, "coverage", mentions) == ["0.5"]
    assert column(command, "mentions", mentions) == ["2"]


def test_mentions_with_no_gold_are_not_misses():
    golds = ["D1", "NA", "NIL", "CUI-less", "-1", "", "-", "-1|-1", "nil", "nan", "#N/A"]
    done = run("coverage", "".join(f"{gold}\ta\t1\t1\tD1\ta\n" for gold in golds))
    assert rows(done.out)[1][1] == "1"
    assert "left out 10 mentions" in done.err
    assert column("coverage --per-mention", "status", "nil\ta\t1\t1\tnil\tnil\n") == ["covered"]


@pytest.mark.parametrize("match", ["all", "any"])
def test_answers_agree_with_the_oracle(match):
    lists = random_lists(match)
    Path("c.tsv").write_text(stream(lists))
    annotated = [(gold, found) for (_, gold, _), found in lists if gold]
    with_ids = sum(gold != "-1" for gold, _ in annotated)
    command = f"coverage {{j}} --answers --min .9,0,.5 --match {match} --digits 12 c.tsv"
    header, *table = rows(run_everywhere(command).out)
    assert header == ["cutoff", "answered", "precision", "recall", "f1", "mentions"]
    for least, row in zip((0.9, 0, 0.5), table, strict=True):
        answers = [(gold, found[:1]) for gold, found in annotated if found and found[0][0] >= least]
        right = sum(gold != "-1" and covering_rank(gold, one, match) == 1 for gold, one in answers)
        shares = [len(answers) / len(annotated), right / len(answers), right / with_ids]
        expected = [least, *shares, statistics.harmonic_mean(shares[1:]), len(annotated)]
        assert list(map(float, row)) == pytest.approx(expected)


def test_per_mention_with_answers():
    Path("terms.tsv").write_text("D1|A1\tPodagra\nD1|A1\tgout\nD2\tInfluenza\nD2\tflu\n")
    command = "cand-cos -d terms.tsv | coverage -d terms.tsv --per-mention --answers"
    assert rows(run(command, "D2|A1\tflu\nNIL\tgout\nNA\tflu\nD9\tzzz\n").out) == [
        ["gold", "text", "rank", "status", "score", "ids", "name", "gold_name"],
        ["D2|A1", "flu", "NA", "not-found", "1", "D2", "flu", "Influenza|Podagra"],
        ["NIL", "gout", "NA", "no-match", "1", "D1|A1", "gout", ""],
        ["D9", "zzz", "NA", "not-in-terminology", "", "", "", ""],
    ]


@pytest.mark.parametrize(
    "candidates, cause",
    [
        ("", "no candidates"),
        ("D1\tgout\n", ":1: expected candidates"),
        ("a\t1\t1\tD1\ta\n", "no gold ids"),
        ("-1\ta\t1\t1\tD1\ta\n", "no mention has a gold id"),
        ("g\tt\trank\tscore\tids\tname\n", "no candidates"),
        ("D1\ta\t2\t1\tD1\ta\n", ":1: rank 2 does not follow"),
        ("D1\ta\t1\t1\tD1\ta\nD1\ta\t3\t1\tD1\ta\n", ":2: rank 3 does not follow"),
        ("D1\ta\t1\t1\tD1\ta\nD1\tb\t2\t1\tD1\ta\n", ":2: rank 2 does not follow"),
        ("D1\ta\t0\t1\tD1\ta\n", "ranks start at 1"),
        ("D1\ta\t1\t0,5\tD1\ta\n", "'0,5' is not a number"),
        ("D1\ta\t1\t1\tD1\ta\nD1\ta\t2\t2\tD1\ta\n", ":2: the score is above"),
    ],
)
def test_bad_candidates(candidates, cause):
    fails("coverage --min 0", cause, stdin=candidates)


def merged(lists, method, k):
    fused = {}
    for rank, turn in enumerate(itertools.zip_longest(*lists), 1):
        for _, ids, name in filter(None, turn):
            fused[ids, name] = fused.get((ids, name), 0) + 1 / (60 + rank)
    if method == "turns":
        fused = {candidate: 1 / rank for rank, candidate in enumerate(fused, 1)}
    best = sorted(fused, key=lambda candidate: -fused[candidate])[:k]
    return [(f"{fused[candidate]:.6g}", *candidate) for candidate in best]


@pytest.mark.parametrize("method, k", [("turns", 7), ("turns", None), ("rrf", 50), ("rrf", None)])
def test_merge_agrees_with_the_oracle(method, k):
    inputs = [random_lists(seed, 100) for seed in range(3)]
    for name, lists in zip("abc", inputs, strict=True):
        Path(name).write_text(stream(lists))
    expected = [
        (same[0][0], merged([found for _, found in same], method, k))
        for same in zip(*inputs, strict=True)
    ]
    command = f"cand-merge {{j}} --method {method} {f'-k {k}' if k else ''} a <(gzip < b) - < c"
    assert run_everywhere(command).out == stream(expected)


def test_merge_keeps_a_name_that_comes_with_other_ids():
    Path("a").write_text("m\t1\t1\tD1\tRF\n\n")
    Path("b").write_text("m\t1\t1\tD1\trf\nm\t2\t1\tD2\tRF\n\n")
    assert run("cand-merge --end-mark a b").out == "m\t1\t1\tD1\tRF\nm\t2\t0.5\tD2\tRF\n\n"


def test_merge_per_concept_keeps_the_first_name():
    Path("a").write_text("m\t1\t1\tD1|X\tgout\nm\t2\t1\tD2\tflu\n")
    Path("b").write_text("m\t1\t1\tD2\tgrippe\nm\t2\t1\tD1\tpodagra\n")
    assert [row[-1] for row in rows(run("cand-merge --per-concept a b").out)] == ["gout", "grippe"]


def test_merge_answers_when_a_stream_pauses_within_a_list():
    def row(mention, name, rank=1, score=1):
        return f"{mention}\t{rank}\t{score}\t{name}\t{name}\n"

    Path("a").write_text(row("x", "A") + row("y", "B") + row("z", "C"))
    steps = [
        (row("x", "A") + row("y", "B"), row("x", "A")),
        (row("y", "D", 2) + row("z", "C"), row("y", "B") + row("y", "D", 2, 0.5)),
    ]
    command = ["cand-merge", "-j3", "a", "-"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, env=ENV, bufsize=0) as tool:
        for sent, answer in steps:
            tool.stdin.write(sent.encode())
            assert select.select([tool.stdout], [], [], 60)[0]
            assert os.read(tool.stdout.fileno(), 99).decode() == answer
        assert tool.communicate()[0].decode() == row("z", "C")


@pytest.mark.parametrize("ending", ["other\t1\t1\tD1\ta\n", "m9000\t1\t1\tD1\ta\nbad\n"])
def test_merge_writes_what_comes_before_a_fault(ending):
    lines = [f"m{number}\t1\t1\tD1\ta\n" for number in range(9001)]
    Path("a").write_text("".join(lines))
    done = run_everywhere("cand-merge {j} a -", "".join(lines[:-1]) + ending, status=1)
    assert done.out.startswith("".join(lines[:-1]) + "\x18")


def test_merge_refuses_mentions_that_do_not_line_up():
    Path("a").write_text("x\t0\t\t\t\ny\t0\t\t\t\n")
    fails(
        "cand-merge a -", ":2: the mentions don't line up", "a:2", stdin="x\t0\t\t\t\nz\t0\t\t\t\n"
    )
    fails("cand-merge a -", "a:2:", "(standard input) ends before", stdin="x\t0\t\t\t\n")
    fails("cand-merge - a", "a:2:", "(standard input) ends before", stdin="x\t0\t\t\t\n")


def test_merge_opens_every_fifo_before_it_reads_one():
    row = "a\t1\t1\tD1\ta"
    writer = f"exec 3>a 4>b; echo '{row}' >&3; echo '{row}' >&4"
    done = run(f'mkfifo a b; timeout 20 bash -c "{writer}" & timeout 20 cand-merge a b')
    assert done.out == row + "\n"
