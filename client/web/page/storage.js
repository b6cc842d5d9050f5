// What outlasts the page, and who has opened it.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/** The format's version, and the sub-path, since one origin may have several servers. */
export const prefix = `arcade.1:${new URL(".", location.href).pathname}:`;
export const query = new URLSearchParams(location.search);
export const isScreen = query.has("watch");
export const linkCode = location.pathname.split("/").pop() ?? "";

/** @type {(name: string, store?: Store) => string | undefined} */
export function recall(name, store = "localStorage") {
  return tolerantly(() => window[store].getItem(prefix + name) ?? undefined);
}

/** @type {(name: string, text: string, store?: Store) => boolean} */
export function remember(name, text, store = "localStorage") {
  return tolerantly(() => window[store].setItem(prefix + name, text) ?? true) ?? false;
}

/** @type {(name: string, store?: Store) => void} */
export function forget(name, store = "localStorage") {
  tolerantly(() => window[store].removeItem(prefix + name));
}

/** The rest of each name that has this start. @type {(start: string, store?: Store) => string[]} */
export function namesAfter(start, store = "localStorage") {
  const keys = tolerantly(() => Object.keys(window[store])) ?? [];
  return keys.filter((key) => key.startsWith(prefix + start)).map((key) => key.slice((prefix + start).length));
}

/**
 * A browser may be full, or told to keep nothing.
 * @template T
 * @param {() => T} use
 */
function tolerantly(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
