// Runs a board. A game describes itself with plain functions of the moment, and this keeps the
// scene and the half-made choice, and redraws.

import { morph } from "../dom.js";
import { t } from "../texts.js";
import { announce } from "../widgets.js";
import { settle } from "./motion.js";
import { complete, movedOn, tellMark } from "./scene.js";
import { createStage } from "./stage.js";
import { waitingMove } from "./wood.js";

/** @import { Child } from "../dom.js" */
/** @import { createPointer } from "./pointing.js" */
/** @import { Offer, Stage } from "./stage.js" */
/** @import { Board, BoardModule, Forms, FullScene, Moment, Note, OnAction, Parts, Point, Wire } from "./types.js" */

/**
 * @template {{key: string, spot: (name: string) => Point}} Layout
 * @template Draft
 * @template {Forms} G
 * @typedef {object} Design
 * @property {string} game
 * @property {Point} size
 * @property {(geometry: G["geometry"], scene: FullScene<G>) => Layout} layout Where things
 *   are. The scenery is drawn again when its `key` changes.
 * @property {(scene: FullScene<G>) => Draft} draft What is chosen before the first tap.
 * @property {(now: Moment<Layout, Draft, G>) => Child} scenery
 * @property {(now: Moment<Layout, Draft, G>) => Record<"under" | "pieces" | "over", Child>} draw
 * @property {(now: Moment<Layout, Draft, G>) => Offer} offer
 * @property {BoardModule["occupant"]} occupant
 * @property {(action: Wire) => string} describe
 * @property {(now: Moment<Layout, Draft, G>, action: Wire) => Point[]} route Where an action starts
 *   and ends on the board, if anywhere.
 * @property {(now: Moment<Layout, Draft, G>, point: Point) => string | undefined} pieceAt
 * @property {(now: Moment<Layout, Draft, G>, point: Point) => void} miss A tap that took no target.
 * @property {(now: Moment<Layout, Draft, G>, stage: Stage) => void} perform Animate the events.
 */

/**
 * @template {{key: string, spot: (name: string) => Point}} Layout
 * @template Draft
 * @template {Forms} G
 * @param {Design<Layout, Draft, G>} design @param {Parts} parts @param {G["geometry"]} geometry
 * @param {OnAction} onAction @returns {Board}
 */
export function drive(design, parts, geometry, onAction) {
  /** @type {Moment<Layout, Draft, G> | undefined} */
  let now;
  /** @type {Note | undefined} */
  let why;
  let sceneryKey = "";

  const stage = createStage(parts, design.game, design.size, {
    onPiece: (point) => Boolean(now && design.pieceAt(now, point)),
    miss: (point) => now && parts.tray && !now.scene.pending && design.miss(now, point),
    cancel: () => now && change(design.draft(now.scene)),
  });

  /** Loaded with the first mark. @type {Promise<ReturnType<typeof createPointer>> | undefined} */
  let pointer;

  function showMarks() {
    if (!now?.scene.marks?.length && !now?.scene.onMark && !pointer) return;
    pointer ??= import("./pointing.js").then((module) => module.createPointer(stage));
    pointer.then(
      (show) => {
        if (!now) return;
        const { scene, layout } = now;
        show({
          spots: Object.keys(geometry.spots).map((name) => ({ name, at: layout.spot(name) })),
          marks: scene.marks ?? [],
          tell: (mark) => tellMark(design.occupant, mark, scene.state, scene.nameOf),
          onMark: scene.onMark,
        });
      },
      () => (pointer = undefined),
    );
  }

  function redraw() {
    if (!now) return;
    showMarks();
    const [drawing, { pending }] = [design.draw(now), now.scene];
    morph(stage.layers.under, drawing.under);
    morph(stage.layers.pieces, drawing.pieces);
    morph(stage.layers.over, drawing.over, pending && waitingMove(design.route(now, pending)));
    stage.board.toggleAttribute("data-pending", Boolean(pending));
    if (!parts.tray) return;
    const [offer, { legal }] = [design.offer(now), now.scene];
    if (now.scene.onMark) offer.prompt = t("table.point.prompt");
    else if (pending) {
      const move = design.describe(pending);
      offer.prompt = move ? t("table.sending_move", { move }) : t("table.sending");
    }
    const note = offer.aside && now.scene.note?.kind === "tip" ? undefined : now.scene.note;
    stage.present(
      offer,
      legal.length > 0,
      why ?? (note && note.kind !== "news" ? note : (offer.note ?? note)),
    );
  }

  /** @param {Draft} draft */
  function change(draft) {
    if (now) now.draft = draft;
    why = undefined;
    redraw();
  }

  /** @param {string} text */
  function explain(text) {
    why = { kind: "why", text };
    announce(text);
    redraw();
  }

  return {
    show(given) {
      const scene = /** @type {FullScene<G>} */ (complete(given, now?.scene));
      const layout = design.layout(geometry, scene);
      const kept = now && !movedOn(scene, now.scene) ? now.draft : undefined;
      if (!kept) why = undefined;
      if (scene.state.ply !== now?.scene.state.ply && !scene.events.length)
        settle(stage.layers.pieces);
      const draft = kept ?? design.draft(scene);
      now = {
        scene,
        geometry,
        layout,
        draft,
        change,
        explain,
        play: ({ action, preview }) => now?.scene.pending || onAction(action, preview),
      };
      if (layout.key !== sceneryKey) {
        settle(stage.layers.pieces);
        morph(stage.layers.base, design.scenery(now));
      }
      sceneryKey = layout.key;
      stage.board.dataset.seat = stage.panel.dataset.seat = scene.seat ?? scene.state.turn;
      stage.board.dataset.ply = scene.state.ply;
      redraw();
      if (scene.events.length) design.perform(now, stage);
    },
    focus: () => (now?.scene.onMark && pointer ? void pointer.then(stage.focus) : stage.focus()),
    destroy: stage.destroy,
  };
}
