// What changes on the board: the Loufoks, the cards on the worlds, the piles and the marks.

import { s } from "#platform";
import { choices, distinct, hintRing, numberOf, ownerOf, placed, slab, steps, through } from "../kit.js";
import { card, EMBLEMS } from "./cards.js";
import { legsOf, worldsInPlay } from "./input.js";

/** @import { Now, Piece, Point, Way, Wire } from "./types.js" */

/**
 * One side is round with two feelers, the other square with horns.
 * @type {Record<string, string>}
 */
const BODIES = {
  south:
    "M-14-28-22-40a5 5 0 1 1 3-2l9 12q10-3 20 0l9-12a5 5 0 1 1 3 2l-8 12Q38-18 38 6 38 38 0 38T-38 6q0-24 24-34z",
  north: "M-35-44-15-28h30l20-16v70q0 12-10 12l-9-6-8 6h-16l-8-6-9 6q-10 0-10-12z",
};

/**
 * Each Loufok looks its own way; a blocked one has its eyes shut.
 * @param {number} number @param {boolean} [blocked]
 */
function eyes(number, blocked) {
  if (blocked) return s("path", { d: "M-22-12q8 8 16 0M6-12q8 8 16 0", class: "lids" });
  return [-1, 1].map((side) => {
    const [cx, angle] = [side * 13, number * 2.1 + side * (number % 3)];
    return [
      s("circle", { cx, cy: -14, r: 11 + side * ((number % 3) - 1) * 1.6, class: "eye" }),
      s("circle", {
        cx: cx + 4 * Math.cos(angle),
        cy: -14 + 4 * Math.sin(angle),
        r: 5,
        class: "pupil",
      }),
    ];
  });
}

/** @param {Now} now @param {string} name @param {boolean} usable @returns {Piece} */
function loufok({ scene: { state }, layout, draft }, name, usable) {
  const [d, blocked] = [BODIES[ownerOf(name)], state.blocked?.includes(name)];
  return {
    name,
    where: state.pieces[name],
    at: layout.spot(state.pieces[name]),
    looks: [draft.piece === name && "chosen"],
    facts: [usable, blocked],
    draw: () => [
      usable && slab([0, 0], [94, 94], 16, { class: "halo" }),
      s(
        "g",
        { class: "body" },
        s("ellipse", { cy: 36, rx: 38, ry: 12, class: "shadow" }),
        s("path", { d, transform: "translate(0 4)", class: "side" }),
        s("path", { d, class: "top" }),
        eyes(Number(numberOf(name)), blocked),
        s("text", { y: 18 }, numberOf(name)),
        blocked &&
          s(
            "g",
            { class: "bolt", transform: "translate(31 -28)" },
            s("circle", { r: 21 }),
            s("path", { d: EMBLEMS.attack, transform: "scale(.52)" }),
          ),
      ),
    ],
  };
}

/** The cards that lie on a world. @param {Now} now @param {string} piece */
function laid({ scene: { state }, layout }, piece) {
  /** @type {string[]} */
  const kinds = state.blocked?.includes(piece) ? ["attack"] : (state.laid?.[piece] ?? []);
  const fan = (/** @type {number} */ index) =>
    (index - (kinds.length - 1) / 2) * Math.min(14, 40 / kinds.length);
  return (
    kinds.length > 0 &&
    placed(
      layout.slot(piece),
      { key: `laid-${piece}` },
      kinds.map((kind, index) =>
        card(kind, `translate(${fan(index)} 0) rotate(${fan(index) / 2 - 3})`),
      ),
    )
  );
}

/** @param {Point} at @param {number} count */
function heap(at, count) {
  const backs = Array.from({ length: Math.min(3, Math.ceil(count / 8)) }, (_, index) =>
    card("back", `translate(${index * -3} ${index * -4}) scale(1.3)`),
  );
  return placed(
    at,
    { class: "heap" },
    backs,
    s("circle", { cx: 44, cy: 42, r: 30 }),
    s("text", { x: 44, y: 42 }, count),
  );
}

/**
 * A square that a leg reaches: its pips, on the card that it costs.
 * @param {Now} now @param {Way} leg
 */
const landing = ({ scene, layout }, { action, preview }) =>
  placed(
    layout.spot(action.to),
    { class: ["landing", preview.card, scene.helps && preview.forfeits && "forfeits"] },
    slab([0, 0], [58, 72], 12),
    steps(preview.steps ?? 0),
  );

/** The legs of the latest move. @param {Wire[]} past */
function lastLegs(past) {
  const legs = [];
  for (const event of [...past].reverse()) {
    if (["undo", "forfeit"].includes(event.type) || (event.type === "roll" && legs.length)) break;
    if (event.type === "leg") legs.push(event);
  }
  return legs;
}

/** @param {Now} now @param {Wire} action */
export const route = ({ scene, layout }, { piece, to }) =>
  piece ? [layout.spot(scene.state.pieces[piece]), to ? layout.spot(to) : layout.slot(piece)] : [];

/** @param {Now} now */
export function draw(now) {
  const { scene, layout, draft } = now;
  const { state, hint } = scene;
  const all = Object.keys(state.pieces).sort();
  const worlds = distinct(worldsInPlay(scene, draft), "piece");
  const usable = draft.piece
    ? [draft.piece]
    : [...worlds, ...distinct(choices(scene, "leg"), "piece")];
  const at = (/** @type {string} */ piece) => layout.spot(state.pieces[piece]);
  return {
    under: [
      lastLegs(scene.past).map(({ piece, from, to }) =>
        s("polyline", {
          class: "trail",
          "data-seat": ownerOf(piece),
          points: through([from, to].map(layout.spot)),
        }),
      ),
      [...worlds, ...(draft.piece ? [draft.piece] : [])].map((piece) =>
        slab(layout.slot(piece), [72, 94], 10, {
          class: ["open-slot", piece === draft.piece && "chosen"],
        }),
      ),
      all.map((piece) => laid(now, piece)),
      heap(layout.pile, state.pile),
      heap(layout.reserve, state.discards),
    ],
    pieces: all.map((piece) => loufok(now, piece, usable.includes(piece))),
    over: [
      legsOf(scene, draft).map((leg) => landing(now, leg)),
      hint?.piece && hintRing(hint.to ? layout.spot(hint.to) : layout.slot(hint.piece)),
      hint?.to && draft.piece !== hint.piece && hintRing(at(hint.piece)),
    ],
  };
}
