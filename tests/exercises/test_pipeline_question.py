"""The listed mistakes of the pipeline question are in NumPy. Real pipelines must match them."""

import pytest

from linreg_course.checker.sheet import find
from linreg_course.checker.tutor import mark

ENCODER = 'OneHotEncoder(handle_unknown="ignore", sparse_output=False)'


@pytest.mark.parametrize(("edits", "words"), [
    (('("fill", zero)', '("fill", median)'), "no garage"),
    (('("fill", median)', '("fill", zero)'), "blank frontage with 0"),
    (('strategy="median"', ""), "with the mean"),
    (('("fill", median), ', "", '("fill", zero), ', ""), "Blanks reach"),
    (('handle_unknown="ignore", ', ""), "causes an error"),
    ((ENCODER, "StandardScaler()"), "as an amount"),
    (("sparse_output=False", 'drop="first"'), "first dummy"),
    (('("regression"', '("scale", StandardScaler()), ("regression"'), "scale the dummies"),
])  # fmt: skip
def test_a_real_pipeline_with_one_slip_gets_its_diagnosis(edits, words):
    question = find("10.price_by_pipeline")
    result = mark(question, question.variant(edits), 1)
    assert result.status == "wrong" and words in result.mistake, result
