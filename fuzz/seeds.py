"""Each target's first inputs: the repository's own files, and a small one of each format that it does not hold."""

import io
import shutil
import struct
import subprocess
import wave
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FONT = b"""STARTFONT 2.1
FONTBOUNDINGBOX 4 2 0 0
FONT_ASCENT 2
FONT_DESCENT 0
CHARS 1
STARTCHAR A
ENCODING 65
DWIDTH 5 0
BBX 4 2 0 0
BITMAP
F0
90
ENDCHAR
ENDFONT
"""
REPLAY = b"""minipixels-replay 1
seed 4
save 4d50
0 +Space mouse=1,2 wheel=0,120 text=A%20b touch=1,2,3
2 lift=1,2,3 pad=0,3,100,-200,300,400,500,600 focus=0 focus=1
3 unplug=0 -Space
9 end
"""
PROJECT = b"""{"propertyTypes": [
{"type": "class", "name": "Bat", "useAs": ["map", "layer", "object"], "members": [
  {"name": "hp", "type": "int", "value": 3}, {"name": "glow", "type": "color", "value": "#ff102030"},
  {"name": "loot", "type": "list", "value": [{"type": "class", "propertytype": "Range", "value": {}}]},
  {"name": "hit", "type": "class", "propertyType": "Range", "value": {"low": 2}}]},
{"type": "class", "name": "Range", "members": [{"name": "low", "type": "float", "value": 0.5}]}]}"""
MAP_WITH_CLASSES = b"""<map class="Bat" width="1" height="1" tilewidth="4" tileheight="4"><objectgroup class="Bat">
<object type="Bat"><properties><property name="hit" type="class" propertytype="Range"/></properties></object>
</objectgroup></map>"""


def stored_png() -> bytes:
    def chunk(name: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    header, pixels = struct.pack(">IIBBBBB", 2, 2, 8, 6, 0, 0, 0), zlib.compress(bytes(range(9)) * 2, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def wav() -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((2, 2, 22050, 0, "NONE", ""))
        writer.writeframes(bytes(range(64)))
    return file.getvalue()


def pack(kind: int, payload: bytes) -> bytes:
    return b"MPX1" + struct.pack("<IHcBBII", 1, 1, b"a", kind, 0, 21, len(payload)) + payload


def tracked(*patterns: str) -> list[Path]:
    names = subprocess.check_output(["git", "ls-files", "-z", *patterns], cwd=ROOT, text=True)
    return [ROOT / name for name in names.split("\0") if name]


def read(*patterns: str) -> list[bytes]:
    return [path.read_bytes() for path in tracked(*patterns)]


TARGETS = {
    "maps": [*read("*.tmx", "*.tmj", "*.ldtk", "*/levels.json"), PROJECT, MAP_WITH_CLASSES],
    "songs": [*read("*.mid"), wav()],
    "aseprite": read("*.aseprite"),
    "replays": [REPLAY, b"level a%25\n1 +jump hash=0f\n"],
    "pack": [pack(1, stored_png()), pack(2, wav()), pack(3, b"text")],
    "saves": [b"\x01\x08\x00x\x07\0\0\0\0\0\0\0\x04\x02\x00besthi"],
    "png": [stored_png()],
    "unpack": [FONT],
    "modelled": [FONT],
    "bdf": [FONT],
}


def write(work: Path) -> None:
    """Makes a folder of inputs for each target, and `files` with what the maps refer to."""
    for target, inputs in TARGETS.items():
        (work / target).mkdir(parents=True, exist_ok=True)
        for index, contents in enumerate(inputs):
            (work / target / f"seed-{index}").write_bytes(contents)
    (work / "files/project").mkdir(parents=True, exist_ok=True)
    (work / "files/project/map.tmx").write_bytes(MAP_WITH_CLASSES)
    for path in tracked("*.png", "*.aseprite", "*.tsx", "*.tsj", "*.tx"):
        shutil.copy(path, work / "files")
