// The canvas that has the text, at one pixel to each of the device's.

import * as field from "./field.js";
import { act, css, find, respond } from "./game.js";

/** Milliseconds between changes to the text that screen readers get. */
const DESCRIBE_AFTER = 150;

export const canvas = /** @type {HTMLCanvasElement} */ (find("#text"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const family = getComputedStyle(canvas).fontFamily;
let isDescriptionDue = false;

/** @type {(left: number, top: number, right: number, bottom: number, color: number) => void} */
export function fill(left, top, right, bottom, color) {
  pen.fillStyle = css(color);
  pen.fillRect(left, top, right - left, bottom - top);
}

/** @type {(left: number, top: number, right: number, bottom: number) => void} */
export function clear(left, top, right, bottom) {
  pen.clearRect(left, top, right - left, bottom - top);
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

export function fit() {
  const { width, height } = canvas.getBoundingClientRect();
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  field.resize(canvas.width, canvas.height);
  respond((arcade) => arcade.resize(canvas.width, canvas.height, devicePixelRatio));
}

/** Follows the window's size, its zoom, and its moves to another screen. */
export function follow() {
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
