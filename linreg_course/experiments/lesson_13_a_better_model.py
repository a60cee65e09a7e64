"""Lesson 13."""

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex
from sklearn.linear_model import Ridge

from .. import dollars, fit_ols, load_housing, plots, rmse, split
from .._support.inputs import Array
from ..housing.basis import bumps, places
from .engine import Experiment, Pen, Reading, ladder

COUNTS, WIDTHS = [3, 10, 30, 100, 300], [0.03, 0.1, 0.3, 1, 3, 10, 30, 100]
STEPS = np.log([0.6, 0.75, 0.9, 1.1, 1.3, 1.6])  # between the shades of the maps
SHADES = [to_hex(colour) for colour in colormaps["viridis_r"](np.linspace(0, 1, len(STEPS) + 1))]
SHOWN, GOAL = 550, 185_000


def map_bumps() -> Experiment:
    """Choose how many bumps describe the map of Seattle and Bellevue, and how wide they are."""
    train, _ = split(load_housing(), by="id")
    city = train[train["lat"].between(47.49, 47.74) & (train["long"] < -122.15)]
    known, hidden = split(city, by="id", test_fraction=0.5)
    corner = places(city).min(axis=0)
    here, there = places(known) - corner, places(hidden) - corner
    centres = np.random.RandomState(0).permutation(here)[: max(COUNTS)]

    # The bumps are fitted to what a line through area and grade leaves over.
    inputs = city[["grade"]].assign(area=np.log(city["sqft_living"]))
    line = fit_ols(inputs.loc[known.index], np.log(known["price"]))
    plain, price = np.exp(line.predict(inputs.loc[hidden.index])), hidden["price"]
    premium = {}
    for width in WIDTHS:
        X, X_hidden = bumps(here, centres, width), bumps(there, centres, width)
        for n in COUNTS:
            premium[n, width] = Ridge(1).fit(X[:, :n], line.residuals).predict(X_hidden[:, :n])
    errors = {key: rmse(price, plain * np.exp(value)) for key, value in premium.items()}
    no_map = rmse(price, plain)

    def shades(values: Array) -> list[tuple[Array, Array, str]]:
        level = np.digitize(values[:SHOWN], STEPS)
        east, north = there[:SHOWN].T
        return [(east[level == i], north[level == i], shade) for i, shade in enumerate(SHADES)]

    sold, fitted, curve = axes = plots.panels(3, height=3.7)
    for east, north, shade in shades(np.log(price / plain).to_numpy()):
        sold.plot(east, north, "o", color=shade, ms=4.3, mew=0)
    for ax, title in [(sold, "What buyers paid"), (fitted, "What the bumps say")]:
        ax.set(title=title, xlim=(3, 25), ylim=(-1, 29), aspect=1, xlabel="East (km)")
    sold.set_ylabel("North (km)")
    curve.axhline(no_map, color=plots.MUTED, lw=1.2, ls="--")
    plots.label(curve, "No map", (0, no_map), offset=(0, 3))
    curve.set(title="Hidden sales", xlim=(-1.8, 2.3), ylim=(0.67 * no_map, 1.07 * no_map))
    curve.set_xticks([-1, 0, 1, 2], ["0.1", "1", "10", "100"])
    plots.name_axes(curve, "Width (km)", "RMSE ($)")
    turn = np.linspace(0, 2 * np.pi, 40)
    middle = min(centres[: min(COUNTS)], key=lambda centre: np.hypot(*(centre - [10, 14])))

    def frame(_sold: Pen, says: Pen, misses: Pen, count: int, width: float) -> Reading:
        for east, north, shade in shades(premium[count, width]):
            says.dots(east, north, shade, size=6)
        says.line(middle[0] + width * np.cos(turn), middle[1] + width * np.sin(turn), width=2)
        misses.line(np.log10(WIDTHS), [errors[count, other] for other in WIDTHS])
        error = errors[count, width]
        misses.dots(np.log10(width), error, plots.MODEL)
        numbers = {"RMSE": dollars(error, short=True), "With no map": dollars(no_map, short=True)}
        return Reading(numbers, error < GOAL, "The ring shows the width of one bump.")

    return Experiment(
        axes,
        frame,
        title="Price for a given area and grade: darker is more expensive",
        goal=f"bring the RMSE below {dollars(GOAL)}.",
        controls={"count": ladder("Bumps", COUNTS, 30), "width": ladder("Width (km)", WIDTHS, 0.3)},
    )
