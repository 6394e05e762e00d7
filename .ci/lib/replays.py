"""Builds the games of `.ci/replays`, and follows what a running command prints."""

import json
import queue
import re
import threading
from pathlib import Path
from typing import IO

import probe
from PIL import Image

# Long enough for a rebuild on a busy machine.
BUILD_SECONDS = 300


def write_game(name: str, dependencies: str = "") -> Path:
    """`.ci/replays/<name>.rs` as a project, in whose `assets` folder is a dot."""
    importer = json.dumps(str(probe.ROOT / "crates/minipixels-build"))
    dependencies += f"\n[build-dependencies]\nminipixels-build = {{ path = {importer} }}"
    project = probe.write_project(name, (probe.ROOT / f".ci/replays/{name}.rs").read_text(), dependencies)
    (project / "build.rs").write_text("fn main() { minipixels_build::build(); }")
    window = {"title": name.title(), "width": 96, "height": 64, "scale": 3}
    manifest = {"name": name, "window": window, "assets": [{"type": "folder", "path": "assets"}]}
    (project / "minipixels.json").write_text(json.dumps(manifest))
    (project / "assets").mkdir(exist_ok=True)
    write_dot(project, 200)
    return project


def write_dot(project: Path, red: int) -> None:
    Image.new("RGB", (4, 4), (red, 100, 0)).save(project / "assets/dot.png")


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
