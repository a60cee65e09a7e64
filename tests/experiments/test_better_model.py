import numpy as np
import pytest

import linreg_course as lc


def test_map_bumps_agrees_with_the_normal_equations(sales, sweep):
    train, _ = lc.split(sales, by="id")
    city = train.query("47.49 <= lat <= 47.74 and long < -122.15")
    known, hidden = sides = lc.split(city, by="id", test_fraction=0.5)
    here, there = ((s["long"] * 75 + 111j * s["lat"]).to_numpy() for s in sides)
    A, A_hidden = (np.c_[np.ones(len(s)), s["grade"], np.log(s["sqft_living"])] for s in sides)
    line = np.linalg.lstsq(A, np.log(known["price"]))[0]
    left_over = np.log(known["price"]) - A @ line
    centres = here[np.random.RandomState(0).permutation(len(here))]

    widget, reached = lc.experiments.map_bumps(), []
    for values, shown in sweep(widget):
        n, width = values["count"], values["width"]
        B, B_hidden = (
            np.c_[np.ones(len(at)), np.exp(-np.minimum(abs(at[:, None] - centres[:n]) / width, 50))]
            for at in (here, there)
        )
        b = np.linalg.solve(B.T @ B + np.diag([0] + [1] * n), B.T @ left_over)
        error = np.sqrt(np.mean((hidden["price"] - np.exp(A_hidden @ line + B_hidden @ b)) ** 2))
        assert shown["RMSE"] == pytest.approx(error / 1000, abs=0.51)
        reached.append(widget.reading.reached)
        assert reached[-1] == (error < 185_000)
    assert not all(reached) and widget.set(count=300, width=3).reached


def test_more_bumps_should_be_narrower():
    widget = lc.experiments.map_bumps()
    widths = [width for _, width in widget.controls["width"].options]

    def best(count):
        return min((widget.set(count=count, width=w).numbers["RMSE"], w) for w in widths)

    assert (best(10), best(300)) == (("$201k", 10), ("$179k", 3))
