// Starts the game and drives it. The engine makes every decision; this script only passes things on.

import { engine, guard, listen, stop, textAt } from "./engine.js";
import { pollGamepads } from "./gamepads.js";
import { startKeyboard } from "./keyboard.js";
import { startPointer } from "./pointer.js";
import { saveImports } from "./saves.js";
import { measurePage, page, screenImports, startScreen } from "./screen.js";
import { startSound } from "./sound.js";

let unfinishedLine = "";

const systemImports = {
  random: () => crypto.getRandomValues(new Uint32Array(1))[0],

  /** @type {(address: number, length: number) => void} */
  print(address, length) {
    const lines = (unfinishedLine + textAt(address, length)).split("\n");
    unfinishedLine = lines.pop() ?? "";
    for (const line of lines) console.log(line);
  },

  /** @type {(address: number, length: number, line: number) => never} */
  fail(address, length, line) {
    const text = textAt(address, length);
    throw new Error(line ? `panicked at ${text}:${line}` : text);
  },
};

const finish = () => {
  engine.shutdown();
  stop("");
};

/** @param {number} milliseconds */
const frame = (milliseconds) =>
  guard(() => {
    measurePage();
    pollGamepads();
    if (engine.frame(milliseconds * 1000, page.width, page.height)) requestAnimationFrame(frame);
    else finish();
  });

/** @param {BufferSource} wasm */
export const play = async (wasm) => {
  const { instance } = await WebAssembly.instantiate(wasm, {
    minipixels: { ...systemImports, ...screenImports, ...saveImports },
  });
  for (const [name, value] of Object.entries(instance.exports)) {
    Object.assign(engine, { [name.replace("minipixels_", "")]: value });
  }
  guard(() => {
    engine.main();
    startScreen();
    startKeyboard();
    startPointer();
    startSound();
    document.onvisibilitychange = () => guard(engine.hidden);
    // A persisted page may come back, and goes on where it was.
    listen("pagehide", (event) => event.persisted || guard(finish));
    requestAnimationFrame(frame);
  });
};
