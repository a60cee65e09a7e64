"""Stopping an endless loop with no signal or thread, so that it works on Windows and in a browser.

Python tells a trace function of every line that runs. A jump backwards is one round of a loop.
"""

import contextlib
import dis
import sys
import time
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from types import CodeType, FrameType
from typing import Any

ROUNDS = 50  # a loop with fewer is never stopped, however slow they are
SECONDS = 3.0  # the cases are so small that a right answer's loop needs a tiny part of this
PAUSE = 0.25  # a round counts for no more than this: the machine may sleep, or import a library
MANY = 20_000  # a `for` loop with fewer rounds will probably end, so a slow machine gets longer
FAST_PROBE = 0.01  # seconds that a fast machine needs for the work in `slowness`
Loop = tuple[int, float, float]  # its rounds, their seconds, and when the last began


class EndlessLoop(BaseException):
    """Not an ``Exception``, so that most handlers let it pass."""


@dataclass
class _Watch:
    theirs: Callable[[FrameType], bool]
    seconds: float
    on_call: Callable[[FrameType], None] | None
    allowed: float = 0.0  # `seconds`, for this machine; measured only once they have passed
    stopped: tuple[str, int] | None = None  # the file and line of the loop
    caught: int = 0  # at most this many of our stops were caught
    active: bool = True

    def called(self, frame: FrameType, _event: str, _argument: object) -> Any:
        if self.on_call:
            self.on_call(frame)
        if not self.theirs(frame):
            return None
        frame.f_trace = frame.f_trace or partial(self.stepped, [-1], {})  # a generator has one
        if _jumps_on_the_spot(frame.f_code):
            frame.f_trace_lines, frame.f_trace_opcodes = False, True
            sys.settrace(self.called)  # which makes Python take note of that
        return frame.f_trace

    def stepped(
        self, last: list[int], loops: dict[int, Loop], frame: FrameType, event: str, _: Any
    ) -> None:
        if event not in ("line", "opcode"):
            return
        new_round, last[0] = frame.f_lasti <= last[0], frame.f_lasti
        if new_round and not self.stopped:
            now = time.perf_counter()
            rounds, spent, before = loops.get(frame.f_lasti, (0, 0.0, now))
            rounds, spent = rounds + 1, spent + min(now - before, PAUSE)
            loops[frame.f_lasti] = rounds, spent, now
            if rounds > ROUNDS and spent > self.seconds and self.too_long(frame, rounds, spent):
                self.stopped = frame.f_code.co_filename, frame.f_lineno
        # Raising at the edge of an `except` block can leave Python thinking that it is still
        # inside. So we raise between rounds, and elsewhere only if that keeps being caught.
        if self.stopped and (new_round or self.caught > ROUNDS):
            # Python drops a trace function that raises, and `except:` could then carry on for
            # ever. So we put one back as this one is dropped.
            weakref.finalize(frame.f_trace, self.resume, frame, last)
            raise EndlessLoop(*self.stopped)

    def too_long(self, frame: FrameType, rounds: int, spent: float) -> bool:
        steps = (dis.opname[code] for code in frame.f_code.co_code[frame.f_lasti :: 2])
        if rounds > MANY or next(step for step in steps if step != "EXTENDED_ARG") != "FOR_ITER":
            return True
        self.allowed = self.allowed or self.seconds * slowness()
        return spent > self.allowed

    def resume(self, frame: FrameType, last: list[int]) -> None:
        if self.active:
            self.caught += 1
            frame.f_trace = partial(self.stepped, last, {})
            frame.f_trace_opcodes = frame.f_trace_opcodes  # asks for them afresh
            sys.settrace(self.called)


@lru_cache(64)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """As `while True: pass` does. It never starts a line, so each instruction must be traced."""
    steps = dis.get_instructions(code)
    return any("BACKWARD" in step.opname and step.argval == step.offset for step in steps)


def slowness() -> float:
    """How many times slower than a fast machine this one is just now."""
    began = time.perf_counter()
    sum(map(abs, range(400_000)))
    return (time.perf_counter() - began) / FAST_PROBE


@contextlib.contextmanager
def loops_limited(
    theirs: Callable[[FrameType], bool],
    seconds: float,
    on_call: Callable[[FrameType], None] | None = None,
) -> Iterator[None]:
    """Raise ``EndlessLoop`` when one loop, in a frame that is ``theirs``, has run for too long."""
    watch = _Watch(theirs, seconds, on_call)
    with traced_by(watch.called):
        try:
            yield
        finally:
            watch.active = False
    if watch.stopped:  # it was caught by code that is not theirs
        raise EndlessLoop(*watch.stopped)


@contextlib.contextmanager
def traced_by(tracer: Any) -> Iterator[None]:
    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        yield
    finally:
        sys.settrace(before)
