// The interface between a page and a game's board. docs/client.md explains it.

/** A state, an action, an event, a guide or a geometry, in its game's wire form. */
export type Wire = Record<string, any>;

export type Point = [x: number, y: number];

export type NameOf = (seat: string) => string;

export interface Note {
  text: string;
  /** `tip` and `hint` stand out, `why` answers a tap, `news` is quiet. */
  kind: "tip" | "hint" | "why" | "news";
}

/** All that a board shows. Only `state` is needed. */
export interface Scene {
  state: Wire;
  /** What the viewer may do. */
  legal?: Wire[];
  /** Its `previews` run parallel to `legal`. */
  guide?: Wire;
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
  /** A line for the tray. */
  note?: Note;
  /** Mark dangers, and warn of poor moves. */
  helps?: boolean;
  /** Keep the viewer's secrets face down. */
  covered?: boolean;
}

/** A scene with its defaults filled in. */
export type FullScene = Scene &
  Required<Pick<Scene, "legal" | "guide" | "events" | "past" | "nameOf">>;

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

/** What `static/js/boards/<game>/board.js` exports. */
export interface BoardModule {
  createBoard(parts: Parts, geometry: Wire, onAction: OnAction): Board;
  /** One of the game's own events as a sentence, or "" if it deserves none. */
  tell(event: Wire, nameOf: NameOf): string;
  /** Which piece an action moves, and where; or "" if it moves none. */
  describe(action: Wire): string;
  /** The position as sentences. */
  read(state: Wire, geometry: Wire, nameOf: NameOf): string[];
  /** How many of a seat's pieces have arrived, with anything else worth a glance. */
  score(state: Wire, geometry: Wire, seat: string): { done: number; of: number; extra?: string };
}

/** A board module, with its geometry, texts and styles loaded. */
export interface Game {
  name: string;
  geometry: Wire;
  createBoard(parts: Parts, onAction?: OnAction): Board;
  /** Any event, the table's own included. */
  tell(event: Wire, nameOf?: NameOf): string;
  describe: BoardModule["describe"];
  read(state: Wire, nameOf?: NameOf): string[];
  score(state: Wire, seat: string): ReturnType<BoardModule["score"]>;
}

/** A legal action with its preview. */
export interface Choice {
  action: Wire;
  preview: Wire;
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

/** A board at one instant, as its game's code sees it. */
export interface Moment<Layout, Draft> {
  scene: FullScene;
  geometry: Wire;
  layout: Layout;
  /** The half-made choice, such as the piece picked up. It is dropped when the game moves on. */
  draft: Draft;
  change(draft: Draft): void;
  play(choice: Choice): void;
  /** Answer a tap that could do nothing. */
  explain(text: string): void;
}
