// Gamepads. On a field they steer, and anywhere else they move the focus and press what has it.

/** By their numbers in the standard layout. */
export const [A, TRIGGER, START] = [0, 7, 9];
const [B, UP, DOWN, LEFT, RIGHT] = [1, 12, 13, 14, 15];
const [FIRST_REPEAT_MS, NEXT_REPEAT_MS] = [400, 120];
export const LEAN = 0.6;
const FOCUSABLE = "button, a, select, summary, input:not([type=file]), [role=application]";

/** What is done once the module is running. `lean` says whether a field took it. */
export const gamepads = {
  /** On a big screen, where they do nothing to the page. */
  areSeated: false,
  /** @type {(person: number, x: number, y: number, isFiring: boolean) => boolean} */
  lean: () => false,
  used: () => {},
  back: () => {},
  menu: () => {},
  /** With the focus on nothing that can be pressed. */
  proceed: () => {},
};
const before = [0, 1].map(() => ({ down: /** @type {boolean[]} */ ([]), way: "", repeatsAt: 0, isFiring: false }));

/** The cross, or else the stick. @param {Gamepad | undefined} gamepad */
export function leanOf(gamepad) {
  const [down, [across = 0, along = 0]] = [
    (/** @type {number} */ it) => +Boolean(gamepad?.buttons[it]?.pressed),
    gamepad?.axes ?? [],
  ];
  return [down(RIGHT) - down(LEFT) || across, down(DOWN) - down(UP) || along];
}

/** @param {number} now */
function poll(now) {
  if (gamepads.areSeated) return;
  requestAnimationFrame(poll);
  const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
  before.forEach((last, person) => {
    const down = pads[person]?.buttons.map(({ pressed }) => pressed) ?? [];
    if (!down.length && !last.down.length) return;
    const [x, y] = leanOf(pads[person]);
    const isNew = (/** @type {number} */ button) => down[button] && !last.down[button];
    if (down.some((_, button) => isNew(button))) gamepads.used();
    // The press that began a match, or closed a menu, is not a shot.
    last.isFiring = Boolean(down[TRIGGER] || (down[A] && last.isFiring));
    const isSteering = gamepads.lean(person, x, y, last.isFiring || isNew(A));
    const way = isSteering
      ? ""
      : Math.abs(y) > LEAN
        ? `y${Math.sign(y)}`
        : Math.abs(x) > LEAN
          ? `x${Math.sign(x)}`
          : "";
    if (way && (way !== last.way || now > last.repeatsAt)) {
      last.repeatsAt = now + (way === last.way ? NEXT_REPEAT_MS : FIRST_REPEAT_MS);
      move(Number(way.slice(1)), way[0] === "x");
    }
    if (isNew(A) && isSteering) last.isFiring = true;
    else if (isNew(A)) press();
    else if (isNew(B)) gamepads.back();
    else if (isNew(START)) gamepads.menu();
    Object.assign(last, { down, way });
  });
}

/** Sideways, a choice or a slider changes. @type {(by: number, isSideways: boolean) => void} */
function move(by, isSideways) {
  const focused = document.activeElement;
  document.documentElement.classList.add("gamepad");
  if (isSideways && (focused instanceof HTMLSelectElement || focused?.matches("[type=range]")))
    return change(focused, by);
  const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const all = [...within.querySelectorAll(FOCUSABLE)].filter(
    (it) => it.getClientRects().length && !it.matches(":disabled"),
  );
  const side = by > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const ordered = by > 0 ? all : all.reverse();
  const next = ordered.find((it) => focused && focused.compareDocumentPosition(it) & side) ?? ordered[0];
  // What is only to be read lies between the things that can be pressed.
  const { top = 0, bottom = 0 } = next?.getBoundingClientRect() ?? {};
  const room = by > 0 ? document.documentElement.scrollHeight - innerHeight - scrollY : scrollY;
  const isSkipping = next?.closest("header, footer") || top > 2 * innerHeight || bottom < -innerHeight;
  if (!isSideways && within === document && isSkipping && room > 1) scrollBy(0, (by * innerHeight) / 2);
  else if (next instanceof HTMLElement) next.focus();
}

/** @type {(control: Element, by: number) => void} */
function change(control, by) {
  if (control instanceof HTMLSelectElement)
    control.selectedIndex = (control.selectedIndex + by + control.length) % control.length;
  if (control instanceof HTMLInputElement) control.valueAsNumber += (by * Number(control.max)) / 20;
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}

function press() {
  const focused = document.activeElement;
  if (focused instanceof HTMLSelectElement) change(focused, 1);
  else if (focused instanceof HTMLInputElement && focused.type !== "checkbox") focused.form?.requestSubmit();
  else if (focused instanceof HTMLElement && focused.matches("button, a, summary, input")) focused.click();
  else gamepads.proceed();
}

requestAnimationFrame(poll);
