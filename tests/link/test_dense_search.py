"""The 8-bit filter never changes a result. Ready-made vectors let these tests choose any shape."""

import math
from pathlib import Path

import numpy as np
import pytest
from harness import ROOT, fails, run, run_everywhere
from vector_oracle import answers, check_full_lists

SEARCH = "cand-emb -d names --name-vectors names.npy --mention-vectors mentions.npy --digits 9"


def save(name_vectors, mention_vectors):
    """Returns the names, which are in tie order."""
    names = [f"n{i:06}" for i in range(len(name_vectors))]
    Path("names").write_text("".join(f"{name}\n" for name in names))
    Path("mentions").write_text("same text\n" * len(mention_vectors))
    np.save("names.npy", name_vectors)
    np.save("mentions.npy", mention_vectors)
    return names


def check_cuts(name_vectors, mention_vectors, cuts, runner=run_everywhere):
    """With no cut-off nothing is filtered, and any shorter list is the start of that one."""
    names = save(name_vectors, mention_vectors)
    everything = run(f"{SEARCH} --min -1 mentions").out
    check_full_lists(everything, names, name_vectors, mention_vectors)
    for k, least in cuts:
        expected = [[hit for hit in hits if hit[1] >= least][:k] for hits in answers(everything)]
        assert answers(runner(f"{SEARCH} {{j}} -k {k} --min {least} mentions").out) == expected


def awkward_vectors(shape, random, count, dims):
    normal = random.standard_normal((count, dims))
    if shape == "crowded":  # cosines differ by far less than the codes can tell
        return random.standard_normal(dims) + normal / 50
    if shape == "signs":  # as long as the 16-bit sums allow, and at cosines of 1 and -1
        return random.choice([-1.0, 1.0], (count, 1)) * np.where(normal > 2, -1, 1)
    if shape == "spiky":  # a few large values side by side, which could saturate; some all zero
        return normal**5 * (random.random((count, dims)) < 0.5) * (np.arange(dims) % 70 < 3)
    if shape == "biased":  # every rounding error points the same way
        return np.where(np.arange(dims) == 0, 126.5, random.integers(0, 2, (count, dims)) + 0.49)
    return normal


@pytest.mark.parametrize(
    ("shape", "dims"),
    [("normal", dims) for dims in (1, 3, 50, 65, 384)]
    + [(shape, dims) for shape in ("crowded", "signs", "spiky", "biased") for dims in (8, 64, 200)],
)
def test_filter_keeps_every_hit(shape, dims):
    vectors = awkward_vectors(shape, np.random.default_rng(dims), 714, dims).astype("f4")
    check_cuts(vectors[:703], vectors[701:], [(1, -1), (40, 0.25)])


def skewed_vectors(random, count, dims, strong):
    """Clusters with few strong directions, like a sentence encoder's."""
    spread = np.where(np.arange(dims) < strong, 1, 0.15)
    centres = random.standard_normal((40, dims))[random.integers(0, 40, count)]
    turn = np.linalg.qr(random.standard_normal((dims, dims)))[0]
    return ((centres + random.standard_normal((count, dims)) / 2) * spread @ turn).astype("f4")


@pytest.mark.parametrize(("dims", "strong"), [(128, 3), (203, 40), (384, 90)])
def test_arranged_index_gives_the_plain_one_s_bytes(dims, strong):
    random = np.random.default_rng(dims)
    vectors = skewed_vectors(random, 1540, dims, strong)
    vectors[100:140], vectors[7] = vectors[-1], 0
    unlike_any = random.standard_normal((5, dims)).astype("f4")
    save(vectors[:1501], np.vstack([vectors[1495:], -vectors[:3], unlike_any]))
    Path("names").write_text("".join(f"C{i % 200 * (i % 3)}\tn{i}\n" for i in range(1501)))
    run("cand-emb -d names --name-vectors names.npy --pack -o packed")
    assert b"emb-axes" in Path("packed").read_bytes()[:4096]
    packed = "cand-emb {j} -d packed --mention-vectors mentions.npy --digits 9 mentions"
    for cut in ("-k 1", "-k 10", "-k 90", "-k 5 --per-concept", "--min .6"):
        assert run_everywhere(f"{packed} {cut}").out == run(f"{SEARCH} {cut} mentions").out


def test_arranging_gives_the_same_file_everywhere():
    vectors = skewed_vectors(np.random.default_rng(6), 1100, 130, 20)
    save(vectors, vectors[:1])
    run_everywhere("cand-emb {j} -d names --name-vectors names.npy --pack -o p && cksum p")


@pytest.mark.parametrize("shape", ["equal", "mostly-zero", "one-line", "two-sided"])
def test_arranging_vectors_with_next_to_no_spread(shape):
    random = np.random.default_rng(7)
    vectors = np.tile(random.standard_normal(128), (1100, 1))
    vectors *= {
        "mostly-zero": np.arange(1100) % 300 == 0,
        "two-sided": np.arange(1100) % 2 - 0.5,
    }.get(shape, np.ones(1100))[:, None]
    vectors += (shape == "one-line") * random.standard_normal(vectors.shape) * 1e-4
    save(vectors, np.vstack([vectors[:2], random.standard_normal((2, 128))]))
    run("cand-emb -d names --name-vectors names.npy --pack -o packed")
    packed = run("cand-emb -d packed --mention-vectors mentions.npy --digits 9 mentions")
    assert packed.out == run(f"{SEARCH} mentions").out


def test_version_2_still_opens():
    """Never rebuild this file. It is an arranged index of these vectors."""
    number, axis = np.arange(1024), np.eye(128)
    vectors = axis[number % 8] + axis[8 + number // 8 % 16] / 2 + axis[24 + number // 128] / 4
    save(vectors, vectors[::300] + axis[9] / 8)
    kept = f"cand-emb -d {ROOT}/tests/indexes/version-2.emb.gz --mention-vectors mentions.npy"
    assert run(f"{kept} --digits 9 mentions").out == run(f"{SEARCH} mentions").out


def test_the_most_dimensions():
    vectors = awkward_vectors("signs", np.random.default_rng(0), 40, 16384).astype("f4")
    check_cuts(vectors, vectors[:3], [(3, -1)])


def test_many_batches():
    vectors = np.random.default_rng(1).standard_normal((9000, 6))
    save(vectors[:300], vectors)
    units = vectors / np.linalg.norm(vectors, axis=1)[:, None]
    found = answers(run_everywhere(f"{SEARCH} {{j}} -k 1 mentions").out)
    assert [int(hits[0][0][1:]) for hits in found] == list((units @ units[:300].T).argmax(axis=1))


def test_a_guess_that_is_too_high_is_searched_again():
    count, random = 4099, np.random.default_rng(2)
    vectors = random.standard_normal((count, 12))
    stride = int(count * (math.sqrt(5) - 1) / 2)
    seen_first = np.arange(60) * stride % count
    vectors[seen_first, 0] += 30
    check_cuts(vectors, np.eye(12)[[1, 0, 2, 0]], [(100, -1), (100, 0.9), (1024, -1)])


def test_equal_vectors_score_exactly_one_and_tie_by_name():
    vector = np.random.default_rng(3).standard_normal(100)
    names = save(np.tile(vector, (3000, 1)), [vector])
    assert answers(run(f"{SEARCH} --min 1 -k 3 mentions").out) == [[(n, 1) for n in names[:3]]]


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("kind", ["<f2", ">f2", "<f4", ">f4", "<f8", ">f8"])
def test_every_form_of_npy(kind, order):
    vectors = np.random.default_rng(4).standard_normal((9, 5)) * np.logspace(-6, 2, 9)[:, None]
    vectors = vectors.astype(kind, order=order)
    names = save(vectors, vectors)
    command = SEARCH.replace("mentions.npy", "<(gzip < mentions.npy)")
    check_full_lists(run(f"{command} mentions").out, names, vectors, vectors)


def test_rows_line_up_with_records():
    save(np.array([[1.0, 0], [0, 1], [-1, 0]]), np.array([[1.0, 0], [0, 1]]))
    Path("names").write_text("D1\tlonger\n\nD2\tb\nD3\tLONGER\n")
    done = run(f"{SEARCH} -H -k 1", "mention\n\nx\n\nx\n")
    assert done.out.splitlines()[1:] == ["x\t1\t1\tD1|D3\tlonger", "x\t1\t1\tD2\tb"]


@pytest.mark.parametrize(
    ("file", "array", "cause"),
    [
        ("names.npy", np.ones((4, 2)), "4 vectors, but names has 3 rows"),
        ("names.npy", np.ones((3, 16385)), "the limit is 16384"),
        ("names.npy", np.ones((3, 2), int), "astype"),
        ("names.npy", np.ones(3), "shape is '3,'"),
        ("names.npy", np.ones((3, 1, 2)), "shape"),
        ("names.npy", [[1, 1], [1, np.nan], [np.inf, 1]], "row 2 has a value that is not finite"),
        ("mentions.npy", [[1, 1], [1, np.inf]], "row 2 has a value that is not finite"),
        ("mentions.npy", np.ones((1, 2)), "there are more mentions"),
        ("mentions.npy", np.ones((3, 2)), "only 2 mentions"),
        ("mentions.npy", np.ones((2, 3)), "3 dimensions, but the names' vectors have 2"),
    ],
)
def test_arrays_that_do_not_fit(file, array, cause):
    save(np.ones((3, 2)), np.ones((2, 2)))
    np.save(file, array)
    fails(f"{SEARCH} mentions", file, cause)


def test_damaged_npy():
    save(np.ones((3, 2)), np.ones((2, 2)))
    whole = Path("names.npy").read_bytes()
    for damaged, cause in [
        (whole[:-1], "cut off"),
        (whole[:40], "header is damaged or cut off"),
        (whole + whole, "one array in each file"),
        (whole.replace(b"(3, 2), }" + b" " * 17, b"(%d, 2), }" % 10**17), "cut off"),
        (b"1 2\n", "not a NumPy file"),
    ]:
        Path("names.npy").write_bytes(damaged)
        fails(f"{SEARCH} mentions", "names.npy", cause)


def test_packed_ready_made_vectors():
    vectors = np.random.default_rng(5).standard_normal((200, 20))
    save(vectors, vectors[:9])
    run("cand-emb -d names --name-vectors names.npy --pack -o packed")
    packed = run("cand-emb -d packed --mention-vectors mentions.npy --digits 9 mentions")
    assert packed.out == run(f"{SEARCH} mentions").out
    fails("cand-emb -d packed mentions", "--mention-vectors", status=2)


@pytest.mark.parametrize("form", ["> index", "--pack -o index"])
def test_an_index_has_lost_the_order_of_the_rows(form):
    save(np.ones((3, 2)), np.ones((2, 2)))
    run(f"ngram-index names {form}")
    fails(SEARCH.replace("-d names", "-d index"), "needs the terminology itself", status=2)
