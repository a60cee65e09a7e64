"""Lesson 09."""

import numpy as np

from .. import dollars, fit_ols, load_housing, plots, r2, split, tukey_fences
from .._support.inputs import Array, Data
from .engine import Experiment, Handle, Pen, Reading, choice, ladder, slider


def outlier_fence() -> Experiment:
    """Drag the upper fence, drop or cap the sales beyond it, and watch the fitted line."""
    train = split(load_housing(), by="id")[0]
    area, price = train["sqft_living"].to_numpy(float), train["price"].to_numpy(float)
    q1, q3 = tukey_fences(price, k=0)
    whole, ends = fit_ols(area, price), np.array([0, 9000])

    def as_k(amount: Data) -> Array:
        """The picture is drawn in units of k, so that dragging in it sets k."""
        return (np.asarray(amount) - q3) / (q3 - q1)

    ax = plots.scatter(area, as_k(price), plots.panels(height=3.8))
    ax.axhspan(-1, 0, color=plots.MUTED, alpha=0.25, lw=0)
    plots.label(ax, "Middle half", (float(ends[1]), -0.5), offset=(-4, 0))
    ax.plot(ends, as_k(whole.predict(ends)), color=plots.ZERO, lw=1.5, ls="--")
    marks = range(0, 4_000_001, 1_000_000)
    ax.set_yticks(as_k(marks), [dollars(mark, short=True) for mark in marks])
    ax.set(xlim=ends, ylim=as_k([0, 4_200_000]), ylabel="Price")
    plots.name_axes(ax, "Living area (sq ft)")
    ax.secondary_yaxis("right").set_ylabel("k")

    def frame(pen: Pen, k: float, treatment: str) -> Reading:
        fence = q3 + k * (q3 - q1)
        inside = price <= fence
        drop = treatment == "Drop"
        x, y = (area[inside], price[inside]) if drop else (area, np.minimum(price, fence))
        slope = np.mean((x - x.mean()) * y) / x.var()
        pen.boxes(ends[0], k, ends[1], pen.ylim[1], "white", opacity=0.55)
        pen.line(ends, k, plots.ZERO, width=2)
        pen.label("Fence: drag me", 0, k, offset=(6, 11))
        pen.line(ends, as_k(y.mean() + slope * (ends - x.mean())))
        numbers = {
            "Upper fence": dollars(fence),
            "Sales beyond it": f"{np.sum(~inside):,} ({np.mean(~inside):.1%})",
            "Slope before (dashed)": f"{dollars(whole.params.iloc[1])} a sq ft",
            "Slope after (orange)": f"{dollars(slope)} a sq ft",
        }
        note = f"The sales beyond the fence average {area[~inside].mean():,.0f} square feet."
        return Reading(numbers, 0.0095 <= np.mean(~inside) < 0.0105, note)

    return Experiment(
        ax,
        frame,
        title="What a fence does to the line (a few houses are outside the picture)",
        goal="find a fence with 1.0% of the sales beyond it.",
        controls={
            "k": slider("Fence k", 0, 10, 0.1, value=1.5),
            "treatment": choice("Outliers", ["Drop", "Cap"]),
        },
        handles=[Handle(y="k")],
    )


def leaky_score() -> Experiment:
    """Select 20 columns of pure noise, with and without a look at the exam's prices."""
    sizes, widths, kept = [100, 200, 300, 500, 1000, 2000], [20, 50, 100, 200, 500, 1000, 2000], 20
    shuffled = split(load_housing(), by="id")[0][["id", "price"]].sample(frac=1, random_state=0)
    shuffled = shuffled.reset_index(drop=True)
    price, random = shuffled["price"].to_numpy(float), np.random.default_rng(0)
    noise = random.normal(size=(sizes[-1], widths[-1]))
    sides = {n: [side.index.to_numpy() for side in split(shuffled[:n], by="id")] for n in sizes}

    def strength(rows: Data) -> Array:
        """Proportional to the size of each column's correlation with the price, over these rows."""
        X, y = noise[rows], price[rows] - price[rows].mean()
        variance = np.einsum("ij,ij->j", X, X) / len(X) - X.mean(axis=0) ** 2
        return np.abs(y @ X) / np.sqrt(variance)

    def predict(n: int, strong: Array) -> Array:
        (learn, exam), X = sides[n], noise[:n, np.argsort(strong)[-kept:]]
        return np.asarray(fit_ols(X[learn], price[learn]).predict(X[exam]))

    strengths = {n: [strength(sides[n][0]), strength(np.arange(n))] for n in sizes}
    guesses = {(n, w): [predict(n, s[:w]) for s in strengths[n]] for n in sizes for w in widths}

    axes = plots.panels(2, height=3.5, sharex=True, sharey=True)
    titles = ["Honest: selected on the learning rows", "With a leak: selected on all the rows"]
    for ax, title in zip(axes, titles, strict=True):
        plots.line(1, 0, ax, color=plots.ZERO, span=(0, 2e6), lw=1)
        plots.label(ax, "Perfect", (1.85e6, 1.85e6), offset=(-8, 2))
        ax.set(title=title, xlim=(-4e5, 2e6), ylim=(0, 2.6e6), xticks=[0, 5e5, 1e6, 1.5e6])
        plots.name_axes(ax, "Predicted price ($)", "Actual price ($)").label_outer()

    def frame(*pens: Pen, columns: int, n: int) -> Reading:
        actual = price[sides[n][1]]
        for pen, guess in zip(pens, guesses[n, columns], strict=True):
            pen.dots(guess[:300], actual[:300], size=5, opacity=0.7)
        honest, leaky = (r2(actual, guess) for guess in guesses[n, columns])
        numbers = {
            "Exam sales": f"{len(actual)}",
            "Honest R²": f"{honest:z.2f}",
            "R² with the leak": f"{leaky:z.2f}",
        }
        note = "All 20 are kept, so nothing is chosen or leaked." if columns == kept else ""
        return Reading(numbers, leaky > 0.5, note)

    return Experiment(
        axes,
        frame,
        title="Exam sales, priced from the best 20 columns of noise (up to 300 are drawn)",
        goal="get an R² above 0.5, from noise alone.",
        controls={
            "columns": ladder("Noise columns", widths, 2000),
            "n": ladder("Sales in all", sizes, 300),
        },
    )
