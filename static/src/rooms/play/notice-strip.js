// The look of a notice: a sentence, and the buttons that answer it.

import { button, h } from "#platform";

/** @import { Child } from "../types.js" */

/** @param {string} key @param {string} text @param {Child[]} controls */
export const strip = (key, text, ...controls) =>
  h("div", { key, class: "notice" }, h("p", { class: "grow" }, text), ...controls);

/** @param {string} label @param {() => unknown} act */
export const yes = (label, act) => button(label, act, { class: "small primary", key: "yes" });
