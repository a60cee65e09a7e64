"""Dragging and playing. Both only set the controls, so there is still one way of drawing."""

from dataclasses import dataclass
from pathlib import Path

import anywidget
import traitlets

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Handle:
    """Pressing or dragging in a panel sets the sliders named ``x`` and ``y`` to that place."""

    x: str | None = None
    y: str | None = None
    panel: int = 0
    relative: bool = False  # move the sliders by as much as the pointer moves, with no jump


class Pointer(anywidget.AnyWidget):
    """A clear sheet over the picture, which reports the pointer and the ticks of a clock."""

    _esm = (HERE / "pointer.js").read_text(encoding="utf-8")
    _css = (HERE / "look.css").read_text(encoding="utf-8")
    size = traitlets.List(traitlets.Float()).tag(sync=True)  # of the picture, in pixels
    areas = traitlets.List(traitlets.List(traitlets.Float())).tag(sync=True)  # one a handle
    interval = traitlets.Float(0).tag(sync=True)  # milliseconds between ticks; 0 stops the clock
