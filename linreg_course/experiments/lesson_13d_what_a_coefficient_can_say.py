"""Lesson 13d."""

import numpy as np

from .. import fit_ols, plots
from .._support.inputs import Array
from .engine import Experiment, Pen, Reading, ladder, slider, switch

EFFECT, CONTROLS = 0.6, ["area", "finish", "tax", "view"]
SPOTS = {"spend": (1, 5), "finish": (5, 5), "price": (9, 5)}
SPOTS |= {"area": (4, 9), "view": (9, 9), "tax": (5, 1)}
ARROWS = [("spend", "finish"), ("finish", "price"), ("area", "price"), ("view", "price")]
ARROWS += [("spend", "tax"), ("price", "tax")]
STUDIES, ROWS, TRIED = 200, 100, [1, 2, 5, 10, 20, 50, 100]
SEEDS = (2, 3)  # for the rows that choose, and for the new rows


def town(lottery: bool) -> dict[str, Array]:
    """The lesson's rules, and a view. Money is in thousands of dollars."""
    random = np.random.default_rng(4)
    luck = random.normal(size=(6, 5000))
    area, view = 2000 + 400 * luck[0], luck[1]
    spend = 40 + 0.01 * area + 10 * luck[2]
    spend = random.permutation(spend) if lottery else spend
    finish = 0.1 * spend + luck[3]
    price = 100 + 6 * finish + 0.2 * area + 40 * view + 20 * luck[4]
    tax = 0.01 * price + 0.02 * spend + 0.1 * luck[5]
    names = ["spend", *CONTROLS, "price"]
    return dict(zip(names, [spend, area, finish, tax, view, price], strict=True))


def draw_arrow(pen: Pen, cause: str, effect: str) -> None:
    start, end = complex(*SPOTS[cause]), complex(*SPOTS[effect])
    along = (end - start) / abs(end - start)
    tail, tip = start + 1.15 * along, end - 1.15 * along
    head = tip - along * np.array([0, 0.45 + 0.2j, 0.45 - 0.2j])
    pen.segments(tail.real, tail.imag, tip.real, tip.imag, plots.ZERO, width=1.2)
    pen.fill(head.real, head.imag, plots.ZERO, 1)


def switch_controls() -> Experiment:
    """Choose which columns to hold fixed, in a town where the true effect is known."""
    towns = {lottery: town(lottery) for lottery in (False, True)}
    left, right = axes = plots.panels(2, height=3.2)
    left.set(title="The rules (shaded: held fixed)", xlim=(-0.3, 10.3), ylim=(0, 10))
    left.axis("off")
    right.set(title="The estimate and its 95% interval", xlim=(-3, 4), ylim=(0, 1), yticks=[])
    right.axvline(EFFECT, color=plots.BEST, lw=1.5)
    plots.label(right, "True effect: 0.60", (EFFECT, 0.9), plots.BEST)
    plots.name_axes(right, "Coefficient of spend")

    def frame(rules: Pen, answer: Pen, lottery: bool, **held: bool) -> Reading:
        columns, controls = towns[lottery], [name for name in CONTROLS if held[name]]
        X = np.column_stack([columns[name] for name in ["spend", *controls]])
        fit = fit_ols(X, columns["price"])
        estimate, margin = fit.params.iloc[1], 2 * fit.stderr.iloc[1]
        for cause, effect in ARROWS + [("area", "spend")] * (not lottery):
            draw_arrow(rules, cause, effect)
        for name, (x, y) in SPOTS.items():
            if name in controls:
                rules.boxes(x - 1, y - 0.6, x + 1, y + 0.6, plots.MODEL, 0.3)
            rules.label(name, x, y, offset=(0, 0))
        answer.segments(estimate - margin, 0.5, estimate + margin, 0.5, plots.MODEL)
        answer.dots(estimate, 0.5, plots.MODEL, size=6)
        numbers = {
            "Coefficient of spend": f"{estimate:.2f}",
            "Margin": f"±{margin:.2f}",
            "R²": f"{fit.r2:.3f}",
        }
        caught = abs(estimate - EFFECT) <= margin
        note = f"The interval {'contains' if caught else 'misses'} the true effect."
        return Reading(numbers, caught and margin < 0.1 and not lottery, note)

    return Experiment(
        axes,
        frame,
        title="What one dollar of renovation seems to add to the price",
        goal="with no lottery, contain the true effect with a margin below 0.10.",
        controls={name: switch(f"Control for {name}") for name in CONTROLS}
        | {"lottery": switch("A lottery sets spend")},
    )


def noise_tables(seed: int) -> tuple[Array, Array]:
    """For each study, its columns and its target. Nothing is related to anything."""
    random = np.random.default_rng(seed)
    return random.normal(size=(STUDIES, TRIED[-1], ROWS)), random.normal(size=(STUDIES, 1, ROWS))


def t_of_each(X: Array, y: Array) -> Array:
    """The t of each column, when it is fitted alone:  r √((n - 2) / (1 - r²))."""
    dx, dy = X - X.mean(axis=2, keepdims=True), y - y.mean(axis=2, keepdims=True)
    r = np.sum(dx * dy, axis=2) / np.sqrt(np.sum(dx**2, axis=2) * np.sum(dy**2, axis=2))
    return r * np.sqrt((ROWS - 2) / (1 - r**2))


def best_of_noise() -> Experiment:
    """Keep the best of many useless columns, and count how often it looks significant."""
    first, again = (t_of_each(*noise_tables(seed)) for seed in SEEDS)
    left, right = axes = plots.panels(2, height=3.3, sharey=True)
    left.set(title="Each column of the latest study", xlim=(0, 1), ylim=(-4.8, 4.8), xticks=[])
    right.set(title="The winner of each study", xlim=(-3, STUDIES + 3))
    plots.name_axes(left, "Columns tried", "t")
    plots.name_axes(right, "Study")
    for ax in axes:
        ax.axhspan(-2, 2, color=plots.MUTED, alpha=0.2, lw=0)

    def frame(latest: Pen, winners: Pen, tried: int, fresh: bool, count: int) -> Reading:
        studies, best = np.arange(count), np.abs(first[:count, :tried]).argmax(axis=1)
        t = (again if fresh else first)[studies, best]
        places, found = (np.arange(tried) + 0.5) / tried, np.abs(t) > 2
        last, winner = first[count - 1, :tried], best[-1]
        latest.dots(places, last, size=5)
        latest.dots(places[winner], last[winner], plots.MODEL, size=9)
        latest.label("Winner", places[winner], last[winner], plots.MODEL)
        for rows, color in [(~found, plots.MUTED), (found, plots.MODEL)]:
            winners.dots(studies[rows] + 1, t[rows], color, size=5)
        numbers = {
            "Latest winner's t": f"{t[-1]:.2f}",
            "False positives": f"{found.sum()} of {count}",
        }
        reached = tried >= 20 and count == STUDIES and found.mean() < 0.1
        note = "A t outside the grey band looks significant."
        note += " The right panel and the numbers now use the new rows." * fresh
        return Reading(numbers, reached, note)

    return Experiment(
        axes,
        frame,
        title="Every column is pure noise",
        goal="try at least 20 columns, with fewer than 20 false positives in 200 studies.",
        controls={
            "tried": ladder("Columns tried", TRIED, 1),
            "fresh": switch("Test the winner on new rows"),
            "count": slider("Studies", 1, STUDIES, 1, value=STUDIES),
        },
    )
