"""Shows how a run is going, on standard error."""

import sys
import time
from typing import Any, Self

from ._keywords import Progress

#: Work that ends sooner shows no progress.
PATIENCE_SECONDS = 0.5


class Display:
    """The native half calls `note` and `advance` on the caller's thread."""

    def __init__(self, keywords: dict[str, Any]) -> None:
        """Takes `quiet` and `progress` out of the keywords."""
        self._quiet = bool(keywords.pop("quiet", False)) or sys.stderr is None
        self._callback: Progress | None = keywords.pop("progress", None)
        self._started = time.monotonic()
        self._phase: tuple[str, int, int] | None = None
        self._line = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._show("")

    def note(self, message: str) -> None:
        if not self._quiet:
            self._show("")
            print(message, file=sys.stderr)

    def advance(self, what: str, done: int, total: int) -> None:
        if self._callback is not None:
            if (what, done, total) != self._phase:
                self._callback(what, done, total)
            self._phase = (what, done, total)
            return
        seconds = time.monotonic() - self._started
        if seconds > PATIENCE_SECONDS and self._is_watched():
            self._show(f"{what}: {done}/{total}, {seconds:.0f} s")

    def _is_watched(self) -> bool:
        return not self._quiet and (sys.stderr.isatty() or "ipykernel" in sys.modules)

    def _show(self, line: str) -> None:
        if line != self._line:
            print(
                f"\r{line:{len(self._line)}}", end="" if line else "\r", file=sys.stderr, flush=True
            )
            self._line = line
