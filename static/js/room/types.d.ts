// The shapes of docs/protocol.md that a room's page reads.

import type { Wire } from "../kit/types.js";

export interface Person {
  person: string;
  name: string;
  tag?: number;
  erased?: boolean;
  bot?: string;
}

/** An empty seat has no field at all. */
export interface Seat extends Partial<Person> {
  online?: boolean;
  ready?: boolean;
  standin?: boolean;
  wins?: number;
}

export interface View {
  room: string;
  game: string;
  number: number;
  status: "waiting" | "playing" | "over";
  you?: string;
  host?: string;
  order: string[];
  seats: Record<string, Seat>;
  spectators: number;
  state?: Wire;
  legal: Wire[];
  guide?: Wire;
  alliances: string[][];
  offers: { from: string; to: string }[];
  neighbours?: string[];
  fair: { commitment: string };
  clock?: { seconds: number; deadline?: number; paused?: boolean };
  stalled?: boolean;
  proposers?: string[];
  games?: { number: number; game: string; winner: string; seats: Record<string, Person> }[];
  claim?: Person & { seat: string; agreed: string[] };
  hints?: boolean;
  custom?: boolean;
  listed?: boolean;
  closed?: boolean;
}

export interface Me extends Person {
  muted: Person[];
  device: (Person & { seat?: string })[];
}

export interface Message extends Person {
  seq: number;
  seat?: string;
  to: string;
  recipient?: Person;
  text: string;
  phrase?: string;
  line?: string;
  about?: string;
  about_person?: Person;
  at: string;
}

export interface Step {
  ply: number;
  events: Wire[];
}

/** What came with a change, and must be shown only once. */
export interface News {
  events?: Wire[];
  message?: Message;
  /** The first snapshot of a connection: anything may have happened since the last. */
  arrived?: boolean;
  /** Why a command from before the reload was refused. */
  refusal?: string;
}
