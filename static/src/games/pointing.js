// Pointing at the board: the marks of a message, and picking them by tap, drag or keyboard.

import { announce, h, morph, s, t } from "#platform";
import { distance, nearest } from "./scene.js";
import { ARROWS, CELL, towards } from "./stage.js";

/** @import { Stage } from "./stage.js" */
/** @import { Mark, Point } from "./types.js" */

/**
 * @typedef {object} Sight What is pointed at.
 * @property {{name: string, at: Point}[]} spots
 * @property {Mark[]} marks
 * @property {(mark: Mark) => string} tell
 * @property {(mark: Mark) => void} [onMark]
 */

/** A ring, or an arrow that stops short of its spot's middle. @param {Point} to @param {Point} [from] */
function outline(to, from) {
  const [x, y] = to;
  if (!from) return `M${x} ${y - 52}a52 52 0 1 0 .01 0`;
  const [dx, dy] = [x - from[0], y - from[1]].map((side) => side / distance(from, to));
  const back = (/** @type {number} */ along, aside = 0) =>
    `${x - dx * along - dy * aside} ${y - dy * along + dx * aside}`;
  return `M${back(distance(from, to) - 26)}L${back(24)}M${back(58, 28)}L${back(24)}L${back(58, -28)}`;
}

/** @param {Stage} stage */
export function createPointer(stage) {
  const drawn = s("g", { class: "marks" });
  const pad = h("div", { class: "pointing", role: "group", "aria-label": t("table.point.how") });
  stage.layers.over.after(drawn);
  /** @type {Sight} */
  let sight;
  /** The spot under the keyboard or the finger. @type {string | undefined} */
  let cursor;
  /** Where the arrow being drawn starts. @type {string | undefined} */
  let start;
  let dragging = false;

  const spot = (/** @type {string | undefined} */ name) => sight.spots.find((each) => each.name === name);
  const near = (/** @type {Point} */ point, reach = 0.75 * CELL) =>
    nearest(sight.spots, ({ at }) => at, point, reach)?.name;

  function draw() {
    const sketch = start && cursor && sight.onMark ? [markOf(cursor)] : [];
    morph(
      drawn,
      [...sight.marks, ...sketch].map(({ from, to, kind }) => {
        const end = spot(to);
        const d = end && outline(end.at, spot(from)?.at);
        const about = { class: "mark", "data-to": to, "data-kind": kind };
        return s("g", about, s("path", { d, class: "rim" }), s("path", { d }));
      }),
    );
    const here = spot(cursor);
    if (!sight.onMark || !here) return pad.remove();
    morph(
      pad,
      h("button", {
        key: "cursor",
        type: "button",
        class: "target",
        "aria-label": sight.tell({ to: here.name }),
        style: stage.placing(here.at),
      }),
    );
    if (!pad.isConnected) stage.board.append(pad);
  }

  /** @param {string} to @returns {Mark} */
  const markOf = (to) => (start && start !== to ? { from: start, to } : { to });

  /** @param {string | undefined} to */
  function finish(to) {
    const mark = to && markOf(to);
    [start, dragging] = [undefined, false];
    draw();
    if (mark) sight.onMark?.(mark);
  }

  /** @param {string | undefined} name */
  function moveTo(name) {
    cursor = name ?? cursor;
    draw();
  }

  pad.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    event.preventDefault(); // The message box keeps the focus, and a phone its keyboard.
    pad.setPointerCapture(event.pointerId);
    start = near(stage.pointOf(event));
    dragging = Boolean(start);
    moveTo(start);
  });
  pad.addEventListener("pointermove", (event) => dragging && moveTo(near(stage.pointOf(event))));
  pad.addEventListener("pointerup", (event) => dragging && finish(near(stage.pointOf(event))));
  pad.addEventListener("pointercancel", () => finish(undefined));
  pad.addEventListener("click", (event) => {
    event.stopPropagation();
    if (!event.detail) finish(cursor);
  });
  pad.addEventListener("keydown", (event) => {
    const here = spot(cursor);
    if (!here) return;
    if (event.key in ARROWS && !event.altKey) {
      moveTo(towards(sight.spots, here, ARROWS[event.key])?.name);
      announce(sight.tell(markOf(cursor ?? here.name)));
    } else if (event.key === "Enter" && event.shiftKey) {
      start = cursor;
      announce(t("table.point.started"));
      draw();
    } else if (event.key === "Escape" && start) finish(undefined);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });

  /** @param {Sight} next */
  return function show(next) {
    sight = next;
    if (!sight.onMark) [start, dragging] = [undefined, false];
    if (!spot(cursor)) cursor = near([0, 0], Infinity);
    draw();
  };
}
