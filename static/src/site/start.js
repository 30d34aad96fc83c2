// What every page does first.

import { errorText, loadTexts, pageData, toast } from "#platform";
import { renewPush } from "#notices/push.js";
import "#platform/base.css";
import "#platform/controls.css";

export const openSettings = () =>
  Promise.all([import("./settings.js"), loadTexts("push")]).then(
    ([settings]) => settings.openSettings(),
    () => toast(errorText("part_missing")),
  );

/** Load the page's texts and wire its masthead. Await this before any call to `t`. */
export async function startPage() {
  const url = new URL(location.href);
  if (url.searchParams.has("lang")) {
    // The choice is in a cookie by now, and a copied address must not impose it on a friend.
    url.searchParams.delete("lang");
    history.replaceState(history.state, "", url);
  }
  await loadTexts(pageData.sections.join("+"));
  document.getElementById("settings")?.addEventListener("click", openSettings);
  renewPush();
  document.documentElement.dataset.ready = "";
}
