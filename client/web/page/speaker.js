// Sound, as a chain of short buffers: plain http has no AudioWorklet.

const RATE = 48_000;
const BLOCK = 1024;
/** Seconds of sound that are ready ahead. With fewer, a slow frame is heard. */
const AHEAD = 0.07;

/** @type {AudioContext | undefined} */
let audio;
/** The sample at which the chain ends. */
let end = 0;

/** A browser allows this only during a key or a touch. */
export function switchOn() {
  if (!globalThis.AudioContext) return;
  // Without it, an iPhone's silent switch mutes the page.
  Object.assign(Reflect.get(navigator, "audioSession") ?? {}, { type: "playback" });
  audio ??= new AudioContext({ sampleRate: RATE });
  if (!isOn()) audio.resume().catch(() => {});
}

export function isOn() {
  return audio?.state === "running";
}

/** @type {(arcade: import("./module.js").Arcade, moreSeconds: number) => void} */
export function feed(arcade, moreSeconds) {
  if (!audio || !isOn()) return;
  const now = Math.ceil(audio.currentTime * RATE);
  if (end < now) end = now + BLOCK / 2;
  while (end < now + (AHEAD + moreSeconds) * RATE) {
    const samples = /** @type {Float32Array<ArrayBuffer>} */ (arcade.sound(BLOCK));
    if (!samples.length) return;
    const buffer = new AudioBuffer({ length: BLOCK, sampleRate: RATE });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start(end / RATE);
    end += BLOCK;
  }
}
