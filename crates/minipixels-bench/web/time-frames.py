#!/usr/bin/env python3
"""Times the benchmark's whole frames as packaged wasm in Chromium, beside the native build. It needs Playwright."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

FOLDER = Path(__file__).resolve().parent
ROUNDS = 25
# Keeps the game's exports, and stops the page from driving it.
TAKE_OVER = """
window.requestAnimationFrame = () => {};
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (wasm, imports) => {
  imports.minipixels.present = () => {};
  const result = await instantiate(wasm, imports);
  window.game = result.instance.exports;
  return result;
};"""
# Gives the best nanoseconds a frame, then goes on to the next row. A round is long beside the clock's 0.1 ms.
TIME_ROW = """async (rounds) => {
  const frame = () => game.minipixels_frame(window.microseconds = (window.microseconds ?? 0) + 1e6 / 60, 1, 1);
  let best = Infinity;
  for (let round = 0; round < rounds; round++) {
    await new Promise((resume) => setTimeout(resume));
    const start = performance.now();
    let frames = 0;
    for (; performance.now() - start < 10; frames++) frame();
    best = Math.min(best, (performance.now() - start) * 1e6 / frames);
  }
  for (const down of [true, false]) game.minipixels_button(1, down);
  return best;
}"""


def cargo_run(*arguments: str) -> str:
    return subprocess.check_output(["cargo", "run", "--quiet", *arguments], cwd=FOLDER, text=True)


def native_rows() -> list[tuple[str, float]]:
    table = cargo_run("--release", "-p", "minipixels-bench", "--", "--only", "Frames")
    cells = [line.split(" | ") for line in table.splitlines() if line.startswith("| Frames") and "**" not in line]
    return [(name, float(nanoseconds)) for _, name, nanoseconds, *_ in cells]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        file = Path(scratch) / "frames.html"
        cargo_run("-p", "minipixels-cli", "--", "package", "--output", str(file))
        rows = native_rows()
        page = playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM", shutil.which("chromium"))).new_page()
        page.add_init_script(TAKE_OVER)
        page.goto(file.as_uri())
        page.wait_for_function("window.game", polling=50)
        print("| Row | Native, ns | Wasm, ns | Ratio |\n|---|--:|--:|--:|")
        for name, native in rows:
            wasm = page.evaluate(TIME_ROW, ROUNDS)
            print(f"| {name} | {native:.0f} | {wasm:.0f} | {wasm / native:.2f} |")


if __name__ == "__main__":
    main()
