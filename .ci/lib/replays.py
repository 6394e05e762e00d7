"""Builds the games of `.ci/replays`, and follows what a running command prints."""

import json
import queue
import re
import threading
from pathlib import Path
from typing import IO

import probe
from mido import Message, MidiFile
from PIL import Image

# Long enough for a rebuild on a busy machine.
BUILD_SECONDS = 300
DRUMS = 9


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


def write_song(path: Path) -> None:
    """Piano, bass, strings and lead over drums, with a pitch bend."""
    song = MidiFile(ticks_per_beat=96)
    for channel, program, root in [(0, 0, 60), (1, 33, 36), (2, 48, 55), (3, 80, 72), (DRUMS, 0, 36)]:
        track = song.add_track()
        track.append(Message("program_change", channel=channel, program=program))
        for step in range(24):
            note = root + [0, 2, 6, 7][(step + channel) % 4]
            track.append(Message("note_on", channel=channel, note=note, velocity=60 + step * 2))
            track.append(Message("pitchwheel", channel=channel, pitch=step % 3 * 700, time=24))
            track.append(Message("note_off", channel=channel, note=note, time=24))
    song.save(path)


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
