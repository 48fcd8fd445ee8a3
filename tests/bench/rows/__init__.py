"""The rows, by group."""

from rows import coherence, forms, likelihood, linking, scale, text
from rows.products import PRODUCTS

GROUPS = {
    "main": coherence.ROWS + text.ROWS + likelihood.ROWS + linking.ROWS,
    "best": linking.BEST,
    "threads": forms.THREADS,
    "inputs": forms.INPUTS,
    "scale": scale.ROWS,
}

__all__ = ["GROUPS", "PRODUCTS"]
