// Loads the module, and keeps its time.

import { css, keepUp, paintField, paintPiece, paintPreviews } from "./canvas.js";
import { line } from "./connection.js";
import { end, stop } from "./ending.js";
import { reopenPictures } from "./files.js";
import { announce, arrive, keepFocus, leave } from "./focus.js";
import { ask, isRunning, noteDevice, report, respond, run, state, update } from "./game.js";
import { gamepads } from "./gamepad.js";
import { followScreens } from "./history.js";
import { askName, door, firstName } from "./joining.js";
import { goBack, listenToKeys, proceed } from "./keyboard.js";
import load, { Arcade } from "./module.js";
import { find } from "./parts.js";
import { claimPlayer, keeper } from "./player.js";
import { render } from "./preact.js";
import { inSight, keyOf, page } from "./screen.js";
import { seatGamepads } from "./seats.js";
import * as speaker from "./speaker.js";
import { notePlay, steady } from "./steadiness.js";
import { isScreen, linkCode, query, recall } from "./storage.js";
import { pollThumbs } from "./thumbs.js";

/** @import { Sight, Visit } from "./description.js" */

/** Seconds of sound that outlast the call to a hidden tab. */
const CALL = 1.5;
const VIBRATION_MS = 20;

const root = document.documentElement;
const app = /** @type {HTMLElement} */ (document.querySelector("#app"));
const link = { ...line(report), ...keeper(), end };
let timer = 0;
/** A hidden tab that others would wait for hangs up, so that they are told. */
let isAway = false;
/** The key of the screen on top. */
let shown = "";
let lastSight = "";

/** @param {Arcade} arcade */
function settle(arcade) {
  clearTimeout(timer);
  if (isAway) return;
  const wait = arcade.advance(speaker.isOn());
  const isCalled = arcade.takeBell() && document.hidden;
  if (isCalled) document.title = arcade.say("page-called");
  if (arcade.takeHit() && state.device === "touch" && speaker.isOn()) navigator.vibrate?.(VIBRATION_MS);
  root.classList.toggle("hushed", !speaker.isOn());
  speaker.feed(arcade, isCalled ? CALL : 0);
  isAway = document.hidden && arcade.wouldBeMissed();
  if (isAway) link.hangUp();
  else if (wait !== undefined) timer = setTimeout(report, Math.ceil(wait), () => {});
}

/** @param {Arcade} arcade */
function draw(arcade) {
  const sight = arcade.sight() ?? lastSight;
  if (sight !== lastSight) take(JSON.parse((lastSight = sight)));
  if (state.isStale) show();
  if (paintField(arcade)) {
    render(page(), app);
    steady(false);
    announce(inSight()[0]);
  }
}

/** @param {Sight} sight */
function take([outline, about, colors, shortcuts]) {
  const [before, now] = [state.outline, outline].map(({ layers }) => layers.map(keyOf).join());
  // A match that begins is not to be missed under the menu.
  if (before !== now && state.isMenuOpen) queueMicrotask(() => update({ isMenuOpen: false }));
  const hasBegun = outline.layers[0]?.name === "match" && state.outline.layers[0]?.name !== "match";
  if (hasBegun && about.message === state.about.message) queueMicrotask(() => report((arcade) => arcade.dropMessage()));
  root.classList.toggle("is-pad", about.role === "pad");
  if (about.language !== root.lang) root.lang = about.language;
  Object.assign(state, { outline, about, shortcuts: shortcuts ?? [], isStale: true });
  for (const [name, color] of Object.entries(colors)) {
    if (Array.isArray(color)) color.forEach((own, seat) => root.style.setProperty(`--seat-${seat}`, css(own)));
    else root.style.setProperty(`--${name}`, css(color));
  }
  root.style.colorScheme = Number(colors.background) > Number(colors.text) ? "light" : "dark";
}

function show() {
  const top = state.outline.layers[state.outline.layers.length - 1];
  const key = state.isMenuOpen ? "menu" : keyOf(top);
  const isNew = key !== shown;
  state.isStale = false;
  if (isNew) leave(shown);
  render(page(), app);
  for (const dialog of app.querySelectorAll("dialog")) if (!dialog.open) dialog.showModal();
  if (isNew) arrive((shown = key), state.outline.layers.map(keyOf));
  if (isScreen) shrinkToFit();
  ask(paintPiece);
  keepFocus();
  steady(isNew);
  announce(top);
  followScreens(isNew);
  if (!document.hidden) document.title = [top.title.split(" · ")[0], "arcade"].filter(Boolean).join(" · ");
}

/** Nobody scrolls a television. */
function shrinkToFit() {
  for (const size of [1, 0.9, 0.8, 0.7, 0.6]) {
    root.style.setProperty("--size", String(size));
    if (root.scrollHeight <= innerHeight) break;
  }
}

/** @param {number} now */
function nextFrame(now) {
  keepUp(now);
  respond(pollThumbs);
  if (isScreen) ask(() => seatGamepads(visit));
  if (state.outline.layers.some((layer) => find(layer, "cards"))) ask(paintPreviews);
  if (isRunning()) requestAnimationFrame(nextFrame);
}

function followVisibility() {
  if (!document.hidden) {
    if (isAway) ask((arcade) => arcade.disconnected());
    isAway = false;
    stayAwake();
  } else ask((arcade) => arcade.letGo());
  update({});
}

/** Whoever waits for a friend, or plays by gamepad, touches nothing for a long time. Plain http has no such lock. */
function stayAwake() {
  navigator.wakeLock?.request().catch(() => {});
}

function listen() {
  for (const gesture of ["keydown", "pointerup", "touchend"]) addEventListener(gesture, speaker.switchOn, true);
  // Safari grants it only after a tap.
  addEventListener("pointerup", stayAwake, { once: true });
  addEventListener("pointerup", ({ pointerType }) => pointerType === "touch" && noteDevice("touch"));
  addEventListener("resize", () => steady(false));
  listenToKeys();
  document.addEventListener("visibilitychange", followVisibility);
  // A tab that is closing cannot download a board, so the browser asks first.
  addEventListener("beforeunload", (event) => ask((arcade) => arcade.hasWork() && event.preventDefault()));
}

function listenToGamepads() {
  Object.assign(gamepads, { back: goBack, proceed, menu: () => update({ isMenuOpen: !state.isMenuOpen }) });
  gamepads.used = () => [speaker.switchOn(), noteDevice("gamepad")];
  gamepads.lean = (person, x, y, isFiring) => {
    const isSteering =
      !state.isMenuOpen &&
      !state.overlay[0]?.interruption &&
      Boolean(find(state.outline.layers.at(-1), "field") && find(state.outline.layers.at(-1), "controls"));
    if (isSteering && isFiring) notePlay();
    ask((arcade) => (isSteering ? arcade.lean(person + 1, x, y, isFiring) : arcade.lean(person + 1, 0, 0, false)));
    return isSteering;
  };
}

/** @type {(typed?: string) => Visit} */
function visit(typed) {
  const hasWatched = linkCode && recall("watched", "sessionStorage") === linkCode;
  return {
    link,
    hidesCode: query.has("nocode"),
    page: new URL(".", location.origin + location.pathname).href,
    code: linkCode,
    name: typed ?? query.get("name") ?? "",
    keepsName: typed !== undefined,
    role: isScreen ? "screen" : query.has("pad") ? "pad" : hasWatched ? "spectator" : "player",
    languages: navigator.languages.join(),
    prefersLight: matchMedia("(prefers-color-scheme: light)").matches,
    prefersStillness: matchMedia("(prefers-reduced-motion: reduce)").matches,
  };
}

/** A name that will not do is asked for again. @type {(typed: string | undefined) => Promise<Arcade>} */
async function enter(typed) {
  try {
    return new Arcade(visit(typed));
  } catch (why) {
    if (typeof why !== "string") throw why;
    return enter(await askName(why));
  }
}

async function start() {
  if (!globalThis.WebAssembly) return stop("unable");
  const prepared = Promise.all([claimPlayer(), reopenPictures()]);
  try {
    await load({ module_or_path: new URL("module.wasm", import.meta.url) });
  } catch (error) {
    console.error(error);
    return stop(error instanceof WebAssembly.CompileError ? "unable" : "unloaded");
  }
  await prepared;
  const arcade = await enter(await firstName);
  if (door.dataset.state !== "loading") return;
  door.dataset.state = "running";
  run({ arcade, settle, draw, crash: () => stop("crashed") });
  arcade.setHasKeys(state.device === "keys");
  listen();
  // A big screen's gamepads are players, and its browser may allow it sound unasked.
  gamepads.areSeated = isScreen;
  if (isScreen) speaker.switchOn();
  else listenToGamepads();
  followVisibility();
  nextFrame(0);
}

root.classList.toggle("big", isScreen);
door.dataset.started = "";
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("arcade-stopped", () => {
  link.hangUp();
  queueMicrotask(() => render(null, app));
});
start().catch((error) => {
  console.error(error);
  stop("crashed");
});
