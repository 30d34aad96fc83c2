// The cards of a replay's findings, and their lists of steps to go to.

import { button, h, language, muted, t } from "#platform";

/** @import { Child } from "#platform" */

const SHORT_LIST = 4;

/** A change of chance, in whole points with their sign. @param {number} share */
export const points = (share) =>
  (Math.sign(share) * Math.round(Math.abs(share) * 100))
    .toLocaleString(language, { signDisplay: "exceptZero" })
    .replace("-", "−");

/** @param {string} name @param {Child[]} content */
export const card = (name, ...content) =>
  h(
    "section",
    { class: "card stack", id: name, "aria-labelledby": `${name}-title` },
    h("h2", { id: `${name}-title` }, t(`replay.${name}.title`)),
    ...content,
  );

/** @param {Node[]} entries */
const list = (entries) =>
  entries.length > 0 &&
  h(
    "ol",
    { class: "plain moments" },
    entries.map((each) => h("li", each)),
  );

/**
 * @param {string} name @param {Node[]} entries
 * @param {(count: number) => string} [more] Names those that are folded away, after the first few.
 * @param {Child} [lead] Comes before the list.
 */
export function listing(name, entries, more, lead) {
  const folded = more ? entries.slice(SHORT_LIST) : [];
  return card(
    name,
    muted(t(`replay.${name}.${entries.length ? "why" : "none"}`)),
    lead,
    list(more ? entries.slice(0, SHORT_LIST) : entries),
    folded.length > 0 && h("details", h("summary", more?.(folded.length)), list(folded)),
  );
}

/**
 * @param {Node} mark @param {string} title @param {string} detail @param {string} figure
 * @param {() => void} show
 */
export const entry = (mark, title, detail, figure, show) =>
  button(
    [
      mark,
      h("span", { class: "grow" }, title, " ", h("small", detail)),
      " ",
      h("b", figure),
    ],
    () => {
      show();
      document.getElementById("viewer")?.scrollIntoView({ block: "nearest" });
    },
    { class: "quiet" },
  );
