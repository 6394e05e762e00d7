// Saves, in local storage. Every game on a host such as itch.io shares it, and a browser may block it.

import { bytesAt, textAt } from "./engine.js";

const NO_SAVE = -1;

/**
 * Runs `action` on a save's key. Gives `blocked` if storage is blocked or full.
 * @type {<Result>(id: number, idLength: number, blocked: Result, action: (key: string) => Result) => Result}
 */
const withStorage = (id, idLength, blocked, action) => {
  try {
    return action(`minipixels/${textAt(id, idLength)}`);
  } catch {
    return blocked;
  }
};

// Each character of a stored text is one byte of the save.
export const saveImports = {
  /** @type {(id: number, idLength: number, buffer: number, capacity: number) => number} */
  read_save: (id, idLength, buffer, capacity) =>
    withStorage(id, idLength, NO_SAVE, (key) => {
      const text = localStorage.getItem(key)?.slice(0, capacity);
      bytesAt(buffer, capacity).set(Array.from(text ?? "", (character) => character.charCodeAt(0)));
      return text?.length ?? NO_SAVE;
    }),

  /** @type {(id: number, idLength: number, bytes: number, length: number) => boolean} */
  write_save: (id, idLength, bytes, length) =>
    withStorage(id, idLength, false, (key) => {
      localStorage.setItem(key, Array.from(bytesAt(bytes, length), (byte) => String.fromCharCode(byte)).join(""));
      return true;
    }),

  /** @type {(id: number, idLength: number) => boolean} */
  set_save_aside: (id, idLength) =>
    withStorage(id, idLength, false, (key) => {
      localStorage.setItem(`${key}/damaged-${Date.now()}`, localStorage.getItem(key) ?? "");
      localStorage.removeItem(key);
      return true;
    }),
};
