// Groove's wire forms. docs/engine.md explains them.

import type { BaseState, Choice, FullScene, Point } from "../types.js";

export type * from "../types.js";
export type { Stage } from "../stage.js";
export type { Now } from "./layout.js";

export interface State extends BaseState {
  phase: "roll" | "move" | "groove" | "place" | "over";
  round: number;
  /** A spot, `rescue` or `taken`. */
  pawns: Record<string, string>;
  frozen?: string[];
  taken?: string[];
  die?: number;
  left?: number;
  /** Those that may still play a leg of the GROOVE. */
  movers?: string[];
  /** Who played first. It comes with `rules`. */
  opener?: string;
  rules?: {
    goal?: number;
    rounds?: number;
    at_limit?: "lead";
    rescue?: "first";
    opening?: "home";
    board?: string | BoardFile;
    victory?: string;
  };
}

/** Green's quarter, as docs/boards.md tells it. */
export interface BoardFile extends Record<"name" | "start" | "finish" | "exit" | "centre" | "lines", string> {
  size: number;
  bombs: Record<string, string>;
}

/** An action that takes a pawn somewhere. */
export interface Walk {
  type: "move" | "bomb" | "groove" | "leg" | "retreat" | "place";
  pawn: string;
  to: string;
  steps?: number;
}

export interface Preview {
  path?: string[];
  risk?: number;
  capture?: string;
  zone?: string[];
  victims?: string[];
  harms?: string[];
  finish?: true;
  wins?: true;
  wrong_colour?: true;
}

export interface Guide {
  previews: Preview[];
  pieces: Record<string, string>;
  spots: Record<string, Record<string, string>>;
  danger: Record<string, { by: string[]; faces: number }>;
  tips: string[];
}

export interface Colour {
  pawns: string[];
  start: string[];
  finish: string[];
  exit: string;
  home: string[];
  far: string[];
  closed: string[];
  lines: string[][];
}

export interface Geometry {
  name: string;
  files: number;
  ranks: number;
  spots: Record<string, Point>;
  centre: { spots: string[]; lines: string[][] };
  colours: Record<string, Colour>;
  bombs: Record<string, string[]>;
}

export interface Groove {
  state: State;
  action: Walk | { type: "roll" | "pass" | "undo" };
  preview: Preview;
  guide: Guide;
  geometry: Geometry;
}

export type Scene = FullScene<Groove>;
export type Way = Choice<Walk, Preview>;
