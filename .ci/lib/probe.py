"""Builds the probe game of `.ci/games`, and reads its screen."""

import itertools
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import games
import numpy
from games import HEIGHT, WIDTH, package
from numpy.typing import NDArray
from PIL import Image

CELL, COLUMNS = 6, 12
READINGS = """ticks x y direction_x direction_y jumps fires last_button last_typed mouse_x mouse_y clicked wheel touches
    pads saved_jumps typed focused fullscreen uses_gpu fell_back save_problem heap_is_sound""".split()
# The first canvas row that no cell and no smoothing of one reaches.
PATTERN_TOP = 2 * CELL + 1
# A sample this close to the edge of a canvas pixel may fall on either side, as GPUs round to 1/256.
EDGE = 0.01


def build(suffix: str, settings: str, *options: str) -> Path:
    """The probe, with `settings` called on its Config: a debug build, or for `.exe` and `.html` a packaged one."""
    project = games.probe(settings)
    output = next(path for number in itertools.count() if not (path := project / f"probe-{number}{suffix}").exists())
    if suffix:
        done = package(project, output, *options)
        assert done.returncode == 0, done.stderr
    else:
        subprocess.run(["cargo", "build", "--quiet"], cwd=project, check=True)
        shutil.copy(Path(os.environ["CARGO_TARGET_DIR"]) / "debug/probe", output)
    return output


def pattern() -> NDArray[numpy.uint8]:
    y, x = numpy.mgrid[:HEIGHT, :WIDTH]
    return numpy.dstack([x * 37 + y * 11, x * 7 + y * 53, 55 + (x + y) % 2 * 200]).astype(numpy.uint8)


@dataclass
class Screen:
    """A picture of a window or page that should show the probe in this scale mode."""

    picture: Image.Image
    mode: str = "Integer"

    def area(self) -> tuple[int, int, int, int]:
        """The x, y, width and height that the canvas should have."""
        width, height = self.picture.size
        multiple = min(width // WIDTH, height // HEIGHT)
        if self.mode == "Stretch":
            size = width, height
        elif self.mode == "Integer" and multiple:
            size = WIDTH * multiple, HEIGHT * multiple
        else:
            size = min(width, height * WIDTH // HEIGHT), min(height, width * HEIGHT // WIDTH)
        return (width - size[0]) // 2, (height - size[1]) // 2, *size

    def place_of(self, x: int, y: int) -> tuple[int, int]:
        """Where the middle of a canvas pixel is."""
        left, top, width, height = self.area()
        return left + int((x + 0.5) * width / WIDTH), top + int((y + 0.5) * height / HEIGHT)

    def readings(self) -> dict[str, int]:
        pixels = numpy.asarray(self.picture.convert("RGB"))
        readings = {}
        for index, name in enumerate(READINGS):
            x, y = self.place_of(index % COLUMNS * CELL + CELL // 2, index // COLUMNS * CELL + CELL // 2)
            high, low, mark = pixels[y, x]
            assert mark == 255, f"the screen has no cell for {name}"
            readings[name] = int.from_bytes(bytes([high, low]), "big", signed=True)
        return readings

    def expect(self, **wanted: int | range) -> dict[str, int]:
        readings = self.readings()
        for name, value in wanted.items():
            is_met = readings[name] in value if isinstance(value, range) else readings[name] == value
            assert is_met, f"{name} is not {value} in {readings}"
        return readings

    def _canvas(self) -> NDArray[numpy.int16]:
        """The canvas' part of the picture. All the rest must be black."""
        x, y, width, height = self.area()
        pixels = numpy.array(self.picture.convert("RGB"), dtype=numpy.int16)
        canvas = pixels[y : y + height, x : x + width].copy()
        pixels[y : y + height, x : x + width] = 0
        assert not pixels.any(), f"the bars around {self.area()} are not black"
        return canvas

    def expect_sharp(self) -> None:
        """Each pixel is exactly the canvas pixel under its centre."""
        canvas = self._canvas()

        def sources(shown: int, size: int) -> list[NDArray[numpy.intp]]:
            centres = (numpy.arange(shown) + 0.5) * size / shown
            return [(centres + nudge).astype(numpy.intp).clip(0, size - 1) for nudge in (-EDGE, EDGE)]

        rows, columns = sources(canvas.shape[0], HEIGHT), sources(canvas.shape[1], WIDTH)
        choices = [(canvas == pattern()[numpy.ix_(y, x)]).all(axis=2) for y in rows for x in columns]
        wrong = ~numpy.any(choices, axis=0)[rows[0] >= PATTERN_TOP]
        assert not wrong.any(), f"{wrong.sum()} of {wrong.size} pixels are wrong in {self.area()}"

    def expect_smooth(self) -> None:
        """The picture is a bilinear enlargement, but for rounding."""
        canvas = self._canvas()
        model = Image.fromarray(pattern()).resize(self.area()[2:], Image.Resampling.BILINEAR)
        error = numpy.abs(canvas - numpy.asarray(model))[self.place_of(0, PATTERN_TOP)[1] - self.area()[1] :].mean()
        assert error < 4, f"the mean error is {error:.1f}"
