import type { CircleView } from "#wire.js";
import type { Link } from "#rooms/types.js";

export type { CircleView, Standing } from "#wire.js";

export interface Page {
  /** A circle that has yet to be made has none. */
  id?: string;
  path: string;
  /** For a member. */
  view?: CircleView;
  link?: Link;
  refresh(): void;
  /** Ask for the view again, and draw it. */
  look(): Promise<void>;
}
