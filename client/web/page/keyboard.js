// The keyboard. On a field it plays, and anywhere else it is the browser's, with Enter for the main action.

import { topLayer } from "./focus.js";
import { act, isRunning, noteDevice, report, respond, state, update } from "./game.js";
import { isSettling, isStray, notePlay } from "./steadiness.js";

/** An input method's own keys come with this, even where `isComposing` is false. */
const COMPOSING = 229;

export function listenToKeys() {
  addEventListener("keydown", press);
  addEventListener("keyup", ({ code, key }) => {
    // macOS sends no release for a key that is let go while Command is down.
    respond((arcade) => (key === "Meta" ? arcade.letGo() : arcade.release(code || key)));
  });
  addEventListener("blur", () => report((arcade) => arcade.letGo()));
  addEventListener("contextmenu", (event) => event.defaultPrevented || report((arcade) => arcade.letGo()));
}

/** Esc, or a gamepad's B. A match is not left so easily: there it is the menu. */
export function goBack() {
  const top = state.outline.layers.at(-1);
  if (state.isMenuOpen || top?.name === "match") update({ isMenuOpen: !state.isMenuOpen });
  else if (state.outline.layers.length > 1 || state.about.room) act("Back");
}

/** Enter, or a gamepad's A, with the focus on nothing that can be pressed. */
export function proceed() {
  const main = topLayer()?.querySelector("button.main");
  if (!isStray() && main instanceof HTMLElement && !isSettling()) main.click();
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, code, ctrlKey, repeat } = event;
  const target = /** @type {HTMLElement} */ (event.target);
  // AltGr is Ctrl and Alt on Windows, and makes ordinary letters.
  const isPlain = event.getModifierState?.("AltGraph");
  if (!isRunning() || event.isComposing || event.keyCode === COMPOSING || event.metaKey || (event.altKey && !isPlain))
    return;
  if (key === "Escape") {
    event.preventDefault();
    return repeat || goBack();
  }
  // A phone's own keyboard comes only for text.
  if (target.matches("input:not([type=checkbox], [type=range])")) return;
  noteDevice("keys");
  const isControl = target.matches("button, select, input");
  const isOwn = isControl && (key === " " || key === "Enter" || !target.matches("button"));
  const isOnField = !state.isMenuOpen && state.outline.layers.at(-1)?.kind === "field" && !isOwn;
  if (isOnField) notePlay();
  else if (key === "Enter" && !isControl) {
    // The main action may open a text field, or a button, which this same key would then press.
    event.preventDefault();
    return repeat || proceed();
  } else if (key === " " || key === "Enter") return;
  respond((arcade) => arcade.press(key, code || key, ctrlKey && !isPlain, isOnField) && event.preventDefault());
}
