// Fetching a part of the page when it is first wanted.

import { errorText, loadTexts, toast } from "#platform";

/**
 * Gives a function that runs its argument with the part. While the part is on its way, the page
 * shows that it waits, and asking again does nothing.
 * @template Part
 * @param {() => Promise<Part>} load
 */
function onDemand(load) {
  /** @type {Part | undefined} */
  let part;
  let loading = false;
  return async (/** @type {(part: Part) => unknown} */ use) => {
    if (loading) return;
    if (!part) {
      loading = true;
      document.body.classList.add("loading");
      part = await load().catch(() => void toast(errorText("part_missing")));
      document.body.classList.remove("loading");
      loading = false;
    }
    if (part) use(part);
  };
}

/**
 * For a part that the page draws: gives a function that gives the part once it has come.
 * @template Part
 * @param {() => Promise<Part>} load @param {() => void} redraw
 */
export function whenLoaded(load, redraw) {
  /** @type {Part | undefined} */
  let part;
  let asked = false;
  return () => {
    if (!asked) onDemand(load)((loaded) => ((part = loaded), redraw()));
    asked = true;
    return part;
  };
}

/** @template Part @param {Promise<Part>} part @param {string[]} sections The texts that it needs. */
export const withTexts = async (part, ...sections) =>
  (await Promise.all([part, loadTexts(...sections)]))[0];

export const withDialogs = onDemand(() => withTexts(import("./dialogs.js"), "house", "days", "hosting", "report"));
