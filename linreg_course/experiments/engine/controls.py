"""Stock ipywidgets controls, with one look. The label should name the unit."""

from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets as widgets


class Steps(widgets.IntSlider):
    """A slider that gets buttons to play, pause and step."""


def slider(label: str, low: float, high: float, step: float, value: float) -> widgets.Widget:
    """Whole numbers if ``step`` is an int, and otherwise as many decimals as it has."""
    whole = isinstance(step, int)
    decimals = len(f"{step:f}".rstrip("0").partition(".")[2])
    kind = widgets.IntSlider if whole else widgets.FloatSlider
    digits = "d" if whole and high < 3000 else f",.{decimals}f"  # no comma in a year
    return kind(value, min=low, max=high, step=step, description=label, readout_format=digits)


def ladder(label: str, values: Sequence[float], value: float) -> widgets.Widget:
    """A slider with uneven stops, such as 1, 2, 5, 10."""
    options = [(f"{stop:,.10g}", stop) for stop in values]
    return widgets.SelectionSlider(options=options, value=value, description=label)


def steps(label: str, last: int, value: int = 0) -> widgets.Widget:
    return Steps(value, min=0, max=last, description=label)


def choice(label: str, options: Sequence[str] | Mapping[str, Any]) -> widgets.Widget:
    """A menu, which starts on its first option. A mapping gives each option's value."""
    entries = list(options.items() if isinstance(options, Mapping) else options)
    return widgets.Dropdown(options=entries, description=label)


def switch(label: str, on: bool = False) -> widgets.Widget:
    return widgets.Checkbox(on, description=label, indent=False)
