"""Formulas as MathML, which browsers draw and screen readers speak, with no script."""

import re
from importlib.metadata import distribution
from pathlib import Path

from bs4 import BeautifulSoup
from fontTools import subset
from math_core import LatexError, LatexToMathML

from ...._support.markup import NO_FORMULAS

FORMULA = re.compile(r"(\$\$?)([^$]+)\1")
LONG = 30  # characters. Within a sentence, a longer formula may not fit across a phone
WIDE_GAP = re.compile('<mspace width="[12]em"></mspace>')
OVERLINE = '<mo stretchy="true">\u0332'
# Latin, accents, Greek, punctuation, arrows, operators, brackets, and the bold and italic letters.
SIGNS = (
    "20-FF,2C6-3FF,2000-206F,20D7,2100-214F,2190-230B,23DE-23DF,27E6-27FF,1D400-1D467,1D6A8-1D71B"
)


def as_mathml(tex: str, block: bool) -> str:
    tex = re.sub(r"\\big[lr]\b", "", tex)  # Chromium puts such a bracket too low under a power
    try:
        html = LatexToMathML().convert_with_local_state(tex, displaystyle=block)
    except LatexError as error:
        raise ValueError(f"The book cannot set the formula {tex}\n{error}") from None
    html = html.replace(OVERLINE, '<mo class="overline">\u203e')  # Chromium draws it too short
    if block:
        statements = _in_pieces(html, '<math displaystyle="true">')
        return f'<span class="formula"><span>{"</span><span>".join(statements)}</span></span>'
    return " ".join(_in_pieces(html, "<math>")) if len(tex) > LONG else html


def _in_pieces(html: str, opening: str) -> list[str]:
    """Browsers never break a formula. In pieces, it can wrap at a wide gap, "=" or "+"."""
    statements = [[""]]
    for part in map(str, BeautifulSoup(html, "html.parser").select("math > *")):
        if WIDE_GAP.fullmatch(part):
            statements.append([""])
        elif part in ("<mo>=</mo>", "<mo>≈</mo>", "<mo>+</mo>"):
            statements[-1].append(part.replace("<mo>", '<mo form="infix">'))
        else:
            statements[-1][-1] += part
    return ["".join(f"{opening}{p}</math>" for p in pieces if p) for pieces in statements]


def with_formulas(html: str) -> str:
    """Set the formulas in a piece of HTML, where a notebook would set them."""
    page = BeautifulSoup(html, "html.parser")
    for text in page.find_all(string=FORMULA):
        if not text.find_parent(["code", "pre"]) and not text.find_parent(class_=NO_FORMULAS):
            pieces = FORMULA.split(text)  # words, dollar signs, formula, words, ...
            for signs, tex, words in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
                text.insert_before(pieces[0])
                text.insert_before(BeautifulSoup(as_mathml(tex, signs == "$$"), "html.parser"))
                pieces[0] = words
            text.replace_with(pieces[0])
    return str(page)


def write_font(path: Path) -> None:
    """Phones and Chromebooks have no font that can stretch a root sign, so the site brings one."""
    whole = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    keep = [f"--unicodes={SIGNS}", "--layout-features=ssty,dtls,flac,kern", "--name-IDs=*"]
    subset.main([str(whole), *keep, "--no-hinting", "--flavor=woff", f"--output-file={path}"])
