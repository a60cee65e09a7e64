"""The replies to a quick question, written in advance so that most answers need no Python."""

from ....checker.card import Card
from ....checker.question import Choice, Number
from .static.worker import reply_to


def states(question: Choice | Number) -> dict[str, str]:
    """The card's HTML as it starts, with its answer shown, and after each option or the answer."""
    if isinstance(question, Choice):
        actions = {letter: ("answer", letter) for letter in question.reasons}
    else:
        actions = {"right": ("answer", f"{question.value:.12f}")}
    cards = {name: Card(question, lambda _: "") for name in ["new", "show", *actions]}
    for name, action in (actions | {"show": ("show", "")}).items():
        cards[name].act(*action)
    return {name: card.html() for name, card in cards.items()}


def likely_replies(question: Choice | Number) -> dict[str, str]:
    """For the usual ways to type the answer and each known mistake, and for an empty box."""
    if isinstance(question, Choice):
        return {}
    values = [question.value, *question.mistakes.values()]
    typed = {f"{round(v, n):z{comma}.12g}" for v in values for n in range(4) for comma in ["", ","]}
    return {text: reply_to(question, text) for text in sorted({"", *typed})}
