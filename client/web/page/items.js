// The lines of a list or a form, each as the browser's own control.

import { pick } from "./files.js";
import { act, say, state } from "./game.js";
import { button, iconButton, isCutOff, name, paragraph, sentence } from "./parts.js";
import { h } from "./preact.js";
import { voidTap } from "./steadiness.js";

/**
 * @import { Choice, Item } from "./description.js"
 * @import { Html } from "./parts.js"
 */

/** In a form, a change is reported letter by letter. @type {(items: Item[], isForm?: boolean) => Html} */
export function list(items, isForm = false) {
  const groups = [...new Set(items.map(({ group }) => group))];
  return groups.map((group) => {
    const lines = items.filter((item) => item.group === group).map((item) => line(item, isForm));
    return [group && h("h2", { class: "heading" }, group), h("ul", { class: "items" }, lines)];
  });
}

/** @type {(label: string, toggles: Item[]) => Html} */
export function toggles(label, toggles) {
  const toggle = (/** @type {Item} */ { action, label, value }) =>
    h("button", { type: "button", "aria-pressed": value, "data-repeats": true, onClick: () => act(action) }, label);
  return h("fieldset", { class: "toggles" }, h("legend", {}, label), toggles.map(toggle));
}

/** @type {(item: Item, isForm: boolean) => Html} */
function line(item, isForm) {
  const { action, control } = item;
  const others = item.offers.filter((offer) => offer.action !== action).map((offer) => button(offer));
  const about = item.about && h("small", { id: `${id(item)}-about` }, item.about);
  if (control.type === "button" || control.type === "key") {
    const [details, names] = [
      [item.tag, ...item.details].filter(Boolean).join(" · "),
      item.names.flatMap((it) => [", ", name(it)]),
    ];
    const words = h(
      "span",
      {},
      h("b", {}, item.label),
      " ",
      details && h("small", {}, details),
      " ",
      names.slice(1),
      " ",
      about,
    );
    const events = control.type === "key" ? keyCatcher(item) : { onClick: () => act(action) };
    const whole = { type: "button", class: "item", disabled: isCutOff(item), ...events };
    const shown = item.shown && h(control.type === "key" ? "kbd" : "span", {}, item.shown);
    return h("li", { key: action }, h("button", whole, words, item.passages.map(paragraph), shown), others);
  }
  const words = h("span", {}, h("label", { id: `${id(item)}-label`, for: id(item) }, item.label), about);
  return h("li", { key: action, class: `setting ${control.type}` }, words, field(item, isForm), others);
}

/** @type {(item: Item, isForm: boolean) => Html} */
function field(item, isForm) {
  const { action, control, value } = item;
  const common = {
    id: id(item),
    "aria-describedby": item.about ? `${id(item)}-about` : undefined,
    disabled: isCutOff(item),
  };
  const send = (/** @type {Event} */ { currentTarget }) =>
    act(action, /** @type {HTMLInputElement} */ (currentTarget).value);
  const select = (/** @type {Choice[]} */ choices) => {
    const own = choices.some((choice) => choice.value === value) ? [] : [{ value, label: item.shown ?? value }];
    const options = [...own, ...choices].map(({ value, label }) => h("option", { value }, sentence(label)));
    return h("select", { ...common, value, onChange: send }, options);
  };
  switch (control.type) {
    case "switch": {
      const onChange = () => act(action, String(value !== "true"));
      return h("input", { ...common, type: "checkbox", role: "switch", checked: value === "true", onChange });
    }
    case "choice":
      return select(control.choices);
    case "number": {
      /** @type {(way: "less" | "more", next: number) => Html} */
      const step = (way, next) =>
        iconButton(way, `${item.label}: ${say(`page-${way}`)}`, () => act(action, String(next)), {
          "data-repeats": true,
        });
      const less = step("less", Math.max(control.min, Number(value) - control.step));
      const more = step("more", Math.min(control.max, Number(value) + control.step));
      return h("span", { class: "stepper" }, less, h("output", { id: common.id }, item.shown), more);
    }
    case "text": {
      const { choices, file } = control;
      const hasNames = choices.some(({ value, label }) => value !== label);
      if (file !== null || hasNames)
        return [hasNames && select(choices), file !== null && picker(item, file, !hasNames)];
      // Leaving the field for Apply must not lose what is refused.
      const onChange = (/** @type {Event} */ event) => send(event) || voidTap();
      // Redrawing must not undo what has been typed and not yet reported.
      const text = isForm ? { value, onInput: send } : { key: value, defaultValue: value, onChange };
      const list = choices.length ? `${common.id}-examples` : undefined;
      const examples =
        list &&
        h(
          "datalist",
          { id: list },
          choices.map(({ value }) => h("option", { value })),
        );
      const input = { ...common, ...text, list, placeholder: item.shown ?? "", autocomplete: "off" };
      return [h("input", { ...input, dir: "auto" }), examples];
    }
    default:
      return null;
  }
}

/** @type {(item: Item, accept: string, isAlone: boolean) => Html} */
function picker(item, accept, isAlone) {
  const onClick = () => {
    const input = Object.assign(document.createElement("input"), { type: "file", accept, hidden: true });
    input.onchange = async () => {
      const [file] = input.files ?? [];
      if (file) act(item.action, await pick(file, accept.startsWith("image/")));
    };
    // Safari forgets an input that is not in the page before the user has chosen.
    document.querySelector("body > [type=file]")?.remove();
    document.body.append(input);
    input.click();
  };
  const text = (isAlone && item.shown) || say("page-pick");
  return h(
    "button",
    { type: "button", id: isAlone ? id(item) : undefined, "aria-label": `${item.label}: ${text}`, onClick },
    text,
  );
}

/** Once it is pressed, the next key is its value. @param {Item} item */
function keyCatcher({ action }) {
  const onClick = (/** @type {Event} */ { currentTarget }) => {
    const element = /** @type {HTMLElement} */ (currentTarget);
    element.dataset.waiting = say("keys-press");
    element.focus();
    element.onblur = () => delete element.dataset.waiting;
  };
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    const { dataset } = /** @type {HTMLElement} */ (event.currentTarget);
    if (!dataset.waiting || event.key === "Tab" || event.key === "Shift" || state.device === "gamepad") return;
    delete dataset.waiting;
    event.preventDefault();
    event.stopPropagation();
    if (event.key !== "Escape") act(action, event.key.replace("Arrow", ""));
  };
  return { onClick, onKeyDown };
}

/** @param {Item} item */
function id({ action }) {
  return action.replace(/\W+/g, "-");
}
