// What goes around and over the canvas: the text field, the buttons, the colours and the address.

import { css, find, respond } from "./game.js";

/**
 * @typedef {import("./game.js").Arcade} Arcade
 * @typedef {{ text: string, secret: boolean, selected: boolean, place: [number, number, number, number] }} Field
 * @typedef {object} Surroundings
 * @property {string[]} buttons
 * @property {"cross" | "stick" | "slider"} thumb
 * @property {boolean} steers
 * @property {string | null} fire
 * @property {string | null} room
 * @property {Field | null} field
 * @property {number} ink
 * @property {number} paper
 * @property {string} language
 */

export const input = /** @type {HTMLInputElement} */ (find("input"));
const root = document.documentElement;
/** @type {Partial<Surroundings>} */
let shown = { room: null };
let isComposing = false;

input.addEventListener("compositionstart", () => (isComposing = true));
input.addEventListener("compositionend", () => {
  isComposing = false;
  respond((arcade) => arcade.retype(input.value));
});
input.addEventListener("input", () => respond((arcade) => arcade.retype(input.value)));

export function isSteering() {
  return shown.steers === true;
}

/** @type {(arcade: Arcade, next: Surroundings) => void} */
export function arrange(arcade, next) {
  const before = shown;
  /** @param {(keyof Surroundings)[]} parts */
  const changed = (...parts) => parts.some((part) => JSON.stringify(before[part]) !== JSON.stringify(next[part]));
  shown = next;
  if (changed("buttons")) {
    find("#buttons").replaceChildren(...next.buttons.map(button));
    find("nav").scrollTop = 0;
  }
  if (changed("thumb", "fire")) {
    find("#pad").dataset.thumb = next.thumb;
    find("#fire").textContent = next.fire;
    root.classList.toggle("firing", next.fire !== null);
  }
  if (changed("ink", "paper")) {
    root.style.setProperty("--ink", css(next.ink));
    root.style.setProperty("--paper", css(next.paper));
  }
  if (changed("language")) {
    root.lang = next.language;
    translate(arcade);
  }
  // So that a reload comes back to the same room.
  if (changed("room")) history.replaceState(null, "", `./${next.room ?? ""}${location.search}`);
  if (next.field) showField(next.field);
  else if (!input.hidden) hideField();
}

/** @param {Arcade} arcade */
export function translate(arcade) {
  for (const element of document.querySelectorAll("[data-say]")) {
    element.textContent = arcade.say(element.getAttribute("data-say") ?? "");
  }
}

/** @type {(label: string, place: number) => HTMLButtonElement} */
function button(label, place) {
  const onclick = () => respond((arcade) => arcade.tapButton(place));
  // A second finger makes no click, and the first may be on the pad.
  const onpointerup = (/** @type {PointerEvent} */ event) => event.isPrimary || onclick();
  return Object.assign(document.createElement("button"), { textContent: label, onclick, onpointerup, tabIndex: -1 });
}

/** @param {Field} field */
function showField({ text, secret, selected, place }) {
  const [left, top, right, bottom] = place.map((edge) => edge / devicePixelRatio);
  const isNew = input.hidden;
  Object.assign(input.style, { left: `${left}px`, width: `${right - left}px` });
  input.style.setProperty("--top", `${top}px`);
  input.style.setProperty("--row", `${bottom - top}px`);
  [input.type, input.hidden] = [secret ? "password" : "text", false];
  // What is being composed is not yet the game's to refuse.
  if (input.value !== text && !isComposing) input.value = text;
  if (isNew) input.focus();
  if (isNew || selected) input.select();
}

function hideField() {
  input.blur();
  [input.hidden, input.value, isComposing] = [true, "", false];
}
