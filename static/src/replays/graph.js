// Each player's chance of winning over the game, as bands that add up to one.

import { byId, h, percent, s, t, token } from "#platform";
import { through } from "#games/animation.js";
import { nameOf, seats, shares } from "./players.js";

/** @import { Point } from "#games/types.js" */
/** @import { Timeline } from "./timeline.js" */
/** @import { Analysis } from "./types.js" */

/** The share of the graph's width that a turning point's flag may take. */
const FLAG = 0.07;

/**
 * The sum of the chances of the first `count` seats.
 * @param {Record<string, number>} chances @param {number} count
 */
const stacked = (chances, count) =>
  seats.slice(0, count).reduce((sum, seat) => sum + chances[seat], 0);

/** The part that never changes. @param {Analysis} analysis @param {Timeline} timeline */
export function graph({ chances, turning_points: turns }, timeline) {
  const { last } = timeline;
  // Where an ally shares the win, one's chance of winning is more than the graph shows.
  const shared = Boolean(timeline.frames[last].state.rules?.victory);
  if (shared) byId("chances-title").textContent = t("replay.chances_first");
  const left = (/** @type {number} */ step) => `${(step / last) * 100}%`;
  /** A flag too close to the one before goes under it. @type {(index: number) => number} */
  const row = (index) =>
    index && turns[index].frame - turns[index - 1].frame < last * FLAG ? row(index - 1) + 1 : 0;
  const bands = seats.map((seat, index) => {
    /** @type {Point[]} */
    const edge = chances.map((each, step) => [step, 1 - stacked(each, index + 1)]);
    const points = through([[0, 1], ...edge, [last, 1]]);
    return s("polygon", { "data-seat": seat, points });
  });

  /** @param {PointerEvent} event */
  function scrub(event) {
    if (event.type === "pointermove" && !event.buttons) return;
    const box = plot.getBoundingClientRect();
    timeline.go(Math.round(((event.clientX - box.left) / box.width) * last));
  }

  const plot = h(
    "div",
    {
      class: "graph",
      role: "img",
      "aria-label": t(shared ? "replay.graph_first" : "replay.graph"),
      onclick: scrub,
      onpointermove: scrub,
    },
    s("svg", { viewBox: `0 0 ${last} 1`, preserveAspectRatio: "none" }, bands.reverse()),
    seats.map((seat, index) => {
      const middle = stacked(chances[0], index) + chances[0][seat] / 2;
      return h("span", { class: "label", style: { bottom: `${middle * 100}%` } }, token(seat));
    }),
    turns.map(({ frame }, index) =>
      h(
        "span",
        { class: "flagpole", style: { left: left(frame), "--row": row(index) } },
        h("span", { class: "number" }, index + 1),
      ),
    ),
    h("span", { class: "cursor" }),
  );
  return plot;
}

/** The chances at one step, in words. @param {Record<string, number>} chances */
export const legend = (chances) =>
  seats.map((seat) =>
    h(
      "li",
      token(seat),
      h("span", { class: "name" }, ` ${nameOf(seat)} `),
      h("b", percent(shares(chances)[seat])),
    ),
  );
