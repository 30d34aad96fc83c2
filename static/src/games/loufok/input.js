// Taps on the board: a Loufok and then a square, or a world for the card that is held out.

import { t } from "#platform";
import { CELL, choices, distinct, nearest, numberOf, ownerOf } from "../kit.js";

/** @import { Draft } from "./layout.js" */
/** @import { Now, Point, Scene, Target } from "./types.js" */

/** @param {Scene} scene @param {Draft} draft */
export const legsOf = (scene, { piece }) =>
  choices(scene, "leg").filter(({ action }) => action.piece === piece);

/** @param {Scene} scene @param {Draft} draft */
export const worldsInPlay = (scene, { laying }) => (laying ? choices(scene, laying) : []);

/**
 * A hint picks up its Loufok or its cards, and so does a choice of one.
 * @param {Scene} scene @returns {Draft}
 */
export function firstDraft(scene) {
  const hint = scene.legal.length ? scene.hint : undefined;
  if (hint?.type === "leg") return { piece: hint.piece };
  if (hint?.type === "pass") return { discard: hint.discard };
  if (hint?.piece) return { laying: hint.type };
  const pieces = distinct(choices(scene, "leg"), "piece");
  return pieces.length === 1 ? { piece: pieces[0] } : {};
}

/** @param {Now} now @param {Point} point */
export function loufokAt({ scene: { state }, layout }, point) {
  return nearest(
    Object.keys(state.pieces),
    (piece) => layout.spot(state.pieces[piece]),
    point,
    0.48 * CELL,
  );
}

/** @param {Now} now @returns {Target[]} */
export function targets({ scene, layout, draft, change, play }) {
  const where = scene.state.pieces;
  /** @type {Target[]} */
  const worlds = worldsInPlay(scene, draft).map((choice) => {
    const { type, piece } = choice.action;
    return {
      key: `world-${piece}`,
      kind: "spot",
      at: layout.slot(piece),
      label: t(`loufok.label.${type}`, { n: numberOf(piece), spot: where[piece] }),
      path: [layout.slot(piece), layout.spot(where[piece])],
      choose: () => play(choice),
    };
  });
  /** @type {Target[]} */
  const squares = legsOf(scene, draft).map((leg) => ({
    key: `to-${leg.action.to}`,
    kind: "spot",
    at: layout.spot(leg.action.to),
    label:
      t("loufok.label.leg", {
        spot: leg.action.to,
        n: leg.preview.steps,
        card: t(`loufok.card.${leg.preview.card}`),
      }) + (scene.helps && leg.preview.forfeits ? t("loufok.label.forfeits") : ""),
    path: [where[leg.action.piece], leg.action.to].map(layout.spot),
    choose: () => play(leg),
  }));
  /** @type {Target[]} */
  const pieces = distinct(choices(scene, "leg"), "piece").map((piece) => ({
    key: piece,
    kind: "piece",
    at: layout.spot(where[piece]),
    label: t("loufok.label.piece", { n: numberOf(piece), spot: where[piece] }),
    pressed: draft.piece === piece,
    choose: () => change({ piece }),
  }));
  return [...worlds, ...squares, ...pieces];
}

/**
 * Why a tap on the chequer did nothing, in the guide's words.
 * @param {Now} now @param {Point} point
 */
function reason(now, point) {
  const { scene, geometry, layout, draft } = now;
  const { state, guide, seat, legal, nameOf } = scene;
  const piece = loufokAt(now, point);
  const spot = nearest(Object.keys(geometry.spots), layout.spot, point, 0.72 * CELL);
  if (piece && ownerOf(piece) === seat) {
    if (legal.length) return t(`loufok.piece.${guide.pieces?.[piece] ?? "roll_first"}`);
    return state.actor && t("table.not_your_turn", { name: nameOf(state.actor) });
  }
  if (spot && draft.piece)
    return t(`loufok.spot.${guide.spots?.[draft.piece]?.[spot] ?? "no_line"}`, { n: state.left });
  if (piece) return t("loufok.why.theirs", { name: nameOf(ownerOf(piece)), n: numberOf(piece) });
  if (spot && legal.length && state.phase === "move") return t("loufok.why.piece_first");
  if (nearest([layout.pile, layout.reserve], (at) => at, point, CELL)) return t("loufok.why.piles");
  return undefined;
}

/** A Loufok and its world stand for each other. @param {Now} now @param {Point} point */
export function miss(now, point) {
  const { scene, layout, draft } = now;
  const all = Object.keys(scene.state.pieces);
  const world =
    nearest(all, layout.world, point, 0.6 * CELL) ?? nearest(all, layout.slot, point, 0.6 * CELL);
  const piece = world ?? loufokAt(now, point);
  const laying = worldsInPlay(scene, draft).find(({ action }) => action.piece === piece);
  if (laying) return now.play(laying);
  if (piece && draft.laying) return now.explain(t(`loufok.why.no_${draft.laying}`));
  if (!world && choices(scene, "defend").some(({ action }) => action.piece === piece))
    return now.change({ laying: "defend" });
  if (world && legsOf(scene, { piece }).length) return now.change({ piece });
  const values = world && {
    n: numberOf(world),
    spot: scene.state.pieces[world],
    name: scene.nameOf(ownerOf(world)),
  };
  const text = values
    ? t(
        scene.state.blocked?.includes(world) ? "loufok.why.world_blocked" : "loufok.why.world",
        values,
      )
    : reason(now, point);
  if (text) now.explain(text);
}
