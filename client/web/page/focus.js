// The focus follows the screen, and what matters is said aloud.

import { state } from "./game.js";
import { find } from "./parts.js";

/** @import { Description } from "./description.js" */

const announcer = /** @type {HTMLElement} */ (document.querySelector("#announcer"));
/**
 * For each screen that is under another: how far it was scrolled, and what had the focus.
 * @type {Map<string, [number, string]>}
 */
const left = new Map();
/** @type {string[]} */
let said = [];

/** The uppermost screen or sheet. */
export function topLayer() {
  return [...document.querySelectorAll("#app .layer")].at(-1);
}

/** Comes before the page changes from this screen to another. @param {string} key */
export function leave(key) {
  const focused = document.activeElement;
  left.set(key, [scrollY, focused?.matches("button") ? (focused.ariaLabel ?? focused.textContent ?? "") : ""]);
}

/** @type {(key: string, stillThere: string[]) => void} */
export function arrive(key, stillThere) {
  const [scrolled, pressed] = left.get(key) ?? [0, ""];
  for (const old of left.keys()) if (!stillThere.includes(old) || old === key) left.delete(old);
  const layer = topLayer();
  const opener = [...(layer?.querySelectorAll("button") ?? [])].find(
    (it) => pressed && (it.ariaLabel ?? it.textContent) === pressed,
  );
  const target = layer?.querySelector("[name=entry], .surface") ?? opener ?? layer?.querySelector("[tabindex='-1']");
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  if (!layer?.matches(".sheet")) scrollTo(0, scrolled);
}

/** A button that is pressed may give way to another, as Ready does. */
export function keepFocus() {
  const layer = topLayer();
  const next = layer?.querySelector(".surface, [tabindex='-1']");
  if (document.activeElement === document.body && next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * Results, whose turn it is, and what happens in a match. A count of seconds is said once.
 * @param {Description} screen
 */
export function announce(screen) {
  const [live, labels, panel] = screen.kind === "field" ? state.overlay : [null, [], null];
  const passages = screen.blocks.flatMap((block) => (block !== "shortcuts" && block.passage) || []);
  const timed = passages
    .filter(({ tone }) => ["strong", "call", "notice", "trouble"].includes(tone))
    .map(({ text }) => text);
  // A board's scores are counts of cells, which never stand still.
  const pair = !panel && live?.players.length === 2 && live.players.every(({ score }) => score !== null && score < 30);
  const lasting = [
    find(screen, "verdict"),
    ...labels.filter(({ is_news }) => is_news).map(({ text }) => text),
    pair && live.players.map(({ name, score }) => `${name} ${score}`).join(", "),
  ];
  const all = [...lasting, ...timed, live?.interruption].filter((text) => typeof text === "string");
  const gist = (/** @type {string} */ text) => (lasting.includes(text) ? text : text.replace(/\d+ s\b/, ""));
  const news = all.filter((text) => !said.includes(gist(text)));
  said = all.map(gist);
  if (news.length || !all.length) announcer.textContent = news.join("\n");
}
