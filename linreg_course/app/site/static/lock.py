"""Takes the place of ``filelock`` in the browser, whose files cannot be locked.

The lab's service worker gives its notebooks one turn at a time. A page of the book has files of
its own, and needs no turns.
"""

import os

import js


class Timeout(TimeoutError):
    """Never raised: the service worker ends a turn that takes too long."""


class FileLock:
    def __init__(self, path: object) -> None:
        pass

    def acquire(self, *_: object, **__: object) -> "FileLock":
        return self

    def __enter__(self) -> None:
        self._turn = _ask("take")

    def __exit__(self, *_: object) -> None:
        _ask(f"end={self._turn}")


def _ask(wish: str) -> str:
    if address := os.getenv("LINREG_TURNS"):
        request = js.XMLHttpRequest.new()
        request.open("POST", f"{address}?{wish}", False)
        request.send()
        return request.responseText
    return ""
