"""What all experiments promise. The other files check each one's numbers."""

import gc
import re
from pathlib import Path
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import pytest
from IPython.core.formatters import DisplayFormatter
from matplotlib.figure import Figure
from matplotlib.path import Path as Outline

import linreg_course as lc
from linreg_course._support.markup import WIDGET
from linreg_course.experiments.engine import Experiment, Reading, choice, ladder

HERE = Path(__file__).parent
each = pytest.mark.parametrize("name", lc.experiments.__all__)


def act(widget, **message):
    """Tell an experiment, as the browser does, what the learner did."""
    widget._screen._handle_custom_msg(message, [])


def figures():
    while gc.collect():  # freeing one cycle can release another
        pass
    return sum(type(thing) is Figure for thing in gc.get_objects())


@each
def test_every_setting_draws_and_reset_undoes_it(name, sweep):
    widget = getattr(lc.experiments, name)()
    start, first, pictures = widget.html, widget.values, {key: set() for key in widget.controls}
    assert not widget.reading.reached
    assert all(control.description for control in widget.controls.values())
    for values, _ in sweep(widget):
        picture = widget.html.partition("<dl>")[0]
        paths = ElementTree.fromstring(picture).findall(".//path")
        assert any(path.get("d") for path in paths), values
        assert not re.search(r"\bnan\b|\binf\b", widget.html), values
        for key in [key for key in values if values == first | {key: values[key]}]:
            pictures[key].add(widget.html)
    assert all(len(seen) > 1 for seen in pictures.values()), "a control does nothing"

    twin = getattr(lc.experiments, name)()
    assert twin.html == start != widget.html or widget.values == first
    act(widget, button="Reset")
    assert widget.html == start


@pytest.fixture
def fresh_heap():
    """So that only the test's own objects are searched, and not those of the whole suite."""
    gc.freeze()
    yield
    gc.unfreeze()


@each
@pytest.mark.usefixtures("fresh_heap")
def test_it_has_a_still_picture_and_keeps_no_figure(name):
    plt.close("all")
    before = figures()
    widget = getattr(lc.experiments, name)()
    assert (plt.get_fignums(), figures()) == ([], before)
    data, _ = DisplayFormatter().format(widget)  # what a kernel sends
    assert data[WIDGET]["model_id"] == widget.model_id
    assert data["image/png"].startswith(b"\x89PNG")
    assert all(text in data["text/plain"] for text in widget.reading.numbers.values())


@each
def test_it_is_in_a_lesson_between_a_prediction_and_an_explanation(name):
    sources = (HERE.parents[1] / "notebooks/sources").glob("*.py")
    cells = [cell for path in sources for cell in path.read_text(encoding="utf-8").split("# %%")]
    at = next(i for i, cell in enumerate(cells) if f"\nlc.experiments.{name}(" in cell)
    before = cells[at - 1] + cells[at - 2]
    assert "**Predict.**" in before or "\nlc.ask(" in before
    assert "<details>" in cells[at + 1]


@each
def test_its_numbers_are_tested(name):
    assert any(f"experiments.{name}(" in p.read_text(encoding="utf-8") for p in HERE.glob("*.py"))


def test_a_relative_handle_does_not_jump_when_it_is_pressed():
    widget = lc.experiments.turn_the_plane()
    first, (left, top, width, _) = widget.values, widget.pens[0].box
    for press, across, turned in [(1, 0, 0), (1, width / 4, 90), (2, width, 90)]:
        act(widget, handle=0, press=press, at=[(left + across) / 740, top / 415])
        assert widget.values == first | {"turn": first["turn"] + turned}


def test_the_still_picture_names_each_setting_as_its_control_does():
    controls = {"a": ladder("Rows", [1000, 5], 1000), "b": choice("Cap", {"Never": False})}
    widget = Experiment(lc.plots.panels(), lambda *_, **__: Reading({}, False), "", "", controls)
    assert "Rows: 1,000; Cap: Never" in widget._repr_mimebundle_()[0]["text/plain"]


def test_no_pair_of_columns_wins_the_correlation_game_without_a_guess():
    widget = lc.experiments.guess_correlation()
    for _, pair in widget.controls["pair"].options:
        assert not widget.set(pair=pair).reached


def test_every_residual_ends_on_the_plane():
    widget = lc.experiments.turn_the_plane()
    for turn in [-120, 40, 90]:
        widget.set(turn=turn, tilt=40)
        shapes = widget.pens[0].shapes
        plane = next(s for s in shapes if s.color == lc.plots.MODEL and not s.width)
        assert Outline(plane.corners[0]).contains_points(shapes[-2].corners[:, 0]).all()


def test_a_frame_that_fails_is_still_answered_so_the_browser_does_not_wait():
    controls = {"a": ladder("Divisor", [1, 0], 1)}
    widget = Experiment(
        lc.plots.panels(), lambda _, a: Reading({"": str(1 / a)}, False), "", "", controls
    )
    before = widget._screen.frame
    with pytest.raises(ZeroDivisionError):
        widget.set(a=0)
    assert widget._screen.frame != before
