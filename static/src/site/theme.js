// A plain script, so that it runs before the first paint and a dark page never flashes light.

import { recall } from "#platform/storage.js";

const dark = matchMedia("(prefers-color-scheme: dark)");

const apply = (choice = recall("theme", "auto")) => {
  const isDark = choice === "dark" || (choice !== "light" && dark.matches);
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  const bar = document.querySelector("meta[name=theme-color]");
  bar?.setAttribute("content", isDark ? "#1e1712" : "#f5ebda");
};

apply();
dark.addEventListener("change", () => apply());
addEventListener("tablee:theme", (event) => apply(/** @type {CustomEvent} */ (event).detail));
