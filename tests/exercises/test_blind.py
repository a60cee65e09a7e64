"""Answers that a model wrote and labelled with no sight of the questions' code.

Of rounds 3 and 4 we keep the right functions, and the wrong ones that no listed mistake explained.
"""

import json
from pathlib import Path

import pytest

from linreg_course.checker import cause, repair, tracing
from tests.exercises.notebook import checked

ROUNDS = sorted((Path(__file__).parent / "blind").glob("*.json"), key=lambda p: int(p.stem[5:]))
# How many get no diagnosis from their results alone, as in the grader.
UNEXPLAINED = {
    "round1": 14, "round2": 18, "round3": 32, "round4": 24, "round5": 35, "round6": 35,
    "round13": 13, "round14": 19,
}  # fmt: skip


def unexplained(path):
    found = []
    for answer in json.loads(path.read_bytes()):
        result = checked(answer["id"], answer["code"])
        assert (result.status == "correct") == (answer["verdict"] == "right"), (answer, result)
        assert result.status != "not attempted"
        if result.status == "wrong" and not result.mistake:
            found.append(answer["mistake"])
    return found


@pytest.mark.parametrize("path", ROUNDS, ids=lambda path: path.stem)
def test_each_answer_gets_its_writers_verdict(path, work_folder, monkeypatch):
    monkeypatch.setattr(cause, "in_function", lambda question, answer, result, seed: result)
    monkeypatch.setattr(tracing, "SECONDS", 0.3)
    found = unexplained(path)
    assert len(found) <= UNEXPLAINED[path.stem], found


@pytest.mark.slow
@pytest.mark.parametrize(("path", "left"), [(ROUNDS[4], 5), (ROUNDS[5], 10)], ids=["5", "6"])
def test_the_learners_own_code_explains_nearly_all_the_rest(path, left, work_folder, monkeypatch):
    monkeypatch.setattr(repair, "SECONDS", 2)  # so that a slow machine finds as much
    found = unexplained(path)
    assert len(found) <= left, found
