"""What the figures of several columns draw, compared with NumPy, SciPy and hand arithmetic."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import linreg_course as lc
from linreg_course import plots

HOUSES = pd.DataFrame({"area": [1, 2, 2, 3], "bedrooms": [2, 2, 4, 4]})
PRICE = pd.Series([310, 590, 490, 810], name="price")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def texts(ax):
    return [text.get_text() for text in ax.texts]


def test_matrix_product_writes_out_the_chosen_row():
    ax = plots.matrix_product([[1, 2], [3, 4], [5, 6]], [10, 100], row=1)
    written = texts(ax)
    assert written[written.index("X @ b") + 1 :][:3] == ["210", "430", "650"]
    assert written[-1] == "3 × 10 + 4 × 100 = 430"
    shaded = [cell.get_xy() for cell in ax.patches if cell.get_facecolor()[3] > 0]
    assert shaded == [(0, 1), (1, 1), (3, 0), (3, 1), (5, 1)]


def test_group_lines_are_each_species_own_regression():
    birds = lc.load_penguins().dropna(subset=["bill_length_mm"])
    ax = plots.group_lines(birds["bill_length_mm"], birds["bill_depth_mm"], birds["species"])
    assert texts(ax) == ["Adelie", "Chinstrap", "Gentoo"]
    groups = zip(birds.groupby("species"), ax.lines[::2], ax.lines[1::2], strict=True)
    for (_, rows), dots, line in groups:
        best = stats.linregress(rows["bill_length_mm"], rows["bill_depth_mm"])
        np.testing.assert_allclose(line.get_ydata(), best.slope * line.get_xdata() + best.intercept)
        np.testing.assert_array_equal(dots.get_ydata(), rows["bill_depth_mm"])
        assert dots.get_color() == line.get_color()
    assert len({line.get_color() for line in ax.lines}) == 3


def test_group_lines_skip_blank_groups_and_draw_no_line_through_one_point():
    ax = plots.group_lines([1, 2, 3, 4], [5, 6, 7, 8], ["a", "a", None, "b"])
    assert texts(ax) == ["a"]
    assert [list(line.get_ydata()) for line in ax.lines if line.get_marker() == "o"] == [
        [5, 6],
        [8],
    ]


@settings(derandomize=True, deadline=None, max_examples=10)
@given(st.integers(0, 1000), st.integers(2, 5), st.floats(0.1, 0.9))
def test_correlation_map_shows_each_pair_once(seed, p, threshold):
    values = np.random.default_rng(seed).normal(size=(6, p))
    expected = np.corrcoef(values.T)[np.tril_indices(p, -1)]
    ax = plots.correlation_map(values, threshold=threshold)
    plt.close(ax.figure)
    written = [float(text.replace("−", "-")) for text in texts(ax)]
    np.testing.assert_allclose(written, expected, atol=0.00501)
    np.testing.assert_allclose(ax.collections[0].get_array().compressed(), expected)
    assert [text.get_weight() == "bold" for text in ax.texts] == list(abs(expected) > threshold)
    assert ax.collections[0].get_clim() == (-1, 1)


def test_correlation_map_names_rows_and_columns():
    ax = plots.correlation_map(HOUSES.assign(price=PRICE))
    assert [tick.get_text() for tick in ax.get_xticklabels()] == ["area", "bedrooms"]
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["bedrooms", "price"]


@pytest.mark.parametrize(
    ("draw", "arguments", "options"),
    [
        (plots.matrix_product, (HOUSES, [1, 2]), {}),
        (plots.group_lines, (HOUSES["area"], PRICE, HOUSES["bedrooms"]), {}),
        (plots.correlation_map, (HOUSES,), {}),
    ],
)
def test_draws_on_the_axes_given(draw, arguments, options):
    ax = plots.panels(**options)
    assert draw(*arguments, ax=ax) is ax
    assert ax.has_data()
    assert len(plt.get_fignums()) == 1


@pytest.mark.parametrize(
    ("draw", "arguments", "message"),
    [
        (plots.matrix_product, (HOUSES, [1, 2, 3]), "one number for each column"),
        (plots.matrix_product, (HOUSES, [1, 2], None, 4), "from 0 to 3"),
        (plots.group_lines, ([1, 2, 3], [1, 2, 3], ["a", "b"]), "different lengths"),
        (plots.group_lines, (HOUSES["area"], PRICE, HOUSES["bedrooms"][::-1]), "indexes"),
        (plots.correlation_map, (PRICE,), "needs two columns"),
        (plots.correlation_map, (HOUSES.assign(roof=1),), "constant column.*'roof'"),
    ],
)
def test_bad_input_is_refused_before_anything_is_drawn(draw, arguments, message):
    with pytest.raises(ValueError, match=message):
        draw(*arguments)
    assert not plt.get_fignums()
