// The shapes of docs/protocol.md that a room's page reads.

import type { Mark, Wire } from "../kit/types.js";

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
  word?: { kept: number; broken: number };
  claimable?: boolean;
  former?: { person: string };
}

/** The options that are not at their first value. */
export type Rules = Record<string, string | number | boolean>;

export interface Result {
  number: number;
  game: string;
  winner: string;
  winners: string[];
  places: Record<string, number>;
  corrected?: boolean;
  seats: Record<
    string,
    Person & { stood_in?: number; resigned?: boolean; replaced?: boolean; absent?: boolean; unrated?: string }
  >;
}

export interface Terms {
  rounds?: number;
  /** Who promises to hit whom. */
  strikes?: Record<string, string>;
}

export interface Offer extends Terms {
  from: string;
  to: string;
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
  offers: Offer[];
  /** Those of the viewer's own alliance. `until` is its last round. */
  terms?: { until?: number; strikes?: Terms["strikes"] };
  round?: number;
  allied_since?: Record<string, number>;
  /** The seats that would share a win now. */
  sharing?: string[];
  /** By index in `legal`: the moves that keep a promise that is due, and those that need `betray`. */
  keeps?: number[];
  betrays?: Record<number, "harm" | "promise">;
  neighbours?: string[];
  fair: { commitment: string; nonces: Record<string, string> };
  rules: Rules;
  pace: "live" | "slow";
  starter?: string;
  undos_spent?: boolean;
  /** The ply that the command `take_back` would lead back to. */
  take_back?: number;
  removed?: (Person & { hidden?: boolean; readmitted?: boolean })[];
  clock?: { seconds: number; deadline?: number; paused?: boolean };
  stalled?: boolean;
  proposers?: string[];
  games?: Result[];
  past_winners?: (Person & { seat: string; wins: number })[];
  temporary_host?: boolean;
  /** Only at the door. */
  barred?: "removed" | "room_closed";
  claim?: Person & { seat: string; agreed: string[] };
  hints?: boolean;
  custom?: boolean;
  listed?: boolean;
  closed?: boolean;
  autoplay?: { roll?: boolean; place?: boolean };
  title?: string;
  /** A host who has no seat. */
  organiser?: Person;
  bot_speed?: string;
  held?: boolean;
  motion?: Person & { seat: string; agreed: string[] };
  tournament?: {
    id: string;
    round: number;
    table: number;
    expected?: string[];
    grace?: number;
    absent?: string[];
  };
}

export interface Me extends Person {
  muted: Person[];
  /** The seat that was lost to a claim, and can be taken back. */
  former?: string;
  removed?: View["removed"];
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
  /** The alliances that this one ends, each as a seat and its former ally. */
  ends?: [string, string][];
  terms?: Terms;
  announcement?: boolean;
  counter?: boolean;
  promise?: boolean;
  standin?: boolean;
  /** With marks comes the position that they point at. */
  marks?: Mark[];
  game?: string;
  number?: number;
  ply?: number;
  state?: Wire;
  /** `text` only describes the marks, for programs. */
  wordless?: boolean;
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
  /** The code with which the socket closed. */
  dropped?: number;
}

export type ServerMessage =
  | { type: "restart"; at: number }
  | {
      type: "snapshot";
      view: View;
      chat: Message[];
      log: Step[];
      me?: Me;
      now: number;
      earlier_chat?: true;
      log_from?: number;
    }
  | { type: "update"; patch: Wire; events?: Wire[] }
  | { type: "chat"; message: Message }
  | { type: "ack"; id: string }
  | { type: "error"; id?: string; code: string }
  | { type: "pong" };

type Nothing = Record<never, never>;

/** The fields of each command, less its `id` and its `nonce`. */
export interface Commands {
  start: Nothing;
  explain: Nothing;
  act: { ply: number; action: Wire; betray?: boolean };
  chat: {
    to?: string;
    person?: string;
    text?: string;
    phrase?: string;
    about?: string;
    marks?: Mark[];
    announce?: boolean;
  };
  alliance: { op: string; seat: string; person?: string; terms?: Terms } & Terms;
  bot: { seat: string; level: string };
  resign: Nothing;
  rematch: { seat?: string; game?: string; players?: number; rules?: Rules };
  ready: Nothing;
  decline: Nothing;
  sit: { seat: string };
  stand: { keep_host?: boolean };
  leave: Nothing;
  rename: { name: string };
  remove: { person?: string; hide?: boolean };
  readmit: { person: string };
  hide: { person: string; hidden: boolean };
  configure: {
    clock?: number;
    rules?: Rules;
    pace?: string;
    starter?: string;
    hints?: boolean;
    listed?: boolean;
    closed?: boolean;
    title?: string;
    bot_speed?: string;
  };
  autoplay: { roll: boolean; place: boolean };
  hold: { held: boolean };
  replace: { seat: string; person: string };
  second: { agree: boolean; person: string };
  standin: { seat: string };
  resume: Nothing;
  take_back: { to: number };
  claim: { seat: string };
  vote: { agree: boolean };
  mute: { person: string; muted: boolean };
  revoke: Nothing;
  erase: Nothing;
}

export type Command = {
  [T in keyof Commands]: { type: T; id: string; nonce?: string } & Commands[T];
}[keyof Commands];

/** A message that is being written. */
export interface Draft {
  text: string;
  marks: Mark[];
  /** `table`, `spectators`, or the person of a whisper. */
  audience?: string;
}
