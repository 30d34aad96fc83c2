// The cards' faces and back, each 70 by 96 about its middle.

import { s } from "#platform";
import { slab } from "../kit.js";

/** @type {Record<string, string>} */
export const EMBLEMS = {
  straight: "M0 22V-24m-11 11L0-24l11 11M-20 22h40m-34-7-7 7 7 7m28-14 7 7-7 7",
  diagonal: "M0 22-18-18m-4 14 4-14 13 6M0 22l18-40m4 14-4-14-13 6",
  attack: "M8-31-17 5H-2l-6 26L17-6H2z",
  defence: "M0-26q9 7 20 7Q22 14 0 28-22 14-20-19q11 0 20-7z",
  back: "M0-13a13 13 0 1 0 .01 0M-14 1C-38 17-12 20 8 7 30-8 30-17 12-11",
};

/** The kinds, in the order in which a hand shows them. */
export const KINDS = ["straight", "diagonal", "attack", "defence"];

/** @param {string} kind One of `KINDS`, or `back`. @param {string} [transform] */
export const card = (kind, transform) =>
  s(
    "g",
    { class: ["playing-card", kind], transform },
    slab([1, 3], [72, 97], 10, { class: "under" }),
    slab([0, 0], [70, 96], 9, { class: "stock" }),
    slab([0, 0], [60, 86], 5, { class: "ink" }),
    s("path", { d: EMBLEMS[kind] }),
  );
