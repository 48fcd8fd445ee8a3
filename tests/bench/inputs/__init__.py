"""Recipes for the inputs. They are seeded, and use none of the tools under test."""

from inputs import abstracts, corpora, models, names, runs, topics, vectors

__all__ = ["abstracts", "corpora", "models", "names", "runs", "topics", "vectors"]
