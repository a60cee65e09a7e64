"""Each job, done by our helper and by its peer. What both need beforehand is not timed."""

import io
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn import metrics
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GroupShuffleSplit
from statsmodels.stats.outliers_influence import variance_inflation_factor

import linreg_course as lc

Pair = tuple[Callable[[], Any], Callable[[], Any]]


def ols(X: Any, y: Any) -> Any:
    return sm.OLS(y, sm.add_constant(X)).fit()


def fit(X: Any, y: Any) -> Pair:
    def peer() -> Any:
        model = LinearRegression(tol=1e-12).fit(X, y)  # its default loses small columns
        return [model.intercept_, *model.coef_]

    return lambda: lc.fit_ols(X, y).params, peer


def predict(X: Any, y: Any) -> Pair:
    models = lc.fit_ols(X, y), LinearRegression(tol=1e-12).fit(X, y)
    return partial(models[0].predict, X), partial(models[1].predict, X)


def influence(X: Any, y: Any) -> Pair:
    def ours() -> Any:
        return (made := lc.fit_ols(X, y)).leverage, made.cooks_distance

    def peer() -> Any:
        return (made := ols(X, y).get_influence()).hat_matrix_diag, made.cooks_distance[0]

    return ours, peer


def intervals(X: Any, y: Any) -> Pair:
    def peer() -> Any:
        made = ols(X, y).get_prediction(sm.add_constant(X))
        return np.column_stack([made.predicted_mean, made.conf_int(obs=True, alpha=0.1)])

    return lambda: lc.fit_ols(X, y).intervals(X), peer


def their_vifs(X: Any) -> list[float]:
    design = sm.add_constant(np.asarray(X, dtype=float))
    return [variance_inflation_factor(design, j) for j in range(1, design.shape[1])]


def stepwise(X: Any, y: Any) -> Pair:
    def peer() -> Any:
        kept = pd.DataFrame(X)
        while max(factors := their_vifs(kept)) > 5:
            worst = np.argmax(np.round(factors, 6))  # of equals, the first
            kept = kept.drop(columns=kept.columns[worst])
        return kept

    return lambda: lc.drop_collinear(X), peer


def metric(ours: Callable[..., float], peer: Callable[..., float], X: Any, y: Any) -> Pair:
    guess = lc.fit_ols(X, y).predict(X)
    return partial(ours, y, guess), partial(peer, y, guess)


def surface(X: Any, y: Any) -> Pair:
    """200 by 200; or, at a million rows, 20 by 20, so that the peer finishes."""
    x = X.iloc[:, 0] if isinstance(X, pd.DataFrame) else X[:, 0].copy()
    slopes, intercepts = np.linspace([0, -1e5], [400, 1e5], 200 if len(y) < 1e5 else 20).T

    def peer() -> Any:
        xs, ys = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
        if len(ys) < 1000:  # all at once, where that fits in memory
            return np.mean((ys - slopes[:, None] * xs - intercepts[:, None, None]) ** 2, axis=-1)
        misses = (ys - m * xs for m in slopes)
        return np.transpose([[(e := d - c) @ e / len(e) for c in intercepts] for d in misses])

    return lambda: lc.cost_surface(x, y, slopes, intercepts), peer


def descent(X: Any, y: Any) -> Pair:
    """10,000 steps with their costs; or, at a million rows, 100."""
    Z, steps = (X - X.mean(axis=0)) / X.std(axis=0), 10_000 if len(y) < 1e5 else 100

    def peer() -> Any:
        design, target = np.column_stack([np.ones(len(y)), Z]), np.asarray(y, dtype=float)
        params, costs = np.zeros(design.shape[1]), []
        for _ in range(steps + 1):
            misses = target - design @ params
            costs.append(misses @ misses / len(target))
            params = params + 0.01 * 2 / len(target) * (misses @ design)
        return costs

    return lambda: lc.gradient_descent(Z, y, 0.01, steps, tolerance=None).costs, peer


def residual_tests(X: Any, y: Any) -> Pair:
    made, design = lc.fit_ols(X, y), sm.add_constant(X)
    e = made.residuals if isinstance(y, pd.Series) else made.residuals.to_numpy()

    def ours() -> Any:
        return [
            t.statistic for t in (lc.durbin_watson(e), lc.jarque_bera(e), lc.breusch_pagan(made))
        ]

    def peer() -> Any:
        tests = sm.stats
        return tests.durbin_watson(e), tests.jarque_bera(e)[0], tests.het_breuschpagan(e, design)[0]

    return ours, peer


def split(X: Any, y: Any) -> Pair:
    table = pd.DataFrame(X).assign(id=np.arange(len(y)) // 2)

    def peer() -> Any:
        splitter = GroupShuffleSplit(1, test_size=0.3, random_state=0)
        return [table.iloc[rows] for rows in next(splitter.split(table, groups=table["id"]))][1]

    return lambda: lc.split(table, by="id")[1], peer


def fences(X: Any, y: Any) -> Pair:
    def peer() -> Any:
        low, high = np.percentile(y, [25, 75])
        return low - 1.5 * (high - low), high + 1.5 * (high - low)

    return partial(lc.tukey_fences, y), peer


def read(X: Any, y: Any) -> Pair:
    text = pd.DataFrame(X).add_prefix("x").round(4).to_csv(index=False).encode()
    return lambda: lc.read_table(io.BytesIO(text)), lambda: pd.read_csv(io.BytesIO(text))


JOBS: dict[str, Callable[[Any, Any], Pair]] = {
    "fit": fit,
    "predict": predict,
    "stderr": lambda X, y: (lambda: lc.fit_ols(X, y).stderr, lambda: ols(X, y).bse),
    "HC3": lambda X, y: (lambda: lc.fit_ols(X, y).robust_stderr, lambda: ols(X, y).HC3_se),
    "intervals": intervals,
    "influence": influence,
    "VIF": lambda X, y: (partial(lc.vif, X), partial(their_vifs, X)),
    "stepwise": stepwise,
    "MAE": partial(metric, lc.mae, metrics.mean_absolute_error),
    "MSE": partial(metric, lc.mse, metrics.mean_squared_error),
    "RMSE": partial(metric, lc.rmse, metrics.root_mean_squared_error),
    "R2": partial(metric, lc.r2, metrics.r2_score),
    "surface": surface,
    "descent": descent,
    "residual-tests": residual_tests,
    "F": lambda X, y: (lambda: lc.f_test(lc.fit_ols(X, y)).statistic, lambda: ols(X, y).fvalue),
    "split": split,
    "fences": fences,
    "read": read,
}
