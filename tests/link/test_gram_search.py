"""cand-cos and cand-skip against brute force, the reference tables and known hard cases."""

import functools
import itertools
import random
from pathlib import Path

import pytest
from gram_oracle import Oracle, cut_off, ngrams, skip_grams
from harness import data, fails, rows, run, run_everywhere

# Skewed, so that there are frequent grams, rare ones and repeats, of one to four bytes a character.
LETTERS = "aaaaaaabbbbbcccdddeefghijk\\$éж中𝄞"


def write_lines(path, lines):
    Path(path).write_text("".join(f"{line}\n" for line in lines))


def random_names(rng, count, longest):
    words = ["".join(rng.choices(LETTERS, k=rng.randint(1, 7))) for _ in range(count // 4 + 2)]
    return [" ".join(rng.choices(words, k=rng.randint(1, longest))) for _ in range(count)]


def misspelt(rng, name):
    at = rng.randrange(len(name))
    return " ".join((name[:at] + rng.choice("abz") + name[at + rng.randint(0, 1) :]).split())


def check(command, mentions, expected, runner=run_everywhere):
    found = rows(runner(f"{command} --digits 17", "\n".join(mentions)).out)
    wanted = [
        (mention, rank, name, score)
        for mention, hits in zip(mentions, expected, strict=True)
        for rank, (name, score) in (enumerate(hits, 1) if hits else [(0, ("", 0))])
    ]
    assert [(row[0], int(row[1]), row[4]) for row in found] == [hit[:3] for hit in wanted], command
    for row, hit in zip(found, wanted, strict=True):
        assert abs(float(row[2] or 0) - hit[3]) < 1e-11, (command, row)


def tool_for(measure):
    others = {"shared": "cand-skip", "tfidf": "cand-cos --weight tfidf"}
    return others.get(measure, f"cand-cos --measure {measure}")


@pytest.mark.parametrize(
    ("measure", "options", "cut"),
    [
        ("cosine", "", ngrams),
        ("cosine", "--gram 1", functools.partial(ngrams, length=1)),
        ("cosine", "--gram 7 --pad", functools.partial(ngrams, length=7, pad=True)),
        ("dice", "--gram 2 --pad", functools.partial(ngrams, length=2, pad=True)),
        ("jaccard", "--gram 4", functools.partial(ngrams, length=4)),
        ("overlap", "", ngrams),
        ("tfidf", "", ngrams),
        ("tfidf", "--gram 2 --pad", functools.partial(ngrams, length=2, pad=True)),
        ("shared", "", skip_grams),
        ("shared", "--shapes 5:2,2:0,2:1", lambda s: skip_grams(s, [(5, 2), (2, 0), (2, 1)])),
    ],
)
def test_every_measure_equals_brute_force(measure, options, cut):
    rng = random.Random(measure + options)
    names = random_names(rng, 1200, 4) + random_names(rng, 6, 150) + ["a" * 300, "a" * 20]
    mentions = [misspelt(rng, name) for name in rng.sample(names, 12) + names[-4:]] + ["a", "zz"]
    write_lines("names", names)
    oracle = Oracle(names, cut)
    ranked = [oracle.rank(mention, measure) for mention in mentions]
    low, high = ("3", "20") if measure == "shared" else (".2", ".5")
    tool = f"{tool_for(measure)} -d names {options}"
    check(f"{tool} {{j}} -k 7", mentions, [cut_off(hits, measure, 7) for hits in ranked])
    for k, least in [(None, "0"), (None, low), (None, high), (1, "0"), (300, "0"), (5, high)]:
        expected = [cut_off(hits, measure, k, least) for hits in ranked]
        check(f"{tool} --min {least} {f'-k {k}' if k else ''}", mentions, expected, run)


@pytest.mark.parametrize("measure", ["cosine", "tfidf", "shared"])
def test_a_terminology_of_several_tiles_equals_brute_force(measure):
    rng = random.Random(5)
    names = ["".join(rng.choices(LETTERS, k=rng.randint(3, 9))) for _ in range(60_000)]
    mentions = [misspelt(rng, name) for name in rng.sample(names, 4)] + ["aab", "ж中abcdefghijk"]
    write_lines("names", names)
    is_skip = measure == "shared"
    oracle = Oracle(names, (lambda s: skip_grams(s, [(3, 1)])) if is_skip else ngrams)
    ranked = [oracle.rank(mention, measure) for mention in mentions]
    run("ngram-index --gram 3 --shapes 3:1 --pack -o packed names")
    for k, least in [(10, "0"), (None, "4" if is_skip else ".5")]:
        command = f"{tool_for(measure)} {{j}} -d packed --min {least} {f'-k {k}' if k else ''}"
        check(command, mentions, [cut_off(hits, measure, k, least) for hits in ranked])


def check_bundles(searches, runner):
    """A packed index has bundles, and a TSV one has none."""
    run("ngram-index --gram 3 --pack -o packed names && ngram-index -o plain packed")
    assert b"bundle-rows" in Path("packed").read_bytes()[:4096]
    for options in searches:
        expected = run(f"cand-cos -d plain --digits 17 {options.format(j='')} mentions").out
        assert runner(f"cand-cos -d packed --digits 17 {options} mentions").out == expected


@pytest.mark.parametrize(("words", "letters"), [(300, 20), (9000, 900)])
def test_bundles_change_no_result(words, letters):
    """The second has more features than 16 bits can number."""
    rng = random.Random(6)
    alphabet = [chr(0x4E00 + i) for i in range(letters)]
    stems = ["".join(rng.choices(alphabet, k=rng.randint(2, 9))) for _ in range(words)]
    names = ["".join(rng.choices(stems, k=3)) for _ in range(9001)] + ["".join(stems[:200])]
    write_lines("names", names)
    write_lines("mentions", [misspelt(rng, name) for name in names[::-100]] + stems[:9])
    searches = ["{j} --min .5", "{j} --min .6 --measure dice -k 2"]
    check_bundles(searches, run_everywhere)


def test_bundles_serve_a_search_for_a_few_of_very_many():
    run("seq 7 37 9990000 > names; seq 5 333331 19990000 > mentions")
    check_bundles(["-k 3", "--measure jaccard --per-concept"], run)


@pytest.mark.parametrize(
    ("generator", "cut_offs", "table"),
    [
        ("cand-cos --min .1", "--min .7,.6,.5,.4,.3,.2,.1", "cos"),
        ("cand-skip -k 128", "-k 1,2,4,8,16,32,64,128", "skip-21-31"),
        ("cand-skip -k 128 --shapes 2:1,3:2", "-k 1,2,4,8,16,32,64,128", "skip-21-32"),
    ],
)
def test_reference_coverage(generator, cut_offs, table):
    expected = rows(data(f"link/expected/{table}.tsv").read_text())
    run(f"to-tsv ctd {data('link/medic/medic.tsv.gz')} > medic")
    mentions = f"to-tsv pubtator {data('link/ncbi/NCBItrainset_corpus.txt')}"
    found = rows(run(f"{mentions} | {generator} -d medic | coverage --digits 12 {cut_offs}").out)
    assert found[0][:7] == expected[0]
    for row, wanted in zip(found[1:], expected[1:], strict=True):
        assert [f"{float(value):.6f}" for value in row[1:7]] == wanted[1:]


def candidates(tool, names, mention):
    write_lines("names", names)
    return [(row[4], row[2]) for row in rows(run(f"{tool} -d names", mention).out) if row[4]]


@pytest.mark.parametrize(
    ("tool", "names", "mention", "expected"),
    [
        (
            "cand-cos",
            ["abcd", "abcde", "abcdef"],
            "abcde",
            [("abcde", "1"), ("abcdef", "0.866025"), ("abcd", "0.816497")],
        ),
        ("cand-cos", ["K9", "k99"], "k9", [("K9", "1")]),
        ("cand-cos", ["мак"], "рак", []),
        ("cand-cos --weight tfidf", ["gout"], "gout", [("gout", "1")]),
        ("cand-cos", ["Straße  Nr"], " STRASSE\u00a0ｎｒ ", [("Straße  Nr", "1")]),
        ("cand-cos --pad", ["gout"], "label\t \u00ad", []),
        ("cand-skip --shapes 2:1", ["ab", "ac", "ba", "ad"], "abcd", [("ab", "1"), ("ac", "1")]),
        ("cand-skip", ["a", "ab"], "a", [("a", "1")]),
    ],
)
def test_small_cases(tool, names, mention, expected):
    assert candidates(tool, names, mention) == expected


def distinct_letters(first, count):
    return "".join(chr(0x4E00 + first + i) for i in range(count))


@pytest.mark.parametrize("measure", ["cosine", "dice", "overlap", "tfidf"])
def test_a_score_equal_to_the_threshold_passes(measure):
    """Each pair shares n of its 100 letters. For tf-idf, other names make all idfs equal."""
    shares = [1, 7, 10, 29, 35, 55, 57, 58, 60, 70, 90]
    mention = distinct_letters(0, 100)
    for shared in shares:
        name = distinct_letters(100 - shared, 100)
        names = [name, mention[: 100 - shared]] if measure == "tfidf" else [name]
        found = candidates(f"{tool_for(measure)} --gram 1 --min {shared / 100}", names, mention)
        assert (name, str(shared / 100)) in found


def test_equal_scores_tie_whatever_their_terms():
    """n shared of n * n letters gives the same cosine for every n, so the shortest name wins."""
    names = [distinct_letters(0, n) + distinct_letters(100, n * n - n) for n in range(1, 14)]
    found = candidates("cand-cos --gram 1 -k 20 --digits 17", names, distinct_letters(0, 13))
    assert [name for name, _ in found] == names and len({score for _, score in found}) == 1
    repeats = ["a" * n for n in range(3, 30)]
    found = candidates("cand-cos --weight tfidf --min 1 --digits 17", [*repeats, "bcd"], "aaaaa")
    assert found == list(zip(repeats, itertools.repeat("1")))


@pytest.mark.parametrize("measure", ["cosine", "tfidf", "shared"])
def test_names_at_the_length_limit(measure):
    rng = random.Random(1)
    names = ["a" * 65536, "ab" * 32768, "".join(rng.choices("abcdefghijklmnop", k=65536))]
    write_lines("names", names)
    found = rows(run(f"{tool_for(measure)} -d names -k 1", "\n".join(names)).out)
    score = str(5 * 65536 - 11) if measure == "shared" else "1"
    assert [(row[2], row[4]) for row in found] == [(score, name) for name in names]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("cand-cos --weight tfidf --measure dice", "only with the cosine"),
        ("cand-cos --min 70", "fraction"),
        ("cand-cos --gram 0", "--gram"),
        ("cand-cos --gram 13", "--gram"),
        ("cand-skip --shapes 2", "LENGTH:SKIPS"),
        ("cand-skip --shapes 2:1,", "LENGTH:SKIPS"),
        ("cand-skip --shapes 0:1", "1 to 12"),
        ("cand-skip --shapes 12:100", "limit of 128"),
    ],
)
def test_bad_options(command, message):
    fails(f"{command} -d absent", message, status=2)
