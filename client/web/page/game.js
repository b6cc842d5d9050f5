// The one way into the module, and what the page knows just now.

/**
 * @import { Arcade } from "./module.js"
 * @import { About, Hint, Outline, Overlay } from "./description.js"
 * @typedef {"touch" | "keys" | "gamepad"} Device
 * @typedef {(arcade: Arcade) => void} Deed
 * @typedef {{ arcade: Arcade, settle: Deed, draw: Deed, crash: () => void }} Game
 */

/** @type {Game | undefined} */
let running;

export const state = {
  /** @type {Outline} */
  outline: { layers: [], anywhere: [], alarm: null, outage: null },
  /** @type {About} */
  about: { message: null, language: "", room: null, plays: null, role: "whole", hides_code: false },
  /** The keys of the match or the replay. @type {Hint[]} */
  shortcuts: [],
  /** @type {Overlay} */
  overlay: [null, [], null],
  isMenuOpen: false,
  /** What the user last played with. @type {Device} */
  device: matchMedia("(pointer: coarse)").matches ? "touch" : "keys",
  /** What opened the screen on top, for going forward to it again. */
  lastAction: "",
  /** Whether something here has changed since it was last shown. */
  isStale: true,
};

/** @param {Game | undefined} game */
export function run(game) {
  running = game;
}

export function isRunning() {
  return running !== undefined;
}

/**
 * Reports something that can wait for the next frame to be seen.
 * @param {Deed} deed
 */
export function report(deed) {
  ask(deed);
  ask((arcade) => running?.settle(arcade));
}

/**
 * Reports what the user did. A phone shows its keyboard only if the field appears before the tap is over.
 * @param {Deed} deed
 */
export function respond(deed) {
  report(deed);
  ask((arcade) => running?.draw(arcade));
}

/** Takes an action of the screen on top, and says whether it could. @type {(action: string, text?: string) => boolean} */
export function act(action, text = "") {
  let isTaken = false;
  state.lastAction = action;
  respond((arcade) => (isTaken = arcade.act(action, text)));
  return isTaken;
}

/** @param {Partial<typeof state>} change */
export function update(change) {
  Object.assign(state, change, { isStale: true });
  respond((arcade) => {
    arcade.setHidden(document.hidden || state.isMenuOpen);
    if (change.device === "keys") arcade.setHasKeys(true);
    if (change.isMenuOpen) arcade.letGo();
    arcade.stir();
  });
}

/** @param {Device} device */
export function noteDevice(device) {
  if (state.device !== device) update({ device });
}

/** @param {string} id */
export function say(id) {
  return ask((arcade) => arcade.say(id)) ?? "";
}

/**
 * @template T
 * @param {(arcade: Arcade) => T} question
 */
export function ask(question) {
  try {
    return running && question(running.arcade);
  } catch (error) {
    console.error(error);
    running?.crash();
    return undefined;
  }
}
