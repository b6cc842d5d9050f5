// Nothing moves under a finger. Whatever has just come, moved or been pressed takes no tap for a moment, so that the
// second half of a double tap, or a tap meant for what was there before, does nothing.

const MOMENT_MS = 400;
const TARGETS = "button:not([data-repeats]), select, [type=checkbox]";

/** @type {WeakMap<Element, string>} */
const places = new WeakMap();
/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();
let settlesAt = 0;

/** Whether a screen has only just come. */
export function isSettling() {
  return performance.now() < settlesAt;
}

/** Comes after each change to the page. @param {boolean} isNewScreen */
export function steady(isNewScreen) {
  if (isNewScreen) settlesAt = performance.now() + MOMENT_MS;
  for (const target of document.querySelectorAll(`#app :is(${TARGETS})`)) {
    const place = placeOf(target);
    if (isNewScreen || places.get(target) !== place) numb(target);
    places.set(target, place);
  }
}

/** Scrolling is the user's own doing, and changes none of it. @param {Element} element */
function placeOf(element) {
  const { left, top } = element.getBoundingClientRect();
  const holder = element.closest("header, footer, .sheet");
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

addEventListener(
  "click",
  ({ target }) => {
    const pressed = target instanceof Element && target.closest(`#app :is(${TARGETS}):not(select)`);
    if (pressed) numb(pressed);
  },
  true,
);
