// A name in a narrow place. It is cut short, but never where it differs from the others.

import { h, personName } from "#platform";

/** @import { Seat } from "../types.js" */

/** A shared beginning shorter than this leaves room for the difference anyway. */
const WORTH_CUTTING = 4;

/** @param {Seat} holder */
const letters = (holder) => personName({ ...holder, tag: 0, temper: undefined }).match(/\P{M}\p{M}*/gu) ?? [];

/** @param {Seat} holder A person. @param {Seat[]} table Everyone shown beside them. */
export function nameTag(holder, table) {
  const own = letters(holder);
  const differences = table
    .filter(({ person, bot }) => person && !bot)
    .map(letters)
    .map((other) =>
      own.findIndex((letter, at) => letter.toLowerCase() !== other[at]?.toLowerCase()),
    );
  const shared = Math.max(...differences);
  // "Marie-Amélie" reads better cut before the A than after it.
  const start = /[\s-]/.test(own[shared - 2] ?? "") ? shared - 1 : shared;
  const cut = start >= WORTH_CUTTING ? start : 0;
  return h(
    "span",
    { class: "name-tag", dir: "auto" },
    cut > 0 && h("span", { class: "shared" }, own.slice(0, cut).join("")),
    h("span", own.slice(cut).join("")),
    Boolean(holder.tag) && !holder.erased && `\u00a0(${holder.tag})`,
  );
}
