// Loads the module, and keeps its time.

import { describe, fit, follow } from "./canvas.js";
import { hangUp } from "./connection.js";
import { arrange, translate } from "./controls.js";
import { keepUp } from "./field.js";
import { act, begin, find, isRunning, respond, stop } from "./game.js";
import { listen, pollGamepads } from "./input.js";
import load, { Arcade } from "./module.js";
import * as speaker from "./speaker.js";
import { listenToThumbs, pollThumbs } from "./touch.js";

/** Seconds of sound that outlast the call to a hidden tab. */
const CALL = 1.5;

const query = new URLSearchParams(location.search);
const watches = query.has("watch");
let timer = 0;
/** A hidden tab that others would wait for hangs up, so that they are told. */
let isAway = false;

/** @param {Arcade} arcade */
function settle(arcade) {
  clearTimeout(timer);
  if (isAway) return;
  const wait = arcade.advance(speaker.isOn());
  const isCalled = arcade.takeBell() && document.hidden;
  if (isCalled) document.title = arcade.say("page-called");
  speaker.feed(arcade, isCalled ? CALL : 0);
  isAway = document.hidden && arcade.wouldBeMissed();
  if (isAway) hangUp();
  else if (wait !== undefined) timer = setTimeout(act, Math.ceil(wait), () => {});
}

/** @param {Arcade} arcade */
function draw(arcade) {
  const surroundings = arcade.draw();
  if (!surroundings) return;
  describe();
  arrange(arcade, JSON.parse(surroundings));
}

/** @param {number} now */
function nextFrame(now) {
  if (keepUp(now)) fit();
  respond((arcade) => {
    pollGamepads(arcade);
    pollThumbs(arcade);
  });
  if (isRunning()) requestAnimationFrame(nextFrame);
}

/** @param {Arcade} arcade */
function followVisibility(arcade) {
  if (document.hidden) return arcade.setHidden(true);
  document.title = "arcade";
  if (isAway) arcade.disconnected();
  isAway = false;
  arcade.setHidden(false);
  if (watches) navigator.wakeLock?.request().catch(() => {});
}

async function start() {
  find("aside").dataset.state = "loading";
  if (!globalThis.WebAssembly) return stop("unable");
  try {
    await load({ module_or_path: new URL("module.wasm", import.meta.url) });
  } catch (error) {
    console.error(error);
    return stop(error instanceof WebAssembly.CompileError ? "unable" : "unloaded");
  }
  const code = location.pathname.split("/").pop() ?? "";
  const page = new URL(".", location.origin + location.pathname).href;
  const arcade = new Arcade(page, code, query.get("name"), watches, navigator.languages.join());
  translate(arcade);
  begin({ arcade, settle, draw });
  follow();
  listen();
  listenToThumbs();
  document.addEventListener("visibilitychange", () => act(followVisibility));
  // A tab that is closing cannot download a board, so the browser asks first.
  addEventListener("beforeunload", (event) => act((arcade) => arcade.hasWork() && event.preventDefault()));
  act(followVisibility);
  nextFrame(0);
}

document.documentElement.classList.toggle("watching", watches);
find("#again").onclick = () => location.reload();
find("aside a").setAttribute("href", `./${location.search}`);
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("arcade-stopped", () => {
  hangUp();
  find("#again").focus();
});
start().catch((error) => {
  console.error(error);
  stop("crashed");
});
