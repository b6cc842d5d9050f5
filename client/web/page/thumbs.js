// Fingers and the mouse on a field: a paddle that follows, a stick that appears under the thumb, and Fire.

import { report, respond, say } from "./game.js";
import { drawOrZoom } from "./pinch.js";
import { h } from "./preact.js";

/**
 * @import { Arcade } from "./module.js"
 * @import { Controls } from "./description.js"
 */

/** In CSS pixels: how far a stick leans, how far above a finger a paddle stays in sight, and a wheel's one step. */
const [REACH, CLEARANCE, NOTCH] = [36, 56, 18];

/** The stick's finger, and where its middle is. @type {{ id: number, x: number, y: number } | undefined} */
let stick;
let [x, y, isFiring, wheeled] = [0, 0, false, 0];

/** @param {Arcade} arcade */
export function pollThumbs(arcade) {
  // No release comes from a button that has gone.
  if (!document.querySelector(".fire")) isFiring = false;
  if (!document.querySelector(".surface.leaning")) [stick, x, y] = [undefined, 0, 0];
  arcade.lean(0, x, y, isFiring);
}

/**
 * All of the screen around the field.
 * @type {(controls: Controls | undefined, isDrawnOn: boolean) => import("./parts.js").Html}
 */
export function surface(controls, isDrawnOn) {
  const isStick = (/** @type {PointerEvent} */ event) =>
    event.pointerType === "touch" && controls && !controls.follows_pointer;
  const isOnBoard = (/** @type {PointerEvent} */ event) => event.pointerType === "touch" && isDrawnOn;
  const draw = (/** @type {PointerEvent} */ event) => {
    if (isOnBoard(event)) for (const [gesture, place] of drawOrZoom(event)) respond(point(gesture, place, true));
  };
  const onPointerDown = (/** @type {PointerEvent} */ event) => {
    const element = /** @type {HTMLElement} */ (event.currentTarget);
    element.setPointerCapture(event.pointerId);
    element.closest("main")?.setAttribute("data-touched", "");
    if (isOnBoard(event)) draw(event);
    else if (isStick(event)) lean((stick = { id: event.pointerId, x: event.clientX, y: event.clientY }), event);
    else if (event.button === 0) respond(point("click", event, isDrawnOn));
  };
  const onPointerMove = (/** @type {PointerEvent} */ event) => {
    if (isOnBoard(event)) draw(event);
    else if (stick?.id === event.pointerId) lean(stick, event);
    else if (!isStick(event)) respond(point(event.buttons & 1 ? "drag" : "move", event, isDrawnOn));
  };
  const onLostPointerCapture = (/** @type {PointerEvent} */ { pointerId, currentTarget }) => {
    if (stick?.id === pointerId) /** @type {HTMLElement} */ (currentTarget).classList.remove("leaning");
    report(pollThumbs);
  };
  const onWheel = (/** @type {WheelEvent} */ event) => {
    wheeled += event.ctrlKey ? 0 : event.deltaY;
    if (Math.abs(wheeled) < NOTCH) return;
    report(point(wheeled < 0 ? "up" : "down", event, true));
    wheeled = 0;
  };
  const events = { onPointerDown, onPointerMove, onPointerUp: draw, onLostPointerCapture, onWheel, ...UNDISTURBED };
  return h(
    "div",
    { key: "surface", class: "surface", role: "application", "aria-label": say("page-field"), tabIndex: 0, ...events },
    h("i", {}),
  );
}

/** @param {string} label */
export function fireButton(label) {
  const hold = (/** @type {boolean} */ isHeld) => (/** @type {PointerEvent} */ event) => {
    const element = /** @type {HTMLElement} */ (event.currentTarget);
    if (isHeld) element.setPointerCapture(event.pointerId);
    element.classList.toggle("held", (isFiring = isHeld));
    respond(pollThumbs);
  };
  const events = { onPointerDown: hold(true), onLostPointerCapture: hold(false), ...UNDISTURBED };
  return h(
    "button",
    { key: "fire", type: "button", class: "fire", tabIndex: -1, "data-repeats": true, ...events },
    label,
  );
}

/** A long press is no menu. Chromium takes a quick swipe for a fling, and spends the next tap on stopping it. */
const UNDISTURBED = Object.fromEntries(
  ["onContextMenu", "onTouchMove"].map((name) => [name, (/** @type {Event} */ event) => event.preventDefault()]),
);

/**
 * A thumb that goes past its reach drags the stick along, so turning back is quick.
 * @type {(middle: NonNullable<typeof stick>, event: PointerEvent) => void}
 */
function lean(middle, { clientX, clientY, currentTarget }) {
  const reach = Math.max(REACH, Math.hypot(clientX - middle.x, clientY - middle.y));
  [x, y] = [(clientX - middle.x) / reach, (clientY - middle.y) / reach];
  [middle.x, middle.y] = [clientX - x * REACH, clientY - y * REACH];
  const { style, classList } = /** @type {HTMLElement} */ (currentTarget);
  const places = { "--left": middle.x, "--top": middle.y, "--x": x * REACH, "--y": y * REACH };
  for (const [name, pixels] of Object.entries(places)) style.setProperty(name, `${pixels}px`);
  classList.add("leaning");
  respond(pollThumbs);
}

/** @type {(gesture: string, event: MouseEvent | import("./pinch.js").Place, isExact: boolean) => import("./game.js").Deed} */
function point(gesture, event, isExact) {
  const { left = 0, top = 0, width = 1, height = 1 } = document.querySelector("#field")?.getBoundingClientRect() ?? {};
  const isMouse = Reflect.get(event, "pointerType") !== "touch";
  const lift = isExact || isMouse || width > height ? 0 : CLEARANCE;
  return (arcade) =>
    arcade.point(gesture, (event.clientX - left) / width, (event.clientY - lift - top) / height, isMouse);
}
