// Gamepads, which browsers only let a page poll.

import { engine } from "./engine.js";

const MOST_PADS = 4;
const NO_PAD = -1;
const AXIS_RANGE = 32767;
/** For each bit of the engine's buttons, the button's index in the standard layout. Two bits are unused. */
const PAD_BUTTONS = [12, 13, 14, 15, 9, 8, 10, 11, 4, 5, -1, -1, 0, 1, 2, 3];
const LEFT_TRIGGER = 6;
const RIGHT_TRIGGER = 7;

/** Two values from -1 to 1, as the halves of one integer. */
const axisPair = (low = 0, high = 0) => ((low * AXIS_RANGE) & 0xffff) | ((high * AXIS_RANGE) << 16);

export const pollGamepads = () => {
  /** @type {(Gamepad | null)[]} */
  let pads = [];
  try {
    pads = navigator.getGamepads();
  } catch {
    // An iframe may be denied gamepads, and a page from plain HTTP may lack them.
  }
  for (let index = 0; index < MOST_PADS; index++) {
    const pad = pads[index];
    const { axes = [], buttons = [] } = pad ?? {};
    const held = PAD_BUTTONS.reduce((bits, button, bit) => (buttons[button]?.pressed ? bits | (1 << bit) : bits), 0);
    const triggers = axisPair(buttons[LEFT_TRIGGER]?.value, buttons[RIGHT_TRIGGER]?.value);
    engine.pad(index, pad ? held : NO_PAD, axisPair(axes[0], axes[1]), axisPair(axes[2], axes[3]), triggers);
  }
};
