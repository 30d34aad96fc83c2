// The box that takes a short code or a pasted link.

import { codeOf } from "../api.js";
import { destination } from "../destination.js";
import { byId } from "../dom.js";
import { errorText } from "../texts.js";

export function wireJoinBox() {
  const box = /** @type {HTMLInputElement} */ (byId("code"));
  byId("invited").addEventListener("toggle", () => box.focus());
  byId("join").addEventListener("submit", async (event) => {
    event.preventDefault();
    byId("code-problem").textContent = "";
    try {
      location.assign(await destination(box.value));
    } catch (error) {
      byId("code-problem").textContent = errorText(codeOf(error));
      box.focus();
    }
  });
  byId("join").querySelector("button")?.removeAttribute("disabled");
}
