// What the server tells of a finished game. docs/engine.md and docs/bots.md explain it.

import type { Comparison } from "#learning/coach/types.js";
import type { Wire } from "#games/types.js";

export interface Frame {
  state: Wire;
  events: Wire[];
  action: Wire;
  seat?: string;
  by?: "bot";
  private?: Record<string, Wire>;
  position?: Wire;
}

/** One step of an alliance, from the record's `diplomacy`. */
export interface Dealing {
  at: number;
  op: "accept" | "break" | "betray" | "expire" | "undo" | "restore" | "promise" | "renege" | "keep" | "unsay";
  seat: string;
  other: string;
  rounds?: number;
  strikes?: Record<string, string>;
  hit?: string;
  spare?: string;
  how?: "harm" | "promise";
}

export interface Mistake extends Partial<Comparison> {
  frame: number;
  seat: string;
  cost: number;
  better: Wire;
  reason: Wire;
}

export interface Analysis {
  chances: Record<string, number>[];
  rough?: boolean;
  turning_points: { frame: number; seat: string; swing: number; cause: "luck" | "choice" }[];
  mistakes: Mistake[];
  choices: { frame: number; seat: string; cost: number; kind?: string }[];
  betrayals?: { frame: number; played: Record<string, number>; loyal: Record<string, number> }[];
  seats: Record<string, { luck: number; skill: number; decisions: number; best: number; by_bot?: number }>;
}

/** One step of the check of the dice. `unknown` could not be made. */
export interface Finding {
  /** The end of its text's key. */
  code: string;
  result: "sound" | "wrong" | "unknown";
  values?: Record<string, unknown>;
}
