// What every page does first.

import { pageData } from "./page.js";
import { openSettings } from "./settings.js";
import { loadTexts } from "./texts.js";

/** Load the page's texts and wire its masthead. Await this before any call to `t`. */
export async function startPage() {
  const url = new URL(location.href);
  if (url.searchParams.has("lang")) {
    // The choice is in a cookie by now, and a copied address must not impose it on a friend.
    url.searchParams.delete("lang");
    history.replaceState(history.state, "", url);
  }
  await loadTexts(...pageData.sections);
  document.getElementById("settings")?.addEventListener("click", openSettings);
  document.documentElement.dataset.ready = "";
}
