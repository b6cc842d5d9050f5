// The canvas, at one pixel to each of the device's.

import { act, find, respond } from "./game.js";

/** Milliseconds between changes to the text that screen readers get. */
const DESCRIBE_AFTER = 150;

export const canvas = /** @type {HTMLCanvasElement} */ (find("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
const family = getComputedStyle(canvas).fontFamily;
let isDescriptionDue = false;

/** @param {number} color */
export function css(color) {
  return `#${color.toString(16).padStart(6, "0")}`;
}

/** @type {(left: number, top: number, right: number, bottom: number, color: number) => void} */
export function fill(left, top, right, bottom, color) {
  pen.fillStyle = css(color);
  pen.fillRect(left, top, right - left, bottom - top);
}

/** @type {(letter: string, left: number, top: number, right: number, bottom: number, color: number, size: number, isBold: boolean) => void} */
export function write(letter, left, top, right, bottom, color, size, isBold) {
  pen.save();
  pen.beginPath();
  pen.rect(left, top, right - left, bottom - top);
  pen.clip();
  pen.fillStyle = css(color);
  pen.font = `${isBold ? "bold " : ""}${size}px ${family}`;
  pen.textAlign = "center";
  pen.fillText(letter, (left + right) / 2, top + Math.round(size * 0.93), right - left);
  pen.restore();
}

/** Follows the window's size, its zoom, and its moves to another screen. */
export function follow() {
  const fit = () => {
    const { width, height } = canvas.getBoundingClientRect();
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    respond((arcade) => arcade.resize(canvas.width, canvas.height, devicePixelRatio));
  };
  const followDensity = () => {
    fit();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followDensity, { once: true });
  };
  new ResizeObserver(fit).observe(canvas);
  canvas.addEventListener("contextrestored", fit);
  followDensity();
}

export function describe() {
  if (isDescriptionDue) return;
  isDescriptionDue = true;
  setTimeout(act, DESCRIBE_AFTER, (/** @type {import("./game.js").Arcade} */ arcade) => {
    isDescriptionDue = false;
    canvas.textContent = arcade.text();
  });
}
