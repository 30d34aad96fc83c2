// What the coach tells. docs/learning.md explains it.

import type { Mark, Wire } from "#games/types.js";

/** A number that differs between two moves, and whatever its sentence names. */
export interface Fact {
  code: string;
  played: number;
  better: number;
  piece?: string;
  at?: string;
  instead?: string;
  by?: string[];
  /** The faces on which the piece can still be hit in the other way, after the better move. */
  still?: number;
}

export interface Comparison {
  kind?: string;
  facts: Fact[];
  lines: { played?: Wire[]; better: Wire[] };
  marks: Mark[];
}

/** Where some actions leave a puzzle, or a mistake that is tried again. */
export type Exercise = Omit<import("#wire.js").Exercise, "solution"> & { solution?: Comparison };
