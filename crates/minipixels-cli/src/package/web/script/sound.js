// Web Audio output: blocks from the engine's mixer, queued end to end.
// An audio worklet would need a second file or a secure origin, and a copy of the mixer.

import { ended, engine, guard, listen } from "./engine.js";

const SAMPLE_RATE = 44100;
const BLOCK_FRAMES = 512;
/** Seconds of sound to keep queued, beyond the device's own buffer. */
const QUEUE_SECONDS = 0.04;
const REFILL_MILLISECONDS = 8;

/** @type {AudioContext | undefined} */
let speaker;
/** The sample frame at which the queue ends. */
let queueEnd = 0;
let wasAudible = false;

/** Autoplay rules keep sound off until this is called during a gesture. */
const wakeSpeaker = () => {
  speaker ??= new AudioContext({ sampleRate: SAMPLE_RATE });
  speaker.resume();
};

/** @type {(context: AudioContext, address: number) => void} */
const queueBlock = (context, address) => {
  const samples = new Int16Array(engine.memory.buffer, address >>> 0, BLOCK_FRAMES * 2);
  const buffer = context.createBuffer(2, BLOCK_FRAMES, SAMPLE_RATE);
  for (const side of [0, 1]) {
    const channel = buffer.getChannelData(side);
    for (let at = 0; at < BLOCK_FRAMES; at++) channel[at] = samples[at * 2 + side] / 32768;
  }
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(queueEnd / SAMPLE_RATE);
};

/** While sound is off the mixer still runs, by the page's clock, so that music keeps in step with the game. */
const refill = () => {
  // A hidden page gets no ticks either.
  if (document.hidden) return;
  const audible = speaker?.state === "running" ? speaker : undefined;
  const now = Math.ceil((audible?.currentTime ?? performance.now() / 1000) * SAMPLE_RATE);
  if (wasAudible !== !!audible || queueEnd < now) queueEnd = now + BLOCK_FRAMES;
  wasAudible = !!audible;
  for (; queueEnd < now + (QUEUE_SECONDS + (audible?.baseLatency ?? 0)) * SAMPLE_RATE; queueEnd += BLOCK_FRAMES) {
    // There are no samples until the game first plays a sound.
    const address = engine.sound();
    if (!address) return;
    if (audible) queueBlock(audible, address);
    // A gamepad's button is a gesture too, but has no event.
    else if (!speaker || navigator.userActivation?.isActive) wakeSpeaker();
  }
};

export const startSound = () => {
  for (const gesture of /** @type {const} */ (["keydown", "pointerdown", "touchend"])) listen(gesture, wakeSpeaker);
  const timer = setInterval(guard, REFILL_MILLISECONDS, refill);
  ended.onabort = () => clearInterval(timer);
};
