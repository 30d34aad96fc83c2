// The engine's guide, worked out on the page: previews, reasons, dangers and tips. It is pure.
// What is costly is found when it is first read.

import { once } from "../once.js";
import { colourOf, obstacles, onBoard, threatTo, turnsLeft, wayBack } from "./danger.js";
import { stepsFrom } from "./geometry.js";
import { facesTo, listed, pathTo, sidesOf, walks } from "./walks.js";

/** @import { Pawns, Table } from "./danger.js" */
/** @import { BoardModule, Geometry, Groove, Preview, Walk } from "./types.js" */

const LIMIT_TIP_FROM = 5;

/** Who stands best alone once the last turn has left these pawns, if no choice is left to make. @param {Table} table @param {Pawns} left @param {string[]} taken */
function leader({ sides, seats }, left, taken) {
  const pawns = { ...left };
  for (const pawn of taken) {
    const [spot, ...others] = wayBack(sides[colourOf(pawn)], pawns);
    if (others.length) return undefined;
    pawns[pawn] = spot;
  }
  const [first, second] = seats
    .map((seat) => {
      const { links, finish, exit, pawns: own } = sides[seat];
      const toGo = stepsFrom(links, finish);
      const steps = own.map((pawn) => toGo.get(pawns[pawn]) ?? Number(toGo.get(exit)) + 1);
      return { seat, out: steps.filter(Boolean).length, sum: steps.reduce((a, b) => a + b) };
    })
    .sort((a, b) => a.out - b.out || a.sum - b.sum);
  return first.out === second.out && first.sum === second.sum ? undefined : first.seat;
}

/** @param {Table} table @param {Geometry} geometry @param {Set<string>} occupied @param {Walk} action @returns {Preview} */
function previewOf(table, geometry, occupied, { type, pawn, to, steps }) {
  const { pawns, turn, rules, die = 0, left, taken = [] } = table.state;
  const [side, origin, zone] = [table.sides[turn], pawns[pawn], type === "bomb" ? geometry.bombs[to] : undefined];
  const victims = Object.keys(pawns).filter((each) => each !== pawn && (zone ?? [to]).includes(pawns[each]));
  const harms = [...new Set(victims.map(colourOf))].filter((colour) => colour !== turn);
  const after = { ...pawns, [pawn]: zone ? "rescue" : to };
  for (const victim of victims) after[victim] = zone ? "rescue" : "taken";
  const finish = side.finish.includes(to);
  const held = (/** @type {string} */ star) => side.pawns.some((each) => pawns[each] === star);
  const isFull = (/** @type {string[]} */ shade) => side.finish.every((star) => !shade.includes(star) || held(star));
  const wrongColour = !finish && side.shades.some((shade) => shade.includes(to) && !shade.includes(origin) && isFull(shade));
  const home = side.pawns.filter((each) => side.finish.includes(after[each])).length;
  const decides = rules?.at_limit && turnsLeft(table) === 1;
  const wins =
    (type !== "leg" || steps === left) &&
    (home >= (rules?.goal ?? 4) || (decides && leader(table, after, zone ? [] : [...taken, ...victims]) === turn));
  const length = () => (zone ? listed(facesTo(side, origin, to, occupied))[0] : (steps ?? die));
  const path = once(() => pathTo(side, origin, to, length(), occupied));
  const risk = once(() => (!wins && threatTo(table, after, pawn).faces) || undefined);
  return {
    get path() { return path(); },
    get risk() { return risk(); },
    zone,
    victims: zone && victims.length ? victims : undefined,
    capture: zone ? undefined : victims[0],
    harms: harms.length ? harms : undefined,
    finish: finish || undefined,
    wrong_colour: wrongColour || undefined,
    wins: wins || undefined,
  };
}

/** Whether a house rule allows only some moves now. @param {Table} table @param {Walk[]} moves */
function duties({ state: { pawns, rules, round, turn, opener }, sides, seats }, moves) {
  const untouched = seats.flatMap((seat) => sides[seat].start).every((spot) => Object.values(pawns).includes(spot));
  const opens = rules?.opening && seats.length === 2 && round === 1 && turn === opener && untouched;
  return {
    leaving: Boolean(rules?.rescue && moves.some(({ pawn }) => pawns[pawn] === "rescue")),
    opening: Boolean(opens && moves.some(({ to }) => sides[turn].home.includes(to))),
  };
}

/** @param {Table} table @param {string} pawn @param {ReturnType<typeof duties>} duty */
function whyIdle({ state: { phase, frozen, movers, pawns, turn }, sides }, pawn, { leaving }) {
  if (phase === "place") return "place_first";
  if (frozen?.includes(pawn)) return "frozen";
  if (phase === "roll") return "roll_first";
  if (phase === "groove" && !movers?.includes(pawn)) return "not_in_groove";
  if (pawns[pawn] === "rescue" && Object.values(pawns).includes(sides[turn].exit)) return "exit_blocked";
  return leaving ? "rescue_first" : "no_path";
}

/**
 * For each spot near enough on an empty board, why the pawn can't go there.
 * @param {Table} table @param {string} pawn @param {string[]} allowed @param {ReturnType<typeof duties>} duty
 */
function whyNotThere(table, pawn, allowed, { leaving, opening }) {
  const { pawns, turn, phase, die = 0, left } = table.state;
  const [side, { occupied, barred }] = [table.sides[turn], obstacles(table, pawns, turn)];
  const most = left === die ? die - 1 : (left ?? die);
  const lengths = left === die ? (1 << most) - 1 : 1 << (most - 1);
  const open = walks(side, pawns[pawn], occupied, most);
  /** @param {string} spot @param {number} faces */
  function why(spot, faces) {
    if (opening && !side.home.includes(spot)) return "opening";
    if (table.bombs.includes(spot)) return leaving ? "rescue_first" : phase === "groove" ? "no_bomb" : "blocked";
    if (barred.has(spot)) return side.pawns.some((each) => pawns[each] === spot) ? "own_pawn" : "safe_pawn";
    if ((open.get(spot) ?? 0) & lengths) return "dead_end";
    return faces & lengths ? "blocked" : "exact";
  }
  const near = [...walks(side, pawns[pawn], new Set(), most)].filter(([spot]) => !allowed.includes(spot));
  return Object.fromEntries(near.map(([spot, faces]) => [spot, why(spot, faces)]));
}

/** @param {Groove["action"]} action @returns {action is Walk} */
const isWalk = (action) => ["move", "leg", "bomb"].includes(action.type);

/**
 * @param {Table} table @param {Groove["action"][]} legal @param {Preview[]} previews
 * @param {ReturnType<typeof duties>} duty @param {boolean} threatened
 */
function tipsOf({ state, sides, seats }, legal, previews, { leaving, opening }, threatened) {
  const { pawns, turn, rules, round } = state;
  const [side, walking, kinds] = [sides[turn], legal.filter(isWalk), new Set(legal.map(({ type }) => type))];
  const teams = Boolean(rules?.victory?.endsWith("teams"));
  const waiting = seats.filter((seat) => seat !== turn && sides[seat].pawns.some((pawn) => pawns[pawn] === "rescue"));
  const matters = {
    roll: kinds.has("roll"),
    move: kinds.has("move"),
    opening,
    place: kinds.has("place"),
    legs: kinds.has("leg"),
    stuck: kinds.has("retreat") || kinds.has("pass"),
    frozen: state.phase !== "place" && state.frozen?.some((pawn) => colourOf(pawn) === turn),
    rescue_first: leaving,
    limit: (rules?.rounds ?? 200) - round < LIMIT_TIP_FROM,
    rescue: walking.some(({ pawn }) => !onBoard(pawns[pawn])),
    capture: previews.some(({ capture }) => capture),
    bomb: previews.some(({ zone, harms }) => zone && harms),
    groove: kinds.has("groove"),
    finish: previews.some(({ finish }) => finish),
    diagonals: side.shades.length && walking.some(({ to }) => side.far.includes(to)),
    chequer: previews.some((preview) => preview.wrong_colour),
    danger: threatened,
    exit: !teams && walking.some(({ to }) => waiting.some((seat) => sides[seat].exit === to)),
    alliances: seats.length === 4 && round > 1 && !teams,
    risk: kinds.has("move") && threatened,
  };
  return Object.entries(matters).flatMap(([tip, now]) => (now ? [tip] : []));
}

/** @type {BoardModule<Groove>["guide"]} */
export function guide(geometry, state, legal, seat) {
  const sides = sidesOf(geometry);
  const seats = Object.keys(sides).filter((colour) => sides[colour].pawns[0] in state.pawns);
  const table = { state, sides, seats, bombs: Object.keys(geometry.bombs) };
  const threats = (state.winner ? [] : sides[seat].pawns).map((pawn) => /** @type {const} */ ([pawn, threatTo(table, state.pawns, pawn)]));
  const danger = Object.fromEntries(threats.filter(([, { faces }]) => faces));
  if (!legal.length) return { previews: [], pieces: {}, spots: {}, danger, tips: [] };

  const { occupied } = obstacles(table, state.pawns, seat);
  const previews = legal.map((action) => (isWalk(action) ? previewOf(table, geometry, occupied, action) : {}));
  const placings = legal.filter((action) => "pawn" in action);
  const duty = duties(table, placings.filter(({ type }) => type === "move"));
  const endsOf = (/** @type {string} */ pawn) => placings.filter((action) => action.pawn === pawn).map(({ to }) => to);
  const idle = sides[seat].pawns.filter((pawn) => !endsOf(pawn).length);
  const usable = state.phase === "place" ? [] : sides[seat].pawns.filter((pawn) => !idle.includes(pawn));
  const spots = once(() => Object.fromEntries(usable.map((pawn) => [pawn, whyNotThere(table, pawn, endsOf(pawn), duty)])));
  return {
    previews,
    pieces: Object.fromEntries(idle.map((pawn) => [pawn, whyIdle(table, pawn, duty)])),
    get spots() { return spots(); },
    danger,
    tips: tipsOf(table, legal, previews, duty, Object.keys(danger).length > 0),
  };
}
