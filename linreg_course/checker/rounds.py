"""A round of practice: which skills it takes, and what the learner sees between questions."""

import random
from functools import partial
from html import escape

from .._support.markup import button, link
from . import schedule
from .card import Card
from .course_map import practised_skills, when
from .progress import History, load, save, way_home
from .question import Number
from .schedule import MASTERED, Standing
from .sheet import bank_for
from .template import Passage, Skill, Template

SKILLS = 6  # in a round, which is about five minutes
SECOND_CHANCES = 2  # missed skills that come back within the round
STILL = "Run this cell for five minutes of questions, with new numbers each time."


class Round:
    def __init__(self, lesson: str | None = None, chance: random.Random | None = None) -> None:
        self._lesson, self._chance = lesson, chance or random.Random()
        self._history, self._note = load()
        self._start(early=lesson is not None)

    def _skills(self) -> list[Skill]:
        return bank_for(self._lesson).skills if self._lesson else practised_skills(self._history)

    def _standing(self, skill: Skill) -> Standing:
        return self._history.skills.get(skill.id, Standing())

    def _start(self, early: bool) -> None:
        today, skills = schedule.today(), self._skills()
        skills = [one for one in skills if early or self._standing(one).due <= today]
        self._chance.shuffle(skills)

        def urgency(skill: Skill) -> tuple[bool, int, object]:
            """Missed skills come first, then those that have waited longest, and then new ones."""
            standing = self._standing(skill)
            rank = 2 if not standing.tries else 1 if standing.streak else 0
            return standing.due > today, rank, standing.due

        self._waiting = sorted(skills, key=urgency)[:SKILLS]
        self._chance.shuffle(self._waiting)
        self._done: list[tuple[Skill, bool]] = []
        self._to_read: dict[Skill, Passage] = {}
        self._deal()

    def _deal(self) -> None:
        self.card: Card | None = None
        if self._waiting:
            skill, number = self._waiting[0], len(self._done) + 1
            template = _next_template(skill, self._standing(skill))
            passage = template.passage or skill.passage
            self.card = Card(
                template(self._chance.getrandbits(32)),
                partial(self._record, skill, passage),
                f"Question {number} of {len(self._done) + len(self._waiting)}",
                _link(passage),
                onward="Next",
            )

    def _record(self, skill: Skill, passage: Passage, right: bool) -> str:
        def update(history: History) -> None:
            before = history.skills.get(skill.id, Standing())
            history.skills[skill.id] = before.after(right, schedule.today())

        missed = [one for one, was_right in self._done if not was_right]
        if not right and skill not in missed and len(missed) < SECOND_CHANCES:
            self._waiting.append(skill)
        self._done.append((self._waiting.pop(0), right))
        if not right:
            self._to_read[skill] = passage
        update(self._history)  # so that the round goes on, even where nothing can be saved
        return save(update)

    def act(self, action: str, value: str = "") -> None:
        if not self.card:
            saved, self._note = load()
            self._history = self._history if self._note else saved
            self._start(early=action == "early")
        elif action == "next" and self.card.finished:
            self._deal()
        else:
            self.card.act(action, value)

    def html(self) -> str:
        if self.card:
            return self.card.html()
        if not (skills := self._skills()):
            first = link(f"{way_home()}{bank_for('01').stem}.ipynb", "lesson 01")
            return (
                f"<p>{escape(self._note)}</p><p>Practice uses the lessons that you have read, and "
                f"there are none yet. Start with {first}.</p><p>If you have read some, tick them "
                "in <code>lc.progress()</code>, and run this cell again.</p>"
            )
        due = [skill for skill in skills if self._standing(skill).due <= schedule.today()]
        if due:
            more = f"<p>Skills still due today: {len(due)}.</p>"
            onward = button("due", "Another round")
        else:
            soonest = min(self._standing(skill).due for skill in skills)
            more = (
                f"<p>Nothing more is due today. Come back {when(soonest)}. More practice now is "
                "useful, but does not count towards mastering a skill.</p>"
            )
            onward = button("early", "Practise anyway")
        return f'<div tabindex="-1" data-focus>{self._summary()}{more}</div>{onward}'

    def _summary(self) -> str:
        if not self._done:
            return ""
        lines = []
        for skill in dict(self._done):
            missed = self._to_read.get(skill)
            standing = self._standing(skill)
            days = f"right on {standing.streak} of the {MASTERED} days that it takes to master"
            state = "mastered" if standing.mastered else days
            state = f"read {_link(missed)}" if missed else state
            lines.append(f"<li>{'✗' if missed else '✓'} {escape(skill.title)}: {state}.</li>")
        score = f"{sum(right for _, right in self._done)} of {len(self._done)}"
        return f"<p><b>Right at the first try: {score}.</b></p><ul>{''.join(lines)}</ul>"

    def still(self) -> dict[str, str]:
        return {"text/plain": STILL}


def _next_template(skill: Skill, standing: Standing) -> Template:
    """They take turns. But luck often finds an option, so two steps to mastery are calculations."""
    typed = [one for one in skill.templates if isinstance(q := one(), Number) and not q.picture]
    templates = sorted(skill.templates, key=typed.__contains__)
    if typed and 0 < standing.streak < MASTERED:
        templates = typed
    return templates[standing.tries % len(templates)]


def _link(passage: Passage) -> str:
    return link(way_home() + passage.link, str(passage))
