// The thumb pad and the fire button.

import { find, respond } from "./game.js";

const [pad, fire, fullScreen] = ["#pad", "#fire", "#full-screen"].map(find);
const root = document.documentElement;
let [x, y, isFiring] = [0, 0, false];

export function listenToThumbs() {
  addEventListener("touchend", () => root.classList.add("touch"), { once: true });
  // Safari pays no heed to the viewport's limit on zoom.
  addEventListener("gesturestart", (event) => event.preventDefault());
  // Chromium takes a quick swipe for a fling even where nothing scrolls, and spends the next tap on stopping it.
  for (const surface of [pad, fire, find("canvas")]) {
    surface.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  }
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.onclick = () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());

  whileHeld(pad, (touch) => {
    const { left, top, width, height } = pad.getBoundingClientRect();
    /** @type {(offset: number, side: number) => number} */
    const lean = (offset, side) => (2 * offset) / side - 1;
    [x, y] = touch ? [lean(touch.clientX - left, width), lean(touch.clientY - top, height)] : [0, 0];
    const reach = Math.max(1, Math.hypot(x, y));
    pad.style.setProperty("--x", String(x / reach));
    pad.style.setProperty("--y", String(y / reach));
  });
  whileHeld(fire, (touch) => {
    isFiring = touch !== undefined;
    fire.classList.toggle("held", isFiring);
  });
}

/** @param {import("./game.js").Arcade} arcade */
export function pollThumbs(arcade) {
  arcade.lean(0, x, y, isFiring);
}

/**
 * A thumb that slides off the element still holds it. `follow` gets nothing once it is lifted.
 * @type {(element: HTMLElement, follow: (touch?: PointerEvent) => void) => void}
 */
function whileHeld(element, follow) {
  /** @param {PointerEvent} [touch] */
  const report = (touch) => {
    follow(touch);
    respond(pollThumbs);
  };
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    report(event);
  };
  element.onpointermove = (event) => element.hasPointerCapture(event.pointerId) && report(event);
  element.onpointerup = element.onpointercancel = () => report();
  element.oncontextmenu = (event) => event.preventDefault();
}

root.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
