"""Each template's answer, found again from only what a learner sees: its text and its picture.

An oracle for a number takes the numbers in the text, in order. One for a choice takes the question,
and returns words that only the right option has. ``picture_`` oracles take the picture's data too.
"""

import itertools
import re

import numpy as np
import pandas as pd
import statsmodels.api as sm
from matplotlib.cbook import boxplot_stats
from scipy import optimize, spatial, stats
from sklearn import metrics
from sklearn.dummy import DummyRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import KFold, ParameterGrid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import SplineTransformer, StandardScaler
from statsmodels.stats import diagnostic, stattools
from statsmodels.stats.outliers_influence import variance_inflation_factor


def numbers(text):
    text = re.sub(r"\\\$|(?<=\d),(?=\d{3})", "", text).replace("−", "-")
    return [float(found) for found in re.findall(r"-?\d+(?:\.\d+)?", text)]


def ols(x, y):
    return sm.OLS(np.array(y, float), sm.add_constant(np.array(x, float))).fit()


def column(*values):
    return np.array(values, float)[:, None]


def unrelated(rows, count):
    """Columns with a mean of 0 and a length of 1, at right angles to one another."""
    noise = np.random.default_rng(0).normal(size=(rows, count))
    return np.linalg.qr(noise - noise.mean(axis=0))[0].T


def derivative(function, at):
    return (function(at + 1e-4) - function(at - 1e-4)) / 2e-4


def lowest(function):
    return optimize.minimize_scalar(function, tol=1e-12).x


def scaler(mean, spread):
    return StandardScaler().fit(column(mean - spread, mean + spread))


def by_grade(grades, prices):
    return pd.Series(prices).groupby(np.array(grades)).mean()


def r2_of(model, mean):
    y = np.array([-mean, mean])
    return metrics.r2_score(y, y + model)


def adjust_r2(n, p, score):
    *inputs, noise = unrelated(int(n), int(p) + 1)
    return ols(
        np.transpose(inputs), score**0.5 * inputs[0] + (1 - score) ** 0.5 * noise
    ).rsquared_adj


def r_from_sums(xx, yy, xy):
    u, v = unrelated(5, 2)
    along = xy / xx**0.5
    return stats.pearsonr(xx**0.5 * u, along * u + (yy - along**2) ** 0.5 * v).statistic


def slope_derivative(x1, x2, e1, e2):
    return derivative(lambda m: metrics.mean_squared_error([e1, e2], [m * x1, m * x2]), 0)


def gap_left(_one, _two, gap, rate):
    for _ in range(2):
        gap -= rate * derivative(lambda m: metrics.mean_squared_error([0, 0], [-m, m]), gap)
    return gap


def count_columns(numeric, towns, styles):
    rows = np.arange(50)
    table = pd.DataFrame({"town": rows % towns, "style": rows % styles}).astype(str)
    return sm.add_constant(pd.get_dummies(table, drop_first=True, dtype=float)).shape[1] + numeric


def vif_of(r2):
    u, v = unrelated(6, 2)
    table = sm.add_constant(np.c_[u, r2**0.5 * u + (1 - r2) ** 0.5 * v])
    return variance_inflation_factor(table, 2)


def inflated_error(error, vif):
    u, v, noise = unrelated(8, 3)
    overlapping = (1 - 1 / vif) ** 0.5 * u + vif**-0.5 * v
    return error * ols(np.c_[u, overlapping], noise).bse[1] / ols(np.c_[u, v], noise).bse[1]


def credit_moves(down, up, share):
    u, v = unrelated(6, 2)
    return ols(u, down * u + up * (share * u + v)).params[1]


def through_the_steps(median, mean, spread, b0, b):
    filler = SimpleImputer(strategy="median").fit(column(median))
    model = LinearRegression().fit(column(-1, 1), [b0 - b, b0 + b])
    return make_pipeline(filler, scaler(mean, spread), model).predict(column(np.nan))[0]


def se_from_sums(n, squares, xx):
    x, noise = unrelated(int(n), 2)
    return ols(xx**0.5 * x, squares**0.5 * noise).bse[1]


def conformal_rank(n, level):
    """The new miss is equally likely to take each of the n + 1 places."""
    return next(k for k in itertools.count() if 100 * k >= level * (n + 1))


def three_parts(truth, mean, variance, noise):
    signs = np.array(list(itertools.product([-1, 1], repeat=2))).T
    return metrics.mean_squared_error(
        truth + noise**0.5 * signs[0], mean + variance**0.5 * signs[1]
    )


def tukey_limit(low, high, k):
    """The highest whole price that matplotlib's box plot does not call an outlier."""

    def flagged(price):
        return boxplot_stats([low, low, low, high, price], whis=k)[0]["fliers"].size - 0.5

    return optimize.bisect(flagged, high, 10 * high, xtol=1e-3)


def slope_without_control(garage, rooms, d):
    garages, other = unrelated(10, 2)
    return ols(garages, garage * garages + rooms * (d * garages + other)).params[1]


def measured_again(mean, r, first):
    u, v = unrelated(10, 2)
    return ols(mean + u, mean + r * u + (1 - r * r) ** 0.5 * v).predict([1, first]).item()


def f_of_a_category(levels, small, large, df):
    count = int(levels) - 1
    *X, noise = unrelated(int(df + levels), count + 1)
    y = (small - large) ** 0.5 * X[0] + large**0.5 * noise
    return ols(np.transpose(X), y).fvalue


def from_pulls(pulls, kind, **options):
    """In a model with only an intercept, the pull of a row is its residual over n."""
    model = sm.OLS(len(pulls) * np.array(pulls), np.ones(len(pulls)))
    return model.fit(cov_type=kind, cov_kwds={"use_correction": False, **options}).bse[0]


NUMBERS = {
    "mean_guess": lambda *y: DummyRegressor().fit(y, y).predict([0])[0],
    "median_guess": lambda *y: np.median(y),
    "one_residual": lambda predicted, actual: actual - predicted,
    "group_guess": lambda g, a, b, c, h, d, e, k, _: by_grade([g] * 3 + [h] * 2, [a, b, c, d, e])[
        k
    ],
    "unseen_group": lambda g, a, b, c, h, d, k: by_grade([g, g, g, h], [a, b, c, d]).get(
        k, np.mean([a, b, c, d])
    ),
    "mae_of_three": lambda *v: metrics.mean_absolute_error(v[:3], v[3:]),
    "rmse_of_four": lambda *e: metrics.root_mean_squared_error(e, [0] * 4),
    "r2_from_errors": lambda model, mean: r2_of(model**0.5, mean**0.5),
    "adjust_r2": adjust_r2,
    "gap_by_line": lambda m, c, large, small: np.diff(np.polyval([m, c], [small, large]))[0],
    "r_from_sums": r_from_sums,
    "slope_of_three": lambda *v: ols(v[:3], v[3:]).params[1],
    "intercept_from_means": lambda m, x, y: ols([x - 1, x + 1], [y - m, y + m]).params[0],
    "loss_of_a_row": lambda m, c, x, y: metrics.mean_squared_error([y], np.polyval([m, c], [x])),
    "cost_of_two": lambda *v: metrics.mean_squared_error(v[2:4], np.polyval(v[4:], v[:2])),
    "intercept_move": lambda *v: lowest(
        lambda c: np.sum((v[2:4] - np.polyval([v[4], c], v[:2])) ** 2)
    ),
    "between_equal_costs": lambda a, b, cost: lowest(lambda m: cost + (m - a) * (m - b)),
    "grid_size": lambda slopes, values: len(
        ParameterGrid({str(i): range(int(values)) for i in range(int(slopes) + 1)})
    ),
    "slope_derivative": slope_derivative,
    "nudge": lambda m, cost, nudged, new: np.polyfit([m, nudged], [cost, new], 1)[0],
    "next_slope": lambda m, tilt, rate: m - rate * tilt,
    "gap_left": gap_left,
    "z_score": lambda mean, spread, x: scaler(mean, spread).transform([[x]]).item(),
    "slope_in_dollars": lambda mean, s, b: ols([mean - s, mean + s], [-b, b]).params[1],
    "row_times_b": lambda *v: np.dot(v[:3], v[3:]),
    "two_houses": lambda foot, room, more: np.dot([foot, room], [more, 1]),
    "count_columns": count_columns,
    "between_dummies": lambda east, west: np.dot([east, west], np.subtract([1, 0], [0, 1])),
    "two_errors_below": lambda m, error, _level: stats.norm(m, error).ppf(stats.norm.cdf(-2)),
    "share_by_luck": lambda _m, n, above, _high, below, _low: 1 - (n - above - below) / n,
    "back_from_logs": lambda b, price: np.exp(np.log(price) + b),
    "jb_statistic": lambda n, skew, kurtosis, *_: n / 6 * (skew**2 + kurtosis**2 / 4),
    "dw_of_four": lambda *e: stattools.durbin_watson(e),
    "last_leverage": lambda *v: ols(v[:4], [1, 5, 2, 3]).get_influence().hat_matrix_diag[-1],
    "same_predictions": lambda down, up, other: lowest(lambda b: (down + up - other - b) ** 2),
    "vif_from_r2": lambda inputs, _price: vif_of(inputs),
    "inflated_error": inflated_error,
    "credit_moves": credit_moves,
    "tukey_limit": tukey_limit,
    "fill_value": lambda *v: (
        SimpleImputer(missing_values=0, strategy="median").fit(column(*v[:5])).statistics_[0]
    ),
    "centre_a_test_row": lambda *v: (
        StandardScaler(with_std=False).fit(column(*v[:3])).transform([[v[3]]]).item()
    ),
    "through_the_steps": through_the_steps,
    "honest_miss": lambda _cap, *v: metrics.mean_absolute_error(v[2:], v[:2]),
    "against_the_baseline": lambda _train, test, baseline: 100 * (1 - test / baseline),
    "in_everyday_units": lambda b, spread, gap: b * scaler(0, spread).transform([[gap]]).item(),
    "se_from_sums": se_from_sums,
    "rows_needed": lambda rows, now, wanted: optimize.brentq(
        lambda n: now * np.sqrt(rows / n) - wanted, 1, 1e6
    ),
    "interval_end": lambda m, error, _level, t, _: stats.norm(m, error).ppf(stats.norm.cdf(-t)),
    "conformal_rank": conformal_rank,
    "three_parts": three_parts,
    "rows_in_a_fit": lambda rows, _test, k: len(next(KFold(int(k)).split(np.arange(rows)))[0]),
    "ridge_cost": lambda mse, _b0, a, b, penalty: mse + penalty * np.linalg.norm([a, b]) ** 2,
    "ridge_shrinks": lambda b, penalty: Ridge(2 * penalty).fit(column(-1, 1), [-b, b]).coef_[0],
    "exp_of_mean_log": lambda *y: stats.gmean(y),
    "percent_more": lambda b: 100 * np.expm1(b),
    "bump_height": lambda east, north, w: np.exp(
        -spatial.distance.euclidean([east, north], [0, 0]) / w
    ),
    "slope_depends": lambda a, b, both, v: derivative(lambda x: a * x + b * v + both * x * v, 1),
    "slope_without_control": slope_without_control,
    "second_price": measured_again,
    "gain_from_nothing": lambda mean, r, low: measured_again(mean, r, low) - low,
    "slope_of_a_group": lambda *b: derivative(lambda x: np.dot(b, [x, 1, x]), 5),
    "gap_between_lines": lambda *v: np.dot(v[:3], np.subtract([v[3], 1, v[3]], [v[3], 0, 0])),
    "f_of_a_category": f_of_a_category,
    "chance_of_a_winner": lambda count, level: 100 * stats.binom.sf(0, count, level / 100),
    "t_from_a_row": lambda digits, power, error: digits * 10**power / error,
    "rows_behind_a_table": lambda p, df: next(
        n
        for n in itertools.count(int(df))
        if sm.OLS(np.ones(n), np.eye(n, int(p) + 1)).df_resid == df
    ),
    "slope_within_streets": lambda *v: ols(
        np.c_[v[:2] + v[4:6], [0, 0, 1, 1]], v[2:4] + v[6:]
    ).params[1],
    "slope_of_changes": lambda *v: np.polyfit(np.diff(v[:3]), np.diff(v[3:]), 1)[0],
    "cluster_the_pulls": lambda *v: from_pulls(v, "cluster", groups=np.repeat([0, 1, 2], 2)),
    "slide_the_window": lambda *v: from_pulls(v, "HAC", maxlags=1),
    "same_season_later": lambda trend, july, now, t: np.dot([now, trend, july], [1, t, 1]),
    "rows_left": lambda rows, target, _inputs: rows - target,
    "report_r2": r2_of,
    "one_common_scale": lambda b, mean, s: ols([-1, 1], [b * (mean - s), b * (mean + s)]).params[1],
}


def only(verdicts):
    """The one description that the data fit."""
    (name,) = [name for name, fits in verdicts.items() if fits]
    return name


def line(picture, name=""):
    return np.array(picture.lines[name], float)


def between_knots(picture, age):
    knots, heights = np.array(list(picture.points.values()), float).T
    tents = SplineTransformer(degree=1, knots=knots[:, None]).fit(knots[:, None])
    return (tents.transform([[age]]) @ heights).item()


def residual_drift(picture):
    x, e = picture.dots
    small, large = (np.mean(e[side] > 0) for side in (x < 1900, x > 2500))
    return only({
        "large": small < 0.2 and large > 0.8, "small": small > 0.8 and large < 0.2,
        "Nearly all": min(small, large) > 0.9, "none": max(small, large) < 0.1,
    })  # fmt: skip


def r2_by_eye(picture):
    r2 = metrics.r2_score(*picture.dots)
    return only({"to 1": r2 > 0.95, "to 0": abs(r2) < 0.15, "below": r2 < -1})


def r_by_eye(picture):
    r = stats.pearsonr(*picture.dots).statistic
    return only(
        {t: abs(numbers(t)[0] - r) < 0.06 for t in ["+0.95", "+0.50", "0.00", "−0.50", "−0.95"]}
    )


def where_it_rolls(picture):
    x, cost = line(picture)
    at = np.abs(x - picture.points["Start"][0]).argmin()
    while step := cost[at - 1 : at + 2].argmin() - 1:
        at += step
    return only({f"At {name}": abs(picture.points[name][0] - x[at]) < 0.2 for name in "ABC"})


def next_move(picture):
    tilt = np.polyval(np.polyder(np.polyfit(*line(picture), 2)), picture.points["Now"][0])
    return only({"increases": tilt < -1, "decreases": tilt > 1, "same": abs(tilt) < 1e-6})


def read_history(picture):
    cost = line(picture)[1]
    first, last = np.diff(cost)[[0, -1]]
    return only(
        {
            "larger": last < first / 2 < 0,
            "alone": first < -100 and -last < 1e-3,
            "smaller": last > 0,
        }
    )


def within_groups(picture):
    x, y = picture.dots
    groups = pd.get_dummies(np.digitize(x, [8, 12]), drop_first=True, dtype=float)
    alone, inside = ols(x, y).tvalues[1], ols(np.c_[x, groups], y).tvalues[1]
    assert min(abs(alone), abs(inside)) > 8
    first, second = ("positive" if t > 0 else "negative" for t in (alone, inside))
    return f"{first.title()}, then {second}"


def bend_or_cone(picture):
    x, e = (values / 1e5 for values in picture.dots)
    curved = ols(np.c_[x, x * x], e)
    bend = 1 - curved.ssr / ols(x, e).ssr
    cone = diagnostic.het_breuschpagan(curved.resid, sm.add_constant(x))[1]
    spread = curved.resid[x > 6].std() / curved.resid[x < 4].std()
    bent, straight = bend > 0.5, bend < 0.1
    wide, even = cone < 0.001 and spread > 2, cone > 0.01 and 0.7 < spread < 1.4
    return only({
        "No bend and": straight and even, "A bend, but": bent and even,
        "A cone, but": straight and wide, "A bend and": bent and wide,
    })  # fmt: skip


def read_qq(picture):
    _, p, skew, kurtosis = stattools.jarque_bera(picture.dots[1])
    left, right = np.subtract(*picture.dots)[[0, -1]] * [1, -1]  # how far each end sticks out
    return only({
        "normal": p > 0.05 and max(abs(left), abs(right)) < 0.5,
        "on the right": skew > 1 and left < -0.5 and right > 0.5,
        "on the left": skew < -1 and left > 0.5 and right < -0.5,
        "both": kurtosis > 4.5 and min(left, right) > 0.5,
    })  # fmt: skip


def dw_by_eye(picture):
    before, now = picture.dots
    assert (before[1:] == now[:-1]).all()
    d = stattools.durbin_watson([before[0], *now])
    return only({f"Near {value}": abs(d - value) < 0.5 for value in (0, 2, 4)})


def most_influence(picture):
    x, y = np.c_[np.array(picture.dots), np.transpose(list(picture.points.values()))]
    cook = ols(x, y).get_influence().cooks_distance[0]
    assert np.sort(cook)[-1] > max(1, 2 * np.sort(cook)[-2])
    return f"Point {list(picture.points)[cook.argmax() - len(picture.dots[0])]}"


def too_stiff_or_free(picture):
    x, y = picture.dots
    grid, curve = line(picture, "Model")
    smooth = np.polyval(np.polyfit(x, y, 2), x)
    miss, noise = (metrics.mean_squared_error(y, f) for f in (np.interp(x, grid, curve), smooth))
    turns = np.count_nonzero(np.diff(np.sign(np.diff(curve))))
    return only({
        "underfits": miss > 4 * noise, "about right": turns == 1 and miss < 1.1 * noise,
        "overfits": turns >= 4 and miss < noise / 4,
    })  # fmt: skip


def choose_degree(picture):
    (degrees, train), (_, hidden) = picture.lines.values()
    assert (np.diff(train) < 0).all() and (hidden > train).all()
    return f"Degree {degrees[hidden.argmin()]}"


def parallel_or_not(picture):
    (x, y), view = np.c_[line(picture, "View"), line(picture, "No view")], np.array([1, 1, 0, 0])
    product = ols(np.c_[x, view, x * view], y).params[3]
    return only({"Above": product > 50, "Below": product < -50, "About": abs(product) < 1e-3})


PICTURES = {
    "slope_from_plot": lambda picture: np.polyfit(*line(picture), 1)[0],
    "bottom_of_curve": lambda picture, _within: line(picture)[0, line(picture)[1].argmin()],
} | {
    oracle.__name__: oracle
    for oracle in [
        between_knots, residual_drift, r2_by_eye, r_by_eye, where_it_rolls, next_move, read_history,
        within_groups, bend_or_cone, read_qq, dw_by_eye, most_influence, too_stiff_or_free,
        choose_degree, parallel_or_not,
    ]
}  # fmt: skip


def noise_columns(text):
    (n, p), random = map(int, numbers(text)), np.random.default_rng(0)
    changes = []
    for _ in range(60):
        X = random.normal(size=(2 * n, p + 1))
        y = X[:, 0] + random.normal(size=2 * n)
        scores = []
        for inputs in (X[:, :1], X):
            fit = ols(inputs[:n], y[:n])
            if "test" in text:
                scores.append(metrics.r2_score(y[n:], fit.predict(sm.add_constant(inputs[n:]))))
            else:
                scores.append(fit.rsquared_adj if "adjusted" in text else fit.rsquared)
        changes.append(scores[1] - scores[0])
    change = np.mean(changes)
    return only({"up": change > 0.08, "down": change < -0.08, "level": abs(change) < 0.03})


def matrix_shape(text):
    n, p = map(int, numbers(text))
    names = {"X": np.ones((n, p + 1)), "b": np.ones(p + 1), "y": np.ones(n)}
    return str(eval(text.split("`")[-2], names).shape)


def what_suffers(text):
    _, _, r, *house = numbers(text)
    weights = [0, 0, 1] if "coefficient of" in text else [0, 1, 1]
    if house:
        weights = [1, house[0] - 1000, house[-1] - 1000]
    u, v, noise = 2000 * unrelated(100, 3)  # areas vary by 200 square feet
    a, b = (ols(np.c_[u, c * u + (1 - c * c) ** 0.5 * v], noise).t_test(weights).sd for c in (0, r))
    return only({"town A": a > 3 * b, "town B": b > 3 * a, "neither": 2 / 3 < a / b < 1.5})


def next_removal(text):
    *vifs, threshold = numbers(text)
    worst = ["area", "rooms", "age"][np.argmax(vifs)]
    return f"`{worst}`, then" if max(vifs) > threshold else "Keep all"


def error_or_real(text):
    low, high, rooms, area = numbers(text)
    return "Not an" if low <= rooms <= high else "an error" if area / rooms < 70 else "believable"


def size_and_luck(text):
    lot, age = (2 * stats.norm.sf(b / se) < 0.05 for b, se in np.reshape(numbers(text), (2, 2)))
    return [["Neither", "`age`"], ["`lot`", "Both"]][int(lot)][int(age)]


def sign_from(text, words):
    _, low, high = numbers(text)
    return words[0 if low > 0 else 1 if high < 0 else 2]


TEXTS = {
    "read_interval": lambda text: sign_from(text, ["positive", "negative", "unknown"]),
    "what_it_supports": lambda text: sign_from(text, ["are heavier", "are lighter", "could be"]),
} | {
    oracle.__name__: oracle
    for oracle in [
        noise_columns, matrix_shape, what_suffers, next_removal, error_or_real, size_and_luck
    ]
}  # fmt: skip

# These ask for judgement or for a name, which no calculation can give.
JUDGEMENT = {
    "role_of_a_column", "what_to_hold_back",
    "what_zero_means", "does_it_leak", "which_verb", "which_interval", "which_option",
    "first_reaction",
}  # fmt: skip
