// The browser's Back and Forward move between screens. Each screen above the lobby, and the menu, has an entry of its own.

import { act, respond, state, update } from "./game.js";
import { isScreen, linkCode, remember } from "./storage.js";

/** @typedef {{ depth: number, room: string | null, openedBy: string }} Entry */

const MENU = "the menu";

/** While the browser is going back to an entry because its screens have closed. */
let isCatchingUp = false;

/** Comes after each change to the page. @param {boolean} isNewScreen */
export function followScreens(isNewScreen) {
  const { room, plays } = state.about;
  if (isCatchingUp || !["lobby", "waiting", "room", "match"].includes(base())) return;
  // A reload then comes back to the same room, and the same part in it.
  remember("watched", plays === false ? `${room}` : "", "sessionStorage");
  const [here, wanted] = [entry().depth, isScreen ? 0 : depth()];
  isCatchingUp = wanted < here;
  if (isCatchingUp) return history.go(wanted - here);
  const address = (/** @type {number} */ level) =>
    `./${isScreen ? linkCode : level > 0 ? (room ?? "") : ""}${search()}`;
  if (here === 0 || entry().room !== room || search() !== location.search) {
    const url = new URL(address(here), location.href).href;
    if (url !== location.href || entry().room !== room) history.replaceState({ ...entry(), room }, "", url);
  }
  const openedBy = state.isMenuOpen ? MENU : state.lastAction;
  // One screen has taken another's place.
  if (isNewScreen && wanted === here && openedBy !== "Back") history.replaceState({ ...entry(), openedBy }, "");
  for (let level = here + 1; level <= wanted; level += 1) {
    history.pushState({ depth: level, room, openedBy }, "", address(level));
  }
}

/** So that a reload comes back to the pad or the whole game, and shows a stream no code. */
function search() {
  const flags = { pad: state.about.role === "pad", nocode: state.about.hides_code };
  const others = location.search.split(/[?&]/).filter((part) => part && !Object.hasOwn(flags, part.split("=")[0]));
  const parts = [...Object.entries(flags).flatMap(([flag, isSet]) => (isSet ? [flag] : [])), ...others];
  return parts.length ? `?${parts.join("&")}` : "";
}

/** @returns {Entry} */
function entry() {
  return history.state ?? { depth: 0, room: null, openedBy: "" };
}

function base() {
  return state.about.room ? "room" : (state.outline.layers[0]?.name ?? "");
}

function depth() {
  return state.outline.layers.length - 1 + Number(state.about.room !== null) + Number(state.isMenuOpen);
}

addEventListener("popstate", () => {
  const { depth: asked, room, openedBy } = entry();
  if (isCatchingUp) isCatchingUp = false;
  else if (asked < depth() && state.isMenuOpen) update({ isMenuOpen: false, lastAction: "Back" });
  else if (asked < depth()) act("Back");
  else if (asked > depth() && room && !state.about.room) return respond((arcade) => arcade.enter(room));
  else if (asked > depth() && openedBy === MENU) update({ isMenuOpen: true });
  else if (asked > depth()) act(openedBy);
  followScreens(false);
});
