// Whether a total can be played in full: the engine's search, on the same masks.
//
// A square is the bit `8 * rank + file`, as the moving side sees the board. Cutting a move short
// gives a move, so the search looks for at least so many pips.

export const [ROW, GOAL_RANK] = [8, 9];
/** Each step that a Loufok can take, and the card that it costs. @type {[number, string][]} */
export const DIRECTIONS = [[ROW, "straight"], [ROW - 1, "diagonal"], [ROW + 1, "diagonal"], [-1, "straight"], [1, "straight"]];

const WIDEST = 6;
const RANKS = Array.from({ length: GOAL_RANK + 1 }, (_, rank) => 127n << BigInt(ROW * rank));
const CAMP = RANKS[GOAL_RANK];

/** @param {bigint[]} masks */
const union = (masks) => masks.reduce((a, b) => a | b, 0n);
/** @param {number[]} squares */
const maskOf = (squares) => union(squares.map((square) => 1n << BigInt(square)));
/** @param {bigint} mask */
const count = (mask) => mask.toString(2).replaceAll("0", "").length;
/** @param {number} square */
export const rankOf = (square) => Math.floor(square / ROW);

/** At most how many pips these cards play, with no leg over `depth` ahead or `width` aside. @type {(...numbers: number[]) => number} */
const ceiling = (straights, diagonals, room, depth, width) =>
  Math.min(straights * Math.max(depth, width) + diagonals * Math.min(depth, WIDEST), straights * width + room);

/** Rank by rank, the squares that the free Loufoks could ever stand on. @param {bigint} free @param {bigint} open @param {Record<string, number>} hand */
function reachOf(free, open, { straight, diagonal }) {
  let ahead = 0n;
  return RANKS.map((rank) => {
    let here = (free & rank) | (ahead & open);
    for (let step = 0; straight && step < WIDEST; step++) here |= ((here << 1n) | (here >> 1n)) & open;
    ahead = (straight ? here << 8n : 0n) | (diagonal ? (here << 7n) | (here << 9n) : 0n);
    return here;
  });
}

/**
 * @param {number[]} movers The squares of the free Loufoks. @param {number[]} fixed Those of the others.
 * @param {Record<string, number>} hand
 */
export function searchOf(movers, fixed, hand) {
  const [start, open] = [maskOf(movers), union(RANKS) & ~maskOf(fixed)];
  const reach = reachOf(start, open, hand);
  const longestRun = Math.max(...(union(reach) & ~CAMP).toString(2).split("0").map((run) => run.length));
  // No more Loufoks pass a rank than fit beyond it.
  let [allRoom, behind, beyond] = [0, 0, count(union(reach) & ~start)];
  for (const squares of reach) {
    behind += count(squares & start);
    beyond -= count(squares & ~start);
    allRoom += Math.min(behind, beyond);
  }
  /** @type {Map<bigint, number>} */
  const failed = new Map();

  /** @type {(free: bigint, straights: number, diagonals: number, room: number, need: number) => boolean} */
  function reaches(free, straights, diagonals, room, need) {
    if (need <= 0) return true;
    const key = (free << 8n) | BigInt(16 * straights + diagonals);
    if (!free || need >= (failed.get(key) ?? Infinity)) return false;
    const empty = open & ~free;
    const depth = GOAL_RANK - RANKS.findIndex((rank) => rank & free);
    const width = Math.max(longestRun - 1, count(empty & CAMP));
    if (need > ceiling(straights, diagonals, room, depth, width)) return false;
    const legs = [];
    for (const [step, card] of DIRECTIONS) {
      const straight = Number(card === "straight");
      let [ends, pips] = [(straight ? straights : diagonals) ? free : 0n, 0];
      while ((ends = (ends << BigInt(step)) & empty)) legs.push({ pips: ++pips, step, ends, straight });
      // Sideways, it can go to and fro.
      if ((step < 2 ? pips * straights : pips) >= need) return true;
    }
    for (const { pips, step, ends, straight } of legs.sort((a, b) => b.pips - a.pips)) {
      const [s, d, ahead] = [straights - straight, diagonals - 1 + straight, step > 1 ? room - pips : room];
      if (need - pips > ceiling(s, d, ahead, depth, width)) continue;
      for (let rest = ends; rest; rest &= rest - 1n) {
        const end = rest & -rest;
        if (reaches((free ^ (end >> BigInt(step * pips))) | end, s, d, ahead, need - pips)) return true;
      }
    }
    failed.set(key, need);
    return false;
  }

  return {
    /** The greatest total of two dice that can be played, or 0. */
    most() {
      let total = 0;
      while (total < 12 && reaches(start, hand.straight, hand.diagonal, allRoom, total + 1)) total++;
      return total;
    },
    /** Whether `left` pips can be played after a leg. @param {number} origin @param {number} end @param {string} card @param {number} left */
    canFollow(origin, end, card, left) {
      const [straight, diagonal] = ["straight", "diagonal"].map((kind) => hand[kind] - Number(kind === card));
      return reaches(start ^ maskOf([origin, end]), straight, diagonal, allRoom - rankOf(end) + rankOf(origin), left);
    },
  };
}
