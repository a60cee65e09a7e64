"""The book: a page for each stored notebook, made with Sphinx."""

from .writing import write
