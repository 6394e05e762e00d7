"""Makes projects of the games in `.ci/games`, and of those that a check writes itself."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from mido import Message, MidiFile
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ROOT / ".ci/games"
SCRATCH = Path(os.environ["SCRATCH"])
MINIPIXELS = os.environ["MINIPIXELS"]
BUILD_SCRIPT = "fn main() {\n    minipixels_build::build();\n}\n"
FOLDER_ASSET = {"type": "folder", "path": "assets"}
WIDTH, HEIGHT = 96, 64
DRUMS = 9


def engine_crate(name: str, *features: str) -> str:
    """A line of `[dependencies]`."""
    return f"{name} = {{ path = {json.dumps(str(ROOT / 'crates' / name))}, features = {json.dumps(features)} }}\n"


def write_project(name: str, main: str, dependencies: str = "", *features: str) -> Path:
    """A game outside the workspace. With the workspace's lock file and profiles, it shares its compiled crates."""
    folder = SCRATCH / name
    (folder / "src").mkdir(parents=True, exist_ok=True)
    profiles = "".join((ROOT / "Cargo.toml").read_text().partition("[profile.")[1:])
    package = f'[package]\nname = "{name}"\nversion = "0.1.0"\nedition = "2024"\n[workspace]\n'
    engine = engine_crate("minipixels", *features)
    (folder / "Cargo.toml").write_text(f"{package}[dependencies]\n{engine}{dependencies}\n{profiles}")
    (folder / "src/main.rs").write_text(main)
    shutil.copy(ROOT / "Cargo.lock", folder)
    return folder


def write_game(name: str, main: str, dependencies: str = "", *features: str, **settings: object) -> Path:
    """A project with a build script and an `assets` folder. `settings` are keys of its manifest."""
    dependencies += f"\n[build-dependencies]\n{engine_crate('minipixels-build')}"
    project = write_project(name, main, dependencies, *features)
    (project / "build.rs").write_text(BUILD_SCRIPT)
    window = {"title": name.title(), "width": WIDTH, "height": HEIGHT, "scale": 3}
    manifest = {"name": name, "window": window, "assets": [FOLDER_ASSET]}
    (project / "minipixels.json").write_text(json.dumps(manifest | settings))
    (project / "assets").mkdir(exist_ok=True)
    return project


def package(project: Path, output: Path, *options: str) -> "subprocess.CompletedProcess[str]":
    command = [MINIPIXELS, "package", str(project), "--output", str(output), *options]
    return subprocess.run(command, capture_output=True, text=True)


def source(name: str) -> str:
    return (SOURCES / f"{name}.rs").read_text()


def every_asset() -> Path:
    font = {"id": "dots", "type": "font", "path": "assets/dots.png", "characters": "ab"}
    assets = [FOLDER_ASSET, font | {"sheet": {"frameWidth": 1, "frameHeight": 1}}]
    project = write_game("every_asset", source("every_asset"), "", "png", assets=assets)
    shutil.copy(ROOT / "crates/minipixels-cli/templates/pixel-art/assets/frog.aseprite", project / "assets")
    for name in ("type", "self", "table", "t", "config", "1 up", "note", "dots"):
        Image.new("RGBA", (2, 1), (9, 99, 199, 200)).save(project / f"assets/{name}.png")
    (project / "assets/note.txt").write_text('*/ "text"')
    return project


def jukebox() -> Path:
    project = write_game("jukebox", source("jukebox"))
    write_song(project)
    return project


def maze() -> Path:
    project = write_project("maze", source("maze"), 'fastrand = "2"\nserde_json = "1"\npathfinding = "4"')
    (project / "minipixels.json").write_text(json.dumps({"name": "maze", "window": {"width": 64, "height": 48}}))
    return project


def orbits() -> Path:
    project = write_game("orbits", source("orbits"), engine_crate("minipixels-core"))
    write_dot(project)
    write_song(project)
    return project


def probe(settings: str = "") -> Path:
    """`settings` are called on its Config."""
    project = write_project("probe", source("probe"))
    (project / "src/config.rs").write_text(f'Config::new("Probe", {WIDTH}, {HEIGHT}){settings}')
    return project


def walker() -> Path:
    project = write_game("walker", source("walker"))
    write_dot(project)
    return project


def write_dot(project: Path, red: int = 200) -> None:
    Image.new("RGB", (4, 4), (red, 100, 0)).save(project / "assets/dot.png")


def write_song(project: Path) -> None:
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
    song.save(project / "assets/song.mid")


if __name__ == "__main__":
    # Writes a project for each game that is no member of the workspace, and prints its folder.
    for file in sorted(SOURCES.glob("*.rs")):
        print(globals()[file.stem]())
    print(write_project("sprites", (ROOT / "crates/minipixels-bench/src/bin/iteration/sprites.rs.in").read_text()))
