// What all boards share: the layers to draw on, the tray, and input by pointer and keyboard.
//
// The drawing is hidden from screen readers. Each thing to choose is a real button laid over it.

import { h, morph, s } from "../dom.js";
import { t } from "../texts.js";
import { announce, icon } from "../widgets.js";
import { through } from "./motion.js";
import { distance, nearest } from "./scene.js";
import { guardTaps, isAsleep } from "./taps.js";

/** @import { Child } from "../dom.js" */
/** @import { Note, Parts, Point, Target } from "./types.js" */

/** The side of a square, in the drawing's units. */
export const CELL = 100;
/** A tap this far from a target takes it. The middle of the next square is left to say why not. */
const REACH = 0.78 * CELL;

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// The focus follows the play for everyone. It is shown until a pointer is used, and again on a key.
document.documentElement.toggleAttribute("data-keys", true);
const byKeys = () => document.documentElement.hasAttribute("data-keys");
for (const type of ["keydown", "pointerdown"]) {
  addEventListener(
    type,
    () => document.documentElement.toggleAttribute("data-keys", type === "keydown"),
    { capture: true },
  );
}

/**
 * @typedef {object} Offer What the viewer is asked.
 * @property {string} prompt
 * @property {Target[]} targets
 * @property {Note} [note] Shown in place of mere news.
 * @property {boolean} [aside] The viewer has turned to something that a tip is not about.
 * @property {Child} controls Of its buttons, one with `data-first` gets the focus before targets.
 */

/**
 * @typedef {object} Hooks
 * @property {(point: Point) => boolean} onPiece Whether a piece stands right there.
 * @property {(point: Point) => void} miss A tap that took no target.
 * @property {() => void} cancel The Escape key.
 */

/**
 * The target next to `from` in a direction.
 * @param {Target[]} targets
 * @param {Target} from
 * @param {Point} way
 */
function towards(targets, from, [dx, dy]) {
  const cost = (/** @type {Target} */ { at }) => {
    const [x, y] = [at[0] - from.at[0], at[1] - from.at[1]];
    const along = x * dx + y * dy;
    return along > 1 ? along + 2 * Math.abs(x * dy - y * dx) : Infinity;
  };
  return targets
    .filter((target) => cost(target) < Infinity)
    .sort((a, b) => cost(a) - cost(b))
    .at(0);
}

/**
 * The drawing's origin is the middle of the board.
 * @param {Parts} parts @param {string} game @param {Point} size @param {Hooks} hooks
 */
export function createStage({ surface, tray }, game, [width, height], hooks) {
  const svg = { viewBox: [-width / 2, -height / 2, width, height].join(" "), "aria-hidden": true };
  const [base, under, pieces, over, effects] = [s("svg", svg), s("g"), s("g"), s("g"), s("g")];
  const route = s("polyline", { class: "route" });
  const buttons = h("div", { class: "targets" });
  const board = h(
    "div",
    { class: ["board", game], style: { "--ratio": width / height, "--cells": width / CELL } },
    base,
    s("svg", { ...svg, class: "live" }, under, route, pieces, over, effects),
    buttons,
  );
  const panel = h("div", { class: ["panel", game] });
  surface.prepend(board);
  tray?.prepend(panel);
  if (tray) {
    buttons.setAttribute("role", "group");
    buttons.setAttribute("aria-label", t("table.board"));
  }

  /** @type {Target[]} */
  let targets = [];
  /** The keys of the buttons pressed since the game last moved on. @type {string[]} */
  let pressed = [];
  let ply = "";

  const hasFocus = () => [board, panel].some((part) => part.contains(document.activeElement));

  /** @param {string} [selector] */
  function focus(selector) {
    const order = [
      "[data-first]",
      "[data-kind=spot]",
      ".target",
      ".active .controls button:enabled",
      ".prompt",
    ];
    for (const wanted of selector ? [selector] : order) {
      const element = panel.querySelector(wanted) ?? buttons.querySelector(wanted);
      if (element instanceof HTMLElement) return element.focus({ preventScroll: true });
    }
  }

  board.addEventListener("click", (event) => {
    if (event.target instanceof HTMLButtonElement) return;
    const box = board.getBoundingClientRect();
    /** @type {Point} */
    const point = [
      ((event.clientX - box.left) / box.width - 0.5) * width,
      ((event.clientY - box.top) / box.height - 0.5) * height,
    ];
    const target = nearest(targets, ({ at }) => at, point, REACH);
    if (isAsleep(target && buttons.querySelector(`[data-key="${target.key}"]`))) return;
    if (target && (distance(target.at, point) < CELL / 2 || !hooks.onPiece(point))) target.choose();
    else hooks.miss(point);
  });

  const lull = guardTaps(board, panel);

  /** Drop the half-made choice, and put the focus back on the button that began it. */
  function cancel() {
    hooks.cancel();
    const selectors = pressed.map((key) => `[data-key="${key}"]`).reverse();
    const origin = selectors.find((each) => panel.querySelector(each) ?? buttons.querySelector(each));
    if (origin) focus(origin);
    pressed = [];
  }

  for (const part of [board, panel]) {
    /** @param {Event} event */
    const note = ({ target }) => {
      const key = /** @type {Element} */ (target).closest("button")?.dataset.key;
      if (key) pressed.push(key);
    };
    part.addEventListener("click", note, { capture: true });
    part.addEventListener("keydown", (event) => {
      if (event.key === "Escape") cancel();
      // A key that is held down must not play a whole turn.
      if (event.repeat && event.key === "Enter") event.preventDefault();
      if (!(event.key in ARROWS) || event.altKey || !targets.length) return;
      event.preventDefault();
      const from = targets.find(
        ({ key }) => key === /** @type {HTMLElement} */ (event.target).dataset.key,
      );
      const to = from ? towards(targets, from, ARROWS[event.key]) : targets[0];
      if (to) focus(`[data-key="${to.key}"]`);
    });
  }

  /** @param {Point[]} [path] */
  const trace = (path = []) => route.setAttribute("points", through(path));

  /** @param {Target} target */
  function targetButton({ key, at, label, kind, pressed, choose, path }) {
    const [enter, leave] = [() => trace(path), () => trace()];
    return h("button", {
      key,
      type: "button",
      class: "target",
      "data-kind": kind,
      "aria-label": label,
      "aria-pressed": pressed,
      style: { left: `${(at[0] / width + 0.5) * 100}%`, top: `${(at[1] / height + 0.5) * 100}%` },
      onclick: choose,
      onpointerenter: enter,
      onpointerleave: leave,
      onfocus: () => byKeys() && enter(),
      onblur: leave,
    });
  }

  /**
   * The focus follows the play only if it was on the board or the tray.
   * @param {Offer} offer @param {boolean} active The viewer must act. @param {Note} [note]
   */
  function present({ prompt, controls, targets: next }, active, note) {
    const focused = hasFocus() ? document.activeElement : null;
    const asksAnew = panel.querySelector(".prompt")?.textContent !== prompt;
    if (String(targets.map(({ key }) => key)) !== String(next.map(({ key }) => key))) trace();
    targets = next;
    morph(buttons, targets.map(targetButton));
    panel.classList.toggle("active", active);
    morph(
      panel,
      h("p", { key: "prompt", class: "prompt", tabindex: -1 }, prompt),
      h("div", { class: "controls" }, controls),
      h(
        "p",
        { key: "note", class: ["note", note?.kind] },
        note && note.kind !== "news" && icon(note.kind === "why" ? "info" : "bulb"),
        h("span", null, note?.text),
      ),
    );
    if (ply !== board.dataset.ply) [ply, pressed] = [board.dataset.ply ?? "", []];
    lull();
    if (focused && (!focused.isConnected || asksAnew)) focus();
    if (tray && active && asksAnew) announce(prompt);
  }

  return {
    board,
    panel,
    /** From the bottom up. `base` is apart, so that animations never have it painted again. */
    layers: { base, under, pieces, over, effects },
    present,
    focus: () => focus(),
    destroy: () => [board, panel].forEach((part) => part.remove()),
  };
}

/** @typedef {ReturnType<typeof createStage>} Stage */
