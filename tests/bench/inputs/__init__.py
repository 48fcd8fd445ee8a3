"""Recipes for the inputs. They are seeded, and use none of the tools under test."""

from inputs import corpora, names, topics, vectors

__all__ = ["corpora", "names", "topics", "vectors"]
