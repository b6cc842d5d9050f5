// A match on a pad: the player's colour, one place to steer and one to fire, each too large to miss.

import { draw, noScreen } from "./blocks.js";
import { say, state } from "./game.js";
import { button, find, isProminent, sentence } from "./parts.js";
import { h } from "./preact.js";
import { fireButton, surface } from "./thumbs.js";

/**
 * @import { Description, Pad } from "./description.js"
 * @import { Html } from "./parts.js"
 */

/** @type {(screen: Description, own: Pad, tools: Html) => Html} */
export function pad(screen, own, tools) {
  const [live] = state.overlay;
  const [controls, backing] = [find(screen, "controls"), find(screen, "backing")];
  const score = live?.players.find(({ mark, score }) => mark.hue === own.mark?.hue && score !== null)?.score;
  const buttons = screen.offers.filter(isProminent).map((offer) => button(offer, offer.rank));
  const isHeld = Boolean(live?.interruption) && !state.outline.outage;
  const steering = controls && [
    h(
      "div",
      { class: "steering" },
      h("canvas", { class: "piece", "aria-hidden": true }),
      h("b", { class: "call" }, live?.countdown ?? own.job),
      h("p", {}, say(`gesture-pad-${controls.thumb}`)),
      surface(controls, false),
    ),
    controls.fire && fireButton(sentence(controls.fire)),
  ];
  return [
    h("header", {}, h("h1", {}, h("bdi", {}, own.name), " ", h("strong", {}, score)), tools),
    h(
      "main",
      {},
      steering ?? h("div", { class: "blocks" }, backing ? draw({ backing }, screen) : buttons),
      isHeld &&
        h("div", { class: "hold" }, h("p", { class: "call" }, live?.interruption), h("div", { class: "row" }, buttons)),
    ),
    own.warning && h("footer", {}, noScreen(own)),
  ];
}
