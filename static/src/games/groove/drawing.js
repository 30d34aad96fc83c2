// What changes on the board: the pawns, and the marks under and over them.

import { s } from "#platform";
import { distinct, hintRing, numberOf, ownerOf, placed, STAR, steps, through } from "../kit.js";
import { around } from "./background.js";
import { destinations, inPlay, riskOf, toConfirm } from "./input.js";

/** @import { Now, Piece, Point, Way, Wire } from "./types.js" */

/** @type {Record<string, string>} */
const SHAPES = {
  green: "M0-38a38 38 0 1 0 .01 0z",
  red: "M-23-34h46q11 0 11 11v46q0 11-11 11h-46q-11 0-11-11v-46q0-11 11-11z",
  yellow: "M-9-37q9-13 18 0l31 54q7 15-9 15h-62q-16 0-9-15z",
  blue: "M-8-40q8-8 16 0l32 32q8 8 0 16l-32 32q-8 8-16 0l-32-32q-8-8 0-16z",
};

const RAYS = `M${Array.from({ length: 24 }, (_, index) => {
  const [angle, radius] = [(index * Math.PI) / 12, index % 2 ? 56 : 78];
  return [Math.round(radius * Math.cos(angle)), Math.round(radius * Math.sin(angle))];
}).join("L")}z`;

/** @param {string} kind @param {string} glyph */
const badge = (kind, glyph) =>
  s(
    "g",
    { class: ["flag", kind], transform: "translate(30 -32)" },
    s("circle", { r: 19 }),
    s("path", { d: glyph }),
  );

const warning = () => badge("warning", "M0-10V1M0 10v.1");

/** A copy is much quicker than a drawing. @type {Record<string, Node>} */
const thorns = {};

/** A thorn for each face of the die on which a pawn can be captured. @param {number | undefined} faces @param {number} radius */
function peril(faces, radius) {
  if (!faces) return undefined;
  const thorn = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    s("path", { d: "M-10 0 0-27 10 0z", transform: `rotate(${(index - (faces - 1) / 2) * 42}) translate(0 ${-radius})` });
  return (thorns[`${faces} ${radius}`] ??= s("g", { class: "peril" }, Array.from({ length: faces }, thorn))).cloneNode(true);
}

/** @param {Now} now @param {string} name @param {boolean} usable @returns {Piece} */
function pawnPiece({ scene: { state, guide, helps }, layout, draft }, name, usable) {
  const [d, where] = [SHAPES[ownerOf(name)], state.pawns[name]];
  const frozen = state.frozen?.includes(name);
  const faces = helps ? guide.danger?.[name]?.faces : undefined;
  return {
    name,
    where,
    at: layout.place(name, where),
    looks: [draft.pawn === name && "chosen", where === "taken" && "taken"],
    facts: [usable, frozen, faces],
    draw: () => [
      usable && s("circle", { r: 54, class: "halo" }),
      s(
        "g",
        { class: "body" },
        s("path", { d, transform: "translate(3 11) scale(1.05)", class: "shadow" }),
        s("path", { d, transform: "translate(0 5)", class: "side" }),
        s("path", { d, transform: "translate(0 -4)", class: "top" }),
        s("path", { d, transform: "translate(0 -4) scale(.76)", class: "groove-cut" }),
        frozen && s("path", { d, transform: "translate(0 -2) scale(1.1)", class: "ice" }),
        s("text", { y: ownerOf(name) === "yellow" ? 1 : -4 }, numberOf(name)),
        frozen && badge("frost", "M0-11v22M-10-6l20 12M10-6l-20 12"),
        peril(faces, 34),
      ),
    ],
  };
}

/** @param {Point} at @param {number} [risk] */
const sights = (at, risk) =>
  placed(
    at,
    { class: "sights" },
    ["rim", "line"].map((name) =>
      s("path", { class: name, d: "M0-47a47 47 0 1 0 .01 0M0-58v20M0 58V38M-58 0h20M58 0H38" }),
    ),
    peril(risk, 46),
  );

/** The mark of a spot where the chosen pawn can go. @param {Now} now @param {Way[]} ways */
function landing({ scene, layout }, ways) {
  const { action, preview } = ways[0];
  const at = layout.place(action.pawn, action.to);
  const risk = riskOf(scene, ways[0]);
  if (preview.capture) return sights(at, risk);
  if (action.type === "bomb") return placed(at, { class: "armed" }, s("circle", { r: 43 }));
  const lengths = action.type === "leg" ? distinct(ways, "steps").map(Number) : undefined;
  const r = lengths ? 34 : preview.finish ? 40 : 25;
  const sign = () => {
    if (lengths) return steps(Math.max(...lengths), Math.min(...lengths));
    if (preview.finish) return s("path", { d: STAR });
    return !risk && s("circle", { r: 10, class: "dot" });
  };
  return placed(
    at,
    { class: ["landing", preview.finish ? "golden" : !lengths && "plain", risk && "risky"] },
    peril(risk, r - 2),
    s("circle", { r }),
    sign(),
    scene.helps && preview.wrong_colour && warning(),
  );
}

/** A glow under each destination that captures or finishes. @param {Now} now */
const prizes = ({ scene, layout, draft }) =>
  destinations(scene, draft)
    .filter(([{ preview }]) => !draft.pending && (preview.capture || preview.finish))
    .map(([{ action }]) =>
      placed(layout.spot(action.to), { class: "prize" }, s("path", { d: RAYS })),
    );

/** The moves of the latest turn in which something moved. @param {Wire[]} past */
function lastMoves(past) {
  /** @type {Wire[]} */
  let moves = [];
  let stale = false;
  for (const event of past) {
    if (event.type === "roll") stale = true;
    else if (event.type === "undo") moves = [];
    else if (event.path || event.from) {
      moves = [...(stale ? [] : moves), event];
      stale = false;
    }
  }
  return moves;
}

/** @param {Now} now @param {Wire} move */
function trail({ geometry, layout }, move) {
  const points = layout.along(move.pawn, move.path ?? [move.from]);
  return s(
    "g",
    { "data-seat": ownerOf(move.pawn) },
    move.type === "bomb" &&
      around(layout, geometry.bombs[move.path.at(-1)], 42, 30, { class: "scorch" }),
    s("polyline", { class: "trail", points: through(points) }),
    s("circle", { class: "origin", cx: points[0][0], cy: points[0][1], r: 27 }),
  );
}

/** Two linked rings on each spot where a promise can be kept. @param {Now} now */
const promises = (now) =>
  now.scene.keeps?.map((action) =>
    s(
      "g",
      { class: "keeps" },
      s("polyline", { points: through(route(now, action)) }),
      placed(
        now.layout.spot(action.to),
        {},
        s("rect", { x: -72, y: -66, width: 64, height: 44, rx: 22 }),
        s("path", { d: "M-47-56a12 12 0 1 0 .01 0M-33-56a12 12 0 1 0 .01 0" }),
      ),
    ),
  );

/** @param {Now} now @param {Wire} action */
export const route = ({ scene, layout }, { pawn, to }) =>
  pawn ? layout.along(pawn, [scene.state.pawns[pawn], to]) : [];

/** @param {Now} now */
export function draw(now) {
  const { scene, geometry, layout, draft } = now;
  const { state, hint } = scene;
  const usable = distinct(inPlay(scene, draft), "pawn");
  const asked = toConfirm(scene, draft);
  const pending = asked?.[0];
  const zone = pending?.preview.zone ?? (draft.bomb && !draft.pawn && geometry.bombs[draft.bomb]);
  const at = (/** @type {string} */ pawn) => layout.place(pawn, state.pawns[pawn]);
  return {
    under: [
      lastMoves(scene.past).map((move) => trail(now, move)),
      prizes(now),
      zone && around(layout, zone, 48, 34, { class: "blast-zone" }),
      pending &&
        s("polyline", {
          class: "route",
          points: through(layout.along(pending.action.pawn, pending.preview.path)),
        }),
    ],
    pieces: Object.keys(state.pawns)
      .sort()
      .map((pawn) => pawnPiece(now, pawn, draft.pawn ? pawn === draft.pawn : usable.includes(pawn))),
    over: [
      (asked ? [asked] : destinations(scene, draft)).map((ways) => landing(now, ways)),
      pending?.preview.victims?.map((pawn) => sights(at(pawn))),
      scene.legal.length > 0 && !draft.sacrificing && promises(now),
      hint?.to && hintRing(layout.place(hint.pawn, hint.to)),
      hint?.pawn && draft.pawn !== hint.pawn && hintRing(at(hint.pawn)),
    ],
  };
}
