// Loufok's wire forms. docs/engine.md explains them.

import type { BaseState, Choice, FullScene, Point } from "../types.js";

export type * from "../types.js";
export type { Stage } from "../stage.js";
export type { Now } from "./layout.js";

export interface State extends BaseState {
  phase: "prepare" | "move" | "pass" | "over";
  pieces: Record<string, string>;
  blocked?: string[];
  laid?: Record<string, string[]>;
  /** The viewer's own cards, by kind. */
  hand?: Record<string, number>;
  hands: Record<string, number>;
  pile: number;
  discards: number;
  stall: number;
  dice?: number[];
  left?: number;
  one_die?: true;
  forfeited?: true;
  rules?: { forfeit?: true; siege?: false; stall?: number; opening?: "one_die" };
}

export type Laying = "attack" | "defend";

export interface Leg {
  type: "leg";
  piece: string;
  to: string;
}

export type Action =
  | Leg
  | { type: Laying; piece: string }
  | { type: "roll"; dice: number }
  | { type: "pass"; discard?: string[] }
  | { type: "undo" };

export interface Preview {
  card?: string;
  steps?: number;
  path?: string[];
  camp?: true;
  wins?: true;
  forfeits?: true;
  chance?: number;
}

export interface Guide {
  previews: Preview[];
  pieces: Record<string, string>;
  spots: Record<string, Record<string, string>>;
  odds: { totals: number[]; one: number; two: number };
  pass: { code: string; most: number };
  tips: string[];
}

export interface Geometry {
  files: number;
  ranks: number;
  stall: number;
  spots: Record<string, Point>;
  sides: Record<string, { pieces: string[]; start: string[]; goal: string[]; forward: number }>;
}

export interface Loufok {
  state: State;
  action: Action;
  preview: Preview;
  guide: Guide;
  geometry: Geometry;
}

export type Scene = FullScene<Loufok>;
export type Way = Choice<Leg, Preview>;
