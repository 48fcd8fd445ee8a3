"""Topic models, and their likelihoods the plain, slow way."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from decimal import Decimal
from pathlib import Path

from harness import data, rows

IMPORTS = {
    "mallet": "mallet-state {0}/state.gz",
    "lda-c": "lda-c --vocab {0}/vocab.txt {0}/final",
    "ctm": "ctm --vocab {0}/vocab.txt {0}/final",
    "hdp": "hdp --vocab {0}/vocab.txt {0}/mode-topics.dat",
    "gensim": "npy --alpha 0.05 --vocab {0}/vocab.txt {0}/get_topics.npy",
    "sklearn": "npy --alpha 0.05 --vocab {0}/vocab.txt {0}/components.npy",
}


def importing(trainer):
    """The command that writes one of the reference models."""
    return "to-tsv " + IMPORTS[trainer].format(data(f"topic/models/{trainer}"))


def records(text):
    """The rows under a header, as dictionaries."""
    header, *body = rows(text)
    return [dict(zip(header, row, strict=True)) for row in body]


def expected(name):
    return records(data(f"topic/expected/{name}").read_text())


def read_model(text):
    """Each topic's probabilities as decimals, listed words first, and its parameters."""
    weights, parameters, words = defaultdict(dict), defaultdict(dict), {}
    for topic, word, value in rows(text):
        listed = weights[topic]
        if word:
            listed[word] = words[word] = Decimal(value)
        else:
            name, *numbers = value.split()
            parameters[topic][name] = list(map(Decimal, numbers))
    for topic, listed in weights.items():
        default = parameters[topic].get("default", [Decimal(0)])[0]
        listed.update({word: default for word in words if word not in listed})
        total = sum(listed.values())
        weights[topic] = {word: weight / total for word, weight in listed.items()}
    return weights, parameters


def ranks(values):
    """From 1, with ties averaged."""
    rising = sorted(values)
    return [(bisect_left(rising, x) + bisect_right(rising, x) + 1) / 2 for x in values]


def exclusivity(topics, name, words):
    """`topics` are as read_model gives them."""
    own = topics[name]
    shares = [p and p / sum(topic[word] for topic in topics.values()) for word, p in own.items()]
    by_share = dict(zip(own, ranks(shares), strict=True))
    by_probability = dict(zip(own, ranks(own.values()), strict=True))
    return sum(1 / (0.7 / by_share[w] + 0.3 / by_probability[w]) for w in words) / len(own)


def dirichlet(rng, alpha):
    draws = [rng.gammavariate(a, 1) + 1e-30 for a in alpha]
    total = sum(draws)
    return [draw / total for draw in draws]


def write_model(topics, priors):
    """Words are w0, w1 and so on. A prior is a list of a topic's parameters."""
    with open("model.tsv", "w") as file:
        for k, (topic, prior) in enumerate(zip(topics, priors, strict=True)):
            file.writelines(f"{k}\t\t{parameter}\n" for parameter in prior)
            file.writelines(f"{k}\tw{w}\t{p!r}\n" for w, p in enumerate(topic))


def write_documents(documents):
    lines = (" ".join(f"w{w}" for w in document) + "\n" for document in documents)
    Path("documents.tsv").write_text("".join(lines))


def exact_lda(topics, alpha, document):
    """Sums over every assignment of topics, grouped by their counts."""
    states = {(0,) * len(topics): 1.0}
    for seen, word in enumerate(document):
        after = Counter()
        for counts, p in states.items():
            for k, topic in enumerate(topics):
                chance = (alpha[k] + counts[k]) / (sum(alpha) + seen) * topic[word]
                after[(*counts[:k], counts[k] + 1, *counts[k + 1 :])] += p * chance
        states = after
    return math.log(sum(states.values()))


def digamma(x):
    if x < 20:
        return digamma(x + 1) - 1 / x
    return math.log(x) - 1 / (2 * x) - 1 / (12 * x**2) + 1 / (120 * x**4)


def expected_counts(topics, shares, document):
    counts = [0.0] * len(topics)
    for word in document:
        joint = [share * topic[word] for share, topic in zip(shares, topics, strict=True)]
        total = sum(joint)
        counts = [count + p / total for count, p in zip(counts, joint, strict=True)]
    return counts


def mixture_loglik(topics, shares, document):
    return sum(
        times * math.log(sum(s * topic[word] for s, topic in zip(shares, topics, strict=True)))
        for word, times in Counter(document).items()
    )


def mean_field_lda(topics, alpha, document, rounds=200):
    """The bound of Blei, Ng and Jordan (2003), and the posterior mean of the mixture."""
    gamma = [a + len(document) / len(topics) for a in alpha]
    for _ in range(rounds):
        counts = expected_counts(topics, [math.exp(digamma(g)) for g in gamma], document)
        gamma = [a + count for a, count in zip(alpha, counts, strict=True)]
    logs = [digamma(g) - digamma(sum(gamma)) for g in gamma]
    bound = mixture_loglik(topics, list(map(math.exp, logs)), document)
    for a, g, log in zip(alpha, gamma, logs, strict=True):
        bound += (a - g) * log + math.lgamma(g) - math.lgamma(a)
    bound += math.lgamma(sum(alpha)) - math.lgamma(sum(gamma))
    return bound, [g / sum(gamma) for g in gamma]


def exact_ctm(topics, mean, cov, document):
    """Three topics, the last pinned at 0, by quadrature over the other two coordinates."""
    a = math.sqrt(cov[0][0])
    b = cov[0][1] / a
    c = math.sqrt(cov[1][1] - b * b)
    step, total = 0.2, 0.0
    grid = [step * i for i in range(-30, 31)]
    for x in grid:
        for y in grid:
            shares = [math.exp(mean[0] + a * x), math.exp(mean[1] + b * x + c * y), 1]
            words = mixture_loglik(topics, shares, document) - len(document) * math.log(sum(shares))
            total += math.exp(words - (x * x + y * y) / 2)
    return math.log(total * step * step / (2 * math.pi))
