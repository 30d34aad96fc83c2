// Under the board: the hand, the odds, the dice and what to do next.

import { button, h, iconButton, listOf, percent, s, t } from "#platform";
import { choices, die, latest, pipsLeft, thrownDie } from "../kit.js";
import { card, KINDS } from "./cards.js";

/** @import { Laying, Note, Now, Scene } from "./types.js" */

/** The action that lays each kind of card on a world. @type {Record<string, Laying | undefined>} */
const LAYS = { attack: "attack", defence: "defend" };

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** The pass that discards these cards. @param {Scene} scene @param {string[]} [cards] */
const passWith = (scene, cards = []) =>
  choices(scene, "pass").find(
    ({ action }) => String(action.discard ?? []) === String([...cards].sort()),
  );

/**
 * `count` cards of a kind, fanned, the last `aside` of them crossed out.
 * @param {string} kind @param {number} count
 */
function fan(kind, count, aside = 0, width = 150) {
  const step = Math.min(26, (width - 84) / Math.max(count - 1, 1));
  const cards = Array.from({ length: Math.max(count, 1) }, (_, index) => {
    const x = count ? (index - (count - 1) / 2) * step : 0;
    const transform = `translate(${x} ${(x / width) ** 2 * 40}) rotate(${(x / width) * 26})`;
    const crossed = aside > 0 && index >= count - aside;
    return s(
      "g",
      { class: crossed && "aside", transform },
      card(kind),
      crossed && s("path", { d: "M-22-30l44 60m0-60-44 60", class: "cross" }),
    );
  });
  return s(
    "svg",
    {
      viewBox: `${-width / 2} -52 ${width} 108`,
      class: ["fan", !count && "none"],
      "aria-hidden": true,
    },
    cards,
  );
}

/** @param {Now} now @param {string} kind */
function tapCard({ scene, draft, change, explain }, kind) {
  const laying = LAYS[kind];
  if (passWith(scene)) {
    // Each tap sets one more aside, and one too many takes them back.
    const more = [...(draft.discard ?? []), kind];
    change({ discard: passWith(scene, more) ? more : more.filter((other) => other !== kind) });
  } else if (laying && choices(scene, laying).length)
    change(draft.laying === laying ? {} : { laying });
  else explain(t(`loufok.why.${kind}`));
}

/** @param {Now} now */
function hand(now) {
  const { scene, draft } = now;
  const { state } = scene;
  const seat = scene.seat ?? state.turn;
  const label = t("loufok.hidden_hand", { name: scene.nameOf(seat), n: state.hands[seat] });
  if (!state.hand || scene.covered) {
    return h(
      "div",
      { key: "backs", class: "hand backs" },
      fan("back", state.hands[seat], 0, 300),
      h("span", label),
    );
  }
  const kinds = KINDS.map((kind) => {
    const [count, laying] = [state.hand?.[kind] ?? 0, LAYS[kind]];
    const aside = draft.discard?.filter((other) => other === kind).length ?? 0;
    const playable = laying !== undefined && choices(scene, laying).length > 0;
    const caption = h(
      "span",
      `${t(`loufok.card.${kind}`)} `,
      h("b", count - aside),
      aside > 0 && h("span", { class: "unseen" }, t("loufok.aside", { n: aside })),
    );
    return button([fan(kind, count, aside), caption], () => tapCard(now, kind), {
      key: `card-${kind}`,
      class: [(playable || (count > 0 && passWith(scene))) && "playable"],
      "data-harmless": true,
      "aria-pressed": playable ? draft.laying === laying : undefined,
    });
  });
  return h(
    "div",
    { key: "hand", class: "hand", role: "group", "aria-label": scene.seat ? t("loufok.hand") : label },
    kinds,
  );
}

/**
 * The totals from 1 to 12, with those that this hand can play picked out.
 * @param {number[]} playable
 */
function totals(playable) {
  const label = playable.length
    ? t("loufok.totals", { totals: listOf(playable.map(String)) })
    : t("loufok.no_totals");
  const cells = Array.from({ length: 12 }, (_, index) =>
    h("i", { class: playable.includes(index + 1) && "yes" }, index + 1),
  );
  return h(
    "div",
    { key: "totals", class: "totals", role: "img", "aria-label": label },
    h("span", t("loufok.playable")),
    cells,
  );
}

/** @param {Now} now */
function actions({ scene, draft, change, play }) {
  const { state, hint } = scene;
  if (scene.pending?.type === "roll") return Array.from({ length: scene.pending.dice }, thrownDie);
  if (draft.laying) return button(t("ui.cancel"), () => change({}), { key: "cancel" });
  const rolls = choices(scene, "roll").map((roll) => {
    const { dice } = roll.action;
    const words = h(
      "span",
      t("loufok.do.roll", { n: dice }),
      " ",
      h("small", t("loufok.chance", { chance: percent(roll.preview.chance ?? 0) })),
    );
    return button(
      [
        h(
          "span",
          { class: "pair" },
          [3, 5].slice(-dice).map((face) => die(face, "idle")),
        ),
        words,
      ],
      () => play(roll),
      {
        key: `roll-${dice}`,
        class: ["primary", hint?.type === "roll" && hint.dice === dice && "hinted"],
        "data-first": true,
      },
    );
  });
  const odds = iconButton("info", t("loufok.ask_totals"), () => change({ totals: !draft.totals }), {
    key: "odds",
    "aria-expanded": Boolean(draft.totals),
    "data-harmless": true,
  });
  if (rolls.length) return [...rolls, scene.guide.odds && odds];
  /** @type {number[]} */
  const faces = state.dice ?? latest(scene.past, "roll")?.dice ?? [];
  const pass = passWith(scene, draft.discard);
  const discarded = draft.discard?.length;
  return [
    faces.map((face) => die(face, state.dice ? "live" : "spent")),
    state.phase === "move" && pipsLeft(state.left ?? 0, sum(state.dice ?? [state.left ?? 0])),
    choices(scene, "undo").map((undo) =>
      button(t("table.undo"), () => play(undo), {
        key: "undo",
        class: ["small", hint?.type === "undo" && "hinted"],
      }),
    ),
    pass &&
      button(
        discarded ? t("loufok.do.discard", { n: discarded }) : t("table.pass"),
        () => play(pass),
        {
          key: "pass",
          class: ["primary", hint?.type === "pass" && "hinted"],
          "data-first": true,
        },
      ),
  ];
}

/** @param {Now} now */
export function controls(now) {
  const { guide, legal } = now.scene;
  return [
    hand(now),
    now.draft.totals && legal.length > 0 && guide.odds && totals(guide.odds.totals ?? []),
    h("div", { key: "actions", class: "actions" }, actions(now)),
  ];
}

/** @param {Now} now */
export function prompt({ scene, draft }) {
  const { state, guide, legal, nameOf } = scene;
  if (state.phase === "over") return t("table.ended");
  if (!legal.length) return t(`loufok.wait.${state.forfeited ? "forfeited" : state.phase}`, { name: nameOf(state.actor) });
  if (state.phase === "pass")
    return t(`loufok.pass.${guide.pass?.code ?? "no_room"}`, {
      total: state.left,
      most: guide.pass?.most,
    });
  if (state.phase === "move")
    return t(draft.piece ? "loufok.ask.square" : "loufok.ask.piece", { n: state.left });
  if (draft.laying) return t(`loufok.ask.${draft.laying}`);
  if (state.one_die) return t("loufok.ask.first_roll");
  return t(choices(scene, "attack", "defend").length ? "loufok.ask.prepare" : "loufok.ask.roll");
}

/** Nothing else shows that a pass may discard. @param {Now} now @returns {Note | undefined} */
export const note = ({ scene }) => passWith(scene) && { kind: "tip", text: t("loufok.tip.pass") };
