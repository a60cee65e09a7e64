"""Practice, quick questions and the map, pressed as the browser would press them."""

import json
import random
from collections import Counter
from datetime import date, timedelta
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

import linreg_course as lc
from linreg_course._support.locations import NOTEBOOKS
from linreg_course.checker import card, progress, schedule
from linreg_course.checker.cells import cells
from linreg_course.checker.question import Choice, Number
from linreg_course.checker.rounds import Round
from linreg_course.checker.schedule import Standing
from linreg_course.checker.sheet import all_banks, all_sheets, bank_for, find

pytestmark = pytest.mark.usefixtures("work_folder")
START = date(2030, 1, 1)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(day=0)
    monkeypatch.setattr(schedule, "today", lambda: START + timedelta(clock.day))
    return clock


def page(screen):
    return BeautifulSoup(screen.html(), "html.parser")


def tick(*lessons):
    for lesson in lessons:
        lc.progress().act("tick", lesson)


def skills():
    return progress.load()[0].skills


def knows(question, _chance):
    if isinstance(question, Number):
        return [repr(question.value)]
    return [letter for letter, reason in question.reasons.items() if not reason]


def guesses(question, chance):
    """A shrewd guess: for a number, the answer of another seed."""
    if isinstance(question, Choice):
        return [chance.choice(list(question.reasons))]
    return [repr(find(question.id, chance.getrandbits(32)).value)]


def cycles(question, _chance):
    """Every letter in turn; for a number, a wrong one and then the one that the hints lead to."""
    return (
        list(question.reasons) if isinstance(question, Choice) else ["0.123", repr(question.value)]
    )


def misses(_question, _chance):
    return []


def play(learner, chance, lesson=None):
    """One round. Returns the ids of its questions."""
    round_, asked = Round(lesson, chance), []
    while round_.card:
        asked.append(round_.card.question.id)
        for answer in learner(round_.card.question, chance):
            round_.act("answer", answer)
        round_.act("show")
        round_.act("next")
    return asked


def simulate(learner, clock, days, seed=0):
    """One round a day. Returns how many skills are mastered, and how many questions were due."""
    chance, mastered, asked = random.Random(seed), [], []
    for day in range(days):
        clock.day = day
        asked.append(len(play(learner, chance)))
        mastered.append(sum(standing.mastered for standing in skills().values()))
    return mastered, asked


def test_one_who_knows_masters_the_course_and_then_has_less_to_do(clock):
    tick(*(bank.lesson for bank in all_banks()))
    mastered, asked = simulate(knows, clock, 70)
    assert mastered[3] == 0 and mastered[-1] == sum(len(bank.skills) for bank in all_banks())
    assert sum(asked[-14:]) < sum(asked[:14]) / 2 and max(asked) == 6


@pytest.mark.parametrize("learner", [guesses, cycles])
def test_guessing_or_cycling_masters_nothing(clock, learner):
    tick("01", "05", "07", "14")
    mastered, asked = simulate(learner, clock, 28)
    assert max(mastered) == 0 and min(asked) >= 6


def test_two_of_the_steps_to_mastery_are_typed_numbers(clock):
    tick("01")
    typed = Counter()
    for clock.day in (0, 1, 4):
        while asked := play(knows, random.Random(clock.day)):
            questions = map(find, asked)
            typed[clock.day] += sum(isinstance(q, Number) and not q.picture for q in questions)
    assert all(standing.mastered for standing in skills().values())
    assert typed[1] == typed[4] == len(skills()) > typed[0]


def test_cramming_in_one_day_masters_nothing(clock):
    for seed in range(5):
        assert len(play(knows, random.Random(seed), "03")) == 3
    assert {standing.streak for standing in skills().values()} == {1}


def test_a_known_skill_comes_back_after_growing_gaps(clock):
    tick("03")
    _, asked = simulate(knows, clock, 65)
    assert [day for day, count in enumerate(asked) if count] == [0, 1, 4, 11, 27, 62]


def test_a_miss_comes_back_in_the_round_and_first_in_the_next(clock):
    tick("01", "02", "03", "04", "05")
    asked = play(misses, random.Random(0))
    missed = set(skills())
    assert len(asked) == 8 and len(missed) == 6 and len({name[:2] for name in missed}) > 2
    clock.day = 1
    play(knows, random.Random(1))
    assert {name: one.streak for name, one in skills().items()} == dict.fromkeys(missed, 1)


@given(st.lists(st.tuples(st.integers(-2, 9), st.booleans()), max_size=30))
def test_mastery_needs_three_separate_days_since_the_last_miss(answers):
    standing, day, good_days = Standing(), START, set()
    for days_later, right in answers:  # a clock may also be put back
        day += timedelta(days_later)
        standing = standing.after(right, day)
        good_days = good_days | {day} if right else set()
        assert standing.streak <= len(good_days)


def test_a_miss_links_to_its_passage_from_any_folder(work_folder, monkeypatch):
    (work_folder / "exercises").mkdir()
    monkeypatch.chdir(work_folder / "exercises")
    screen = lc.practice(1).screen
    assert not page(screen).a
    screen.act("show")
    assert (
        page(screen).a["href"]
        == {
            "01.mean_guess": "../01_baselines.ipynb#One-guess-for-every-house",
            "01.one_residual": "../01_baselines.ipynb#How-wrong-is-it?",
            "01.group_guess": "../01b_a_fair_test.ipynb#Hold-some-sales-back",
            "01.residual_drift": "../01_baselines.ipynb#Look-at-the-residuals",
        }[screen.card.question.id]
    )


def test_with_nothing_read_practice_says_where_to_start():
    assert page(lc.practice().screen).a["href"] == "./01_baselines.ipynb"


@pytest.mark.parametrize(("call", "words"), [
    (lambda: lc.practice(15), "from 1 to 14"),
    (lambda: lc.ask("02.mse"), "exercise notebook"),
    (lambda: lc.ask("02.one_large_mis"), 'Did you mean "02.one_large_miss"'),
])  # fmt: skip
def test_a_wrong_call_is_explained(call, words):
    with pytest.raises(ValueError, match=words):
        call()


@pytest.mark.parametrize("text", ["480,000", "480.000", "$480k", "240 * 2000", "480 000 dollars"])
def test_a_typed_answer_is_marked_and_a_slip_of_the_hand_is_no_try(text):
    screen = lc.ask("00.first_price").screen
    screen.act("answer", '"><i>')
    assert card.UNREADABLE[:30] in page(screen).text and page(screen).input["value"] == '"><i>'
    screen.act("answer", text)
    assert screen.first_try is True and "✓ Correct" in page(screen).text


def test_a_typed_mistake_is_named_and_a_second_try_is_not_a_first():
    screen = lc.ask("00.first_price").screen
    screen.act("answer", "500.000")
    assert "first guess of $250" in page(screen).text
    screen.act("answer", "480000")
    assert screen.state == "right" and screen.first_try is False


def test_the_still_folds_the_answer_and_every_reply():
    question, (data, _) = find("02.one_large_miss"), lc.ask("02.one_large_miss")._repr_mimebundle_()
    still = BeautifulSoup(data["text/html"], "html.parser")
    folded = still.details.extract().text
    assert all(reply in folded for reply in [question.why, *question.options.values()])
    assert all(text in still.text for text in question.options)
    assert question.why not in still.text + data["text/plain"]


def test_a_press_that_was_meant_for_an_earlier_page_is_ignored():
    panel = lc.ask("02.one_large_miss")
    wrong = next(letter for letter, reason in panel.screen.question.reasons.items() if reason)
    panel._answer(None, {"turn": 0, "action": "answer", "value": wrong}, [])
    panel._answer(None, {"turn": 0, "action": "show", "value": ""}, [])
    assert panel.screen.state == "wrong"


def test_the_next_step_goes_from_a_lesson_to_its_set_to_the_next_lesson():
    def next_step():
        return page(lc.progress()).a["href"]

    assert next_step() == "./00_start_here.ipynb"
    lc.check("00.first_price", 480_000)
    lc.check("01.four_bedroom_price", 1)  # a lesson's own check is not one of its exercises
    for part, due in zip(bank_for("01").parts, [2, 3], strict=True):
        screen = lc.ask(part.questions[-1].id).screen
        assert next_step() == f"./{part.stem}.ipynb"  # running the cell is not reading
        screen.act("answer", "a")
        assert f"Skills due today: {due}" in page(lc.progress()).text
    assert next_step() == "./exercises/01_baselines.ipynb" and not skills()
    progress.save(
        lambda history: history.scores.update({q.id: 9 for q in all_sheets()[1].questions})
    )
    assert next_step() == "./02_metrics.ipynb"
    tick("14")
    assert next_step() == "./02_metrics.ipynb"
    lc.progress().act("untick", "01")
    assert next_step() == "./01_baselines.ipynb"


def test_no_stored_notebook_shows_a_score_as_the_learners(monkeypatch):
    for path in NOTEBOOKS.rglob("*.ipynb"):
        for cell in json.loads(path.read_bytes())["cells"]:
            if cell["cell_type"] == "code" and "lc.progress()" in cell["source"]:
                assert not any(map(str.isdigit, str([out["data"] for out in cell["outputs"]]))), (
                    path
                )
    data, _ = lc.progress()._repr_mimebundle_()
    assert "was saved on" in BeautifulSoup(data["text/html"], "html.parser").summary.text


def test_being_stuck_in_a_set():
    stems = sorted(bank.stem for bank in all_banks())
    for sheet in all_sheets()[1:]:
        made = cells(sheet)
        assert f"](../{stems[stems.index(sheet.stem) + 1]}.ipynb)" in made[-1].source
        for cell in [cell for cell in made if cell.role == "check"][:1]:
            with pytest.raises(AssertionError, match="First run the cell at the top"):
                exec(cell.source, {})
        for question in sheet.questions:
            text = lc.starter(question.id).text
            assert question.stub in text and question.given in text and question.ask in text
            assert question.solution not in text
