"""What a page of the book can ask of Python. This runs in the browser, and JSON goes both ways."""

import ast
import json
import traceback
from typing import Any

from linreg_course.checker.card import Card
from linreg_course.checker.question import Number
from linreg_course.checker.sheet import find
from linreg_course.experiments.engine import Experiment

experiments: dict[int, Experiment] = {}


def call(name: str, request: str) -> str:
    return json.dumps(globals()[name](**json.loads(request)))


def make(key: int, code: str) -> dict[str, Any]:
    """The last statement of ``code`` gives the experiment. The reader may have edited it."""
    try:
        program = ast.parse(code, "your code")
        last = ast.unparse(program.body.pop()) if program.body else "None"
        exec(compile(program, "your code", "exec"), names := {"__name__": "__main__"})
        made = eval(last, names)
    except (Exception, SystemExit) as error:
        return {"fault": "".join(traceback.format_exception_only(error)).strip()}
    if not isinstance(made, Experiment):
        return {"fault": "The last line must make the experiment. Reload the page to get it back."}
    experiments[key] = made
    return {"page": made._screen.page, "frame": made._screen.frame}


def move(key: int, message: dict[str, Any]) -> dict[str, Any]:
    experiments[key]._answer(None, message, None)
    return dict(experiments[key]._screen.frame)


def answer(question_id: str, seed: int | str | None, typed: str) -> str:
    question = find(question_id, seed)
    assert isinstance(question, Number)
    return reply_to(question, typed)


def reply_to(question: Number, typed: str) -> str:
    """Its HTML, or nothing if the answer is right."""
    card = Card(question, lambda _: "")
    card.act("answer", typed)
    return "" if card.finished else card._verdict()
