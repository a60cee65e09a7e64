"""Notebooks as students hand them in. The answers to set 02 are typed here, in another style."""

import json

ANSWERS = {
    "rmse_by_hand": "rmse_by_hand = 50",
    "wide_gap": "wide_gap = 'C'",
    "mae": "def mae(a, b):\n    return sum(abs(a - b)) / len(a)",
    "mse": "def mse(a, b):\n    return sum((a - b) ** 2) / len(a)",
    "rmse": "def rmse(a, b):\n    return mse(a, b) ** 0.5",
    "r2": "def r2(a, b):\n    return 1 - mse(a, b) / np.var(a)",
    "negative_r2": "negative_r2 = 'b'",
    "adjusted_r2": "def adjusted_r2(a, b, k):\n"
    "    return 1 - (1 - r2(a, b)) * (len(a) - 1) / (len(a) - k)",
    "safe_mse": "def safe_mse(a, b):\n    return ((a.flatten() - b.flatten()) ** 2).mean()",
}
FULL = dict(zip(ANSWERS, [1, 1, 2, 2, 2, 2, 2, 3, 3], strict=True))
IMPORTS = "import numpy as np\nimport pandas as pd\nimport linreg_course as lc"
SUMMED_MSE = "def mse(a, b):\n    return sum((a - b) ** 2)"


def cells(checks=True, **changed):
    made = [IMPORTS]
    for name, answer in (ANSWERS | changed).items():
        made += [answer, f'lc.check("02.{name}", {name})'][: 1 + checks]
    return made


def notebook(sources, outputs=(), **rest):
    made = [{"cell_type": "code", "source": text, "outputs": list(outputs)} for text in sources]
    return json.dumps({"cells": made, **rest}).encode()


def scores(results):
    return {name: result.score for name, result in results.items()}
