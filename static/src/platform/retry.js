// Asking the server for what a page can't do without.

import { Refusal } from "./api.js";
import { h, morph } from "./dom.js";
import { refusalText, t } from "./texts.js";
import { button, problemLine } from "./widgets.js";

/**
 * Ask until it answers. A refusal is told in `place`, with a button to try again.
 * @param {HTMLElement} place @param {() => Promise<any>} ask
 */
export async function withRetry(place, ask) {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const problem = problemLine(refusalText(error));
      await new Promise((again) =>
        morph(place, h("div", { class: "stack" }, problem, button(t("ui.retry"), again, { key: "retry" }))),
      );
      morph(place);
    }
  }
}
