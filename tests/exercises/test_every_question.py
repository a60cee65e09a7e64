"""What every question promises, whichever set it is in."""

import re
import runpy
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

import linreg_course as lc
from linreg_course.checker.cells import IMPORTS
from linreg_course.checker.judge import judge
from linreg_course.checker.observe import observe
from linreg_course.checker.plain import as_expected, numbers_in, same
from linreg_course.checker.question import Choice, Contest, Function, Number
from linreg_course.checker.sheet import all_sheets, sheet_for
from linreg_course.checker.tutor import mark

pytestmark = pytest.mark.usefixtures("work_folder")
QUESTIONS = [question for sheet in all_sheets() for question in sheet.declared]


def each(kind=object, skip=()):
    chosen = [q for q in QUESTIONS if isinstance(q, kind) and q.name not in skip]
    return pytest.mark.parametrize("question", chosen, ids=lambda question: question.id)


def typed(question, part):
    """The answer that a learner has after typing the whole set's solutions, or its stubs."""
    names, sheet = {"__name__": "__main__"}, sheet_for(question.lesson)
    exec("\n".join([IMPORTS, sheet.setup, *(getattr(q, part) for q in sheet.declared)]), names)
    return names[question.name]


def seeds(question, count):
    return range(count if getattr(question, "random", None) else 1)


def new_cases(question, seed):
    """The examples are the same for every seed, so the first has tried them."""
    return replace(question, examples=()) if seed else question


@each()
def test_the_solution_earns_full_marks_on_200_seeds(question):
    answer = typed(question, "solution")
    for seed in seeds(question, 200):
        result = mark(new_cases(question, seed), answer, seed)
        assert result.score == question.marks, (seed, result)


@each()
def test_the_stub_is_not_attempted(question):
    (result,) = {mark(question, typed(question, "stub"), seed) for seed in seeds(question, 10)}
    assert (result.status, result.score) == ("not attempted", 0), result


@each(Function)
def test_other_styles_pass(question):
    others = runpy.run_path(str(Path(__file__).parent / f"other_answers/set_{question.lesson}.py"))
    answers = [others[name] for name in others if re.fullmatch(rf"{question.name}_\d", name)]
    assert len(answers) >= 2
    for answer in answers:
        for seed in seeds(question, 25):
            result = mark(new_cases(question, seed), answer, seed)
            assert result.score == question.marks, (answer.__name__, seed, result)


@each(Function)
def test_each_mistake_gets_its_own_diagnosis_and_no_other(question):
    assert question.mistakes or isinstance(question, Contest)
    for seed in seeds(question, 5):
        for mistake, slip in question.mistakes.items():
            lenient = replace(question, scratch=False, banned=())  # these slips are package code
            outcomes = observe(lenient, question.variant(slip), seed)
            result = judge(question, outcomes, seed)
            assert (result.status, result.mistake) == ("wrong", mistake), (seed, result)
            others = {text: s for text, s in question.mistakes.items() if text != mistake}
            assert judge(replace(question, mistakes=others), outcomes, seed).mistake not in others


@each(Function, skip={"price_ames"})  # its results come only from a model: see test_capstone.py
def test_a_memorised_result_fails(question):
    remembered = question.reference(*next(question.cases(0)))
    assert lc.check(question.id, lambda *_, **__: remembered).score == 0


WHOLE = {"dummies", "correlated_pairs", "prune", "encode", "quality_points", "deal_folds"}


@each(Function, skip=WHOLE | {"price_ames", "overlap_partners"})
def test_lost_decimals_fail_whatever_the_seed(question):
    """A case of whole numbers lets `int`, `//` and an array of integers pass."""
    results = [as_expected(question.reference(*case)) for case in question.cases(0)]
    numbers = numbers_in(results[: len(question.examples)])
    assert not same([float(round(number)) for number in numbers], numbers)


@each(Number)
def test_each_wrong_number_gets_its_own_diagnosis(question):
    assert question.mistakes
    for mistake, number in question.mistakes.items():
        assert lc.check(question.id, number).mistake == mistake


@each(Choice)
def test_one_option_is_right_and_each_other_has_its_reason(question):
    results = [lc.check(question.id, letter) for letter in question.reasons]
    assert sum(result.score > 0 for result in results) == 1
    assert len({result.mistake for result in results}) == len(results) >= 3


@each()
def test_hints_come_in_stages_and_lead_to_the_solution(question):
    assert len(question.hints) >= 2 and question.why
    assert question.hints[1] not in lc.hint(question.id).text
    for _ in question.hints[1:]:
        last = lc.hint(question.id).text
    assert question.hints[-1] in last and "lc.solution" in last
    assert question.solution in lc.solution(question.id).text


def test_names_tell_the_sets_apart():
    """A submission with nothing left but its answers is recognised by their names."""
    assert len({question.id for question in QUESTIONS}) == len(QUESTIONS)
    assert [name for name, n in Counter(q.name for q in QUESTIONS).items() if n > 1] == []


def test_the_readme_counts_are_true():
    asked = [question for question in QUESTIONS if not question.replaced_by]
    mistakes = sum(len(getattr(question, "mistakes", ())) for question in asked)
    readme = " ".join((Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8").split())
    assert f"{len(asked)} questions" in readme and f"{mistakes} specific mistakes" in readme
    assert f"{len(lc.experiments.__all__)} experiments" in readme


def test_each_set_climbs():
    for sheet in all_sheets():
        marks = [question.marks for question in sheet.questions]
        assert marks == sorted(marks) and marks[0] == 1


def test_a_question_is_replaced_by_one_of_the_same_worth():
    for sheet in all_sheets():
        marks = {question.name: question.marks for question in sheet.questions}
        assert all(marks[old.replaced_by] == old.marks for old in sheet.declared if old.replaced_by)
        assert sheet.former.marks == sheet.marks
