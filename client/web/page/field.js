// The canvas under the text, which pictures are painted on.

import { css, find } from "./game.js";

/** Milliseconds. After a run of frames that take longer than the first, fewer pixels are tried. A longer gap than the second is a pause. */
const [SLOW_FRAME, LONGEST_FRAME] = [24, 250];
const RUN = 90;
const [STEP, COARSEST] = [0.75, 0.4];

const canvas = /** @type {HTMLCanvasElement} */ (find("#field"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
/** The size that places are given in, and the canvas's own as a share of it. */
let [width, height, fineness] = [0, 0, 1];
let run = { frames: 0, time: 0, last: 0, isPainted: false };
/** What a frame took before the latest step down. */
let before = Infinity;
let isSettled = false;

/** @type {(across: number, down: number) => void} */
export function resize(across, down) {
  [width, height] = [across, down];
  canvas.width = Math.round(width * fineness);
  canvas.height = Math.round(height * fineness);
}

/**
 * Comes before each frame. A step down that does not help, as on a screen of 30 Hz, is taken back.
 * @param {number} now
 * @returns {boolean} Whether it is to be resized.
 */
export function keepUp(now) {
  const counts = run.isPainted && now - run.last < LONGEST_FRAME;
  run = { frames: run.frames + Number(counts), time: run.time + (counts ? now - run.last : 0), last: now, isPainted: false };
  if (isSettled || run.frames < RUN) return false;
  const [took, was] = [run.time / run.frames, fineness];
  run.frames = run.time = 0;
  isSettled = took > 0.93 * before;
  if (isSettled) fineness /= STEP;
  else if (took > SLOW_FRAME && fineness * STEP > COARSEST) fineness *= STEP;
  before = fineness < was ? took : Infinity;
  return fineness !== was;
}

/**
 * Each path is its colour, its opacity, its width or 0 to fill it, a count of points, and then each one's x and y.
 * @type {(left: number, top: number, right: number, bottom: number, paths: Float32Array) => void}
 */
export function paint(left, top, right, bottom, paths) {
  run.isPainted = true;
  pen.save();
  pen.scale(fineness, fineness);
  pen.beginPath();
  pen.rect(left, top, right - left, bottom - top);
  pen.clip();
  pen.lineCap = pen.lineJoin = "round";
  for (let at = 0; at < paths.length; ) {
    const [color, opacity, line, end] = [css(paths[at]), paths[at + 1], paths[at + 2], at + 4 + 2 * paths[at + 3]];
    pen.beginPath();
    for (at += 4; at < end; at += 2) pen.lineTo(paths[at], paths[at + 1]);
    pen.globalAlpha = opacity;
    if (line) {
      [pen.strokeStyle, pen.lineWidth] = [color, line];
      pen.stroke();
    } else {
      pen.fillStyle = color;
      pen.fill();
    }
  }
  pen.restore();
}
