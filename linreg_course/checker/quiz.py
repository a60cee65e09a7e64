"""What a learner calls for questions that are answered in place: ``ask`` and ``practice``."""

from .card import Card
from .panel import Panel
from .progress import save
from .question import Choice, Number
from .rounds import Round
from .sheet import all_banks, find


def ask(question_id: str, seed: int | str | None = None) -> Panel:
    """A quick question. Click on an option, or type a number.

    ``seed`` gives a template other numbers. Where there is no kernel, the question is shown with
    its answer folded.
    """
    question = find(question_id, seed)
    if not isinstance(question, Number | Choice) or question.given or "\n|" in question.ask:
        raise ValueError(
            f'"{question.id}" needs cells of its own. Answer it in its exercise notebook, or get '
            f'its cells with lc.starter("{question.id}").'
        )
    return Panel(Card(question, lambda _: save(lambda history: history.asked.add(question.id))))


def practice(lesson: int | str | None = None) -> Panel:
    """Five minutes of questions with fresh numbers, on the skills that are due.

    They come from the lessons that you have read, or only from ``lesson``. A skill that you miss
    comes back soon, and one that you know comes back after longer and longer gaps. It is mastered
    when your first try is right on three separate days in a row on which it was due. The last two
    of those are calculations.
    """
    if lesson is not None:
        known = {p.number: bank.lesson for bank in all_banks() if bank.skills for p in bank.parts}
        if (number := str(lesson).partition("_")[0].lower().zfill(2)) not in known:
            raise ValueError(
                f"There is no practice for lesson {number}. Give a number from 1 to 14, as in "
                'lc.practice(3) or lc.practice("13d").'
            )
        lesson = known[number]
    return Panel(Round(lesson))
