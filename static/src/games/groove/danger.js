// On how many faces of the die a pawn could be captured, by a move or by a GROOVE's leg.

import { facesTo, listed, walks } from "./walks.js";

/** @import { State } from "./types.js" */
/** @import { Side } from "./walks.js" */
/** @typedef {State["pawns"]} Pawns */
/** @typedef {{state: State, sides: Record<string, Side>, bombs: string[], seats: string[]}} Table */

const EVERY_FACE = 63;

/** @param {string} pawn */
export const colourOf = (pawn) => pawn.slice(0, -1);

/** @param {string} where */
export const onBoard = (where) => where !== "rescue" && where !== "taken";

/** The spots that a colour can't pass over, and those that its moves can't end on. @param {Table} table @param {Pawns} pawns @param {string} colour */
export function obstacles({ sides, bombs }, pawns, colour) {
  const [occupied, barred] = [new Set(), new Set(bombs)];
  for (const pawn in pawns) {
    const [spot, owner] = [pawns[pawn], colourOf(pawn)];
    if (onBoard(spot)) occupied.add(spot);
    if (onBoard(spot) && (owner === colour || sides[owner].safe.has(spot))) barred.add(spot);
  }
  return { occupied, barred };
}

/** The free spots of a start line, or else the rescue zone. @param {Side} side @param {Pawns} pawns */
export function wayBack({ start }, pawns) {
  const free = start.filter((spot) => !Object.values(pawns).includes(spot));
  return free.length ? free : ["rescue"];
}

/** Each position that the return of the taken pawns can give. @param {Table} table @param {Pawns} pawns @returns {Pawns[]} */
export function returns(table, pawns) {
  const pawn = Object.keys(pawns).find((each) => pawns[each] === "taken");
  if (!pawn) return [pawns];
  return wayBack(table.sides[colourOf(pawn)], pawns).flatMap((spot) => returns(table, { ...pawns, [pawn]: spot }));
}

/** @param {Set<string>} spots @param {string} gone @param {string} [come] */
function moved(spots, gone, come) {
  const after = new Set(spots);
  after.delete(gone);
  return come ? after.add(come) : after;
}

/** The faces that end on any spot but these. @param {Map<string, number>} ends @param {Set<string>} barred */
function anywhere(ends, barred) {
  let found = 0;
  ends.forEach((faces, spot) => (found |= barred.has(spot) ? 0 : faces));
  return found;
}

/**
 * Those of the `wanted` faces that a GROOVE can share between a walk to `end` and another leg.
 * @param {Side} side @param {string} origin @param {string[]} others The other pawns afield.
 * @param {string} end @param {number} wanted @param {string[]} backs @param {ReturnType<typeof obstacles>} around
 */
function byALeg(side, origin, others, end, wanted, backs, { occupied, barred }) {
  const atBest = facesTo(side, origin, end, new Set([...occupied].filter((spot) => !others.includes(spot))), 5);
  const hoped = wanted & (-2 * (atBest & -atBest));
  let missing = hoped;
  for (const back of backs)
    for (const sacrifice of others)
      for (const partner of others) {
        if (!missing) return hoped;
        if (partner === sacrifice) continue;
        const [held, closed] = [moved(occupied, sacrifice, back), moved(barred, sacrifice, back).add(end)];
        // The partner plays second.
        const firsts = listed(facesTo(side, origin, end, held, 5));
        const after = firsts.length && walks(side, partner, moved(held, origin), 6 - firsts[0]);
        const rests = after ? anywhere(after, moved(closed, origin)) : 0;
        for (const steps of firsts) missing &= ~(rests << steps);
        // Or first, out of the way.
        held.delete(partner);
        for (const steps of listed(missing && facesTo(side, origin, end, held, 5)))
          for (const first of listed(missing >> steps)) {
            const clears = (/** @type {[string, number]} */ [at, faces]) =>
              faces >> (first - 1) && !closed.has(at) && facesTo(side, origin, end, new Set(held).add(at), steps) >> (steps - 1);
            if ([...walks(side, partner, held, first)].some(clears)) missing ^= 1 << (steps + first - 1);
          }
      }
  return hoped ^ missing;
}

/** The faces on which a colour could capture the pawn on `end`. @param {Table} table @param {Pawns} pawns @param {string} colour @param {string} end */
function landing(table, pawns, colour, end) {
  const [{ frozen, rules }, side] = [table.state, table.sides[colour]];
  const spots = side.pawns.filter((pawn) => !frozen?.includes(pawn)).map((pawn) => pawns[pawn]);
  const toGo = side.stepsTo(end);
  const hunters = spots.filter((spot) => Number(toGo.get(spot === "rescue" ? side.exit : spot)) <= 6);
  if (!hunters.length) return 0;
  const around = obstacles(table, pawns, colour);
  const mustLeave = rules?.rescue && spots.includes("rescue");
  const free = EVERY_FACE & ~(mustLeave ? anywhere(walks(side, "rescue", around.occupied), around.barred) : 0);
  let found = 0;
  for (const origin of hunters)
    found |= facesTo(side, origin, end, around.occupied) & (origin === "rescue" ? EVERY_FACE : free);
  const afield = spots.filter((spot) => onBoard(spot) && !side.safe.has(spot));
  for (const origin of afield.length < 3 ? [] : hunters.filter((spot) => afield.includes(spot))) {
    const others = afield.filter((spot) => spot !== origin);
    if (free & ~found) found |= byALeg(side, origin, others, end, free & ~found, wayBack(side, pawns), around);
  }
  return found;
}

/** Until the round limit, this one included. @param {Table} table */
export function turnsLeft({ state: { rules, round, turn, opener = turn }, seats }) {
  const played = (seats.indexOf(turn) - seats.indexOf(opener) + seats.length) % seats.length;
  return ((rules?.rounds ?? 200) - round + 1) * seats.length - played;
}

/**
 * Who could capture a pawn, and on how many faces. A taken pawn counts from wherever it threatens most.
 * @param {Table} table @param {Pawns} pawns @param {string} pawn
 */
export function threatTo(table, pawns, pawn) {
  const [{ seats, state }, colour, spot] = [table, colourOf(pawn), pawns[pawn]];
  let worst = { by: /** @type {string[]} */ ([]), faces: 0 };
  if (!onBoard(spot) || table.sides[colour].safe.has(spot)) return worst;
  const wait = (/** @type {string} */ seat) => (seats.indexOf(seat) - seats.indexOf(state.turn) + seats.length) % seats.length;
  const rivals = seats.filter((seat) => seat !== colour && wait(seat) < turnsLeft(table));
  for (const then of returns(table, pawns)) {
    const each = rivals.map((rival) => landing(table, then, rival, spot));
    const faces = listed(each.reduce((a, b) => a | b, 0)).length;
    if (faces > worst.faces) worst = { by: rivals.filter((_, index) => each[index]), faces };
  }
  return worst;
}
