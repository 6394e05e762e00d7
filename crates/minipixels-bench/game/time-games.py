#!/usr/bin/env python3
"""Times two packaged examples: the first frame on each target, and Jump and Run's frames, processor load and memory.

It needs Linux and the tools of `.ci/install`, and brings its own display and sound server. It fails on a missed target.
"""

import argparse
import json
import mmap
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
ROOT = FOLDER.parents[2]
sys.path.insert(0, str(ROOT / ".ci/lib"))

from desktop import Display, running, sound_server, wine, with_private_sound, x_display
from playwright.sync_api import sync_playwright

LARGE = "jump-and-run"
GAMES = LARGE, "tiny-flight"
SCREEN = WIDTH, HEIGHT = 1920, 1080
STARTS = 9
REST_SECONDS = 0.3
PLAY_SECONDS = 10
PATIENCE_SECONDS = 30
MAIN = re.compile(r"minipixels::main!\((.*?)(?:, (assets::CONFIG.*))?\);")
NOTE_FIRST_FRAME = """
const put = CanvasRenderingContext2D.prototype.putImageData;
CanvasRenderingContext2D.prototype.putImageData = function (...given) {
  put.apply(this, given);
  window.firstFrame ??= performance.now();
};"""


def with_cpu_presenter(main: re.Match[str]) -> str:
    return f"minipixels::main!({main[1]}, {main[2] or 'assets::CONFIG'}.renderer(Renderer::Cpu));"


# Each file's name, and what becomes of the game's `main!` in it.
FILES: dict[tuple[str, str], Callable[[re.Match[str]], str]] = {
    (LARGE, "-frames"): lambda _: (FOLDER / "frames.rs.in").read_text(),
    **{(game, "-cpu"): with_cpu_presenter for game in GAMES},
    **{(game, ending): lambda main: main[0] for game in GAMES for ending in (".html", ".exe")},
}


@dataclass
class Table:
    missed: list[str] = field(default_factory=list)

    def row(self, name: str, value: float, unit: str, target: float | None = None) -> None:
        print(f"| {name} | {value:.{3 if value < 1 else 1}f} {unit} | {f'{target} {unit}' if target else ''} |", flush=True)
        if target and value >= target:
            self.missed.append(name)


def package(command: Path, folder: Path, game: str, ending: str) -> None:
    example, project = ROOT / "examples" / game, folder / "projects" / game
    shutil.copytree(example, project, dirs_exist_ok=True, ignore=shutil.ignore_patterns("build"))
    shutil.copy2(ROOT / "Cargo.lock", project)
    absolute = lambda path: json.dumps(str((example / path[1]).resolve()))
    manifest = re.sub(r'"(\.\./[^"]*)"', absolute, (example / "Cargo.toml").read_text())
    (project / "Cargo.toml").write_text(manifest + "\n[workspace]\n")
    (project / "src/main.rs").write_text(MAIN.sub(FILES[game, ending], (example / "src/main.rs").read_text()))
    environment = os.environ | {"CARGO_TARGET_DIR": str(folder / "target")}
    arguments = ["package", project, "--output", folder / (game + ending)]
    subprocess.run([command, *arguments], env=environment, stdout=subprocess.DEVNULL, check=True)


def wait_for(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "the screen did not change"
        time.sleep(0.001)


def shows_picture(screen: mmap.mmap) -> bool:
    """Whether the middle column, which every window covers, has more than the one colour of an empty window."""
    column = memoryview(screen)[-WIDTH * HEIGHT * 4 :].cast("I")[WIDTH // 2 :: WIDTH]
    return len(set(column[HEIGHT // 2 - 200 : HEIGHT // 2 + 200])) > 1


def first_frame(display: Display, screen: mmap.mmap, *command: str | Path) -> list[float]:
    """From starting the process until its picture is in the X server's framebuffer: clock and processor milliseconds."""
    runs = []
    for _ in range(STARTS):
        wait_for(lambda: not shows_picture(screen))
        time.sleep(REST_SECONDS)
        start = time.perf_counter()
        with running(command, env=display.environment) as game:
            wait_for(lambda: shows_picture(screen))
            runs.append((time.perf_counter() - start, processor_seconds(game.pid)))
    return [statistics.median(seconds) * 1000 for seconds in zip(*runs)]


def first_frames_of_page(file: Path) -> list[float]:
    """Milliseconds from navigation until the page has drawn, each time in a new profile of a running browser."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM", shutil.which("chromium")))
        times = []
        for _ in range(STARTS):
            with browser.new_page() as page:
                page.add_init_script(NOTE_FIRST_FRAME)
                page.goto(file.as_uri())
                times.append(page.wait_for_function("window.firstFrame", polling=50).json_value())
        return times


def processor_seconds(process: int) -> float:
    """Of all its threads."""
    return sum(int(file.read_text().split()[0]) for file in Path(f"/proc/{process}/task").glob("*/schedstat")) / 1e9


def play(display: Display, file: Path, size: tuple[int, int]) -> tuple[float, float]:
    """Runs and jumps through the first level. Gives the percentage of a core, and the most megabytes resident."""
    with running([file], env=display.environment) as game:
        display.xdotool("windowsize", "--sync", display.window("Jump and Run").id, *size)
        display.xdotool("sleep", 1, "key", "Return", "sleep", 1, "keydown", "Right")
        assert display.run("pactl", "list", "short", "sink-inputs"), "the game plays no sound"
        start, used = time.perf_counter(), processor_seconds(game.pid)
        display.xdotool(*["keydown", "space", "sleep", 0.4, "keyup", "space", "sleep", 0.1] * 2 * PLAY_SECONDS)
        share = (processor_seconds(game.pid) - used) / (time.perf_counter() - start)
        display.xdotool("keyup", "Right")
        status = Path(f"/proc/{game.pid}/status").read_text()
        return share * 100, int(status.partition("VmHWM:")[2].split()[0]) / 1024


def measure(folder: Path, table: Table) -> None:
    frames = sorted(float(line) * 1000 for line in subprocess.check_output([folder / f"{LARGE}-frames"]).split())
    table.row(f"Update and draw, mean of {len(frames)} frames", statistics.mean(frames), "ms", 0.25)
    table.row("The slowest frame", frames[-1], "ms")
    options = "-nocursor", "-fbdir", str(folder)
    with x_display(folder, *options, size=SCREEN) as silent, (folder / "Xvfb_screen0").open("rb") as file:
        display = with_private_sound(silent, folder / "home")
        screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        with sound_server(display):
            unscaled, _ = play(display, folder / f"{LARGE}-cpu", (320, 180))
            scaled, megabytes = play(display, folder / f"{LARGE}-cpu", (1280, 720))
            table.row("One core, with music, in a window of the canvas' size", unscaled, "%", 5)
            table.row("The same in 1280 x 720", scaled, "%")
            table.row("Most memory resident", megabytes, "MB", 32)
            for game in GAMES:
                clock, processor = first_frame(display, screen, folder / f"{game}-cpu")
                table.row(f"First frame of {game}, Linux", clock, "ms", 100)
                table.row("Its processor time until then", processor, "ms")
            with wine(display):
                for game in GAMES:
                    clock, processor = first_frame(display, screen, "wine", folder / f"{game}.exe")
                    table.row(f"First frame of {game}, Wine", clock, "ms")
                    table.row("Its processor time until then", processor, "ms")
    for game in GAMES:
        milliseconds = statistics.median(first_frames_of_page(folder / f"{game}.html"))
        table.row(f"First frame of {game}, Chromium", milliseconds, "ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the packaged files are kept")
    parser.add_argument("--package-with", type=Path, metavar="MINIPIXELS", help="make those files first")
    arguments = parser.parse_args()
    folder, table = arguments.folder.resolve(), Table()
    if arguments.package_with:
        for game, ending in FILES:
            package(arguments.package_with, folder, game, ending)
    print("| Figure | Measured | Target |\n|---|--:|--:|")
    measure(folder, table)
    if table.missed:
        sys.exit(f"missed: {'; '.join(table.missed)}")


if __name__ == "__main__":
    main()
