// On a board, one finger draws and two zoom. Nothing is drawn until it is clear which is meant.

/** @typedef {{ clientX: number, clientY: number, pointerType: string }} Place */

/** How far a finger goes before it is drawing, in CSS pixels, and by what factor two part for each step of zoom. */
const [SLACK, STEP] = [10, 1.35];

/** @type {Map<number, Place>} */
const fingers = new Map();
/** Where a finger landed that has drawn nothing yet. @type {Place | undefined} */
let landing;
/** Between two fingers at the last step. 0 until there are two. */
let spread = 0;

/** The gestures that a finger's event amounts to. @type {(event: PointerEvent) => [string, Place][]} */
export function drawOrZoom(event) {
  const start = landing;
  if (event.type === "pointerdown" && event.isPrimary) {
    fingers.clear();
    [landing, spread] = [event, 0];
  }
  fingers.set(event.pointerId, event);
  if (event.type === "pointerup") fingers.delete(event.pointerId);
  const [one, other] = fingers.values();
  if (other) return zoom(one, other);
  if (spread || event.type === "pointerdown") return [];
  if (start && event.type === "pointermove" && distance(start, event) < SLACK) return [];
  landing = undefined;
  return start ? [["click", start]] : [["drag", event]];
}

/** @type {(one: Place, other: Place) => [string, Place][]} */
function zoom(one, other) {
  const now = Math.max(1, distance(one, other));
  const factor = now / (spread ||= now);
  if (factor < STEP && factor > 1 / STEP) return [];
  spread = now;
  const middle = { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2 };
  return [[factor > 1 ? "up" : "down", { ...middle, pointerType: "touch" }]];
}

/** @type {(one: Place, other: Place) => number} */
function distance(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}
