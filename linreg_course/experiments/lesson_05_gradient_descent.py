"""Lesson 05."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from .. import dollars, fit_ols, gradient_descent, max_learning_rate, plots
from .._support.inputs import Array
from ..checker.trial import Trial
from ..descent import shuffled_batches
from .engine import Experiment, Handle, Pen, Reading, ladder, slider, steps, switch
from .lesson_04_cost_curves import (
    INTERCEPTS,
    SLOPES,
    capped_sales,
    draw_path,
    line_text,
    rmse_text,
    sales_panel,
    three_panels,
)

# With areas and prices both in thousands, a slope is still in dollars for each square foot.
TO_DOLLARS = np.array([1000, 1])


def learning_rate() -> Experiment:
    """Choose a learning rate and a start, and watch the descent on the 30 sales."""
    area, price = capped_sales()
    x, y, last = area.to_numpy() / 1000, price.to_numpy() / 1000, 50
    limit = max_learning_rate(x)
    slopes, intercepts = (-130, 530), (-450_000, 600_000)

    upper, lower, right = axes = three_panels()
    sales_panel(area, price, upper)
    plots.name_axes(lower, "Step", "RMSE ($)").set(xlim=(-1, last + 2), ylim=(0, 700_000))
    lower.set_yticks([0, 300_000, 600_000])
    floor = np.sqrt(np.mean(fit_ols(area, price).residuals ** 2))
    lower.axhline(floor, color=plots.BEST, lw=1, ls="--")
    plots.label(lower, "Lowest possible", (0, floor), plots.BEST, (1, -3))
    plots.cost_contours(area, price, slopes, intercepts, right, heights=False)
    right.set_title("Press anywhere to start there")

    def frame(
        sold: Pen, history: Pen, contours: Pen, rate: float, step: int, slope: int, intercept: int
    ) -> Reading:
        run = gradient_descent(x, y, rate, last, None, start=(intercept / 1000, slope))
        path, costs = run.path[: step + 1] * TO_DOLLARS, run.costs[: step + 1] * 1e6
        (c, m), errors = path[-1], np.sqrt(costs)
        for age, (old_c, old_m) in enumerate(path[-2:-10:-1]):
            sold.straight(old_m, old_c, width=1.3, opacity=round(0.4 * 0.75**age, 2))
        sold.straight(m, c)
        history.line(np.arange(len(errors)), errors, width=2.2)
        history.dots(len(errors) - 1, min(errors[-1], history.ylim[1]), plots.MODEL)
        draw_path(contours, path)

        note = "Each step goes straight downhill, and is shorter where the ground is flatter."
        if rate > limit:
            note = "Diverging: each step crosses the valley, and ends higher than the last."
            if step > run.steps:
                note += f" Stopped at step {run.steps}."
        elif rate > limit / 2:
            note = "Each step crosses the valley, but ends lower than the last."
        elif rate < limit / 6:
            note = "Safe, but slow: the steps are far shorter than they could be."
        numbers = {
            "Line": line_text(c, m),
            "RMSE at the start": rmse_text(costs[0]),
            "RMSE now": rmse_text(costs[-1]),
        }
        return Reading(numbers, errors[0] > 400_000 and errors[-1] < 165_700, note)

    return Experiment(
        axes,
        frame,
        title="Gradient descent: every step downhill is a new line through the sales",
        goal="from an RMSE above $400,000, descend to below $165,700.",
        controls={
            "rate": slider("Learning rate α", 0.005, 0.25, 0.005, value=0.14),
            "step": steps("Step", last, value=last),
            "slope": slider("Start m ($)", *slopes, 5, value=220),
            "intercept": slider("Start c ($)", *intercepts, 10_000, value=500_000),
        },
        handles=[Handle(x="slope", y="intercept", panel=2)],
    )


def _without_x(x: Array, y: Array, m: float, c: float) -> tuple[float, float]:
    e = y - (m * x + c)
    return -2 * e.mean(), -2 * e.mean()


def your_gradient(gradients: Callable[..., Any] | None = None) -> Experiment:
    """Descend with your own ``gradients(x, y, m, c) -> (dm, dc)``, beside the right path.

    It is given the 30 sales as arrays, in thousands of square feet and thousands of dollars.
    With no function, you see one that has lost the x from its dm.
    """
    if gradients is not None and not callable(gradients):
        raise ValueError(
            "your_gradient needs the function itself, with no brackets after its name: "
            "your_gradient(my_gradients)."
        )
    area, price = capped_sales()
    x, y, last = area.to_numpy() / 1000, price.to_numpy() / 1000, 60
    trial = Trial(_without_x if gradients is None else gradients, x, y)
    right, yours = (
        gradient_descent(x, y, 0.1, last, None, start=(-340, 110), gradient=gradient)
        for gradient in [None, trial]
    )
    answers = np.reshape(trial.answers, (-1, 2))
    X = np.column_stack([x, np.ones(len(x))])
    truths = -2 / len(y) * (y - yours.path[: len(answers), ::-1] @ X.T) @ X
    wrong = ~np.isclose(answers, truths, rtol=1e-4, atol=0.02)  # a measured rate passes too
    verdict = trial.fault or _compare(wrong, yours.status == "diverged")
    note, reached = f"{verdict}\n{trial.said}".strip(), not trial.fault and not wrong.any()

    axes = plots.panels(2, height=3.7, width_ratios=[2, 3])
    sales_panel(area, price, axes[0]).set_title("Yours (orange), right (green)")
    plots.cost_contours(area, price, SLOPES, INTERCEPTS, axes[1], heights=False)

    def frame(sold: Pen, contours: Pen, step: int) -> Reading:
        for run, color, width in [(right, plots.BEST, 3.6), (yours, plots.MODEL, 1.8)]:
            path = run.path[: step + 1] * TO_DOLLARS
            sold.straight(path[-1, 1], path[-1, 0], color, width=width + 0.5)
            draw_path(contours, path, color, width)
        at = min(step, len(answers) - 1)
        numbers = {
            "Your dm, dc": _pair(answers[at]) if at >= 0 else "none",
            "True dm, dc there": _pair(truths[at]) if at >= 0 else "none",
            "Your RMSE": rmse_text(float(yours.costs[: step + 1][-1]) * 1e6),
            "Right RMSE": rmse_text(right.costs[step] * 1e6),
        }
        return Reading(numbers, reached, note)

    return Experiment(
        axes,
        frame,
        title="Two descents from one start: your gradient, and the right one",
        goal="fix the function, so that the paths agree at every step.",
        controls={"step": steps("Step", last, value=last)},
    )


def _compare(wrong: Any, diverged: bool) -> str:
    """``wrong`` has a row for each step, and says whether its dm and its dc were wrong."""
    if not wrong.any():
        return "Your dm and dc are right at every step."
    first = int(wrong.any(axis=1).argmax())
    which = "dm and dc are" if wrong[first].all() else "dm is" if wrong[first, 0] else "dc is"
    ending = " Your descent diverges: its cost rises." if diverged else ""
    return f"The paths separate at step {first + 1}, where your {which} wrong.{ending}"


def _pair(values: Array) -> str:
    return ", ".join(f"{v:z.1f}" if abs(v) < 1e5 else f"{v:.1e}" for v in values)


def scaling() -> Experiment:
    """Switch each half of standardising on and off, and see what it does to the bowl."""
    area, price = capped_sales()
    x, y, last = area.to_numpy(float), price.to_numpy(float), 30
    best, start = fit_ols(x, y).params.to_numpy(), np.array([250_000, 300])
    turn = np.linspace(0, 2 * np.pi, 61)
    rings = np.multiply.outer([1e5, 2e5, 3e5, 4e5], np.stack([np.cos(turn), np.sin(turn)]))

    left, right = axes = plots.panels(2, height=3.7, width_ratios=[1, 1.15])
    ticks, reach = [-400_000, 0, 400_000], (-480_000, 480_000)
    left.set(title="The bowl for the scaled input", aspect="equal", xlim=reach, ylim=reach)
    plots.name_axes(left, "Slope, from its best ($)", "Intercept, from its best ($)")
    left.set(xticks=ticks, yticks=ticks)
    left.grid(False)
    plots.cost_contours(area, price, SLOPES, INTERCEPTS, right, heights=False)
    right.set_title("The same steps, in square feet")

    def frame(
        felt: Pen, contours: Pen, share: int, step: int, centre: bool, divide: bool
    ) -> Reading:
        shift, unit = x.mean() if centre else 0, x.std() if divide else 1
        z, scale = (x - shift) / unit, np.array([[1, shift], [0, unit]])  # scale @ (c, m) is for z
        rate = share / 100 * max_learning_rate(z)
        run = gradient_descent(z, y, rate, last, None, start=scale @ start)
        walked = run.path[: step + 1]
        path = np.linalg.solve(scale, walked.T).T

        curvatures, directions = np.linalg.eigh([[1, z.mean()], [z.mean(), np.mean(z**2)]])
        up, across = (directions / np.sqrt(curvatures) @ rings).swapaxes(0, 1)
        for ring in zip(across, up, strict=True):
            felt.fill(*ring, plots.DATA, opacity=0.07)
        felt.line(across, up, plots.MUTED, width=1)
        felt.dots(0, 0, plots.BEST, size=10)
        draw_path(felt, walked - scale @ best)
        draw_path(contours, path)

        note = _SHAPES[centre, divide]
        if share >= 100:
            note = "Above the limit, a descent diverges, whatever the shape of the bowl."
            if share == 100:
                note = "Exactly at the limit, the descent jumps from side to side for ever."
        numbers = {
            "Condition number": f"{curvatures[1] / curvatures[0]:,.0f}",
            "Learning rate α": f"{rate:.3g}",
            "Line": line_text(*path[-1]),
            "RMSE": rmse_text(run.costs[len(path) - 1]),
        }
        return Reading(numbers, bool(np.all(np.abs(path[-1] - best) < (100, 0.1))), note)

    return Experiment(
        axes,
        frame,
        title="The same houses and the same starting line, in a different bowl",
        goal="reach the best line, with the intercept right to $100.",
        controls={
            "share": slider("α (% of its limit)", 5, 110, 5, value=80),
            "step": steps("Step", last, value=last),
            "centre": switch("Subtract the mean"),
            "divide": switch("Divide by the spread"),
        },
    )


_SHAPES = {  # by whether the areas are centred, and whether they are divided
    (False, False): "The valley is extremely thin. A safe step hardly moves the intercept.",
    (True, False): "Still very thin. A safe step can turn the line, but can hardly lift it.",
    (False, True): "The valley is wider, but diagonal. It takes many steps to follow its floor.",
    (True, True): "The bowl is round, so downhill points straight at the bottom.",
}


def batch_size() -> Experiment:
    """Descend on all the sales, reading only a few of them for each step."""
    area, price = capped_sales(None)
    x, y, last = area.to_numpy(float), price.to_numpy(float), 60
    z, sizes, rates = (x - x.mean()) / x.std(), [1, 4, 16, 32, 64, 256], [0.05, 0.1, 0.3]
    runs = {
        (size, rate): gradient_descent(z, y, rate, last, None, (300_000, 0), batch_size=size)
        for size, rate in itertools.product([*sizes, None], rates)
    }
    batches = {n: list(itertools.islice(shuffled_batches(len(y), n), last)) for n in sizes}
    floor = np.sqrt(np.mean(fit_ols(z, y).residuals ** 2))

    left, right = axes = plots.panels(2, height=3.7, width_ratios=[2, 3])
    sales_panel(area[::5], price[::5], left, plots.MUTED).set_title("This step's batch (blue)")
    plots.cost_contours(z, price, (-40_000, 340_000), (270_000, 650_000), right, heights=False)
    right.set(title="Batches (orange), all rows (black)", xlabel="Slope ($ per standard deviation)")

    def frame(sold: Pen, contours: Pen, size: int, rate: float, step: int) -> Reading:
        run = runs[size, rate]
        (c, m), excess = run.path[step], np.sqrt(run.costs[: step + 1]) - floor
        if step:
            rows = batches[size][step - 1]
            sold.dots(x[rows], y[rows], size=7 if size < 50 else 4.5)
        sold.straight(m / x.std(), c - m * x.mean() / x.std())
        full = runs[None, rate].path[: step + 1]
        contours.line(full[:, 1], full[:, 0], plots.ZERO, width=2)
        draw_path(contours, run.path[: step + 1], width=1.4)
        worst = excess[-10:].max()
        numbers = {
            "Rows read": f"{size * step:,}",
            "RMSE": rmse_text(run.costs[step]),
            "Above the lowest by": dollars(excess[-1]),
            "Worst of the last ten": dollars(worst),
        }
        note = f"With all {len(y):,} rows in every step, you would have read {len(y) * step:,}."
        return Reading(numbers, worst < 1000 and size * step <= 2000, note)

    return Experiment(
        axes,
        frame,
        title="A few sales are enough to say roughly which way is down",
        goal="stay within $1,000 of the lowest RMSE for ten steps, reading 2,000 rows at most.",
        controls={
            "size": ladder("Batch size", sizes, 4),
            "rate": ladder("Learning rate α", rates, 0.1),
            "step": steps("Step", last, value=last),
        },
    )
