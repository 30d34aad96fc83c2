// The interface between a page and a game's board. docs/client.md explains it.

import type { Child } from "#platform";

export type { Child, Props } from "#platform";

/** A state, an action, an event, a guide or a geometry, in its game's wire form. */
export type Wire = Record<string, any>;

/** The shapes of one game's wire forms. Each board names its own in its `types.d.ts`. */
export interface Forms {
  state: Wire;
  action: Wire;
  preview: Wire;
  guide: Wire;
  geometry: Wire;
}

/** What the states of all games show. */
export interface BaseState {
  ply: number;
  turn: string;
  /** Absent once the game is over. */
  actor: string;
  winner?: string;
  reason?: string;
}

/** What a page is told of a game before it loads its board. */
export interface About {
  seatings: string[][];
  secrets: boolean;
  options: Record<
    string,
    { default: unknown; values?: unknown[]; min?: number; max?: number; players?: number; file?: true }
  >;
  presets: Record<string, Wire>;
  /** Those that differ, by number of players. */
  presets_for: Record<string, About["presets"]>;
  /** A preset's usual length between medium bots, by number of players. */
  turns: Record<string, Record<string, number>>;
  expert_turns: About["turns"];
  /** What a person takes. */
  seconds_a_turn: number;
}

/** A spot that is pointed at, or an arrow. */
export interface Mark {
  from?: string;
  to: string;
  /** The coach's marks have one: `played`, `better` or `threat`. */
  kind?: string;
}

export type Point = [x: number, y: number];

export type NameOf = (seat: string) => string;

export interface Note {
  text: string;
  /** `tip` and `hint` stand out, `why` answers a tap, `news` is quiet. */
  kind: "tip" | "hint" | "why" | "news";
}

/** All that a board shows. Only `state` is needed. */
export interface Scene<G extends Forms = Forms> {
  state: G["state"];
  /** What the viewer may do. */
  legal?: G["action"][];
  /** Its `previews` run parallel to `legal`. */
  guide?: Partial<G["guide"]>;
  /** What has just happened, to be animated. */
  events?: Wire[];
  /** The latest events, these included, to mark the last move. By default, those shown so far. */
  past?: Wire[];
  /** The viewer's seat. */
  seat?: string;
  /** The seat drawn at the bottom. By default the viewer's. */
  facing?: string;
  /** By default, the seat's colour. */
  nameOf?: NameOf;
  /** An action to point at. It need not be in `legal`. */
  hint?: Wire;
  /** An action that was sent and is not answered yet. It is shown, and no other is taken. */
  pending?: Wire;
  /** The legal actions that keep a promise which is due. */
  keeps?: Wire[];
  /** What a message points at. */
  marks?: Mark[];
  /** While this is set, the board takes marks and no move. */
  onMark?: (mark: Mark) => void;
  /** A line for the tray. */
  note?: Note;
  /** Mark dangers, and warn of poor moves. */
  helps?: boolean;
  /** Keep the viewer's secrets face down. */
  covered?: boolean;
}

/** A scene with its defaults filled in. */
export interface FullScene<G extends Forms = Forms> extends Scene<G> {
  legal: G["action"][];
  guide: Partial<G["guide"]>;
  events: Wire[];
  past: Wire[];
  nameOf: NameOf;
}

export interface Parts {
  /** Gets the board, as large as its box allows. */
  surface: HTMLElement;
  /** Gets the prompt, the dice, the hand and the buttons. A mere picture has none. */
  tray?: HTMLElement;
}

/** Called with a member of `legal`, and its preview. */
export type OnAction = (action: Wire, preview: Wire) => void;

export interface Board {
  show(scene: Scene): void;
  /** Put the keyboard's focus on the next thing to do. */
  focus(): void;
  destroy(): void;
}

/** What `games/<game>/board.js` exports. */
export interface BoardModule<G extends Forms = Forms> {
  /** The board of these rules: the same object for the same board. */
  geometryOf(builtIn: Record<string, G["geometry"]>, rules: G["state"]["rules"]): G["geometry"];
  /** An empty board, where the game offers several. */
  picture?(geometry: G["geometry"]): SVGElement;
  createBoard(parts: Parts, geometryFor: (state: G["state"]) => G["geometry"], onAction: OnAction): Board;
  /** What the engine's `guide` gives for a seat. `legal` is empty unless that seat must act. */
  guide(geometry: G["geometry"], state: G["state"], legal: G["action"][], seat: string): Partial<G["guide"]>;
  /** One of the game's own events as a sentence, or "" if it deserves none. */
  tell(event: Wire, nameOf: NameOf): string;
  /** Which piece an action moves, and where; or "" if it moves none. */
  describe(action: Wire): string;
  /** The piece on a spot, in words, if there is one. */
  occupant(state: Wire, spot: string, nameOf: NameOf): string | undefined;
  /** The position as sentences. */
  read(state: G["state"], geometry: G["geometry"], nameOf: NameOf): string[];
  /** How many of a seat's pieces have arrived, with anything else worth a glance. */
  score(state: G["state"], geometry: G["geometry"], seat: string): { done: number; of: number; extra?: string };
}

/** A board module, with its built-in boards, texts and styles loaded. */
export interface Game {
  name: string;
  createBoard(parts: Parts, onAction?: OnAction): Board;
  guide(state: Wire, legal: Wire[], seat: string): Wire;
  picture(rules: Wire): SVGElement | undefined;
  /** Any event, the table's own included. */
  tell(event: Wire, nameOf?: NameOf): string;
  describe: BoardModule["describe"];
  /** Pieces go by their colour, which stays true when a seat changes hands. */
  tellMarks(marks: Mark[], state?: Wire): string;
  /** The text of one of the guide's tips, by the state's rules. */
  tip(code: string, state: Wire): string;
  read(state: Wire, nameOf?: NameOf): string[];
  score(state: Wire, seat: string): ReturnType<BoardModule["score"]>;
}

/** A legal action with its preview. */
export interface Choice<Action = Wire, Preview = Wire> {
  action: Action;
  preview: Preview;
}

/** A place on the board that can be chosen, by a tap near it or by the keyboard. */
export interface Target {
  key: string;
  at: Point;
  label: string;
  /** The focus goes first to a `spot`, which completes a choice, and then to a `piece`. */
  kind: "piece" | "spot";
  pressed?: boolean;
  choose(): void;
  /** Traced on the board while the pointer or the focus is here. */
  path?: Point[];
}

/** Where things are on a board. Its background is drawn again when the `key` changes. */
export interface BaseLayout {
  key: string;
  size: Point;
  /** The distance between two files, if it is not that between two ranks. */
  pitch?: number;
  spot(name: string): Point;
  /** Whether a spot is drawn. By default, all are. */
  shows?(name: string): boolean;
}

/** A piece as it is to be shown. */
export interface Piece {
  name: string;
  at: Point;
  /** Its place in the game's words. */
  where: string;
  /** Its classes. */
  looks: (string | false)[];
  /** All else that `draw` depends on. It is called again only when a field changes. */
  facts: unknown[];
  draw(): Child;
}

/** How a piece travels in an action: from spot to spot, or through the air. */
export interface Journey {
  piece: string;
  path: Point[];
  flies?: boolean;
}

/** A board at one instant, as its game's code sees it. */
export interface Context<Layout, Draft, G extends Forms> {
  scene: FullScene<G>;
  geometry: G["geometry"];
  layout: Layout;
  /** The half-made choice, such as the piece picked up. It is dropped when the game moves on. */
  draft: Draft;
  change(draft: Draft): void;
  play(choice: Choice): void;
  /** Answer a tap that could do nothing. */
  explain(text: string): void;
}
