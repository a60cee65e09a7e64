"""The whole first frame as one picture, for readers who have no kernel."""

import textwrap
from collections.abc import Iterator

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox, Transform, TransformedBbox
from PIL import Image

from ...plots.output import render, snapshot
from .pen import Pen

INVITATION = "Run the cell to move this picture."


def artists(pens: list[Pen], from_page: Transform) -> Iterator[Artist]:
    """The moving parts, for matplotlib to draw."""
    for pen in pens:
        left, top, width, height = pen.box
        panel = TransformedBbox(Bbox.from_bounds(left, top + height, width, -height), from_page)
        for mark in [*pen.shapes, *pen.words]:
            artist = mark.artist()
            artist.set(transform=from_page, in_layout=False, zorder=20)
            if mark not in pen.words:
                artist.set_clip_box(panel)
            yield artist


def still(drawn: Figure, moving: Iterator[Artist], lines: list[str]) -> Image.Image:
    """Add the moving parts to a figure that has been rendered, and write ``lines`` beneath."""
    for artist in moving:
        drawn.draw_artist(drawn.add_artist(artist))
    top, bottom = snapshot(drawn), render(caption(lines, drawn.get_figwidth()))
    whole = Image.new("RGB", (top.width, top.height + bottom.height))
    whole.paste(top)
    whole.paste(bottom, (0, top.height))
    return whole


def caption(lines: list[str], width: float = 1) -> Figure:
    rows = [row for line in lines for row in textwrap.wrap(line, 98)]
    figure = Figure((width, 0.2 * len(rows) + 0.15))
    figure.set_layout_engine("none")
    figure.text(0.012, 0.5, "\n".join(rows), va="center", linespacing=1.5)
    return figure
