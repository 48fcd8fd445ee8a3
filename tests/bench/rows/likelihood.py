"""Held-out likelihood."""

import math
from functools import cache

from checks import column, require_close
from meter import Job, Meter
from pipeline import FailedError
from row import Row

# The NSF test set's log-likelihood under the model, by perplex with 8,192 particles (se 0.2).
CONVERGED = -95_860.9
PARTICLES = [2**power for power in range(5, 13)]  # perplex takes no fewer than 32
PERPLEX = "perplex --no-header --digits 12 -m %nsf.model data:topic/nsf/test.tsv"
MALLET = (
    "mallet evaluate-topics --evaluator @nsf-mallet/model --input @nsf-mallet/test"
    " --num-particles 100 --use-resampling true --random-seed {}"
)
VARIATIONAL = "perplex --no-header --method variational -m @gcide.model @gcide-part.tok"
SKLEARN = "peer:lda_inference @gcide.npz @gcide-part.tok"
LOGLIK = 3


def rms_error(estimates: list[float]) -> float:
    return math.dist(estimates, [CONVERGED] * len(estimates)) / math.sqrt(len(estimates))


@cache
def our_error(meter: Meter, command: str) -> float:
    rows = (meter.answer(f"{command} --seed {seed}")[0] for seed in range(1, 11))
    return rms_error(column(rows, LOGLIK))


def mallet_error(meter: Meter) -> float:
    return rms_error([float(meter.kept_answer(MALLET.format(seed))[0]) for seed in range(1, 6)])


def at_equal_error(meter: Meter) -> Job:
    """perplex with the fewest particles whose error over ten seeds is no more than MALLET's"""
    for particles in PARTICLES:
        command = f"{PERPLEX} --particles {particles}"
        if our_error(meter, command) <= mallet_error(meter):
            return Job(command)
    raise FailedError("no number of particles is as accurate as MALLET")


def errors(meter: Meter, command: str) -> str:
    ours, theirs = our_error(meter, command), mallet_error(meter)
    return f"off by {ours:.0f} nats and MALLET by {theirs:.0f} (root mean square over seeds)"


def equal_errors(meter: Meter) -> str:
    command = at_equal_error(meter).command
    return f"{command.split()[-1]} particles are {errors(meter, command)}"


def same_bound(meter: Meter) -> str:
    ours = column(meter.answer(VARIATIONAL), LOGLIK)
    theirs = column(meter.kept_answer(f"{SKLEARN} bound"), 0)
    require_close(ours, theirs, 5e-4)
    return f"the bound is {ours[0]:.0f} and scikit-learn's {theirs[0]:.0f}"


MALLET_JOB = Job(MALLET.format(1), "MALLET", keeps_answer=True)
ROWS = [
    Row("perplex", at_equal_error, MALLET_JOB, 20, equal_errors),
    Row("perplex-default", Job(PERPLEX), MALLET_JOB, 10, lambda meter: errors(meter, PERPLEX)),
    Row("variational", Job(VARIATIONAL), Job(SKLEARN, "sklearn"), 10, same_bound),
]
