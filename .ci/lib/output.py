"""Follows what a running command prints."""

import queue
import re
import threading
from typing import IO

# Long enough for a rebuild on a busy machine.
BUILD_SECONDS = 300


class Output:
    """The lines of a pipe, as they come."""

    def __init__(self, pipe: IO[str]) -> None:
        self.lines: queue.Queue[str | None] = queue.Queue()
        self.seen: list[str] = []
        threading.Thread(target=self._read, args=[pipe], daemon=True).start()

    def _read(self, pipe: IO[str]) -> None:
        for line in pipe:
            self.lines.put(line)
        self.lines.put(None)

    def expect(self, pattern: str) -> "re.Match[str]":
        """Skips to the next line that matches."""
        while True:
            try:
                line = self.lines.get(timeout=BUILD_SECONDS)
            except queue.Empty:
                line = None
            assert line is not None, f"no line matches {pattern!r} in:\n{''.join(self.seen)}"
            self.seen.append(line)
            if found := re.search(pattern, line):
                return found
