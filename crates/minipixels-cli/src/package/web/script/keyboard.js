// Keys, typed text and the focus.

import { engine, listen } from "./engine.js";

/** Runs of `KeyboardEvent.code`s. A number is the scan code of the next name, and a single character is a letter or digit. */
const KEY_RUNS = `#1 Escape 1 2 3 4 5 6 7 8 9 0 Minus Equal Backspace Tab Q W E R T Y U I O P BracketLeft BracketRight
Enter ControlLeft A S D F G H J K L Semicolon Quote Backquote ShiftLeft Backslash Z X C V B N M Comma Period Slash
ShiftRight NumpadMultiply AltLeft Space CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 Pause ScrollLock Numpad7 Numpad8 Numpad9
NumpadSubtract Numpad4 Numpad5 Numpad6 NumpadAdd Numpad1 Numpad2 Numpad3 Numpad0 NumpadDecimal #86 IntlBackslash F11 F12
NumpadEqual #100 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 #112 KanaMode #115 IntlRo #118 F24 #121 Convert
#123 NonConvert #125 IntlYen NumpadComma #156 NumpadEnter ControlRight #181 NumpadDivide #183 PrintScreen AltRight
#197 NumLock #199 Home ArrowUp PageUp #203 ArrowLeft #205 ArrowRight #207 End ArrowDown PageDown Insert Delete
#219 MetaLeft MetaRight ContextMenu`;
const BACKSPACE = 8;

/** @type {Map<string, number>} */
const scanCodes = new Map();
let nextScanCode = 0;
for (const word of KEY_RUNS.split(/\s+/)) {
  if (word[0] === "#") nextScanCode = Number(word.slice(1));
  else scanCodes.set(word, nextScanCode++);
}

/** @param {KeyboardEvent} event */
const reportKey = (event) => {
  const down = event.type === "keydown";
  const scanCode = scanCodes.get(event.code.replace(/^(Key|Digit)/, ""));
  // macOS reports no release for a key that went down while Command was held.
  if (scanCode && !(down && event.metaKey && event.key !== "Meta")) engine.button(scanCode, down);

  const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (down && !isShortcut) {
    if (event.key === "Backspace") engine.text(BACKSPACE);
    // Other keys that type nothing have a word as their name.
    else if ([...event.key].length === 1) engine.text(event.key.codePointAt(0) ?? 0);
  }
  // Shortcuts, Tab and the function keys stay the browser's, but for F11 where the game can fill the screen itself.
  const isBrowsers = event.code === "F11" ? !document.fullscreenEnabled : /^(Tab|F\d+)$/.test(event.code);
  if (!isShortcut && !isBrowsers && !(event.altKey && event.code.startsWith("Arrow"))) event.preventDefault();
};

export const startKeyboard = () => {
  listen("keydown", reportKey);
  listen("keyup", reportKey);
  listen("focus", () => engine.focus(true));
  listen("blur", () => engine.focus(false));
  focus();
};
