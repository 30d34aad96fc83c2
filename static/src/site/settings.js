// The dialog of this browser's preferences.

import {
  h, language, openDialog, pageData, picker, prefers, recall, refreshDialogs, remember, t, toggle,
} from "#platform";
import { pushSwitch } from "#notices/push.js";
import { sound } from "#platform/sound.js";

/** @param {string} name @param {unknown} value */
function choose(name, value) {
  remember(name, value);
  dispatchEvent(new Event("tablee:settings"));
}

addEventListener("tablee:settings", refreshDialogs);

/** @param {string} theme */
function chooseTheme(theme) {
  choose("theme", theme);
  dispatchEvent(new CustomEvent("tablee:theme", { detail: theme }));
}

/** @param {string} tag */
function chooseLanguage(tag) {
  const url = new URL(location.href);
  url.searchParams.set("lang", tag);
  location.replace(url);
}

export function openSettings() {
  const themes = ["auto", "light", "dark"].map((theme) => [theme, t(`ui.theme.${theme}`)]);
  openDialog(t("ui.settings"), () =>
    h(
      "div",
      picker(t("ui.language"), Object.entries(pageData.languages), language, chooseLanguage),
      picker(t("ui.theme"), themes, recall("theme", "auto"), chooseTheme),
      toggle(t("ui.sound"), prefers("sound"), (on) => (choose("sound", on), sound("turn"))),
      toggle(t("ui.helps"), prefers("helps"), (on) => choose("helps", on)),
      toggle(
        t("ui.tips"),
        prefers("tips"),
        (on) => (remember("tips.seen", []), choose("tips", on)),
      ),
      pushSwitch(),
    ),
  );
}
