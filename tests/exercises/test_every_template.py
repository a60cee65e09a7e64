"""What every template promises, whatever its seed."""

import hashlib
import re
import runpy
from collections import Counter
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import linreg_course as lc
from linreg_course._support.locations import NOTEBOOKS
from linreg_course.checker import RIGHT, Bank, Draw, Fields
from linreg_course.checker.question import Choice, Number
from linreg_course.checker.sheet import all_banks, all_sheets, find
from linreg_course.checker.tutor import mark

oracles = SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("oracles.py"))))
SKILLS = [skill for bank in all_banks() for skill in bank.skills]
TEMPLATES = [template for skill in SKILLS for template in skill.templates]
QUICK = [template for bank in all_banks() for template in bank.in_lesson]
PARTS = [part for bank in all_banks() for part in bank.parts]
SEEDS = 100


@cache
def questions(template):
    return [template(seed) for seed in range(SEEDS)]


def each(kind=object, templates=TEMPLATES):
    chosen = [template for template in templates if isinstance(template(), kind)]
    return pytest.mark.parametrize("template", chosen, ids=lambda template: template.id)


def source(stem):
    return (NOTEBOOKS / "sources" / f"{stem}.py").read_text("utf-8")


def right(question):
    (text,) = [text for text, reason in question.options.items() if not reason]
    return text


def test_each_notebook_is_a_part_of_a_lesson_that_has_skills():
    assert [part.stem for part in PARTS] == sorted(p.stem for p in NOTEBOOKS.glob("[0-9]*.ipynb"))
    assert all(len(bank.skills) >= 3 for bank in all_banks()[1:])
    assert f"{len(SKILLS)} skills" in (NOTEBOOKS.parent / "README.md").read_text("utf-8")


@pytest.mark.parametrize("skill", SKILLS, ids=lambda skill: skill.id)
def test_each_skill_has_its_passages_and_templates(skill):
    for notebook, heading in {skill.passage, *(template.passage for template in skill.templates)}:
        assert heading in re.findall("(?m)^# #+ (.*)", source(notebook))
        assert heading.isascii()  # or else JupyterLab's link stops at the top of the lesson
    assert len(skill.templates) >= 2
    made = [template() for template in skill.templates]
    assert any(isinstance(one, Number) and not one.picture for one in made)


def test_ids_are_unique_and_an_exercise_ignores_the_seed():
    exercises = [question for sheet in all_sheets() for question in sheet.declared]
    names = Counter(one.id.split(".")[1] for one in [*exercises, *TEMPLATES, *QUICK])
    assert [name for name, count in names.items() if count > 1] == []
    assert len({skill.id for skill in SKILLS}) == len(SKILLS)
    assert all(find(question.id, 7) is question for question in exercises)


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.stem)
def test_each_notebook_has_its_title_and_asks_its_questions_in_order(part):
    text = source(part.stem)
    asked = re.findall(r'(?m)^lc\.(?:ask|check)\("([\w.]+)"', text)
    assert [name for name in asked if name != "00.first_price"] == [q.id for q in part.questions]
    assert len(asked) >= 3
    assert f"# # {part.number} · {part.title}\n" in text
    assert "**Predict.**" not in text  # a prediction is a question that can be answered


@pytest.mark.parametrize("bank", all_banks(), ids=lambda bank: bank.stem)
def test_each_lesson_has_the_learner_write_code(bank):
    assert any("\nlc.check(" in source(part.stem) for part in bank.parts if not part.optional)


@each(Number, QUICK)
def test_a_lessons_number_and_its_mistakes_are_told_apart(template):
    question = template()
    assert mark(question, question.value, 0).status == "correct" and question.mistakes
    for mistake, number in question.mistakes.items():
        assert mark(question, number, 0).mistake == mistake


@each()
def test_the_answer_agrees_with_an_oracle(template):
    name = template.id.split(".")[1]
    if name in oracles.JUDGEMENT:  # at least, the same words always have the same answer
        answers = {(question.ask, right(question)) for question in questions(template)}
        assert len(answers) == len(dict(answers)) >= 3
        return
    for question in questions(template)[: 6 if name == "noise_columns" else 40]:
        seen = [question.picture] if question.picture else []
        if isinstance(question, Number):
            oracle = (oracles.PICTURES if seen else oracles.NUMBERS)[name]
            expected = oracle(*seen, *oracles.numbers(question.ask))
            assert question.value == pytest.approx(expected, abs=1e-3), question.ask
        else:
            words = oracles.PICTURES[name](*seen) if seen else oracles.TEXTS[name](question.ask)
            assert [text for text in question.options if words in text] == [right(question)]


@each(Number)
def test_the_answer_and_each_mistake_are_told_apart_by_the_judge(template):
    for question in questions(template)[:30]:
        assert mark(question, question.value, 0).status == "correct"
        assert question.mistakes
        for mistake, number in question.mistakes.items():
            result = mark(question, number, 0)
            assert (result.score, result.mistake) == (0, mistake)


@each(Number, TEMPLATES + QUICK)
def test_an_unlisted_number_shows_the_learner_no_warning(template, recwarn):
    assert mark(template(), -123_456.789, 0).status == "wrong" and not recwarn.list


@each(Number)
def test_the_rounding_that_is_asked_for_passes_and_no_one_guess_does(template):
    places = {"one decimal": 1, "two decimal": 2, "three decimal": 3, "nearest thousand": -3}
    for question in questions(template):
        ask = " ".join(question.ask.split())
        digits = next((n for words, n in places.items() if words in ask), None)
        digits = 0 if "nearest whole" in ask else digits
        typed = round(question.value, 2 if digits is None else digits)
        assert abs(typed - question.value) <= (1e-6 if digits is None else question.within), ask
    values = np.array([question.value for question in questions(template)])
    best_guess = (np.abs(values - values[:, None]) <= question.within).mean(axis=0).max()
    assert best_guess <= (0.25 if question.picture else 0.12)


@each(Choice, TEMPLATES + QUICK)
def test_each_option_has_its_own_reply_and_no_place_is_favoured(template):
    for question in questions(template)[:10]:
        results = [mark(question, letter, 0) for letter in question.reasons]
        assert sum(result.score for result in results) == 1 and question.why
        assert len({result.mistake for result in results}) == len(results) >= 3
    places = Counter(list(one.options).index(right(one)) for one in questions(template))
    assert len(places) == len(results) and max(places.values()) < SEEDS * (1 / len(results) + 0.15)


def luck(questions, pick):
    """How often the longest or the shortest option is right, when ties are settled by chance."""
    shares = []
    for question in questions:
        length = pick(map(len, question.options))
        tied = [text for text in question.options if len(text) == length]
        shares.append((right(question) in tied) / len(tied))
    return np.mean(shares)


@pytest.mark.parametrize("pick", [max, min])
def test_the_length_of_an_option_gives_nothing_away(pick):
    choices = [template for template in TEMPLATES if isinstance(template(), Choice)]
    shares = {template.id: luck(questions(template), pick) for template in choices}
    assert max(shares.values()) <= 0.55 and np.mean(list(shares.values())) < 1 / 3, shares
    assert luck([one for t in QUICK if isinstance(one := t(), Choice)], pick) <= 0.4


@each()
def test_seeds_give_different_questions(template):
    def seen(question):
        picture = question.picture
        return question.ask, picture and repr((picture.dots, picture.lines, picture.points))

    least = 3 if isinstance(template(), Choice) and not template().picture else 12
    assert len(set(map(seen, questions(template)))) >= least
    assert not any(re.search(r"\.\d{5}|np\.(int|float)", one.ask) for one in questions(template))
    assert seen(template("Zoë")) == seen(template("Zoë"))


def test_a_seed_gives_the_same_numbers_on_every_system():
    """Students are marked on the numbers that they were given, so a change here needs a new id."""
    draw = Draw("ann")
    assert [draw.whole(1, 1000), *draw.wholes(2, 1, 1000), *draw.normal(1)] == [
        749,
        667,
        870,
        -0.6211,
    ]
    digest = hashlib.sha256()
    for template in sorted(TEMPLATES, key=lambda template: template.id):
        for question in questions(template):
            answer = question.solution if isinstance(question, Choice) else question.working
            digest.update(repr((oracles.numbers(question.ask), answer)).encode())
    assert digest.hexdigest()[:16] == "4be0794a80641314"


@pytest.mark.usefixtures("work_folder")
def test_check_and_solution_take_a_templates_seed():
    first, second = (find("01.one_residual", seed) for seed in (1, 2))
    assert [lc.check(first.id, first.value, seed).score for seed in (1, 2)] == [1, 0]
    assert second.working in lc.solution(second.id, seed=2).text


@pytest.mark.parametrize(("fields", "words"), [
    (Fields(working="1", unit="", mistakes={"Too small.": 1.001}), "same number"),
    (Fields(options={"Yes": RIGHT, "No": RIGHT}), "exactly one right"),
])  # fmt: skip
def test_an_unsound_template_is_refused(fields, words):
    skill = Bank("20_mine", "Mine").first.skill("sums", "Add up", "Sums")
    with pytest.raises(ValueError, match=words):
        skill.template(lambda _: fields | {"ask": "?", "why": "."})(0)
