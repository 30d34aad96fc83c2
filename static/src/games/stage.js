// What all boards share: the layers to draw on, the tray, and input by pointer and keyboard.
//
// The drawing is hidden from screen readers. Each thing to choose is a real button laid over it.

import { announce, h, icon, morph, s, t } from "#platform";
import { through } from "./animation.js";
import { guardTaps, isAsleep } from "./double-taps.js";
import { allowDragging } from "./dragging.js";
import { distance, nearest } from "./scene.js";

/** @import { Child, Note, Parts, Point, Target } from "./types.js" */

/** The side of a square, in the drawing's units. */
export const CELL = 100;
/** A tap this far from a target takes it. The middle of the next square is left to say why not. */
const REACH = 0.78 * CELL;

/** @type {Record<string, Point>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// The focus follows the play for everyone. It is shown until a pointer is used, and again on a key.
document.documentElement.dataset.keys = "maybe";
const byKeys = () => document.documentElement.hasAttribute("data-keys");
for (const type of ["keydown", "pointerdown"]) {
  addEventListener(
    type,
    () => {
      if (type === "keydown") document.documentElement.dataset.keys = "yes";
      else delete document.documentElement.dataset.keys;
    },
    { capture: true },
  );
}

/**
 * @typedef {object} Offer What the viewer is asked.
 * @property {string} prompt
 * @property {Target[]} targets
 * @property {string} [limit] Says that the game's limit is near.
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
 * @template {{at: Point}} T
 * @param {T[]} targets
 * @param {T} from
 * @param {Point} way
 */
export function towards(targets, from, [dx, dy]) {
  const cost = (/** @type {T} */ { at }) => {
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
 * @param {Parts} parts @param {string} game @param {Hooks} hooks
 */
export function createStage({ surface, tray }, game, hooks) {
  let [width, height] = [CELL, CELL];
  const svg = { "aria-hidden": true };
  const sprites = { ...svg, class: "sprites" };
  const [base, under, pieces, over, effects] = [s("svg", svg), s("g"), h("div", sprites), s("g"), h("div", sprites)];
  const route = s("polyline", { class: "route" });
  const buttons = h("div", { class: "targets" });
  const flag = h("p", { class: "limit" });
  const board = h(
    "div",
    { class: ["board", game] },
    base,
    s("svg", { ...svg, class: "live" }, under, route),
    pieces,
    s("svg", svg, over),
    effects,
    buttons,
    flag,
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
      "[data-key=cursor]",
      "[data-first]",
      "[data-kind=spot]",
      ".target",
      ".active .controls button:enabled",
      ".prompt",
    ];
    for (const wanted of selector ? [selector] : order) {
      // A drawn piece has the same key as its button, and comes before it on the board.
      const element = [panel, buttons, board].map((part) => part.querySelector(wanted)).find(Boolean);
      if (element instanceof HTMLElement) return element.focus({ preventScroll: true });
    }
  }

  /** Where a pointer is, in the drawing's units. @param {MouseEvent} event @returns {Point} */
  function pointOf({ clientX, clientY }) {
    const box = board.getBoundingClientRect();
    return [
      ((clientX - box.left) / box.width - 0.5) * width,
      ((clientY - box.top) / box.height - 0.5) * height,
    ];
  }

  /** The style that puts a button over a point. @param {Point} at */
  const placing = ([x, y]) => ({
    left: `${(x / width + 0.5) * 100}%`,
    top: `${(y / height + 0.5) * 100}%`,
  });

  /** @param {Point[]} [path] */
  const trace = (path = []) => route.setAttribute("points", through(path));

  /** @param {Point} size @param {number} [pitch] The distance between two files. */
  function resize(size, pitch = CELL) {
    [width, height] = size;
    for (const drawing of board.querySelectorAll(":scope > svg"))
      drawing.setAttribute("viewBox", [-width / 2, -height / 2, width, height].join(" "));
    const shape = { "--ratio": width / height, "--cells": width / pitch, "--pitch": pitch / CELL, "--sprites": width / CELL };
    for (const [name, value] of Object.entries(shape)) board.style.setProperty(name, `${value}`);
  }

  allowDragging(board, pieces, { pointOf, trace, targets: () => targets, reach: REACH });

  board.addEventListener("click", (event) => {
    if (event.target instanceof HTMLButtonElement) return;
    const point = pointOf(event);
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
      style: placing(at),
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
  function present({ prompt, controls, targets: next, limit }, active, note) {
    const focused = hasFocus() ? document.activeElement : null;
    const asksAnew = panel.querySelector(".prompt")?.textContent !== prompt;
    if (String(targets.map(({ key }) => key)) !== String(next.map(({ key }) => key))) trace();
    targets = next;
    morph(buttons, targets.map(targetButton));
    panel.classList.toggle("active", active);
    if (limit && limit !== flag.textContent) announce(limit);
    morph(flag, limit);
    morph(
      panel,
      h("p", { key: "prompt", class: "prompt", tabindex: -1 }, prompt),
      h("div", { class: "controls" }, controls),
      h(
        "p",
        { key: "note", class: ["note", note?.kind] },
        note && note.kind !== "news" && icon(note.kind === "why" ? "info" : "bulb"),
        h("span", note?.text),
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
    resize,
    pointOf,
    placing,
    focus: () => focus(),
    destroy: () => [board, panel].forEach((part) => part.remove()),
  };
}

/** @typedef {ReturnType<typeof createStage>} Stage */
