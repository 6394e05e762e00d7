// The running wasm module, and the page's way of stopping it.

/**
 * The wasm module's exports, without their common prefix. Positions and sizes are physical pixels.
 * @typedef {object} Engine
 * @property {WebAssembly.Memory} memory
 * @property {() => void} main
 * @property {(microseconds: number, width: number, height: number) => number} frame
 * @property {() => void} shutdown
 * @property {() => void} hidden
 * @property {(fullscreen: boolean) => void} fullscreen
 * @property {(focused: boolean) => void} focus
 * @property {(code: number, down: boolean) => void} button
 * @property {(codePoint: number) => void} text
 * @property {(finger: number, down: boolean, x: number, y: number, width: number, height: number) => void} pointer
 * @property {(x: number, y: number) => void} wheel
 * @property {(index: number, buttons: number, left: number, right: number, triggers: number) => void} pad
 * @property {() => number} sound
 */

export const engine = /** @type {Engine} */ ({});

/** Aborts when the game has ended. */
const running = new AbortController();
export const ended = running.signal;

/**
 * A view of the module's memory, which lasts until that grows. Wasm passes addresses as signed numbers.
 * @type {(address: number, length: number) => Uint8Array}
 */
export const bytesAt = (address, length) => new Uint8Array(engine.memory.buffer, address >>> 0, length);

/** @type {(address: number, length: number) => string} */
export const textAt = (address, length) => new TextDecoder().decode(bytesAt(address, length));

/**
 * Listens on the window for as long as the game runs.
 * @template {keyof WindowEventMap} Type
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => void} listener
 * @param {boolean} capture Whether to hear of an event before its target does.
 */
export const listen = (type, listener, capture = false) =>
  addEventListener(type, listener, { signal: ended, passive: false, capture });

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, style: string) => HTMLElementTagNameMap[Tag]} */
export const addElement = (tag, style) => {
  const element = document.body.appendChild(document.createElement(tag));
  element.style.cssText = `position:fixed;${style}`;
  return element;
};

/**
 * Ends the game, and covers it with a button that restarts it.
 * @param {string} reason
 */
export const stop = (reason) => {
  if (ended.aborted) return;
  running.abort();
  const style = "inset:0;border:0;outline:0;background:#000c;color:#fff;font:18px/1.6 monospace;white-space:pre-wrap";
  const overlay = addElement("button", `width:100%;${style}`);
  overlay.textContent = `${reason}Click or press Enter to restart`;
  // A key that was held when the game ended must not restart it.
  overlay.onkeydown = overlay.onkeyup = (event) => event.key !== " " && !event.repeat;
  overlay.onclick = () => location.reload();
  overlay.focus();
};

/**
 * Runs code that calls the game, which may panic.
 * @param {() => void} action
 */
export const guard = (action) => {
  try {
    if (!ended.aborted) action();
  } catch (error) {
    console.error(error);
    stop(`The game stopped: ${error instanceof Error ? error.message : error}\n\n`);
  }
};
