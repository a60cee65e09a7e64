"""Lesson 06."""

import numpy as np

from .. import dollars, fit_ols, load_housing, plots, split
from .._support.inputs import Array
from .engine import Experiment, Handle, Pen, Reading, slider, switch

UNITS = {
    "sqft_living": "a sq ft",
    "bedrooms": "a bedroom",
    "bathrooms": "a bathroom",
    "grade": "a grade",
    "waterfront": "if on the water",
    "view": "a step",
    "yr_built": "a year",
    "lat": "a degree",
}


def switch_columns() -> Experiment:
    """Switch columns on and off, and watch the other coefficients and the error."""
    train, _ = split(load_housing(), by="id")
    X, price = train[list(UNITS)].to_numpy(float), train["price"].to_numpy(float)
    spread, rows = X.std(axis=0), np.arange(len(UNITS))
    # Least squares needs only the dot products of the columns. QR keeps all of those in a table
    # of nine rows, which is far quicker to fit. Centring the columns stands in for the intercept.
    table = np.column_stack([X / spread, price])
    small = np.asarray(np.linalg.qr(table - table.mean(axis=0), mode="r"))

    def fit(chosen: list[int]) -> tuple[Array, float]:
        """Dollars for one standard deviation of each chosen column, and the RMSE."""
        columns, target = small[:, chosen], small[:, -1]
        b = fit_ols(columns, target, intercept=False).params.to_numpy() if chosen else np.zeros(0)
        return b, float(np.sqrt(np.sum((target - columns @ b) ** 2) / len(price)))

    alone = np.concatenate([fit([j])[0] for j in range(len(UNITS))])
    left, right = axes = plots.panels(2, height=3.4, width_ratios=[6, 1])
    left.barh(rows, alone, 0.76, color=plots.MUTED, alpha=0.3)
    left.axvline(0, color=plots.ZERO, lw=1)
    left.set_yticks(rows, list(UNITS))
    left.set(xlim=(-130_000, 470_000), xticks=range(-100_000, 300_001, 100_000), ylim=(7.6, -0.6))
    left.set_title("In your model (orange), and as the only column (grey)")
    left.grid(False, axis="y")
    plots.name_axes(left, "Coefficient for one standard deviation ($)")
    target = 235_000
    right.axhline(target, color=plots.BEST, ls="--", lw=1.2)
    right.set(title="Error", xlim=(-1, 1), xticks=[], ylim=(0, 400_000))
    plots.name_axes(right, y="Training RMSE ($)")

    def frame(bars: Pen, gauge: Pen, **on: bool) -> Reading:
        chosen = [j for j, name in enumerate(UNITS) if on[name]]
        b, error = fit(chosen)
        bars.boxes(0, rows[chosen] - 0.22, b, rows[chosen] + 0.22)
        for j, step in zip(chosen, b, strict=True):
            text = f"{dollars(step / spread[j])} {list(UNITS.values())[j]}".replace("-", "−")
            bars.label(text, max(step, alone[j], 0), j, plots.MODEL)
        gauge.boxes(-0.5, 0, 0.5, error, plots.RESIDUAL, 0.7)
        numbers = {
            "Columns": str(len(chosen)),
            "Training RMSE": dollars(error),
            "Training R²": f"{1 - error**2 / price.var():z.3f}",
        }
        note = "" if chosen else "With no columns, every house is priced at the mean."
        return Reading(numbers, len(chosen) <= 3 and error < target, note)

    return Experiment(
        axes,
        frame,
        title="A coefficient depends on the other columns",
        goal=f"bring the RMSE below {dollars(target)} with only three columns.",
        controls={name: switch(name, on=name in ("bedrooms", "bathrooms")) for name in UNITS},
    )


def turn_the_plane() -> Experiment:
    """Look at the plane of price on area and bedrooms from any side."""
    train, _ = split(load_housing(), by="id")
    fit = fit_ols(train[["sqft_living", "bedrooms"]], train["price"])
    sales = train[["sqft_living", "bedrooms", "price"]].head(40).to_numpy(float)
    on_plane = np.column_stack([sales[:, :2], fit.fitted.head(40)])

    room = np.array([6000, 6, 2_000_000])  # the far corner of the box; the near one is at zero
    scale = np.array([276, 166, 170]) / room  # pixels for each unit
    ends = ["6,000 sq ft", "6 bedrooms", "$2M", "0"]
    grid = np.stack(np.meshgrid(np.linspace(0, room[0], 7), np.arange(room[1] + 1)), axis=-1)
    floor = np.dstack([grid, np.zeros(grid.shape[:2])])
    sheet = np.dstack([grid, np.reshape(fit.predict(grid.reshape(-1, 2)), grid.shape[:2])])
    normal = np.append(-fit.params.to_numpy()[1:], 1) / scale  # at right angles to the plane
    normal /= np.linalg.norm(normal)

    # The axes are in degrees, so that a place in the picture is also a setting of the sliders.
    ax = plots.panels(height=4.15)
    ax.set(xlim=(-180, 180), ylim=(45, -45))
    ax.set_axis_off()

    def frame(pen: Pen, turn: int, tilt: int) -> Reading:
        a, t = np.radians([turn, tilt])
        right = np.array([np.cos(a), -np.sin(a), 0])
        eye = np.array([-np.sin(a) * np.cos(t), -np.cos(a) * np.cos(t), np.sin(t)])
        up, (_, _, width, height) = np.cross(eye, right), pen.box

        def seen(points: Array) -> tuple[Array, Array]:
            """Where points fall in the picture: two dot products flatten three dimensions."""
            placed = (points - room * [0.5, 0.5, 0.44]) * scale
            return placed @ right * 360 / width, -placed @ up * 90 / height

        for mesh, color in [(floor, plots.MUTED), (sheet, plots.MODEL)]:
            pen.fill(*seen(mesh[[0, 0, -1, -1], [0, -1, -1, 0]]), color, 0.12)
            for lines in (mesh, mesh.swapaxes(0, 1)):
                pen.line(*seen(lines[:, [0, -1]]), color, width=1, opacity=0.7)
        x, y = seen(np.vstack([np.diag(room), np.zeros(3)]))
        pen.segments(x[3], y[3], x[:3], y[:3], plots.ZERO, width=1.5)
        pen.segments(*seen(on_plane), *seen(sales), width=1.6)
        pen.dots(*seen(sales), size=7)
        order = np.argsort(y, kind="stable")
        for i, j in enumerate(order):  # downwards, each label clear of those above it
            near = [k for k in order[:i] if abs(x[k] - x[j]) < 45 and (x[k] > 0) == (x[j] > 0)]
            y[j] = max([y[j], *(y[near] + 15 * 90 / height)])
            pen.label(ends[j], x[j], y[j], offset=(8 if x[j] > 0 else -8, 0))

        angle = np.degrees(np.arcsin(eye @ normal))
        edge_on = bool(abs(angle) < 1)
        numbers = {
            "Your angle to the plane": f"{abs(angle):.1f}°",
            "You see": "its edge" if edge_on else "its top" if angle > 0 else "its underside",
        }
        note = "The plane has become a line, and each residual is the gap to it." if edge_on else ""
        return Reading(numbers, edge_on, note)

    return Experiment(
        ax,
        frame,
        title="Forty sales and the fitted plane: drag to turn them",
        goal="turn the plane until you see only its edge, to within 1°.",
        controls={
            "turn": slider("Turn (degrees)", -180, 180, 1, value=40),
            "tilt": slider("Tilt (degrees)", -40, 40, 1, value=20),
        },
        handles=[Handle(x="turn", y="tilt", relative=True)],
    )
