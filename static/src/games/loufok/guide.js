// The engine's guide, worked out on the page: previews, odds, reasons and tips. It is pure.

import { DIRECTIONS, GOAL_RANK, rankOf, ROW, searchOf } from "./totals.js";

/** @import { Action, BoardModule, Geometry, Leg, Loufok, Preview, State } from "./types.js" */
/** @typedef {ReturnType<typeof sightOf>} Sight */

const SIEGE_TIP_FROM = 4;
const FACES = [1, 2, 3, 4, 5, 6];

/** The board as the moving side sees it, with its own camp on the first rank. @param {Geometry} geometry @param {State} state */
function sightOf({ spots, sides, files }, state) {
  const { pieces: own, forward } = sides[state.turn];
  const squares = Object.fromEntries(
    Object.entries(spots).map(([name, [x, y]]) => [name, forward > 0 ? ROW * y + x : ROW * (GOAL_RANK - y) + files - 1 - x]),
  );
  const names = new Map(Object.entries(squares).map(([name, square]) => [square, name]));
  const at = (/** @type {string} */ piece) => squares[state.pieces[piece]];
  const all = Object.keys(state.pieces);
  const free = own.filter((piece) => !state.blocked?.includes(piece));
  const hand = state.hand ?? {};
  return {
    state, own, free, hand, squares, names, at,
    /** How many squares of its camp the other side still holds. */
    guards: all.filter((piece) => !own.includes(piece) && rankOf(at(piece)) === GOAL_RANK).length,
    isEmpty: (/** @type {number} */ square) => names.has(square) && all.every((piece) => at(piece) !== square),
    search: searchOf(free.map(at), all.filter((piece) => !free.includes(piece)).map(at), hand),
    /** To the edge of the board. @param {number} origin @param {number} step */
    ray(origin, step) {
      const found = [];
      for (let square = origin + step; names.has(square); square += step) found.push(square);
      return found;
    },
  };
}

/** How many rolls can be played, if totals up to `most` can. @param {number} dice @param {number} most */
const playable = (dice, most) =>
  (dice === 1 ? FACES : FACES.flatMap((a) => FACES.map((b) => a + b))).filter((total) => total <= most).length;

/** @param {Sight} sight @param {Leg} leg @returns {Preview} */
function legPreview({ state, own, squares, names, at, ray, guards, search }, { piece, to }) {
  const [origin, end, left] = [at(piece), squares[to], state.left ?? 0];
  const [[step, card]] = DIRECTIONS.filter(([each]) => ray(origin, each).includes(end));
  const steps = (end - origin) / step;
  const ranks = own.map((each) => rankOf(each === piece ? end : at(each)));
  const camp = ranks.filter((rank) => rank === GOAL_RANK).length + (state.rules?.siege === false ? 0 : guards);
  return {
    card,
    steps,
    path: [origin, ...ray(origin, step).slice(0, steps)].map((square) => String(names.get(square))),
    camp: (rankOf(end) === GOAL_RANK && step > 1) || undefined,
    wins: (steps === left && camp === own.length && Math.min(...ranks) >= GOAL_RANK - 1) || undefined,
    forfeits: (state.rules?.forfeit && !search.canFollow(origin, end, card, left - steps)) || undefined,
  };
}

/** @param {Sight} sight @param {Action} action @param {number} most @returns {Preview} */
function previewOf(sight, action, most) {
  if (action.type === "leg") return legPreview(sight, action);
  if (action.type === "roll") return { chance: Math.round((1000 * playable(action.dice, most)) / 6 ** action.dice) / 1000 };
  return "piece" in action ? { card: action.type === "attack" ? "attack" : "defence" } : {};
}

/** @param {Sight} sight @param {string} piece */
function whyIdle({ state, free, hand, at, isEmpty }, piece) {
  if (!free.includes(piece)) return "blocked";
  if (state.phase !== "move") return state.phase === "prepare" ? "roll_first" : "must_pass";
  const ways = DIRECTIONS.filter(([step]) => isEmpty(at(piece) + step));
  if (!ways.length) return "boxed_in";
  return ways.some(([, card]) => hand[card]) ? "dead_end" : "no_card";
}

/** @param {Sight} sight @param {string} piece @param {string[]} allowed */
function whyNotThere({ state, hand, names, at, ray, isEmpty }, piece, allowed) {
  const reasons = DIRECTIONS.flatMap(([step, card]) =>
    ray(at(piece), step).map((square, index, line) => {
      const far = index >= (state.left ?? 0) ? "too_far" : "dead_end";
      const open = line.slice(0, index).every(isEmpty) ? (hand[card] ? far : `no_${card}`) : "blocked";
      return [String(names.get(square)), isEmpty(square) ? open : "occupied"];
    }),
  );
  return Object.fromEntries(reasons.filter(([name]) => !allowed.includes(name)));
}

/** @param {Sight} sight @param {number} most */
function whyPass({ state, hand, free }, most) {
  if (state.forfeited) return "forfeited";
  if (most) return "too_big";
  if (!hand.straight && !hand.diagonal) return "no_movement_card";
  return free.length ? "no_room" : "all_blocked";
}

/** @param {Sight} sight @param {Action[]} legal @param {Preview[]} previews @param {number} stall The limit, if no rule sets it. */
function tipsOf({ state, own, free, at, guards }, legal, previews, stall) {
  const kinds = new Set(legal.map(({ type }) => type));
  const arrived = own.filter((piece) => rankOf(at(piece)) === GOAL_RANK).length;
  const matters = {
    defend: kinds.has("defend"),
    attack: kinds.has("attack"),
    blocked: free.length < own.length,
    dice: kinds.has("roll") && !state.one_die,
    forfeit: kinds.has("leg") && state.rules?.forfeit,
    legs: kinds.has("leg") && !state.laid,
    share: kinds.has("leg") && state.laid,
    pass: kinds.has("pass"),
    camp: previews.some(({ camp }) => camp),
    siege: state.rules?.siege !== false && arrived >= SIEGE_TIP_FROM && guards,
    stall: state.stall >= (state.rules?.stall ?? stall) >> 1,
  };
  return Object.entries(matters).flatMap(([tip, now]) => (now ? [tip] : []));
}

/** Nearly all of it depends on the hand, so it is for the seat that must act. @type {BoardModule<Loufok>["guide"]} */
export function guide(geometry, state, legal) {
  if (!legal.length) return { previews: [], pieces: {}, spots: {}, tips: [] };
  const sight = sightOf(geometry, state);
  const most = state.phase === "move" ? 0 : sight.search.most();
  const previews = legal.map((action) => previewOf(sight, action, most));
  const endsOf = (/** @type {string} */ piece) =>
    legal.flatMap((action) => (action.type === "leg" && action.piece === piece ? [action.to] : []));
  const idle = sight.own.filter((piece) => !legal.some((action) => "piece" in action && action.piece === piece));
  const movers = sight.own.filter((piece) => endsOf(piece).length);
  const odds = { totals: Array.from({ length: most }, (_, index) => index + 1), one: playable(1, most), two: playable(2, most) };
  return {
    previews,
    pieces: Object.fromEntries(idle.map((piece) => [piece, whyIdle(sight, piece)])),
    spots: Object.fromEntries(movers.map((piece) => [piece, whyNotThere(sight, piece, endsOf(piece))])),
    tips: tipsOf(sight, legal, previews, geometry.stall),
    odds: state.phase === "prepare" ? odds : undefined,
    pass: state.phase === "pass" ? { code: whyPass(sight, most), most } : undefined,
  };
}
