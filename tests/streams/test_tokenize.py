import collections
import random
import re
import unicodedata
from pathlib import Path

import pytest
from harness import data, fails, rows, run, run_everywhere

PIECES = [
    *"abcXYZ019  ..,_-'",
    *"éÉßİſﬁ½²Åдом ДОМ ΣςΐǅＡ　㎏—’🙂𝐀",
    *("e\u0301", "\u0323\u0307", "\u0307\u0323", "\u1112\u1161\u11ab", "한", "हिन्दी", "\u0338"),
    *("the", "Word " * 20, "x" * 70, " " * 70, "\ufdfa"),
]


def oracle(text):
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", text).casefold())
    kept = "".join(c if c == "_" or unicodedata.category(c)[0] in "LMN" else " " for c in folded)
    return " ".join(filter(None, (re.sub("_+", "_", word).strip("_") for word in kept.split())))


def random_lines(seed, count):
    rng = random.Random(seed)
    return ["".join(rng.choices(PIECES, k=rng.randrange(60))) for _ in range(count)]


@pytest.mark.parametrize("seed", range(2))
def test_agrees_with_the_oracle(seed):
    lines = random_lines(seed, 3000)
    done = run_everywhere("tokenize {j}", "".join(f"d\t{line}\n" for line in lines))
    assert rows(done.out) == [["d", oracle(line)] for line in lines]
    assert run("tokenize", done.stdout).stdout == done.stdout


def test_dropping_words_agrees_with_the_oracle():
    lines = random_lines(5, 2000) + ["word " * 5000]
    Path("stop.txt").write_text("# mine\r\nWORD | a comment\r\nthe, дом\r\n")

    def kept(token):
        parts = token.split("_")
        return "_".join(p for p in parts if len(p) >= 2 and p not in ("word", "the", "дом"))

    done = run_everywhere("tokenize {j} --stop stop.txt --min-length 2", "\n".join(lines) + "\n")
    expected = [" ".join(filter(None, map(kept, oracle(line).split()))) for line in lines]
    assert done.out.split("\n")[:-1] == expected


def test_real_text_agrees_with_the_oracle():
    path = data("topic/nsf/raw.tsv.gz")
    expected = [[label, oracle(text)] for label, text in rows(run(f"zcat {path}").out)]
    assert rows(run(f"tokenize {path}").out) == expected


@pytest.mark.parametrize(
    "options, text, tokens",
    [
        ("", "co\u00adoperate", "cooperate"),
        ("", "数据科学abc 2024年", "数 据 科 学 abc 2024 年"),
        ("", "ﾃﾞｰﾀ น้ำ", "デ ー タ น้ํ า"),
        ("--segmented", "数据 科学", "数据 科学"),
        ("--topics", "数据，科学，COVID-19,A", "数_据 科_学 covid_19 a"),
        ("--keep-case --stop English", "The Hague ＡＢ", "Hague AB"),
        ("--stem porter", "s cats", "s cat"),
        ("--stem en --stop en", "banks_of_rivers", "bank_river"),
        ("--stem russian --stop ru", "и книги", "книг"),
    ],
)
def test_rules(options, text, tokens):
    assert run(f"tokenize {options}", text).out == tokens + "\n"


def test_lines_stay_lined_up():
    assert run("tokenize", "\na\tB\n\n \t\nc\t...\n").out == "\na\tb\n\n\nc\t\n"


@pytest.mark.parametrize(
    "options, words, kept",
    [
        ("--stop en", "the cat -- dog", "the cat -- dog"),
        (
            "--stop en --stem en",
            "Does T-cells banks_of_rivers cats",
            "does t_cells banks_of_rivers cat",
        ),
        ("--min-length 3", "AI vitamin_d", "ai vitamin_d"),
        (
            "",
            "C++ c# #Apple .NET R&D CD4- 5' 50% €5 🙂 a🙂",
            "c++ c# #apple .net r&d cd4- 5' 50% €5 🙂 a🙂",
        ),
        ("", "U.S. (river) 'bank' Yahoo! C++/Java don't", "u_s river bank yahoo c++_java don_t"),
    ],
)
def test_every_topic_word_is_kept_whole(options, words, kept):
    done = run(f"tokenize --topics {options}", f"t\t{words}\n")
    assert (done.out, done.err) == (f"t\t{kept}\n", "")


@pytest.mark.parametrize(
    "name, saved",
    [
        ("s.txt", "the\nwon't\nof\n"),
        ("s.txt", "\ufeffThe # common article\r\nWon’t\t# won\r\n\r\nof | word x\r\n"),
        ("s.txt", "the, won't; of"),
        ("s.txt", "['the', \"won't\", 'of']\n"),
        ("s.json", '[\n  "the",\n  "won\'t",\n  "of"\n]\n'),
        ("s.csv", "word\nthe\nwon't\nof\n"),
        ("s.csv", '"","x"\n"1","the"\n"2","won\'t"\n"3","of"\n'),
        ("s.csv", ",0\n0,the\n1,won't\n2,of\n"),
        ("s.tsv", "word\tlexicon\nthe\tcommon\nwon't\tcommon\nof\tcommon\n"),
    ],
)
def test_a_stop_list_as_users_save_it(name, saved):
    Path(name).write_text(saved)
    text = "The common article won; I won't, of word x 0 1 t WON'T"
    assert run(f"tokenize --stop {name}", text).out == "common article won i word x 0 1 t\n"
    assert run(f"tokenize --keep-case --stop {name}", "Won WON'T").out == "Won\n"


def test_a_stop_word_of_several_characters_leaves_other_words_that_have_them():
    Path("stop").write_text("我们\n")
    assert run("tokenize --stop stop", "我们的人们").out == "的 人 们\n"


def test_text_is_spelt_for_a_vocabulary():
    words = "covid19 e-mail Paris c++ u.s. naive well being wellbeing".split()
    Path("vocab").write_text("\n".join(words))
    text = "COVID-19, E-Mail paris (C++) c# U.S. naïve well-being Other-Words"
    spelt = "covid19 e-mail Paris c++ c u.s. naive well being other words\n"
    assert run_everywhere("tokenize --vocab vocab {j}", text).out == spelt
    Path("stems").write_text("univers\nrun\n")
    assert run("tokenize --vocab stems --stem en", "Universities running").out == "univers run\n"


@pytest.mark.parametrize("options", ["", "--stop en --min-length 2", "--stem en"])
def test_a_vocabularys_unused_word_changes_nothing(options):
    """A word with a capital has the text read piece by piece, and otherwise it is read in bulk."""
    rng = random.Random(5)
    pieces = "The river, Rivers. (C++) e-mail U.S. naïve 1,000 COVID-19 a r&d . , x_y ".split(" ")
    text = "".join(" ".join(rng.choices(pieces, k=rng.randrange(30))) + "\n" for _ in range(200))
    for words in ["river naive covid19", "river c++ e-mail u.s. 1000"]:
        Path("bulk").write_text(words.replace(" ", "\n"))
        Path("pieces").write_text(f"{words} Unused".replace(" ", "\n"))
        command = f"tokenize {options} --vocab"
        assert run(f"{command} bulk", text).out == run(f"{command} pieces", text).out


@pytest.mark.parametrize("form", ["{}/{}", "{}/ {}", "{}/ns {}/n", "{}|{}", "['{}', '{}']"])
def test_words_that_a_segmenter_joined_otherwise_are_not_split_either(form):
    fails("tokenize", "--segmented", stdin=(form.format("北京", "大学") + "\n") * 3)


def test_text_that_is_split_into_words_is_not_split_further_unasked():
    Path("split").write_text("京都 観光\n京都 観光\n東京都 知事\n")
    Path("english").write_text("Yamada (山田 太郎) was born in Kyoto, and he lives there.\n" * 50)
    for operands in ["split", "english split"]:
        fails(f"tokenize {operands}", "split: ", "--segmented")
    assert run("tokenize --segmented split").out == Path("split").read_text()
    run("tokenize english; tokenize --unsegmented split | tokenize")
    run("tokenize", "東京都の知事が京都を観光した 今日は晴れて暖かい一日だった\n" * 5)


def test_stem_map_has_the_most_frequent_form():
    rng = random.Random(3)
    words = rng.choices("run runs running study studies studied".split(), k=150000)
    text = "".join(word + rng.choice(" \n") for word in words)
    run("tokenize -j7 --stem en --stem-map map.tsv", text)
    counts = collections.Counter(words)
    best = [max((w for w in counts if w[0] == first), key=counts.get) for first in "rs"]
    assert rows(Path("map.tsv").read_text()) == [["run", best[0]], ["studi", best[1]]]
    done = run("tokenize --topics --unstem map.tsv", "studi_run other")
    assert done.out == f"{best[1]}_{best[0]} other\n"


def test_invalid_bytes():
    dirty = b"ok\nca\xe9f\0e\n"
    fails("tokenize", ":2: ", stdin=dirty)
    fails("tokenize", ":1: invalid UTF-8", "--invalid replace", stdin=b"\xed\xa0\x80")
    assert run("tokenize --invalid replace", dirty).out == "ok\nca f e\n"


def test_validation_agrees_with_python():
    rng = random.Random(7)
    edges = b"a \x7f\x80\x8f\x90\x9f\xa0\xbf\xc0\xc1\xc2\xdf\xe0\xe1\xed\xef\xf0\xf1\xf4\xf5\xff"
    labels = [b"x" * rng.randrange(70) + bytes(rng.choices(edges, k=6)) for _ in range(40000)]
    done = run_everywhere("tokenize {j} --invalid replace", b"".join(x + b"\tt\n" for x in labels))
    expected = (re.sub("[\udc80-\udcff]", "?", x.decode(errors="surrogateescape")) for x in labels)
    assert done.out == "".join(label + "\tt\n" for label in expected)


def test_bad_usage():
    fails("tokenize --stem klingon", "no stemmer", "english", status=2)
    fails("tokenize --stop klingon", "neither a file nor", status=2)
    fails("tokenize --stem-map m", "needs --stem", status=2)


@pytest.mark.parametrize("unit", ["a", "a ", "\u0301\u0323", "_", "é"])
def test_one_huge_line(unit):
    done = run("tokenize --stem en --stop de", unit * 1_000_000)
    assert len(done.out) == {"a ": 2_000_000, "_": 1}.get(unit, len(unit) * 1_000_000 + 1)


def test_topics_are_split_at_the_commas_of_any_script():
    typed = "0\tcat;dog\n1\t数据、模型\uff0c主题\n2\tقط\u060cكلب\n"
    assert run("tokenize --topics", typed).out == "0\tcat dog\n1\t数_据 模_型 主_题\n2\tقط كلب\n"


def test_a_least_length_spares_scripts_without_spaces():
    assert run("tokenize --min-length 2", "糖尿病 a in\n").out == "糖 尿 病 in\n"
    assert run("tokenize --min-length 2 --segmented", "糖尿病 的 a\n").out == "糖尿病\n"
