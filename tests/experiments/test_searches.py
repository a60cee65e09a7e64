"""The experiments of lessons 04 and 05, against plain loops over the rows."""

import html
import sys
import warnings

import numpy as np
import pytest
from pytest import approx

import linreg_course as lc
from linreg_course.checker.sheet import find


@pytest.fixture
def xy(first_30):
    return [column.to_numpy(float) for column in first_30]


def rmse(x, y, m, c):
    return np.sqrt(np.mean((y - m * x - c) ** 2))


def right(x, y, m, c):
    e = y - m * x - c
    return -2 * np.mean(x * e), -2 * np.mean(e)


def descend(x, y, m, c, rate, steps, gradients=right):
    for _ in range(steps):
        dm, dc = gradients(x, y, m, c)
        m, c = m - rate * dm, c - rate * dc
    return m, c


def test_linked_costs(sweep, xy):
    widget, (x, y) = lc.experiments.linked_costs(), xy
    for values, shown in sweep(widget):
        m, c = values["slope"], values["intercept"]
        assert shown["RMSE"] == approx(rmse(x, y, m, c), abs=0.51)
        assert shown["Cost J"] == approx(rmse(x, y, m, c) ** 2 / 1e9, abs=0.051)
        best = np.linalg.lstsq(x[:, None], y - c)[0][0]
        assert shown["Best slope for this c"] == approx(best, abs=0.051)
    assert widget.set(slope=150, intercept=200_000).reached
    assert not widget.set(slope=210, intercept=55_000).reached


def test_step_through_cycles(sweep, xy):
    widget, (x, y), lines, c = lc.experiments.step_through_cycles(), xy, [], 0
    assert widget.reading.numbers["Line"] == "219.3x + 39,428"
    for _ in range(25):
        m = round(x @ (y - c) / (x @ x), 1)
        lines += [(m, c), (m, c := round(np.mean(y - m * x)))]
    for values, shown in sweep(widget):
        m, c = lines[values["move"]]
        assert (shown["Line"], shown["RMSE"]) == approx((m, rmse(x, y, m, c)), abs=0.51)
        assert shown["Intercept too low by"] == approx(56_696.59 - c, abs=0.51)
    assert widget.set(move=41).reached and not widget.set(move=40).reached
    assert "Stopped" in widget.set(move=49).note


def test_roll_downhill(sweep):
    widget, (deep, hump, shallow) = lc.experiments.roll_downhill(), np.sort(np.roots([4, 0, -8, 1]))
    for values, shown in sweep(widget):
        if values["step"] == 60:
            w = 0 if values["convex"] else deep if values["start"] < hump else shallow
            cost = 1 if values["convex"] else w**4 - 4 * w**2 + w + 7
            assert (shown["Parameter"], shown["Cost here"]) == approx((w, cost), abs=0.011)
    assert widget.set(start=0.1, step=60, convex=False).reached
    assert "local" in widget.set(start=0.15).note and not widget.reading.reached


def test_learning_rate(sweep, xy):
    widget, (x, y) = lc.experiments.learning_rate(), np.divide(xy, 1000)
    for values, shown in sweep(widget):
        start, note = (values["slope"], values["intercept"] / 1000), widget.reading.note
        assert shown["RMSE at the start"] == approx(1000 * rmse(x, y, *start), abs=0.51)
        assert ("Diverging" in note) == (values["rate"] > 0.183)
        if "Stopped" not in note:
            end = descend(x, y, *start, values["rate"], values["step"])
            assert shown["RMSE now"] == approx(1000 * rmse(x, y, *end), abs=0.51)
    assert widget.set(rate=0.17, step=50, slope=220, intercept=500_000).reached
    assert not widget.set(slope=210, intercept=60_000).reached, "starting at the answer"


def test_scaling(sweep, xy):
    widget, (x, y) = lc.experiments.scaling(), xy
    for values, shown in sweep(widget):
        shift, unit = x.mean() * values["centre"], x.std() if values["divide"] else 1
        z = (x - shift) / unit
        large, small = np.linalg.svd(np.column_stack([z, np.ones(30)]))[1] ** 2 / 30
        rate = values["share"] / 100 / large
        end = descend(z, y, 300 * unit, 250_000 + 300 * shift, rate, values["step"])
        assert shown["Condition number"] == approx(large / small, abs=0.6)
        assert shown["Learning rate α"] == approx(rate, rel=0.005)
        assert shown["RMSE"] == approx(rmse(z, y, *end), abs=0.51)
        assert not widget.reading.reached or (values["centre"] and values["divide"])
    assert widget.set(centre=True, divide=True, share=50, step=1).reached


def test_batch_size(sweep, sales):
    widget, y = lc.experiments.batch_size(), sales["price"].clip(upper=1_129_575).to_numpy()
    x = sales["sqft_living"].to_numpy()
    z, order = (x - x.mean()) / x.std(), np.random.default_rng(0).permutation(len(x))
    floor = rmse(x, y, *np.polyfit(x, y, 1))
    for values, shown in sweep(widget):
        line, read = (0, 300_000), values["size"] * values["step"]
        for rows in order[:read].reshape(-1, values["size"]):
            line = descend(z[rows], y[rows], *line, values["rate"], 1)
        assert shown["Rows read"] == read
        assert shown["Above the lowest by"] == approx(rmse(z, y, *line) - floor, abs=0.51)
        if read:
            assert widget.pens[0].shapes[0].centres == approx(
                widget.pens[0].pixels(x[rows], y[rows])
            )
    assert widget.set(size=32, rate=0.05, step=60).reached and not widget.set(size=256).reached


def test_your_gradient_shows_a_lost_x_by_default(sweep, xy):
    widget, (x, y) = lc.experiments.your_gradient(), np.divide(xy, 1000)
    for values, shown in sweep(widget):
        good = descend(x, y, 110, -340, 0.1, values["step"])
        bad = descend(x, y, 110, -340, 0.1, values["step"], lambda *a: [right(*a)[1]] * 2)
        assert shown["Right RMSE"] == approx(1000 * rmse(x, y, *good), abs=0.51)
        assert shown["Your RMSE"] == approx(1000 * rmse(x, y, *bad), abs=0.51)
        assert shown["True dm, dc there"] == approx(right(x, y, *bad)[0], abs=0.051)
    assert "step 1, where your dm is wrong" in widget.reading.note


def test_your_gradient_takes_the_function_that_the_exercises_ask_for():
    names = {"np": np}
    exec(find("05.uneven_gradients").solution, names)
    assert lc.experiments.your_gradient(names["uneven_gradients"]).reading.reached


def by_nudging(x, y, m, c):
    here = rmse(x, y, m, c) ** 2
    return (np.array([rmse(x, y, m + 0.001, c), rmse(x, y, m, c + 0.001)]) ** 2 - here) / 0.001


def test_a_gradient_found_by_nudging_is_right():
    assert lc.experiments.your_gradient(by_nudging).reading.reached


def test_a_total_that_is_never_reset_is_caught_at_the_second_step():
    total = np.zeros(2)

    def leaky(x, y, m, c):
        total[:] = total / len(x) + right(x, y, m, c)
        return total

    reading = lc.experiments.your_gradient(leaky).reading
    assert "separate at step 2" in reading.note and not reading.reached


def test_an_error_shows_its_line_and_the_path_so_far(xy):
    calls, (x, y) = [], np.divide(xy, 1000)

    def tires(x, y, m, c):
        calls.append(m)
        if len(calls) == 4:
            np.linalg.inv(np.zeros((2, 2)))  # <b> $a^$
        return right(x, y, m, c)

    widget = lc.experiments.your_gradient(tires)
    assert "At step 4, your function raised LinAlgError: Singular matrix" in widget.html
    line = tires.__code__.co_firstlineno + 3
    assert html.escape(f"Line {line}: np.linalg.inv(np.zeros((2, 2))) # <b>") in widget.html
    end = descend(x, y, 110, -340, 0.1, 3)
    assert widget.reading.numbers["Your RMSE"] == lc.dollars(1000 * rmse(x, y, *end))
    assert "LinAlgError" in widget.set(step=0).note and len(calls) == 4
    assert not widget.reading.reached


@pytest.mark.parametrize(
    ("gradients", "cause"),
    [
        (lambda x, y, m, c: None, "returned None"),
        (lambda x, y, m, c: x.mean(), "returned 1 value."),
        (lambda x, y, m, c: (1, 2, 3), "returned 3 values"),
        (lambda x, y, m, c: (x * y, y), "an array for dm"),
        (lambda x, y, m, c: x * y, "an array of 30 values"),
        (lambda x, y, m, c: "12", "returned text"),
        (lambda x, y, m, c: (1, "2"), "text for dc"),
        (lambda x, y, m, c: {"dm": 1, "dc": 2}, "a dict"),
        (lambda x, y, m, c: (x.mean, 1), "for dm, which must be an ordinary number"),
        (lambda x, y, m, c: (np.sqrt(-x[0]), 1), "NaN (not a number) for dm"),
        (lambda x, y, m, c: (1, x[0] / 0), "infinity for dc"),
        (lambda x, y: (1, 2), "must take (x, y, m, c)"),
        (lambda x, y, m, c: sys.exit(), "raised SystemExit"),
        (lambda x, y, m, c: np.multiply(right(x, y, m, c), 30), "diverges"),
        (lambda x, y, m, c: (1e100, 1e100), "diverges"),
        (lambda x, y, m, c: (1e308, -1e308), "diverges"),
    ],
)
def test_a_bad_answer_is_named(gradients, cause):
    widget = lc.experiments.your_gradient(gradients)
    for step in [0, 1, 60]:
        reading = widget.set(step=step)
        assert cause in reading.note and not reading.reached
        assert all(len(text) < 22 for text in reading.numbers.values())
        assert "nan" not in widget.html and "inf" not in widget.html.replace("infinity", "")


def test_it_can_neither_alter_the_data_nor_flood_the_notebook(capsys, recwarn):
    def untidy(x, y, m, c):
        answer = right(x, y, m, c)
        x *= 0
        y -= 1000
        print("m is", m, *range(1000))
        print("again", file=sys.stderr)
        warnings.warn("Careful", stacklevel=1)
        return answer

    widget, tidy = lc.experiments.your_gradient(untidy), lc.experiments.your_gradient(right)
    assert widget.reading.reached and widget.html.split("<p")[:-2] == tidy.html.split("<p")[:-2]
    assert "printed: m is 110.0" in widget.reading.note and len(widget.reading.note) < 300
    assert capsys.readouterr() == ("", "") and not any("Careful" in str(w) for w in recwarn)


def test_a_warning_is_shown_once():
    widget = lc.experiments.your_gradient(lambda *a: warnings.warn("Hm", stacklevel=1) or right(*a))
    assert widget.reading.reached and widget.html.count("It warned: Hm") == 1


def test_the_result_of_a_call_is_refused():
    with pytest.raises(ValueError, match="no brackets"):
        lc.experiments.your_gradient((1.0, 2.0))
