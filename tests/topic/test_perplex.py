"""perplex, against exact likelihoods and plain implementations."""

import math
import random
import statistics
from pathlib import Path

import model_oracle as oracle
import pytest
from harness import VARIANT, data, fails, rows, run, run_everywhere
from model_oracle import expected, importing, records

METHODS = ["particle", "variational", "completion"]
PERPLEX = "perplex -m model.tsv --digits 17"
EVEN = "".join(f"0\t{word}\t1\n" for word in "abcd")
MEAN, COV = [0.5, -1.0], [[2.0, -0.8], [-0.8, 1.5]]
slow = pytest.mark.skipif(bool(VARIANT), reason="too slow in this build")


def column(done, name="loglik"):
    return [float(row[name]) for row in records(done.out)]


def per_document(options, documents="documents.tsv"):
    return run(f"{PERPLEX} --per-doc {options} {documents}")


def random_lda(rng, topic_count, lengths, words=12, sparsity=0.3):
    topics = [oracle.dirichlet(rng, [sparsity] * words) for _ in range(topic_count)]
    alpha = [rng.choice([0.02, 0.1, 0.7]) for _ in topics]
    documents = [rng.choices(range(words), k=length) for length in lengths]
    oracle.write_model(topics, [[f"alpha {a}"] for a in alpha])
    oracle.write_documents(documents)
    return topics, alpha, documents


def logistic_prior(mean, cov):
    return [
        [f"mean {m}", "cov " + " ".join(map(str, row))] for m, row in zip(mean, cov, strict=True)
    ]


def random_ctm(rng, lengths):
    topics, _, documents = random_lda(rng, 3, lengths)
    oracle.write_model(topics, [*logistic_prior(MEAN, COV), []])
    return topics, documents


def assert_within_error(done, exact):
    for found, se, wanted in zip(column(done), column(done, "se"), exact, strict=True):
        assert se < 0.05 and abs(found - wanted) < 4.5 * se + 1e-5


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("prior", ["--alpha 1", "--alpha-sum 0.01"])
def test_four_equally_likely_words(method, prior):
    Path("model.tsv").write_text(EVEN)
    done = run(f"perplex -m model.tsv {prior} --method {method} --digits 12", "a b b z d\n")
    assert [records(done.out)[0][name] for name in ("oov", "perplexity", "se")] == ["1", "4", "0"]


@pytest.mark.parametrize("topic_count, lengths", [(2, [1, 9, 150]), (5, [2, 12]), (40, [1, 3])])
def test_particles_converge_on_the_exact_likelihood(topic_count, lengths):
    topics, alpha, documents = random_lda(random.Random(topic_count), topic_count, lengths)
    exact = [oracle.exact_lda(topics, alpha, document) for document in documents]
    assert_within_error(per_document("--particles 8000"), exact)


def test_topics_that_are_unlikely_for_a_word_still_count():
    """Two thirds of each word's weight lies in topics that the sampler visits one at a time."""
    rng = random.Random(1)
    topics = [oracle.dirichlet(rng, [3] * 4) for _ in range(160)]
    alpha = [30] + [0.002] * 159
    topics[0] = [0.001, 0.001, 0.001, 0.997]
    oracle.write_model(topics, [[f"alpha {a}"] for a in alpha])
    oracle.write_documents([[0, 1]])
    exact = [oracle.exact_lda(topics, alpha, [0, 1])]
    assert_within_error(per_document("--particles 300000"), exact)


def test_correlated_model_converges_and_its_bound_is_below():
    topics, documents = random_ctm(random.Random(2), [1, 8, 60])
    exact = [oracle.exact_ctm(topics, MEAN, COV, document) for document in documents]
    assert_within_error(per_document("--particles 4000"), exact)
    for bound, loglik in zip(column(per_document("--method variational")), exact, strict=True):
        assert loglik - 2.5 < bound < loglik

    # The same prior with a free last topic: adding one normal number to all changes no mixture.
    for common in (0.7, 9000):
        cov = [[value + common for value in [*row, 0]] for row in [*COV, [0, 0]]]
        oracle.write_model(topics, logistic_prior([m + 3 for m in [*MEAN, 0]], cov))
        assert_within_error(per_document("--particles 4000"), exact)


def test_covariance_that_is_near_singular():
    topics, _, documents = random_lda(random.Random(7), 30, [50])
    cov = [[1 + 1e-7 * (i == j) for i in range(30)] for j in range(30)]
    oracle.write_model(topics, logistic_prior([0] * 30, cov))
    even = oracle.mixture_loglik(topics, [1 / 30] * 30, documents[0])
    assert column(per_document("")) == [pytest.approx(even, abs=0.01)]


@pytest.mark.parametrize("topic_count", [2, 9, 20, 30, 37])
def test_mean_field_methods_match_a_plain_implementation(topic_count):
    topics, alpha, documents = random_lda(random.Random(topic_count), topic_count, [2, 7, 30], 25)
    bounds = [oracle.mean_field_lda(topics, alpha, document)[0] for document in documents]
    assert column(per_document("--method variational")) == pytest.approx(bounds, abs=1e-4)

    completed = per_document("--method completion")
    assert column(completed, "tokens") == [1, 3, 15]
    for found, document in zip(column(completed), documents, strict=True):
        _, shares = oracle.mean_field_lda(topics, alpha, document[::2])
        assert found == pytest.approx(
            oracle.mixture_loglik(topics, shares, document[1::2]), abs=2e-3
        )


def test_completion_under_a_prior_that_leaves_no_doubt():
    topics, documents = random_ctm(random.Random(3), [11])
    oracle.write_model(topics, [*logistic_prior(MEAN, [[1e-8, 0], [0, 1e-8]]), []])
    shares = [math.exp(m) / (1 + sum(map(math.exp, MEAN))) for m in [*MEAN, 0]]
    for method, scored in (("completion", documents[0][1::2]), ("variational", documents[0])):
        wanted = [oracle.mixture_loglik(topics, shares, scored)]
        assert column(per_document(f"--method {method}")) == pytest.approx(wanted, abs=1e-4)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("topic_count", [3, 13, 21, 31, 70])
def test_same_bytes_everywhere(method, topic_count):
    rng = random.Random(topic_count)
    topics, _, _ = random_lda(rng, topic_count, [1, 17, 40], 60)
    if topic_count in (3, 21):
        cov = [[1 + (i == j) for i in range(topic_count)] for j in range(topic_count)]
        oracle.write_model(topics, logistic_prior([0] * topic_count, cov))
    # Long labels spread the documents over several batches.
    lines = Path("documents.tsv").read_text().splitlines()
    text = "".join(f"{'x' * 20_000}\t{line}\n" for line in lines * 2)
    done = run_everywhere(f"{PERPLEX} {{j}} --method {method} --particles 32", text)
    parts = run(f"{PERPLEX} --per-doc --method {method} --particles 32", text)
    assert column(done) == [pytest.approx(sum(column(parts)), rel=1e-14)]
    assert column(done, "se") == [pytest.approx(math.hypot(*column(parts, "se")))]


@slow
@pytest.mark.parametrize("kind", ["dirichlet", "logistic"])
def test_standard_error_is_honest(kind):
    rng = random.Random(4)
    random_lda(rng, 20, [60], 100) if kind == "dirichlet" else random_ctm(rng, [60])
    done = run(f"{PERPLEX} --per-doc", Path("documents.tsv").read_text() * 200)
    claimed = math.sqrt(statistics.fmean(se**2 for se in column(done, "se")))
    assert 0.75 < statistics.stdev(column(done)) / claimed < 1.33
    assert per_document("--seed 1").out == per_document("").out != per_document("--seed 2").out


@slow
def test_no_bias_with_many_topics_and_a_long_document():
    """Topics in a block share their words, so the likelihood is a product of small exact ones."""
    rng, alpha, tokens = random.Random(5), 0.05, 2000
    topics, document = [], []
    exact = math.lgamma(200 * alpha) - math.lgamma(200 * alpha + tokens)
    shares = oracle.dirichlet(rng, [0.5] * 100)
    blocks = rng.choices(range(100), shares, k=tokens)
    for block in range(100):
        pair = [oracle.dirichlet(rng, [1] * 8) for _ in range(2)]
        topics += [[0] * 8 * block + topic + [0] * 8 * (99 - block) for topic in pair]
        words = rng.choices(range(8), k=blocks.count(block))
        document += [8 * block + word for word in words]
        exact += oracle.exact_lda(pair, [alpha] * 2, words)
        exact += math.lgamma(2 * alpha + len(words)) - math.lgamma(2 * alpha)
    oracle.write_model(topics, [[f"alpha {alpha}"]] * 200)
    oracle.write_documents([document] * 3)
    assert column(per_document("")) == pytest.approx([exact] * 3, rel=5e-4)


def test_one_word_many_times():
    oracle.write_model([[0.5, 0.5, 0], [0, 0, 1]], [["alpha 0.5"]] * 2)
    oracle.write_documents([[0] * 100_000])
    exact = 1e5 * math.log(0.5) + math.lgamma(1e5 + 0.5) - math.lgamma(0.5) - math.lgamma(1e5 + 1)
    for method in METHODS[:2]:
        done = per_document(f"--method {method} --particles 32")
        assert column(done) == [pytest.approx(exact, abs=0.02)]


@pytest.mark.parametrize("method", METHODS)
def test_words_too_unlikely_for_a_double(method):
    Path("model.tsv").write_text("0\ta\t1\n0\tb\t1e-400\n1\ta\t1\n1\tb\t1e-400\n")
    done = run(f"{PERPLEX} --alpha 100 --method {method}", "b b\n")
    assert column(done, "log_perplexity") == [pytest.approx(400 * math.log(10), abs=0.01)]


def test_lists_go_by_the_topics_numbers():
    _, alpha, _ = random_lda(random.Random(6), 12, [20])
    wanted = per_document("--method variational").out
    run("grep -v alpha model.tsv | sort -s -k1,1 > sorted; mv sorted model.tsv")
    assert per_document(f"--method variational --alpha {','.join(map(str, alpha))}").out == wanted
    assert per_document("--alpha-sum 3").out == per_document("--alpha 0.25").out


def test_vocabulary_and_labels():
    Path("model.tsv").write_text(EVEN + "0\ta_b\t4\n")
    Path("words").write_text("a\n\nb\r\nb\nz\n")
    command = "perplex -m model.tsv --alpha 1 --per-doc"
    done = run(f"{command} --vocab words -H", "id\tyear\ttext\nx\t1999\ta  b c z a_b\n")
    assert rows(done.out) == [
        "id year docs tokens oov loglik log_perplexity perplexity se".split(),
        "x 1999 1 2 3 -4.15888 2.07944 8 0".split(),
    ]
    found = rows(run(f"{command} --no-header", "a b\na_b\n").out)
    assert [(row[1], row[5]) for row in found] == [("2", "8"), ("1", "2")]
    assert run(command, "x\ty\ta\n").out.startswith("label1\tlabel2\tdocs\t")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "text, row, message",
    [
        ("", "0 0 0 0 NA NA 0", "no documents"),
        ("y z\n", "1 0 2 0 NA NA 0", "no tokens to score (2 out of vocabulary)"),
        ("a a\na never\n", "2 {} 0 -inf inf inf NA", "gives 'never' a weight of zero"),
    ],
)
def test_scores_that_are_not_finite_are_explained(method, text, row, message):
    Path("model.tsv").write_text(EVEN + "0\tnever\t0\n1\ta\t1\n")
    done = run(f"{PERPLEX} --alpha 1 --no-header --method {method}", text)
    assert done.out.split() == row.format(2 if method == "completion" else 4).split()
    assert message in done.err


def test_refusals():
    Path("model.tsv").write_text(EVEN)
    fails(PERPLEX, "model.tsv: the model has no prior; give --alpha", stdin="a\n")
    fails(f"{PERPLEX} --alpha 1", "tokenize", stdin="A b.\n")
    assert column(run(f"{PERPLEX} --alpha 1 --as-is", "A b. c\n"), "oov") == [2]
    fails(f"{PERPLEX} --alpha 1,2", "2 numbers, but the model has 1", status=2)
    fails(f"{PERPLEX} --alpha 0", "above 0", status=2)
    fails(f"{PERPLEX} --alpha 1 --alpha-sum 1", "not both", status=2)
    fails("perplex", "-m", status=2)
    fails(f"{PERPLEX} --alpha 1", ":1: the document has more than", stdin="a " * (2**24 + 1))


def test_reference_tiny():
    run(f"to-tsv mallet-state {data('topic/tiny/mallet-state.gz')} > model.tsv")
    documents, wanted = data("topic/tiny/docs.tsv"), expected("tiny-heldout.tsv")[:-1]
    exact = [float(row["exact"]) for row in wanted]
    assert_within_error(per_document("--particles 10000", documents), exact)
    run(f"cp {data('topic/tiny/model.tsv')} model.tsv")
    found = column(per_document("--method variational --alpha .5,.3,.2", documents))
    assert found == pytest.approx([float(row["variational_bound"]) for row in wanted], abs=1e-6)


def test_reference_first_five_tokens():
    run(f"{importing('mallet')} > model.tsv")
    exact = [float(row["exact"]) for row in expected("nsf-first5-heldout.tsv")]
    assert_within_error(per_document("--particles 10000", data("topic/nsf/test-first5.tsv")), exact)


def reference_total(trainer, name):
    table = expected(f"nsf-heldout-{trainer.replace('-', '')}-model.tsv")
    return sum(float(row[name]) for row in table)


@pytest.mark.parametrize("trainer", ["mallet", "lda-c", "ctm"])
def test_reference_bounds(trainer):
    run(f"{importing(trainer)} > model.tsv")
    done = run(f"{PERPLEX} --method variational {data('topic/nsf/test.tsv')}")
    wanted = -97_122.0 if trainer == "ctm" else reference_total(trainer, "variational_bound")
    assert column(done) == [pytest.approx(wanted, rel=5e-5)]
    assert (column(done, "tokens"), column(done, "oov")) == ([13_320], [428])


@slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_reference_likelihood_at_the_defaults(seed):
    run(f"{importing('mallet')} > model.tsv")
    done = run(f"{PERPLEX} --seed {seed} {data('topic/nsf/test.tsv')}")
    assert column(done) == [pytest.approx(-95_876, abs=60)]
    assert column(done)[0] > reference_total("mallet", "smc5000_seed1")


@slow
def test_reference_likelihood_of_sparse_topics():
    """The table's plain filter errs low on this model. These are the documents where it errs most,
    with the values from 50,000 particles that each redraw a quarter of their topics a step."""
    run(f"{importing('lda-c')} > model.tsv")
    test_set = data("topic/nsf/test.tsv")
    done = per_document("--particles 2000", f"<(sed -n '65p;67p;82p' {test_set})")
    assert column(done) == pytest.approx([-942.15, -1205.60, -1893.26], abs=0.6)
    total = column(run(f"{PERPLEX} {test_set}"))[0]
    assert 0 < total - reference_total("lda-c", "smc5000_seed2") < 96
