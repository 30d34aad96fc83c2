// The box that takes a short code or a pasted link.

import { api, byId, refusalText } from "#platform";

export function wireJoinBox() {
  const box = /** @type {HTMLInputElement} */ (byId("code"));
  byId("join").addEventListener("submit", async (event) => {
    event.preventDefault();
    byId("code-problem").textContent = "";
    try {
      const { path } = await api("/destination", { text: box.value });
      location.assign(path);
    } catch (error) {
      byId("code-problem").textContent = refusalText(error);
      box.focus();
    }
  });
  byId("join").querySelector("button")?.removeAttribute("disabled");
}
