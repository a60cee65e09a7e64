"""The widget: controls above, the picture in the middle, the numbers and the goal below."""

import base64
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import numpy as np
from matplotlib.transforms import Affine2D

from ...checker.progress import save
from ...plots.lifetime import close_when_cell_reruns
from ...plots.output import SHARPNESS, as_output, finish, render, to_png
from ...plots.shown import BoxWithStill
from .controls import Control, Steps, button
from .pen import Pen
from .reading import Reading
from .screen import Handle, Screen
from .still import INVITATION, artists, still

PLAY_TIME = 6000  # milliseconds for a whole run, within what the eye can follow


class Experiment(BoxWithStill):
    """A picture that answers its controls.

    ``axes`` (one, or several) hold all that stays still, with fixed limits. At every move,
    ``frame`` is called with one ``Pen`` for each of them, and then each control's value by name.
    It draws the moving parts and returns a ``Reading``. It must not use the axes or pyplot.
    """

    def __init__(
        self,
        axes: Any,
        frame: Callable[..., Reading],
        title: str,
        goal: str,
        controls: dict[str, Control],
        handles: Sequence[Handle] = (),
    ) -> None:
        self.controls, self.goal, self.title = controls, goal, title
        self._frame, self._handles, self._first = frame, handles, self.values
        self._holding = self._credited = self._playing = False
        self._grip: tuple[object, dict[str, float]] = None, {}  # a press, and the offsets then
        self._steps = next((name for name, c in controls.items() if isinstance(c, Steps)), "")

        figure, description = finish(axes, title)
        backdrop = render(figure)
        self._size = (backdrop.width / SHARPNESS, backdrop.height / SHARPNESS)
        to_page = Affine2D().scale(1 / SHARPNESS, -1 / SHARPNESS).translate(0, self._size[1])
        self._blank_pens = [Pen.over(ax, to_page) for ax in np.ravel(axes)]
        self._draw()
        self._screen = Screen(page=self._page(to_png(backdrop)), frame=self._moving_parts(0))
        self._screen.on_msg(self._answer)
        for control in controls.values():
            control.observe(self._redraw, "value")

        settings = "; ".join(f"{c.description}: {c.text}" for c in controls.values())
        lines = [f"{INVITATION} {settings}", *self.reading.lines(goal)]
        picture = still(figure, artists(self.pens, to_page.inverted()), lines)
        data, metadata = as_output(picture, "\n".join([description, *lines]))
        _, needs = self._screen._repr_mimebundle_() or ({}, {})  # tells Colab how to load it
        self._still = data, metadata | needs

        super().__init__([self._screen])
        close_when_cell_reruns(self)

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    @property
    def html(self) -> str:
        """The moving parts and the reading, as they are now shown."""
        return str(self._screen.frame["marks"] + self._screen.frame["reading"])

    def set(self, **values: Any) -> Reading:
        """Move several controls, and draw once."""
        self._holding = True
        try:
            for name, value in values.items():
                self.controls[name].value = value
        finally:
            self._holding = False
            self._redraw()
        return self.reading

    def _draw(self) -> None:
        pens = [pen.fresh() for pen in self._blank_pens]
        self.reading, self.pens = self._frame(*pens, **self.values), pens

    def _redraw(self, _change: object = None) -> None:
        if self._holding:
            return
        try:
            self._draw()
        finally:  # the browser sends nothing more until it has an answer
            self._screen.frame = self._moving_parts(self._screen.frame["number"] + 1)

    def _page(self, backdrop: bytes) -> str:
        rows = "".join(
            f'<div class="{control.kind}" data-control="{escape(name)}">{control.html()}</div>'
            for name, control in self.controls.items()
        )
        areas = ""
        for handle in self._handles:
            x, y, width, height = np.divide(self._blank_pens[handle.panel].box, self._size * 2)
            kind = "lc-handle" if handle.y else "lc-handle lc-sideways"
            place = f"left:{x:%};top:{y:%};width:{width:%};height:{height:%}"
            areas += f'<div class="{kind}" style="{place}"></div>'
        return f"""<div class="lc-experiment"><fieldset class="lc-form">
<div class="lc-controls">{rows}</div>
<div class="lc-stage" style="--shape:{self._size[0] / self._size[1]}"><div class="lc-picture">
<img alt="" src="data:image/png;base64,{base64.b64encode(backdrop).decode()}">
<div class="lc-marks"></div>{areas}</div><div class="lc-alert" role="alert"></div></div>
<div class="lc-foot"><div class="lc-reading"></div>{button("Reset")}</div></fieldset></div>"""

    def _moving_parts(self, number: int) -> dict[str, Any]:
        marks = (
            f'<svg class="lc-moving" viewBox="0 0 {self._size[0]} {self._size[1]}" role="img" '
            f'aria-label="{escape(self.title)}">{"".join(pen.svg() for pen in self.pens)}</svg>'
        )
        return {
            "number": number,  # so that a frame like the last one is still sent
            "marks": marks,
            "reading": self.reading.html(self.goal),
            "controls": {name: [c.position, c.text] for name, c in self.controls.items()},
            "tick": self._playing and min(max(PLAY_TIME / self._last_step, 40), 500),  # ms
        }

    @property
    def _last_step(self) -> float:
        control = self.controls[self._steps]
        assert isinstance(control, Steps)
        return control.max

    def _answer(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        self.set(**self._asked_for(message))
        self._credit_goal()

    def _credit_goal(self) -> None:
        """Only a move by hand calls this, so running a notebook never earns a goal."""
        lesson = self._frame.__module__.partition(".experiments.lesson_")[2].split("_")[0]
        if lesson and self.reading.reached and not self._credited:
            self._credited, name = True, self._frame.__qualname__.partition(".")[0]
            save(lambda history: history.goals.add(f"{lesson}.{name}"))

    def _asked_for(self, message: dict[str, Any]) -> dict[str, Any]:
        """The controls' new values, after something that the learner did."""
        match message:
            case {"control": name, "position": position}:
                return {name: self.controls[name].at(position)}
            case {"control": name, "typed": text}:
                return {name: self.controls[name].typed(text)}
            case {"handle": index, "press": press, "at": at}:
                return self._dragged(self._handles[index], press, at)
            case {"button": "Reset"}:
                self._playing = False
                return self._first
            case {"button": "Step"}:
                self._playing = False
                return {self._steps: (self.values[self._steps] + 1) % (self._last_step + 1)}
            case {"button": "Play"}:
                self._playing = not self._playing
                if self._playing and self.values[self._steps] == self._last_step:
                    return {self._steps: 0}
            case {"tick": True} if self._playing:
                step = self.values[self._steps] + 1
                self._playing = step < self._last_step
                return {self._steps: step}
        return {}

    def _dragged(self, handle: Handle, press: float, shares: list[float]) -> dict[str, Any]:
        from_pixels = self._blank_pens[handle.panel].to_pixels.inverted()
        place = from_pixels.transform(np.multiply(shares, self._size))
        wanted = {name: at for name, at in zip([handle.x, handle.y], place, strict=True) if name}
        if handle.relative:
            if self._grip[0] != press:
                self._grip = press, {name: self.values[name] - wanted[name] for name in wanted}
            wanted = {name: at + self._grip[1][name] for name, at in wanted.items()}
        return {name: self.controls[name].at(at) for name, at in wanted.items()}
