"""The figures of the cost draw what the rows themselves say, on the axes that they are given."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

import linreg_course as lc
from linreg_course import plots
from linreg_course.plots.output import render

X, Y = [1, 3, 4], [300, 700, 750]
SLOPES, INTERCEPTS = (0, 400), (-300, 500)
DRAWINGS = {
    "cost_bowl": lambda ax: plots.cost_bowl(X, Y, SLOPES, INTERCEPTS, ax),
    "cost_contours": lambda ax: plots.cost_contours(X, Y, SLOPES, INTERCEPTS, ax),
    "cost_curve": lambda ax: plots.cost_curve([0, 1, 2], [4, 1, 2], ax),
    "cost_history": lambda ax: plots.cost_history({"a run": [9, 4, 1]}, ax),
    "search_path": lambda ax: plots.search_path([[0, 0], [1, 2]], ax, "Start"),
    "tangent": lambda ax: plots.tangent(3, 9, 6, 1, ax),
}


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture(scope="module")
def first_30():
    rows = lc.load_housing().head(30)
    return rows["sqft_living"], rows["price"].clip(upper=1_129_575)


def rmse_by_rows(x, y, points):
    """The RMSE of the line at each (slope, intercept), straight from the definition."""
    m, c = np.asarray(points).T
    return np.sqrt(np.mean((np.asarray(y) - np.outer(m, x) - c[:, None]) ** 2, axis=1))


@pytest.mark.parametrize("name", DRAWINGS)
def test_draws_on_the_given_axes_without_pyplot(name):
    ax = Figure().add_subplot(projection="3d" if name == "cost_bowl" else None)
    before = plt.get_fignums()
    assert DRAWINGS[name](ax) is ax
    assert ax.has_data()
    assert plt.get_fignums() == before


@pytest.mark.parametrize("name", DRAWINGS)
def test_makes_its_own_axes_and_renders(name):
    assert np.ptp(np.asarray(render(DRAWINGS[name](None).figure))) > 0


def test_curve_marks_the_best_slope_through_the_origin(first_30):
    slopes = np.arange(4701) / 10
    costs = rmse_by_rows(*first_30, np.column_stack([slopes, 0 * slopes])) ** 2
    ax = plots.cost_curve(slopes, costs)
    assert [text.get_text() for text in ax.texts] == ["Lowest at 234.3"]
    assert ax.yaxis.get_major_formatter()(2.5e11, 0) == "250 billion"


def test_curve_writes_money_as_money_and_can_leave_the_mark_out():
    marked = plots.cost_curve([-2000, -1000, 0], [4, 1, 2], name="Intercept c ($)")
    assert marked.texts[0].get_text() == "Lowest at −$1,000"
    assert not plots.cost_curve([0, 1], [1, 0], lowest=False).texts


def test_tangent_to_a_square():
    line = plots.tangent(at=3, cost=9, derivative=6, reach=2).lines[0]
    assert line.get_xydata().tolist() == [[1, -3], [5, 21]]


def test_star_is_at_the_least_squares_line(first_30):
    ax = plots.cost_contours(*first_30, (0, 420), (-400_000, 500_000))
    assert ax.lines[0].get_xydata()[0] == pytest.approx([210.4225, 56_696.59], rel=1e-6)


def test_bowl_has_its_star_on_the_floor():
    best = np.polyfit(X, Y, 1)
    star = np.ravel(plots.cost_bowl(X, Y, SLOPES, INTERCEPTS).lines[0].get_data_3d())
    assert star == pytest.approx([*best, rmse_by_rows(X, Y, [best])[0] ** 2])


@pytest.mark.parametrize("window", [((0, 420), (-4e5, 5e5)), ((200, 242), (-8e3, 72e3))])
def test_each_label_gives_the_rmse_where_it_stands(first_30, window):
    texts = plots.cost_contours(*first_30, *window).texts
    written = [float(text.get_text().lstrip("$").replace(",", "")) for text in texts]
    assert len(set(written)) == len(written) >= 4
    assert rmse_by_rows(*first_30, [text.xy for text in texts]) == pytest.approx(written, rel=1e-3)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(seed=st.integers(0, 1000), scale=st.sampled_from([1e-3, 1, 1e5]), shift=st.integers(-6, 6))
def test_contours_join_lines_of_equal_cost(seed, scale, shift):
    x, noise = np.random.default_rng(seed).normal(size=(2, 12))
    y, window = scale * (x + noise), (scale * (shift - 3), scale * (shift + 3))
    rings = plots.cost_contours(x, y, window, window, Figure().subplots()).collections[-1]
    assert len(rings.levels) >= 4
    for level, ring in zip(rings.levels, rings.get_paths(), strict=True):
        assert rmse_by_rows(x, y, ring.vertices) == pytest.approx(level, rel=1e-3)


def test_a_diverging_path_leaves_the_map_where_it_is():
    ax = plots.cost_contours(X, Y, SLOPES, INTERCEPTS)
    render(ax.figure)
    corners = ax.get_position().extents
    plots.search_path(lc.gradient_descent(X, Y, learning_rate=1).path, ax)
    render(ax.figure)
    assert (ax.get_xlim(), ax.get_ylim()) == (SLOPES, INTERCEPTS)
    assert ax.get_position().extents == pytest.approx(corners, abs=1e-3)


def test_path_puts_the_slope_across_and_the_intercept_up(first_30):
    search = lc.cyclic_search(*first_30, slope_step=0.1, intercept_step=1, max_cycles=6)
    drawn = plots.search_path(search.path).lines[0].get_xydata()
    assert drawn[[2, -1]] == pytest.approx(np.array([[234.3, 10_251], [219.3, 39_428]]))


def test_history_counts_steps_from_zero_and_cuts_off_at_the_top():
    ax = plots.cost_history({"falls": pd.Series([9, 4], index=[5, 6]), "rises": [9, 99]}, top=20)
    assert [line.get_xydata().tolist() for line in ax.lines] == [
        [[0, 9], [1, 4]],
        [[0, 9], [1, 99]],
    ]
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["falls", "rises"]
    assert ax.get_ylim() == (0, 20)


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plots.cost_contours(X, Y, (400, 0), INTERCEPTS), "slopes must be two numbers"),
        (lambda: plots.cost_contours(X, Y, SLOPES, (1, 2, 3)), "intercepts must be two numbers"),
        (lambda: plots.cost_contours(X, Y[:2], SLOPES, INTERCEPTS), "different lengths"),
        (lambda: plots.cost_bowl(X, Y, SLOPES, INTERCEPTS, Figure().subplots()), "3-D axes"),
        (lambda: plots.cost_curve([0, 1], [1, np.nan]), "blank"),
        (lambda: plots.search_path([[1, 2, 3]]), "path needs 2 columns"),
        (lambda: plots.cost_history({}), "no run to draw"),
        (lambda: plots.cost_history({"wild": [1, np.inf]}), "'wild'.*infinite"),
    ],
)
def test_bad_input_is_named_and_opens_no_figure(draw, message):
    before = plt.get_fignums()
    with pytest.raises(ValueError, match=message):
        draw()
    assert plt.get_fignums() == before
