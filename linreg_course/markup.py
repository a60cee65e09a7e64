"""Putting text into a notebook or a page so that it shows as it was written."""

import re
from html import escape


def as_html(text: str) -> str:
    """Text that stays text, with what is between backticks shown as code."""
    return re.sub("`([^`]*)`", r"<code>\1</code>", escape(text))


def outside_formulas(markdown: str) -> str:
    """JupyterLab reads the text between two escaped dollar signs as a formula; a tag stops that."""
    return markdown.replace(r"\$", r"<span>\$</span>")
