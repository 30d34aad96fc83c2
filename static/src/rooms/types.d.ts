// The types of a room's page. Those of `#wire.js` are generated from the server's classes.

import type { Mark, Wire } from "#games/types.js";
import type * as wire from "#wire.js";

export type { Child, Props } from "#platform";
export type { Game, Wire } from "#games/types.js";
export type { ChatMessage as Message, FinishedGame as Result, Named as Person } from "#wire.js";
export type { Link, Me, Offer, Seat } from "#wire.js";
export type { Offers } from "./chat/offers.js";
export type { Panel } from "./chat/panel.js";
export type { Pointing } from "./chat/pointing.js";
export type { Speech } from "./chat/speech.js";
export type { Session } from "./connection/session.js";
export type { GameScreen } from "./play/game-screen.js";
export type { MoveLog } from "./play/move-log.js";
export type { Room } from "./room.js";

export type View = wire.Door;
export type Rules = View["rules"];
export type Terms = Pick<wire.Offer, "rounds" | "strikes">;
export type Step = { ply: number; events: Wire[] };
export type Command = wire.Command & { id: string };

/** The fields of each command, by its type. */
export type Commands = { [C in wire.Command as C["type"]]: Omit<C, "type"> };

/** The server keeps a snapshot's view and log as plain JSON. */
export type ServerMessage =
  | Exclude<wire.ServerFrame, wire.Snapshot>
  | (Omit<wire.Snapshot, "view" | "log"> & { view: View; log: Step[] });

/** What came with a change, and must be shown only once. */
export interface News {
  events?: Wire[];
  message?: wire.ChatMessage;
  /** The first snapshot of a connection: anything may have happened since the last. */
  arrived?: boolean;
  /** The code with which the socket closed. */
  dropped?: number;
}

/** A message that is being written. */
export interface Draft {
  text: string;
  marks: Mark[];
  /** `table`, `spectators`, or the person of a whisper. */
  audience?: string;
  /** Its writer has dropped the deal that was read in it. */
  plain?: boolean;
}
