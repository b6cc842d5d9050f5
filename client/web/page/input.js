// The keyboard, the mouse, taps on the canvas, and gamepads.

import { canvas } from "./canvas.js";
import { input, isSteering } from "./controls.js";
import { act, isRunning, respond } from "./game.js";
import { switchOn } from "./speaker.js";

/** How far a finger or a wheel goes for one line, in CSS pixels. */
const LINE = 18;
const POINTER_SHOWN_MS = 2000;
/** An input method's own keys come with this, even where `isComposing` is false. */
const COMPOSING = 229;

/** For each person, which of their gamepad's buttons were down. @type {boolean[][]} */
const wereDown = [[], []];

export function listen() {
  for (const gesture of ["keydown", "pointerup", "touchend"]) addEventListener(gesture, switchOn, true);
  addEventListener("keydown", press);
  addEventListener("keyup", ({ code, key }) => respond((arcade) => arcade.release(code || key)));
  addEventListener("blur", () => act((arcade) => arcade.loseFocus()));
  listenToPointer();
}

/** @param {KeyboardEvent} event */
function press(event) {
  // AltGr is Ctrl and Alt on Windows, and makes ordinary letters.
  const isPlain = event.getModifierState("AltGraph");
  if (!isRunning() || event.isComposing || event.keyCode === COMPOSING) return;
  if (event.metaKey || (event.altKey && !isPlain)) return;
  if (!input.hidden) input.focus();
  respond((arcade) => {
    const { key, code, ctrlKey, shiftKey } = event;
    if (arcade.press(key, code || key, ctrlKey && !isPlain, shiftKey)) event.preventDefault();
  });
}

function listenToPointer() {
  let [lastY, hasScrolled, wheeled, hiding] = [0, false, 0, 0];
  /** @type {(gesture: string, event: MouseEvent) => import("./game.js").Deed} */
  const point = (gesture, { offsetX, offsetY }) => {
    return (arcade) => arcade.point(gesture, offsetX / canvas.clientWidth, offsetY / canvas.clientHeight);
  };
  /** Outside a game, a finger taps or scrolls. @param {PointerEvent} event */
  const isBrowsing = (event) => event.pointerType === "touch" && !isSteering();

  canvas.onpointerdown = (event) => {
    [lastY, hasScrolled] = [event.clientY, !isBrowsing(event)];
    if (!isBrowsing(event) && event.button === 0) respond(point("click", event));
  };
  canvas.onpointermove = (event) => {
    if (!isBrowsing(event)) act(point(event.buttons & 1 ? "drag" : "move", event));
    else if (Math.abs(event.clientY - lastY) > LINE) {
      act(point(event.clientY > lastY ? "up" : "down", event));
      [lastY, hasScrolled] = [event.clientY, true];
    }
    document.documentElement.classList.add("pointing");
    clearTimeout(hiding);
    hiding = setTimeout(() => document.documentElement.classList.remove("pointing"), POINTER_SHOWN_MS);
  };
  canvas.onclick = (event) => {
    if (!hasScrolled) respond(point("click", event));
    if (!input.hidden) input.focus();
  };
  canvas.onwheel = (event) => {
    wheeled += event.ctrlKey ? 0 : event.deltaY;
    if (Math.abs(wheeled) < LINE) return;
    act(point(wheeled < 0 ? "up" : "down", event));
    wheeled = 0;
  };
}

/**
 * Buttons go by their numbers in the standard layout, where 12 to 15 are up, down, left and right.
 * @param {import("./game.js").Arcade} arcade
 */
export function pollGamepads(arcade) {
  const gamepads = (navigator.getGamepads?.() ?? []).filter((gamepad) => gamepad !== null);
  wereDown.forEach((before, person) => {
    const [x = 0, y = 0] = gamepads[person]?.axes ?? [];
    const down = gamepads[person]?.buttons.map((button) => button.pressed) ?? [];
    const [up, below, left, right] = [12, 13, 14, 15].map((button) => (down[button] ? 1 : 0));
    if (!down.length && !before.length) return;
    arcade.lean(person + 1, right - left || x, below - up || y, Boolean(down[0] || down[7]));
    down.forEach((isDown, button) => {
      if (!isDown || before[button]) return;
      switchOn();
      arcade.tapGamepad(button);
    });
    wereDown[person] = down;
  });
}
