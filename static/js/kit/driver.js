// Runs a board. A game describes itself with plain functions of the moment, and this keeps the
// scene and the half-made choice, and redraws.

import { morph } from "../dom.js";
import { t } from "../texts.js";
import { announce } from "../widgets.js";
import { createForesight } from "./foresight.js";
import { settle } from "./motion.js";
import { createPieces } from "./pieces.js";
import { complete, movedOn, tellMark } from "./scene.js";
import { createStage } from "./stage.js";
import { waitingMove } from "./wood.js";

/** @import { Child } from "../dom.js" */
/** @import { createPointer } from "./pointing.js" */
/** @import { Offer, Stage } from "./stage.js" */
/** @import { BaseLayout, Board, BoardModule, Forms, FullScene, Journey, Moment, Note, OnAction, Parts, Piece, Point, Scene, Wire } from "./types.js" */

/**
 * @template {BaseLayout} Layout
 * @template Draft
 * @template {Forms} G
 * @typedef {object} Design
 * @property {string} game
 * @property {(geometry: G["geometry"], scene: FullScene<G>, space?: Point) => Layout} layout Where
 *   things are. A board that is played on is told its `space`, in pixels.
 * @property {(scene: FullScene<G>) => Draft} draft What is chosen before the first tap.
 * @property {(now: Moment<Layout, Draft, G>) => Child} scenery
 * @property {(now: Moment<Layout, Draft, G>) => {under: Child, pieces: Piece[], over: Child}} draw
 * @property {(now: Moment<Layout, Draft, G>) => Offer} offer
 * @property {BoardModule["occupant"]} occupant
 * @property {(action: Wire) => string} describe
 * @property {(now: Moment<Layout, Draft, G>, action: Wire) => Point[]} route Where an action starts
 *   and ends on the board, if anywhere.
 * @property {(now: Moment<Layout, Draft, G>, point: Point) => string | undefined} pieceAt
 * @property {(now: Moment<Layout, Draft, G>) => string | undefined} [unknown] The piece picked up,
 *   if its previews are not whole.
 * @property {(now: Moment<Layout, Draft, G>) => boolean} needsReasons `miss` may read `guide.spots`.
 * @property {(now: Moment<Layout, Draft, G>, point: Point) => void} miss A tap that took no target.
 * @property {(now: Moment<Layout, Draft, G>, action: Wire, preview: Wire) => Journey | undefined} journey
 * @property {(now: Moment<Layout, Draft, G>, stage: Stage, seen: number) => void} perform Animate
 *   the events, less the first `seen` milliseconds.
 */

/**
 * @template {BaseLayout} Layout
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

  const stage = createStage(parts, design.game, {
    onPiece: (point) => Boolean(now && design.pieceAt(now, point)),
    miss,
    cancel: () => now && change(design.draft(now.scene)),
  });
  const showPieces = createPieces(stage.layers.pieces);
  const foresight = createForesight(stage.layers.pieces);

  /** The scene as it was given. @type {Scene | undefined} */
  let latest;
  /** @type {Point | undefined} */
  let space;
  const observer = new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width) return;
    space = [contentRect.width, contentRect.height];
    if (now && latest && design.layout(geometry, now.scene, space).key !== sceneryKey)
      show({ ...latest, events: [], past: now.scene.past });
  });
  if (parts.tray) observer.observe(parts.surface);

  /** Why a piece can't go somewhere is asked for only now. @param {Point} point */
  async function miss(point) {
    if (!now || !parts.tray || now.scene.pending) return;
    const { scene, draft } = now;
    if (scene.askWhy && !scene.guide.spots && design.needsReasons(now)) await scene.askWhy();
    const answered = now.scene.guide.spots || !scene.askWhy || !design.needsReasons(now);
    if (now.draft === draft && answered) design.miss(now, point);
  }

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
          spots: Object.keys(geometry.spots)
            .filter((name) => layout.shows?.(name) ?? true)
            .map((name) => ({ name, at: layout.spot(name) })),
          marks: scene.marks ?? [],
          tell: (mark) => tellMark(design.occupant, mark, scene.state, scene.nameOf),
          onMark: scene.onMark,
        });
      },
      () => (pointer = undefined),
    );
  }

  /** @type {{piece?: string, guide?: Wire}} */
  let asked = {};

  /** @param {string} [piece] */
  function askAbout(piece) {
    const guide = now?.scene.guide;
    if (!piece || (piece === asked.piece && guide === asked.guide)) return;
    asked = { piece, guide };
    now?.scene.askAbout?.(piece);
  }

  function redraw() {
    if (!now) return;
    showMarks();
    const [drawing, { pending }] = [design.draw(now), now.scene];
    morph(stage.layers.under, drawing.under);
    showPieces(drawing.pieces);
    morph(stage.layers.over, drawing.over, pending && waitingMove(design.route(now, pending)));
    stage.board.toggleAttribute("data-pending", Boolean(pending));
    if (!parts.tray) return;
    askAbout(design.unknown?.(now));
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

  /** @param {Scene} given */
  function show(given) {
    latest = given;
    const scene = /** @type {FullScene<G>} */ (complete(given, now?.scene));
    const { pending, state, events } = scene;
    if (parts.tray && !space && parts.surface.clientWidth)
      space = [parts.surface.clientWidth, parts.surface.clientHeight];
    const layout = design.layout(geometry, scene, space);
    const kept = now && !movedOn(scene, now.scene) ? now.draft : undefined;
    if (!kept) why = undefined;
    if (layout.key !== sceneryKey) foresight.forget();
    const seen = foresight.end(pending, state.ply, events);
    if (state.ply !== now?.scene.state.ply && !events.length) settle(stage.layers.pieces);
    now = {
      scene,
      geometry,
      layout,
      draft: kept ?? design.draft(scene),
      change,
      explain,
      play: ({ action, preview }) => now?.scene.pending || onAction(action, preview),
    };
    if (layout.key !== sceneryKey) {
      settle(stage.layers.pieces);
      stage.resize(layout.size, layout.pitch);
      morph(stage.layers.base, design.scenery(now));
    }
    sceneryKey = layout.key;
    stage.board.dataset.seat = stage.panel.dataset.seat = scene.seat ?? state.turn;
    stage.board.dataset.ply = state.ply;
    redraw();
    if (events.length) design.perform(now, stage, seen);
    if (!pending) return;
    const index = given.legal?.findIndex((each) => JSON.stringify(each) === JSON.stringify(pending));
    const preview = scene.guide.previews?.[index ?? -1] ?? {};
    foresight.begin(pending, state.ply, design.journey(now, pending, preview));
  }

  return {
    show,
    focus: () => (now?.scene.onMark && pointer ? void pointer.then(stage.focus) : stage.focus()),
    destroy() {
      observer.disconnect();
      stage.destroy();
    },
  };
}
