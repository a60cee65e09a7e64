"""Sphinx's settings for the book."""

import re
from html import unescape
from typing import Any
from urllib.parse import unquote

from docutils import nodes
from sphinx.application import Sphinx

from linreg_course.app.site.book.formulas import as_mathml

project = html_title = "What is this house worth?"
smartquotes = False

extensions = ["myst_parser"]
myst_enable_extensions = ["dollarmath"]
myst_dmath_allow_digits = myst_dmath_allow_space = False  # "$5 and $6" is money
myst_dmath_double_inline = True
myst_all_links_external = True  # `_link_pages` deals with them
suppress_warnings = ["myst.header"]

templates_path = ["templates/theme"]
html_theme = "furo"
html_math_renderer = "mathml"
html_copy_source = html_use_index = html_show_copyright = html_show_sphinx = False
html_permalinks_icon = "#"
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "github-dark"


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_formula, None), (_formula, None))
    app.connect("html-page-context", _link_pages)
    app.connect("html-page-context", _tidy)


def _formula(writer: Any, node: nodes.Element) -> None:
    writer.body.append(as_mathml(node.astext(), isinstance(node, nodes.math_block)))
    raise nodes.SkipNode


def _link_pages(_app: Sphinx, _name: str, _template: str, page: dict[str, Any], _tree: Any) -> None:
    """Make links to notebooks, and to their headings, lead to the same places in the book."""

    def convert(found: re.Match[str]) -> str:
        target = f"{found['name']}.html" if found["name"] else ""
        if found["heading"]:
            target += "#" + nodes.make_id(unquote(unescape(found["heading"])))
        return f'{found["tag"]}{target}"'

    link = r'(?P<tag><a [^>]*href=")(?:(?P<name>[^":?#]+)\.ipynb)?(?:#(?P<heading>[^"]+))?"'
    page["body"] = re.sub(link, convert, page.get("body", ""))


def _tidy(_app: Sphinx, _name: str, _template: str, page: dict[str, Any], _tree: Any) -> None:
    """No line starts with a formula's full stop, and no screen reader meets an empty heading."""
    together = r"\(?<math>(?:(?!</math>).)*</math>[.,;:?)]+"
    body = re.sub(together, r'<span class="together">\g<0></span>', page["body"])
    page["body"] = re.sub(r"<th\b[^>]*>(<p></p>)?</th>", "<td></td>", body)
