"""``lc.progress()``: what is read, practised and mastered, what is due, and the next step."""

from datetime import date
from html import escape
from typing import Any, NamedTuple

import pandas as pd

from .._support.markup import button, link
from .._support.printing import printable
from . import schedule
from .progress import History, load, save, way_home, work_folder
from .question import Question
from .schedule import MASTERED, Standing
from .sheet import Sheet, all_banks, all_sheets, replacements
from .template import Bank, Part, Skill

NO_LEARNER = "Run this cell in your work folder to see your own progress, and your next step."


class Step(NamedTuple):
    words: str
    place: str  # within the work folder


def progress() -> "Progress":
    """A map of the course: what you have read, practised and mastered, and what to do next.

    A lesson counts as read once you have answered the last question in each of its parts, or tried
    one of its exercises. You can also tick it, or untick it, on the map.
    """
    return Progress()


def unread(bank: Bank, history: History) -> list[Part]:
    """The parts that the learner has not reached the end of."""
    answered = history.asked | set(history.scores)
    exercises = set(history.scores) - {question.id for question in bank.in_lesson}
    tried = any(name.startswith(f"{bank.lesson}.") for name in exercises)
    ticked = history.read.get(bank.lesson, tried or None)

    def is_done(part: Part) -> bool:
        finished = any(question.id in answered for question in part.questions[-1:])
        return finished if ticked is None or (ticked and part.optional) else ticked

    return [part for part in bank.parts if not is_done(part)]


def is_read(bank: Bank, history: History) -> bool:
    return all(part.optional for part in unread(bank, history))


def practised_skills(history: History) -> list[Skill]:
    """Those of the parts read, and any other that the learner has chosen to practise."""
    waiting = [part for bank in all_banks() for part in unread(bank, history)]
    return [
        skill
        for bank in all_banks()
        for part in bank.parts
        for skill in part.skills
        if part not in waiting or skill.id in history.skills
    ]


def when(day: date) -> str:
    days = (day - schedule.today()).days
    return "today" if days <= 0 else "tomorrow" if days == 1 else f"in {days} days"


class Progress:
    """``table`` has the marks in each set of exercises, and ``advice`` says what to do next."""

    def __init__(self) -> None:
        self._history, self._note = load()
        self._nobody = not self._note and work_folder() is None
        self._sheets = {sheet.lesson: sheet for sheet in all_sheets()}
        self._ticked = ""

    @property
    def table(self) -> pd.DataFrame:
        rows = {}
        for sheet in self._sheets.values():
            left = self._left(sheet)
            started = any(question.id in self._history.scores for question in sheet.declared)
            state = "✓ done" if not left else f"{len(left)} to go" if started else "not started"
            rows[f"{sheet.lesson} {sheet.title}"] = (self._marks(sheet), sheet.marks, state)
        return pd.DataFrame.from_dict(
            rows, orient="index", columns=["marks", "out of", "questions"]
        )

    @property
    def advice(self) -> str:
        table, step = self.table, self._next_step()
        onward = f"Next: {step.words}, in {step.place}." if step else "All done!"
        due = f" Skills due for lc.practice(): {len(self._due)}." * bool(self._due)
        total = f"{table['marks'].sum()} of {table['out of'].sum()} marks."
        return f"{self._note} {total} {onward}{due}".strip()

    def _marks(self, sheet: Sheet) -> float:
        return sum(map(self._score, sheet.questions))

    def _score(self, question: Question) -> float:
        """The marks for a question that was replaced count for the one in its place."""
        ids = [question.id, *(old for old, new in replacements().items() if new == question.id)]
        return min(max(self._history.scores.get(name, 0) for name in ids), question.marks)

    def _left(self, sheet: Sheet) -> list[str]:
        return [q.title for q in sheet.questions if self._score(q) < q.marks]

    def _standing(self, skill: Skill) -> Standing:
        return self._history.skills.get(skill.id, Standing())

    @property
    def _due(self) -> list[Skill]:
        skills = practised_skills(self._history)
        return [skill for skill in skills if self._standing(skill).due <= schedule.today()]

    def _next_step(self) -> Step | None:
        """Go on from the furthest lesson read. What was skipped waits until the end."""
        banks = all_banks()
        left_in = [unread(bank, self._history) for bank in banks]
        at = max((i for i, bank in enumerate(banks) if left_in[i] != bank.parts), default=0)
        for bank in banks[at:] + banks[:at]:
            for part in left_in[banks.index(bank)]:
                if not part.optional:
                    return Step(f"lesson {part.number}, {part.title}", f"{part.stem}.ipynb")
            if (sheet := self._sheets.get(bank.lesson)) and (left := self._left(sheet)):
                return Step(f'exercises {bank.lesson}, "{left[0]}"', _place(sheet))
        return None

    def act(self, action: str, value: str = "") -> None:
        def tick(history: History) -> None:
            history.read[value] = action == "tick"

        trouble = save(tick, "tick")
        self._history, self._note = load()
        self._note, self._ticked = trouble or self._note, value

    def html(self, live: bool = True) -> str:
        if self._nobody:
            return f"<p>{NO_LEARNER}</p>"
        home, step, due = way_home(), self._next_step(), self._due
        onward = f"Next: {link(home + step.place, step.words)}" if step else "All done!"
        review = link(f"{home}review.ipynb", "five minutes of practice")
        skills = [self._standing(skill) for bank in all_banks() for skill in bank.skills]
        totals = (
            f"Marks: {sum(map(self._marks, self._sheets.values()))} of "
            f"{sum(sheet.marks for sheet in self._sheets.values())}. "
            f"Skills mastered: {sum(one.mastered for one in skills)} of {len(skills)}. "
            f"Experiment goals reached: {len(self._history.goals)}."
        )
        lines = [escape(self._note), f"<b>{onward}</b>"]
        lines += [f"Skills due today: {len(due)}. Do {review}." * bool(due), totals]
        heads = "".join(f"<th>{name}</th>" for name in ["Read", "Lesson", "Marks", "Skills"])
        rows = "".join(self._row(bank, home, due, live) for bank in all_banks())
        return (
            "".join(f"<p>{line}</p>" for line in lines if line)
            + f"<table><thead><tr>{heads}</tr></thead><tbody>{rows}</tbody></table>"
            "<p>Skills: ○ new, ◐ practised, ● mastered. A lesson is ticked when you answer the "
            "last question in each part, or try an exercise. You can also tick it yourself.</p>"
        )

    def _row(self, bank: Bank, home: str, due: list[Skill], live: bool) -> str:
        read, name = is_read(bank, self._history), f"{bank.lesson} {bank.title}"
        tick = "✓" * read
        if live:
            more = (
                f'role="checkbox" aria-checked="{str(read).lower()}" data-value="{bank.lesson}" '
                f'aria-label="I have read lesson {escape(name)}"'
            )
            more += ' class="lc-right"' * read + " data-focus" * (bank.lesson == self._ticked)
            tick = button("untick" if read else "tick", tick, more)
        marks = ""
        if sheet := self._sheets.get(bank.lesson):
            marks = link(home + _place(sheet), f"{self._marks(sheet)}\u00a0of\u00a0{sheet.marks}")
        signs, items = "", ""
        for skill in bank.skills:
            standing = self._standing(skill)
            sign = "●" if standing.mastered else "◐" if standing.tries else "○"
            state = "mastered" if standing.mastered else f"{standing.streak} of {MASTERED} days"
            state = f"{state}, due {when(standing.due)}" if standing.tries else "new"
            signs += sign
            items += f"<div>{sign} {link(home + skill.passage.link, skill.title)}: {state}</div>"
        if count := sum(skill in due for skill in bank.skills):
            signs += f" {count}\u00a0due"
        skills = items and f"<details><summary>{signs}</summary>{items}</details>"
        waiting, places = unread(bank, self._history), [link(f"{home}{bank.stem}.ipynb", name)]
        for part in bank.parts[1:]:
            state = " (optional)" * part.optional + " ✓" * (part not in waiting)
            words = link(f"{home}{part.stem}.ipynb", f"{part.number} {part.title}")
            places.append(f"<small>{words}{state}</small>")
        cells = [tick, "<br>".join(places), marks, skills]
        return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"

    def still(self) -> dict[str, str]:
        """A saved notebook may be opened weeks later, or by someone else."""
        if self._nobody:
            return {"text/plain": NO_LEARNER}
        old = f"This map was saved on {schedule.today()}. Run the cell to see your progress now."
        html = f"<details><summary>{old}</summary>{self.html(live=False)}</details>"
        return {"text/html": html, "text/plain": f"{old}\n\n{self!r}"}

    def __repr__(self) -> str:
        text = NO_LEARNER if self._nobody else f"{self.table.to_string()}\n\n{self.advice}"
        return printable(text)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from .panel import Panel  # only a notebook needs widgets

        return Panel(self)._repr_mimebundle_(**options)


def _place(sheet: Sheet) -> str:
    return f"exercises/{sheet.stem}.ipynb" if sheet.intro else f"{sheet.stem}.ipynb"
