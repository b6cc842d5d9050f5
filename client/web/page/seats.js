// Gamepads on a big screen. Each takes a seat at its first press, as a pad of its own with no page.

import { line } from "./connection.js";
import { say, state } from "./game.js";
import { A, LEAN, START, TRIGGER, leanOf } from "./gamepad.js";
import { Arcade } from "./module.js";
import { find } from "./parts.js";
import { keeper } from "./player.js";

/** @import { Outline, Sight, Visit } from "./description.js" */

/** Presses that were meant for a match do nothing for this long after it. */
const SETTLE_MS = 1500;
const VIBRATION = { duration: 60, strongMagnitude: 0.6 };

/** By the gamepads' numbers. @type {Map<number, Seat>} */
const seats = new Map();

/** The gamepads that had a button down in the last frame. @type {Set<number>} */
const pressed = new Set();

/** Comes before each frame. @param {() => Visit} visit The big screen's. */
export function seatGamepads(visit) {
  const [gamepads, { room }] = [navigator.getGamepads?.() ?? [], state.about];
  for (const [number, seat] of seats) if (!gamepads[number] || (room && room !== seat.room)) seat.close();
  for (const gamepad of gamepads.filter((it) => it !== null)) {
    const [{ index }, isDown] = [gamepad, gamepad.buttons.some((button) => button.pressed)];
    if (room && isDown && !pressed.has(index) && !seats.has(index)) seats.set(index, new Seat(gamepad, room, visit()));
    if (isDown) pressed.add(index);
    else pressed.delete(index);
    seats.get(index)?.follow(gamepad);
  }
}

addEventListener("arcade-stopped", () => seats.forEach((seat) => seat.close()));

class Seat {
  /** @param {Gamepad} gamepad @param {string} room @param {Visit} visit */
  constructor({ index, buttons }, room, visit) {
    this.number = index;
    this.room = room;
    /** The press that took the seat does nothing else. */
    this.down = buttons.map(({ pressed }) => pressed);
    this.way = 0;
    this.settlesAt = 0;
    /** @type {Outline["layers"]} */
    this.layers = [];
    /** @type {boolean | null} */
    this.plays = null;
    this.line = line((deed) => deed(this.arcade));
    const link = { ...this.line, ...keeper(`gamepad-${index + 1}`), end: () => this.close() };
    const name = `${say("page-gamepad")} ${index + 1}`;
    this.arcade = new Arcade({ ...visit, code: room, name, keepsName: false, role: "gamepad", link });
  }

  /** The seat is held for a while, as anyone's is. */
  close() {
    this.line.hangUp();
    seats.delete(this.number);
    // The module may be in the middle of a call.
    queueMicrotask(() => this.arcade.free());
  }

  /** @param {Gamepad} gamepad */
  follow(gamepad) {
    const [down, [x, y]] = [gamepad.buttons.map(({ pressed }) => pressed), leanOf(gamepad)];
    const isNew = (/** @type {number} */ button) => down[button] && !this.down[button];
    const way = Math.abs(x + y) > LEAN ? Math.sign(x + y) : 0;
    const sight = this.arcade.sight();
    if (sight) [{ layers: this.layers }, { plays: this.plays }] = /** @type {Sight} */ (JSON.parse(sight));
    // It has been put out, or its room has closed.
    if (this.layers[0]?.name === "lobby") return this.close();
    const steers = Boolean(find(this.layers[0], "field") && find(this.layers[0], "controls"));
    this.arcade.lean(0, steers ? x : 0, steers ? y : 0, steers && Boolean(down[A] || down[TRIGGER]));
    if (!steers && way && way !== this.way) this.choose(way);
    if (steers) this.settlesAt = performance.now() + SETTLE_MS;
    if (isNew(A) && performance.now() > this.settlesAt) this.arcade.act(this.plays ? "Start" : "Seat", "");
    if (isNew(START)) this.arcade.act("Pause", "");
    this.arcade.advance(false);
    if (this.arcade.takeHit()) gamepad.vibrationActuator?.playEffect("dual-rumble", VIBRATION);
    [this.down, this.way] = [down, way];
  }

  /** The next game to vote for, or player to back. @param {number} by */
  choose(by) {
    const cards = find(this.layers[0], "cards");
    const chosen = cards?.findIndex(({ is_chosen }) => is_chosen) ?? -1;
    const next = cards?.at((chosen < 0 ? Math.min(by, 0) : chosen + by) % cards.length);
    this.arcade.act(next?.action ?? `NextFavourite(${by})`, "");
  }
}
