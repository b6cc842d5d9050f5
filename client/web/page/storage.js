// What outlasts the page: settings, who this tab plays as, downloads and the clipboard.

/** A tab holds its player this long after it last said so. A hidden one may be woken only once a minute. */
const LEASE_MS = 90_000;
const RENEW_MS = 10_000;

/** The format's version, and the sub-path, since one origin may have several servers. */
const prefix = `arcade.1:${new URL(".", location.href).pathname}:`;

/** @type {(name: string, store?: "localStorage" | "sessionStorage") => string | undefined} */
export function recall(name, store = "localStorage") {
  try {
    return window[store].getItem(prefix + name) ?? undefined;
  } catch {
    return undefined;
  }
}

/** @type {(name: string, text: string, store?: "localStorage" | "sessionStorage") => boolean} */
export function remember(name, text, store = "localStorage") {
  try {
    window[store].setItem(prefix + name, text);
    return true;
  } catch {
    return false;
  }
}

/** The player that this tab was before a reload, or else the first that no other tab is. */
function claimPlayer() {
  const isFree = (/** @type {number} */ player) => !(Number(recall(`lease-${player}`)) > Date.now());
  const before = Number(recall("player", "sessionStorage"));
  // A duplicated tab starts with a copy of that. One that crashed or was put to sleep never gave its lease back.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isSameTab = arrival?.type === "reload" || Reflect.get(document, "wasDiscarded");
  if (before && (isSameTab || isFree(before))) return before;
  let player = 1;
  while (!isFree(player)) player += 1;
  return player;
}

const player = claimPlayer();
const renew = () => remember(`lease-${player}`, String(Date.now() + LEASE_MS));
remember("player", String(player), "sessionStorage");
renew();
setInterval(renew, RENEW_MS);
addEventListener("pagehide", () => remember(`lease-${player}`, "0"));

/** Ends the names of the secrets that are kept for the server that has answered. The first one here has no need of it. */
let suffix = "";

/**
 * Says whether this browser has played at this address before, but never on this server.
 * @param {string} identity
 */
export function meet(identity) {
  if (!recall("server")) remember("server", identity);
  suffix = (recall("server") ?? identity) === identity ? "" : `@${identity}`;
  return suffix !== "" && !token();
}

export function token() {
  return recall(`token-${player}${suffix}`);
}

/** @param {string} token */
export function keepToken(token) {
  remember(`token-${player}${suffix}`, token);
}

/** Kept only by this tab, so that a reload does not spend the seat's half minute on typing it. */
export function password() {
  return recall(`password${suffix}`, "sessionStorage") || undefined;
}

/** @param {string} password */
export function keepPassword(password) {
  remember(`password${suffix}`, password, "sessionStorage");
}

/** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

/**
 * Plain http has no `navigator.clipboard`.
 * @param {string} text
 */
export function copy(text) {
  const source = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  document.body.append(source);
  source.select();
  document.execCommand("copy");
  source.remove();
}

/**
 * Local time, in the one order that reads the same in every language.
 * @param {number} seconds Since 1970.
 */
export function formatDate(seconds) {
  return new Date(seconds * 1000).toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
}
