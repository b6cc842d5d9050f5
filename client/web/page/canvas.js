// Painting the field and the previews.

import { state } from "./game.js";

/** @import { Arcade } from "./module.js" */

/**
 * Milliseconds. After a run of frames that take longer than the first, fewer pixels are tried. A longer gap than the
 * second is a pause.
 */
const [SLOW_FRAME, LONGEST_FRAME] = [24, 250];
const RUN = 90;
const [STEP, COARSEST] = [0.75, 0.4];
const PREVIEWS_A_FRAME = 2;
/** In place of a path's colour. */
const PHOTO = -1;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {HTMLCanvasElement[]} */
const photos = [];
/** The field's pixels, as a share of the device's. */
let fineness = 1;
let run = { frames: 0, time: 0, last: 0, isPainted: false };
/** What a frame took before the latest step down. */
let before = Infinity;
let isSettled = false;
/** The canvas that the field was last painted on, and the room that it had. */
let last = { canvas: /** @type {Element | null} */ (null), room: "" };
let overlay = "";
let nextPreview = 0;

/** @param {number} color */
export function css(color) {
  return `#${color.toString(16).padStart(6, "0")}`;
}

/** @type {(place: number, width: number, rgba: Uint8Array) => void} */
export function keepPhoto(place, width, rgba) {
  photos[place] = canvasOf(new ImageData(new Uint8ClampedArray(rgba), width));
}

/** @param {ImageData} picture */
export function canvasOf(picture) {
  const canvas = Object.assign(document.createElement("canvas"), { width: picture.width, height: picture.height });
  canvas.getContext("2d")?.putImageData(picture, 0, 0);
  return canvas;
}

/**
 * Says whether what goes over the field has changed.
 * @param {Arcade} arcade
 */
export function paintField(arcade) {
  const canvas = document.querySelector("#field");
  const [frame, room] = [canvas?.parentElement, canvas?.parentElement?.parentElement];
  if (!(canvas instanceof HTMLCanvasElement && frame && room)) {
    // A pad has the scores and the countdown, with no picture.
    if (state.about.role !== "pad") return false;
    arcade.paintField(0, 0, false);
    return followOverlay(arcade);
  }
  const density = devicePixelRatio * fineness;
  const [width, height] = [room.clientWidth * density, room.clientHeight * density];
  const isNew = canvas !== last.canvas || `${width} ${height}` !== last.room;
  const numbers = arcade.paintField(width, height, isNew);
  if (numbers) {
    run.isPainted = true;
    const size = [numbers[0], numbers[1]].map((side) => `${side / density}px`);
    if (isNew || canvas.width !== numbers[0] || canvas.height !== numbers[1])
      [frame.style.width, frame.style.height] = size;
    frame.classList.toggle("wide", numbers[0] > numbers[1]);
    paint(canvas, numbers);
  }
  last = { canvas, room: `${width} ${height}` };
  return followOverlay(arcade);
}

/** Says whether it has changed. @param {Arcade} arcade */
function followOverlay(arcade) {
  const before = overlay;
  overlay = arcade.overlay();
  if (overlay !== before) state.overlay = JSON.parse(overlay);
  return overlay !== before;
}

/** @param {Arcade} arcade */
export function paintPiece(arcade) {
  const canvas = document.querySelector("canvas.piece");
  const numbers = canvas && arcade.paintPiece(canvas.clientWidth * devicePixelRatio);
  if (numbers && canvas instanceof HTMLCanvasElement) paint(canvas, numbers);
}

/**
 * A few of those that are in sight, in turn. For someone who prefers stillness, each is painted once.
 * @param {Arcade} arcade
 */
export function paintPreviews(arcade) {
  const due = [...document.querySelectorAll("canvas")].filter((canvas) => {
    const { top, bottom } = canvas.getBoundingClientRect();
    return canvas.dataset.game && bottom > 0 && top < innerHeight && !(stillness.matches && canvas.dataset.painted);
  });
  for (let count = Math.min(due.length, PREVIEWS_A_FRAME); count > 0; count -= 1) {
    const canvas = due[(nextPreview += 1) % due.length];
    const density = Math.min(devicePixelRatio, 2);
    const numbers = arcade.paintPreview(
      canvas.dataset.game ?? "",
      canvas.clientWidth * density,
      canvas.clientHeight * density,
    );
    if (numbers) paint(canvas, numbers);
    canvas.dataset.painted = "yes";
  }
}

/**
 * Comes before each frame. A step down that does not help, as on a screen of 30 Hz, is taken back.
 * @param {number} now
 */
export function keepUp(now) {
  const counts = run.isPainted && now - run.last < LONGEST_FRAME;
  run = {
    frames: run.frames + Number(counts),
    time: run.time + (counts ? now - run.last : 0),
    last: now,
    isPainted: false,
  };
  if (isSettled || run.frames < RUN) return;
  const [took, was] = [run.time / run.frames, fineness];
  run.frames = run.time = 0;
  isSettled = took > 0.93 * before;
  if (isSettled) fineness /= STEP;
  else if (took > SLOW_FRAME && fineness * STEP > COARSEST) fineness *= STEP;
  before = fineness < was ? took : Infinity;
}

/**
 * The numbers are the width and the height, and then paths. Each is its colour, its opacity, its width or 0 to fill it,
 * a count of points, and each one's x and y. A photo is `PHOTO`, its place among those kept, its corner and its size.
 * @type {(canvas: HTMLCanvasElement, numbers: Float32Array) => void}
 */
function paint(canvas, numbers) {
  if (canvas.width !== numbers[0] || canvas.height !== numbers[1]) [canvas.width, canvas.height] = numbers;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  [pen.fillStyle, pen.globalAlpha] = [document.documentElement.style.getPropertyValue("--background"), 1];
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.lineCap = pen.lineJoin = "round";
  for (let at = 2; at < numbers.length;) {
    if (numbers[at] === PHOTO) {
      const [place, left, top, width, height] = numbers.subarray(at + 1, (at += 6));
      pen.globalAlpha = 1;
      pen.drawImage(photos[place], left, top, width, height);
      continue;
    }
    const [color, opacity, line, end] = [
      css(numbers[at]),
      numbers[at + 1],
      numbers[at + 2],
      at + 4 + 2 * numbers[at + 3],
    ];
    pen.beginPath();
    for (at += 4; at < end; at += 2) pen.lineTo(numbers[at], numbers[at + 1]);
    pen.globalAlpha = opacity;
    if (line) {
      // A line of no length is a dot, which a canvas would leave out.
      pen.lineTo(numbers[end - 2] + 0.01, numbers[end - 1]);
      [pen.strokeStyle, pen.lineWidth] = [color, line];
      pen.stroke();
    } else {
      pen.fillStyle = color;
      pen.fill();
    }
  }
}
