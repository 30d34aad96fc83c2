// The shapes of docs/tournaments.md that the pages read.

export interface Person {
  entrant: string;
  name: string;
  tag?: number;
  erased?: boolean;
}

export interface Row extends Person {
  rank?: number;
  points: number;
  opposition: number;
  wins: number;
  played: number;
  season?: number;
  withdrawn?: boolean;
}

export interface Table {
  room: string;
  seats: Record<string, string>;
  places?: Record<string, number>;
  absent?: string[];
  called?: boolean;
  corrected?: boolean;
}

export interface Act {
  at: number;
  act: string;
  entrant?: string;
  round?: number;
  table?: number;
}

export interface View {
  tournament: string;
  title: string;
  organiser: Person;
  game: string;
  order: string[];
  rules: Record<string, any>;
  pace: "live" | "slow";
  clock?: number;
  status: "waiting" | "playing" | "over";
  round: number;
  rounds: number;
  open?: boolean;
  ends?: number;
  next_round?: number;
  tables: Table[];
  standings: Row[];
  acts?: Act[];
  edition: number;
  previous?: string;
  next?: string;
}
