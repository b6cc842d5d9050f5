// The first screen: who invites, a name, and one button. It works while the module is still on its way.

import "./gamepad.js";
import { isScreen, linkCode, query, recall, remember } from "./storage.js";

export const door = /** @type {HTMLElement} */ (document.querySelector("#door"));
const form = /** @type {HTMLFormElement} */ (door.querySelector("form"));
const [heading, input, fault] = ["h1", "input", "[role=alert]"].map((part) => form.querySelector(part));

/** What the user answers, or nothing for someone who need not be asked. @type {Promise<string | undefined>} */
export const firstName = isKnown() ? skip() : askName("");

/** @type {(why: string) => Promise<string>} */
export function askName(why) {
  const field = /** @type {HTMLInputElement} */ (input);
  door.dataset.state = "asking";
  fault?.replaceChildren(why);
  if (why) field.focus();
  else if (linkCode) sayWhoInvites();
  return new Promise((resolve) => {
    form.onsubmit = () => {
      door.dataset.state = "loading";
      remember("has-joined", "1", "sessionStorage");
      resolve(field.value);
    };
  });
}

function isKnown() {
  const hasName = /^name *= *"[^"]/m.test(recall("config.toml") ?? "");
  return isScreen || hasName || Boolean(query.get("name")?.trim() || recall("has-joined", "sessionStorage"));
}

async function skip() {
  door.dataset.state = "loading";
  return undefined;
}

async function sayWhoInvites() {
  const answer = await fetch("_page/invitation", { headers: { "arcade-code": linkCode } }).catch(() => {});
  if (answer?.status === 200) heading?.replaceChildren(await answer.text());
}
