// Each kind of block as HTML.

import { act, say, state } from "./game.js";
import { list, toggles } from "./items.js";
import { button, chip, find, howToSteer, isCutOff, keyList, mark, name, paragraph, qrCode, sentence } from "./parts.js";
import { h } from "./preact.js";
import { table } from "./tables.js";

/**
 * @import { Block, Blocks, Card, Description, Offer, Remark } from "./description.js"
 * @import { Html } from "./parts.js"
 */

const REMARKS_SHOWN = 50;

/** @type {{ [Kind in keyof Blocks]: (content: Blocks[Kind], screen: Description) => Html }} */
const KINDS = {
  logo: (text) =>
    h(
      "h2",
      { class: "logo", "aria-label": text },
      [...text].map((letter) => h("span", {}, letter)),
    ),
  verdict: (text) => h("h2", { class: "verdict" }, text),
  passage: paragraph,
  record: ({ label, text }) => h("p", { class: "record" }, h("small", {}, label), " ", text),
  names: ({ label, names, count }) => {
    const more = count > names.length && ` +${count - names.length}`;
    return h(
      "p",
      { class: "names" },
      count > 0 && [h("b", {}, label), " ", names.flatMap((it) => [", ", name(it)]).slice(1), more],
    );
  },
  table,
  standings: (standings) =>
    h("section", { class: "standings", "aria-label": say("standings-title") }, table(standings)),
  podium: (places) => {
    const step = (/** @type {typeof places[0]} */ { place, name: text, is_own }) =>
      h("li", { class: `place-${place} ${is_own ? "own" : ""}` }, name(text), h("b", {}, place));
    return h("ol", { class: "podium" }, places.map(step));
  },
  "line-up": (players) => h("ul", { class: "line-up" }, players.map(chip)),
  backing: ({ label, choices }) => {
    /** @type {(choice: typeof choices[0]) => Html} */
    const choice = ({ action, player }) =>
      h(
        "button",
        { type: "button", "aria-pressed": player.is_favourite, onClick: () => act(action) },
        mark(player.mark),
        " ",
        name(player.name),
      );
    return h("fieldset", { class: "backing" }, h("legend", {}, sentence(label)), choices.map(choice));
  },
  rules: ({ text, options }) =>
    h(
      "section",
      { class: "rules" },
      h("h2", { class: "heading" }, say("page-rules")),
      h("p", {}, text),
      h("small", {}, options),
    ),
  controls: (controls) => howToSteer(controls),
  pad: (own) =>
    h(
      "section",
      { class: `identity ${own.mark ? `seat-${own.mark.hue}` : ""}` },
      h("h2", {}, own.mark && h("canvas", { class: "piece", "aria-hidden": true }), name(own.name)),
      noScreen(own),
    ),
  shortcuts: () => {
    const controls = state.outline.layers.map((layer) => find(layer, "controls")).find(Boolean);
    const keys = [...state.shortcuts, { key: "Esc", label: say("page-menu-key") }];
    return [controls && KINDS.controls(controls, state.outline.layers[0]), state.device === "keys" && keyList(keys)];
  },
  list: (items) => list(items),
  form: (items) => list(items, true),
  toggles: ({ label, toggles: all }) => toggles(label, all),
  cards: (cards) => h("ul", { class: `cards ${cards[0]?.players ? "" : "ballot"}` }, cards.map(card)),
  tabs: (offers) => tabs(offers, "tabs"),
  index: (offers) => tabs(offers, "tabs index"),
  entry: ({ label, text, is_secret }) => {
    const kind = is_secret ? { type: "password" } : { autocomplete: "off", dir: /** @type {const} */ ("auto") };
    return h(
      "label",
      { class: "entry" },
      label,
      h("input", { name: "entry", defaultValue: text, enterKeyHint: "send", ...kind }),
    );
  },
  invite: ({ notes, text, link, is_pressing, offers }) => {
    const shown = offers.filter(({ rank }) => rank !== "unlisted");
    const words = text && [
      h("h2", { class: "heading" }, say("page-invite")),
      notes.map(paragraph),
      h("p", { class: "link" }, text),
    ];
    const kind = `invite ${is_pressing ? "pressing" : ""} ${text ? "" : "bare"}`;
    return h(
      "section",
      { class: kind },
      link && qrCode(link),
      h(
        "div",
        {},
        words,
        h(
          "div",
          { class: "row" },
          shown.map((it) => button(it)),
        ),
      ),
    );
  },
  code: (link) => [qrCode(link), h("p", { class: "link" }, link)],
  chat: (chat, screen) => {
    const offer = screen.offers.find(({ action }) => action === "Chat");
    const lines = remarks(chat);
    const manner = { class: "log", role: /** @type {const} */ ("log"), "aria-label": say("chat-title") };
    const log = h("div", { ...manner, tabIndex: lines.length ? 0 : undefined }, h("div", {}, lines));
    return h("section", { class: "chat" }, log, offer && button({ ...offer, label: say("page-say") }));
  },
  field: () => null,
  preview: (game) => preview(game),
};

/** @type {(block: Block, screen: Description) => Html} */
export function draw(block, screen) {
  const [kind, content] = block === "shortcuts" ? [block] : Object.entries(block)[0];
  return /** @type {(content: unknown, screen: Description) => Html} */ (KINDS[/** @type {keyof Blocks} */ (kind)])(
    content,
    screen,
  );
}

/** @param {Blocks["pad"]} pad */
export function noScreen({ warning }) {
  const offer = state.outline.anywhere.find(({ action }) => action === "Pad");
  return warning && h("p", { class: "no-screen" }, warning, " ", offer && button(offer));
}

/** Oldest first. @type {(chat: Blocks["chat"], since?: number) => Html[]} */
export function remarks({ talk, news }, since = 0) {
  const time = (/** @type {Remark} */ { at }) => at.secs + at.nanos / 1e9;
  const line = (/** @type {Remark} */ remark) => {
    const kind = !remark.from ? "muted" : news.includes(remark) ? "cheer" : "";
    const speaker = remark.from && [h("b", {}, name(remark.from), ":"), " "];
    return h("p", { key: `${time(remark)} ${remark.from} ${remark.text}`, class: kind }, speaker, name(remark.text));
  };
  const recent = [...talk.slice(0, REMARKS_SHOWN), ...news].reverse().filter((remark) => time(remark) >= since);
  return recent.sort((a, b) => time(a) - time(b)).map(line);
}

/** @param {Card} card */
function card(card) {
  const { action, game, title, about, players, best, votes, voters, is_chosen } = card;
  const count = players
    ? [`${players} ${say("page-players")}`, best].filter(Boolean).join(" · ")
    : [votes > 0 && h("b", { class: "votes" }, votes), " ", name(voters)];
  const words = h(
    "span",
    {},
    h("b", {}, title),
    " ",
    h("small", {}, about),
    " ",
    h("small", { class: "count" }, count),
  );
  const whole = { type: "button", "aria-pressed": is_chosen, disabled: isCutOff(card), onClick: () => act(action) };
  return h("li", { key: action }, h("button", whole, preview(game), words));
}

/** @param {string} game */
function preview(game) {
  return h("canvas", { key: game, class: "preview", "data-game": game, "aria-hidden": true });
}

/** @type {(offers: Offer[], kind: string) => Html} */
function tabs(offers, kind) {
  const tab = (/** @type {Offer} */ { action, label, rank }) =>
    h(
      "button",
      { key: action, type: "button", "aria-pressed": rank === "main", onClick: () => act(action) },
      name(label),
    );
  return h("div", { class: kind }, offers.map(tab));
}
