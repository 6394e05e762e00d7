// An on-screen gamepad for the default actions. It shows on a touch screen, and goes at the first key.

import { addElement, engine, listen } from "./engine.js";

// The engine's codes for the buttons of any pad. Down, left and right follow up.
const PAD_UP = 288;
const PAD_START = 292;
const PAD_SOUTH = 300;
const PAD_WEST = 302;
/** No direction counts within this share of the control's width from its centre. */
const DEAD_ZONE = 0.1;
/** tan(22.5°), which gives eight equal sectors. */
const SECTOR_SLOPE = 0.414;

/**
 * Adds a round control. `held` says which buttons, from `firstButton` on, a finger holds at an offset from its centre.
 * @param {string} label
 * @param {number} size
 * @param {string} place
 * @param {number} firstButton
 * @param {(x: number, y: number) => boolean[]} held
 */
const addControl = (label, size, place, firstButton, held = () => [true]) => {
  const look = "border-radius:50%;background:#8885;color:#fff9;text-align:center";
  const control = addElement("div", `${place};${look};width:${size}px;font:${size * 0.4}px/${size}px sans-serif`);
  control.textContent = label;
  /** @param {PointerEvent} event */
  const report = (event) => {
    // Marks the event as used, so that it is no touch of the game's canvas.
    event.preventDefault();
    const box = control.getBoundingClientRect();
    const buttons = held((event.clientX - box.x) / size - 0.5, (event.clientY - box.y) / size - 0.5);
    for (const [index, down] of buttons.entries()) engine.button(firstButton + index, down && event.buttons > 0);
  };
  control.onpointerdown = control.onpointermove = control.onpointerup = control.onpointercancel = report;
  return control;
};

/** @type {(x: number, y: number) => boolean[]} */
const directions = (x, y) => {
  const threshold = Math.max(DEAD_ZONE, Math.abs(x) * SECTOR_SLOPE, Math.abs(y) * SECTOR_SLOPE);
  return [-y, y, -x, x].map((reach) => reach > threshold);
};

export const offerTouchPad = () => {
  const controls = [
    addControl("✛", 144, "left:16px;bottom:16px", PAD_UP, directions),
    addControl("A", 72, "right:16px;bottom:64px", PAD_SOUTH),
    addControl("X", 72, "right:96px;bottom:16px", PAD_WEST),
    addControl("≡", 44, "right:16px;top:16px", PAD_START),
  ];
  /** @param {boolean} visible */
  const show = (visible) => {
    for (const control of controls) control.hidden = !visible;
  };
  show(matchMedia("(pointer:coarse)").matches);
  listen("pointerdown", (event) => show(event.pointerType === "touch"));
  listen("keydown", () => show(false));
};
