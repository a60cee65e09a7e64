"""Lesson 12's own functions and figures, against independent computations."""

import ast
import json
import re
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_diabetes
from sklearn.model_selection import GroupKFold, KFold

import linreg_course as lc
from linreg_course.checker.sheet import find
from linreg_course.housing.scoreboard import pair_products

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
seeds = st.integers(0, 10_000)


@pytest.fixture(scope="module")
def lesson():
    """The functions that the lesson defines, without running the rest of it."""
    tree = ast.parse(b"".join(path.read_bytes() for path in NOTEBOOKS.glob("sources/12[b-d]*.py")))
    tree.body = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    names = {"np": np}
    exec(ast.unparse(tree), names)
    return names


@pytest.fixture(scope="module")
def shown():
    """Each line of the stored outputs, with single spaces."""
    parts = [json.loads(path.read_bytes()) for path in NOTEBOOKS.glob("12*.ipynb")]
    cells = [cell for part in parts for cell in part["cells"]]
    outputs = [out for cell in cells for out in cell.get("outputs", [])]
    texts = [out.get("text") or out["data"]["text/plain"] for out in outputs]
    return [" ".join(line.split()) for text in texts for line in text]


def problem(seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(40, 4)) + random.normal(size=(40, 1))
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    return Z, 50 + Z @ random.normal(size=4) + random.normal(size=40)


@given(seeds, st.floats(0, 20))
def test_ridge_agrees_with_statsmodels(lesson, seed, lam):
    Z, y = problem(seed)
    free_intercept = np.array([0, lam, lam, lam, lam])
    theirs = sm.OLS(y, sm.add_constant(Z)).fit_regularized(alpha=free_intercept, L1_wt=0)
    assert [y.mean(), *lesson["ridge"](Z, y, lam)] == pytest.approx(theirs.params)


@given(seeds, st.floats(0, 5))
def test_no_small_step_lowers_the_cost_of_the_lasso(lesson, seed, lam):
    Z, y = problem(seed)
    b = lesson["lasso"](Z, y, lam)
    tries = np.vstack([b, b + 1e-4 * np.eye(4), b - 1e-4 * np.eye(4)])
    costs = np.mean((y - y.mean() - tries @ Z.T) ** 2, axis=1) + lam * np.abs(tries).sum(axis=1)
    assert costs.argmin() == 0


@given(st.lists(st.integers(0, 15), max_size=30), st.integers(2, 5))
def test_folds_hide_each_sale_once_and_each_house_whole(lesson, more, k):
    ids = np.array([*range(5), *more])
    hidden = np.array(lesson["folds"](ids, k))
    assert (hidden.sum(axis=0) == 1).all() and hidden.any(axis=1).all()
    assert not any(set(ids[fold]) & set(ids[~fold]) for fold in hidden)
    theirs = GroupKFold(k, shuffle=True, random_state=0).split(ids, groups=ids)
    assert [np.flatnonzero(fold).tolist() for fold in hidden] == [b.tolist() for _, b in theirs]


@given(seeds, st.floats(0.01, 5))
def test_the_shrinking_rules_hold_for_uncorrelated_columns(lesson, seed, lam):
    Z, y = problem(seed)
    Z = np.linalg.qr(Z)[0] * np.sqrt(len(y))
    m = sm.OLS(y, sm.add_constant(Z)).fit().params[1:]
    assert lesson["ridge"](Z, y, lam) == pytest.approx(m / (1 + lam))
    assert lesson["lasso"](Z, y, lam) == pytest.approx(m - np.clip(m, -lam / 2, lam / 2))


def test_the_simulated_slopes_are_those_of_the_true_market(shown):
    correlations = np.array([[1, 0.8], [0.8, 1]])
    ridge = np.linalg.solve(correlations + np.eye(2), correlations @ [100, 10]).round()
    lasso = ([100, 40] - np.linalg.solve(correlations, [30, 30])).round()
    assert f"correlation 0.8: λ = 0: [100. 10.] λ = 1: {ridge}" in shown
    assert f"correlation 0.8: threshold once [70. 10.] lasso {lasso}" in shown


def test_the_errors_of_each_degree(sales, shown):
    market = lc.split(sales, by="id")[0].query("800 <= sqft_living <= 4000")
    few = market.sample(30, random_state=0)
    others = market[~market["id"].isin(few["id"])]
    folds = list(GroupKFold(5, shuffle=True, random_state=0).split(few, groups=few["id"]))
    for degree in range(10):

        def misses(known, rows, degree=degree):
            curve = np.polynomial.Chebyshev.fit(known["sqft_living"], known["price"], degree)
            return rows["price"] - curve(rows["sqft_living"].to_numpy())

        hidden = np.concatenate([misses(few.iloc[a], few.iloc[b]) for a, b in folds])
        errors = [np.sqrt(np.mean(e**2)) for e in (misses(few, few), misses(few, others), hidden)]
        training, held_out, by_folds = (lc.dollars(error, short=True) for error in errors)
        assert f"{degree} {training} {held_out}" in shown
        assert f"degree {degree}: {by_folds}" in shown


def test_the_milestone_is_the_chosen_model_and_close_to_least_squares(sales, shown):
    train, test = lc.split(sales, by="id")
    guess = pair_products(train, test)
    scores = [lc.dollars(error(test["price"], guess), short=True) for error in (lc.mae, lc.rmse)]
    assert scores == ["$92.3k", "$155k"] and "chosen: lasso, λ = 0.001" in shown
    assert any(all(f"{score}." in line for score in scores) for line in shown)

    X = lc.house_features(sales).drop(columns=["zipcode", "sqft_above"])
    areas = X.filter(regex="sqft_l").columns
    X[areas] = np.log(X[areas])
    Z = sm.add_constant(((X - X.loc[train.index].mean()) / X.loc[train.index].std()).fillna(0))
    first, second = np.triu_indices(18)
    products = Z.to_numpy()[:, first] * Z.to_numpy()[:, second]
    b = np.linalg.lstsq(products[train.index], np.log(train["price"]))[0]
    plain = lc.mae(test["price"], np.exp(products[test.index] @ b))
    assert lc.mae(test["price"], guess) == pytest.approx(plain, rel=0.01)


def test_the_projects_worked_answer_says_what_its_code_prints(capsys):
    cells = json.loads((NOTEBOOKS / "12f_project_diabetes.ipynb").read_bytes())["cells"]
    _, imports, *_, answer = ("".join(cell["source"]) for cell in cells)
    block = re.compile(r"(?ms)^```python\n(.*?)^```")
    exec("\n".join([imports, *block.findall(answer)]), {})
    stated = re.findall(r"\d\d\.\d\b", block.sub("", answer))
    assert set(stated) - set(re.findall(r"\d+\.\d", capsys.readouterr().out)) == {"84.6"}  # k


def test_the_projects_checks_agree_with_statsmodels():
    X, y = load_diabetes(scaled=False, return_X_y=True, as_frame=True)
    train, test = lc.split(sm.add_constant(X))
    fitting, calibration = lc.split(train, seed=1)

    def misses(known, rows):
        return abs(y[rows.index] - sm.OLS(y[known.index], known).fit().predict(rows))

    folds = KFold(5, shuffle=True, random_state=0).split(fitting)
    hidden = np.concatenate([misses(fitting.iloc[a], fitting.iloc[b]) for a, b in folds])
    q = np.quantile([*misses(fitting, calibration), np.inf], 0.9, method="inverted_cdf")
    expected = {
        "baseline": np.std(y[fitting.index]),
        "best_score": np.sqrt(np.mean(hidden**2)),
        "margin": q,
        "coverage": np.mean(misses(fitting, test) <= q),
    }
    assert {name: find(f"12.diabetes_{name}").value for name in expected} == pytest.approx(expected)
