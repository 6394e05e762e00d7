"""A private X display with a window manager, Wine on it, and the windows that programs open there."""

import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from PIL import Image, ImageGrab

T = TypeVar("T")

SCREEN = (800, 600)
PATIENCE_SECONDS = 60


def eventually(check: Callable[[], T], seconds: float = PATIENCE_SECONDS) -> T:
    """Repeats `check` until it raises no AssertionError, and gives its result. The last failure is raised."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return check()
        except AssertionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.03)


@contextmanager
def running(command: Sequence[str | Path], **options: Any) -> Iterator["subprocess.Popen[Any]"]:
    """A process that is ended on leaving the block."""
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()


def without_display() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}


@dataclass
class Display:
    """`environment` is what a program needs to open its window here."""

    environment: Mapping[str, str]

    def run(self, *command: object) -> str:
        done = subprocess.run([str(part) for part in command], env=self.environment, capture_output=True, text=True)
        assert done.returncode == 0, f"{command}: {done.stderr}"
        return done.stdout.strip()

    def xdotool(self, *arguments: object) -> str:
        return self.run("xdotool", *arguments)

    def window(self, title: str) -> "Window":
        """Waits for a window whose title matches this regular expression, and gives it the focus."""
        window = Window(self, eventually(lambda: self.xdotool("search", "--onlyvisible", "--name", title)).split()[0])
        window.activate()
        return window


@dataclass
class Window:
    display: Display
    id: str

    def activate(self) -> None:
        def attempt() -> None:
            self.display.xdotool("windowactivate", self.id)
            assert self.display.xdotool("getwindowfocus") == self.id

        eventually(attempt)

    def box(self) -> tuple[int, int, int, int]:
        """The inner x, y, width and height. xdotool would count the frame twice."""
        text = self.display.run("xwininfo", "-id", self.id)
        x, y, width, height = map(int, re.findall(r"(?:Absolute upper-left .|Width|Height): +(-?\d+)", text))
        return x, y, width, height

    def screenshot(self) -> Image.Image:
        x, y, width, height = self.box()
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.display.environment["DISPLAY"])


@contextmanager
def x_display(folder: Path, *options: str, size: tuple[int, int] = SCREEN) -> Iterator[Display]:
    """Xvfb, with these `options`, under Openbox. Saves and the Wine prefix go into `folder`."""
    quiet = subprocess.DEVNULL
    with ExitStack() as stack:
        screen = "{}x{}x24".format(*size)
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset", *options]
        server = stack.enter_context(running(command, stdout=subprocess.PIPE, stderr=quiet, text=True))
        assert server.stdout
        places = {"XDG_DATA_HOME": str(folder / "data"), "WINEPREFIX": str(folder / "wine")}
        wine = {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}
        display = Display(without_display() | places | wine | {"DISPLAY": f":{server.stdout.readline().strip()}"})
        stack.enter_context(running(["openbox"], env=display.environment, stdout=quiet, stderr=quiet))
        eventually(lambda: display.xdotool("get_num_desktops"))
        yield display


@contextmanager
def wine(display: Display) -> Iterator[None]:
    """Keeps the server of the display's own Wine prefix up, which saves seconds on each start."""
    quiet: dict[str, Any] = {"env": display.environment, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    Path(display.environment["WINEPREFIX"]).mkdir(parents=True, exist_ok=True)
    subprocess.run(["wineserver", "--persistent"], check=True, **quiet)
    try:
        subprocess.run(["wine", "wineboot", "--init"], check=True, **quiet)
        yield
    finally:
        # Acts on this prefix alone. A server that is merely terminated leaves Wine's services running.
        subprocess.run(["wineserver", "--kill"], **quiet)
        subprocess.run(["wineserver", "--wait"], **quiet)


def with_private_sound(display: Display, home: Path) -> Display:
    """Programs on the result reach its own `sound_server`, which keeps its files in `home`, and no other device."""
    home.mkdir(parents=True, exist_ok=True)
    (home / "alsa.conf").write_text("pcm.default { type pulse }\n")
    settings = {
        "HOME": str(home),
        "XDG_RUNTIME_DIR": str(home),
        "PULSE_SERVER": f"unix:{home / 'socket'}",
        "ALSA_CONFIG_PATH": str(home / "alsa.conf"),
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
    }
    return Display({**display.environment, **settings})


@contextmanager
def sound_server(display: Display) -> Iterator[None]:
    """PulseAudio with one null sink, `speakers`, for a display from `with_private_sound`."""
    socket = display.environment["PULSE_SERVER"].removeprefix("unix:")
    modules = [
        f"module-native-protocol-unix socket='{socket}' auth-anonymous=1",
        "module-null-sink sink_name=speakers format=s16le rate=44100 channels=2 norewinds=1",
    ]
    server = ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", *(f"--load={one}" for one in modules)]
    with running(server, env=display.environment, stderr=subprocess.DEVNULL):
        eventually(lambda: display.run("pactl", "get-sink-mute", "speakers"))
        yield
