// From taps to one of the legal actions: pick a pawn, pick a spot, and confirm what is weighty.

import { button, joined, listOf, t } from "#platform";
import {
  CELL, choices, die, distance, distinct, latest, nearest, numberOf, ownerOf, pipsLeft, thrownDie,
} from "../kit.js";
import { limit, pawnName, placeName } from "./texts.js";

/** @import { Offer } from "../stage.js" */
/** @import { Draft } from "./layout.js" */
/** @import { Now, Point, Scene, Target, Way } from "./types.js" */

/** The actions that a tap on a pawn leads to. @param {Scene} scene @param {Draft} draft */
export const inPlay = (scene, { sacrificing }) =>
  sacrificing
    ? choices(scene, "groove")
    : choices(scene, "move", "bomb", "leg", "retreat", "place");

/**
 * The chosen pawn's actions, grouped by where they end.
 * @param {Scene} scene @param {Draft} draft
 */
export function destinations(scene, draft) {
  const own = inPlay(scene, draft).filter(({ action }) => action.pawn === draft.pawn);
  return distinct(own, "to").map((to) => own.filter(({ action }) => action.to === to));
}

/** @param {Scene} scene @returns {Draft[]} */
export const likely = (scene) => distinct(inPlay(scene, {}), "pawn").map((pawn) => ({ pawn }));

/** A hint picks up its pawn, and so does a choice of one. @param {Scene} scene @returns {Draft} */
export function firstDraft(scene) {
  if (scene.hint?.pawn && scene.legal.length)
    return { pawn: scene.hint.pawn, sacrificing: scene.hint.type === "groove" };
  const pawns = distinct(inPlay(scene, {}), "pawn");
  return pawns.length === 1 ? { pawn: pawns[0] } : {};
}

/** Whether a pawn can keep the promise that is due. @param {Scene} scene @param {string} pawn @param {string} [to] */
const keeping = ({ keeps = [] }, pawn, to) =>
  keeps.some((action) => action.pawn === pawn && (!to || action.to === to));

/** @param {Now} now @param {Point} point */
export function pawnAt({ scene: { state }, layout }, point) {
  return nearest(
    Object.keys(state.pawns),
    (pawn) => layout.place(pawn, state.pawns[pawn]),
    point,
    0.42 * CELL,
  );
}

/**
 * With helps on, the faces on which a pawn could be captured where it lands.
 * @param {Scene} scene @param {Way} way
 */
export const riskOf = ({ helps }, { preview }) => (helps && preview.risk) || 0;

/**
 * What waits for a second word.
 * @param {Scene} scene @param {Draft} draft
 */
export const toConfirm = (scene, draft) =>
  draft.pending === undefined ? undefined : destinations(scene, draft).find(([{ action }]) => action.to === draft.pending);

/** @param {Now} now @param {Way[]} ways */
function spotLabel({ scene }, ways) {
  const { action, preview } = ways[0];
  const risk = riskOf(scene, ways[0]);
  const kind = ["groove", "retreat", "place"].includes(action.type) ? "back" : action.type;
  const steps = distinct(ways, "steps").sort().join(" / ");
  const facts = [
    t(`groove.label.${kind}`, { place: placeName(action.to), steps }),
    preview.capture && t("groove.label.captures", { pawn: pawnName(preview.capture) }),
    preview.finish && t("groove.label.finish"),
    keeping(scene, action.pawn, action.to) && t("groove.label.keeps"),
    scene.helps && preview.wrong_colour && t("groove.label.wrong_colour"),
    risk && t("groove.label.danger", { n: risk }),
  ];
  return joined(facts, ", ");
}

/** @param {Now} now @returns {Target[]} */
function targets(now) {
  const { scene, layout, draft, change, play } = now;
  if (draft.pending) return [];
  /** @type {Target[]} */
  const spots = destinations(scene, draft).map((ways) => {
    const { action, preview } = ways[0];
    const weighty =
      ways.length > 1 || action.type === "bomb" || (scene.helps && preview.wrong_colour);
    return {
      key: `to-${action.to}`,
      kind: "spot",
      at: layout.place(action.pawn, action.to),
      label: spotLabel(now, ways),
      path: layout.along(action.pawn, preview.path),
      choose: () => (weighty ? change({ ...draft, pending: action.to }) : play(ways[0])),
    };
  });
  /** @type {Target[]} */
  const pawns = distinct(inPlay(scene, draft), "pawn").map((pawn) => {
    const where = scene.state.pawns[pawn];
    const danger = scene.helps && scene.guide.danger?.[pawn];
    const label = [
      t("groove.label.pawn", { n: numberOf(pawn), place: placeName(where) }),
      danger && t("groove.label.danger", { n: danger.faces }),
      !draft.sacrificing && keeping(scene, pawn) && t("groove.label.can_keep"),
    ];
    return {
      key: pawn,
      kind: "piece",
      at: layout.place(pawn, where),
      label: joined(label, ", "),
      pressed: draft.pawn === pawn,
      choose: () => change({ ...draft, pawn }),
    };
  });
  return [...spots, ...pawns.filter(({ key }) => scene.state.pawns[key] !== "taken")];
}

/**
 * The second word on a bomb, a poor entry, or the length of a leg.
 * @param {Now} now @param {Way[]} ways
 */
function confirmation({ scene, draft, change, play }, ways) {
  const { action, preview } = ways[0];
  const cancel = button(t("ui.cancel"), () => change({ ...draft, pending: undefined }), {
    key: "cancel",
  });
  const go = (/** @type {Way} */ way, /** @type {string} */ label, look = "primary") =>
    button(label, () => play(way), {
      key: `confirm-${way.action.steps ?? way.action.type}`,
      class: [look, ways.length > 1 && scene.hint?.steps === way.action.steps && "hinted"],
      "data-first": true,
    });
  if (action.type === "bomb") {
    const victims = preview.victims ?? [];
    const prompt =
      victims.length > 2
        ? "groove.ask.bomb_many"
        : victims.length
          ? "groove.ask.bomb"
          : "groove.ask.bomb_empty";
    return {
      prompt: t(prompt, { victims: listOf(victims.map(pawnName)), n: victims.length }),
      controls: [cancel, go(ways[0], t("groove.do.bomb"), "danger")],
    };
  }
  const prompt = t(
    scene.helps && preview.wrong_colour ? "groove.ask.wrong_colour" : "groove.ask.steps",
  );
  const label = (/** @type {Way} */ way) =>
    ways.length > 1 ? t("groove.do.steps", { n: way.action.steps }) : t("groove.do.anyway");
  return { prompt, controls: [cancel, ways.map((way) => go(way, label(way)))] };
}

/** A pawn sent back would go to the rescue zone. @param {Scene} scene */
const lineIsFull = (scene) =>
  choices(scene, "groove", "retreat").some(({ action }) => action.to === "rescue");

/** @param {Now} now */
function prompt({ scene, draft }) {
  const { state, legal, nameOf } = scene;
  if (state.phase === "over") return t("table.ended");
  if (!legal.length)
    return t(`groove.wait.${state.phase}`, { name: nameOf(state.actor), n: state.die });
  const full = lineIsFull(scene) ? "_rescue" : "";
  if (draft.sacrificing) return t(`groove.ask.sacrifice${draft.pawn ? `_to${full}` : ""}`);
  if (state.phase === "groove") {
    const leg = state.left === state.die ? "first" : "second";
    return t(draft.pawn ? `groove.ask.${leg}_to` : `groove.ask.${leg}`, { n: state.left });
  }
  if (state.phase === "place") return t("groove.ask.place", { n: numberOf(state.taken?.[0] ?? "") });
  if (state.phase === "roll") return t("groove.ask.roll");
  if (scene.guide.tips?.includes("rescue_first") && !draft.pawn) return t("groove.ask.rescue", { n: state.die });
  // Whoever is stuck may still have other things to choose from.
  const duty = choices(scene, "move", "bomb", "groove").length ? "may" : "must";
  if (choices(scene, "pass").length) return t(`groove.ask.${duty}_pass`, { n: state.die });
  if (choices(scene, "retreat").length)
    return t(`groove.ask.${duty}_retreat${full}`, { n: state.die });
  return t(draft.pawn ? "groove.ask.spot" : "groove.ask.pawn", { n: state.die });
}

/** @param {Now} now */
function controls({ scene, draft, change, play }) {
  const { state, hint } = scene;
  const plain = (
    /** @type {"roll" | "pass" | "undo"} */ type,
    /** @type {any} */ label,
    /** @type {string} */ look,
    props = {},
  ) =>
    choices(scene, type).map((choice) =>
      button(label, () => play(choice), {
        key: type,
        class: [look, hint?.type === type && "hinted"],
        ...props,
      }),
    );
  if (scene.pending?.type === "roll") return thrownDie();
  const roll = plain("roll", [die(5, "idle"), t("groove.do.roll")], "primary roll");
  if (roll.length) return roll;
  const rolled = state.die ?? latest(scene.past, "roll")?.die;
  const canGroove = choices(scene, "groove").length > 0;
  return [
    rolled && die(rolled, state.die ? "live" : "spent"),
    state.phase === "groove" && pipsLeft(state.left ?? 0, state.die ?? 0),
    canGroove &&
      !draft.sacrificing &&
      button("GROOVE", () => change({ sacrificing: true }), { key: "groove", class: "groovy" }),
    draft.sacrificing && button(t("ui.cancel"), () => change({}), { key: "cancel" }),
    !draft.sacrificing && plain("pass", t("table.pass"), "primary"),
    plain("undo", t("table.undo"), "", { icon: "undo" }),
  ];
}

/** @param {Now} now @returns {Offer} */
export function offer(now) {
  const [pending, { sacrificing }] = [toConfirm(now.scene, now.draft), now.draft];
  return {
    aside: Boolean(pending || sacrificing),
    targets: targets(now),
    limit: limit(now.scene.state),
    ...(pending ? confirmation(now, pending) : { prompt: prompt(now), controls: controls(now) }),
  };
}

/** Why a tap did nothing, in the guide's words. @param {Now} now @param {Point} point */
function reason(now, point) {
  const { scene, geometry, layout, draft } = now;
  const { state, guide, seat } = scene;
  const pawn = pawnAt(now, point);
  const spot = nearest(Object.keys(geometry.spots), layout.spot, point, 0.72 * CELL);
  if (pawn && ownerOf(pawn) === seat && scene.legal.length) {
    if (draft.sacrificing) return t("groove.why.no_sacrifice");
    return t(`groove.piece.${guide.pieces?.[pawn] ?? "no_path"}`, { n: state.left ?? state.die });
  }
  if (spot && draft.pawn && seat) {
    if (draft.sacrificing || state.phase === "place")
      return t(lineIsFull(scene) ? "groove.why.rescue_only" : "groove.why.start_only");
    const fallback = geometry.colours[seat].closed.includes(spot) ? "closed" : "too_far";
    return t(`groove.spot.${guide.spots?.[draft.pawn]?.[spot] ?? fallback}`, {
      n: state.left ?? state.die,
    });
  }
  if (pawn && ownerOf(pawn) !== seat)
    return t("groove.why.theirs", { name: scene.nameOf(ownerOf(pawn)) });
  if (pawn && state.actor) return t("table.not_your_turn", { name: scene.nameOf(state.actor) });
  if (spot && spot in geometry.bombs) return t("groove.why.bomb");
  if (nearest(layout.seats, layout.dish, point, 1.3 * CELL)) return t("groove.why.rescue");
  if (!spot || !scene.legal.length) return undefined;
  return t(state.phase === "roll" ? "groove.piece.roll_first" : "groove.why.pawn_first");
}

/** @param {Now} now @param {Point} point */
export function miss(now, point) {
  const { draft, layout } = now;
  if (draft.pending) {
    // The second half of a double tap leaves the question open.
    const again = distance(layout.spot(draft.pending), point) < CELL;
    return again ? undefined : now.change({ ...draft, pending: undefined });
  }
  const bomb = nearest(Object.keys(now.geometry.bombs), layout.spot, point, 0.5 * CELL);
  if (bomb !== draft.bomb) now.change({ ...draft, bomb });
  const text = reason(now, point);
  if (text) now.explain(text);
}
