// The replays of this visit. They are in memory, and as many as fit are handed on across a reload.

import { fromBase64 } from "./files.js";
import { forget, namesAfter, recall, remember } from "./storage.js";

/** @typedef {{ name: string, time: number, size: number, parts: Uint8Array[] }} Replay */

/** Newest first. @type {Replay[]} */
const replays = namesAfter("replay:", "sessionStorage")
  .map(takeOver)
  .sort((a, b) => b.time - a.time);
/** @type {Replay | undefined} */
let recording;

/** @param {string} name */
export function startReplay(name) {
  recording = { name, time: Date.now() / 1000, size: 0, parts: [] };
  replays.unshift(recording);
}

/** The oldest make room. @type {(bytes: Uint8Array, budget: number) => boolean} */
export function extendReplay(bytes, budget) {
  if (!recording) return true;
  recording.parts.push(bytes.slice());
  recording.size += bytes.length;
  while (replays.reduce((sum, { size }) => sum + size, 0) > budget) replays.pop();
  recording = replays[0];
  return recording !== undefined;
}

export function discardReplay() {
  if (recording) replays.shift();
  recording = undefined;
}

export const replayNames = () => replays.map(({ name }) => name);
export const replayTime = (/** @type {string} */ name) => replays.find((replay) => replay.name === name)?.time ?? 0;

/** @type {(name: string, isStart: boolean) => Uint8Array | undefined} */
export function replayBytes(name, isStart) {
  const replay = replays.find((replay) => replay.name === name);
  if (!replay || isStart) return replay?.parts[0];
  const bytes = new Uint8Array(replay.size);
  replay.parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
  return bytes;
}

/** @type {(name: string) => Replay} */
function takeOver(name) {
  const [time, ...texts] = (recall(`replay:${name}`, "sessionStorage") ?? "").split(" ");
  const parts = texts.map(fromBase64);
  forget(`replay:${name}`, "sessionStorage");
  return { name, time: Number(time), size: parts.reduce((sum, part) => sum + part.length, 0), parts };
}

addEventListener("pagehide", () => {
  const spell = (/** @type {Uint8Array} */ part) =>
    btoa(Array.from(part, (byte) => String.fromCharCode(byte)).join(""));
  replays.every(({ name, time, parts }) =>
    remember(`replay:${name}`, [time, ...parts.map(spell)].join(" "), "sessionStorage"),
  );
});
