// The small parts that every page is made of.

import { byId, field, h, morph, s } from "./dom.js";
import { asset } from "./page.js";
import { recall } from "./storage.js";
import { refusalText, t } from "./texts.js";

/** @import { Child, Props } from "./dom.js" */

/** A drawing of `img/icons.svg`. @param {string} name */
export const icon = (name) =>
  s(
    "svg",
    { class: "icon", "aria-hidden": true },
    s("use", { href: `${asset("img/icons.svg")}#${name}` }),
  );

/** A seat's colour and shape, which its game's stylesheet gives. @param {string} seat */
export const token = (seat) =>
  h("span", { class: "token", "data-seat": seat, "aria-hidden": true });

/**
 * @param {Child} label @param {(event: MouseEvent) => unknown} onclick
 * @param {Props & {icon?: string}} [props]
 */
export function button(label, onclick, { icon: name, ...props } = {}) {
  return h("button", { type: "button", onclick, ...props }, name && icon(name), label);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Props} [props]
 */
export function iconButton(name, label, onclick, props) {
  return button(null, onclick, {
    icon: name,
    class: "quiet round",
    "aria-label": label,
    title: label,
    ...props,
  });
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} change */
export function toggle(label, checked, change) {
  const onchange = (/** @type {Event} */ event) => change(field(event).checked);
  return h(
    "label",
    { class: "setting", key: label },
    h("span", label),
    h("input", { type: "checkbox", role: "switch", checked, onchange }),
  );
}

/**
 * @template {string} T
 * @param {string | [string, Child]} label With a note, if it is a pair.
 * @param {string[][]} options Each a value and its text.
 * @param {T} chosen @param {(value: T) => unknown} change @param {Props} [props]
 */
export function picker(label, options, chosen, change, props) {
  return h(
    "label",
    { class: "setting", key: [label].flat()[0] },
    h("span", ...[label].flat()),
    h(
      "select",
      { onchange: (/** @type {Event} */ event) => change(/** @type {T} */ (field(event).value)), ...props },
      options.map(([value, text]) =>
        h("option", { key: value, value, selected: value === chosen }, text),
      ),
    ),
  );
}

/** The box for a name, which offers the last one given. @param {Props} [props] */
export function nameField(props) {
  const input = {
    name: "name",
    autocomplete: "nickname",
    enterkeyhint: "go",
    spellcheck: "false",
    dir: "auto",
  };
  return h(
    "label",
    { class: "field", key: "name" },
    h("span", t("ui.your_name")),
    h("input", { ...input, value: recall("name", ""), ...props }),
  );
}

/** @param {Child[]} words */
export const muted = (...words) => h("p", { class: "muted" }, ...words);

/** Read aloud when it changes. @param {Child} words */
export const problemLine = (words) => h("p", { class: "problem", role: "alert" }, words);

/** @param {string} href @param {string} look @param {Child[]} label */
export const linkButton = (href, look, ...label) => h("a", { class: ["button", look], href }, ...label);

/** @param {Props} props @param {string} title @param {Child[]} content */
export const titledCard = (props, title, ...content) =>
  h("section", { class: "card stack", ...props }, h("h2", title), ...content);

/** @param {string} look @param {Child[]} parts */
export const flexRow = (look, ...parts) => h("div", { class: ["row", look] }, ...parts);

/** Without bullets. @param {Child} items @param {string} [look] */
export const plainList = (items, look) => h("ul", { class: ["plain", look] }, items);

/** A passing message, also read aloud. @param {string} text */
export function toast(text) {
  const element = h("p", { class: "toast" }, text);
  byId("toasts").replaceChildren(element);
  setTimeout(() => element.remove(), 3000 + text.length * 40);
}

/** @param {unknown} error */
export const toastRefusal = (error) => void toast(refusalText(error));

export const clearToast = () => byId("toasts").replaceChildren();

/** Say something to a screen reader alone. @param {string} text */
export function announce(text) {
  const region = byId("announcer");
  region.append(h("p", text));
  while (region.childElementCount > 12) region.firstElementChild?.remove();
}

/** @type {Set<() => void>} */
const openDialogs = new Set();

/** Draw the open dialogs again, after what they show has changed. */
export const refreshDialogs = () => openDialogs.forEach((draw) => draw());

/**
 * What a dialog belongs to.
 * @typedef {object} Binding
 * @property {() => boolean} [lasts] The dialog closes as soon as this is false.
 * @property {() => Child} [lead] Its first line, which says whose it is.
 */

/** Milliseconds during which a tap beside a new dialog is the second half of a double tap. */
const JUST_OPENED = 700;

/**
 * Open a modal dialog. `content` is called again at each `refreshDialogs`.
 * @param {string} title @param {(close: () => void) => Child} content @param {Binding} [binding]
 */
export function openDialog(title, content, { lasts = () => true, lead } = {}) {
  const body = h("div", { class: "dialog-body stack" });
  const draw = () => (lasts() ? morph(body, lead?.(), content(close)) : close());
  const close = () => {
    openDialogs.delete(draw);
    dialog.close();
  };
  const header = h(
    "div",
    { class: "dialog-head" },
    h("h2", title),
    iconButton("close", t("ui.close"), close),
  );
  const dialog = h("dialog", { "aria-label": title }, header, body);
  const opened = performance.now();
  dialog.addEventListener(
    "pointerdown",
    ({ target }) => target === dialog && performance.now() - opened > JUST_OPENED && close(),
  );
  dialog.addEventListener("close", () => {
    openDialogs.delete(draw);
    dialog.remove();
  });
  if (!lasts()) return dialog;
  openDialogs.add(draw);
  draw();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * The two answers to a grave question. The focus starts on the safe one.
 * @param {() => void} close @param {string} yes @param {() => unknown} proceed
 */
export const answers = (close, yes, proceed) =>
  flexRow(
    "end",
    button(t("ui.cancel"), close, { autofocus: true }),
    button(yes, () => (close(), proceed()), { class: "danger" }),
  );

/**
 * Ask before something that can't be taken back.
 * @param {string} title @param {string} text @param {string} yes @param {() => unknown} proceed
 * @param {Binding} [binding]
 */
export const askFirst = (title, text, yes, proceed, binding) =>
  openDialog(title, (close) => [h("p", text), answers(close, yes, proceed)], binding);
