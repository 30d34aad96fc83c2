// What the parts of the profile's page share.

import { field, h, language, refusalText, titledCard, toast } from "#platform";

/** @import { Child, Props, Wire } from "#games/types.js" */
/** @import { Account } from "#wire.js" */

/**
 * What the server last said, with the ways to ask again and to draw again.
 * @type {{account?: Account, record?: Wire, load: () => Promise<void>, refresh: () => void}}
 */
export const page = { load: async () => {}, refresh() {} };

/** @param {string} key @param {string} title @param {Child[]} children */
export const card = (key, title, ...children) => titledCard({ key, "data-card": key }, title, ...children);

/** @param {number} time */
export const day = (time) => new Date(time).toLocaleDateString(language, { dateStyle: "medium" });

/** Show how a request ended, and what it changed. @param {Promise<unknown>} request @param {string} [done] */
export async function settle(request, done) {
  const said = await request.then(
    () => done,
    refusalText,
  );
  if (said) toast(said);
  await page.load();
}

/** What became of each form's last request. @type {Map<string, {text?: string, bad?: boolean, busy?: boolean}>} */
const outcomes = new Map();

/**
 * A form of one box, which keeps what was typed.
 * @param {string} key @param {{label: string, yes: string, done?: string}} words
 * @param {Props} props @param {(value: string) => Promise<unknown>} send Throws a `Refusal`.
 */
export function oneBox(key, { label, yes, done }, props, send) {
  const { text, bad, busy } = outcomes.get(key) ?? {};
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    const sent = send(field(event).querySelector("input")?.value.trim() ?? "");
    outcomes.set(key, { busy: true });
    page.refresh();
    const failure = (/** @type {unknown} */ error) => ({ text: refusalText(error), bad: true });
    outcomes.set(key, await sent.then(() => ({ text: done }), failure));
    page.refresh();
  }
  const input = h("input", { autocapitalize: "none", spellcheck: "false", ...props });
  return h(
    "form",
    { key, class: "one-box", onsubmit, novalidate: true },
    h("label", { class: "field" }, h("span", label), input),
    h("button", { "aria-busy": Boolean(busy) }, yes),
    h("p", { class: bad ? "problem" : "muted", role: "status" }, text),
  );
}

export const ADDRESS = { type: "email", autocomplete: "email" };
