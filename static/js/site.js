// What every page does first.

import { prefers } from "./memory.js";
import { pageData } from "./page.js";
import { errorText, loadTexts } from "./texts.js";
import { toast } from "./widgets.js";

export const openSettings = () =>
  Promise.all([import("./settings.js"), loadTexts("push")]).then(
    ([settings]) => settings.openSettings(),
    () => toast(errorText("part_missing")),
  );

/** Renew this browser's subscription, if it asked for pushes. The next visit tries again. */
export function keepSubscribed() {
  if (prefers("push")) import("./push.js").then(({ renewPush }) => renewPush()).catch(() => {});
}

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
  keepSubscribed();
  document.documentElement.dataset.ready = "";
}
