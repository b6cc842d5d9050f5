// The outline as a page: the screen in sight, the dialogs over it, and the menu.

import { draw } from "./blocks.js";
import { field } from "./field.js";
import { act, say, state, update } from "./game.js";
import { pad } from "./pad.js";
import { button, find, iconButton, isCutOff, labelOf, sentence } from "./parts.js";
import { h } from "./preact.js";
import { isSettling } from "./steadiness.js";
import { isScreen } from "./storage.js";

/**
 * @import { Block, Description, Offer } from "./description.js"
 * @import { Html } from "./parts.js"
 */

const MOST_BESIDE = 3;
/** On a wide screen these have a column of their own. */
const ASIDES = ["invite", "standings", "chat"];
/** Under the question for a password, which comes before any screen. @type {Description} */
const BACKDROP = {
  serial: 0,
  name: "connecting",
  kind: "page",
  title: "",
  status: "",
  blocks: [{ logo: "arcade" }],
  footnote: "",
  offers: [],
};

/** The lowest that no other hides, and those over it. */
export function inSight() {
  const layers = [BACKDROP, ...state.outline.layers];
  return layers.slice(layers.map(({ kind }) => kind !== "dialog" && kind !== "line").lastIndexOf(true));
}

/** The same for as long as it is the same screen. @param {Description} screen */
export function keyOf({ serial, name }) {
  return `${serial} ${name}`;
}

export function page() {
  const [screen, ...dialogs] = inSight();
  const openMenu = () => update({ isMenuOpen: true });
  // While one thumb steers, a tap with the other makes no click.
  const onPointerUp = (/** @type {PointerEvent} */ { isPrimary }) => isPrimary || openMenu();
  const menuButton = iconButton("menu", say("page-menu"), openMenu, { "aria-haspopup": "dialog", onPointerUp });
  const turn = state.outline.anywhere.find(({ action }) => action === "Pad");
  const own = screen.kind === "field" && find(screen, "pad");
  const tools = [
    turn && iconButton(state.about.role === "pad" ? "whole" : "pad", labelOf(turn), () => act("Pad")),
    menuButton,
  ];
  const body = own ? pad(screen, own, tools) : screen.kind === "field" ? field(screen, tools) : whole(screen, tools);
  const kind = `layer ${screen.kind} on-${screen.name}`;
  const isCovered = dialogs.length > 0 || state.isMenuOpen;
  return [
    h(
      "div",
      { key: keyOf(screen), class: own ? `pad seat-${own.mark?.hue} ${kind}` : kind },
      body,
      !isCovered && notices(),
      isScreen && foot(screen),
    ),
    dialogs.map((over) => dialog(over, over === dialogs.at(-1))),
    state.isMenuOpen && menu(screen),
  ];
}

/** At the foot of a big screen. @param {Description} screen */
function foot({ footnote }) {
  return [
    footnote && h("p", { class: "away", role: "status" }, footnote),
    h("p", { class: "hush" }, say("page-hushed")),
  ];
}

/** @type {(screen: Description, tools: Html) => Html} */
function whole(screen, tools) {
  const [title, ...smallPrint] = (screen.title || (find(screen, "code") ? say("hint-code") : "arcade")).split(" · ");
  const back = !isScreen && screen.offers.find(({ action }) => action === "Back");
  const heading = h("h1", { tabIndex: -1 }, title, " ", h("small", {}, smallPrint.join(" · ")));
  const isAside = (/** @type {Block} */ block) => ASIDES.includes(Object.keys(block)[0]);
  const blocks = (/** @type {Block[]} */ some) => some.map((block) => draw(block, screen));
  const asides = screen.blocks.filter(isAside);
  const { main, beside } = arrange(screen);
  return [
    h(
      "header",
      {},
      back && iconButton("back", labelOf(back), () => act("Back")),
      heading,
      h("small", {}, screen.status),
      tools,
    ),
    h(
      "main",
      {},
      h(
        "div",
        { class: "blocks" },
        blocks(screen.blocks.filter((block) => !isAside(block))),
        !isScreen && h("small", {}, screen.footnote),
      ),
      asides.length > 0 && h("div", { class: "asides" }, blocks(asides)),
    ),
    h(
      "footer",
      {},
      h(
        "div",
        { class: "row" },
        beside.map((offer) => button(offer)),
      ),
      main && button(main, "main"),
    ),
  ];
}

/** @type {(screen: Description, isOnTop: boolean) => Html} */
function dialog(screen, isOnTop) {
  const submit = screen.offers.find(({ action }) => action === "Confirm");
  const onSubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    act("Confirm", String(new FormData(/** @type {HTMLFormElement} */ (event.currentTarget)).get("entry") ?? ""));
  };
  const answers = screen.offers.filter(
    ({ rank, action }) => rank === "main" || (rank === "beside" && action !== "Back"),
  );
  const buttons = answers.map((offer) =>
    offer === submit ? h("button", { class: "main" }, labelOf(offer)) : button(offer, offer.rank),
  );
  const cheers = h(
    "div",
    { class: "row cheers" },
    screen.offers.filter(isCheer).map((offer) => button(offer)),
  );
  const title = screen.title || find(screen, "entry")?.label || find(screen, "passage")?.text || "";
  // The password is asked for with nothing under it, and so with nothing to go back to.
  const close = state.outline.layers[0] === screen ? undefined : () => act("Back");
  const form = h(
    "form",
    { onSubmit },
    screen.blocks.map((block) => draw(block, screen)),
    h("div", { class: "row answers" }, buttons),
    cheers,
  );
  const hasCross = screen.offers.some(({ action, rank }) => action === "Back" && rank !== "unlisted");
  return sheet(keyOf(screen), { title, showsTitle: screen.title !== "", close, hasCross, holdsWork: Boolean(submit) }, [
    form,
    isOnTop && notices(),
  ]);
}

/** @param {Description} screen */
function menu(screen) {
  const close = () => update({ isMenuOpen: false });
  /** @type {(offer: Offer) => Html} */
  const choice = (offer) => {
    const onClick = () => {
      state.isMenuOpen = false;
      act(offer.action);
      close();
    };
    return h(
      "button",
      { key: offer.action + offer.label, type: "button", disabled: isCutOff(offer), onClick },
      labelOf(offer),
    );
  };
  const all = [...arrange(screen).rest, ...state.outline.anywhere.filter(({ rank }) => rank === "rare")];
  const [leaving, staying] = [true, false].map((leaves) =>
    all.filter((it) => !isCheer(it) && (it.action === "Back") === leaves),
  );
  const toggle = () =>
    (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).finally(
      close,
    );
  const fullScreen =
    document.fullscreenEnabled && h("button", { type: "button", onClick: toggle }, say("page-full-screen"));
  const contents = [
    h("div", { class: "row cheers" }, all.filter(isCheer).map(choice)),
    h("div", { class: "choices" }, staying.map(choice), fullScreen, !isScreen && leaving.map(choice)),
  ];
  return sheet(
    "menu",
    { title: say("page-menu"), showsTitle: true, close, hasCross: true, holdsWork: false },
    contents,
  );
}

/**
 * @param {string} key
 * @param {{ title: string, showsTitle: boolean, close?: () => void, hasCross: boolean, holdsWork: boolean }} manner
 * @param {Html} contents
 */
function sheet(key, { title, showsTitle, close, hasCross, holdsWork }, contents) {
  const onCancel = (/** @type {Event} */ event) => {
    event.preventDefault();
    close?.();
  };
  // A click on the backdrop comes to the dialog itself.
  const onClick = (/** @type {Event} */ { target, currentTarget }) =>
    target === currentTarget && !holdsWork && !isSettling() && close?.();
  const heading = h("h2", { tabIndex: -1, class: showsTitle ? "" : "unseen" }, sentence(title));
  const top = h("div", { class: "top" }, heading, hasCross && close && iconButton("close", say("page-close"), close));
  // A browser may close it without asking. If its screen is still there, it opens again.
  const onClose = () => update({});
  return h(
    "dialog",
    { key, "aria-label": title, onCancel, onClose, onClick },
    h("div", { class: "layer sheet" }, top, contents),
  );
}

/** What is said over any screen. A dialog hides all else from a screen reader, so it goes in the one on top. */
function notices() {
  const [{ alarm, outage }, { message }] = [state.outline, state.about];
  /** @type {(text: string | null, kind: string, advice?: string) => Html} */
  const notice = (text, kind, advice) =>
    text &&
    h("p", { key: text.replace(/[━·]/g, ""), class: kind, role: "alert" }, text, " ", advice && h("small", {}, advice));
  return h(
    "div",
    { class: "notices" },
    notice(outage, "outage", say("page-outage")),
    alarm && h("div", { role: "alert" }, h("button", { type: "button", class: "outage", onClick: backToMatch }, alarm)),
    notice(message, ""),
  );
}

function backToMatch() {
  for (let over = state.outline.layers.length - 1; over > 0; over -= 1) act("Back");
}

/**
 * One large action, a few beside it, and the rest for the menu. A field has only the menu.
 * @param {Description} screen
 */
function arrange({ kind, offers }) {
  const listed = offers.filter(({ rank, action }) => rank !== "unlisted" && !/^(Tool|NextFavourite)/.test(action));
  const prominent = kind === "field" || isScreen ? [] : listed;
  const main = prominent.find(({ rank }) => rank === "main");
  const beside = prominent.filter(({ rank }) => rank === "beside").slice(0, MOST_BESIDE);
  return { main, beside, rest: listed.filter((offer) => offer !== main && !beside.includes(offer)) };
}

/** @param {Offer} offer */
function isCheer({ action }) {
  return action.startsWith("React");
}
