// A match or a replay: the scores, the canvas and what lies over it, and the thumbs.

import { draw, remarks } from "./blocks.js";
import { css } from "./canvas.js";
import { act, say, state } from "./game.js";
import { button, chip, find, howToSteer, iconButton, isProminent, labelOf, sentence } from "./parts.js";
import { h } from "./preact.js";
import { isScreen, recall, remember } from "./storage.js";
import { fireButton, surface } from "./thumbs.js";

/**
 * @import { Controls, Description, Fact, Label, Live, Offer, Panel } from "./description.js"
 * @import { Html } from "./parts.js"
 */

const TICKER_SECONDS = 12;
const TICKER_LINES = 2;
const LESSON_SECONDS = 7;

/** When each game was first played in this tab, which is when its gesture is shown. @type {Map<string, number>} */
const firstMatches = new Map();
/** The field in sight, and when it came. What was said before that does not lie over it. */
let arrival = { serial: -1, at: 0 };

/** @type {(screen: Description, corner: Html) => Html} */
export function field(screen, corner) {
  const [live, labels, panel] = state.overlay;
  const [controls, chat] = [find(screen, "controls"), find(screen, "chat")];
  const [backing, invite] = [find(screen, "backing"), find(screen, "invite")];
  const prominent = isScreen ? [] : screen.offers.filter(isProminent);
  const buttons = h(
    "div",
    { class: "row" },
    prominent.map((offer) => button(offer, offer.rank)),
  );
  const skip = controls && prominent.find(({ action }) => action === "Skip");
  const isHeld = Boolean(live?.interruption) && !state.outline.outage;
  const hasThumbs = controls && !controls.is_drawn_on && state.device === "touch";
  const painting = h(
    "div",
    { class: "painting" },
    h("canvas", { id: "field" }),
    labels.map(label),
    live?.countdown && !isHeld && h("b", { key: live.countdown, class: "countdown" }, live.countdown),
  );
  const now = performance.now() / 1000;
  if (arrival.serial !== screen.serial) arrival = { serial: screen.serial, at: now };
  const ticker = chat && remarks(chat, Math.max(arrival.at, now - TICKER_SECONDS)).slice(-TICKER_LINES);
  return [
    h(
      "header",
      {},
      screen.name === "replay" && iconButton("back", sentence(say("hint-back")), () => act("Back")),
      h("h1", { class: "unseen" }, screen.title),
      live && scoreboard(live),
      corner,
    ),
    h(
      "main",
      { class: `${hasThumbs ? "thumbs" : ""} ${panel ? "with-panel" : ""}` },
      h(
        "div",
        { class: "room" },
        painting,
        state.device === "touch" && h("small", { class: "turn" }, say("page-turn")),
      ),
      surface(controls, panel !== null),
      hasThumbs && controls.fire && fireButton(sentence(controls.fire)),
      h(
        "div",
        { class: "captions" },
        h("div", { class: "ticker", role: "log", "aria-label": say("chat-title") }, ticker),
        live?.figures && h("div", { class: "ticker" }, h("p", {}, live.figures)),
        controls && isNew(controls, now) && h("div", { class: "lesson" }, howToSteer(controls)),
      ),
      skip && !isHeld && h("div", { class: "skip" }, button(skip, "beside")),
      isHeld && h("div", { class: "hold" }, h("p", { class: "call" }, live?.interruption), buttons),
      panel && tools(panel, screen.offers),
      invite && draw({ invite }, screen),
    ),
    !controls &&
      !isHeld &&
      !isScreen &&
      h("footer", {}, live?.progress && progress(live.progress), backing ? draw({ backing }, screen) : buttons),
  ];
}

/** @param {Live} live */
function scoreboard({ players, asides }) {
  const list = h("ul", { class: players.length > 2 ? "crowded" : "" }, players.map(chip));
  return h("div", { class: "scoreboard" }, list, h("small", {}, asides.filter(Boolean).join(" · ")));
}

/** @param {Label} label */
function label({ text, at: [x, y], color, is_badge, is_news }) {
  const isCaption = Math.abs(x - 0.5) < 0.02 && (is_badge || y < 0.06);
  const kind = `label ${is_badge ? "badge" : ""} ${is_news ? "news" : ""} ${isCaption ? "caption" : ""}`;
  // What is at the very edge is a gauge, and has no owner to keep clear of.
  const inwards = Math.abs(x - 0.5) > 0.48 ? 0 : Math.sign(0.5 - y);
  const style = { "--x": x, "--y": y, "--inwards": inwards, "--seat": css(color) };
  return h("span", { class: kind, dir: "auto", style }, text);
}

/** @type {(controls: Controls, now: number) => boolean} */
function isNew({ game }, now) {
  if (!recall(`shown-${game}`, "sessionStorage") && !firstMatches.has(game)) {
    firstMatches.set(game, now);
    remember(`shown-${game}`, "1", "sessionStorage");
  }
  return now < (firstMatches.get(game) ?? -Infinity) + LESSON_SECONDS;
}

/** @param {NonNullable<Live["progress"]>} progress */
function progress({ frame, last, time, speed }) {
  const onInput = (/** @type {Event} */ { currentTarget }) =>
    act("SeekTo", /** @type {HTMLInputElement} */ (currentTarget).value);
  const slider = h("input", {
    type: "range",
    max: last,
    value: frame,
    "aria-label": say("page-position"),
    "aria-valuetext": time,
    onInput,
  });
  return h("div", { class: "progress" }, slider, h("small", {}, time, speed !== 1 && ` ×${speed}`));
}

/** @type {(panel: Panel, offers: Offer[]) => Html} */
function tools({ facts, graph, gauges, tools, note }, offers) {
  /** @type {(offer: Offer, ...words: Html[]) => Html} */
  const press = ({ action }, ...words) =>
    h("button", { key: action, type: "button", "data-repeats": true, onClick: () => act(action) }, words);
  const tool = (/** @type {Panel["tools"][0]} */ { label, value, offers }) => {
    const words = [label, " ", value && h("small", {}, value)];
    if (offers.length === 1) return press(offers[0], words);
    return offers.length
      ? offers.map((offer) => press(offer, labelOf(offer), " ", h("small", {}, value)))
      : h("p", {}, words);
  };
  const inRows = tools.flatMap((tool) => tool.offers.map(({ action }) => action));
  const others = offers.filter(({ action, label }) => action.startsWith("Tool") && label && !inRows.includes(action));
  const highest = Math.max(1, ...graph);
  const line = h("polyline", { points: graph.map((figure, place) => `${place},${highest - figure}`).join(" ") });
  const frame = {
    viewBox: `0 0 ${Math.max(1, graph.length - 1)} ${highest}`,
    preserveAspectRatio: "none",
    "aria-hidden": true,
  };
  return h(
    "section",
    { class: "panel" },
    h("div", { class: "facts" }, [...facts, ...gauges].map(fact), h("svg", frame, line)),
    h(
      "div",
      { class: "tools" },
      tools.map(tool),
      others.map((offer) => press(offer, labelOf(offer))),
    ),
    h("small", {}, note),
  );
}

/** @param {Fact} fact */
function fact({ label, figure, whole, seat }) {
  const bar = whole !== null && h("i", { class: "bar", style: { "--share": figure / whole } });
  return h("p", { class: seat === null ? "" : `seat-${seat}` }, h("small", {}, label), " ", h("b", {}, figure), bar);
}
