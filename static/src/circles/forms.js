// Making a circle, and joining one.

import {
  api, byId, codeOf, h, nameField, problemLine, refusalText, remember, t, typed, withPassword,
} from "#platform";
import { renewPush } from "#notices/push.js";
import { signInLink } from "#site/sign-in-link.js";

/** @import { Child } from "#platform" */
/** @import { Page } from "./types.js" */

let [problem, busy] = ["", false];

/**
 * @param {Page} page @param {string} label @param {Child} fields
 * @param {(name: string, title: string) => Promise<unknown>} send Throws a `Refusal`.
 */
function form(page, label, fields, send) {
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    const [name, title] = [typed(event), page.id ? "" : typed(event, "title")];
    problem = !page.id && !title ? t("circle.title_needed") : name ? "" : t("ui.name_needed");
    busy = !problem;
    page.refresh();
    if (!busy) return;
    try {
      remember("name", name);
      await send(name, title);
    } catch (error) {
      problem = codeOf(error) === "removed" ? t("circle.removed_you") : refusalText(error);
    }
    busy = false;
    page.refresh();
  }
  return h(
    "form",
    { key: "form", class: "card stack", onsubmit },
    h("p", t("circle.pitch")),
    fields,
    nameField(),
    problemLine(problem),
    h("button", { class: "primary large", "aria-busy": busy }, label),
    page.id && signInLink(),
  );
}

/** @param {import("#platform").Props} [props] */
export const titleField = (props) =>
  h(
    "label",
    { class: "field", key: "title" },
    h("span", t("circle.title")),
    h("input", { name: "title", maxlength: 60, dir: "auto", autocomplete: "off", ...props }),
  );

/** @param {Page} page */
export const foundingForm = (page) =>
  form(page, t("circle.found"), titleField(), async (name, title) => {
    const { circle } = await withPassword((password) => api("/circles", { title, name, password }));
    location.replace(`/c/${circle}`);
    await new Promise((shown) => addEventListener("pageshow", shown, { once: true }));
  });

/** @param {Page} page */
export const doorForm = (page) =>
  form(page, t("circle.join"), undefined, async (name) => {
    await api(`${page.path}/join`, { name });
    renewPush();
    await page.look();
    byId("title").focus();
    if (!page.view) problem = t("circle.no_cookie");
  });
