"""Chance for templates, which gives the same numbers on every computer.

NumPy may change what a seed gives, and so may most of Python's ``random``. Only ``random()`` itself
is promised to stay the same, so everything here is made from it.
"""

import random
from collections.abc import Iterable, Sequence
from statistics import NormalDist

import numpy as np

from .._support.inputs import Array


class Unsuitable(Exception):
    """These numbers make a poor question, so others are drawn."""


class Draw:
    def __init__(self, seed: str) -> None:
        self._share = random.Random(seed).random

    def whole(self, low: int, high: int, step: int = 1) -> int:
        """One of ``low``, ``low + step``, ... up to and including ``high``."""
        return self.pick(range(low, high + 1, step))

    def wholes(self, count: int, low: int, high: int, step: int = 1) -> list[int]:
        """Several of those, all different."""
        return self.shuffled(range(low, high + 1, step))[:count]

    def pick[T](self, values: Sequence[T]) -> T:
        return values[int(self._share() * len(values))]

    def shuffled[T](self, values: Iterable[T]) -> list[T]:
        return sorted(values, key=lambda _: self._share())

    def uniform(self, count: int, low: float, high: float) -> Array:
        return np.array([low + (high - low) * self._share() for _ in range(count)])

    def normal(self, count: int) -> Array:
        """Standard normal noise. It is rounded, since systems differ in a logarithm's last bit."""
        shares = self.uniform(count, 1e-9, 1 - 1e-9).tolist()
        return np.array([round(NormalDist().inv_cdf(share), 4) for share in shares])

    def require(self, condition: object) -> None:
        """Start the template again, with other numbers, unless ``condition`` holds."""
        if not condition:
            raise Unsuitable
