// Runs a board. A game describes itself with plain functions of a context, and this keeps the
// scene and the half-made choice, and redraws.

import { announce, morph, sameJson, t } from "#platform";
import { settle } from "./animation.js";
import { createPendingMove } from "./pending-move.js";
import { createPieces } from "./pieces.js";
import { createPointer } from "./pointing.js";
import { complete, movedOn, tellMark } from "./scene.js";
import { createStage } from "./stage.js";
import { waitingMove } from "./wood.js";

/** @import { Offer, Stage } from "./stage.js" */
/** @import { BaseLayout, BoardModule, Child, Context, Forms, FullScene, Journey, Note, Piece, Point, Scene, Wire } from "./types.js" */

/** In milliseconds. */
const REHEARSAL_PAUSE = 60;

/**
 * @template {BaseLayout} Layout
 * @template Draft
 * @template {Forms} G
 * @template [Now=Context<Layout, Draft, G>]
 * @typedef {object} Design
 * @property {string} game
 * @property {(geometry: G["geometry"], scene: FullScene<G>, space?: Point) => Layout} layout Where
 *   things are. A board that is played on is told its `space`, in pixels.
 * @property {(scene: FullScene<G>) => Draft} draft What is chosen before the first tap.
 * @property {(scene: FullScene<G>) => Draft[]} [likely] What a first tap may choose, if that is
 *   costly to draw.
 * @property {(now: Now) => Child} background
 * @property {(now: Now) => {under: Child, pieces: Piece[], over: Child}} draw
 * @property {(now: Now) => Offer} offer
 * @property {BoardModule["occupant"]} occupant
 * @property {(action: Wire) => string} describe
 * @property {(now: Now, action: Wire) => Point[]} route Where an action starts
 *   and ends on the board, if anywhere.
 * @property {(now: Now, point: Point) => string | undefined} pieceAt
 * @property {(now: Now, point: Point) => void} miss A tap that took no target.
 * @property {(now: Now, action: Wire, preview: Wire) => Journey | undefined} journey
 * @property {(now: Now, stage: Stage, seen: number) => void} perform Animate
 *   the events, less the first `seen` milliseconds.
 */

/**
 * @template {BaseLayout} Layout
 * @template Draft
 * @template {Forms} G
 * @param {Design<Layout, Draft, G>} design @returns {BoardModule<G>["createBoard"]}
 */
export const drive = (design) => (parts, geometryFor, onAction) => {
  /** @type {Context<Layout, Draft, G> | undefined} */
  let now;
  /** @type {Note | undefined} */
  let why;
  let layoutKey = "";

  const stage = createStage(parts, design.game, {
    onPiece: (point) => Boolean(now && design.pieceAt(now, point)),
    miss: (point) => now && parts.tray && !now.scene.pending && design.miss(now, point),
    cancel: () => now && change(design.draft(now.scene)),
  });
  const showPieces = createPieces(stage.layers.pieces);
  const pendingMove = createPendingMove(stage.layers.pieces);

  /** The scene as it was given. @type {Scene | undefined} */
  let latest;
  /** @type {Point | undefined} */
  let space;
  const observer = new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width) return;
    space = [contentRect.width, contentRect.height];
    if (now && latest && design.layout(now.geometry, now.scene, space).key !== layoutKey)
      show({ ...latest, events: [], past: now.scene.past });
  });
  if (parts.tray) observer.observe(parts.surface);

  /** Made with the first mark. @type {ReturnType<typeof createPointer> | undefined} */
  let pointer;

  /** @param {Context<Layout, Draft, G>} now */
  function showMarks({ scene: { marks = [], onMark, state, nameOf }, geometry, layout }) {
    if (marks.length || onMark) pointer ??= createPointer(stage);
    pointer?.({
      spots: Object.keys(geometry.spots)
        .filter((name) => layout.shows?.(name) ?? true)
        .map((name) => ({ name, at: layout.spot(name) })),
      marks,
      tell: (mark) => tellMark(design.occupant, mark, state, nameOf),
      onMark,
    });
  }

  function redraw() {
    if (!now) return;
    showMarks(now);
    const [drawing, { pending }] = [design.draw(now), now.scene];
    morph(stage.layers.under, drawing.under);
    showPieces(drawing.pieces);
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

  /** @type {number | undefined} */
  let rehearsal;

  /** While the player thinks, work out what each tap would show, one at a time. @param {Draft[]} drafts */
  function rehearse([draft, ...others]) {
    clearTimeout(rehearsal);
    if (!draft) return;
    rehearsal = setTimeout(() => {
      for (const part of [design.draw, design.offer]) if (now) part({ ...now, draft });
      rehearse(others);
    }, REHEARSAL_PAUSE);
  }

  /** @param {Scene} given */
  function show(given) {
    latest = given;
    const geometry = geometryFor(given.state);
    if (geometry !== now?.geometry) [now, layoutKey] = [undefined, ""];
    const scene = /** @type {FullScene<G>} */ (complete(given, now?.scene));
    const { pending, state, events } = scene;
    if (parts.tray && !space && parts.surface.clientWidth)
      space = [parts.surface.clientWidth, parts.surface.clientHeight];
    const layout = design.layout(geometry, scene, space);
    const kept = now && !movedOn(scene, now.scene) ? now.draft : undefined;
    if (!kept) why = undefined;
    if (layout.key !== layoutKey) pendingMove.forget();
    const seen = pendingMove.end(pending, state.ply, events);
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
    if (layout.key !== layoutKey) {
      settle(stage.layers.pieces);
      stage.resize(layout.size, layout.pitch);
      morph(stage.layers.base, design.background(now));
    }
    layoutKey = layout.key;
    stage.board.dataset.seat = stage.panel.dataset.seat = scene.seat ?? state.turn;
    stage.board.dataset.ply = state.ply;
    redraw();
    if (!kept && parts.tray) rehearse(design.likely?.(scene) ?? []);
    if (events.length) design.perform(now, stage, seen);
    if (!pending) return;
    const index = given.legal?.findIndex((each) => sameJson(each, pending));
    const preview = scene.guide.previews?.[index ?? -1] ?? {};
    pendingMove.begin(pending, state.ply, design.journey(now, pending, preview));
  }

  return {
    show,
    focus: stage.focus,
    destroy() {
      rehearse([]);
      observer.disconnect();
      stage.destroy();
    },
  };
};
