export type { Link, Row, Table, TournamentsView as View } from "#wire.js";
export type { Session } from "./session.js";
