"""Recipes for the inputs. They are seeded, and use none of the tools under test."""

from inputs import abstracts, corpora, names, topics, vectors

__all__ = ["abstracts", "corpora", "names", "topics", "vectors"]
