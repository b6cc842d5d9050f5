// The small things that every screen is made of. Whatever people have typed is only ever a text node.

import { hasShareSheet } from "./files.js";
import { act, ask, say, state } from "./game.js";
import { h } from "./preact.js";

/**
 * @import { Blocks, Controls, Description, Hint, Offer, Passage, Mark, Player } from "./description.js"
 * @typedef {import("./preact.js").ComponentChildren} Html
 */

const ICONS = {
  back: "M15 5l-7 7 7 7",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  pad: "M3 8h18v9H3zM6.5 12.5h4M8.5 10.5v4M16 12.5h1",
  whole: "M3 5h18v12H3zM9 20h6",
  less: "M6 12h12",
  more: "M6 12h12M12 6v12",
};

/**
 * The first block of this kind.
 * @type {<Kind extends keyof Blocks>(screen: Description | undefined, kind: Kind) => Blocks[Kind] | undefined}
 */
export function find(screen, kind) {
  return screen?.blocks
    .map((block) => (block === "shortcuts" ? undefined : block[kind]))
    .find((it) => it !== undefined);
}

/** A terminal's hints start in lower case. @param {string} text */
export function sentence(text) {
  return text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}

/** @param {Offer} offer */
export function labelOf({ action, label }) {
  return action === "CopyInvite" && hasShareSheet() ? say("page-share") : sentence(label);
}

/**
 * A new label makes it a new button, which a second tap does not land on.
 * @type {(offer: Offer, kind?: string) => Html}
 */
export function button(offer, kind = "") {
  const onClick = () => act(offer.action);
  return h(
    "button",
    { key: offer.action + offer.label, type: "button", class: kind, disabled: isCutOff(offer), onClick },
    labelOf(offer),
  );
}

/** Whether it gets a button of its own on a field. A finger picks a favourite by name. @param {Offer} offer */
export function isProminent({ rank, action }) {
  return (rank === "main" || rank === "beside") && !action.startsWith("NextFavourite");
}

/** Whether it would go nowhere. @param {{ action: string }} offer */
export function isCutOff({ action }) {
  const isLocal = /^(Back|Yes|No|Close|Help|Settings|Mute|Set|Keys|Preset|Apply|Restore|Tab|Career|Keep|Gif)\b/.test(
    action,
  );
  return state.outline.outage !== null && !isLocal && state.outline.layers.at(-1)?.name !== "replay";
}

/** @type {(icon: keyof ICONS, name: string, onClick: () => void, more?: object) => Html} */
export function iconButton(icon, name, onClick, more = {}) {
  const picture = h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[icon] }));
  return h("button", { type: "button", class: "icon", "aria-label": name, onClick, ...more }, picture);
}

/** @param {Passage} passage */
export function paragraph({ text, tone }) {
  const tag = tone === "subject" || tone === "heading" ? "h2" : "p";
  return h(tag, { class: tone }, text);
}

/** It keeps its own direction among other words. @param {string} text */
export function name(text) {
  return h("bdi", {}, text);
}

/** @param {Mark} mark */
export function mark({ seat, hue }) {
  return h("b", { class: `mark seat-${hue}` }, "ABCDEF"[seat]);
}

/** @param {Player} player */
export function chip({ mark: own, name: text, score, is_own, is_out }) {
  const kind = `chip seat-${own.hue} ${is_own ? "own" : ""} ${is_out ? "out" : ""}`;
  const you = is_own && h("span", { class: "unseen" }, ` (${say("page-you")})`);
  return h(
    "li",
    { key: own.seat, class: kind },
    mark(own),
    " ",
    name(text),
    you,
    " ",
    score !== null && h("strong", {}, score),
  );
}

/** @param {string} link */
export function qrCode(link) {
  const path = ask((arcade) => arcade.code(link)) ?? "";
  const frame = { viewBox: `0 0 ${path.split("M")[1]}`, class: "code", role: "img", "aria-label": say("page-code") };
  return path && h("svg", frame, h("path", { d: path }));
}

/** @param {Hint[]} hints */
export function keyList(hints) {
  return h(
    "ul",
    { class: "keys" },
    hints.map(({ key, label }) => h("li", {}, h("kbd", {}, key), " ", label)),
  );
}

/** With whatever the user plays with. @type {(controls: Controls) => Html} */
export function howToSteer({ hints, thumb, follows_pointer, is_drawn_on, fire }) {
  if (state.device === "keys") return keyList(hints);
  if (state.device === "gamepad")
    return h("p", {}, say("gesture-gamepad"), fire && [" · ", h("kbd", {}, "A"), " ", fire]);
  if (state.about.role === "pad") return h("p", { class: "strong" }, say(`gesture-pad-${thumb}`));
  const gesture = is_drawn_on ? "draw" : follows_pointer ? "follow" : thumb;
  const words = h(
    "p",
    {},
    say(`gesture-${gesture}`),
    fire && !is_drawn_on && h("small", {}, say("gesture-fire"), " ", fire),
  );
  return h("div", { class: `gesture ${gesture}` }, h("i", {}), words);
}
