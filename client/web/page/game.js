// The one way into the module, and what is shown once there is none.

/** @typedef {import("./module.js").Arcade} Arcade */
/** @typedef {(arcade: Arcade) => void} Deed */
/** @typedef {{ arcade: Arcade, settle: Deed, draw: Deed }} Game */

/** @type {Game | undefined} */
let running;
const notice = find("aside");

/** @type {(selector: string) => HTMLElement} */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {number} color */
export function css(color) {
  return `#${color.toString(16).padStart(6, "0")}`;
}

/** @param {Game} game */
export function begin(game) {
  if (notice.dataset.state !== "loading") return;
  running = game;
  notice.dataset.state = "running";
}

/**
 * Reports something that can wait for the next frame to be seen.
 * @param {Deed} deed
 */
export function act(deed) {
  guarded(deed);
  guarded((arcade) => running?.settle(arcade));
}

/**
 * Reports what the user did. A phone shows its keyboard only if the field appears before the tap is over.
 * @param {Deed} deed
 */
export function respond(deed) {
  act(deed);
  guarded((arcade) => running?.draw(arcade));
}

/** @param {"why" | "crashed" | "older" | "unable" | "unloaded"} state The id of what to say. */
export function stop(state) {
  running = undefined;
  notice.dataset.state = state;
  dispatchEvent(new Event("arcade-stopped"));
}

/** @param {string} why */
export function end(why) {
  find("#why").textContent = why;
  stop("why");
}

export function isRunning() {
  return running !== undefined;
}

/** @param {Deed} deed */
function guarded(deed) {
  try {
    if (running) deed(running.arcade);
  } catch (error) {
    console.error(error);
    stop("crashed");
  }
}
