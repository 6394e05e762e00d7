// The mouse, its wheel and fingers.

import { engine, listen } from "./engine.js";
import { page } from "./screen.js";

const MOUSE = -1;
/** The engine's code for the left button. The others follow in the order of the bits of `MouseEvent.buttons`. */
const FIRST_MOUSE_BUTTON = 256;
const MOUSE_BUTTONS = 5;
/** The engine's units, 120 to a notch, for one pixel, line and page of a wheel event. */
const WHEEL_UNITS = [1.2, 40, 120];

/** @param {PointerEvent} event */
const reportPointer = (event) => {
  // The on-screen pad has used it.
  if (event.defaultPrevented) return;
  const isFinger = event.pointerType === "touch";
  const [x, y] = [event.clientX, event.clientY].map((position) => Math.floor(position * devicePixelRatio));
  // The engine takes ids from 0, and Safari's may be negative.
  const finger = isFinger ? event.pointerId & 0x7fffffff : MOUSE;
  engine.pointer(finger, !/up|cancel/.test(event.type), x, y, page.width, page.height);
  for (let bit = 0; !isFinger && bit < MOUSE_BUTTONS; bit++) {
    engine.button(FIRST_MOUSE_BUTTON + bit, !!((event.buttons >> bit) & 1));
  }
};

/** A frame would get the focus only after the press, which would then be lost. */
const takeFocus = () => {
  focus();
  engine.focus(true);
};

export const startPointer = () => {
  listen("pointerdown", takeFocus, true);
  listen("pointerdown", reportPointer);
  listen("pointermove", reportPointer);
  listen("pointerup", reportPointer);
  listen("pointercancel", reportPointer);
  // The side buttons would leave the page, and the middle one would scroll it.
  listen("mouseup", (event) => event.button && event.preventDefault());
  listen("mousedown", (event) => event.button && event.preventDefault());
  listen("wheel", (event) => {
    // With Ctrl it zooms the page.
    if (event.ctrlKey || !document.hasFocus()) return;
    event.preventDefault();
    const units = WHEEL_UNITS[event.deltaMode];
    engine.wheel(Math.round(event.deltaX * units), Math.round(-event.deltaY * units));
  });
};
