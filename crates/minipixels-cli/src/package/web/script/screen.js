// The canvas, the page's size and full screen.

import { addElement, engine, listen, textAt } from "./engine.js";
import { offerTouchPad } from "./touch-pad.js";

/** The page's width and height in physical pixels. */
export const page = { width: 0, height: 0 };

const backdrop = addElement("div", "inset:0");
const canvas = addElement("canvas", "left:0;top:0");
const painter = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
let image = new ImageData(1, 1);
let fullscreenAsked = false;

export const screenImports = {
  /** @type {(width: number, height: number, smooth: number, showCursor: number, touchPad: number) => void} */
  open(width, height, smooth, showCursor, touchPad) {
    canvas.width = width;
    canvas.height = height;
    image = new ImageData(width, height);
    canvas.style.imageRendering = smooth ? "auto" : "pixelated";
    backdrop.style.cursor = canvas.style.cursor = showCursor ? "auto" : "none";
    if (touchPad) offerTouchPad();
  },

  /** @type {(address: number, x: number, y: number, width: number, height: number) => void} */
  present(address, x, y, width, height) {
    const target = new Int32Array(image.data.buffer);
    const source = new Int32Array(engine.memory.buffer, address >>> 0, target.length);
    for (let at = 0; at < source.length; at++) {
      // From BGRA to opaque RGBA.
      const pixel = source[at];
      target[at] = 0xff000000 | (pixel << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);
    }
    painter.putImageData(image, 0, 0);
    const toCss = (/** @type {number} */ pixels) => `${pixels / devicePixelRatio}px`;
    Object.assign(canvas.style, { left: toCss(x), top: toCss(y), width: toCss(width), height: toCss(height) });
  },

  /** @type {(address: number, length: number) => void} */
  set_title(address, length) {
    document.title = textAt(address, length);
  },

  /** @param {number} wanted */
  want_fullscreen(wanted) {
    // Browsers allow it only soon after a key or a click, so a game that starts in full screen waits for one.
    if (!!wanted === fullscreenAsked || (wanted && navigator.userActivation?.isActive === false)) return;
    fullscreenAsked = !!wanted;
    const change = async () => (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    change().catch(reportFullscreen);
  },
};

const reportFullscreen = () => {
  fullscreenAsked = !!document.fullscreenElement;
  engine.fullscreen(fullscreenAsked);
};

/** `innerWidth` would do, but it is rounded to CSS pixels. */
export const measurePage = () => {
  const box = backdrop.getBoundingClientRect();
  page.width = Math.round(box.width * devicePixelRatio);
  page.height = Math.round(box.height * devicePixelRatio);
};

export const startScreen = () => {
  const style = "overflow:hidden;height:100%;touch-action:none;user-select:none;-webkit-user-select:none";
  document.documentElement.style.cssText = style;
  document.onfullscreenchange = reportFullscreen;
  listen("contextmenu", (event) => event.preventDefault());
};
