// Unpacks the rest of the script and the game's wasm, which share one compressed stream in base64.

try {
  const payload = /** @type {HTMLScriptElement} */ (document.querySelector("[data-script]"));
  const text = atob(payload.text);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const length = Number(payload.dataset.script);
  const script = new TextDecoder().decode(bytes.subarray(0, length));
  payload.remove();
  await new Function(`"use strict";${script}return play`)()(bytes.subarray(length));
} catch (error) {
  document.body.textContent = `This browser cannot start the game: ${error}`;
}

export {};
