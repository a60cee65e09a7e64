"""Fit each candidate model to some known rows, and predict the others."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import cho_solve, cholesky
from scipy.linalg.lapack import dtrtri

from ..._support.inputs import Array
from .script import Source, stepping
from .terms import Terms, owner_of

BASES = {  # from the simplest; all of them also have the labels and seasons
    "straight": ["lines"],
    "logarithms": ["limited lines"],
    "curves": ["limited lines", "curves"],
    "bumps": ["limited lines", "curves", "pairs", "bumps"],
}


@dataclass(frozen=True)
class Fit:
    weights: dict[str, Array]  # for the columns of each block
    slopes: dict[str, Array]
    penalties: dict[str, float]  # for the steps of each column with very many labels
    misses: Array  # on the known rows, in standard deviations
    undo: str  # the formula that takes a prediction ``p`` back to the target's own units
    predicted: Array  # for the other rows


def in_form(y: Array, form: str) -> Array:
    """The target as it is (""), or its "log" or "sqrt"."""
    return getattr(np, form)(y) if form else y


class Candidates:
    """All the candidates for one set of known rows, which come first in ``rows``."""

    def __init__(self, rows: pd.DataFrame, y: Array, forms: list[str], in_time: bool) -> None:
        self.terms, self.y, self.forms, self.in_time = Terms(rows, y, in_time), y, forms, in_time
        self.products: dict[tuple[str, str], Array] = {}
        self.tuned: dict[tuple[str, ...], Array] = {}

    def product(self, a: str, b: str) -> Array:
        """One block of XᵀX, which the candidates share."""
        if (a, b) not in self.products:
            left, right = (self.terms.blocks[kind].values[: len(self.y)] for kind in (a, b))
            self.products[a, b] = left.T @ right
            self.products[b, a] = self.products[a, b].T
        return self.products[a, b]

    def add_interactions(self) -> None:
        """Let the best model without interactions say where to look for them."""
        fit = min((self.fit("curves", form) for form in self.forms), key=lambda f: f.misses.var())
        shares: dict[str, Any] = defaultdict(float)
        for kind, slopes in fit.slopes.items():
            block = self.terms.blocks[kind]
            columns = block.values[: min(len(self.y), 2000)] * slopes
            for source, x in zip(block.sources, columns.T, strict=True):
                shares[owner_of(source)] += x
        self.terms.add_interactions({name: x.std() for name, x in shares.items()}, fit.misses)

    def fit(self, basis: str, form: str, caution: float = 1) -> Fit:
        """A ridge regression, whose penalty is multiplied by ``caution``."""
        if basis == "bumps" and "bumps" not in self.terms.blocks:
            self.add_interactions()
        wanted = ["the mean", "labels", "seasons", *BASES[basis]]
        blocks = {kind: block for kind, block in self.terms.blocks.items() if kind in wanted}
        y, n, key = in_form(self.y, form), len(self.y), (form, *blocks)
        unit = y.std() or 1
        gram = np.block([[self.product(a, b) for b in blocks] for a in blocks])
        link = np.concatenate([(y - y.mean()) / unit @ b.values[:n] for b in blocks.values()])
        if key not in self.tuned:
            self.tuned[key] = weigh(gram, link, n, [block.sources for block in blocks.values()])
        w = self.tuned[key] / np.sqrt(caution)
        b = w * cho_solve((factor(gram, w), True), w * link, check_finite=False)
        cuts = np.cumsum([len(block.sources) for block in blocks.values()])[:-1]
        weights, slopes = (dict(zip(blocks, np.split(v, cuts), strict=True)) for v in (w, b))
        p = y.mean() + unit * np.sum([blocks[k].values @ slopes[k] for k in blocks], axis=0)

        names = self.terms.names
        names["misses"] = y - p[:n]
        penalties = {c: step_penalty(y - p[:n], self.terms.known[c]) for c in self.terms.many}
        if penalties:
            exec("\n".join(stepping(penalties)), names)
            p += sum(names["step"](names["X"], name) for name in penalties)
        undo = "p"
        if form:  # undoing the form gives a typical value, and a factor makes that a mean
            limits = f"{y.min() - 20:.4g}, {y.max() + (3 if self.in_time else 0.5):.4g}"
            undo = f"np.exp(p.clip({limits}))" if form == "log" else "p.clip(0) ** 2"
            undo = f"{self.y.sum() / (eval(undo, names | {'p': p[:n]}).sum() or 1):.6g} * {undo}"
        predicted = eval(undo, names | {"p": p[n:]})
        return Fit(weights, slopes, penalties, (y - p[:n]) / unit, undo, predicted)


def step_penalty(misses: Array, labels: pd.Series) -> float:
    """The variance of the misses within a label, over the variance that its rows share."""
    codes = labels.cat.codes.to_numpy(int)
    misses, codes = misses[codes >= 0], codes[codes >= 0]
    sums, counts = np.bincount(codes, misses), np.bincount(codes)
    shared = (sums @ sums - misses @ misses) / max(counts @ (counts - 1), 1)  # of two rows' product
    ratio = misses.var() / shared - 1 if shared > 0 and counts.max() > 1 else np.inf
    return float(f"{np.clip(ratio, 0.1, 1e6):.2g}")


def factor(gram: Array, weights: Array) -> Array:
    """The Cholesky factor of ridge's matrix XᵀX + I, for the weighted columns."""
    matrix = gram * weights * weights[:, None]
    matrix.flat[:: len(weights) + 1] += 1
    return cholesky(matrix.T, lower=True, overwrite_a=True, check_finite=False)


def weigh(gram: Array, link: Array, n: int, sources: list[list[Source]]) -> Array:
    """A weight for each column, so that one ridge penalty suits them all.

    Each group of columns, such as one input's curve, gets the weight that matches its slopes:
    weight² = sum of slopes² / (degrees of freedom used × variance of the misses). This is MacKay's
    rule. The groups in a block lean on each other, because one slope alone says little.
    """
    keys = [(i, source) for i, each in enumerate(sources) for source in each]
    block, group = np.array([i for i, _ in keys]), pd.factorize(pd.Series(keys))[0]
    weights = np.full(len(link), 0.3)
    for _ in range(6):
        inverse = dtrtri(factor(gram, weights), lower=True, overwrite_c=True)[0]
        slopes = weights * (inverse.T @ (inverse @ (weights * link)))
        used = (1 - np.einsum("ij,ij->j", inverse, inverse)).clip(1e-12)
        missed = max(n - 2 * slopes @ link + slopes @ gram @ slopes, 1e-12)
        noise = missed / max(n - 1 - used.sum(), 1)
        size, spent = np.bincount(group, slopes**2)[group], np.bincount(group, used)[group]
        say = 1 / (weights**2 + 1e-12)  # a few strong groups must not set what is usual
        usual = (np.bincount(block, say * slopes**2) / np.bincount(block, say * used))[block]
        weights = np.sqrt(((size + 3 * usual) / (spent + 3) / noise).clip(0, 1e10 / n))
    return weights * (spent > 0.1)
