// What is shown once the game has stopped, and the way back in.

import { run } from "./game.js";
import { door } from "./joining.js";
import { recall, remember } from "./storage.js";

const PATIENCE_MS = 10_000;
const RETRY_MS = 3000;

/** The server names this file's folder after the page that it has. */
const build = import.meta.url.split("/").at(-2);
const [heading, why, trying, again, lobby] = ["h1", "#why", "#trying", "button", "a"].map(
  (part) => /** @type {HTMLElement} */ (door.querySelector(`#ending ${part}`)),
);

/** @param {"why" | "crashed" | "older" | "unable" | "unloaded"} cause The id of what to say. */
export function stop(cause) {
  run(undefined);
  door.dataset.state = cause;
  dispatchEvent(new Event("arcade-stopped"));
  heading.focus();
  if (cause === "why" || cause === "unloaded") goBackIn(false);
}

/** @param {string} reason */
export function end(reason) {
  stop("why");
  why.textContent = reason;
}

/** A refused WebSocket gives no reason, so the server is asked. If it has none, it says which page it has. */
export async function check() {
  try {
    const headers = { "arcade-origin": location.origin };
    const answer = await fetch("_page/check", { headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    const body = await answer.text();
    if (answer.ok && /^[0-9a-f]+$/.test(body) && body !== build) renew(body);
    // A proxy's own error may look like the server's.
    return { status: answer.status, body: answer.headers.has("arcade-notice") ? body : "" };
  } catch {
    return { status: 0, body: "" };
  }
}

/** Once for each page that a server has, in case something on the way keeps the old one. @param {string} newer */
function renew(newer) {
  if (recall("renewed", "sessionStorage") !== newer && remember("renewed", newer, "sessionStorage")) location.reload();
  else stop("older");
}

/**
 * Waits for a server that is away, and loads the page again when it is back. One that is there and refuses is left alone.
 * @param {boolean} isWanted Even if the server has been there all along.
 */
async function goBackIn(isWanted) {
  const { status, body } = await check();
  const isAway = status === 0 || status === 429 || status >= 500 || (status === 404 && !body);
  if (isAway) setTimeout(goBackIn, RETRY_MS, true);
  else if (isWanted) location.reload();
  trying.textContent = isAway ? (trying.dataset.text ?? "") : "";
}

// Loading the page from a server that is away would lead to the browser's own error, with no way back.
again.onclick = () => trying.textContent || goBackIn(true);
lobby.setAttribute("href", `./${location.search}`);
