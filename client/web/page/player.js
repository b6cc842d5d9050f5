// Who this tab plays as. Each tab is one player, and a big screen is nobody.

import { isScreen, prefix, recall, remember } from "./storage.js";

/** How long a tab that seems to have a player is given to say so. One that was killed never gave it back. */
const ANSWER_MS = 1000;

const tabs = new BroadcastChannel(prefix);
/** 0 for nobody. */
let player = 0;
/**
 * Ends the names of the secrets that are kept for the server that has answered. The first one here has no need of it.
 */
let suffix = "";

/** The player that this tab was before a reload, or else the first that no other tab is. */
export async function claimPlayer() {
  if (isScreen) return;
  // A duplicated tab starts with a copy of that.
  const before = Number(recall("player", "sessionStorage"));
  let wanted = before && !(await isTaken(before)) ? before : 0;
  for (let next = 1; !wanted; next += 1) wanted = next === before || (await isTaken(next)) ? 0 : next;
  player = wanted;
  remember("player", String(player), "sessionStorage");
  remember(`lease-${player}`, "1");
  addEventListener("pagehide", () => remember(`lease-${player}`, "0"));
  tabs.addEventListener("message", ({ data }) => data.asked === player && tabs.postMessage({ held: player }));
}

/** @type {(asked: number) => Promise<boolean>} */
function isTaken(asked) {
  return new Promise((resolve) => {
    if (!Number(recall(`lease-${asked}`))) return resolve(false);
    tabs.addEventListener("message", ({ data }) => data.held === asked && resolve(true));
    tabs.postMessage({ asked });
    setTimeout(resolve, ANSWER_MS, false);
  });
}

/**
 * Says whether this browser has played at this address before, but never on this server.
 * @param {string} identity
 */
export function meet(identity) {
  if (!recall("server")) remember("server", identity);
  suffix = (recall("server") ?? identity) === identity ? "" : `@${identity}`;
  return suffix !== "" && player !== 0 && !keeper().token();
}

/** Of the token of this tab's player, or else of a `guest` who has no tab. */
export function keeper(guest = "") {
  const name = () => (guest || player) && `token-${guest || player}${suffix}`;
  return {
    token: () => (name() ? recall(`${name()}`) : undefined),
    keepToken: (/** @type {string} */ token) => void (name() && remember(`${name()}`, token)),
  };
}

/** Kept only by this tab, so that a reload does not spend the seat's half minute on typing it. */
export function password() {
  return recall(`password${suffix}`, "sessionStorage") || undefined;
}

/** @param {string} password */
export function keepPassword(password) {
  remember(`password${suffix}`, password, "sessionStorage");
}
