"""The rows, by group."""

from rows import (
    coherence,
    forms,
    likelihood,
    linking,
    measures,
    mentions,
    runs,
    scale,
    text,
    training,
)
from rows.products import PRODUCTS

GROUPS = {
    "main": coherence.ROWS + text.ROWS + likelihood.ROWS + linking.ROWS,
    "models": measures.ROWS + runs.ROWS,
    "linker": training.ROWS,
    "mentions": mentions.ROWS,
    "threads": forms.THREADS
    + measures.THREADS
    + runs.THREADS
    + mentions.THREADS
    + training.THREADS,
    "inputs": forms.INPUTS,
    "scale": scale.ROWS + mentions.SCALE + training.SCALE,
}

__all__ = ["GROUPS", "PRODUCTS"]
