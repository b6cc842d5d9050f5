// Nothing moves under a finger. Whatever has just come, moved or been pressed takes no tap for a moment, so that the
// second half of a double tap, or a tap meant for what was there before, does nothing.

const MOMENT_MS = 400;
/** Keys and taps that were meant for a match do nothing until they have been left alone this long. */
const SETTLE_MS = 700;
const TARGETS = "#app :is(button:not(.fire), select, [type=checkbox])";

/** @type {WeakMap<Element, string>} */
const places = new WeakMap();
/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();
let settlesAt = 0;
let playedAt = -Infinity;
/** Whether the tap that is under way is to do nothing. */
let isTapVoid = false;

export function notePlay() {
  playedAt = performance.now();
}

/** Whether this key or tap is one more of those that were playing a match. */
export function isStray() {
  const isSoon = performance.now() < playedAt + SETTLE_MS;
  if (isSoon) notePlay();
  return isSoon;
}

export function voidTap() {
  isTapVoid = true;
}

/** Whether a screen has only just come. */
export function isSettling() {
  return performance.now() < settlesAt;
}

/** Comes after each change to the page. @param {boolean} isNewScreen */
export function steady(isNewScreen) {
  if (isNewScreen) settlesAt = performance.now() + MOMENT_MS;
  for (const target of document.querySelectorAll(TARGETS)) {
    const place = placeOf(target);
    if (isNewScreen || places.get(target) !== place) numb(target);
    places.set(target, place);
  }
}

/** Scrolling is the user's own doing, and changes none of it. @param {Element} element */
function placeOf(element) {
  const { left, top } = element.getBoundingClientRect();
  const holder = element.closest("header, footer, .sheet, .panel");
  const { left: x = -scrollX, top: y = -scrollY } = holder?.getBoundingClientRect() ?? {};
  return `${Math.round(left - x)} ${Math.round(top - y + (holder?.scrollTop ?? 0))}`;
}

/** @param {Element} element */
function numb(element) {
  element.setAttribute("data-numb", "");
  clearTimeout(timers.get(element));
  timers.set(
    element,
    setTimeout(() => element.removeAttribute("data-numb"), MOMENT_MS),
  );
}

/** @param {PointerEvent} event */
function beginTap({ target }) {
  if (!(target instanceof Element)) return;
  if (target.closest(".fire, .surface")) notePlay();
  isTapVoid = !target.closest(".field, dialog") && isStray();
}

/** A click with no `detail` is a key's or a gamepad's. @param {MouseEvent} event */
function endTap(event) {
  const pressed = event.target instanceof Element && event.target.closest(`${TARGETS}:not(select, [data-repeats])`);
  if (isTapVoid && event.detail) {
    event.preventDefault();
    event.stopPropagation();
  } else if (pressed) numb(pressed);
}

addEventListener("pointerdown", beginTap, true);
addEventListener("click", endTap, true);
